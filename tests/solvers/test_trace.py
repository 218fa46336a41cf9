"""The recorded steps, and the small demonstrations built on them."""

from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from linreg import DataError
from linreg.data.textbook import lauchli
from linreg.solvers.exact import solve_exact
from linreg.solvers.solve import solve
from linreg.solvers.table import PRECISIONS, SOLVERS
from linreg.studies.solver_lessons import (
    inverse_against_lu,
    lauchli_rounding,
    plane_moves,
    triangular_system,
    worked_example,
)
from linreg.studies.solver_sweep import graded_problem
from linreg.studies.solver_trace import small_slice, trace_solver

TEXTBOOK = [key for key, solver in SOLVERS.items() if solver.steps]


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("key", TEXTBOOK)
def test_a_traced_run_is_the_plain_run(key, precision):
    X, y = graded_problem(45, 5, 10, 0.3, seed=1)
    trace, plain = trace_solver(X, y, key, precision), solve(X, y, key, precision)
    assert trace.solution.coefficients.tobytes() == plain.coefficients.tobytes()
    assert trace.steps["arrays"].iloc[-1]["beta"].tobytes() == plain.coefficients.tobytes()
    assert trace.steps["flops"].iloc[-1] == plain.flops


@pytest.mark.parametrize("key", TEXTBOOK)
def test_only_the_stressed_entries_change(key):
    steps = list(trace_solver(*worked_example(), key).steps.itertuples())
    for before, after in pairwise(steps):
        if before.stage == after.stage:
            assert any(mask.any() for mask in after.active.values())
            for name, array in after.arrays.items():
                assert not (array != before.arrays[name])[~after.active[name]].any()


def test_the_listing_points_at_the_line_that_ran():
    steps = trace_solver(*worked_example(), "lu").steps
    source = steps[steps["sentence"].str.startswith("Swap")]["source"].iloc[0]
    assert source.module == "linreg.algorithms.lu" and source.lines[0].startswith("def lu(")
    assert source.lines[source.running[-1]].strip() == "rows[[k, i]] = rows[[i, k]]"


def test_a_trace_ends_at_the_breakdown():
    trace = trace_solver(*lauchli(), "lu")
    assert "Pivot 2" in trace.solution.failure
    assert not trace.steps["arrays"].iloc[-1]["U"][1:].any()


@pytest.mark.parametrize(("n", "key", "words"), [(5, "svd", "no steps"), (3000, "lu", "slice")])
def test_what_cannot_be_traced(n, key, words):
    with pytest.raises(DataError, match=words):
        trace_solver(np.ones((n, 1)), np.ones(n), key)


def test_a_slice_keeps_wanted_columns_and_a_rare_category():
    X = np.random.default_rng(0).normal(size=(500, 9))
    X[:, 1] = np.arange(500) == 77
    small, y, columns = small_slice(X, X[:, 8], keep=(8,))
    assert columns == [0, 1, 2, 8] and np.linalg.matrix_rank(small) == 4 and np.array_equal(y, small[:, 3])


def test_the_triangular_system_of_the_worked_example():
    system = triangular_system(solve_exact(*worked_example()))
    assert system.to_numpy() == pytest.approx(np.array([[2, 4, 4, 3, 18], [0, 2, 4, 2, 8], [0, 0, 5, 1, 5]]))


def test_lu_saves_no_digits_over_the_inverse():
    digits = inverse_against_lu(*graded_problem(60, 5, 1e5, 0.1, seed=0)).median()
    assert abs(digits["lu"] - digits["inverse"]) < 0.7 and digits.max() < 8


@pytest.mark.parametrize(("precision", "last"), [("float64", 15), ("float32", 7), ("float16", 3)])
def test_lauchli_turns_singular_when_epsilon_squared_drops_under_u(precision, last):
    before, after = lauchli_rounding(last, precision), lauchli_rounding(last + 1, precision)
    assert before.stored_diagonal == Decimal(float(np.array(1 + 10.0**-last, precision)))
    assert not before.singular and after.singular
    assert after.scores.loc["lu", "failure"] and after.scores.loc["householder", "digits"] > last - 1.5


def test_projection_reflection_and_rotation():
    moves = plane_moves([3, 4], [0, 5])
    assert np.stack(moves["a"]) == pytest.approx(np.array([[0.6, 0.8], [-5, 0], [5, 0]]))
    assert np.stack(moves["b"]) == pytest.approx(np.array([[-2.4, 1.8], [-4, 3], [4, 3]]))
