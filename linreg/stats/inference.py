"""Standard errors, intervals, tests and summary figures, with R's conventions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import special

from linreg.arrays import Array
from linreg.data.design import Feature
from linreg.solvers.exact.basis import RANK_TOLERANCE

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

LEVEL = 0.05


@dataclass(frozen=True)
class Summary:
    n: int
    rank: int
    sigma: float
    r2: float
    adj_r2: float
    f: float
    f_p: float
    log_likelihood: float
    aic: float
    bic: float


@dataclass(frozen=True)
class Test:
    """An F test that some terms can all be left out."""

    f: float
    df: int
    p: float


def t_critical(fit: Fit) -> float:
    return float(special.stdtrit(fit.residual_df, 1 - LEVEL / 2))


def scaled_sigma(fit: Fit) -> float:
    return fit.factor.misfit / math.sqrt(fit.residual_df)


def spread(fit: Fit, directions: Array) -> Array:
    """The standard error of each row of `directions` times Qᵀy, in scaled units; NaN where HC3 has none."""
    if fit.model.covariance == "classical":
        return np.linalg.norm(directions, axis=1) * scaled_sigma(fit)
    robust = fit.robust_spread
    variance = np.maximum(np.vecdot(directions @ robust.covariance, directions), 0)
    return np.where(robust.undefined(directions), np.nan, np.sqrt(variance))


def estimates(fit: Fit) -> dict[str, Array]:
    """The columns of `Fit.terms`."""
    factor = fit.factor
    errors = spread(fit, factor.inverse_root)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = factor.solution / errors
        if fit.perfect:
            # With no noise, a term is either needed or it is rounding.
            own_part = np.abs(factor.solution) / np.linalg.norm(factor.inverse_root, axis=1)
            t = np.where(own_part > _rounding(fit), t, 0.0)
    estimate, std_error = factor.coefficients, factor.in_units(errors)
    margin = t_critical(fit) * std_error
    columns = {
        "estimate": estimate,
        "std_error": std_error,
        "t": t,
        "p": 2 * special.stdtr(fit.residual_df, -np.abs(t)),
        "lower": estimate - margin,
        "upper": estimate + margin,
    }
    return {name: np.where(factor.aliased, np.nan, values) for name, values in columns.items()} | {
        "aliased": factor.aliased
    }


def terms_table(fit: Fit) -> pd.DataFrame:
    return pd.DataFrame(estimates(fit), index=pd.Index(fit.design.term_names, name="term"))


def log_weights(fit: Fit) -> float:
    """½ Σ log wᵢ, the weights' own part of the log-likelihood."""
    weights = fit.design.weights
    return 0.0 if weights is None else float(np.log(weights.values).sum() / 2)


def summarize(fit: Fit) -> Summary:
    factor, n, offset = fit.factor, fit.design.n, int(fit.model.intercept)
    explained, rss = float(np.sum(factor.root[offset:-1, -1] ** 2)), factor.misfit**2
    model_df = factor.rank - offset
    unexplained = rss / (explained + rss) if rss else 0.0
    if fit.perfect:
        f, log_likelihood = math.inf, math.inf
    else:
        f = explained / max(model_df, 1) / (rss / fit.residual_df)
        log_sigma = math.log(factor.residual_norm) - math.log(n) / 2
        log_likelihood = log_weights(fit) - n * (log_sigma + (math.log(2 * math.pi) + 1) / 2)
    return Summary(
        n=n,
        rank=factor.rank,
        sigma=factor.residual_norm / math.sqrt(fit.residual_df),
        r2=explained / (explained + rss) if rss else 1.0,
        adj_r2=1 - unexplained * (n - offset) / fit.residual_df,
        f=f if model_df else math.nan,
        f_p=float(special.fdtrc(model_df, fit.residual_df, f)) if model_df else math.nan,
        log_likelihood=log_likelihood,
        aic=2 * (factor.rank + 1) - 2 * log_likelihood,
        bic=math.log(n) * (factor.rank + 1) - 2 * log_likelihood,
    )


def own_directions(fit: Fit, features: Sequence[Feature]) -> Array:
    """Orthonormal rows, in Q's coordinates, for what these features add to all the others."""
    factor, reserves = fit.factor, []
    categories = [] if fit.model.intercept else [f for f in fit.design.features if f.kind == "category"]
    if any(feature not in features for feature in categories):
        # The first category stands in for the intercept, and another would take that over.
        first = list(categories[0].terms)
        reserves.append(np.ldexp(factor.root[:-1, first], factor.gram.exponents[first]).sum(axis=1))
    return term_directions(fit, [j for feature in features for j in feature.terms], reserves)


def term_directions(fit: Fit, terms: Sequence[int], reserves: Sequence[Array] = ()) -> Array:
    """The same for terms. Aliased columns, and any other `reserves`, would step in for them."""
    factor = fit.factor
    rows = factor.inverse_root[[j for j in terms if factor.basis.kept[j]]]
    directions = np.linalg.qr(rows.T)[0].T
    reserves = [*reserves, *(factor.root[:-1, j] for j in np.flatnonzero(factor.aliased) if j not in terms)]
    reserves = [column / np.linalg.norm(column) for column in reserves if column.any()]
    if not reserves or not len(directions):
        return directions
    left, sizes, _ = np.linalg.svd(directions @ np.transpose(reserves))
    return left.T[np.count_nonzero(sizes > max(1e-9, 1e-15 * np.abs(rows).max())) :] @ directions


def joint_test(fit: Fit, features: Sequence[Feature]) -> Test:
    """Do these features matter, together? Robust under HC3, unless a row of leverage 1 forbids it."""
    directions = own_directions(fit, features)
    df, effects = len(directions), directions @ fit.factor.root[:-1, -1]
    if not df:
        return Test(0.0, 0, 1.0)
    if fit.perfect:
        needed = np.linalg.norm(effects) > _rounding(fit)
        return Test(math.inf, df, 0.0) if needed else Test(0.0, df, 1.0)
    if fit.model.covariance == "hc3" and not fit.robust_spread.undefined(directions).any():
        covariance = directions @ fit.robust_spread.covariance @ directions.T
        f = effects @ np.linalg.pinv(covariance, hermitian=True) @ effects / df
    else:
        f = effects @ effects / df / scaled_sigma(fit) ** 2
    return Test(float(f), df, float(special.fdtrc(df, fit.residual_df, f)))


def _rounding(fit: Fit) -> float:
    """The size of a residual that rounding of the input could explain."""
    return RANK_TOLERANCE * float(np.append(np.abs(fit.factor.solution), 1) @ fit.factor.lengths)
