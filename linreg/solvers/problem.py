"""The check that every least-squares problem passes before a solver sees it."""

import numpy as np
from numpy.typing import ArrayLike

from linreg import words
from linreg.arrays import Array
from linreg.errors import DataError


def checked(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X and y as finite float64 arrays of matching shapes, or a `DataError`."""
    X, y = _numbers(X, "X"), _numbers(y, "y")
    if X.ndim != 2:
        raise DataError(f"X has shape {X.shape}. Give a table, with a row for each observation.")
    if y.ndim != 1:
        raise DataError(f"y has shape {y.shape}. Give a flat list, with a value for each row of X.")
    n, p = X.shape
    if len(y) != n:
        raise DataError(f"X has {words.count(n, 'row')} but y has {len(y):,}. Give one value of y a row.")
    if n == 0 or p == 0:
        raise DataError(f"X has no {'rows' if n == 0 else 'columns'}. Give at least one.")
    if n < p:
        raise DataError(f"X has fewer rows ({n:,}) than columns ({p:,}). Add rows, or drop columns.")
    for name, values in ("X", X), ("y", y):
        if not (finite := np.isfinite(values)).all():
            place = np.unravel_index(finite.argmin(), values.shape)
            what = "a missing value (NaN)" if np.isnan(values[place]) else "an infinite value"
            where = ", ".join(f"{axis} {i + 1:,}" for axis, i in zip(("row", "column"), place, strict=False))
            raise DataError(f"{name} has {what} in {where}. Correct it, or leave that row out.")
    return X, y


def _numbers(values: ArrayLike, name: str) -> Array:
    if np.ma.is_masked(values):
        raise DataError(f"{name} has masked values. Leave those rows out.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(f"The rows of {name} differ in length. Give every row the same columns.") from None
    kinds = (
        {np.asarray(cell).dtype.kind for cell in array.flat} if array.dtype == object else {array.dtype.kind}
    )
    for refused, what in ("c", "complex numbers"), ("SUT", "text"), ("mM", "dates or durations"):
        if kinds & set(refused):
            raise DataError(f"{name} holds {what}. Give real numbers only.")
    try:
        with np.errstate(over="ignore"):
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise DataError(f"{name} holds something missing or not a number. Give real numbers only.") from None
