"""Correct digits, a bar for each solver."""

import numpy as np
import pandas as pd

from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.solvers.precision import most_digits
from linreg.solvers.table import SOLVERS
from linreg.studies.solver_budget import DEFICIENT

_CAUSES = {
    "no float16": "not offered in float16",
    "singular": "breaks down: singular once rounded",
    "positive definite": "breaks down: a pivot is not positive",
    "Nothing is left": "breaks down: a column vanishes",
    "beyond": "breaks down: overflow",
}


def brief_failure(failure: str) -> str:
    return next((brief for sign, brief in _CAUSES.items() if sign in failure), "breaks down")


def wrapped(sentence: str) -> str:
    """A sentence as a hover label."""
    return "<br>".join(
        text(part, 120) for part in sentence.replace(": ", ":\n").replace(". ", ".\n").split("\n")
    )


def digits_chart(scores: pd.DataFrame, precision: str, picked: str, note: str = "") -> Chart:
    """For a table from `compare_solvers`. Each bar carries its solver's key."""
    names, most = [SOLVERS[key].name for key in scores.index], most_digits(precision)
    digits, at = scores.digits.fillna(0).to_numpy(), np.arange(len(scores))
    paint = [colors.faded(colors.SOLVER[key], 1 if key == picked else 0.42) for key in scores.index]
    said, hover = [], []
    for key, value, failure, remark in zip(scores.index, digits, scores.failure, scores.remark, strict=True):
        label = brief_failure(failure) if failure else f"{value:.1f}"
        said.append(f" <b>{label}</b>" if key == picked else f" {label}")
        hover.append(wrapped(f"{SOLVERS[key].description}. {failure or remark or ''}".strip()))
    ink = [colors.INK if key == picked else colors.MUTED for key in scores.index]
    traces = [
        marks.bars(digits, paint, hover, customdata=list(scores.index)),
        marks.labels(digits, at, text=said, color=ink),
    ]
    ticks = [
        f"<b>{name}</b>" if key == picked else name for key, name in zip(scores.index, names, strict=True)
    ]
    deficient = np.isinf(scores.attrs["condition"])
    layout = {
        "xaxis": axes.axis(
            f"correct digits of the {'fitted values' if deficient else 'coefficients'}",
            (0, most * 1.1),
            dtick=4 if most > 10 else 1,
            fixedrange=True,
        ),
        "yaxis": axes.named(names, ticktext=ticks),
        "margin": {"l": axes.room_for(names)},
        "hovermode": "y",
    }
    chosen = scores.loc[picked]
    about = " ".join(filter(None, [chosen.failure or (DEFICIENT if deficient else chosen.remark), note]))
    return Chart(f"Correct digits in {precision}", traces, layout, note=about)
