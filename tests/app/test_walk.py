"""No dead ends: every panel on awkward data, and a seeded random walk over everything."""

import json
import random
import re

import plotly.graph_objects as go
import pytest

from app import PAGES
from linreg.data.examples import EXAMPLES
from tests.app.awkward import tables
from tests.app.driver import App

TABLES = tables()
NOT_A_NUMBER = re.compile(r"(?<!np\.)\b(nan|NaN|inf|None(?!\])|undefined(?! in))\b")


def check(app, validate=False):
    text = app.text
    assert app.test.main.get("html") or app.test.error
    found = NOT_A_NUMBER.search(text)
    assert found is None, text[max(found.start() - 200, 0) : found.end() + 100]
    for name, chart in app.charts.items():
        if chart["figure"] is None:
            assert chart["note"], f"{name} is empty and does not say why"
            continue
        figure = json.loads(chart["figure"])
        drawn = [trace for trace in figure["data"] if all(has_number(trace.get(axis, 0)) for axis in "xyz")]
        assert drawn, f"{name} has nothing to show"
        for axis in [*figure["layout"].values(), *figure["layout"].get("scene", {}).values()]:
            if isinstance(axis, dict) and "range" in axis:
                assert None not in axis["range"] and axis["range"][0] != axis["range"][1], name
        if validate:
            go.Figure(figure)


def has_number(values):
    return any(map(has_number, values)) if isinstance(values, list) else values is not None


def every_panel(app):
    for page in PAGES:
        app.open(page)
        yield
        for tab in [tab.label for tab in app.test.tabs][1:]:
            app.open_tab(tab)
            yield


def test_every_figure_is_one_that_plotly_accepts():
    app = App(source="example", example="penguins", collinearity=3, solver="lu", solid="true")
    for _ in every_panel(app):
        assert not app.test.error
        check(app, validate=True)


@pytest.mark.parametrize("name", TABLES)
def test_every_panel_copes_with_an_awkward_table(name):
    app = App().upload(TABLES[name]).set(mathematics=True)
    assert app.charts
    for _ in every_panel(app):
        check(app)


def stumble(app, rng):
    """Do one thing that a user could do."""
    test, kind = app.test, rng.choice(["page", "tab", "tab", "slider", "slider", "data", *["widget"] * 6])
    sliders = [(key, data) for key, data in app.components("slider").items() if not data["disabled"]]
    if kind == "page":
        return app.open(rng.choice(PAGES))
    if kind == "tab" and test.tabs:
        return app.open_tab(rng.choice(test.tabs).label)
    if kind == "slider" and sliders:
        key, data = rng.choice(sliders)
        last = len(data["names"]) - 1
        return app.set(**{key.partition("-")[2]: rng.choice([0, last, rng.randint(0, last)])})
    if kind == "data" and rng.random() < 0.5:
        if rng.random() < 0.7:
            return app.upload(rng.choice(list(TABLES.values())))
        return app.set(source=rng.choice(["example", "synthetic"]), example=rng.choice(list(EXAMPLES)))
    buttons = [each for each in test.button if each.label != "Time the solvers"]
    kinds = ("selectbox", "multiselect", "toggle", "number_input", "text_input")
    widgets = [*buttons, *(each for kind in kinds for each in test.get(kind))]
    widget = rng.choice([each for each in widgets if not each.disabled and getattr(each, "options", True)])
    if widget.type == "button":
        widget.click()
    elif widget.type == "selectbox":
        widget.select_index(rng.randrange(len(widget.options)))
    elif widget.type == "multiselect":
        widget.set_value(rng.sample(widget.options, rng.randint(0, len(widget.options))))
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "number_input":
        number = type(widget.value or widget.step)
        widget.set_value(number(min(max(rng.choice([-1, 0, 1, 2, 3, 7, 30]), widget.min), widget.max)))
    else:
        widget.set_value(rng.choice(["", "2, 3, 4", "0", "1e9, 0", "words"]))
    return app.run()


@pytest.mark.parametrize("seed", range(6))
def test_a_random_walk_meets_no_dead_end(seed):
    app, rng = App(), random.Random(seed)
    for _ in range(120):
        check(stumble(app, rng))
