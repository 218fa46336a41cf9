"""Synthetic and example data, with their controls."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import streamlit as st

from linreg.data.collinearity import EXACT_STEP, NearCopy
from linreg.data.examples import EXAMPLES, example
from linreg.data.synthetic import (
    DEFAULT_NOISE,
    DEFAULT_ROWS,
    DEFAULT_SEED,
    NOISE_KINDS,
    Recipe,
    usual_coefficients,
)
from linreg.errors import DataError
from linreg.export.script import Origin
from linreg.ui import live, widgets
from linreg.ui.store import store
from linreg.ui.work import Table, Work, memo

_MOST_ROWS, _MOST_FEATURES = 1_000_000, 50
_LARGEST = 1e12


def step() -> int:
    return live.position("collinearity", EXACT_STEP + 1)


def copied(candidates: list[str]) -> list[str]:
    """The features that the near-copy follows."""
    return store().some_of("copy_of", [], candidates) or candidates[:1]


def synthetic() -> Table:
    with st.container(horizontal=True, wrap=False):
        rows = widgets.number(
            "Rows", "rows", DEFAULT_ROWS, 3, _MOST_ROWS, resets=["left_out", "picked"], step=100
        )
        width = widgets.number("No. of features", "width", 4, 1, _MOST_FEATURES, resets=["features"])
    with st.popover("Noise, coefficients and seed", width="stretch"):
        noise = widgets.number(
            "Noise (standard deviation)", "noise", DEFAULT_NOISE, 0.0, _LARGEST, step=0.25, format="%g"
        )
        kind = widgets.segments("Kind of noise", "noise_kind", NOISE_KINDS)
        coefficients = _coefficients(width)
        seed = widgets.number("Seed", "seed", DEFAULT_SEED, 0, 2**31)

    sources = copied([f"x{number}" for number in range(1, width)])
    wanted = Recipe(rows, coefficients, noise, kind, seed, tuple(sources))
    # The recipe that is remembered holds the random draws.
    return _made(memo("recipe").get(wanted, lambda: wanted), step() * (width > 1))


def _made(recipe: Recipe, at: int) -> Table:
    return memo("synthetic", 2).get(
        (recipe, at), lambda: Table(recipe.dataset(at), Origin.of_recipe(recipe, at), recipe)
    )


def take_step(work: Work, at: int) -> None:
    """Fit at this step of the slider: in synthetic data it moves a feature, and elsewhere it adds a column."""
    if recipe := work.table.recipe:
        work.loaded = _made(recipe, at if work.copies else 0)
    else:
        work.chosen = replace(work.model, near_copy=NearCopy(work.copies, at) if work.copies and at else None)
    work.fitted = work.table.fit(work.model)


def _parse_coefficients(typed: Any) -> tuple[float, ...]:
    pieces = str(typed).replace("−", "-").replace(",", " ").replace(";", " ").split()
    try:
        values = tuple(map(float, pieces))
    except ValueError:
        values = ()
    if not 0 < len(values) <= _MOST_FEATURES or not all(abs(value) <= _LARGEST for value in values):
        raise DataError(
            "True coefficients are numbers up to 10¹², separated by commas, such as `2, -1, 0.5`."
        )
    return values


def _coefficients(width: int) -> tuple[float, ...]:
    """Those typed, and the usual ones for any features after them."""
    typed: tuple[float, ...] = store().get("coefficients", (), _parse_coefficients)
    values = (*typed, *usual_coefficients(width)[len(typed) :])[:width]

    def save(text: str) -> dict[str, Any]:
        try:
            return {"coefficients": text, "width": len(_parse_coefficients(text)), "features": None}
        except DataError as error:
            st.session_state["mistyped"] = str(error)
            return {}

    shown = ", ".join(f"{value:.15g}" for value in values)
    st.text_input("True coefficients of x1, x2, …", **widgets.tied("coefficients", shown, save=save))
    if mistake := st.session_state.pop("mistyped", None):
        st.error(mistake)
    return values


def from_example() -> Table:
    titles = {key: each.title for key, each in EXAMPLES.items()}
    key = widgets.choose("Example", "example", titles, label_visibility="collapsed")
    st.caption(EXAMPLES[key].about, help=EXAMPLES[key].credit)
    return memo("example").get(key, lambda: Table(example(key), Origin.of_example(key)))
