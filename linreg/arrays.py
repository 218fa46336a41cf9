"""Array types and small array helpers shared by every layer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def length(values: Array, axis: int = 0) -> Array:
    """Euclidean length along an axis, safe where the squares would overflow or underflow."""
    largest = np.max(np.abs(values), axis=axis, keepdims=True, initial=0.0)
    exponent = np.frexp(largest)[1]
    return np.ldexp(np.linalg.norm(np.ldexp(values, -exponent), axis=axis), exponent.squeeze(axis))
