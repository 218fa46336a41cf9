"""A closer look at each solver's answer than its digits alone."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.algorithms.steps import Breakdown
from linreg.arrays import Array, length
from linreg.blocks import single_threaded_blas
from linreg.solvers.aids import Standardized
from linreg.solvers.exact import Factor
from linreg.solvers.problem import checked
from linreg.solvers.solve import finish
from linreg.solvers.table import SOLVERS, Solver
from linreg.studies.accuracy import contest, correct_digits


def examine_solvers(
    X: ArrayLike, y: ArrayLike, precision: str = "float64", standardize: bool = False, refine: bool = False
) -> pd.DataFrame:
    """The table of `compare_solvers`, with more columns. Each is NaN where it does not apply.

    - `backward_error`: the least relative change to X that would make the answer exact.
    - `excess_rss`: RSS above the least possible, as a share of that; of ‖y‖² for a perfect fit.
    - `orthogonality`: ‖QᵀQ − I‖ of a QR solver.
    - `coefficient_digits`: an array with the correct digits of each coefficient, or None.
    """
    table, yardstick = contest(*checked(X, y), precision, standardize, refine)
    extras = {key: [np.nan, np.nan, np.nan] for key in SOLVERS}
    by_coefficient: dict[str, Array | None] = dict.fromkeys(SOLVERS)
    if yardstick:
        factored = Standardized.of(yardstick.X, yardstick.y).X if standardize else yardstick.X
        fit = _UnitFit(yardstick.exact)
        for key, beta in table["coefficients"].dropna().items():
            with single_threaded_blas():
                extras[key] = [*fit.misfits(beta), loss_of_orthogonality(SOLVERS[key], factored)]
            if not yardstick.deficient:
                by_coefficient[key] = correct_digits(fit.coefficient_errors(beta), precision)
    table[["backward_error", "excess_rss", "orthogonality"]] = list(extras.values())
    table["coefficient_digits"] = pd.Series(by_coefficient, dtype=object)
    table.attrs["perfect_fit"] = bool(yardstick and yardstick.exact.residual_norm == 0)
    return table


def loss_of_orthogonality(solver: Solver, X: Array) -> float:
    """‖QᵀQ − I‖₂ for the Q that a solver computes in X's dtype. NaN if it has none."""
    if not solver.qr:
        return np.nan
    try:
        Q = finish(solver, solver.qr(X, np.zeros_like(X[:, 0])), X)[0].form_q().astype(float, copy=False)
    except Breakdown:
        return np.nan
    return float(np.abs(np.linalg.eigvalsh(Q.T @ Q - np.eye(Q.shape[1]))).max())


class _UnitFit:
    """The exact fit with y and every column scaled to unit length. Its R stands in for the rows."""

    def __init__(self, exact: Factor) -> None:
        self.exact = exact
        lengths = np.where(exact.lengths > 0, exact.lengths, 1.0)
        self.scale = lengths[:-1] / lengths[-1]
        self.residual = exact.misfit / lengths[-1]
        _, self.singular, self.Vt = np.linalg.svd(exact.root[:-1, :-1] / lengths[:-1], full_matrices=False)

    def _with_error(self, coefficients: Array) -> tuple[Array, Array]:
        exponents = self.exact.gram.exponents
        beta = np.ldexp(coefficients.astype(float), exponents[:-1] - exponents[-1])
        return beta * self.scale, (beta - self.exact.solution - self.exact.solution_rest) * self.scale

    def misfits(self, coefficients: Array) -> tuple[float, float]:
        """Karlson and Waldén's estimate of the backward error, and the excess RSS.

        Both start from X(β̂ − β): the residual itself would cancel down to its own rounding error.
        """
        with np.errstate(all="ignore"):
            beta, error = self._with_error(coefficients)
            gap = self.singular * (self.Vt @ error)
            if not gap.any():
                return 0.0, 0.0
            residual = np.hypot(self.residual, length(gap))
            damped = self.singular * gap / np.hypot(length(beta) * self.singular, residual)
            excess = (length(gap) / (self.residual or 1.0)) ** 2
            return float(length(damped) / self.singular[0]), float(excess)

    def coefficient_errors(self, coefficients: Array) -> Array:
        """Each coefficient's relative error. One that should be 0 is measured against them all."""
        with np.errstate(all="ignore"):
            exact = np.abs(self.exact.solution) * self.scale
            return np.abs(self._with_error(coefficients)[1]) / np.where(
                exact > 0, exact, length(exact) or 1.0
            )
