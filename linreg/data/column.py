"""One column of numbers, as the solvers see it."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array, length
from linreg.lazy import lazy

_SAMPLE = 1024


class Column:
    """Values that never change, so that whatever was computed from this object stays true.

    The values may be of any real dtype: an indicator takes one byte a row, and the intercept none.
    """

    def __init__(self, values: Array, parts: Sequence[tuple[float, Column]] = ()) -> None:
        """`parts` are multiples of other columns, by powers of two, that add up to these values.

        Where they overlap less than this column does, the exact solver saves work by reading them instead.
        """
        self.values, self.parts = values, parts
        self._weighted: tuple[Column, int] | None = None

    @classmethod
    def ones(cls, height: int) -> Column:
        column = cls(np.broadcast_to(1.0, height))
        column.square_sum = float(height)
        return column

    @lazy
    def square_sum(self) -> float:
        """Σx², in one quick pass. If it is finite, so is every value."""
        if self.values.dtype == bool:
            return float(np.count_nonzero(self.values))
        with np.errstate(all="ignore"):
            return float(self.values @ self.values)

    @lazy
    def length(self) -> float:
        if 1e-280 < self.square_sum < math.inf:
            return math.sqrt(self.square_sum)
        with np.errstate(over="ignore"):
            return float(length(self.values))

    def exponent(self, weights: Column | None = None) -> int:
        """The power of two that brings the column's (weighted) length to between ½ and 1."""
        if weights is None:
            return math.frexp(self.length)[1]
        if self._weighted is None or self._weighted[0] is not weights:
            weighted = Column(np.ldexp(self.values, -self.exponent(), dtype=float) * weights.root)
            self._weighted = weights, self.exponent() + weighted.exponent()
        return self._weighted[1]

    @lazy
    def repetition(self) -> float:
        """The chance that two rows hold the same value, or two neighbours nearly so; from a sample."""
        step = max(len(self.values) // _SAMPLE, 1)
        sample = self.values[:-1:step]
        if len(sample) < _SAMPLE:
            return 1.0
        sample, following = sample.astype(float), self.values[1::step]
        adjacent = np.count_nonzero(np.abs(sample - following) <= 2.0**-20 * np.abs(sample))
        sample.sort()
        equal_pairs = 0
        if (sample[1:] == sample[:-1]).any():
            counts = np.unique_counts(sample).counts
            equal_pairs = int(counts @ (counts - 1))
        return max(equal_pairs / len(sample), float(adjacent)) / len(sample)

    @lazy
    def root(self) -> Array:
        """The square roots of a column of weights."""
        return np.sqrt(self.values)
