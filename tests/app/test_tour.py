"""Each step's claim, against the numbers that the app has at that step."""

import re

import numpy as np
import pytest

from linreg.stats.conditioning import correlations
from linreg.ui.lessons import LESSONS
from tests.app.awkward import tables
from tests.app.driver import App


def at_step(number):
    app = App().click("Take the tour")
    for _ in range(number - 1):
        app.click("Next")
    assert app.page == LESSONS[number - 1].page
    assert f"{number} of 8" in app.text
    return app


def figure(app, name):
    """A number from a strip of figures."""
    written = re.findall(rf"{re.escape(name)} (−?[\d,]*\.?\d+) ", app.text)[0]
    return float(written.replace("−", "-").replace(",", ""))


def test_the_least_squares_line_is_the_likeliest():
    app = at_step(1)
    elsewhere = [
        (figure(app, "RSS"), figure(app, "log-likelihood"))
        for tilt, lift in [(8, 24), (19, 20), (21, 20), (20, 19), (20, 21)]
        if app.set(tilt=tilt, lift=lift)
    ]
    app.click("Go to the optimum")
    assert all(
        figure(app, "RSS") < rss and figure(app, "log-likelihood") > height for rss, height in elsewhere
    )


def test_coefficients_spread_and_predictions_do_not():
    app = at_step(2).set(collinearity=0)
    coefficient, prediction = figure(app, "spread of x4"), figure(app, "spread of a prediction")
    app.set(collinearity=4)
    assert app.slider("Collinearity") == "ρ = 0.9999"
    assert figure(app, "spread of x4") / coefficient == pytest.approx(70, rel=0.15)
    assert figure(app, "spread of a prediction") == pytest.approx(prediction, rel=0.05)


def test_correlation_misses_the_dependency():
    fit = at_step(3).fit
    assert np.abs(np.triu(correlations(fit).iloc[:-1, :-1], 1)).max() < 0.6
    assert fit.features.vif.min() > 50


def test_at_exact_dependence_a_term_is_aliased_and_the_fit_stays():
    app = at_step(4)
    assert "x4 = x1 exactly" in app.text and "every point of the line" in app.text
    assert app.fit.terms.aliased.tolist() == [False] * 4 + [True]
    assert app.fit.summary.r2 == pytest.approx(app.set(collinearity=26).fit.summary.r2, abs=0.005)


def test_the_inverse_loses_about_a_digit_a_step():
    app = at_step(5)
    assert 5.5 <= figure(app, "correct digits") <= 9.5
    assert figure(app.set(collinearity=4), "correct digits") > 11
    assert app.set(collinearity=18).slider("Collinearity") == "ρ = 1 − 10⁻¹⁸"
    assert "correct digits none" in app.text or figure(app, "correct digits") < 1


def test_householder_keeps_digits_where_the_inverse_has_none():
    app = at_step(6).open("explore")
    assert figure(app, "correct digits") > 6
    app.choose("selectbox", "Solver", "inverse")
    assert "correct digits none" in app.text or figure(app, "correct digits") < 1


def test_longley_in_single_precision():
    app = at_step(7)
    assert "correct digits none" in app.text or figure(app, "correct digits") < 1
    assert figure(app.choose("selectbox", "Solver", "householder"), "correct digits") >= 3


def test_a_file_from_the_last_step_stays_after_leaving():
    app = at_step(8).upload(tables()["one feature"]).click("Leave")
    assert "a is clear" in app.text and "of 8" not in app.text


def test_leaving_brings_back_the_users_own_data_and_model():
    app = App(rows=50).upload(tables()["gaps and loners"]).choose("multiselect", "Features", ["a", "day"])
    before = app.choose("selectbox", "Solver", "givens").set(collinearity=2).text
    app.click("Take the tour").click("Next").click("Back").set(rows=77)
    for _ in LESSONS[1:]:
        app.click("Next")
    assert app.click("Leave").text == before
    assert "rows 50" in app.set(source="synthetic").text
