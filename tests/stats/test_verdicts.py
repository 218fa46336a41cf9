import re

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.stats import explain
from linreg.stats.fragility import Fragility


def real(reference, name, target, features=None):
    return linreg.fit(linreg.read(reference / "real" / f"{name}.csv"), target, features)


def noise_frame(rng, n, p):
    return pd.DataFrame(rng.normal(size=(n, p + 1)), columns=[*"abcdefgh"[:p], "y"])


def test_diabetes_s1_is_entangled_with_three_partners(reference):
    s1 = real(reference, "diabetes", "progression").features.loc["s1"]
    assert s1.verdict == "entangled"
    assert "`s1 ≈ 0.96·s2 + 1.00·s3 + 26.3·s5 − 93.6` (R² 0.98)" in s1.reason
    assert "7.7 times larger" in s1.reason


def test_cars93_price_is_flagged_as_leaked(reference):
    fit = real(reference, "cars93", "Price")
    assert [feature.name for feature in fit.overlap.leak.partners] == ["Min.Price", "Max.Price"]
    assert any("leakage" in note for note in fit.notes)


def test_cars93_luggage_room_costs_all_nine_vans(reference):
    fit = real(reference, "cars93", "Price", ["Horsepower", "Luggage.room"])
    assert any("All 9 rows where `Type` is `Van`" in note and "Luggage.room" in note for note in fit.notes)
    assert explain.drop_preview(fit, "Luggage.room").rows_back == 11


def test_sat_total_is_named(reference):
    fit = real(reference, "sat_rankdef", "salary", ["expend", "verbal", "math", "total", "ratio", "takers"])
    assert list(fit.features.index[fit.features.verdict == "redundant"]) == ["verbal", "math", "total"]
    assert fit.dependencies.equation[0] == "total = verbal + math"


def test_longley_year_is_clear_despite_its_vif():
    fit = linreg.fit(linreg.example("longley"), "employed")
    assert fit.features.verdict["year"] == "clear"
    assert fit.features.vif["year"] == pytest.approx(758.98, abs=0.01)
    assert fit.overlap.leak is None


@pytest.mark.parametrize("outliers", [1, 3])
def test_evidence_from_a_few_rows_is_fragile_and_names_them(outliers):
    frame = noise_frame(np.random.default_rng(3), 80, 2)
    frame["y"] += 2 * frame.b
    frame.loc[10 : 9 + outliers, ["a", "y"]] += 9
    features = linreg.fit(frame, "y").features
    assert list(features.verdict) == ["fragile", "clear"]
    assert {1: "row 10 ", 3: "rows 10, 11 and 12"}[outliers] in features.reason["a"]


def test_fragility_reports_the_p_value_of_a_real_refit():
    frame = noise_frame(np.random.default_rng(3), 80, 3)
    frame.loc[10:12, ["a", "y"]] += 9
    fit = linreg.fit(frame, "y")
    rows, p, _ = Fragility(fit).weakest(fit.design.feature("a"))
    assert p == pytest.approx(linreg.fit(frame.drop(index=rows), "y").terms.p["a"])


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_verdicts_ignore_units_row_order_and_column_order(seed, intercept):
    rng = np.random.default_rng(seed)
    frame = noise_frame(rng, 60, 7)
    frame["b"] = frame.a + 0.05 * frame.b
    frame["e"] = frame.c - frame.d
    frame["kind"], frame["side"] = rng.choice([*"pqr"], 60), rng.choice([*"lr"], 60)
    frame["y"] += 3 + frame.a + 0.3 * frame.f + (frame.kind == "q")
    shuffled = frame.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    shuffled[[*"abcdefgy"]] *= 10.0 ** rng.integers(-100, 100, 8)
    before, after = (
        linreg.fit(each, "y", intercept=intercept).features.verdict for each in (frame, shuffled)
    )
    assert before.to_dict() == after.to_dict()
    assert set(before[["c", "d", "e"]]) == {"redundant"}


def test_noise_is_seldom_clear_and_intervals_cover():
    rng = np.random.default_rng(0)
    clear, covered = [], []
    for _ in range(300):
        frame = noise_frame(rng, 40, 5)
        frame["b"] += 3 * frame.a
        fit = linreg.fit(frame, "y")
        clear += list(fit.features.verdict == "clear")
        covered += list((fit.terms.lower < 0) & (fit.terms.upper > 0))
    assert 0.02 < np.mean(clear) < 0.06
    assert 0.935 < np.mean(covered) < 0.965


def test_a_category_is_judged_by_its_f_test():
    data = linreg.example("penguins")
    fit = linreg.fit(data, "body_mass_g", ["island", "species", "bill_depth_mm"])
    smaller = fit.refit(features=("species", "bill_depth_mm"))
    rss = [each.summary.sigma**2 * each.residual_df for each in (fit, smaller)]
    f = (rss[1] - rss[0]) / 2 / fit.summary.sigma**2
    assert f"F = {f:.2g} on 2 df" in fit.features.reason["island"]


def test_the_error_budget_multiplies_out_and_the_added_variable_slope_is_the_coefficient():
    fit = linreg.fit(linreg.example("diabetes"), "progression")
    budget = explain.error_budget(fit, "bmi")
    assert budget.std_error == pytest.approx(fit.terms.std_error["bmi"])
    assert budget.spread == pytest.approx(linreg.example("diabetes").frame.bmi.std())
    assert np.polyfit(*explain.added_variable(fit, "bmi"), 1)[0] == pytest.approx(fit.terms.estimate["bmi"])
    assert "flips" in explain.sign_flip(fit, fit.design.feature("s1_cholesterol"))
    assert explain.sign_flip(fit, fit.design.feature("bmi")) is None


def test_leave_one_out_error_matches_refits():
    frame = linreg.example("longley").frame
    errors = [
        frame.employed[i] - linreg.fit(frame, "employed", leave_out=[i]).predict(frame).predicted[i]
        for i in frame.index
    ]
    assert linreg.fit(frame, "employed").loo_error == pytest.approx(np.sqrt(np.mean(np.square(errors))))


def test_evidence_that_one_row_would_tip_says_so(reference):
    data = linreg.read(reference / "real" / "bodyfat.csv")
    features = [name for name in data.frame if name not in ("brozek", "siri", "density", "free", "adipos")]
    fit = linreg.fit(data, "brozek", features)
    thin = fit.features[fit.features.reason.str.contains("The evidence is thin")]
    assert len(thin)
    for name, reason in thin.reason.items():
        row = int(re.search(r"without row (\d+)", reason)[1])
        assert fit.terms.p[name] < 0.05 <= fit.refit(leave_out=(row,)).terms.p[name]
