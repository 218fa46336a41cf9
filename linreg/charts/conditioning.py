"""Measures of collinearity: VIF, singular values and Belsley's table."""

import math

import numpy as np

from linreg import words
from linreg.arrays import largest_in_order
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.stats.conditioning import belsley, condition_numbers, correlations
from linreg.stats.fit import Fit
from linreg.stats.overlap import OVERLAP_VIF

_MOST = 20
_BELSLEY_INDEX = 30


def figures(fit: Fit) -> dict[str, str]:
    kappas = {f"κ, {name}": words.number(value) for name, value in condition_numbers(fit).items()}
    between = np.abs(np.triu(np.nan_to_num(correlations(fit).to_numpy()[:-1, :-1]), 1))
    pairwise = {"largest pairwise correlation": words.share(between.max())} if len(between) > 1 else {}
    return {"rank": f"{fit.factor.rank} of {len(fit.design.columns)}", **kappas, **pairwise}


def vif_chart(fit: Fit) -> Chart:
    title = "Variance inflation"
    if not fit.design.features:
        return Chart.absent(title, "The model has no features.")
    shown = largest_in_order(fit.overlap.vifs, _MOST)
    features, vifs = [fit.design.features[j] for j in shown], fit.overlap.vifs[shown]
    top = 2 * math.ceil(math.log10(vifs[np.isfinite(vifs)].max(initial=10)) / 2)
    lengths = np.minimum(vifs, 10.0**top)
    kinds = ["GVIF" if len(feature.terms) > 1 else "VIF" for feature in features]
    said = [
        f" {'GVIF ' * (kind == 'GVIF')}{words.number(vif)}" for kind, vif in zip(kinds, vifs, strict=True)
    ]
    inflation = [fit.overlap.inflation[feature] for feature in features]
    hover = [
        f"{kind} {words.number(vif)} on {len(feature.terms)} df<br>standard error × {words.number(math.sqrt(each))}"
        for feature, kind, vif, each in zip(features, kinds, vifs, inflation, strict=True)
    ]
    paint = [colors.WARM if each >= OVERLAP_VIF else colors.ACCENT for each in inflation]
    names = [feature.name for feature in features]
    traces = [
        marks.bars(lengths, paint, hover),
        marks.labels(lengths, np.arange(len(names)), text=said, cliponaxis=False),
    ]
    layout = {
        "xaxis": axes.log_axis("VIF", -top / 50, top, nticks=4, fixedrange=True),
        "yaxis": axes.named(names, longest=14),
        "margin": {"l": axes.room_for(names, 14), "r": 62},
    }
    notes = [
        "Orange: the standard error is at least doubled.",
        "GVIF is the generalized VIF of a whole category." * ("GVIF" in kinds),
        "With no intercept, it is uncentred." * (not fit.model.intercept),
        f"The {_MOST} largest." * (len(fit.design.features) > _MOST),
    ]
    return Chart(title, traces, layout, note=" ".join(notes))


def singular_value_chart(fit: Fit) -> Chart:
    sizes, lost = fit.factor.singular_values, int(fit.factor.aliased.sum())
    low = min(-2, 4 * math.floor(math.log10(max(sizes[-1], 1e-30)) / 4)) if sizes[-1] < 0.01 else -2
    count = len(sizes) + lost
    traces = [
        marks.line(np.arange(len(sizes)) + 1, sizes, color=colors.faded(colors.ACCENT, 0.4)),
        marks.dots(np.arange(len(sizes)) + 1, sizes, size=8 if count < 40 else 4, hover="%{y:.3g}"),
        marks.dots(
            np.arange(len(sizes), count) + 1,
            np.full(lost, 10.0**low),
            color=colors.WARM,
            symbol="triangle-down",
            size=11,
        ),
    ]
    layout = {
        "xaxis": axes.axis("largest to smallest", (0.5, count + 0.5), dtick=count // 10 + 1),
        "yaxis": axes.log_axis("singular value", low * 1.04, math.log10(sizes[0]) - low / 12),
    }
    note = "Of X with columns of unit length. Largest over smallest is κ."
    if lost:
        note = f"Of the {len(sizes)} independent columns, at unit length. Each aliased one adds a 0."
    return Chart("Singular values", traces, layout, [("▼", colors.WARM, "0")] * bool(lost), note)


def belsley_chart(fit: Fit) -> Chart:
    whole = belsley(fit)
    table = whole.iloc[-8:]
    table = table.iloc[:, largest_in_order(table.iloc[-3:].sum().to_numpy(), _MOST)]
    names, shares = list(table.columns), table.to_numpy().T
    indices = [words.number(index, 2) if index < 1e4 else words.power_of_ten(index) for index in table.index]
    written = np.where(shares >= 0.1, np.char.mod("%.1f", shares), "")
    hover = [[f"{text(name)}, index {words.number(index)}" for index in table.index] for name in names]
    cells = marks.heatmap(
        shares, colors.SEQUENTIAL, 0, 1.8, "%{customdata}: %{z:.0%} of its variance", written
    )
    layout = {
        "xaxis": axes.named(
            indices, downward=False, title={"text": "condition index", "standoff": 6}, automargin=True
        ),
        "yaxis": axes.named(names, longest=14),
        "margin": {"l": axes.room_for(names, 14)},
    }
    notes = [
        f"Terms that share an index over {_BELSLEY_INDEX} are nearly dependent.",
        "Aliased terms are left out." * bool(fit.factor.aliased.any()),
        f"The {len(table)} largest indices." * (len(whole) > len(table)),
    ]
    return Chart(
        "Belsley's variance proportions", [cells | {"customdata": hover}], layout, note=" ".join(notes)
    )
