"""What the reader could not settle, with a button for each answer."""

from collections.abc import Iterable

import streamlit as st

from linreg.data.dataset import Question
from linreg.ui import show, widgets
from linreg.ui.store import store

_MOST_SHOWN = 4


def reading_with(changes: dict[str, object], store_key: str = "reading") -> dict[str, object]:
    """The change to the store that sets these options of `linreg.read`. None leaves one to detection."""
    options = store().mapping(store_key) | changes
    return {store_key: {name: value for name, value in options.items() if value not in (None, {})}}


def column_reading(
    columns: Iterable[str], reading: str | None, store_key: str = "reading"
) -> dict[str, object]:
    readings = store().mapping(store_key).get("columns", {}) | dict.fromkeys(columns, reading)
    return reading_with({"columns": {name: value for name, value in readings.items() if value}}, store_key)


def ask(questions: list[Question], key: str, store_key: str = "reading") -> None:
    for number, question in enumerate(questions[:_MOST_SHOWN]):
        show.concern(question.message)
        alike = [each.column for each in questions if each.answers == question.answers]
        with st.container(horizontal=True, vertical_alignment="center"):
            together = len(alike) > 1 and st.checkbox(
                f"For all {len(alike)} such columns", key=f"{key}-{number}"
            )
            for label, reading in question.answers.items():
                changes = column_reading(alike if together else [question.column], reading, store_key)
                widgets.button(label, changes, key=f"{key}-{number}-{reading}")
    if len(questions) > _MOST_SHOWN:
        show.aside(f"{len(questions) - _MOST_SHOWN} more columns have a question, which will follow these.")
