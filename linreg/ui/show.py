"""Sentences and small tables. They are written as escaped HTML, so that a user's text stays text."""

import html
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from linreg.export.tables import to_csv
from linreg.stats.printing import marked_html, sentence_html, table_html
from linreg.words import distinct

_MEANINGS = {
    "κ": "The condition number of X, with its columns scaled to unit length",
    "largest VIF": "Variance inflation factor; generalized for a category",
    "correct digits": "Of the picked solver, against the exact solution of the stored data",
    "σ̂": "The residual standard deviation",
    "leave-one-out error": "Root mean square error of predicting each row from all the others",
}


def _strip(figures: Mapping[str, str]) -> str:
    def term(name: str) -> str:
        meaning = f' title="{_MEANINGS[name]}"' if name in _MEANINGS else ""
        return f"<dt{meaning}>{html.escape(name)}</dt>"

    items = "".join(
        f"<div>{term(name)}<dd>{html.escape(value)}</dd></div>" for name, value in figures.items()
    )
    return f'<dl class="lr-strip">{items}</dl>' if figures else ""


def lead(
    sentence: str, figures: Mapping[str, str] | None = None, beside: bool = False, steady: bool = False
) -> None:
    """A page's answer. A `steady` one keeps room for two lines, so that the charts below hold still."""
    style = "lr-beside" * beside + " lr-steady" * (steady or beside)
    st.html(f'<div class="lr-lead {style}"><h1>{sentence_html(sentence)}</h1>{_strip(figures or {})}</div>')


def strip(figures: Mapping[str, str]) -> None:
    st.html(_strip(figures))


def heading(sentence: str) -> None:
    st.html(f'<h2 class="lr-heading lr-say">{sentence_html(sentence)}</h2>')


def _paragraphs(style: str) -> Callable[..., None]:
    def write(*sentences: str | None) -> None:
        if shown := [f'<p class="lr-say {style}">{sentence_html(each)}</p>' for each in sentences if each]:
            st.html("".join(shown))

    return write


say = _paragraphs("")
#: Small print.
aside = _paragraphs("lr-aside")
#: Something to keep in mind, and something that is wrong with the model.
flag, concern = _paragraphs("lr-flag"), _paragraphs("lr-concern")


def marked(sentences: Iterable[str], colors: Iterable[str]) -> None:
    """Sentences with a bar of colour beside each."""
    st.html(f'<div class="lr-marked" tabindex="0">{marked_html(sentences, colors)}</div>')


def distinct_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """For `st.dataframe`, which refuses a user's column that is named like one of ours."""
    index, *names = distinct([frame.index.name, *frame.columns])
    return frame.set_axis(names, axis=1).rename_axis(index)


def table(cells: pd.DataFrame, sentences: Collection[str] = (), colors: Iterable[str] = ()) -> None:
    """A table of text. The columns in `sentences` hold sentences; `colors` puts a dot before each row."""
    st.html(f'<div class="lr-table" tabindex="0">{table_html(cells, sentences, colors)}</div>')


def download_file(label: str, name: str, make: Callable[[], str | bytes], **more: Any) -> None:
    """A file that is made when it is asked for. `make` runs outside the session."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **more)


def download(label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
    download_file(label, f"{name}.csv", lambda: to_csv(make()))
