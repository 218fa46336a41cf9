"""QR factorization by classical Gram-Schmidt."""

import numpy as np

from linreg.algorithms.arithmetic import dot, norm
from linreg.algorithms.qr import QR
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def gram_schmidt(X: Array, y: Array) -> Steps[QR]:
    """Take all of a column's shadows out at once.

    They are measured on the original column, so errors
    in the earlier columns of Q are never corrected.
    """
    n, p = X.shape
    Q = X.copy("F")
    R, z = np.zeros((p, p), X.dtype), np.zeros(p, X.dtype)
    show = Board("classical Gram-Schmidt", Q=Q, R=R, z=z)
    yield show("Q starts as X. One at a time, its columns will become perpendicular and of length 1.")

    for k in range(p):
        if k > 0:
            R[:k, k] = dot(X[:, k], Q[:, :k])
            Q[:, k] -= dot(R[:k, k], Q[:, :k].T)
            yield show(
                f"Measure the shadows of column {k + 1} on all earlier columns, then subtract them together.",
                flops=k * (4 * n - 1),
                Q=at[:, k],
                R=at[:k, k],
            )
        R[k, k] = norm(Q[:, k])
        if R[k, k] == 0:
            raise Breakdown.dependent(k)
        Q[:, k] /= R[k, k]
        yield show(
            f"Divide column {k + 1} by its length, {R[k, k]:.3g}.", flops=4 * n + 1, Q=at[:, k], R=at[k, k]
        )

    z[:] = dot(y, Q)
    yield show("Measure the shadows of y on the columns of Q: z = Qᵀy.", flops=p * (2 * n - 1), z=at[:])
    return QR(R, z, lambda: Q)
