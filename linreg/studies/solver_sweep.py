"""How each solver's error grows with κ, on generated problems."""

import numpy as np
import pandas as pd

from linreg import progress
from linreg.arrays import Array
from linreg.blocks import single_threaded_blas
from linreg.solvers.precision import most_digits, unit_roundoff
from linreg.solvers.table import SOLVERS
from linreg.studies.accuracy import Yardstick
from linreg.studies.solver_quality import loss_of_orthogonality

SHAPE = (30, 10)
_POINTS = 14
# Past this the rank rule starts to alias columns.
_LARGEST_POWER = 13.0
# Keeps the entries and their products clear of float16's two ends.
_SIZE = 64


def graded_problem(n: int, p: int, condition: float, residual: float, seed: int) -> tuple[Array, Array]:
    """X with singular values spread evenly, in logarithm, over `condition`; and y = Xβ + r.

    r is perpendicular to every column and `residual` times as long as Xβ, so it leaves the solution
    where it is. Ordinary noise would inflate the solution by κ, and hide the κ² in the error.
    """
    rng = np.random.default_rng(seed)
    U = np.linalg.qr(rng.standard_normal((n, p + 1)))[0]
    V = np.linalg.qr(rng.standard_normal((p, p)))[0]
    X = (U[:, :p] * np.geomspace(_SIZE, _SIZE / condition, p)) @ V.T
    fitted = X @ V @ rng.choice([-1.0, 1.0], p) / np.sqrt(p)
    return X, fitted + residual * np.linalg.norm(fitted) * U[:, p]


def sweep_condition(
    precision: str = "float64", residual: float = 0.0, refine: bool = False, trials: int = 5
) -> pd.DataFrame:
    """A row for each solver and κ, with medians over the trials.

    `error` is NaN where most trials broke down; `breakdowns` is their share; `orthogonality` is
    ‖QᵀQ − I‖. `condition` is measured, on columns of unit length.
    """
    keys = [key for key, solver in SOLVERS.items() if precision in solver.precisions]
    targets = np.logspace(0, min(most_digits(precision), _LARGEST_POWER), _POINTS)
    tables = []
    for done, target in enumerate(targets):
        progress.report("Solving ever harder problems", done / _POINTS)
        with single_threaded_blas():
            runs = [_trial(keys, target, residual, seed, precision, refine) for seed in range(trials)]
        condition, error, orthogonality = (np.array(part) for part in zip(*runs, strict=True))
        columns = {
            "condition": np.median(condition),
            "error": _middle(error),
            "breakdowns": np.isnan(error).mean(axis=0),
            "orthogonality": _middle(orthogonality),
        }
        tables.append(pd.DataFrame({"solver": keys, **columns}))
    return pd.concat(tables, ignore_index=True)


def _trial(
    keys: list[str], target: float, residual: float, seed: int, precision: str, refine: bool
) -> tuple[float, Array, list[float]]:
    X, y = graded_problem(*SHAPE, target, residual, seed)
    yardstick = Yardstick.of(X, y, precision)
    return (
        np.linalg.cond(X / np.linalg.norm(X, axis=0)),
        yardstick.errors([yardstick.solve(key, refine=refine).coefficients for key in keys]),
        [loss_of_orthogonality(SOLVERS[key], yardstick.X) for key in keys],
    )


def _middle(trials: Array) -> Array:
    """The median of each column, with NaN ranked as the worst outcome."""
    return np.sort(trials, axis=0)[len(trials) // 2]


def power_law(x: Array, y: Array) -> float:
    """The slope of log y on log x. NaN with fewer than two points."""
    return float(np.polyfit(np.log(x), np.log(y), 1)[0]) if len(x) > 1 else np.nan


def sweep_slopes(sweep: pd.DataFrame, precision: str) -> pd.DataFrame:
    """For each solver, the power of κ at which its `error` and its `orthogonality` grow.

    Fitted from κ = 5 up, and only while a digit is left: after that the curves flatten.
    """

    def slope(rows: pd.DataFrame, measure: str) -> float:
        rows = rows[(rows["condition"] >= 5) & (rows[measure] < 0.1)]
        return power_law(rows["condition"], np.maximum(rows[measure], unit_roundoff(precision)))

    groups = sweep.groupby("solver", sort=False)
    slopes = {name: {key: slope(rows, name) for key, rows in groups} for name in ("error", "orthogonality")}
    return pd.DataFrame(slopes).rename_axis("solver")
