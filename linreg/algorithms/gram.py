"""The normal equations XᵀXβ = Xᵀy."""

import numpy as np

from linreg.algorithms.arithmetic import dot
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def normal_equations(X: Array, y: Array) -> Steps[tuple[Array, Array]]:
    """A = XᵀX and b = Xᵀy. This squares κ."""
    n, p = X.shape
    A, b = np.zeros((p, p), X.dtype), np.zeros(p, X.dtype)
    show = Board("forming XᵀX", X=X, y=y, A=A, b=b)
    yield show("A = XᵀX and b = Xᵀy will hold the dot product of every pair of columns.")

    for k in range(p):
        A[k, k:] = A[k:, k] = dot(X[:, k], X[:, k:])
        b[k] = dot(X[:, k], y)
        yield show(
            f"Dot column {k + 1} with itself, the later columns and y. Symmetry gives the rest.",
            flops=(2 * n - 1) * (p - k + 1),
            A=[at[k, k:], at[k:, k]],
            b=at[k],
        )

    if not max(abs(A).max(), abs(b).max()) < np.inf:
        raise Breakdown("An entry of XᵀX or Xᵀy overflowed.")
    return A, b
