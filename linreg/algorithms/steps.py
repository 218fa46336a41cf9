"""What an algorithm says as it works.

An algorithm is a generator: it yields a `Step` after each piece of work and returns its result.
A step refers to the working arrays and copies nothing, so it costs next to nothing unwatched.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeVar

import numpy as np

from linreg.arrays import Array

T = TypeVar("T")

#: `at[k:, k]` names the entries `A[k:, k]` of whichever array it is given for.
at = np.s_


class Breakdown(ArithmeticError):
    """The algorithm cannot go on. The message says where and why."""

    @classmethod
    def zero_pivot(cls, k: int) -> "Breakdown":
        return cls(f"Pivot {k + 1} is exactly 0: once rounded, the matrix is singular.")

    @classmethod
    def negative_pivot(cls, k: int, pivot: float) -> "Breakdown":
        return cls(f"Pivot {k + 1} is {pivot:.2g}: once rounded, the matrix is not positive definite.")

    @classmethod
    def dependent(cls, k: int) -> "Breakdown":
        return cls(f"Nothing is left of column {k + 1} once the columns before it are taken out.")


class Step(NamedTuple):
    stage: str
    arrays: dict[str, Array]
    sentence: str
    #: Additions, subtractions, multiplications, divisions and square roots, one flop each.
    flops: int
    #: For each array that this step changed, an index of the entries, or a list of indices.
    active: dict[str, Any]


Steps = Generator[Step, None, T]


class Board:
    """The arrays on show during one stage, under their names in the source. They change in place."""

    def __init__(self, stage: str, **arrays: Array) -> None:
        self.stage, self.arrays = stage, arrays

    def __call__(self, sentence: str, flops: int = 0, **active: Any) -> Step:
        return Step(self.stage, self.arrays, sentence, flops, active)
