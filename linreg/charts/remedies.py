"""Remedies for collinearity."""

import math
from itertools import cycle

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import largest_in_order
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.stats.explain import standardizing_scale
from linreg.stats.fit import Fit
from linreg.studies.remedies import Remedies
from linreg.studies.shrinkage import PENALTIES

_MOST_TERMS = 9
PENALTY_NAMES = [f"λ = {words.number(penalty, 2)}" for penalty in PENALTIES]


def score_chart(found: Remedies, score: str) -> Chart:
    """`score` is "cv_error" or "wobble"."""
    values, names = found.scores[score].to_numpy(), list(found.scores.index)
    paint = [colors.MUTED] + [colors.ACCENT] * (len(names) - 2) + [colors.faded(colors.ACCENT, 0.4)]
    across = axes.axis("root mean square error", (0, axes.round_up(values.max(), (1, 1.5, 2, 3, 4, 6, 8))))
    lengths, title, note = values, "Cross-validated error", "Scaling and tuning are done inside each fold."
    if score == "wobble":
        lengths = np.maximum(values, 1e-16)
        low, high = math.floor(math.log10(lengths.min()) - 0.3), math.ceil(math.log10(lengths.max()))
        across = axes.log_axis("spread of a standardized coefficient", low, high)
        title, note = (
            "Coefficient wobble",
            "Over bootstrap resamples. The last bar is projected, in both charts.",
        )
    said = [f" {words.number(value, 3 if score == 'cv_error' else 2)}" for value in values]
    traces = [
        marks.bars(lengths, paint),
        marks.labels(lengths, np.arange(len(names)), text=said, cliponaxis=False),
    ]
    layout = {
        "xaxis": across | {"fixedrange": True},
        "yaxis": axes.named(names),
        "margin": {"l": 92, "r": 62},
    }
    return Chart(title, traces, layout, note=note)


def reading(fit: Fit, found: Remedies) -> str:
    if fit.overlap.exact:
        return (
            f"{fit.overlap.exact[0].quoted} exactly, so drop one of them or combine them: no prediction changes. "
            "“As it is” looks steady only because the aliased term is already left out."
        )
    scores = found.scores.iloc[:-1]
    plain = scores.iloc[0]
    as_good = scores.iloc[1:][scores.cv_error.iloc[1:] <= 1.05 * plain.cv_error]
    if as_good.empty or as_good.wobble.min() > plain.wobble / 1.5:
        return "No remedy is worth it here: none steadies the coefficients much without predicting worse."
    name = as_good.wobble.idxmin()
    gain = words.number(plain.wobble / max(as_good.wobble[name], 1e-300), 2)
    return (
        f"“{name}” makes the coefficients {gain} times steadier, and the prediction error goes from "
        f"{words.number(plain.cv_error)} to {words.number(as_good.cv_error[name])}. The price is a bias: the "
        "coefficients now answer a different question."
    )


def path_chart(fit: Fit, ridges: pd.DataFrame, chosen: int) -> Chart:
    path = (ridges * standardizing_scale(fit)).iloc[:, int(fit.model.intercept) :]
    path = path.iloc[:, largest_in_order(path.abs().max().to_numpy(), _MOST_TERMS)]
    scale = axes.SignedScale(path.to_numpy(), path.loc[1.0].abs().to_numpy() + 0.2)
    traces, keys = [], []
    for (name, values), color in zip(path.items(), cycle(colors.SERIES), strict=False):
        traces.append(marks.line(PENALTIES, scale(values), color=color, hover=text(name)))
        keys.append(("━", color, words.shorten(name, 12)))
    at = np.full(path.shape[1], PENALTIES[chosen])
    traces.append(marks.dots(at, scale(path.iloc[chosen]), color=[key[1] for key in keys]))
    layout = {
        "xaxis": axes.log_axis("penalty λ", *np.log10(PENALTIES[[0, -1]])),
        "yaxis": scale.axis("standardized coefficient"),
        "shapes": [marks.rule("x", PENALTIES[chosen])],
    }
    is_cut = ridges.shape[1] - fit.model.intercept > _MOST_TERMS
    return Chart("Ridge path", traces, layout, keys, f"The {_MOST_TERMS} largest terms." * is_cut)


def scree_chart(variances: pd.Series, count: int) -> Chart:
    shares = variances.to_numpy()
    paint = [colors.faded(colors.ACCENT, 1 if index < count else 0.25) for index in range(len(shares))]
    hover = [f"component {index}: {words.number(100 * share)}%" for index, share in enumerate(shares, 1)]
    layout = {
        "xaxis": axes.axis(
            "component", (0.4, len(shares) + 0.6), dtick=len(shares) // 10 + 1, showgrid=False
        ),
        "yaxis": axes.axis("share of variance", (0, axes.round_up(shares[0])), tickformat=".0%"),
    }
    bars = marks.bars(shares, paint, hover, upright=True, x=np.arange(len(shares)) + 1)
    return Chart("Scree", [bars], layout, note=f"Those kept hold {shares[:count].sum():.1%}.")


def loading_chart(components: pd.DataFrame, count: int) -> Chart:
    loadings = components.T.iloc[:14, :12]
    names = list(loadings.index)
    ticks = [number if number % 2 or loadings.shape[1] < 9 else "" for number in loadings.columns]
    cells = marks.heatmap(loadings.to_numpy(), colors.DIVERGING, -1, 1, "%{z:.2f}")
    layout = {
        "xaxis": axes.named(ticks, downward=False, tickangle=0, title={"text": "component", "standoff": 6}),
        "yaxis": axes.named(names, longest=12),
        "margin": {"l": axes.room_for(names, 12)},
        "shapes": [marks.rule("x", count - 0.5, colors.INK, "solid") | {"layer": "above"}],
    }
    cut = " Only the first terms and components are shown." * (loadings.size < components.size)
    keys = [("■", colors.WARM, "−"), ("■", colors.ACCENT, "+")]
    return Chart("Loadings", [cells], layout, keys, f"Those left of the line are kept.{cut}")


def coefficient_table(
    found: Remedies, ridges: pd.DataFrame, pcrs: pd.DataFrame, penalty: int, count: int
) -> pd.DataFrame:
    """In the original units, with ridge and the components as the sliders have them."""
    table = found.coefficients.T.iloc[:, :3].assign(
        **{
            f"Ridge, {PENALTY_NAMES[penalty]}": ridges.iloc[penalty],
            words.count(count, "component"): pcrs.iloc[count - 1],
        }
    )
    written = table.map(lambda value: "aliased" if np.isnan(value) else words.number(value, 4))
    errors = [
        *found.scores.cv_error[:3],
        found.ridge_errors.iloc[penalty],
        found.count_errors.iloc[count - 1],
    ]
    last = pd.DataFrame(
        [[words.number(error, 4) for error in errors]], ["cross-validated error"], written.columns
    )
    return pd.concat([last, written])
