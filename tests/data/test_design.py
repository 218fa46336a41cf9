import numpy as np
import pandas as pd
import pytest

import linreg
from linreg import DataError, Derived, NearCopy
from linreg.data.collinearity import EXACT_STEP
from linreg.data.defaults import default_features, default_target, usable_columns
from linreg.data.variables import Variables
from tests import rational


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    columns = {"x": rng.uniform(1, 9, 30), "z": rng.normal(size=30), "kind": [*"abc"] * 10}
    return pd.DataFrame(columns).assign(y=rng.normal(size=30))


@pytest.mark.parametrize(
    ("spoil", "options", "words"),
    [
        (lambda f: f.iloc[:0], {}, "no rows"),
        (lambda f: f.iloc[:3], {"features": ["x", "z"]}, "3 rows for 3 terms"),
        (lambda f: f.assign(y=2.5), {}, "`y` is constant"),
        (lambda f: f.assign(y=f.kind), {}, "`y` is text"),
        (
            lambda f: f.assign(x=f.x.mask(f.index == 4, np.inf)),
            {"features": ["x"]},
            "`x` is infinite in row 4",
        ),
        (lambda f: f.assign(x=np.nan), {"features": ["x"]}, "`x` is missing"),
        (
            lambda f: f.assign(x=f.x.astype(str).mask(f.index == 2, "65+")),
            {"features": ["x"]},
            "`65+` in row 2",
        ),
        (lambda f: f.rename(columns={"z": "x"}), {"features": ["x"]}, "More than one column"),
        (lambda f: f.assign(x=f.x * 1e-200, y=f.y * 1e200), {}, "beyond the range"),
        (lambda f: f, {"features": ["w"]}, "no column `w`"),
        (lambda f: f, {"features": ["y"]}, "both the target and a feature"),
        (lambda f: f, {"weights": "z"}, "negative"),
        (lambda f: f, {"covariance": "hc9"}, "hc3"),
        (lambda f: f, {"leave_out": [99]}, "no row `99`"),
        (lambda f: f, {"baselines": {"kind": "q"}}, "no level `q`"),
        (lambda f: f, {"derived": [Derived("log", "z")]}, "`log(z)` is undefined in rows"),
        (lambda f: f.to_numpy(), {}, "Dataset or a DataFrame"),
    ],
)
def test_bad_input_is_refused_by_name(frame, spoil, options, words):
    with pytest.raises(DataError) as refusal:
        linreg.fit(spoil(frame), "y", **options)
    assert words in str(refusal.value)


def test_limits_are_refused_before_anything_is_built():
    rows = 400_000
    frame = pd.DataFrame({"many": pd.Categorical(np.arange(rows) % 600), "y": np.arange(rows) % 7.0})
    frame["some"] = pd.Categorical(np.arange(rows) % 300)
    with pytest.raises(DataError, match="600 terms and the limit is 500"):
        linreg.fit(frame, "y", ["many"])
    with pytest.raises(DataError, match="limit of 100,000,000 cells"):
        linreg.fit(frame, "y", ["some"])


def default_model(frame):
    variables = Variables(frame)
    usable = usable_columns(variables)[0]
    target = default_target(variables, usable)
    return target, default_features(variables, usable, variables.get(target))


def test_identifiers_stay_out_of_the_default_model_but_a_count_of_days_goes_in(frame):
    frame = frame.assign(
        day=range(30), id=range(30), name=[f"n{i}" for i in range(30)], customerID=7 * np.arange(30)
    )
    fit = linreg.fit(frame, "y")
    assert fit.model.features == ("x", "z", "kind", "day")
    assert "`id` (an identifier)" in fit.notes[0]
    assert default_model(frame) == ("y", list(fit.model.features))


def test_the_default_model_of_a_wide_table_still_fits():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 20))).add_prefix("v")
    assert linreg.fit(frame, *default_model(frame)).summary.rank == 7


def test_baselines_dates_and_no_intercept_follow_r(frame):
    frame["when"] = pd.Timestamp("1970-01-01") + pd.to_timedelta(np.arange(30) ** 2, "D")
    means = frame.groupby("kind").y.mean()
    based = linreg.fit(frame, "y", ["kind"], baselines={"kind": "b"}).terms.estimate
    assert based.to_dict() == pytest.approx(
        {"Intercept": means.b, "kind[a]": means.a - means.b, "kind[c]": means.c - means.b}
    )
    assert list(linreg.fit(frame, "y", ["kind"], intercept=False).terms.estimate) == pytest.approx(
        list(means)
    )
    assert list(linreg.fit(frame, "y", ["when"]).terms.estimate) == pytest.approx(
        np.polyfit(np.arange(30) ** 2, frame.y, 1)[::-1]
    )


