"""The model's columns, two at a time."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec, text
from linreg.charts.rows import cloud, thinning_note
from linreg.stats import scatter
from linreg.stats.conditioning import correlations
from linreg.stats.fit import Fit

_MOST_CORRELATED = 30


def correlation_chart(fit: Fit) -> Chart:
    whole = correlations(fit)
    table = whole.iloc[-_MOST_CORRELATED:, -_MOST_CORRELATED:]
    names, values = list(table.index), table.to_numpy()
    shown = np.char.mod("%.2f", np.nan_to_num(values)) if len(names) <= 11 else None
    hover = [[f"{text(row)} and {text(column)}" for column in names] for row in names]
    cells = marks.heatmap(values, colors.DIVERGING, -1.25, 1.25, "%{customdata}: r = %{z:.4f}", shown)
    layout = {
        "xaxis": axes.named(names, downward=False, longest=14, tickangle=-45 if len(names) < 15 else -90),
        "yaxis": axes.named(names, longest=18),
        "margin": {"l": axes.room_for(names, 18), "b": axes.room_for(names, 14)},
    }
    notes = [
        f"The last {len(names)} of {len(whole)} columns." * (len(whole) > len(names)),
        "A constant column has no correlation, and stays blank." * bool(np.isnan(values).any()),
    ]
    keys = [("■", colors.WARM, "negative"), ("■", colors.ACCENT, "positive")]
    return Chart("Correlations", [cells | {"customdata": hover}], layout, keys, " ".join(notes).strip())


def column_names(fit: Fit) -> list[str]:
    """The columns that a scatter matrix can show."""
    return list(dict.fromkeys([*fit.design.term_names[fit.model.intercept :], fit.model.target]))


def scatter_matrix(fit: Fit, names: Sequence[str]) -> Chart:
    if len(names) < 2:
        return Chart.absent("Scatter matrix", "Choose two columns or more.")
    design = fit.design
    by_name = dict(zip([*design.term_names, fit.model.target], [*design.columns, design.target], strict=True))
    columns = [by_name[name].values.astype(float, copy=False) for name in names]
    rows, side = scatter.thin(columns, 400), len(names) - 1
    layout: Spec = {"dragmode": False}
    for cell in range(side):
        low, high, number = (cell + 0.07) / side, (cell + 0.95) / side, cell + 1 if cell else ""
        across, down = columns[cell][rows], columns[cell + 1][rows]
        small = {"nticks": 4, "automargin": True}
        layout[f"xaxis{number}"] = axes.axis(
            text(names[cell], 18), axes.steady(across), domain=(low, high), anchor="free", position=0, **small
        )
        layout[f"yaxis{number}"] = axes.axis(
            text(names[cell + 1], 18),
            axes.steady(down),
            domain=(1 - high, 1 - low),
            anchor="free",
            position=0,
            **small,
        )
    traces = [
        cloud(fit, rows, columns[x][rows], columns[y][rows], xaxis=f"x{x + 1}", yaxis=f"y{y}")
        for x, y in combinations(range(len(names)), 2)
    ]
    return Chart("Scatter matrix", traces, layout, note=thinning_note(fit, rows), view=names)
