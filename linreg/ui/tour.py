"""The tour: each step sets the choices and opens a page, and leaving puts back the user's own."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from linreg.ui import show
from linreg.ui.lessons import LESSONS
from linreg.ui.store import store


@dataclass
class _Tour:
    shared: dict[str, Any]
    scopes: dict[str, dict[str, Any]]
    uploads: int
    step: int = 0


def _go(step: int) -> None:
    choices = store()
    tour = st.session_state.setdefault("tour", _Tour(choices.shared, choices.scopes, choices.uploads))
    tour.step = step
    # Choices about an upload are shared with the tour, which never sets them.
    choices.shared, choices.scopes = (
        {},
        {scope: kept for scope, kept in choices.scopes.items() if "upload" in scope},
    )
    choices.set(**deepcopy(LESSONS[step].choices))
    st.session_state["go_to"] = LESSONS[step].page


def _leave() -> None:
    choices, tour = store(), st.session_state.pop("tour", None)
    if tour is None:
        return
    has_new_file = choices.uploads != tour.uploads and "upload" in st.session_state
    choices.shared = tour.shared | ({"source": "upload"} if has_new_file else {})
    choices.scopes = choices.scopes | tour.scopes if has_new_file else tour.scopes
    if not has_new_file:
        st.session_state["go_to"] = "explore"


def follow(pages: Mapping[str, Page], current: str) -> None:
    """Open the page that the last click asked for."""
    if (wanted := st.session_state.pop("go_to", current)) != current:
        st.switch_page(pages[wanted])


def start_button() -> None:
    if "tour" not in st.session_state:
        with st.container(key="tour-start"):
            st.button(
                "Take the tour",
                on_click=_go,
                args=(0,),
                icon=":material/play_arrow:",
                help="Eight steps, ten minutes",
            )


def card() -> None:
    if (tour := st.session_state.get("tour")) is None:
        return
    step, lesson = tour.step, LESSONS[tour.step]
    with st.container(key="tour-card", horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            show.heading(f"{step + 1} of {len(LESSONS)}: {lesson.title}")
            show.say(lesson.text)
        st.button("Back", on_click=_go, args=(step - 1,), disabled=not step, key="tour-back")
        if step + 1 < len(LESSONS):
            st.button("Next", on_click=_go, args=(step + 1,), type="primary", key="tour-next")
        st.button("Leave", on_click=_leave, key="tour-leave")
