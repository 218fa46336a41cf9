"""QR factorization by Givens rotations."""

import numpy as np

from linreg.algorithms.arithmetic import beside
from linreg.algorithms.qr import QR
from linreg.algorithms.steps import Board, Steps, at
from linreg.arrays import Array

Rotations = list[tuple[slice, slice, Array, Array]]


def givens(X: Array, y: Array) -> Steps[QR]:
    """Rotate two rows so that one of them starts with 0.

    Pairs that share no row turn at the same time, so
    each round clears half of what is left of a column.
    """
    n, p = X.shape
    A = beside(X, y)
    rotations: Rotations = []
    show = Board("Givens QR", A=A)
    yield show("A starts as X, with y as a last column. Rotations will turn it into R and Qᵀy.")

    for k in range(p):
        end = n
        while pairs := (end - k) // 2:
            top, low = slice(k, k + pairs), slice(end - pairs, end)
            a, b = A[top, k, None], A[low, k, None]
            r = np.hypot(a, b)
            c = np.divide(a, r, out=np.ones_like(a), where=r > 0)
            s = np.divide(b, r, out=np.zeros_like(b), where=r > 0)
            rotate(A[top, k + 1 :], A[low, k + 1 :], c, s)
            a[:], b[:] = r, 0
            rotations.append((top, low, c, s))
            end -= pairs
            yield show(
                f"Rotate {_rows(top)} with {_rows(low)}, which leaves 0 in column {k + 1} of the latter.",
                flops=6 * pairs * (p - k + 1),
                A=[at[top, k:], at[low, k:]],
            )
    return QR(A[:p, :p], A[:p, p], lambda: _form_q(rotations, X))


def rotate(top: Array, low: Array, c: Array, s: Array) -> None:
    """Turn each pair of rows by the angle with this cosine and sine, in place."""
    top[:], low[:] = c * top + s * low, c * low - s * top


def _rows(rows: slice) -> str:
    return f"row {rows.stop}" if rows.stop == rows.start + 1 else f"rows {rows.start + 1} to {rows.stop}"


def _form_q(rotations: Rotations, X: Array) -> Array:
    """Undo the rotations, last first, on the leading columns of I."""
    Q = np.eye(*X.shape, dtype=X.dtype, order="F")
    for top, low, c, s in reversed(rotations):
        rotate(Q[top, top.start :], Q[low, top.start :], c, -s)
    return Q
