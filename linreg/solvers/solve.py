"""Least squares by any solver, in any precision."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linreg import progress
from linreg.algorithms.steps import Breakdown, Step, Steps
from linreg.arrays import Array
from linreg.solvers.precision import ceiling, dtype_of, stored
from linreg.solvers.problem import checked
from linreg.solvers.solution import Solution
from linreg.solvers.table import Solver, solver_of

__all__ = ["Solution", "Watcher", "finish", "solve", "solve_stored"]

T = TypeVar("T")
#: Called after each step with that step and the suspended generator.
Watcher = Callable[[Step, Steps], None]

_FLOPS_A_REPORT = 5_000_000


def solve(X: ArrayLike, y: ArrayLike, solver: str = "exact", precision: str = "float64") -> Solution:
    """Minimize ‖y − Xβ‖, with X and y rounded to `precision` and otherwise as they are.

    Bad input raises `DataError`. A breakdown is a result: see `Solution.failure`.
    """
    chosen, _ = solver_of(solver), dtype_of(precision)
    X, y = checked(X, y)
    try:
        X, y = stored(X, precision, "X"), stored(y, precision, "y")
    except Breakdown as breakdown:
        return Solution(None, str(breakdown))
    return solve_stored(chosen, X, y)


def solve_stored(solver: Solver, X: Array, y: Array, watch: Watcher | None = None) -> Solution:
    """`solve` for input that is already checked and rounded."""
    if X.dtype.name not in solver.precisions:
        return Solution(None, f"{solver.name} has no {X.dtype.name} version: LAPACK does not offer one.")
    try:
        if solver.steps:
            beta, flops = finish(solver, solver.steps(X, y), X, watch)
            solution = Solution(beta, flops=flops)
        else:
            assert solver.routine
            solution = solver.routine(X, y)
    except Breakdown as breakdown:
        return Solution(None, str(breakdown))
    # LAPACK and threaded BLAS overflow without a word.
    if solution.coefficients is not None and not np.isfinite(solution.coefficients).all():
        return Solution(None, f"A coefficient went beyond {ceiling(X.dtype)}.")
    return solution


def finish(solver: Solver, steps: Steps[T], X: Array, watch: Watcher | None = None) -> tuple[T, int]:
    """Run a solver's steps on X to the end: the result and the flops. Overflow is a `Breakdown`."""
    stage, flops, reported = solver.name, 0, 0
    with np.errstate(all="raise", under="ignore"):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                return end.value, flops
            except FloatingPointError:
                raise Breakdown(f"Overflow in {stage}: a result went beyond {ceiling(X.dtype)}.") from None
            except Breakdown as breakdown:
                raise Breakdown(f"{stage[0].upper()}{stage[1:]} stopped. {breakdown}") from None
            stage, flops = step.stage, flops + step.flops
            if watch:
                watch(step, steps)
            if solver.flops and flops - reported > _FLOPS_A_REPORT:
                reported = flops
                progress.report(f"Solving by {solver.name}", min(flops / solver.flops(*X.shape), 1.0))
