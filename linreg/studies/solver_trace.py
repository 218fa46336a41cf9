"""A solver's run, recorded step by step."""

import ast
import inspect
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.algorithms.steps import Breakdown, Step, Steps
from linreg.arrays import Array
from linreg.errors import DataError
from linreg.solvers.precision import stored
from linreg.solvers.problem import checked
from linreg.solvers.solve import Solution, solve_stored
from linreg.solvers.table import solver_of

#: Every step keeps a copy of the arrays, so only a small problem can be traced.
MOST_CELLS = 2_500
SLICE_ROWS, SLICE_COLUMNS = 6, 4


@dataclass(frozen=True)
class Listing:
    """The source of the function that took a step. Lines count from 0."""

    module: str
    lines: tuple[str, ...]
    #: The lines that did the step's work.
    running: range
    #: The statements that only report steps.
    reports: tuple[range, ...]


@dataclass(frozen=True)
class Trace:
    #: A row for each step: `stage`, `sentence`, `flops` so far, `arrays` (name -> copy),
    #: `active` (name -> mask of the entries that changed) and `source`, a `Listing`.
    steps: pd.DataFrame
    solution: Solution


def trace_solver(X: ArrayLike, y: ArrayLike, solver: str, precision: str = "float64") -> Trace:
    """Watch the very run that `solve` makes. After a breakdown, the steps end where it happened."""
    chosen = solver_of(solver)
    X, y = checked(X, y)
    if not chosen.steps:
        raise DataError(f"{chosen.name} has no steps to show. Choose one of the textbook solvers.")
    if X.size > MOST_CELLS:
        raise DataError(f"X has {X.size:,} entries, and a trace takes {MOST_CELLS:,}. Trace a slice of it.")
    rows: list[tuple[Any, ...]] = []

    def record(step: Step, steps: Steps) -> None:
        arrays = {name: array.copy() for name, array in step.arrays.items()}
        active = {name: _mask(array, step.active.get(name, [])) for name, array in arrays.items()}
        flops = step.flops + (rows[-1][2] if rows else 0)
        rows.append((step.stage, step.sentence, flops, arrays, active, _whereabouts(steps)))

    try:
        solution = solve_stored(chosen, stored(X, precision, "X"), stored(y, precision, "y"), record)
    except Breakdown as breakdown:
        solution = Solution(None, str(breakdown))
    columns = ["stage", "sentence", "flops", "arrays", "active", "source"]
    return Trace(pd.DataFrame(rows, columns=columns), solution)


def _mask(array: Array, index: Any) -> Array:
    mask = np.zeros(array.shape, bool)
    for part in index if isinstance(index, list) else [index]:
        mask[part] = True
    return mask


def _whereabouts(steps: Any) -> Listing:
    while steps.gi_yieldfrom:
        steps = steps.gi_yieldfrom
    return _listing(steps.gi_code, steps.gi_frame.f_globals["__name__"], steps.gi_frame.f_lineno)


@cache
def _listing(code: CodeType, module: str, paused_at: int) -> Listing:
    source, first = inspect.getsourcelines(code)
    lines = tuple(line.rstrip() for line in source)
    reports = sorted(
        (
            range(node.lineno - 1, node.end_lineno or node.lineno)
            for node in ast.walk(ast.parse("".join(source)))
            if isinstance(node, ast.Yield)
        ),
        key=lambda span: span.start,
    )
    stop = start = next(span.start for span in reports if paused_at - first in span)
    # The step's work is the paragraph above its report, back to a blank line, docstring or other report.
    while (
        lines[start - 1]
        and not lines[start - 1].endswith('"""')
        and not any(start - 1 in span for span in reports)
    ):
        start -= 1
    return Listing(module, lines, range(start, stop), tuple(reports))


def small_slice(X: Array, y: Array, keep: tuple[int, ...] = ()) -> tuple[Array, Array, list[int]]:
    """A few evenly spaced rows of a few columns, those in `keep` first; and which columns they are."""
    n, p = X.shape
    columns = sorted(list(dict.fromkeys([*keep, *range(p)]))[:SLICE_COLUMNS])
    rows = np.linspace(0, n - 1, min(n, SLICE_ROWS)).round().astype(int)
    for place, column in enumerate(X[:, j] for j in columns):
        # A rare category would be all zeros here, and every solver would stop at it.
        others = np.flatnonzero(column != column[rows[0]])
        if others.size and (column[rows] == column[rows[0]]).all():
            rows[-1 - place] = others[0]
    return X[rows][:, columns], y[rows], columns
