"""What the solvers cost."""

import math

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec
from linreg.charts.solver_accuracy import solver_lines
from linreg.stats.printing import written
from linreg.studies.solver_cost import NAMES


def _seconds_axis(seconds: pd.Series) -> Spec:
    return axes.log_axis("seconds", math.log10(seconds.min()) - 0.3, math.log10(seconds.max()) + 0.3)


def time_chart(timings: pd.DataFrame, series: str, picked: str) -> Chart:
    """`series` is "rows" or "columns"."""
    own, other = timings[timings.series == series], "columns" if series == "rows" else "rows"
    traces, keys = solver_lines(own, series, "seconds", picked, NAMES)
    sizes = np.unique(own[series])
    across = axes.log_axis(series, math.log10(sizes[0]), math.log10(sizes[-1]) + 0.1, tickvals=sizes)
    layout = {"xaxis": across, "yaxis": _seconds_axis(own.seconds)}
    return Chart(
        f"Time against {series}",
        traces,
        layout,
        note=f"At {own[other].iloc[0]:,} {other}.",
        keys=keys * (series == "rows"),
    )


def _neighbours(points: Array) -> list[list[int]]:
    """Groups of points that are too close for a label each."""
    groups: list[list[int]] = []
    for index in np.argsort(points[:, 0]).tolist():
        near = [group for group in groups if np.abs(points[group[0]] - points[index]).max() < 0.5]
        if near:
            near[0].append(index)
        else:
            groups.append([index])
    return groups


def worth_chart(summary: pd.DataFrame) -> Chart:
    digits, first = summary.digits.fillna(0), summary.iloc[0]
    paint = [colors.SOLVER.get(key, colors.INK) for key in summary.index]
    hover = [
        f"{NAMES[key]}: {each:.1f} digits in {words.number(1000 * seconds, 2)} ms"
        for key, each, seconds in zip(summary.index, digits, summary.seconds, strict=True)
    ]
    traces = [marks.dots(summary.seconds, digits, color=paint, size=11, hover=hover)]
    for group in _neighbours(np.column_stack([np.log10(summary.seconds), digits / 3])):
        names = "<br>".join(
            f'<span style="color:{paint[at]}">{NAMES[summary.index[at]]}</span>' for at in group
        )
        at = np.exp(np.log(summary.seconds.iloc[group]).mean()), digits.iloc[group].min() - 0.4
        traces.append(marks.labels(*at, text=[names], place="bottom center", cliponaxis=False))
    layout = {
        "xaxis": _seconds_axis(summary.seconds),
        "yaxis": axes.axis("correct digits", axes.steady(digits + 1, 0)),
    }
    note = f"At {first.rows:,} × {first['columns']} with κ = {words.power_of_ten(first.condition)}. Top left is best."
    return Chart("Digits against time", traces, layout, note=note)


def cost_table(summary: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "leading flops": written(summary.formula, str),
        "counted Mflop": written(summary.flops / 1e6, "{:,.1f}".format),
        "ms": written(summary.seconds * 1e3, "{:,.1f}".format),
        "digits": written(summary.digits, "{:.1f}".format, "breaks down"),
        "exponent of rows": written(summary.rows_exponent, "{:z.2f}".format),
        "exponent of columns": written(summary.columns_exponent, "{:z.2f}".format),
        "mostly overhead below this many rows": written(summary.overhead_rows.round(-2), "{:,.0f}".format),
    }
    return pd.DataFrame(columns).rename(index=NAMES)
