"""Triangular systems, solved one unknown at a time."""

from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def forward_substitute(L: Array, b: Array) -> Steps[Array]:
    """Solve Lz = b from the top row down."""
    p, z = len(b), b.copy()
    show = Board("forward substitution", L=L, z=z)
    yield show("z starts as the right-hand side. The top row of L has a single unknown.")

    for k in range(p):
        z[k] /= L[k, k]
        z[k + 1 :] -= z[k] * L[k + 1 :, k]
        yield show(
            f"Row {k + 1} gives unknown {k + 1} = {z[k]:.4g}. Take its share out of any rows below.",
            flops=2 * (p - k) - 1,
            z=at[k:],
        )
    return z


def back_substitute(R: Array, z: Array) -> Steps[Array]:
    """Solve Rβ = z from the bottom row up."""
    p, beta = len(z), z.copy()
    show = Board("back substitution", R=R, beta=beta)
    yield show("β starts as the right-hand side. The bottom row of R has a single unknown.")

    for k in reversed(range(p)):
        if R[k, k] == 0:
            raise Breakdown.dependent(k)
        beta[k] /= R[k, k]
        beta[:k] -= beta[k] * R[:k, k]
        yield show(
            f"Row {k + 1} gives coefficient {k + 1} = {beta[k]:.4g}. Take its share out of any rows above.",
            flops=2 * k + 1,
            beta=at[: k + 1],
        )
    return beta
