from itertools import combinations

import numpy as np
import pytest

import linreg
from linreg.data.synthetic import Recipe
from linreg.stats import likelihood
from linreg.studies import remedies, sampling, selection, shrinkage
from linreg.studies.resampling import FOLDS, Resampler


@pytest.fixture(scope="module")
def diabetes():
    return linreg.fit(linreg.example("diabetes"), "progression")


def standardized(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def direct_ridge(X, y, penalty):
    Z = standardized(X)
    slopes = np.linalg.solve(Z.T @ Z / len(y) + penalty * np.eye(Z.shape[1]), Z.T @ y / len(y)) / X.std(
        axis=0
    )
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


def direct_pcr(X, y, count):
    V = np.linalg.eigh(np.corrcoef(X.T))[1][:, -count:]
    slopes = V @ np.linalg.lstsq(standardized(X) @ V, y - y.mean())[0] / X.std(axis=0)
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


def direct_cv(fit, method):
    X, y = fit.design.arrays()
    fold = Resampler(fit).group % FOLDS
    errors = [y[fold == k] - X[fold == k] @ method(X[fold != k], y[fold != k]) for k in range(FOLDS)]
    return np.sqrt(np.mean(np.concatenate(errors) ** 2))


def test_ridge_and_pcr_match_a_direct_computation(diabetes):
    X, y = diabetes.design.arrays()
    assert shrinkage.ridge(diabetes, [0.1]).iloc[0].to_numpy() == pytest.approx(
        direct_ridge(X[:, 1:], y, 0.1)
    )
    assert shrinkage.pcr(diabetes).loc[4].to_numpy() == pytest.approx(direct_pcr(X[:, 1:], y, 4))
    assert shrinkage.components(diabetes)[0].to_numpy() * 10 == pytest.approx(
        np.linalg.eigvalsh(np.corrcoef(X[:, 1:].T))[::-1]
    )


def test_cross_validation_scales_inside_each_fold(diabetes):
    found = remedies.compare_remedies(diabetes)
    assert found.scores.cv_error["As it is"] == pytest.approx(
        direct_cv(diabetes, lambda X, y: np.linalg.lstsq(X, y)[0])
    )
    assert found.ridge_errors[1.0] == pytest.approx(
        direct_cv(diabetes, lambda X, y: direct_ridge(X[:, 1:], y, 1))
    )
    assert found.count_errors[3] == pytest.approx(
        direct_cv(diabetes, lambda X, y: direct_pcr(X[:, 1:], y, 3))
    )


@pytest.mark.parametrize("step", [6, 26])
def test_remedies_steady_a_near_copy_at_no_cost_in_error(step):
    fit = linreg.fit(linreg.synthesize(collinearity=step), "y")
    found = remedies.compare_remedies(fit)
    assert (
        found.scores.wobble[["Drop one", "Combine", "Ridge"]] < found.scores.wobble["As it is"] / 20
    ).all()
    assert found.scores.cv_error.max() < 1.03 * found.scores.cv_error.min()
    assert found.coefficients.x1["Drop one"] == pytest.approx(
        fit.refit(features=("x1", "x2", "x3")).terms.estimate.x1
    )


def test_best_subsets_match_brute_force_with_categories():
    frame = linreg.example("penguins").frame.dropna()
    fit = linreg.fit(frame, "body_mass_g")
    found = selection.select(fit, resamples=5)
    assert found.exhaustive
    for size in (1, 2, 3, 5):
        best = min(
            (fit.refit(features=c) for c in combinations(fit.model.features, size)),
            key=lambda f: -f.summary.r2,
        )
        assert found.sizes.features[size] == best.model.features
        assert found.sizes.bic[size] == pytest.approx(best.summary.bic)


def test_the_search_is_repeated_inside_each_fold():
    fit = linreg.fit(linreg.synthesize(40, [0] * 8), "y")

    def best_single(X, y):
        j = 1 + np.abs(np.corrcoef(y, X[:, 1:].T)[0, 1:]).argmax()
        return np.eye(9)[:, [0, j]] @ np.linalg.lstsq(X[:, [0, j]], y)[0]

    assert selection.select(fit, resamples=2).sizes.cv_error[1] == pytest.approx(direct_cv(fit, best_single))


def test_beyond_fifteen_features_a_greedy_search_finds_the_true_ones():
    found = selection.select(linreg.fit(linreg.synthesize(9000, [1, 0, 0, 0] * 5), "y"), resamples=10)
    assert not found.exhaustive
    assert found.sizes.features[found.sizes.bic.idxmin()] == ("x1", "x5", "x9", "x13", "x17")
    assert found.frequency["x5"] == 1


@pytest.mark.parametrize("fresh", [True, False])
@pytest.mark.parametrize("step", [0, 20])
def test_refits_fill_the_ellipse_while_predictions_hold(step, fresh):
    recipe = Recipe(400, (2, -1, 0, 1.5), 1.0, "gaussian", 0, ("x1",))
    fit = linreg.fit(recipe.dataset(step), "y")
    refits, bowl = sampling.refit_many(fit, recipe if fresh else None), likelihood.bowl(fit, "x1", "x4")
    moved = (refits.coefficients - refits.middle)[:, [1, 4]] + bowl.centre
    assert 0.89 < np.mean(bowl.distance(*moved.T) <= refits.radius(2)) < 0.995
    assert refits.predictions(np.arange(50)).std(axis=0).mean() == pytest.approx(np.sqrt(5 / 400), rel=0.2)
