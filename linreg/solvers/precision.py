"""The floating-point formats that a solver can work in."""

import math

import numpy as np

from linreg import words
from linreg.algorithms.steps import Breakdown
from linreg.arrays import Array
from linreg.errors import DataError

PRECISIONS: dict[str, np.dtype] = {name: np.dtype(name) for name in ("float64", "float32", "float16")}


def dtype_of(precision: str) -> np.dtype:
    if not isinstance(precision, str) or precision not in PRECISIONS:
        raise DataError(
            f"There is no precision {words.code(precision)}. Use one of {words.names(PRECISIONS)}."
        )
    return PRECISIONS[precision]


def unit_roundoff(precision: str) -> float:
    """u: the largest relative error of one rounding."""
    return float(np.finfo(dtype_of(precision)).eps) / 2


def most_digits(precision: str) -> float:
    """The decimal digits that this precision holds."""
    return -math.log10(unit_roundoff(precision))


def ceiling(dtype: np.dtype) -> str:
    return f"{dtype.name}'s largest number, {words.number(float(np.finfo(dtype).max))}"


def stored(values: Array, precision: str, name: str) -> Array:
    """Finite values rounded to a precision, column by column in memory. Overflow is a `Breakdown`."""
    with np.errstate(over="ignore", under="ignore"):
        rounded = values.astype(dtype_of(precision), order="F", copy=False)
    if not np.isfinite(rounded).all():
        place = np.unravel_index(np.abs(values).argmax(), values.shape)
        where = f"Column {place[1] + 1} of {name}" if values.ndim == 2 else name
        raise Breakdown(f"{where} holds {words.number(values[place])}, beyond {ceiling(rounded.dtype)}.")
    return rounded
