"""`solve`: answers, breakdowns and refusals."""

import numpy as np
import pandas as pd
import pytest

from linreg import DataError, progress
from linreg.data.textbook import lauchli, trefethen_bau
from linreg.solvers.solve import solve
from linreg.solvers.table import PRECISIONS, SOLVERS
from tests import rational

STABLE = ["modified_gram_schmidt", "householder", "givens", "svd", "exact"]
GRAM = ["inverse", "lu", "cholesky"]
OFFERED = [(key, precision) for key, solver in SOLVERS.items() for precision in solver.precisions]


def test_the_table():
    assert list(SOLVERS) == [*GRAM, "gram_schmidt", *STABLE]
    assert [key for key, solver in SOLVERS.items() if solver.forms_gram] == GRAM


@pytest.mark.parametrize(("key", "precision"), OFFERED)
def test_right_to_its_precision_and_leaves_the_input_alone(key, precision):
    rng = np.random.default_rng(1)
    X = np.asfortranarray(rng.normal(size=(50, 4)), precision)
    y = (X @ [1, -2, 3, 4] + rng.normal(size=50)).astype(precision)
    X.flags.writeable = y.flags.writeable = False
    solution = solve(X, y, key, precision)
    assert solution.failure is None and solution.coefficients.dtype == PRECISIONS[precision]
    truth = rational.least_squares(X, y)[0]
    assert np.abs(solution.coefficients - truth).max() < 30 * np.finfo(precision).eps


@pytest.mark.parametrize("key", SOLVERS)
def test_trefethen_and_bau(key):
    X, y = trefethen_bau()
    assert np.linalg.cond(X) == pytest.approx(2.27e10, rel=0.01)
    solution = solve(X, y, key)
    if key in STABLE:
        assert abs(solution.coefficients[-1] - 1) < 1e-6
    else:
        assert solution.failure or abs(solution.coefficients[-1] - 1) > 0.1


@pytest.mark.parametrize("key", SOLVERS)
def test_lauchli(key):
    solution = solve(*lauchli(), key)
    if key in GRAM:
        assert solution.coefficients is None and "Pivot 2" in solution.failure
    else:
        assert np.allclose(solution.coefficients, [1, 2, 3], rtol=1e-7) == (key in STABLE)


def test_svd_gives_the_shortest_solution_and_says_so():
    t = np.arange(1.0, 9)
    solution = solve(np.column_stack([t, t]), 4 * t, "svd")
    assert solution.coefficients == pytest.approx([2, 2])
    assert "1 singular value under" in solution.remark


@pytest.mark.parametrize(
    ("X", "y", "key", "precision", "words"),
    [
        ([[1, 2], [1, 7e4]], [1, 2], "householder", "float16", "Column 2 of X holds 70,000"),
        ([[1], [2]], [1, -1e39], "exact", "float32", "y holds −1.00×10³⁹"),
        ([[300], [400]], [3, 4], "cholesky", "float16", "Overflow in forming XᵀX"),
        ([[1e-4], [1e-4]], [100, 100], "givens", "float16", "Overflow in back substitution"),
        ([[1e-4], [1e-4]], [100, 100], "exact", "float16", "beyond float16's largest number"),
        ([[1e-30], [1e-30]], [1e30, 1e30], "svd", "float32", "beyond float32's largest number"),
        ([[1], [2]], [1, 2], "svd", "float16", "no float16 version"),
        ([[1, 0], [2, 0]], [1, 2], "householder", "float64", "Nothing is left of column 2"),
        ([[1, 0], [2, 0]], [1, 2], "givens", "float64", "Nothing is left of column 2"),
    ],
)
def test_a_breakdown_says_where_and_why(X, y, key, precision, words):
    solution = solve(X, y, key, precision)
    assert solution.coefficients is None and words in solution.failure


def test_qr_works_where_the_gram_matrix_overflows():
    assert solve([[300], [400]], [3, 4], "householder", "float16").coefficients == pytest.approx(0.01, 2e-3)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([[1]], [1], "qr"), "no solver `qr`"),
        (([[1]], [1], "lu", "float8"), "no precision `float8`"),
        (([[1], [2]], [1]), "2 rows but y has 1"),
        (([1, 2], [1, 2]), "X has shape"),
        (([[1], [2]], [[1], [2]]), "y has shape"),
        ((np.ones((0, 2)), []), "no rows"),
        ((np.ones((2, 0)), [1, 2]), "no columns"),
        (([[1, 2]], [1]), "fewer rows"),
        (([[1, 2], [3, np.nan]], [1, 2]), "NaN.* row 2, column 2"),
        (([[1], [2]], [np.inf, 2]), "y has an infinite value in row 1"),
        (([[1], [None]], [1, 2]), "missing"),
        (([["1"], ["2"]], [1, 2]), "X holds text"),
        ((pd.DataFrame({"a": [1, 2], "b": ["3", "4"]}), [1, 2]), "X holds text"),
        (([[1], [2]], [1j, 2]), "y holds complex"),
        (([[1, 2], [3]], [1, 2]), "differ in length"),
        (([[1], [2]], np.ma.array([1, 2], mask=[0, 1])), "masked"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, words):
    with pytest.raises(DataError, match=words):
        solve(*arguments)


def test_a_long_run_reports_progress():
    X, fractions = np.random.default_rng(0).normal(size=(20_000, 25)), []
    with progress.listening(lambda task, fraction: fractions.append(fraction)):
        solve(X, X[:, 0], "householder")
    assert len(fractions) > 2 and fractions == sorted(fractions) and 0 < fractions[0] < fractions[-1] <= 1
