"""The best subsets of features."""

import pandas as pd

from linreg import words
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.studies.selection import Selection

_MOST_FEATURES = 25


def score_chart(sizes: pd.DataFrame, score: str) -> Chart:
    """`score` is "bic" or "cv_error"."""
    title = {"bic": "BIC", "cv_error": "Cross-validated error"}[score]
    values, best = sizes[score], sizes[score].idxmin()
    hover = [
        f"{words.number(value, 5)}<br>{text(', '.join(names) or 'no features', 90)}"
        for value, names in zip(values, sizes.features, strict=True)
    ]
    traces = [
        marks.line(sizes.index, values, color=colors.faded(colors.ACCENT, 0.5)),
        marks.dots(sizes.index, values, size=7, hover=hover),
        marks.dots(best, values[best], color=colors.WARM, size=15, symbol="circle-open"),
    ]
    layout = {
        "xaxis": axes.axis("number of features", (-0.5, len(sizes) - 0.5), dtick=len(sizes) // 12 + 1),
        "yaxis": axes.axis("BIC" if score == "bic" else "root mean square error", axes.steady(values)),
    }
    return Chart(title, traces, layout, [("◯", colors.WARM, "lowest")])


def frequency_chart(selection: Selection) -> Chart:
    shares = selection.frequency.sort_values(ascending=False, kind="stable")[:_MOST_FEATURES]
    names = list(shares.index)
    layout = {
        "xaxis": axes.axis(
            f"share of {selection.resamples} resamples", (0, 1.02), tickformat=".0%", dtick=0.25
        ),
        "yaxis": axes.named(names, longest=16),
        "margin": {"l": axes.room_for(names, 16), "r": 22},
    }
    note = f"The {len(names)} chosen most often." * (len(selection.frequency) > len(names))
    return Chart(
        "How often BIC chooses each", [marks.bars(shares.to_numpy(), hover="%{x:.0%}")], layout, note=note
    )


def subset_table(sizes: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "BIC over the best": (sizes.bic - sizes.bic.min()).map("{:,.1f}".format),
        "cross-validated error": sizes.cv_error.map(lambda error: words.number(error, 4)),
        "best subset": [words.names(names, 16) or "none" for names in sizes.features],
    }
    return pd.DataFrame(columns)


def reading(selection: Selection) -> str:
    sizes = selection.sizes
    by_bic, by_error = sizes.bic.idxmin(), sizes.cv_error.idxmin()
    search = (
        "Every subset was tried"
        if selection.exhaustive
        else f"The search was greedy, up to {len(sizes) - 1} features, and may have missed a better subset"
    )
    return (
        f"BIC keeps {words.names(sizes.features[by_bic], 8) or 'no feature'}; cross-validation does best with "
        f"{words.count(by_error, 'feature')}. {search}, afresh in each of {selection.folds} folds."
    )
