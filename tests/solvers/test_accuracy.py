"""Scores, aids and the error budget, against rational arithmetic and the textbook's figures."""

from fractions import Fraction

import numpy as np
import pytest

from linreg.data.textbook import lauchli
from linreg.solvers.table import PRECISIONS, SOLVERS
from linreg.studies.accuracy import compare_solvers, subsample_rows
from linreg.studies.solver_budget import error_budget, solver_verdict
from linreg.studies.solver_quality import examine_solvers
from linreg.studies.solver_sweep import graded_problem, sweep_condition, sweep_slopes
from tests import rational

SQUARED = ["inverse", "lu", "cholesky", "gram_schmidt"]
STABLE = ["modified_gram_schmidt", "householder", "givens", "svd"]
exactly = np.frompyfunc(lambda value: Fraction(float(value)), 1, 1)


def noisy(n=40, offset=0.0):
    rng = np.random.default_rng(2)
    X = np.column_stack([np.ones(n), offset + rng.normal(size=(n, 2))])
    return X, X @ [1, 2, -3] + rng.normal(size=n)


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_measures_match_rational_arithmetic(precision):
    X, y = graded_problem(20, 4, 1e5 if precision == "float64" else 300, 0.01, seed=3)
    X, y = (X * [1, 1e3, 1e-3, 1]).astype(precision), y.astype(precision)
    truth, lengths = rational.least_squares(X, y)[0], np.linalg.norm(X.astype(float), axis=0)

    def rss(beta):
        return sum((exactly(y) - exactly(X) @ exactly(beta)) ** 2)

    for row in examine_solvers(X, y, precision).loc[SQUARED].itertuples():
        error = np.linalg.norm((row.coefficients - truth) * lengths) / np.linalg.norm(truth * lengths)
        assert row.digits == pytest.approx(-np.log10(error), abs=1e-3)
        assert row.coefficient_digits == pytest.approx(-np.log10(abs(row.coefficients / truth - 1)), abs=1e-3)
        assert row.excess_rss == pytest.approx(float(rss(row.coefficients) / rss(truth) - 1), rel=0.01, abs=0)


def test_backward_error_matches_the_closed_form():
    # Waldén, Karlson and Sun's exact formula, which float64 can evaluate for a float32 answer.
    X, y = (values.astype("float32").astype(float) for values in graded_problem(20, 4, 300, 0.1, seed=4))
    lengths = np.linalg.norm(X, axis=0)
    for row in examine_solvers(X, y, "float32").itertuples():
        r = y - X @ row.coefficients
        phi = np.linalg.norm(r) / np.linalg.norm(row.coefficients * lengths)
        widened = np.hstack([X / lengths, phi * (np.eye(20) - np.outer(r, r) / (r @ r))])
        least = min(phi, np.linalg.svd(widened, compute_uv=False)[-1]) / np.linalg.norm(X / lengths, 2)
        assert row.backward_error == pytest.approx(least, rel=0.05)


def test_orthogonality_on_lauchli():
    loss = examine_solvers(*lauchli())["orthogonality"]
    assert loss["gram_schmidt"] == pytest.approx(0.5)
    assert loss["modified_gram_schmidt"] == pytest.approx(8.2e-9, rel=0.01)
    assert loss[["householder", "givens"]].max() < 6e-16
    assert loss[["lu", "svd", "exact"]].isna().all()


def test_slopes_at_zero_residual():
    slopes = sweep_slopes(sweep_condition(), "float64")
    assert slopes.loc[SQUARED, "error"].to_numpy() == pytest.approx(2, abs=0.2)
    assert slopes.loc[STABLE, "error"].to_numpy() == pytest.approx(1, abs=0.2)
    qr = ["gram_schmidt", "modified_gram_schmidt", "householder", "givens"]
    assert slopes.loc[qr, "orthogonality"].to_numpy() == pytest.approx([2, 1, 0, 0], abs=0.2)


def test_a_large_residual_bends_the_stable_solvers_to_kappa_squared():
    slopes = sweep_slopes(sweep_condition(residual=1.0), "float64")
    assert slopes.loc[SQUARED + STABLE, "error"].to_numpy() == pytest.approx(2, abs=0.2)


def test_the_residual_leaves_the_solution_where_it_is():
    (X, fitted), (_, y) = (graded_problem(20, 4, 100, size, seed=0) for size in (0, 0.5))
    assert np.linalg.norm(y - fitted) == pytest.approx(0.5 * np.linalg.norm(fitted))
    assert rational.least_squares(X, y)[0] == pytest.approx(rational.least_squares(X, fitted)[0], rel=1e-10)


