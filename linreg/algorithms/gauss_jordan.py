"""Matrix inversion by Gauss-Jordan elimination."""

import numpy as np

from linreg.algorithms.arithmetic import beside, outer
from linreg.algorithms.steps import Board, Breakdown, Steps, at
from linreg.arrays import Array


def gauss_jordan(A: Array) -> Steps[Array]:
    """Row operations turn [A I] into [I A⁻¹].

    A is positive definite, so it needs no row swaps.
    """
    p = len(A)
    M = beside(A, np.eye(p, dtype=A.dtype))
    show = Board("Gauss-Jordan inversion", M=M)
    yield show("Write I beside A. The row operations that turn A into I will turn I into A⁻¹.")

    for k in range(p):
        live = slice(k + 1, k + 1 + p)  # the rest is 0 or done
        pivot = M[k, k]
        if pivot == 0:
            raise Breakdown.zero_pivot(k)
        M[k, live] /= pivot
        M[k, k] = 1
        yield show(f"Divide row {k + 1} by its pivot, {pivot:.3g}.", flops=p, M=at[k, k : live.stop])

        multiples = M[:, k].copy()
        multiples[k] = 0
        M[:, live] -= outer(multiples, M[k, live])
        M[:k, k] = M[k + 1 :, k] = 0
        yield show(
            f"Subtract multiples of row {k + 1} from the other rows to clear column {k + 1}.",
            flops=2 * p * p,
            M=[at[:k, k : live.stop], at[k + 1 :, k : live.stop]],
        )
    return M[:, p:]
