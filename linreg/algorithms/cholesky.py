"""Cholesky factorization."""

import numpy as np

from linreg.algorithms.arithmetic import dot
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def cholesky(A: Array) -> Steps[Array]:
    """A = RᵀR, for a positive definite A."""
    p = len(A)
    R = np.triu(A)
    show = Board("Cholesky factorization", A=A, R=R)
    yield show("A is symmetric, so its upper triangle is all that is needed: half the work of LU.")

    for k in range(p):
        if k > 0:
            R[k, k:] -= dot(R[:k, k], R[:k, k:])
            yield show(
                f"Take out of row {k + 1} what the rows above explain. "
                f"Of {A[k, k]:.3g} on the diagonal, {R[k, k]:.3g} is left.",
                flops=2 * k * (p - k),
                R=at[k, k:],
            )
        if not R[k, k] > 0:
            raise Breakdown.negative_pivot(k, R[k, k])
        R[k, k] = np.sqrt(R[k, k])
        R[k, k + 1 :] /= R[k, k]
        yield show(
            f"Divide row {k + 1} by the square root of its pivot, which is {R[k, k]:.3g}.",
            flops=p - k,
            R=at[k, k:],
        )
    return R
