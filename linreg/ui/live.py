"""The browser side: sliders that report during a drag, charts that change in place, and the address."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from typing import Any

import streamlit as st

from linreg.charts import colors
from linreg.charts.chart import Chart
from linreg.stats.printing import sentence_html
from linreg.ui import server
from linreg.ui.store import between, store

_held_back: ContextVar[list[Callable[[], None]]] = ContextVar("sliders_held_back")


def web_file(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text(encoding="utf-8")


def _component(name: str, **constants: Any) -> Callable[..., Any]:
    preamble = "".join(f"const {key} = {json.dumps(value)};\n" for key, value in constants.items())
    return st.components.v2.component(
        f"linreg_{name}", js=preamble + web_file(f"{name}.js"), isolate_styles=False
    )


_slider = _component("slider")
_chart = _component("chart", DARK=colors.DARK, PLOTLY=server.PLOTLY_PATH)
_ahead = _component("ahead")
_address = _component("address")


def position(key: str, steps: int, default: int = 0) -> int:
    """Where a slider with this many steps stands."""
    return store().get(key, default, between(0, steps - 1))


def slider(
    label: str, key: str, names: Sequence[str], default: int = 0, pace: float = 0, disabled: bool = False
) -> int:
    """The position, from 0, of a slider with a name for each step. With a `pace` in seconds, it can be played."""
    choices, value = store(), position(key, len(names), default)
    widget, state = choices.widget_key(key), st.session_state

    def moved() -> None:
        move = state[widget]["move"]
        # Streamlit hands a slider's last move on to the next slider that takes its place on the page.
        if move["of"] != widget or move["id"] == state.get(f"{widget}-echo"):
            return
        state[f"{widget}-stride"] = move["value"] - position(key, len(names), default)
        choices.set(**{key: move["value"]})
        state[f"{widget}-echo"], state["moving"] = move["id"], widget

    data = {
        "key": widget,
        "label": label,
        "names": names,
        "value": value,
        "pace": pace,
        "disabled": disabled,
        "docks": key == "collinearity",
    }
    data["echo"], place = state.get(f"{widget}-echo"), st.container()

    def mount() -> None:
        with place:
            _slider(key=widget, data=data, on_move_change=moved)

    if state.get("moving") == widget:
        _held_back.get().append(mount)
    else:
        mount()
    return value


def last_stride(key: str) -> int:
    """How far a slider went in its last move."""
    return st.session_state.get(f"{store().widget_key(key)}-stride", 0)


@contextmanager
def echoing_last() -> Iterator[None]:
    """Hold back the slider that is moving until the page is drawn: its echo asks for the next value."""
    held_back: list[Callable[[], None]] = []
    _held_back.set(held_back)
    yield
    for mount in held_back:
        mount()
        st.session_state["moving"] = None


def _content(key: str, figure: Chart) -> dict[str, Any]:
    return {
        "figure": figure.json if figure.traces else None,
        "mark": _mark(figure),
        "heading": figure.heading_html,
        "note": sentence_html(figure.note),
        "view": json.dumps([key, store().scope, *figure.view]),
    }


def _mark(figure: Chart) -> int:
    return zlib.crc32(figure.json.encode())


def send_ahead(slider_key: str, step: int, shown: dict[str, Chart], coming: dict[str, Chart]) -> None:
    """Charts for the browser to draw at once if the slider goes to this step while it has those `shown`."""
    ready = {key: _content(key, figure) | {"after": _mark(shown[key])} for key, figure in coming.items()}
    _ahead(key="ahead", data={"slider": store().widget_key(slider_key), "step": step, "charts": ready})


def chart(
    key: str, figure: Chart, size: str | int = "half", on_pick: Callable[[list[Any]], None] | None = None
) -> None:
    """`size` is pixels, or a share of the screen: "small", "half", "row" or "full".

    `on_pick` gets the `customdata` of the points that are clicked or selected.
    """
    data = _content(key, figure) | {"name": key, "size": size, "pickable": on_pick is not None}
    key = f"chart-{key}"

    def picked() -> None:
        if on_pick and (points := st.session_state[key].get("pick")):
            on_pick(points)

    _chart(key=key, data=data, on_pick_change=picked)


def charts(size: str | int, **figures: Chart) -> None:
    """Charts side by side, under their keys."""
    for column, (key, figure) in zip(st.columns(len(figures), gap="medium"), figures.items(), strict=True):
        with column:
            chart(key, figure, size)


def write_address(page: str) -> None:
    """`st.query_params` would add an entry to the browser's history for each step of a drag."""
    _address(key="address", data={"query": store().address, "page": page})
