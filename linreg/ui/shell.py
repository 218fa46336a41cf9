"""One run of the app: the sidebar, what every page must say, and the page."""

import time
from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import Page

from linreg import progress, words
from linreg.errors import DataError
from linreg.stats import notes
from linreg.ui import live, model_choices, panels, questions, show, sidebar, tour, uploads, widgets
from linreg.ui.store import store
from linreg.ui.work import Work, begin

_STYLE = f"<style>{live.web_file('app.css')}</style>"
_LOGO = live.web_file("logo.svg")
_ICON = _LOGO.replace('viewBox="0 0 112 32" width="112"', 'viewBox="0 0 32 32" width="32"')
_QUIET_SECONDS = 0.6


def run(pages: Mapping[str, Page]) -> None:
    page = st.navigation(list(pages.values()), position="top")
    name = page.title.lower()
    st.set_page_config(f"{page.title} · linreg", _ICON, layout="wide", initial_sidebar_state=300)
    tour.follow(pages, name)
    st.html(_STYLE)
    st.logo(_LOGO)
    work = begin()
    backstage = st.container(key="backstage")
    bar = _Progress(backstage.empty())
    with live.echoing_last(), progress.listening(bar):
        with st.sidebar:
            sidebar.draw(work)
        above = st.container(key="above")
        with above:
            tour.card()
            uploads.refusal_notice()
            _standing_notes(work, name)
        with st.container():
            _run_page(page)
        if store().notice:
            above.warning(store().notice)
            above.button("Dismiss", on_click=store().ignored.clear)
    bar.clear()
    with backstage:
        live.write_address(name)
        if work.afterwards:
            with progress.listening(_give_way):
                work.afterwards()


def _run_page(page: Page) -> None:
    try:
        page.run()
    except uploads.NoFile:
        show.lead("Choose a file in the sidebar, and it is fitted at once.")
        show.say(
            "CSV, TSV, text, Excel or Parquet, up to 1 GB, as your spreadsheet or statistics portal saved it: "
            "titles, footnotes, decimal commas and totals are recognized.",
            "The file stays in this server's memory for as long as your tab is open, and is sent nowhere else.",
        )
    except DataError as error:
        panels.problem(error)
    except MemoryError:
        st.error("The server does not have enough memory for this. Use fewer rows or features.")


def _questions(work: Work, page: str) -> None:
    """A column that waits for an answer is missing from the default model, and must not go unnoticed."""
    if work.loaded is None or work.chosen is None or not (waiting := work.table.dataset.questions):
        return
    model = work.model
    used = {
        model.target,
        model.weights,
        *model.features,
        *(name for each in model.derived for name in each.inputs),
    }
    urgent = [each for each in waiting if each.blocking and each.column in used]
    in_sight = urgent or page == "data" or not model.features
    title = f"A question about {words.names((each.column for each in waiting), 4)}"
    with st.container() if in_sight else st.expander(title, icon=":material/help:"):
        questions.ask(sorted(waiting, key=lambda each: each not in urgent), "asked")


def _standing_notes(work: Work, page: str) -> None:
    _questions(work, page)
    if work.fitted:
        show.flag(notes.induced(work.fit))
        if not work.model.features and page != "data":
            show.flag(f"The model has no features yet. {model_choices.passed_over(work.table, work.model)}")
    if work.chosen and work.model.leave_out:
        with st.container(horizontal=True, vertical_alignment="center"):
            rows = work.model.leave_out
            show.flag(f"{words.count(len(rows), 'row')} left out by hand: {words.listing(rows)}.")
            widgets.button("Bring back", {"left_out": None})


def _give_way(*_: object) -> None:
    """Any look at the session's state is a point where Streamlit stops an outdated run."""
    st.session_state.get("store")


class _Progress:
    """Shows a bar once a run has taken a while, and lets the next interaction cut the run short."""

    def __init__(self, place: st.delta_generator.DeltaGenerator) -> None:
        self.place, self.next_update, self.shown = place, time.monotonic() + _QUIET_SECONDS, False

    def __call__(self, task: str, fraction: float) -> None:
        _give_way()
        if time.monotonic() > self.next_update:
            self.place.progress(min(max(fraction, 0.0), 1.0), task)
            self.next_update, self.shown = time.monotonic() + 0.15, True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
