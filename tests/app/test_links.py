from urllib.parse import parse_qsl

import pytest

from tests.app.awkward import tables
from tests.app.driver import App


def reopened(app):
    return App(app.page, **dict(parse_qsl(app.address)))


def shown(app):
    return app.text, {name: chart["figure"] for name, chart in app.charts.items()}


def test_a_link_to_synthetic_data_shows_the_same_numbers_whatever_the_way_there():
    app = App().set(collinearity=26).set(collinearity=3)
    app.choose("number_input", "Rows", 90).choose(
        "text_input", "True coefficients of x1, x2, …", "3, 0, −1.5, 2, 1"
    )
    app.choose("multiselect", "Make `x5` a near-copy of", ["x1", "x3"]).choose("selectbox", "Solver", "lu")
    app.choose("selectbox", "Precision", "float32").set(noise_kind="heavy", seed=7)
    assert "rows 90" in app.text and "LU, float32" in app.text
    assert shown(reopened(app)) == shown(app)
    app.open("likelihood").open_tab("Surfaces").set(sigma=2, others="held", solid=True)
    assert shown(reopened(app)) == shown(app)


def test_a_link_to_an_example_holds_the_whole_model():
    app = App("data", source="example", example="penguins").open_tab("New features")
    app.choose("selectbox", "Of", "bill_depth_mm").click("Add as a feature")
    app.set(baselines={"species": "Gentoo"}, weights="year", left_out=[1, 2], errors="hc3", collinearity=4)
    app.open("features")
    assert "log(bill_depth_mm)" in app.text and "species[Adelie]" in app.text
    assert shown(reopened(app)) == shown(app)


def test_nothing_about_an_upload_goes_into_the_address():
    app = App().upload(tables()["gaps and loners"], "secret.csv")
    app.choose("selectbox", "Target", "a").choose("selectbox", "Solver", "svd").set(
        collinearity=2, left_out=[3]
    )
    assert app.open("residuals").open_tab("Predict").address == "source=upload&solver=svd"


@pytest.mark.parametrize(
    "address",
    [
        {"rows": "99999999999"},
        {"rows": "1e2"},
        {"collinearity": "-1"},
        {"collinearity": "true"},
        {"noise": "NaN"},
        {"solver": "<b>magic</b>"},
        {"source": "[1]"},
        {"features": '["x1","nothing"]'},
        {"features": "[[1]]"},
        {"features": "[" * 5000},
        {"coefficients": "1," * 9000},
        {"derived": '[["exec","x1"]]'},
        {"derived": '{"a":1}'},
        {"left_out": "[9999]"},
        {"baselines": "7"},
        {"weights": "nothing"},
        {"_undo": "[1]"},
    ],
    ids=lambda address: str(address)[:30],
)
def test_a_bad_parameter_falls_back_with_a_notice(address):
    app = App(**address)
    (notice,) = app.test.warning
    assert f"`{next(iter(address))}`" in notice.value
    assert shown(app.click("Dismiss")) == shown(App())
    assert app.address == ""
