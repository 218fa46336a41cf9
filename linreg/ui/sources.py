"""The sidebar's three sources of data."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from linreg import words
from linreg.data.collinearity import EXACT_STEP
from linreg.data.examples import EXAMPLES, example
from linreg.data.reading import read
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
from linreg.ui import live, show, widgets
from linreg.ui.store import store
from linreg.ui.work import Memo, Table, memo

_MOST_ROWS, _MOST_FEATURES = 1_000_000, 50
_LARGEST = 1e12


class NoFile(DataError):
    """The source is Upload, and nothing has been loaded yet."""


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
    recipe, at = memo("recipe").get(wanted, lambda: wanted), step() * (width > 1)
    origin = Origin.of_recipe(recipe, at)
    return memo("made").get((recipe, at), lambda: Table(recipe.dataset(at), origin, recipe))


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
    return memo("made").get(key, lambda: Table(example(key), Origin.of_example(key)))


@dataclass
class Upload:
    id: str
    name: str
    content: bytes
    tables: Memo[Table]

    @classmethod
    def of(cls, file: UploadedFile) -> Upload:
        return cls(file.file_id, file.name, file.getvalue(), Memo(1))

    def table(self, options: dict[str, Any]) -> Table:
        def make() -> Table:
            return Table(read(io.BytesIO(self.content), **options), Origin.of_file(self.name, options))

        return self.tables.get(repr(options), make)


def current_upload() -> Upload | None:
    return st.session_state.get("upload") if store().source == "upload" else None


def reading_options() -> dict[str, Any]:
    """The arguments of `linreg.read` that the user has overridden."""
    return store().mapping("reading")


def uploaded() -> Table:
    state = st.session_state
    file = st.file_uploader(
        "CSV, text, Excel or Parquet file",
        key="uploader",
        on_change=_forget_if_removed,
        label_visibility="collapsed",
    )
    if file is not None and file.file_id != state.get("last_file", ("", ""))[0]:
        upload, refusal = Upload.of(file), ""
        try:
            upload.table({})
        except DataError as error:
            refusal = f"{words.code(file.name)} was not loaded. {error}"
        else:
            _load(upload)
        state["last_file"] = file.file_id, refusal
    refusal = state["last_file"][1] if file is not None else ""
    kept = current_upload()
    if file and refusal:
        st.button(
            "Set how to read it", on_click=_adopt, args=(file,), help="Encoding, separator and header row"
        )
    if kept is None:
        raise DataError(refusal) if refusal else NoFile()
    if refusal:
        st.error(refusal)
    if file is None or refusal:
        show.aside(f"Still using {words.code(kept.name, 40)}.")
    return kept.table(reading_options())


def _load(upload: Upload) -> None:
    st.session_state["upload"] = upload
    store().start_upload()


def _adopt(file: UploadedFile) -> None:
    """Take a file that detection could not read, so that the Data page offers its options."""
    _load(Upload.of(file))
    st.session_state["last_file"], st.session_state["go_to"] = (file.file_id, ""), "data"


def _forget_if_removed() -> None:
    """Removing a file unloads it, but removing one that was refused leaves the data before it."""
    state = st.session_state
    if state["uploader"] is None and "upload" in state and state["upload"].id == state["last_file"][0]:
        del state["upload"]
        store().start_upload()
