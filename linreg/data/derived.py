"""New features from old."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg.arrays import Array, length
from linreg.errors import DataError


class Operation(NamedTuple):
    label: str
    inputs: int
    pattern: str
    #: What the inputs must be for the result to exist.
    needs: str


OPERATIONS = {
    "log": Operation("Logarithm", 1, "log({0})", "a logarithm needs values above 0"),
    "sqrt": Operation("Square root", 1, "sqrt({0})", "a square root needs values of 0 or more"),
    "power": Operation("Power", 1, "{0}^{power:g}", "this power of it is not a finite real number"),
    "product": Operation("Product", 2, "{0}×{1}", "the product is too large for float64"),
    "ratio": Operation("Ratio", 2, "{0}/{1}", "a ratio needs a divisor other than 0"),
    "standardized": Operation("Standardized", 1, "z({0})", "standardizing needs a column that varies"),
}


@dataclass(frozen=True)
class Derived:
    """A column computed from one or two others, such as `Derived("log", "price")`."""

    operation: str
    column: str
    other: str | None = None
    power: float = 2

    def __post_init__(self) -> None:
        if self.operation not in OPERATIONS:
            raise DataError(f"A new feature is made by one of: {', '.join(OPERATIONS)}.")
        operation = OPERATIONS[self.operation]
        if len(self.inputs) != operation.inputs:
            raise DataError(
                f"A {self.operation} takes {'two columns' if self.other is None else 'one column'}."
            )
        if not math.isfinite(self.power):
            raise DataError("The power must be a finite number.")

    @property
    def inputs(self) -> tuple[str, ...]:
        return (self.column,) if self.other is None else (self.column, self.other)

    @property
    def name(self) -> str:
        return OPERATIONS[self.operation].pattern.format(*self.inputs, power=self.power)

    def formula(self, first: Array) -> Callable[..., Array]:
        """The function of the inputs. Standardizing keeps the mean and spread of `first` for new rows."""
        if self.operation == "standardized":
            present = first[np.isfinite(first)]
            mean = present.mean() if present.size else 0.0
            varies = present.size and present.min() < present.max()
            spread = length(present - mean) / math.sqrt(present.size - 1) if varies else math.nan
            return lambda x: (x - mean) / spread
        if self.operation == "power":
            return lambda x: x ** float(self.power)
        return {"log": np.log, "sqrt": np.sqrt, "product": np.multiply, "ratio": np.divide}[self.operation]
