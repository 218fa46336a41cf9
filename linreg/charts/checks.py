"""The residual plots. Their points carry row numbers, so that they can be picked."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec, text
from linreg.charts.rows import cloud, thinning_note
from linreg.stats import diagnostics, explain, influence, scatter
from linreg.stats.fit import Fit
from linreg.stats.printing import written

_DAY = 86_400_000
_MOST_POINTS = 400
_SMOOTHER = ("━", colors.WARM, "smoother")


def _scatter(fit: Fit, title: str, x: Array, y: Array, titles: tuple[str, str], smooth: bool = True) -> Chart:
    rows = scatter.thin([x, y], _MOST_POINTS)
    traces = [cloud(fit, rows, x[rows], y[rows])]
    if smooth and len((curve := scatter.smooth(x, y))[0]):
        traces.append(marks.line(*curve, color=colors.WARM))
    layout = {
        "xaxis": axes.axis(titles[0], axes.steady(x[rows]), nticks=5),
        "yaxis": axes.axis(
            titles[1], axes.steady(y[rows]), zeroline=titles[1] == "residual", zerolinecolor=colors.MUTED
        ),
        "dragmode": "select",
        "selectdirection": "d",
    }
    return Chart(title, traces, layout, [_SMOOTHER] * (len(traces) - 1), thinning_note(fit, rows), titles)


def against_fitted(fit: Fit) -> Chart:
    return _scatter(fit, "Against fitted values", fit.fitted, fit.residuals, ("fitted", "residual"))


def against_feature(fit: Fit, name: str) -> Chart:
    design, title = fit.design, f"Against {words.code(name, 24)}"
    feature = design.feature(name)
    if feature.kind != "category":
        x = design.columns[feature.terms[0]].values * (_DAY if feature.kind == "date" else 1)
        chart = _scatter(fit, title, x, fit.residuals, (text(name), "residual"))
        if feature.kind == "date":
            chart.layout["xaxis"]["type"], chart.traces[0]["hovertemplate"] = (
                "date",
                "row %{customdata}<extra></extra>",
            )
        return chart
    first = len(feature.levels) - len(feature.terms)
    level = sum((first + k) * design.columns[j].values.astype(float) for k, j in enumerate(feature.terms))
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, design.n)
    chart = _scatter(fit, title, level + jitter, fit.residuals, (text(name), "residual"), smooth=False)
    if len(feature.levels) <= 12:
        chart.layout["xaxis"] = axes.named(feature.levels, downward=False, longest=12, automargin=True)
    return chart


def quantile_chart(fit: Fit) -> Chart:
    found = diagnostics.normal_quantiles(fit, 600)
    x, y = found["expected"], found["observed"]
    band = marks.area(
        [*x, *x[::-1]], [*found["lower"], *found["upper"][::-1]], color=colors.MUTED, opacity=0.18
    )
    traces = [
        cloud(fit, found["rows"], x, y),
        band,
        marks.line(x[[0, -1]], x[[0, -1]], color=colors.MUTED, width=1),
    ]
    layout = {
        "xaxis": axes.axis("normal quantile", axes.around_zero(x)),
        "yaxis": axes.axis("standardized residual", axes.around_zero(x, y)),
        "dragmode": "select",
    }
    keys = [("■", colors.faded(colors.MUTED, 0.35), "95% band")]
    return Chart("Normal Q-Q", traces, layout, keys, thinning_note(fit, found["rows"]) * (fit.design.n > 600))


def scale_location(fit: Fit) -> Chart:
    sizes = np.sqrt(np.abs(influence.standardized_residuals(fit)))
    return _scatter(fit, "Scale and location", fit.fitted, sizes, ("fitted", "√|standardized residual|"))


def leverage_chart(fit: Fit) -> Chart:
    # A row of leverage 1 has no standardized residual. It is drawn at 0, where its raw one lies.
    sizes = np.nan_to_num(influence.standardized_residuals(fit))
    chart = _scatter(
        fit, "Leverage", fit.leverage, sizes, ("leverage", "standardized residual"), smooth=False
    )
    h = np.linspace(0, 1, 60)[1:] * min(chart.layout["xaxis"]["range"][1], 1)
    edge = np.minimum(
        np.sqrt(diagnostics.INFLUENTIAL * fit.factor.rank * (1 - h) / h), 10 * np.abs(sizes).max()
    )
    cooks = marks.line([*h, np.nan, *h], [*edge, np.nan, *-edge], color=colors.WARM, width=1.5, dash="dash")
    keys = [("╌", colors.WARM, f"Cook's distance {diagnostics.INFLUENTIAL}")]
    return replace(
        chart, traces=[*chart.traces, cooks], keys=keys * bool(edge.min() < np.abs(sizes).max() * 1.1)
    )


def observed_chart(fit: Fit) -> Chart:
    titles = "predicted", f"observed {text(fit.model.target, 18)}"
    chart = _scatter(
        fit, "Observed against predicted", fit.fitted, fit.design.target.values, titles, smooth=False
    )
    span = chart.layout["xaxis"]["range"]
    return replace(chart, traces=[*chart.traces, marks.line(span, span, color=colors.MUTED, width=1)])


def with_picks(chart: Chart, picked: Sequence[Hashable]) -> Chart:
    """A ring around each of these rows."""
    points: Spec = chart.traces[0]
    among = np.isin(points["customdata"], np.array(picked))
    rings = marks.dots(
        points["x"][among], points["y"][among], color=colors.INK, size=12, symbol="circle-open"
    )
    return replace(chart, traces=[*chart.traces, rings])


def comparison_table(before: Fit, after: Fit) -> pd.DataFrame:
    found = explain.compare(before, after)

    columns = {
        "estimate": written(found.before, lambda value: words.number(value, 4), "aliased"),
        "without them": written(found.after, lambda value: words.number(value, 4), "no estimate"),
        "move, in standard errors": written(
            found.moved, lambda value: f"{value:+z.2f}".replace("-", "−"), ""
        ),
        "p": written(found.p_before, words.bare_p, ""),
        "p without them": written(found.p_after, words.bare_p, ""),
    }
    return pd.DataFrame(columns, found.index)
