"""Predictions for typed values and for a file of new rows."""

from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from linreg import words
from linreg.stats import prediction
from linreg.ui import panels, questions, show, uploads, widgets
from linreg.ui.store import store
from linreg.ui.work import Work

_MOST_INPUTS = 40
_PREVIEW_ROWS = 500
_LARGEST = 1e300


def _input(name: str, usual: pd.Series) -> Any:
    label, key, width = words.code(name, 24), f"new-{name}", 170
    if isinstance(usual.dtype, pd.CategoricalDtype):
        return pd.Categorical([widgets.choose(label, key, list(usual.cat.categories), usual[0], width=width)])
    if usual.dtype.kind == "M":
        day = store().get(key, usual[0].date(), date.fromisoformat)
        tied = widgets.tied(key, day, save=lambda new: {key: new and new.isoformat()})
        st.date_input(label, min_value=date.min, max_value=date.max, format="YYYY-MM-DD", width=width, **tied)
        return pd.Series([day], dtype="datetime64[s]")
    start = float(f"{usual[0]:.6g}") if 1e-3 < abs(usual[0]) < 1e5 else float(usual[0])
    return [widgets.number(label, key, start, -_LARGEST, _LARGEST, format="%g", step=1.0, width=width)]


def typed(work: Work) -> None:
    fit, usual = work.fit, work.once(prediction.typical_row)
    with panels.controls():
        row = usual.assign(**{name: _input(name, usual[name]) for name in usual.columns[:_MOST_INPUTS]})
    show.aside(
        f"The other {usual.shape[1] - _MOST_INPUTS} are at typical values." * (usual.shape[1] > _MOST_INPUTS)
    )
    show.strip(prediction.figures(fit, row))
    show.concern(fit.outside(row).iloc[0])
    show.aside("The interval for one new row assumes the mean weight." if fit.model.weights else None)


def _forget_new_rows() -> None:
    st.session_state.pop("new_rows", None)


def from_file(work: Work) -> None:
    if st.session_state.get("new_rows_for") != store().scope:
        st.session_state["new_rows_for"] = store().scope
        _forget_new_rows()
    needed, file = prediction.inputs(work.fit), uploads.receive("A file of new rows", "new_rows")
    if file is None:
        noun = "column" if len(needed) == 1 else "columns"
        show.aside(f"It needs the {noun} {words.names(needed, 12)}." * bool(needed))
        return
    uploads.name_tag(file, _forget_new_rows)
    answers = f"_reading-{file.number}"
    data = file.table(store().mapping(answers)).dataset
    if waiting := [each for each in data.questions if each.blocking and each.column in needed]:
        questions.ask(waiting, "new", answers)
        return
    found = work.once(prediction.table, data)
    flagged = int((found.iloc[:, 0] != "").sum())
    show.say(*data.notes)
    show.concern(f"{words.count(flagged, 'row has', 'rows have')} a warning." * bool(flagged))
    st.dataframe(show.distinct_columns(found[:_PREVIEW_ROWS]), placeholder="none")
    show.download("Predictions", "linreg-predictions", lambda: found)
