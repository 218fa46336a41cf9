"""Pieces that more than one page shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from linreg.charts.formulas import Step
from linreg.errors import DataError
from linreg.stats.fit import Fit
from linreg.studies.overview import has_many_rows
from linreg.ui import show, widgets
from linreg.ui.store import store
from linreg.ui.work import Work, current


def problem(error: DataError) -> None:
    """A refusal, unless it repeats a question that stands above with its answers."""
    table = current().loaded
    if not any(question.message in str(error) for question in (table.dataset.questions if table else ())):
        st.error(str(error))


@contextmanager
def problems_in_place() -> Iterator[None]:
    """Show a refusal where it arises, and go on with the page."""
    try:
        yield
    except DataError as error:
        problem(error)


def pick_solver(keys: list[Any]) -> None:
    store().set(solver=keys[0])


def all_rows_switch(fit: Fit) -> None:
    if has_many_rows(fit):
        widgets.switch(
            f"Run the textbook solvers on all {fit.design.n:,} rows",
            "all_rows",
            help="Otherwise a solver's error is measured on a subsample, and drawn as an offset from the exact fit "
            "of all rows. The full run may take minutes, and any other change interrupts it.",
        )


def choose_pair(work: Work) -> tuple[str, ...]:
    """Two drop-down lists of terms, or none for a model of one term."""
    names, usual = work.fit.design.term_names, work.pair
    if len(names) < 2:
        return names
    first = widgets.choose("First term", "first", names, usual[0], width=220)
    others = [name for name in names if name != first]
    second = widgets.choose(
        "Second term", "second", others, usual[0] if usual[1] == first else usual[1], width=220
    )
    return first, second


def steps(derivation: list[Step]) -> None:
    for sentence, formula in derivation:
        show.say(sentence)
        st.latex(formula)


def mathematics(derive: Callable[[], list[Step]]) -> None:
    """Folded, and not worked out until it is opened."""
    is_open = widgets.is_on("mathematics")
    with st.expander("The mathematics", **widgets.tied("mathematics", is_open)):
        steps(derive() if is_open else [])


def controls() -> st.delta_generator.DeltaGenerator:
    """A row of widgets."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
