"""Least squares put together from the textbook algorithms."""

from collections.abc import Callable

from linreg.algorithms.arithmetic import dot
from linreg.algorithms.cholesky import cholesky
from linreg.algorithms.gauss_jordan import gauss_jordan
from linreg.algorithms.gram import normal_equations
from linreg.algorithms.lu import lu
from linreg.algorithms.qr import QR
from linreg.algorithms.steps import Board, Steps, at
from linreg.algorithms.triangular import back_substitute, forward_substitute
from linreg.arrays import Array

Method = Callable[[Array, Array], Steps[Array]]
Factorization = Callable[[Array, Array], Steps[QR]]


def by_inverse(X: Array, y: Array) -> Steps[Array]:
    """β = (XᵀX)⁻¹Xᵀy, just as it is written."""
    A, b = yield from normal_equations(X, y)
    inverse = yield from gauss_jordan(A)
    beta = dot(b, inverse.T)
    show = Board("the last product", inverse=inverse, b=b, beta=beta)
    yield show("Multiply b = Xᵀy by the inverse to get β.", flops=len(b) * (2 * len(b) - 1), beta=at[:])
    return beta


def by_lu(X: Array, y: Array) -> Steps[Array]:
    A, b = yield from normal_equations(X, y)
    order, L, U = yield from lu(A)
    z = yield from forward_substitute(L, b[order])
    return (yield from back_substitute(U, z))


def by_cholesky(X: Array, y: Array) -> Steps[Array]:
    A, b = yield from normal_equations(X, y)
    R = yield from cholesky(A)
    z = yield from forward_substitute(R.T, b)
    return (yield from back_substitute(R, z))


def by_qr(factorization: Factorization) -> Method:
    def method(X: Array, y: Array) -> Steps[Array]:
        R, z, _ = yield from factorization(X, y)
        return (yield from back_substitute(R, z))

    return method
