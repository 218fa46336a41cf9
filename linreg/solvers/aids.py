"""Two cheap ways to help a solver: better columns before it, and a correction after it."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.algorithms.arithmetic import dot
from linreg.arrays import Array, length
from linreg.solvers.precision import ceiling
from linreg.solvers.solve import Solution, solve_stored
from linreg.solvers.table import Solver

# Lengths of about 2⁴ keep both the entries and their products clear of float16's two ends.
_LENGTH_EXPONENT = 4


def constant_column(X: Array) -> int | None:
    """The first column that can serve as an intercept."""
    constant = np.flatnonzero((X[0] == X).all(axis=0) & (X[0] != 0))
    return int(constant[0]) if constant.size else None


@dataclass(frozen=True)
class Standardized:
    """The same problem with centred columns of like length, in the same dtype.

    Without a constant column, centring would change the model, so the columns are only scaled.
    Scales are powers of two, which round nothing.
    """

    X: Array
    y: Array
    constant: int | None
    #: What was subtracted from each column, as a multiple of the constant one.
    shifts: Array
    exponents: Array

    @classmethod
    def of(cls, X: Array, y: Array) -> "Standardized":
        constant, first = constant_column(X), _exponents(X)
        X, shifts = np.ldexp(X, -first), np.zeros(X.shape[1], X.dtype)
        if constant is not None:
            # Any shift gives the same model, so how the mean itself is rounded does not matter.
            shifts[:] = X.mean(axis=0, dtype=float) / X[0, constant]
            shifts[constant] = 0
            X -= shifts * X[0, constant]
        second, of_y = _exponents(X), _exponents(y)
        shifts = np.ldexp(shifts.astype(float), second[constant or 0] - second)
        return cls(np.ldexp(X, -second), np.ldexp(y, -of_y), constant, shifts, of_y - first - second)

    def restore(self, coefficients: Array) -> Array:
        """Coefficients of the new columns as coefficients of the old."""
        beta = coefficients.copy()
        if self.constant is not None:
            beta[self.constant] -= dot(self.shifts.astype(beta.dtype), coefficients)
        return np.ldexp(beta, self.exponents)


def _exponents(values: Array) -> Array:
    # Scaled down first, since a length may overflow where its entries do not.
    return np.frexp(length(np.ldexp(values.astype(float), -16)))[1] + 16 - _LENGTH_EXPONENT


def solve_aided(solver: Solver, X: Array, y: Array, standardize: bool, refine: bool) -> Solution:
    """`solve_stored` with either aid or both, all in the input's dtype."""
    try:
        with np.errstate(all="raise", under="ignore"):
            if not standardize:
                return _refined(solver, X, y) if refine else solve_stored(solver, X, y)
            problem = Standardized.of(X, y)
            solution = solve_aided(solver, problem.X, problem.y, False, refine)
            beta = solution.coefficients
            return solution if beta is None else replace(solution, coefficients=problem.restore(beta))
    except FloatingPointError:
        stage = "undoing the centring and scaling" if standardize else "iterative refinement"
        return Solution(None, f"Overflow in {stage}: a result went beyond {ceiling(X.dtype)}.")


def _refined(solver: Solver, X: Array, y: Array) -> Solution:
    """Fit the residual and add that fit on. A library would reuse the factors; they come out the same."""
    first = solve_stored(solver, X, y)
    if first.coefficients is None:
        return first
    correction = solve_stored(solver, X, y - dot(first.coefficients, X.T))
    if correction.coefficients is None:
        return correction
    return Solution(first.coefficients + correction.coefficients, remark=first.remark)
