"""The two solvers that are called rather than stepped through."""

import numpy as np

from linreg import words
from linreg.algorithms.steps import Breakdown
from linreg.arrays import Array
from linreg.solvers.exact import Factor, solve_exact
from linreg.solvers.precision import stored
from linreg.solvers.solution import Solution

#: Singular values under this many machine epsilons of the largest count as 0. SciPy's default of one
#: lets some exact dependences through.
SVD_CUTOFF = 10


def by_svd(X: Array, y: Array) -> Solution:
    from scipy import linalg  # slow to import, and nothing else here needs it

    cutoff = SVD_CUTOFF * float(np.finfo(X.dtype).eps)
    try:
        with np.errstate(all="ignore"):
            beta, _, rank, _ = linalg.lstsq(X, y, cond=cutoff, check_finite=False, lapack_driver="gelsd")
    except linalg.LinAlgError:
        raise Breakdown("LAPACK's SVD did not converge.") from None
    if rank == len(beta):
        return Solution(beta)
    remark = (
        f"It treated {words.count(len(beta) - rank, 'singular value')} under {words.number(cutoff, 2)} "
        "of the largest as 0, and gave the shortest solution."
    )
    return Solution(beta, remark=remark)


def by_exact(X: Array, y: Array) -> Solution:
    return rounded_solution(solve_exact(X, y), X.dtype.name)


def rounded_solution(exact: Factor, precision: str) -> Solution:
    aliased = np.flatnonzero(exact.aliased) + 1
    which = (
        f"Column {aliased[0]} depends" if aliased.size == 1 else f"Columns {words.listing(aliased)} depend"
    )
    remark = f"{which} on earlier ones, which leaves a coefficient of 0." if aliased.size else None
    return Solution(stored(exact.coefficients, precision, "The solution"), remark=remark)
