"""What a solver returns."""

from dataclasses import dataclass

from linreg.arrays import Array


@dataclass(frozen=True)
class Solution:
    #: In the dtype that they were computed in, or None after a breakdown.
    coefficients: Array | None
    #: None, or a sentence that says where and why the solver broke down.
    failure: str | None = None
    #: None, or a sentence on columns or directions that the solver left out.
    remark: str | None = None
    #: The arithmetic that a textbook solver did. None for the others.
    flops: int | None = None
