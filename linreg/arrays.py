"""Array types and small array helpers shared by every layer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def length(values: Array, axis: int = 0) -> Array:
    """Euclidean length along an axis, safe where the squares would overflow or underflow."""
    if values.ndim == 1 and values.dtype == float:
        with np.errstate(all="ignore"):
            if 1e-280 < (square := values @ values) < np.inf:
                return np.sqrt(square)
    values = values.astype(float, copy=False)
    largest = np.max(np.abs(values), axis=axis, keepdims=True, initial=0.0)
    exponent = np.frexp(largest)[1]
    return np.ldexp(np.linalg.norm(np.ldexp(values, -exponent), axis=axis), exponent.squeeze(axis))


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """a + b rounded, and exactly what the rounding lost (Knuth)."""
    total = a + b
    b_kept = total - a
    lost = a - (total - b_kept)
    lost += b - b_kept
    return total, lost


def orthonormal_span(columns: Array, tolerance: float) -> Array:
    """An orthonormal basis for the columns, without directions in which they are shorter than `tolerance`."""
    directions, sizes, _ = np.linalg.svd(columns, full_matrices=False)
    return directions[:, sizes > tolerance]


def largest_in_order(values: Array, count: int) -> Array:
    """The positions of the `count` largest values, ascending. Of those that tie, the earlier are taken."""
    return np.sort(np.argsort(-values, kind="stable")[:count])


def largest(values: Array, count: int) -> Array:
    """The positions of the `count` largest values, in no order."""
    return np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
