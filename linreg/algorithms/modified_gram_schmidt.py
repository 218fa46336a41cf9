"""QR factorization by modified Gram-Schmidt."""

import numpy as np

from linreg.algorithms.arithmetic import beside, dot, norm, outer
from linreg.algorithms.qr import QR
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def modified_gram_schmidt(X: Array, y: Array) -> Steps[QR]:
    """Take each new direction out of all later columns.

    Shadows are measured on what is left of a column.
    Carrying y along, as one more, keeps β accurate.
    """
    n, p = X.shape
    Q, R = beside(X, y), np.zeros((p, p + 1), X.dtype)
    show = Board("modified Gram-Schmidt", Q=Q, R=R)
    yield show("Q starts as X, with y as a last column. That column will end as the residual.")

    for k in range(p):
        R[k, k] = norm(Q[:, k])
        if R[k, k] == 0:
            raise Breakdown.dependent(k)
        Q[:, k] /= R[k, k]
        yield show(
            f"Scale column {k + 1} from length {R[k, k]:.3g} to 1.", flops=4 * n + 1, Q=at[:, k], R=at[k, k]
        )

        later = slice(k + 1, p + 1)
        R[k, later] = dot(Q[:, k], Q[:, later])
        Q[:, later] -= outer(Q[:, k], R[k, later])
        yield show(
            f"From every later column, y included, subtract its shadow on column {k + 1}.",
            flops=(p - k) * (4 * n - 1),
            Q=at[:, later],
            R=at[k, later],
        )
    return QR(R[:, :p], R[:, p], lambda: Q[:, :p])
