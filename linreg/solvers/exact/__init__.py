"""The exact solver: one nearly error-free pass over the rows, then a small system solved exactly."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array
from linreg.blocks import single_threaded_blas
from linreg.data.column import Column
from linreg.solvers.exact.factor import Factor, factorize
from linreg.solvers.exact.gram import Gram, summarize, to_read

__all__ = ["Factor", "Gram", "solve_columns", "solve_exact"]

_BITS_A_SLICE = 19
_MOST_SLICES = 9
# On a table this small a second pass would cost more than generous slicing does.
_SMALL_CELLS = 10_000


def solve_columns(
    columns: Sequence[Column], weights: Column | None = None, known: Gram | None = None
) -> tuple[Factor, Gram]:
    """Fit the last column on the others, with as many slices as 14 digits take.

    Also returns the widest summary at hand, to be passed as `known` to the next call.
    """
    slices = 6 if len(columns) * len(columns[0].values) <= _SMALL_CELLS else 2
    known = known and (known.source or known)
    with single_threaded_blas():
        while True:
            known = summarize(to_read(columns), weights, slices, known)
            factor = factorize(known.assemble(columns))
            if not factor.shortfall > 1 or known.slices >= _MOST_SLICES:
                return factor, known
            lacking = math.log2(min(factor.shortfall, 2.0**60))
            slices = min(known.slices + math.ceil(lacking / _BITS_A_SLICE), _MOST_SLICES)


def solve_exact(X: Array, y: Array) -> Factor:
    """The exact least-squares solution for finite arrays."""
    columns = [Column(np.asarray(values, dtype=float)) for values in (*X.T, y)]
    return solve_columns(columns)[0]
