"""Controls that override what the reader detected."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from linreg.data.dataset import Dataset
from linreg.data.reading import COLUMN_READINGS, ENCODINGS, SEPARATORS
from linreg.ui import model_choices, panels, questions, uploads, widgets
from linreg.ui.work import Table

_DECIMALS = {".": "Point", ",": "Comma"}
_DETECT = ""
_LAST_HEADER_ROW = 100_000


def _override(
    label: str, key: str, names: Mapping[str, str], chosen: Any, found: str, save: Callable[[Any], Any]
) -> None:
    named = {_DETECT: f"Detected: {found}" if found and chosen is None else "Detect", **names}
    tied = widgets.tied(key, chosen if chosen in named else _DETECT, save=lambda value: save(value or None))
    st.selectbox(label, list(named), format_func=named.__getitem__, width=200, **tied)


def file_options(dataset: Dataset | None) -> None:
    """The options that apply to this kind of file. `dataset` is None if they make it unreadable."""
    options = uploads.reading_options()
    detected = (
        dataset.detected if dataset else dict.fromkeys([*options, "encoding", "separator", "header"], "")
    )
    sheets = {name: name for name in (dataset.sheets if dataset else filter(None, [options.get("sheet")]))}

    def option(label: str, name: str, names: Mapping[str, str]) -> None:
        def save(value: str | None) -> dict[str, object]:
            # Other columns may come of it, so what was said about the present ones is void.
            void = {"sheet": ("header", "columns"), "decimal": ()}.get(name, ("columns",))
            return questions.reading_with({name: value, **dict.fromkeys(void)}) | {"left_out": None}

        if name in detected:
            _override(
                label,
                f"read-{name}",
                names,
                options.get(name),
                names.get(detected[name], detected[name]),
                save,
            )

    with panels.controls():
        option("Sheet", "sheet", sheets)
        option("Encoding", "encoding", ENCODINGS)
        option("Separator", "separator", SEPARATORS)
        option("Decimal mark", "decimal", _DECIMALS)
        if "header" in detected:
            header = widgets.tied(
                "read-header",
                options.get("header", detected["header"] if dataset else None),
                save=lambda row: questions.reading_with({"header": row, "columns": None}),
            )
            st.number_input(
                "Header row (0: none)", 0, _LAST_HEADER_ROW, None, placeholder="Detect", width=150, **header
            )
        if options.get("keep_totals") or (dataset and any("as a total" in note for note in dataset.notes)):
            keep = widgets.tied(
                "read-totals",
                "keep_totals" in options,
                save=lambda on: questions.reading_with({"keep_totals": on or None}),
            )
            st.toggle("Keep total rows", **keep)
        if options:
            widgets.button("Detect all again", {"reading": None})


def column_type(name: str) -> None:
    chosen = uploads.reading_options().get("columns", {}).get(name)
    _override(
        "Read as",
        "read-as",
        COLUMN_READINGS,
        chosen,
        "",
        lambda value: questions.column_reading([name], value),
    )


def baseline(table: Table, name: str) -> None:
    levels, chosen = table.variables.get(name).levels, model_choices.baselines(table)
    if levels:
        tied = widgets.tied(
            "baseline", chosen.get(name, levels[0]), save=lambda level: {"baselines": chosen | {name: level}}
        )
        st.selectbox(
            "Baseline", levels[:1000], help="The level that the others are measured from.", width=220, **tied
        )
