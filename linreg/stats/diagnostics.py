"""Checks of the model's assumptions, each with a one-line reading."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from linreg import words
from linreg.arrays import Array, largest, length
from linreg.data.column import Column
from linreg.data.design import Feature
from linreg.solvers.exact import solve_columns
from linreg.stats import influence
from linreg.stats.inference import LEVEL

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

#: Cook's distance above which a row is worth a look.
INFLUENTIAL = 0.5


@dataclass(frozen=True)
class Check:
    statistic: float
    p: float
    concern: bool
    reading: str
    df: int = 1
    #: Whether a log of the target is among the remedies.
    suggests_log: bool = False


def breusch_pagan(fit: Fit) -> Check:
    """Koenker's form: n·R² of the squared (weighted) residuals on an intercept and the columns."""
    design = fit.design
    squares = Column(influence.scaled_residuals(fit) ** 2)
    columns = design.columns if fit.model.intercept else (Column.ones(design.n), *design.columns)
    factor, _ = solve_columns((*columns, squares), None, fit.factor.gram)
    explained, df = float(np.sum(factor.root[1:-1, -1] ** 2)), factor.rank - 1
    varies = explained + factor.misfit**2 > 1e-20 * factor.lengths[-1] ** 2
    statistic = design.n * explained / (explained + factor.misfit**2) if varies else 0.0
    p = float(special.chdtrc(df, statistic)) if df else 1.0
    test = f"Breusch-Pagan {words.number(statistic)} on {df} df, {words.p_value(p)}"
    if p >= LEVEL:
        return Check(statistic, p, False, f"No sign that the spread changes with the features ({test}).", df)
    remedy = "HC3 errors already allow for it" if fit.model.covariance == "hc3" else "Use HC3 errors"
    return Check(
        statistic,
        p,
        True,
        f"The spread is uneven ({test}). {remedy}; a log of the target may cure it.",
        df,
        True,
    )


def durbin_watson(fit: Fit) -> Check:
    """The p-value is two-sided, from the large-sample approximation d ~ N(2, 4/n)."""
    residuals = influence.scaled_residuals(fit)
    statistic = float((length(np.diff(residuals)) / length(residuals)) ** 2)
    p = float(2 * special.ndtr(-abs(statistic - 2) * math.sqrt(fit.design.n) / 2))
    test = f"Durbin-Watson {statistic:.2f}, where 2 is none"
    if p >= LEVEL or abs(statistic - 2) < 0.1:
        return Check(statistic, p, False, f"No sign that neighbouring rows share their errors ({test}).")
    pattern = "have similar residuals" if statistic < 2 else "have alternating residuals"
    advice = "If the row order means time or groups, add that as a feature; until then the intervals are off."
    return Check(statistic, p, True, f"Neighbouring rows {pattern} ({test}). {advice}")


def curvature(fit: Fit, feature: Feature | None = None) -> Check:
    """Would the square of a numeric feature, or of the fitted values, help? (Tukey's test.)"""
    design, name = fit.design, words.code(feature.name) if feature else "the fitted values"
    values = design.columns[feature.terms[0]].values if feature else fit.fitted
    centred = values - values.mean()
    square = Column((centred / (np.abs(centred).max() or 1)) ** 2)
    factor, _ = solve_columns((*design.columns, square, design.target), design.weights, fit.factor.gram)
    df = design.n - factor.rank
    if factor.aliased[-1] or not df or np.ptp(square.values) < 1e-9:
        return Check(0.0, 1.0, False, f"There are too few distinct values of {name} to show a bend.")
    t = abs(factor.root[-2, -1]) * math.sqrt(df) / factor.misfit if factor.misfit else math.inf
    p = float(2 * special.stdtr(df, -t))
    if p >= LEVEL:
        return Check(t, p, False, f"No sign of a bend against {name} ({words.p_value(p)}).")
    remedy = (
        "Add its square, or its log" if feature else "Find the feature that bends, and add its square or log"
    )
    return Check(t, p, True, f"The residuals bend against {name} ({words.p_value(p)}). {remedy}.")


def normal_quantiles(fit: Fit, most: int) -> dict[str, Array]:
    """Sorted standardized residuals, their normal quantiles and a pointwise 95% band.

    Of many rows it keeps `most`: both tails whole, and an even choice between them.
    """
    standardized = influence.standardized_residuals(fit)
    rows = np.argsort(standardized)[: np.count_nonzero(~np.isnan(standardized))]
    n = len(rows)
    ranks = np.arange(n)
    if n > most:
        even = special.ndtr(np.linspace(1, -1, most // 2) * special.ndtri(0.5 / n)) * n
        ranks = np.unique(np.concatenate([ranks[: most // 4], even.astype(int), ranks[-most // 4 :]]))
    return {
        "rows": rows[ranks],
        "observed": standardized[rows[ranks]],
        "expected": special.ndtri((ranks + 0.5) / n),
        "lower": special.ndtri(special.betaincinv(ranks + 1, n - ranks, LEVEL / 2)),
        "upper": special.ndtri(special.betaincinv(ranks + 1, n - ranks, 1 - LEVEL / 2)),
    }


def normality(fit: Fit) -> Check:
    """Jarque and Bera's test, from the skewness and kurtosis of the standardized residuals."""
    residuals = influence.standardized_residuals(fit)
    residuals = residuals[~np.isnan(residuals)]
    z = (residuals - residuals.mean()) / (residuals.std() or 1)
    squares = z * z
    skew, kurtosis = float(squares @ z / len(z)), float(squares @ squares / len(z) - 3)
    statistic = len(z) * (skew**2 / 6 + kurtosis**2 / 24)
    p = float(special.chdtrc(2, statistic))
    if p >= LEVEL:
        return Check(statistic, p, False, f"The residuals look normal (Jarque-Bera {words.p_value(p)}).", 2)
    if abs(skew) > abs(kurtosis) / 3:
        shape, remedy = (
            f"are skewed to the {'right' if skew > 0 else 'left'}",
            "Try a log or root of the target." if skew > 0 else "Try a square of the target, not a log.",
        )
    elif kurtosis > 0:
        shape, remedy = "have heavy tails", "Check the extreme rows, and distrust prediction intervals."
    else:
        shape, remedy = "have light tails", "That does little harm to the coefficients."
    return Check(
        statistic,
        p,
        True,
        f"The residuals {shape} (Jarque-Bera {words.p_value(p)}). {remedy}",
        2,
        skew > abs(kurtosis) / 3,
    )


def influential(fit: Fit) -> Check:
    cooks = np.nan_to_num(fit.rows.cooks_distance.to_numpy())
    top = largest(cooks, 3)
    top = top[np.argsort(-cooks[top])]
    size = words.number(cooks[top[0]], 2)
    if cooks[top[0]] < INFLUENTIAL:
        row = fit.design.row_names(top[:1])
        reading = f"No row steers the fit: Cook's distance peaks at {size}, in {row}."
        far = largest(fit.leverage, 1)
        if 1 > (hat := fit.leverage[far[0]]) > max(0.2, 5 * fit.leverage.mean()):
            reading += (
                f" Check {fit.design.row_names(far)} too: with leverage {hat:.2f}, it lies far from the rest."
            )
        return Check(cooks[top[0]], math.nan, False, reading)
    rows = fit.design.row_names(top[cooks[top] >= INFLUENTIAL])
    reading = (
        f"The fit leans on {rows} (Cook's distance up to {size}). Pick the point to see the fit without it."
    )
    return Check(cooks[top[0]], math.nan, True, reading)
