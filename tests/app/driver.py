"""The app without a browser."""

import html
import json
import re
from pathlib import Path

from streamlit import config
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from app import PAGES

ENTRY = Path(__file__).with_name("entry.py")


class App:
    def __init__(self, page="explore", **address):
        config.set_option("client.showErrorDetails", "full")
        config.set_option("logger.enableRich", False)
        self.test = AppTest.from_file(str(ENTRY), default_timeout=120)
        self.test.query_params.update({key: str(value) for key, value in address.items()})
        self.open(page)

    def run(self):
        self.test.run()
        # AppTest forgets a switch of page that the app itself made.
        if written := self.components("address"):
            self.test._page_hash = calc_hash(written["address"]["page"])
        assert not self.test.exception, (
            "\n".join(self.test.exception[0].stack_trace) + self.test.exception[0].message
        )
        return self

    def open(self, page):
        assert page in PAGES
        self.test._page_hash = calc_hash(page)
        return self.run()

    @property
    def store(self):
        return self.test.session_state["store"]

    def set(self, **choices):
        """As the live sliders and the tabs do, which AppTest cannot operate."""
        self.store.set(**choices)
        return self.run()

    def open_tab(self, name):
        keys = {
            "data": "look",
            "features": "trust",
            "residuals": "check",
            "collinearity": "why",
            "likelihood": "how",
        }
        return self.set(**{keys.get(self.page, "lab"): name})

    @property
    def page(self):
        return self.components("address")["address"]["page"]

    @property
    def fit(self):
        """The fit that the last run used."""
        return self.test.session_state["work"].fit

    def slider(self, label):
        data = next(each for each in self.components("slider").values() if each["label"] == label)
        return data["names"][data["value"]]

    def widget(self, kind, label):
        return next(each for each in self.test.get(kind) if each.label == label)

    def choose(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def upload(self, content, name="table.csv"):
        self.set(source="upload")
        self.test.sidebar.get("file_uploader")[0].set_value((name, content, "text/csv"))
        return self.run()

    def components(self, name):
        found = (each.proto for each in self.test.get("bidi_component"))
        return {
            each.id.split("-", 2)[2]: json.loads(each.json)
            for each in found
            if each.component_name == f"linreg_{name}"
        }

    @property
    def charts(self):
        return {key.removeprefix("chart-"): data for key, data in self.components("chart").items()}

    @property
    def address(self):
        return self.components("address")["address"]["query"]

    @property
    def text(self):
        """Everything that the page says, charts' captions and errors included."""
        parts = [
            each.proto.body for each in self.test.get("html") if not each.proto.body.startswith("<style")
        ]
        parts += [chart["heading"] + " " + chart["note"] for chart in self.charts.values()]
        spaced = re.sub(r"</(td|th|dt|dd|p|h1|h2|b|span)>", " ", " ".join(parts))
        alerts = [each.value for each in (*self.test.error, *self.test.warning, *self.test.latex)]
        return " ".join([html.unescape(re.sub(r"<[^>]*>", "", spaced)), *alerts])
