import numpy as np
import pytest
from scipy.stats import norm

import linreg
from linreg.stats import densities, geometry, likelihood


@pytest.fixture(params=[None, "w"])
def fit(request):
    frame = linreg.synthesize(60, collinearity=2).frame.assign(w=np.linspace(0.5, 3, 60))
    return linreg.fit(frame, "y", ["x1", "x2", "x3", "x4"], weights=request.param)


def residuals_at(fit, w, others):
    X, y = fit.design.arrays()
    rest, left = X[:, [0, 2, 3]], y - X[:, [1, 4]] @ w
    held = fit.terms.estimate.iloc[[0, 2, 3]]
    return left - rest @ (np.linalg.lstsq(rest, left)[0] if others == "profiled" else held)


@pytest.mark.parametrize("others", ["profiled", "held"])
def test_surfaces_match_a_direct_sum_of_log_densities(fit, others):
    bowl = likelihood.bowl(fit, "x1", "x4", others=others)
    roots = 1 if fit.design.weights is None else fit.design.weights.root
    for w in np.random.default_rng(0).normal(2, 2, (5, 2)):
        e = residuals_at(fit, w, others)
        assert bowl.rss(*w) == pytest.approx(e @ e)
        assert bowl.log_likelihood(*w, sigma=1.7) == pytest.approx(
            norm.logpdf(e / roots, 0, 1.7 / roots).sum()
        )
    assert bowl.log_likelihood(*bowl.centre) == pytest.approx(fit.summary.log_likelihood)


def test_gradient_and_hessian_match_finite_differences(fit):
    bowl, w, h = likelihood.bowl(fit, "x1", "x4"), np.array([0.3, -2.0]), 1e-4

    def rss(w):
        return np.sum(residuals_at(fit, w, "profiled") ** 2)

    assert bowl.gradient(*w) == pytest.approx([(rss(w + d) - rss(w - d)) / (2 * h) for d in h * np.eye(2)])
    assert bowl.hessian[0] == pytest.approx(bowl.gradient(w[0] + 1, w[1]) - bowl.gradient(*w))
    assert 2 * bowl.axes()[0] ** 2 == pytest.approx(np.linalg.eigvalsh(bowl.hessian)[::-1])


@pytest.mark.parametrize("step", [0, 26])
def test_the_ellipse_covers_the_truth_95_times_in_100(step):
    fits = (linreg.fit(linreg.synthesize(15, seed=seed, collinearity=step), "y") for seed in range(400))
    assert 0.925 < np.mean([likelihood.bowl(fit, "x1", "x4").covers(2, 1.5) for fit in fits]) < 0.975


def test_at_exact_dependence_the_optimum_is_a_line_through_the_minimum_norm_solution():
    fit = linreg.fit(linreg.synthesize(collinearity=27, copy_of=["x1", "x2"]), "y")
    bowl, shortest = likelihood.bowl(fit, "x1", "x4"), likelihood.minimum_norm(fit)
    X, y = fit.design.arrays()
    assert shortest == pytest.approx(np.linalg.pinv(X, rcond=1e-12) @ y)
    assert bowl.rank == 1
    assert bowl.distance(*shortest[[1, 4]]) == pytest.approx(0, abs=1e-10)


def test_the_moved_line_has_the_rss_of_its_points(fit):
    picture = densities.line_picture(fit, "x2")
    slope, height = picture.line(0.7, -0.4)
    weights = 1 if fit.design.weights is None else fit.design.weights.values
    direct = np.sum(weights * (picture.y - height - slope * (picture.x - picture.pivot)) ** 2)
    assert picture.bowl.rss(slope, height) == pytest.approx(direct)


@pytest.mark.parametrize(("noise", "direction"), [(1.0, -1), (1e-3, 1)])
def test_the_product_leaves_each_range_and_the_sum_of_logs_does_not(noise, direction):
    fit = linreg.fit(linreg.synthesize(30, noise=noise), "y")
    product = densities.running_product(fit)
    assert densities.log_densities(fit).sum() == pytest.approx(fit.summary.log_likelihood)
    lasted = [len(product.computed[name]) for name in ("float16", "float32", "float64")]
    assert lasted[0] < lasted[1] < lasted[2] < len(product.log10)
    assert 300 < direction * product.computed["float64"][-1] < 309


def test_vectors_keep_the_angles_of_the_partialled_columns(fit):
    points = geometry.partial_points(fit, ("x1", "x4"), np.arange(60))
    points *= 1 if fit.design.weights is None else fit.design.weights.root[:, None]
    X, y = fit.design.arrays()
    rest, direct = X[:, [0, 2, 3]], np.column_stack([X[:, [1, 4]], y])
    assert points == pytest.approx(direct - rest @ np.linalg.lstsq(rest, direct)[0])
    found, unit = geometry.vectors(likelihood.bowl(fit, "x1", "x4")), points / np.linalg.norm(points, axis=0)
    drawn = np.array([found.first, found.second, found.target])
    assert drawn @ drawn.T == pytest.approx(unit.T @ unit)
    assert np.cos(np.radians(found.angle)) == pytest.approx(abs(unit[:, 0] @ unit[:, 1]))
