from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.data.column import Column
from linreg.solvers.exact import solve_columns, solve_exact
from linreg.solvers.exact.fixed import Fixed
from linreg.solvers.exact.gram import summarize
from tests import rational


def conditioned(rng, n, p, kappa):
    U = np.linalg.qr(rng.normal(size=(n, p)))[0]
    V = np.linalg.qr(rng.normal(size=(p, p)))[0]
    return U * np.geomspace(1, 1 / kappa, p) @ V


def assert_exact(X, y, weights=None):
    columns = [Column(np.ascontiguousarray(values)) for values in (*X.T, y)]
    factor, _ = solve_columns(columns, None if weights is None else Column(weights))
    beta, errors = rational.least_squares(X, y, weights)
    assert not factor.aliased.any()
    assert rational.digits(factor.coefficients, beta) >= 14
    if factor.misfit:
        spread = np.linalg.norm(factor.inverse_root, axis=1) * factor.misfit / np.sqrt(len(y) - len(beta))
        assert rational.digits(factor.in_units(spread), errors) >= 14


@pytest.mark.parametrize("kappa", [1, 1e3, 1e5, 1e8, 1e10, 1e12])
@pytest.mark.parametrize("noise", [0, 1e-10, 1e-3, 100])
@pytest.mark.parametrize("n", [12, 3000])
def test_any_conditioning_and_residual(kappa, noise, n):
    rng = np.random.default_rng([n, int(np.log10(kappa))])
    X = conditioned(rng, n, 5, kappa)
    assert_exact(X, X @ rng.normal(size=5) + noise * rng.normal(size=n))


@pytest.mark.parametrize("kappa", [1e3, 1e12])
def test_many_blocks(kappa, monkeypatch):
    monkeypatch.setattr("linreg.blocks._BLOCK_CELLS", 0)
    rng = np.random.default_rng(1)
    X = conditioned(rng, 30_000, 4, kappa)
    assert_exact(X, X @ rng.normal(size=4) + 1e-3 * rng.normal(size=len(X)))


def test_large_residual_orthogonal_to_the_columns():
    rng = np.random.default_rng(2)
    X = conditioned(rng, 4000, 4, 1e9)
    Q, noise = np.linalg.qr(X)[0], rng.normal(size=4000)
    assert_exact(X, X @ np.ones(4) + noise - Q @ (Q.T @ noise))


@pytest.mark.parametrize("seed", range(40))
def test_offsets_units_outliers_and_weights(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.choice([9, 200, 5000]), rng.integers(2, 6)
    X = rng.normal(size=(n, p)) + rng.choice([0, 2000, 1.7e9], size=p)
    X[:, 0] = 1
    y = X @ rng.normal(size=p) + rng.normal(size=n)
    if seed % 2:
        X[:, 1:] = rng.normal(size=(n, p - 1))
        X[3] *= 1e9
        y[3] *= 1e9
    units = 10.0 ** rng.choice([-150, -20, 0, 20, 150], size=p + 1)
    weights = rng.lognormal(size=n) * 10.0 ** rng.choice([-30, 0, 30]) if seed % 3 == 0 else None
    assert_exact(X * units[:-1], y * units[-1], weights)


def test_a_coefficient_that_is_exactly_zero_comes_out_so():
    x = np.array([-0.3, -0.1, 0.1, 0.3, 0.0])
    assert solve_exact(np.column_stack([np.ones(5), x]), x**2).coefficients[1] == 0


@pytest.mark.parametrize("seed", range(20))
def test_the_later_column_of_each_dependency_is_aliased(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([30, 4000])
    X = rng.normal(size=(n, 10)).round(2) * 10.0 ** rng.integers(-3, 4, size=10)
    X[:, 1] = X[:, 0] * (1 + 1e-9 * rng.normal(size=n))
    X[:, 3] = X[:, 0] + X[:, 2]
    X[:, 5] = 0
    X[:, 6] = X[:, 1] - X[:, 0]
    X[:, 8] = 0.1 * X[:, 3] - 7 * X[:, 4]
    y = rng.normal(size=n)
    factor = solve_exact(X, y)
    assert np.flatnonzero(factor.aliased).tolist() == [3, 5, 6, 8]
    kept = ~factor.aliased
    assert rational.digits(factor.coefficients[kept], rational.least_squares(X[:, kept], y)[0]) >= 14


@pytest.mark.parametrize("slices", [2, 3, 4, 5])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_error_estimate_covers_the_error(slices, weighted):
    rng = np.random.default_rng(slices)
    n = 9000
    A = np.column_stack(
        [
            rng.normal(size=n),
            np.full(n, 0.1),
            rng.choice([0.3, 0.7], size=n),
            np.sort(rng.normal(size=n)),
            rng.standard_cauchy(size=n),
            1e9 + rng.random(n),
        ]
    )
    weights = rng.choice([0.1, 3.0], size=n) if weighted else None
    columns = [Column(np.ascontiguousarray(values)) for values in A.T]
    weight_column = Column(weights) if weighted else None
    first = summarize(columns[:5], weight_column, slices, None)
    truth = rational.gram(A, weights)
    for known in (None, first):
        gram = summarize(columns, weight_column, slices, known)
        for (i, j), allowed in np.ndenumerate(gram.error):
            scale = Fraction(2) ** int(gram.exponents[i] + gram.exponents[j])
            assert abs(value_of(gram.matrix[i, j]) - truth[i][j] / scale) <= allowed + weighted * 2.0**-104


def value_of(entry):
    return sum(int(limb) * Fraction(2) ** (20 * (entry.top - i)) for i, limb in enumerate(entry.limbs))


def test_fixed_point_products_and_sums_do_not_round():
    rng = np.random.default_rng(0)
    A, B, C = rng.normal(size=(3, 4, 4)) * np.array([1e9, 1e-7, 1e-30])[:, None, None]
    result = Fixed.of(A, 6) @ Fixed.of(B, 6) + Fixed.of(C, 6)
    for i, j in np.ndindex(4, 4):
        truth = sum(Fraction(A[i, k]) * Fraction(B[k, j]) for k in range(4)) + Fraction(C[i, j])
        assert value_of(result[i, j]) == truth


@pytest.mark.parametrize("step", [8, 17, 26, 27])
@pytest.mark.parametrize(("of", "weights"), [(["a"], None), (["a", "b", "c"], "w")])
def test_a_near_copy_read_in_parts_fits_like_its_stored_values(step, of, weights):
    rng = np.random.default_rng(step)
    frame = pd.DataFrame(
        rng.normal(size=(30_000, 5)) * [1, 1e-30, 7, 1, 1] + [0, 0, 50, 0, 0], columns=list("abcdy")
    )
    frame["w"] = rng.uniform(0.5, 2, len(frame))
    parts = linreg.fit(frame, "y", list("abcd"), weights=weights, near_copy=linreg.NearCopy(of, step))
    frame["copy"] = parts.design.columns[-1].values
    stored = linreg.fit(frame, "y", [*"abcd", "copy"], weights=weights)
    assert parts.factor.gram.source is not None
    for column in "estimate", "std_error":
        np.testing.assert_allclose(parts.terms[column], stored.terms[column], rtol=2e-14)
    np.testing.assert_allclose(parts.rows.residual, stored.rows.residual, atol=1e-8)
    np.testing.assert_allclose(parts.rows.leverage, stored.rows.leverage, rtol=1e-6)
