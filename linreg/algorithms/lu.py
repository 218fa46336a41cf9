"""Gaussian elimination with partial pivoting."""

import numpy as np

from linreg.algorithms.arithmetic import outer
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def lu(A: Array) -> Steps[tuple[Array, Array, Array]]:
    """A[order] = LU, with no entry of L above 1."""
    p = len(A)
    L, U = np.eye(p, dtype=A.dtype), A.copy("F")
    order = np.arange(p)
    show = Board("LU factorization", L=L, U=U)
    yield show("Start from L = I and U = A. Their product stays A, but for the order of its rows.")

    for k in range(p):
        i = k + int(abs(U[k:, k]).argmax())
        if U[i, k] == 0:
            raise Breakdown.zero_pivot(k)
        if i != k:
            for rows in U, L[:, :k], order:
                rows[[k, i]] = rows[[i, k]]
            yield show(
                f"Swap rows {k + 1} and {i + 1}, so that the largest candidate, {U[k, k]:.3g}, is the pivot.",
                U=at[[k, i], k:],
                L=at[[k, i], :k],
            )
        if k + 1 < p:
            rest = slice(k + 1, p)
            L[rest, k] = U[rest, k] / U[k, k]
            U[rest, rest] -= outer(L[rest, k], U[k, rest])
            U[rest, k] = 0
            yield show(
                f"Clear column {k + 1} below the pivot, {U[k, k]:.3g}, with multiples of row {k + 1}. "
                "L keeps the multiples.",
                flops=(p - k - 1) * (2 * (p - k - 1) + 1),
                U=at[rest, k:],
                L=at[rest, k],
            )
    return order, L, U
