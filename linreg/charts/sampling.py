"""Many refits: the coefficients scatter, and the predictions hardly do."""

import numpy as np

from linreg import words
from linreg.arrays import Array, length
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.charts.contours import FLAT
from linreg.charts.valley import Valley
from linreg.stats import scatter
from linreg.stats.likelihood import Bowl
from linreg.studies.sampling import Refits

_ROWS, _LINES = 25, 40


def cloud_chart(refits: Refits, bowl: Bowl) -> Chart:
    title, positions = "Coefficients over refits", refits.fit.design.positions(bowl.terms)
    found, middle = refits.coefficients[:, positions], refits.middle[positions]
    if not bowl.rank:
        return Chart.absent(title, FLAT)
    note = f"{len(found)} refits to {'fresh noise' if refits.fresh_noise else 'resampled rows'}."
    if len(bowl.terms) == 1:
        layout = {
            "xaxis": axes.axis(f"coefficient of {text(bowl.terms[0])}", axes.steady(found)),
            "yaxis": axes.axis("refit"),
        }
        return Chart(
            title, [marks.dots(found[:, 0], np.arange(1, len(found) + 1), size=5)], layout, note=note
        )
    radius = refits.radius(bowl.rank)
    valley = Valley(bowl, middle, radius, plain=True)
    centre = valley.place(*middle)
    traces = [
        marks.area(*valley.contour(radius, centre), color=colors.ACCENT, opacity=0.1, outline=1.5),
        marks.dots(*valley.place(*found.T), color=colors.faded(colors.ACCENT, 0.6), size=5),
        marks.dots(*centre, color=colors.INK, size=4, symbol="circle"),
    ]
    keys = [
        ("●", colors.ACCENT, "refits"),
        ("◯", colors.ACCENT, "95% region"),
        ("•", colors.INK, "centre" if bowl.rank < 2 else "true" if refits.fresh_noise else "this fit"),
    ]
    if bowl.rank < 2:
        note += " An aliased coefficient is held at 0; any point along the band would do as well."
    elif radius:
        inside = np.mean(bowl.distance(*(found - middle + bowl.centre).T) <= radius)
        note += f" {inside:.0%} lie inside. Mind the axes, which grow with the cloud."
        traces.append(marks.line(*valley.without_overlap(centre), color=colors.WARM, width=2.5))
        keys.insert(2, ("◯", colors.WARM, "with no overlap"))
    else:
        note += " With no noise, all are the same."
    return Chart(title, traces, valley.layout, keys, note, valley.view)


def _rows(refits: Refits) -> Array:
    """Rows that are spread over the range of the fitted values, in order."""
    fitted = refits.fit.fitted
    rows = scatter.thin([fitted])
    return rows[np.argsort(fitted[rows])][np.unique(np.linspace(0, len(rows) - 1, _ROWS).astype(int))]


def prediction_chart(refits: Refits) -> Chart:
    design, rows = refits.fit.design, _rows(refits)
    predicted, observed, at = (
        refits.predictions(rows)[:_LINES],
        design.target.values[rows],
        np.arange(len(rows)) + 1,
    )
    traces = [
        marks.line(
            np.tile([*at, np.nan], len(predicted)),
            marks.strokes(*predicted.T),
            color=colors.faded(colors.ACCENT, 0.45),
            width=0.6,
        ),
        marks.dots(
            at, observed, color=colors.MUTED, size=6, hover=[f"row {row}" for row in design.numbers_of(rows)]
        ),
    ]
    layout = {
        "xaxis": axes.axis(f"{len(rows)} rows of the data, in order of fitted value", (0, len(rows) + 1)),
        "yaxis": axes.axis(text(design.model.target), axes.steady(observed, predicted)),
    }
    keys = [("━", colors.ACCENT, "a refit's predictions"), ("●", colors.MUTED, "observed")]
    return Chart(
        "Predictions over the same refits",
        traces,
        layout,
        keys,
        "Inside the data, collinearity costs nothing.",
    )


def spreads(refits: Refits, terms: tuple[str, ...]) -> dict[str, str]:
    """Standard deviations over the refits."""
    fit = refits.fit
    found = refits.coefficients - refits.middle
    each = {
        f"spread of {words.shorten(term, 20)}": "aliased"
        if fit.factor.aliased[j]
        else _root_mean_square(found[:, j])
        for term, j in zip(terms, fit.design.positions(terms), strict=True)
    }
    return each | {"spread of a prediction": words.number(refits.prediction_spread, 2)}


def _root_mean_square(values: Array) -> str:
    return words.number(float(length(values)) / np.sqrt(len(values)), 2)
