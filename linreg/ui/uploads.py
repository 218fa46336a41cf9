"""Files from the user, which live in their session and nowhere else."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg import words
from linreg.data.reading import read
from linreg.errors import DataError
from linreg.export.script import Origin
from linreg.ui import show
from linreg.ui.store import store
from linreg.ui.work import Memo, Table


class NoFile(DataError):
    """The source is Upload, and nothing has been loaded yet."""


@dataclass(eq=False)
class Upload:
    name: str
    content: bytes
    number: int
    #: Why it could not be read, once that is known.
    refusal: str = ""
    _tables: Memo[Table] = field(default_factory=lambda: Memo(1))

    def table(self, options: dict[str, Any]) -> Table:
        def make() -> Table:
            return Table(read(io.BytesIO(self.content), **options), Origin.of_file(self.name, options))

        return self._tables.get(repr(options), make)


def receive(label: str, slot: str, **more: Any) -> Upload | None:
    """An uploader, and the last file that it has put in this slot of the session.

    The file is taken out of the widget, which would copy it on every run and lose it on a page switch.
    """
    state = st.session_state
    received = state.get(f"{slot}-count", 0)
    widget = f"{slot}-{received}"

    def take() -> None:
        if (file := state[widget]) is not None:
            state[slot], state[f"{slot}-count"] = Upload(file.name, file.getvalue(), received), received + 1
            if context := get_script_run_ctx():
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

    st.file_uploader(label, key=widget, on_change=take, **more)
    return state.get(slot)


def name_tag(upload: Upload, on_remove: Callable[[], None]) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        show.say(words.code(upload.name, 28))
        st.button("Remove", on_click=on_remove, type="tertiary", key=f"remove-{on_remove.__name__}")


def current_upload() -> Upload | None:
    return st.session_state.get("upload") if store().source == "upload" else None


def reading_options() -> dict[str, Any]:
    """The arguments of `linreg.read` that the user has overridden."""
    return store().mapping("reading")


def uploaded() -> Table:
    """The sidebar's uploader. A file that is refused leaves the one before it in place."""
    arrival = receive("CSV, text, Excel or Parquet file", "arrival", label_visibility="collapsed")
    if arrival and not arrival.refusal:
        try:
            arrival.table({})
        except DataError as error:
            arrival.refusal = f"{words.code(arrival.name)} was not loaded. {error}"
        else:
            _load(arrival)
    kept = current_upload()
    with st.container():
        if kept:
            name_tag(kept, _unload)
    if kept is None:
        raise NoFile
    return kept.table(reading_options())


def refusal_notice() -> None:
    arrival = st.session_state.get("arrival")
    if arrival and arrival.refusal and store().source == "upload":
        st.error(arrival.refusal)
        with st.container(horizontal=True):
            st.button("Dismiss", on_click=st.session_state.pop, args=("arrival", None), key="dismiss-refusal")
            st.button(
                "Set how to read it",
                on_click=_adopt,
                args=(arrival,),
                help="Encoding, separator and header row",
            )


def _load(upload: Upload) -> None:
    st.session_state["upload"] = upload
    st.session_state.pop("arrival", None)
    store().start_upload()


def _adopt(upload: Upload) -> None:
    """Take a file that detection could not read, so that the Data page offers its options."""
    _load(upload)
    st.session_state["go_to"] = "data"


def _unload() -> None:
    st.session_state.pop("upload", None)
    store().start_upload()