def test_a_later_change_to_the_frame_does_not_reach_the_fit(frame):
    expected, fit = linreg.fit(frame.copy(), "y").rows, linreg.fit(frame, "y")
    frame.loc[3, "x"] = 1e6
    pd.testing.assert_frame_equal(fit.rows, expected)


def test_new_rows_go_through_the_same_derived_features(frame):
    derived = [Derived("standardized", "x"), Derived("power", "z(x)", power=2), Derived("ratio", "z", "x")]
    fit = linreg.fit(frame, "y", ["kind", "z(x)", "z(x)^2", "z/x"], derived=derived)
    by_hand = frame.assign(a=frame.x, b=frame.x**2, c=frame.z / frame.x)
    expected = linreg.fit(by_hand, "y", ["kind", "a", "b", "c"]).predict(by_hand[:2])
    pd.testing.assert_frame_equal(fit.predict(frame[:2]), expected)
    with pytest.raises(DataError, match="level `q` in row 0"):
        fit.predict(frame.assign(kind="q"))


def test_rows_outside_the_data_are_flagged_alone_and_in_combination():
    fit = linreg.fit(linreg.synthesize(coefficients=[1, 1], collinearity=2), "y")
    new = pd.DataFrame({"x1": [1, 9, 1, np.nan], "x2": [1, 9, -1, 0]})
    inside, beyond, combined, missing = fit.outside(new)
    assert not inside
    assert "`x1` is beyond" in beyond
    assert "combination" in combined
    assert "`x1` is missing" in missing
    exact = linreg.fit(linreg.synthesize(coefficients=[1, 1], collinearity=EXACT_STEP), "y")
    assert "arbitrary" in exact.outside(new)[2]


def synthetic(step):
    return linreg.fit(linreg.synthesize(collinearity=step), "y")


def summed(step):
    return linreg.fit(linreg.synthesize(8, collinearity=step, copy_of=["x1", "x2", "x3"]), "y")


def on_years(step):
    return linreg.fit(linreg.example("longley"), "employed", near_copy=NearCopy(("year",), step))


@pytest.mark.parametrize("fit_at", [synthetic, summed, on_years])
def test_every_step_closes_in_and_only_the_last_aliases(fit_at):
    fits = [fit_at(step) for step in range(1, EXACT_STEP + 1)]
    assert [fit.terms.aliased.any() for fit in fits] == [False] * (EXACT_STEP - 1) + [True]
    assert (np.diff([fit.features.vif.iloc[-1] for fit in fits]) > 0).all()
    factor = fits[-2].factor
    gap = 1 / (np.abs(factor.inverse_root[:, -1]) @ factor.lengths[:-1])
    assert gap == pytest.approx(1e-13, rel=0.25)
    assert rational.digits(factor.coefficients, rational.least_squares(*fits[-2].design.arrays())[0]) >= 14


def test_the_first_steps_are_the_labelled_correlations_and_nothing_else_moves():
    none = linreg.synthesize().frame
    for step, rho in [(1, 0.9), (2, 0.99), (5, 0.99999)]:
        frame = linreg.synthesize(collinearity=step).frame
        assert frame.x1.corr(frame.x4) == pytest.approx(rho, abs=1e-12)
        assert (frame.y - 1.5 * frame.x4).to_numpy() == pytest.approx(none.y - 1.5 * none.x4)


def test_residuals_and_leverage_stay_right_at_the_smallest_gap():
    fit = synthetic(EXACT_STEP - 1)
    frame = fit.design.variables.frame
    well_conditioned = linreg.fit(frame.assign(x4=frame.x4 - frame.x1), "y")
    pd.testing.assert_frame_equal(fit.rows, well_conditioned.rows, rtol=1e-6)


def test_a_refit_reuses_the_summary_and_gives_the_same_digits(frame):
    wide = pd.DataFrame(np.random.default_rng(1).normal(size=(5000, 9)), columns=[*"abcdefghy"])
    fit = linreg.fit(wide, "y", [*"abcdefg"])
    known = fit.fitter.known
    assert fit.refit(features=(*"abc",)).fitter.known is known
    grown = fit.refit(features=(*"abcdefgh",))
    assert rational.digits(grown.terms.estimate, linreg.fit(wide, "y").terms.estimate) >= 14.5


def test_one_stray_row_does_not_make_empty_space_count_as_inside():
    rng = np.random.default_rng(0)
    a = rng.normal(size=200)
    frame = pd.DataFrame({"a": a, "b": a + 0.1 * rng.normal(size=200), "y": rng.normal(size=200)})
    frame.loc[0, ["a", "b"]] = 2, -2
    warnings = linreg.fit(frame, "y").outside(pd.DataFrame({"a": [1, 1], "b": [1, -1]}))
    assert warnings[0] == "" and warnings[1].startswith("At the edge")
