"""Error-free steps in float64: cutting columns into slices whose products do not round."""

import numpy as np

from linreg.arrays import Array

# Slices of length at most 2^26.5 grid steps have products, and by Cauchy-Schwarz partial sums of
# products, of at most 2^53 steps. This is just over 2^-0.5, which leaves room for the rounding.
_LENGTH_MARGIN = 0.72
_FINEST_LENGTH = 2.0**-400


def row_lengths(rows: Array) -> Array:
    return np.sqrt(np.vecdot(rows, rows))


def leading_slice(rows: Array, lengths: Array, out: Array | None = None) -> Array:
    """Round each row to a grid of about 2⁻²⁶ of its length (Ozaki's splitting).

    The dot product of any two such slices is exact, in whatever order BLAS adds it up.
    """
    exponents = np.frexp(np.maximum(lengths, _FINEST_LENGTH) * _LENGTH_MARGIN)[1]
    shift = np.ldexp(1.5, exponents + 26)[:, None]
    out = np.add(rows, shift, out=out)
    out -= shift
    return out


def _halves(values: Array) -> tuple[Array, Array]:
    """Veltkamp's split into two numbers of 26 bits."""
    high = values * (2.0**27 + 1)
    high -= high - values
    return high, values - high


def two_product(a: Array, b: Array) -> tuple[Array, Array]:
    """a·b rounded, and exactly what the rounding lost (Dekker)."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    lost = a_high * b_high
    lost -= product
    a_high *= b_low
    lost += a_high
    lost += a_low * b_high
    a_low *= b_low
    lost += a_low
    return product, lost


def two_root(values: Array) -> tuple[Array, Array]:
    """√values to about 106 bits, as a sum of two floats."""
    root = np.sqrt(values)
    square, lost = two_product(root, root)
    return root, (values - square - lost) / (2 * root)


def combine(columns: Array, high: Array, low: Array) -> Array:
    """(high + low)ᵀ · columns, keeping about seven digits more than a plain product when it cancels."""
    by_row = np.sqrt(np.einsum("ij,ij->j", columns, columns))
    leading = leading_slice(columns.T, by_row).T
    multipliers = leading_slice(high.T, row_lengths(high.T))
    return multipliers @ leading + (high.T @ (columns - leading) + (high.T - multipliers + low.T) @ leading)