def test_at_deficient_rank_the_fitted_values_are_scored():
    X, y = noisy()
    table = compare_solvers(np.column_stack([X, X[:, 1]]), y)
    assert table.loc["svd", "coefficients"][3] != table.loc["exact", "coefficients"][3] == 0
    assert table.loc["svd", "digits"] > 14 and table.attrs["condition"] == np.inf


def test_centring_wins_back_what_an_offset_costs():
    plain, centred = (compare_solvers(*noisy(offset=1e5), standardize=on)["digits"] for on in (False, True))
    assert plain[SQUARED[:3]].max() < 8 and centred[SQUARED[:3]].min() > 10


def test_scaling_buys_range_and_not_digits():
    X, y = graded_problem(30, 4, 10, 0.1, seed=0)
    plain, scaled = (compare_solvers(X, y, standardize=on)["coefficients"] for on in (False, True))
    assert np.array_equal(plain["cholesky"], scaled["cholesky"])
    plain, scaled = (compare_solvers(X * 100, y, "float16", standardize=on) for on in (False, True))
    assert "Overflow" in plain.loc["cholesky", "failure"] and scaled.loc["cholesky", "digits"] > 1


def test_refinement_lifts_the_normal_equations_to_qr():
    X, y = graded_problem(30, 5, 1e5, 0.0, seed=0)
    plain, refined = (compare_solvers(X, y, refine=on)["digits"] for on in (False, True))
    assert plain["cholesky"] < 8 and refined["cholesky"] > 11


def test_the_budget_matches_rational_arithmetic():
    X, y = noisy(offset=50)
    (truth, errors), lengths = rational.least_squares(X, y), np.linalg.norm(X, axis=0)
    moved = rational.least_squares(X.astype("float32"), y.astype("float32"))[0] - truth
    expected = np.linalg.norm([errors, moved] * lengths, axis=1) / np.linalg.norm(truth * lengths)
    budget = error_budget(X, y, "float32", compare_solvers(X, y, "float32"))["error"]
    assert budget[["noise", "input"]].to_numpy() == pytest.approx(expected, rel=1e-6)


def verdict(X, y, precision, **aids):
    scores = examine_solvers(X, y, precision, **aids)
    return solver_verdict(error_budget(X, y, precision, scores), scores, precision), scores


@pytest.mark.parametrize(
    ("problem", "precision", "words"),
    [
        (noisy(), "float64", "The solver does not matter"),
        (noisy(), "float16", "The solver does not matter"),
        (lauchli(), "float64", "The solver matters here: Inverse, LU and Cholesky break down"),
        (noisy(offset=3000), "float16", "The precision matters more"),
        (noisy(offset=1e5), "float16", "No solver can work in float16"),
    ],
)
def test_verdicts(problem, precision, words):
    assert verdict(*problem, precision)[0].startswith(words)


def awkward_problems():
    X, y = noisy(12)
    return {
        "one cell": (X[:1, :1], y[:1]),
        "square": (X[:3], y[:3]),
        "zero column": (X * [1, 0, 1], y),
        "all zeros": (X * 0, y * 0),
        "zero target": (X, y * 0),
        "perfect": (X, X[:, 1]),
        "unrelated": (X[:2, :1], np.array([1.0, -1])),
        "huge": (X * 1e150, y * 1e300),
        "tiny": (X * 1e-300, y * 1e-150),
        "mixed": (X * [1, 1e150, 1e-150], y),
        "out of range": (X * 1e-200, y * 1e200),
    }


@pytest.mark.parametrize("aided", [False, True])
@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("name", awkward_problems())
def test_awkward_data_gets_a_score_or_a_reason(name, precision, aided):
    sentence, scores = verdict(*awkward_problems()[name], precision, standardize=aided, refine=aided)
    assert list(scores.index) == list(SOLVERS)
    assert "nan" not in sentence and "undefined" not in sentence and "None" not in sentence
    for row in scores.itertuples():
        if row.failure is None:
            assert 0 <= row.digits < 16 and row.backward_error >= 0 and row.excess_rss >= 0
        else:
            assert np.isnan(row.digits) and row.coefficients is None and row.failure.endswith(".")


@pytest.mark.parametrize("p", [1, 5, 50, 500])
def test_the_subsample_is_fixed_sorted_and_tall_enough(p):
    rows = subsample_rows(1_000_000, p)
    assert p < len(rows) < 50_000 and np.all(np.diff(rows) > 0) and rows[-1] > 900_000
    assert np.array_equal(rows, subsample_rows(1_000_000, p))
    assert subsample_rows(len(rows), p) is None
