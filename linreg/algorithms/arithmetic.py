"""Vector arithmetic in which every result, partial sums included, is rounded to the input's dtype."""

import math
from typing import Any

import numpy as np

from linreg.arrays import Array

_BLAS_TYPES = "fd"
_SHORT_SUM = 32
_FLOAT16_SAFE_BITS = 12


def dot(a: Array, B: Array) -> Any:
    """aᵀB, for a vector or a matrix B. Each entry takes 2·len(a) − 1 flops."""
    if a.dtype.char not in _BLAS_TYPES:
        return _pairwise_sum((B.T * a).T)
    # For a single entry `@` may keep a float32 sum in float64.
    return a @ B if B.size > len(a) else (B.T * a).sum(axis=-1)


def _pairwise_sum(terms: Array) -> Any:
    """Add up the rows, overwriting them. NumPy's own `sum` and `@` would add float16 in float32."""
    while len(terms) > _SHORT_SUM:
        half = len(terms) // 2
        terms[:half] += terms[-half:]
        terms = terms[:-half]
    return np.add.accumulate(terms)[-1]


def norm(x: Array) -> Any:
    """‖x‖ in 3·len(x) + 1 flops, scaled by a power of two on the way: 300² overflows float16."""
    exponent = math.frexp(abs(x).max())[1] - 1
    # Thousands of squares near 1 would overflow float16 too.
    headroom = max(0, len(x).bit_length() - _FLOAT16_SAFE_BITS) // 2
    scale = 2.0 ** (exponent + headroom if x.dtype == np.float16 else exponent)
    x = x / scale
    return np.sqrt(dot(x, x)) * scale


def outer(a: Array, b: Array) -> Array:
    """abᵀ, stored column by column like the matrices that it updates."""
    return (b[:, None] * a).T


def beside(A: Array, B: Array) -> Array:
    """The new matrix [A B], stored column by column."""
    return np.ascontiguousarray(np.vstack([A.T, B.T])).T
