"""QR factorization by Householder reflections."""

import numpy as np

from linreg.algorithms.arithmetic import beside, dot, norm, outer
from linreg.algorithms.qr import QR
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def householder(X: Array, y: Array) -> Steps[QR]:
    """Reflect each column onto an axis, by I − τvvᵀ."""
    n, p = X.shape
    A = beside(X, y)
    V, tau = np.zeros_like(X), np.zeros(p, X.dtype)
    show = Board("Householder QR", A=A, V=V)
    yield show("A starts as X, with y as a last column. Reflections will turn it into R and Qᵀy.")

    for k in range(p):
        x, v = A[k:, k], V[k:, k]
        # Aim at the axis's far end, so nothing cancels.
        image = norm(x) if x[0] < 0 else -norm(x)
        if image == 0:
            raise Breakdown.dependent(k)
        gap = x[0] - image
        v[0], v[1:] = 1, x[1:] / gap
        tau[k] = -gap / image  # this is 2 / vᵀv
        yield show(
            f"Find the mirror, perpendicular to v, that sends column {k + 1} from the diagonal down "
            f"to ({image:.3g}, 0, …).",
            flops=4 * (n - k) + 2,
            V=at[k:, k],
        )

        later = A[k:, k + 1 :]
        later -= outer(v, tau[k] * dot(v, later))
        x[0], x[1:] = image, 0
        yield show(
            f"Reflect. Column {k + 1} is now 0 below the diagonal, and no column has changed its length.",
            flops=4 * (n - k) * (p - k),
            A=at[k:, k:],
        )
    return QR(A[:p, :p], A[:p, p], lambda: _form_q(V, tau))


def _form_q(V: Array, tau: Array) -> Array:
    """Apply the reflections, last first, to the leading columns of I."""
    Q = np.eye(*V.shape, dtype=V.dtype, order="F")
    for k in reversed(range(len(tau))):
        Q[k:, k:] -= outer(V[k:, k], tau[k] * dot(V[k:, k], Q[k:, k:]))
    return Q
