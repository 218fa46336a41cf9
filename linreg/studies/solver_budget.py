"""Three reasons why a coefficient is not the true one, on one scale, and whether the solver matters."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg import words
from linreg.arrays import length
from linreg.solvers.exact import Factor, solve_exact
from linreg.solvers.precision import most_digits
from linreg.solvers.problem import checked
from linreg.solvers.table import SOLVERS
from linreg.studies.accuracy import input_error

#: An error matters from this share of the statistical uncertainty on.
NOTICEABLE = 0.1
DEFICIENT = "With dependent columns, all but SVD and Exact are right only by luck."


def statistical_error(exact: Factor, n: int) -> float:
    """The standard errors' size over the coefficients', on the scale of the solvers' errors.

    At deficient rank it is that of the fitted values. NaN with no rows to spare for estimating σ.
    """
    if n <= exact.rank:
        return np.nan
    if exact.misfit == 0:
        return 0.0
    sigma = exact.misfit / np.sqrt(n - exact.rank)
    if exact.aliased.any():
        spread, size = np.sqrt(exact.rank), length(exact.root[:-1, -1])
    else:
        spread, size = length(1 / exact.singular_values), length(exact.solution * exact.lengths[:-1])
    return float(sigma * spread / (size or exact.misfit))


def error_budget(
    X: ArrayLike, y: ArrayLike, precision: str, scores: pd.DataFrame, statistical: float | None = None
) -> pd.DataFrame:
    """The relative `error` due to `noise`, to rounding the `input`, and to each solver.

    `scores` is from `compare_solvers`. If X is a subsample, give the whole data's `statistical` error.
    """
    X, y = checked(X, y)
    if statistical is None:
        statistical = statistical_error(solve_exact(X, y), len(y))
    errors = {"noise": statistical, "input": input_error(X, y, precision), **scores["error"]}
    return pd.DataFrame({"error": errors}).rename_axis("source")


def solver_verdict(budget: pd.DataFrame, scores: pd.DataFrame, precision: str) -> str:
    """One sentence on whether the choice of solver matters for this data."""
    noise, rounding = budget.loc[["noise", "input"], "error"]
    ran = scores.loc[[key for key, solver in SOLVERS.items() if precision in solver.precisions]]
    if ran["digits"].isna().all():
        return f"No solver can work in {precision} here. {ran['failure'].iloc[-1]}"
    if np.isinf(scores.attrs["condition"]):
        stored = "" if precision == "float64" else f", where X lacks full rank in {precision}"
        return f"The solver matters here{stored}. {DEFICIENT}"
    rivals = ran.drop("exact")
    # With no noise to hide in, an error matters once it takes half of the digits.
    tolerable = NOTICEABLE * noise if noise > 0 else 10 ** (-most_digits(precision) / 2)
    broken, off = rivals.index[rivals["error"].isna()], rivals.index[rivals["error"] > tolerable]
    if rounding > tolerable:
        moved = f"{words.number(rounding, 2)} of their size" if rounding < 1 else "more than their own size"
        return (
            f"The precision matters more than the solver here: rounding the data to {precision} moves the "
            f"coefficients by {moved} before any solver starts."
        )
    if broken.empty and off.empty:
        worst = rivals["error"].idxmax()
        kept = f"even the least accurate, {SOLVERS[worst].name}, keeps {_digits(rivals.loc[worst, 'digits'])}"
        against = (
            f"noise alone moves the coefficients by {words.number(100 * noise, 2)}%"
            if noise > 0
            else "there is no noise to see"
        )
        return f"The solver does not matter here: {kept}, and {against}."
    harm = "enough to change the conclusions" if noise > 0 else "in more than half of the digits"
    faults = [
        f"{_names(keys)} {one if len(keys) == 1 else many}"
        for keys, one, many in ((broken, "breaks down", "break down"), (off, f"errs {harm}", f"err {harm}"))
        if len(keys)
    ]
    sound = rivals.drop([*broken, *off])["digits"]
    best = sound.idxmax() if len(sound) else "exact"
    kept = f"{SOLVERS[best].name} keeps {_digits(ran['digits'].fillna(0)[best])}"
    return f"The solver matters here: {', and '.join(faults)}; {kept}."


def _names(keys: pd.Index) -> str:
    return words.listing((SOLVERS[key].name for key in keys), most=4)


def _digits(digits: float) -> str:
    return words.count(round(digits), "digit") if digits >= 0.5 else "no digit"
