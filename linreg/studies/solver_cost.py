"""What the solvers cost: measured time beside counted flops."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd

from linreg import progress
from linreg.arrays import Array
from linreg.blocks import single_threaded_blas
from linreg.solvers.precision import most_digits
from linreg.solvers.solve import Solution, solve_stored
from linreg.solvers.table import SOLVERS
from linreg.studies.accuracy import Yardstick, correct_digits
from linreg.studies.solver_sweep import graded_problem, power_law

#: `numpy.linalg.lstsq`, timed for scale. It computes in float64 whatever it is given.
LSTSQ = "lstsq"
NAMES = {key: solver.name for key, solver in SOLVERS.items()} | {LSTSQ: "NumPy lstsq"}
#: The shapes of each series, smallest first. One dimension grows and the other stays.
SERIES = {
    "rows": [(n, 16) for n in (64, 256, 1_024, 4_096, 16_384, 65_536, 262_144)],
    "columns": [(2_048, p) for p in (4, 8, 16, 32, 64, 128, 256)],
}
_COLUMNS = ["series", "solver", "rows", "columns", "condition", "seconds", "flops", "digits"]
_REPEATS = 5
_ENOUGH_SECONDS = 0.05
_FITTED_SIZES = 3


def time_solvers(precision: str = "float64", budget: float = 10.0) -> pd.DataFrame:
    """Time every solver on ever larger problems, for about `budget` seconds at most.

    A row for each series, solver and shape, with the best time of a few, the counted flops (NaN for a
    library's solver) and the correct digits (NaN after a breakdown). κ takes a third of the digits.
    """
    condition = 10.0 ** round(most_digits(precision) / 3)
    start, rows = perf_counter(), []
    took = dict.fromkeys(SERIES, 0.0)
    rungs = len(SERIES["rows"])
    for rung in range(rungs):
        for series, shapes in SERIES.items():
            began = perf_counter()
            # Each rung is four times the work of the one before, and falls further out of the cache.
            if rung >= _FITTED_SIZES and began - start + 5 * took[series] > budget:
                continue
            n, p = shapes[rung]
            with _muted():
                yardstick = Yardstick.of(*graded_problem(n, p, condition, 0.0, seed=0), precision)
            for key, call in _entrants(yardstick).items():
                progress.report(f"Timing {n:,} × {p}", min((perf_counter() - start) / budget, 1.0))
                seconds, solution = _best_time(call)
                digits = correct_digits(yardstick.errors([solution.coefficients]), precision)[0]
                rows.append((series, key, n, p, condition, seconds, solution.flops or np.nan, digits))
            took[series] = perf_counter() - began
    return pd.DataFrame(rows, columns=_COLUMNS)


_muted = partial(progress.listening, lambda task, fraction: None)


def _entrants(problem: Yardstick) -> dict[str, Callable[[], Solution]]:
    def lstsq(X: Array, y: Array) -> Solution:
        return Solution(np.linalg.lstsq(X, y)[0])

    offered = [solver for solver in SOLVERS.values() if problem.X.dtype.name in solver.precisions]
    calls = {solver.key: partial(solve_stored, solver, problem.X, problem.y) for solver in offered}
    return {**calls, LSTSQ: partial(lstsq, problem.X.astype(float), problem.y.astype(float))}


def _best_time(call: Callable[[], Solution]) -> tuple[float, Solution]:
    times: list[float] = []
    # Neither drawing a progress bar nor waking BLAS's threads must be timed as the solver's work.
    with _muted(), single_threaded_blas():
        while len(times) < _REPEATS and (len(times) < 2 or sum(times) < _ENOUGH_SECONDS):
            start = perf_counter()
            solution = call()
            times.append(perf_counter() - start)
    return min(times), solution


def cost_summary(timings: pd.DataFrame) -> pd.DataFrame:
    """A row for each solver of `time_solvers`, at the most rows that were timed.

    `rows_exponent` and `columns_exponent` are fitted to the three largest sizes. Below `overhead_rows`
    the time is under twice that of the smallest problem: calls set it, not arithmetic.
    """
    summary = {}
    for key, own in timings.groupby("solver", sort=False):
        series = {name: own[own["series"] == name] for name in SERIES}
        tall, flops = series["rows"], SOLVERS[key].flops if key in SOLVERS else None
        seconds = np.maximum.accumulate(tall["seconds"].to_numpy())
        summary[key] = {
            **tall.iloc[-1][["rows", "columns", "condition", "seconds", "flops", "digits"]],
            "formula": str(flops) if flops else None,
            **{
                f"{name}_exponent": power_law(*part[[name, "seconds"]].tail(_FITTED_SIZES).to_numpy().T)
                for name, part in series.items()
            },
            "overhead_rows": np.interp(2 * seconds[0], seconds, tall["rows"]),
        }
    return pd.DataFrame.from_dict(summary, orient="index").rename_axis("solver")
