"""How many digits each solver gets right on one problem."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.algorithms.steps import Breakdown
from linreg.arrays import Array, length
from linreg.blocks import single_threaded_blas
from linreg.solvers.aids import solve_aided
from linreg.solvers.exact import Factor, solve_exact
from linreg.solvers.library import rounded_solution
from linreg.solvers.precision import stored, unit_roundoff
from linreg.solvers.problem import checked
from linreg.solvers.solve import Solution
from linreg.solvers.table import SOLVERS

# The nine solvers together take a time of about n·p·(p + _PASSES).
_WORK_BUDGET = 1_000_000
_PASSES = 20
_FEWEST_ROWS = 500


def subsample_rows(n: int, p: int) -> Array | None:
    """The rows on which to compare solvers: None for all of them, else a fixed random choice, sorted."""
    size = max(_WORK_BUDGET // (max(p, 1) * (p + _PASSES)) // 100 * 100, _FEWEST_ROWS, p + p // 4)
    return None if n <= size else np.sort(np.random.default_rng(0).choice(n, size, replace=False))


@dataclass(frozen=True)
class Yardstick:
    """A problem as stored in one precision, and its exact solution."""

    X: Array
    y: Array
    exact: Factor

    @classmethod
    def of(cls, X: Array, y: Array, precision: str) -> "Yardstick":
        """For checked input. Raises `Breakdown` if the precision cannot hold it."""
        X, y = stored(X, precision, "X"), stored(y, precision, "y")
        return cls(X, y, solve_exact(X, y))

    @property
    def deficient(self) -> bool:
        return bool(self.exact.aliased.any())

    def solve(self, key: str, standardize: bool = False, refine: bool = False) -> Solution:
        if key != "exact":
            return solve_aided(SOLVERS[key], self.X, self.y, standardize, refine)
        try:
            return rounded_solution(self.exact, self.X.dtype.name)
        except Breakdown as breakdown:
            return Solution(None, str(breakdown))

    def relative_size(self, changes: Array) -> Array:
        """The size of each row of changes to the coefficients, over that of the exact solution.

        Columns count as scaled to unit length. At deficient rank, where coefficients are not unique,
        it is the change in the fitted values.
        """
        with np.errstate(all="ignore"):
            rows = np.vstack([changes, self.exact.coefficients])
            rows = rows @ self.X.T.astype(float) if self.deficient else rows * self.exact.column_norms
            *sizes, whole = length(rows, axis=1)
            ratios = np.array(sizes) / (whole or self.exact.residual_norm)
        return np.where(np.equal(sizes, 0), 0.0, np.where(np.isnan(ratios), np.inf, ratios))

    def errors(self, answers: list[Array | None]) -> Array:
        """The relative error of each answer, and NaN where there is none."""
        beta = self.exact.coefficients
        with np.errstate(all="ignore"):
            errors = self.relative_size(np.array([beta if b is None else b for b in answers]) - beta)
        return np.where([b is None for b in answers], np.nan, errors)


def correct_digits(errors: ArrayLike, precision: str) -> Array:
    """−log₁₀ of relative errors, from 0 to all that the precision holds."""
    return np.abs(np.log10(np.clip(errors, unit_roundoff(precision), 1.0)))


def compare_solvers(
    X: ArrayLike, y: ArrayLike, precision: str = "float64", standardize: bool = False, refine: bool = False
) -> pd.DataFrame:
    """Every solver on all the rows given: `digits`, `error`, `failure`, `remark` and `coefficients`.

    The error is relative to the exact solution of the data as stored in `precision`. It is NaN after a
    breakdown. `attrs` has that stored data's `condition`, which is infinite at deficient rank.
    `standardize` centres and scales the columns first; `refine` adds a step of iterative refinement.
    """
    return contest(*checked(X, y), precision, standardize, refine)[0]


def contest(
    X: Array, y: Array, precision: str, standardize: bool, refine: bool
) -> tuple[pd.DataFrame, Yardstick | None]:
    """`compare_solvers` for checked input, and its yardstick unless the input overflowed."""
    try:
        yardstick = Yardstick.of(X, y, precision)
    except Breakdown as breakdown:
        return _scores([Solution(None, str(breakdown))] * len(SOLVERS), None, precision), None
    with single_threaded_blas():
        solutions = [yardstick.solve(key, standardize, refine) for key in SOLVERS]
    return _scores(solutions, yardstick, precision), yardstick


def _scores(solutions: list[Solution], yardstick: Yardstick | None, precision: str) -> pd.DataFrame:
    answers = [solution.coefficients for solution in solutions]
    errors = yardstick.errors(answers) if yardstick else np.full(len(answers), np.nan)
    index = pd.Index(SOLVERS, name="solver")
    # As objects, or pandas would turn None into NaN.
    objects = {
        field: pd.Series([getattr(solution, field) for solution in solutions], index, dtype=object)
        for field in ("failure", "remark", "coefficients")
    }
    table = pd.DataFrame({"digits": correct_digits(errors, precision), "error": errors, **objects}, index)
    table.attrs["condition"] = yardstick.exact.condition if yardstick else np.nan
    return table


def input_error(X: ArrayLike, y: ArrayLike, precision: str) -> float:
    """How far rounding X and y to `precision` moves the exact solution: infinite on overflow."""
    X, y = checked(X, y)
    if precision == "float64":
        return 0.0
    try:
        rounded = Yardstick.of(X, y, precision)
    except Breakdown:
        return np.inf
    return float(Yardstick.of(X, y, "float64").errors([rounded.exact.coefficients])[0])
