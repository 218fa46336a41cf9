"""Why the likelihood is taken in logs."""

import math

import numpy as np

from linreg import words
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart
from linreg.solvers.table import PRECISIONS
from linreg.stats.densities import RunningProduct

_COLORS = {"float64": colors.ACCENT, "float32": colors.GREEN, "float16": colors.WARM}


def _counts(rows: int) -> np.ndarray:
    return np.unique(np.geomspace(1, rows, 150).round().astype(int))


def product_chart(found: RunningProduct) -> Chart:
    counts = _counts(len(found.log10))
    traces = [
        marks.line(counts, np.arcsinh(found.log10[counts - 1]), color=colors.MUTED, width=1.5, dash="dot")
    ]
    shapes = []
    for name, computed in found.computed.items():
        color, limits, lasted = _COLORS[name], np.finfo(PRECISIONS[name]), len(computed)
        shapes += [
            marks.rule("y", math.asinh(math.log10(end)), color)
            for end in (limits.smallest_normal, limits.max)
        ]
        if lasted:
            traces.append(
                marks.line(_counts(lasted), np.arcsinh(computed[_counts(lasted) - 1]), color=color, width=3)
            )
        if lasted < len(found.log10):
            end = lasted + 1, math.asinh(found.log10[lasted])
            traces.append(
                marks.dots(
                    *end, color=color, size=11, symbol="x-thin", hover=f"{name} gives out in row {end[0]:,}"
                )
            )
    powers = np.array([-300, -30, -3, 0, 3, 30, 300])
    ticks = {
        "tickvals": np.arcsinh(powers),
        "ticktext": [words.power_of_ten(10.0**power) for power in powers],
    }
    layout = {
        "xaxis": axes.log_axis("rows multiplied", -0.05, math.log10(len(found.log10)) + 0.05),
        "yaxis": axes.axis("product", (-7.2, 7.2), showgrid=False, **ticks),
        "shapes": shapes,
    }
    keys = [("━", color, name) for name, color in _COLORS.items()]
    return Chart(
        "The product of the densities", traces, layout, keys, "Dotted lines bound each precision's range."
    )


def sum_chart(found: RunningProduct) -> Chart:
    counts = _counts(len(found.log10))
    sums = found.log10[counts - 1] * math.log(10)
    layout = {
        "xaxis": axes.axis("rows added", (0, counts[-1] + 1)),
        "yaxis": axes.axis("log-likelihood", axes.steady(sums, 0)),
    }
    note = "The data is short, so its rows are repeated." * found.repeated
    return Chart(
        "The sum of their logs", [marks.line(counts, sums, hover="%{x:,} rows: %{y:.1f}")], layout, note=note
    )


def reading(found: RunningProduct) -> str:
    def fate(name: str) -> str:
        lasted = len(found.computed[name])
        if lasted == len(found.log10):
            return f"lasts all {lasted:,} rows in {name}"
        return f"{'underflows' if found.log10[lasted] < 0 else 'overflows'} {name} in row {lasted + 1:,}"

    total = words.number(found.log10[-1] * math.log(10))
    fates = words.listing(map(fate, reversed(found.computed)))
    return f"The product {fates}. The sum of logs has only reached {total}."
