"""The factorizations: right, in their input's own precision, and honest about their flops."""

import math
import operator
from functools import total_ordering

import numpy as np
import pytest

from linreg.algorithms.arithmetic import dot, norm
from linreg.algorithms.cholesky import cholesky
from linreg.algorithms.gauss_jordan import gauss_jordan
from linreg.algorithms.gram import normal_equations
from linreg.algorithms.lu import lu
from linreg.algorithms.triangular import back_substitute, forward_substitute
from linreg.solvers.solve import solve
from linreg.solvers.table import PRECISIONS, SOLVERS

TEXTBOOK = [key for key, solver in SOLVERS.items() if solver.steps]
QR = [key for key, solver in SOLVERS.items() if solver.qr]
each_precision = pytest.mark.parametrize("dtype", PRECISIONS.values(), ids=str)


def run(steps, seen=None):
    try:
        while True:
            step = next(steps)
            if seen is not None:
                seen.append(step)
    except StopIteration as end:
        return end.value


def problem(n, p, dtype=float):
    rng = np.random.default_rng([n, p])
    return rng.normal(size=(n, p)).astype(dtype), rng.normal(size=n).astype(dtype)


def assert_product(left, right, whole, dtype):
    assert left.dtype == right.dtype == dtype
    gap = left.astype(float) @ right.astype(float) - whole
    assert np.linalg.norm(gap) <= 4 * float(np.finfo(dtype).eps) * np.linalg.norm(whole.astype(float))


@each_precision
@pytest.mark.parametrize("shape", [(1, 1), (4, 4), (7, 3), (75, 6)])
@pytest.mark.parametrize("key", QR)
def test_q_times_r_is_x(key, shape, dtype):
    X, y = problem(*shape, dtype)
    R, z, form_q = run(SOLVERS[key].qr(X, y))
    assert not np.tril(R, -1).any()
    assert_product(form_q(), R, X, dtype)
    assert np.allclose(z, y.astype(float) @ form_q(), rtol=0, atol=100 * float(np.finfo(dtype).eps))


@each_precision
def test_square_factors_multiply_back(dtype):
    X, y = problem(40, 6, dtype)
    A, b = run(normal_equations(X, y))
    assert_product(X.T, X, A, dtype)
    R = run(cholesky(A))
    assert not np.tril(R, -1).any()
    assert_product(R.T, R, A, dtype)
    assert_product(A, run(gauss_jordan(A)), np.eye(6), dtype)
    assert_product(R, run(back_substitute(R, b)), b, dtype)
    assert_product(R.T, run(forward_substitute(R.T, b)), b, dtype)


@each_precision
def test_lu_pivots_and_multiplies_back(dtype):
    A = problem(6, 6, dtype)[0]
    A[0, 0] = 0
    order, L, U = run(lu(A))
    assert order[0] == np.abs(A[:, 0]).argmax()
    assert np.abs(L).max() == 1 and not np.triu(L, 1).any() and not np.tril(U, -1).any()
    assert_product(L, U, A[order], dtype)


@each_precision
@pytest.mark.parametrize("key", TEXTBOOK)
def test_every_array_stays_in_the_dtype(key, dtype):
    seen = []
    assert run(SOLVERS[key].steps(*problem(9, 3, dtype)), seen).dtype == dtype
    assert {array.dtype for step in seen for array in step.arrays.values()} == {dtype}


@pytest.mark.parametrize("width", [(), (1,), (3,)])
def test_float16_partial_sums_are_rounded(width):
    # 2048 + 1 is 2048 in float16. A float32 accumulator would reach 2052.
    terms = np.array([2048, 1, 1, 1, 1], np.float16)
    assert np.all(dot(terms, np.ones((5, *width), np.float16, order="F")) == 2048)


def test_float32_partial_sums_are_rounded():
    assert dot(np.array([2**24, 1, 1], np.float32), np.ones(3, np.float32)) == 2**24


def test_long_float16_sums_do_not_stall():
    assert dot(np.ones(8192, np.float16), np.ones(8192, np.float16)) == 8192


@pytest.mark.parametrize(
    ("values", "dtype", "expected"),
    [
        ([300, 400], np.float16, 500),
        ([3 * 2.0**-24, 4 * 2.0**-24], np.float16, 5 * 2.0**-24),
        ([1] * 512**2, np.float16, 512),
        ([3 * 2.0**1000, 4 * 2.0**1000], np.float64, 5 * 2.0**1000),
        ([0, 0], np.float32, 0),
    ],
    ids=["large", "tiny", "long", "huge", "zero"],
)
def test_norm_survives_where_its_squares_would_not(values, dtype, expected):
    assert norm(np.array(values, dtype)) == expected


def _counted(operation):
    def method(*operands):
        if isinstance(operands[-1], np.ndarray):
            return NotImplemented
        Counted.flops += 1
        return Counted(operation(*map(float, operands)))

    return method


@total_ordering
class Counted:
    """A number that tallies the arithmetic done with it."""

    flops = 0
    __add__ = __radd__ = _counted(operator.add)
    __mul__ = __rmul__ = _counted(operator.mul)
    __sub__, __rsub__ = _counted(operator.sub), _counted(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _counted(operator.truediv), _counted(lambda a, b: b / a)
    sqrt = _counted(math.sqrt)

    def __init__(self, value):
        self.value = float(value)

    def __float__(self):
        return self.value

    def __format__(self, spec):
        return format(self.value, spec)

    def __eq__(self, other):
        return self.value == float(other)

    def __lt__(self, other):
        return self.value < float(other)

    def __neg__(self):
        return Counted(-self.value)

    def __abs__(self):
        return Counted(abs(self.value))

    def hypot(self, other):
        return (self * self + other * other).sqrt()


@pytest.mark.parametrize("shape", [(1, 1), (5, 5), (11, 4), (70, 3)])
@pytest.mark.parametrize("key", TEXTBOOK)
def test_reported_flops_are_the_operations_done(key, shape):
    X, y = (np.frompyfunc(Counted, 1, 1)(values) for values in problem(*shape))
    Counted.flops, seen = 0, []
    run(SOLVERS[key].steps(X, y), seen)
    assert sum(step.flops for step in seen) == Counted.flops


@pytest.mark.parametrize(
    ("key", "formula", "leading"),
    [
        ("inverse", "np² + 2p³", 2 + 2),
        ("lu", "np² + 2p³/3", 2 + 2 / 3),
        ("cholesky", "np² + p³/3", 2 + 1 / 3),
        ("gram_schmidt", "2np²", 4),
        ("modified_gram_schmidt", "2np²", 4),
        ("householder", "2np² − 2p³/3", 4 - 2 / 3),
        ("givens", "3np² − p³", 6 - 1),
    ],
)
def test_counts_approach_the_textbook_formulas(key, formula, leading):
    p = 150
    assert str(SOLVERS[key].flops) == formula
    assert SOLVERS[key].flops(2 * p, p) == pytest.approx(leading * p**3)
    assert solve(*problem(2 * p, p), key).flops == pytest.approx(leading * p**3, rel=0.04)
