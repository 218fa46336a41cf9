"""What a user does, from the first click to the result."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from app import PAGES
from linreg.data.collinearity import EXACT_STEP
from tests.app.awkward import HOSTILE, tables
from tests.app.driver import App
from tests.app.test_walk import every_panel

FILES = Path(__file__).parents[1] / "files"


@pytest.mark.parametrize("address", [{}, {"source": "example", "example": "diabetes"}])
def test_every_step_changes_the_charts_and_keeps_the_region_readable(address):
    app, seen = App(**address), set()
    for step in range(EXACT_STEP + 1):
        charts = app.set(collinearity=step).charts
        seen |= {charts["coefficients"]["figure"], charts["likelihood"]["figure"]}
        figure = json.loads(charts["likelihood"]["figure"])
        region = next(trace for trace in figure["data"] if trace.get("line", {}).get("width") == 1.5)
        for axis in "xy" if step < EXACT_STEP else "":
            low, high = figure["layout"][f"{axis}axis"]["range"]
            assert low < min(region[axis]) and max(region[axis]) < high
            assert np.ptp(region[axis]) > (high - low) / 30
    assert len(seen) == 2 * (EXACT_STEP + 1)


def test_every_page_says_when_a_copy_has_been_added():
    app = App(source="example", collinearity=3)
    assert all("Collinearity is induced" in app.open(page).text for page in PAGES)


def test_a_refused_model_keeps_the_choices():
    app = App(source="example", example="penguins").choose("multiselect", "Features", ["island", "sex"])
    app.choose("selectbox", "Target", "species")
    assert "`species` is text" in app.test.error[0].value
    assert app.choose("selectbox", "Target", "bill_depth_mm").fit.model.features == ("island", "sex")


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), b"PK\x03\x04 cut short"])
def test_a_bad_file_leaves_the_data_that_was_loaded(content):
    app = App().upload(tables()["one feature"])
    before = app.charts
    assert "`bad.xlsx` was not loaded" in app.upload(content, "bad.xlsx").test.error[0].value
    assert app.charts == before


def test_a_file_that_detection_refuses_can_be_read_with_options():
    app = App().upload(b"x\n1,5\n2,5\n4,25\n").click("Set how to read it")
    assert app.page == "data"
    assert app.choose("selectbox", "Separator", ";").fit.terms.estimate["Intercept"] == 2.75


def test_an_ambiguous_file_asks_and_one_answer_can_settle_all():
    app = App().upload((FILES / "ambiguous_points.csv").read_bytes())
    assert "decimal" in app.text and not app.charts
    app.test.checkbox[0].check()
    app.run().test.button(key="asked-0-decimal comma").click()
    assert app.run().fit.design.columns[1].values[0] == 8981


def test_a_stray_cell_can_be_treated_as_missing():
    app = App().upload((FILES / "stray_text_cell.csv").read_bytes())
    assert "65+" in app.text
    fit = app.click("Treat as missing").fit
    assert fit.model.features == ("age",) and fit.design.receipt.read == fit.summary.n + 1


def test_an_undefined_feature_is_explained_and_cannot_be_added():
    app = App("data").open_tab("New features")
    assert "log(x1) is undefined in rows" in app.text
    assert app.widget("button", "Add as a feature").disabled


def test_dropping_and_undoing():
    app = App("features", source="example", example="penguins").open_tab("One feature")
    before = app.choose("selectbox", "Feature", "sex").text
    assert "9 rows would come back" in before
    assert app.click("Drop it").fit.summary.n == 342
    assert app.click("Undo").text == before


def test_leaving_rows_out_and_bringing_them_back():
    app = App("residuals").choose("text_input", "Picked rows", "3, 17")
    assert "Without the picked rows" in app.text
    assert app.click("Leave them out").fit.summary.n == 198
    assert "2 rows left out by hand: 3 and 17" in app.open("explore").text
    assert app.click("Bring back").fit.summary.n == 200


def test_predicting_typed_values_and_a_file():
    app = App("residuals", source="example", example="penguins").open_tab("Predict")
    assert "beyond the range fitted" in app.choose("number_input", "`bill_depth_mm`", 99.0).text
    new = app.fit.design.variables.frame[:3]
    app.test.main.get("file_uploader")[0].set_value(("new.csv", new.to_csv(index=False).encode(), "text/csv"))
    assert app.run().test.dataframe[0].value.predicted.tolist() == pytest.approx(
        app.fit.rows.fitted[:3].tolist()
    )
    unseen = new.assign(island="Atlantis").to_csv(index=False).encode()
    app.test.main.get("file_uploader")[0].set_value(("new.csv", unseen, "text/csv"))
    assert "`Atlantis`" in app.run().test.error[0].value


def test_two_large_files_that_differ_in_one_cell_give_different_results():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300_000, 2)), columns=["x", "y"])
    app, slopes = App(), []
    for value in 0.0, 1e6:
        frame.loc[123_457, "y"] = value
        frame.to_parquet(file := io.BytesIO())
        slopes.append(app.upload(file.getvalue()).fit.terms.estimate["x"])
        assert slopes[-1] == pytest.approx(np.polyfit(frame.x, frame.y, 1)[0])
        assert "extremes kept" in app.text and "On a subsample" in app.text
    assert 123_458 in json.loads(app.charts["residuals"]["figure"])["data"][0]["customdata"]


def test_hostile_names_reach_no_markup():
    app = App().upload(tables()["hostile names"], "<img src=x>.csv")
    for _ in every_panel(app):
        assert not any("<img" in each.proto.body for each in app.test.get("html"))
        for chart in app.charts.values():
            assert "<img" not in chart["heading"] + chart["note"]
            assert not any(mark in (chart["figure"] or "") for mark in ["<img", "$", "%{x} "])
    assert HOSTILE[3] in app.open("features").open_tab("Verdicts").text


def test_timing_the_solvers_gives_a_table():
    app = App("solvers").open_tab("Cost").set(budget=2).click("Time the solvers")
    assert "2np² − 2p³/3" in app.text and set(app.charts) == {"by_rows", "by_columns", "worth"}


def test_typed_ranges_pick_rows_and_say_what_they_miss():
    app = App("residuals").choose("text_input", "Picked rows", "10-12, 999")
    assert app.widget("text_input", "Picked rows").value == "10, 11, 12"
    assert "too many: 999" in app.text


def test_a_selected_model_stays_marked_as_exploratory():
    app = App("features").open_tab("Selection").click("Use this subset")
    assert app.fit.model.features == ("x1", "x2", "x4")
    assert "exploratory" in app.open_tab("Verdicts").text and "selected=true" in app.address


def test_a_logged_target_is_also_predicted_in_its_own_units():
    app = App("data", source="example", example="penguins").open_tab("New features")
    app.choose("selectbox", "Of", "body_mass_g").click("Use as the target")
    assert "body_mass_g" not in app.fit.model.features
    text = app.open("residuals").open_tab("Predict").text
    logged, median = re.search(r"predicted ([\d.]+) .* median body_mass_g ([\d,]+)", text).groups()
    assert float(median.replace(",", "")) == pytest.approx(np.exp(float(logged)), rel=1e-3)


@pytest.mark.parametrize("address", [{}, {"source": "example", "solver": "givens"}])
def test_the_charts_sent_ahead_are_those_of_the_next_step(address):
    app = App(**address)
    ahead = app.components("ahead")["ahead"]
    assert ahead["step"] == 1 and app.fit.summary == App("data", **address).fit.summary
    for name, chart in app.set(collinearity=1).charts.items():
        assert ahead["charts"][name]["figure"] == chart["figure"]
