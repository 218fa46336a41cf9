"""The one table of solvers. The picker, the stepper, the studies and the tests all read it."""

from collections.abc import Callable
from dataclasses import dataclass

from linreg import words
from linreg.algorithms.givens import givens
from linreg.algorithms.gram_schmidt import gram_schmidt
from linreg.algorithms.householder import householder
from linreg.algorithms.modified_gram_schmidt import modified_gram_schmidt
from linreg.arrays import Array
from linreg.errors import DataError
from linreg.solvers.library import by_exact, by_svd
from linreg.solvers.precision import PRECISIONS
from linreg.solvers.solution import Solution
from linreg.solvers.textbook import Factorization, Method, by_cholesky, by_inverse, by_lu, by_qr

__all__ = ["PRECISIONS", "SOLVERS", "Flops", "Solver", "solver_of"]


@dataclass(frozen=True)
class Flops:
    """The leading terms of a flop count for n rows and p columns: tall·np² + thirds·p³/3."""

    tall: int
    thirds: int

    def __call__(self, n: int, p: int) -> float:
        return self.tall * n * p**2 + self.thirds * p**3 / 3

    def __str__(self) -> str:
        def term(factor: int, power: str) -> str:
            return f"{factor}{power}" if factor != 1 else power

        size = abs(self.thirds)
        cubic = term(size, "p³/3") if size % 3 else term(size // 3, "p³")
        return term(self.tall, "np²") + (f" {'+' if self.thirds > 0 else '−'} {cubic}" if size else "")


@dataclass(frozen=True)
class Solver:
    key: str
    name: str
    description: str
    #: With a small residual, the error grows as κ to this power, times u.
    kappa_power: int
    forms_gram: bool = False
    precisions: tuple[str, ...] = tuple(PRECISIONS)
    #: A textbook solver has `steps` and `flops`, and `qr` if it factors X. The others have a `routine`.
    steps: Method | None = None
    flops: Flops | None = None
    qr: Factorization | None = None
    routine: Callable[[Array, Array], Solution] | None = None


def _normal(key: str, name: str, description: str, steps: Method, flops: Flops) -> Solver:
    return Solver(key, name, description, kappa_power=2, forms_gram=True, steps=steps, flops=flops)


def _qr(qr: Factorization, name: str, description: str, kappa_power: int, flops: Flops) -> Solver:
    return Solver(qr.__name__, name, description, kappa_power, steps=by_qr(qr), flops=flops, qr=qr)


SOLVERS: dict[str, Solver] = {
    solver.key: solver
    for solver in (
        _normal("inverse", "Inverse", "(XᵀX)⁻¹ by Gauss-Jordan, times Xᵀy", by_inverse, Flops(1, 6)),
        _normal("lu", "LU", "Gaussian elimination with partial pivoting on XᵀX", by_lu, Flops(1, 2)),
        _normal("cholesky", "Cholesky", "Cholesky factorization of XᵀX", by_cholesky, Flops(1, 1)),
        _qr(gram_schmidt, "Classical GS", "QR by classical Gram-Schmidt", 2, Flops(2, 0)),
        _qr(modified_gram_schmidt, "Modified GS", "QR by modified Gram-Schmidt, carrying y", 1, Flops(2, 0)),
        _qr(householder, "Householder", "QR by Householder reflections", 1, Flops(2, -2)),
        _qr(givens, "Givens", "QR by Givens rotations", 1, Flops(3, -3)),
        Solver(
            "svd", "SVD", "LAPACK's minimum-norm solution", 1, False, ("float64", "float32"), routine=by_svd
        ),
        # It forms XᵀX too, but without the rounding that `forms_gram` warns of.
        Solver("exact", "Exact", "The exact solution, rounded once", 0, routine=by_exact),
    )
}


def solver_of(key: str) -> Solver:
    if not isinstance(key, str) or key not in SOLVERS:
        choices = words.names(SOLVERS, most=len(SOLVERS))
        raise DataError(f"There is no solver {words.code(key)}. Use one of {choices}.")
    return SOLVERS[key]
