"""A fit as text for a terminal, and as HTML for a notebook or a report."""

from __future__ import annotations

import html
import math
import textwrap
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

import pandas as pd

from linreg import words
from linreg.data.model import Model

if TYPE_CHECKING:
    from linreg.stats.fit import Fit


def sentence_html(sentence: str) -> str:
    pieces = map(html.escape, words.spans(sentence))
    return "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in enumerate(pieces))


def options(model: Model) -> list[str]:
    """What sets a model apart from the usual one."""
    parts = [
        f"weighted by {words.code(model.weights)}" if model.weights else "",
        "" if model.intercept else "no intercept",
        "HC3 errors" if model.covariance == "hc3" else "",
    ]
    return list(filter(None, parts))


def title(fit: Fit) -> str:
    what = f"{words.code(fit.model.target)} on {words.count(len(fit.design.features), 'feature')}"
    return "Linear regression of " + ", ".join([what, words.count(fit.design.n, "row"), *options(fit.model)])


def figures(fit: Fit) -> dict[str, str]:
    """The summary, rounded for reading."""
    summary = fit.summary
    shown = {"R²": words.share(summary.r2), "adjusted R²": words.share(summary.adj_r2)}
    if fit.perfect:
        return shown | {"σ̂": "0 (perfect fit)"}
    if not math.isnan(summary.f):
        shown["F"] = f"{words.number(summary.f)} ({words.p_value(summary.f_p)})"
    criteria = {"AIC": f"{summary.aic:,.1f}", "BIC": f"{summary.bic:,.1f}"}
    return shown | {"σ̂": words.number(summary.sigma)} | {k: v.replace("-", "−") for k, v in criteria.items()}


def rounded_terms(fit: Fit) -> pd.DataFrame:
    """The coefficient table as text, with words where a number does not exist."""
    rows = []
    for term in fit.terms.itertuples():
        estimate = words.number(term.estimate, 5)
        if term.aliased:
            rows.append(["aliased", "", "", "", ""])
        elif fit.perfect:
            rows.append([estimate, "0", "", "", "exact"])
        elif math.isnan(term.std_error):
            rows.append([estimate, "none: leverage 1", "", "", ""])
        else:
            p = words.bare_p(term.p)
            interval = f"{words.number(term.lower)} to {words.number(term.upper)}"
            rows.append([estimate, words.number(term.std_error), words.number(term.t), p, interval])
    return pd.DataFrame(
        rows, index=fit.terms.index, columns=["estimate", "std. error", "t", "p", "95% interval"]
    )


def as_text(fit: Fit) -> str:
    table = rounded_terms(fit).rename_axis(None).rename(index=lambda name: words.shorten(name, 40))
    lines = [words.plain(title(fit)), "", table.to_string(), ""]
    lines.append(", ".join(f"{name} {value}" for name, value in figures(fit).items()))
    for sentences in (list(fit.features.reason), fit.notes):
        lines += [""] * bool(sentences)
        lines += [textwrap.fill(words.plain(sentence), 100, subsequent_indent="  ") for sentence in sentences]
    return "\n".join(lines)


def list_html(sentences: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{sentence_html(each)}</li>' for each in sentences)}</ul>" if sentences else ""


def written(values: pd.Series, write: Callable[[Any], str], absent: str = "") -> pd.Series:
    """A column as text, with `absent` where there is no value."""
    return values.map(lambda value: absent if pd.isna(value) else write(value))


def marked_html(sentences: Iterable[str], colors: Iterable[str]) -> str:
    pairs = zip(sentences, colors, strict=True)
    return "".join(
        f'<p class="lr-say" style="border-color:{color}">{sentence_html(each)}</p>' for each, color in pairs
    )


def table_html(cells: pd.DataFrame, sentences: Collection[str] = (), colors: Iterable[str] = ()) -> str:
    """A table of text. The columns in `sentences` hold sentences; `colors` puts a dot before each row."""

    def cell(tag: str, column: str, value: object) -> str:
        if column in sentences:
            return f'<{tag} class="lr-words">{sentence_html(str(value))}</{tag}>'
        return f"<{tag}>{html.escape(words.shorten(value, 60))}</{tag}>"

    head = cell("th", "", cells.index.name or "") + "".join(cell("th", name, name) for name in cells.columns)
    dots = chain((f'<span style="color:{color}">● </span>' for color in colors), repeat(""))
    rows = [
        f'<tr><th scope="row">{dot}{html.escape(words.shorten(name, 40))}</th>'
        + "".join(map(partial(cell, "td"), cells.columns, values))
        + "</tr>"
        for dot, name, values in zip(dots, cells.index, cells.to_numpy(object), strict=False)
    ]
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def terms_html(fit: Fit) -> str:
    summary = " · ".join(f"{name} {value}" for name, value in figures(fit).items())
    return f"{table_html(rounded_terms(fit))}<p>{html.escape(summary)}</p>"


def as_html(fit: Fit) -> str:
    body = terms_html(fit) + list_html(list(fit.features.reason)) + list_html(fit.notes)
    # The classes keep a notebook's MathJax away from dollar signs in names.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{sentence_html(title(fit))}</b></p>{body}</div>'
