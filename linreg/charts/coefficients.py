"""Coefficients and their intervals."""

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array, largest_in_order
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Key, Spec, text
from linreg.stats import inference
from linreg.stats.explain import standardized_effects
from linreg.stats.fit import Fit
from linreg.stats.verdicts import VERDICTS
from linreg.studies.overview import Answer
from linreg.studies.sampling import true_coefficients

_MOST_TERMS = 12
MOST_EFFECTS = 40


def _intervals(
    table: dict[str, Array], scale: axes.SignedScale, names: list[str], color: str, at: Array
) -> list[Spec]:
    hover = [
        f"{text(name, 60)}: {words.number(estimate, 6)}"
        + ("" if np.isnan(low) else f"<br>95%: {words.number(low, 4)} to {words.number(high, 4)}")
        for name, estimate, low, high in zip(
            names, table["estimate"], table["lower"], table["upper"], strict=True
        )
    ]
    ends = marks.strokes(scale(table["lower"]), scale(table["upper"]))
    return [
        marks.line(ends, marks.strokes(at, at), color=colors.faded(color, 0.4), width=6),
        marks.dots(scale(table["estimate"]), at, color=color, hover=hover),
    ]


def _most_telling(fit: Fit, t: Array, stressed: tuple[str, ...], most: int) -> Array:
    """The positions of the terms to draw: those stressed, the aliased ones, then the strongest."""
    strength = np.where(np.isin(fit.design.term_names, stressed), np.inf, np.nan_to_num(np.abs(t), nan=1e300))
    return largest_in_order(strength, most)


def coefficient_chart(fit: Fit, answer: Answer, stressed: tuple[str, ...]) -> Chart:
    """The exact coefficients, with a solver's and the true ones beside them."""
    estimates = inference.estimates(fit)
    shown = _most_telling(fit, estimates["t"], stressed, _MOST_TERMS)
    table = {name: values[shown] for name, values in estimates.items()}
    names, at = [fit.design.term_names[j] for j in shown], np.arange(len(shown))
    truth = true_coefficients(fit)
    known = np.empty(0) if truth is None else truth[shown]
    scale = axes.SignedScale(
        np.concatenate([table["lower"], table["upper"], table["estimate"], known]),
        np.fmax(np.abs(table["estimate"]), table["std_error"]),
    )
    traces = _intervals(table, scale, names, colors.ACCENT, at)
    keys: list[Key] = [("●", colors.ACCENT, "exact")]
    if truth is not None:
        hover = [
            f"true {text(name)}: {words.number(value, 4)}" for name, value in zip(names, known, strict=True)
        ]
        traces.append(marks.dots(scale(known), at, color=colors.INK, size=7, symbol="x-thin", hover=hover))
        keys.append(("✕", colors.INK, "true"))
    if answer.coefficients is not None and not answer.is_the_fit:
        found, color = answer.coefficients[shown], colors.SOLVER[answer.key]
        hover = [f"{answer.name}: {words.number(value, 6)}" for value in found]
        traces.append(marks.dots(scale(found), at, color=color, size=12, symbol="diamond-open", hover=hover))
        keys.append(("◇", color, answer.name))

    values = ["aliased" if np.isnan(value) else words.number(value, 4) for value in table["estimate"]]
    traces.append(
        marks.labels(
            np.full(len(at), scale.span[1]),
            at,
            text=[f"  {each}" for each in values],
            color=colors.INK,
            cliponaxis=False,
        )
    )
    layout = {
        "xaxis": scale.axis("coefficient"),
        "yaxis": axes.named(names, longest=20),
        "margin": {"l": axes.room_for(names, 20), "r": max(axes.room_for(values), 78)},
    }
    hidden = len(fit.design.columns) - len(shown)
    note = f"{words.count(hidden, 'more term is', 'more terms are')} on the Features page." if hidden else ""
    return Chart("Coefficients, 95% intervals", traces, layout, keys, note, view=(*names, scale.unit))


def effect_height(fit: Fit) -> int:
    return max(260, 110 + 28 * min(len(fit.terms), MOST_EFFECTS))


def effect_chart(fit: Fit) -> Chart:
    """Standardized effects, coloured by verdict."""
    title, offset = "Standardized effects, 95% intervals", int(fit.model.intercept)
    effects = standardized_effects(fit).reindex(fit.terms.index)
    verdicts = pd.Series("", fit.terms.index)
    for feature, verdict in zip(fit.design.features, fit.features.verdict, strict=True):
        verdicts.iloc[list(feature.terms)] = verdict
    shown = _most_telling(fit, fit.terms.t.to_numpy(), (), MOST_EFFECTS)
    effects, verdicts = effects.iloc[shown[shown >= offset]], verdicts.iloc[shown[shown >= offset]]
    if effects.estimate.isna().all():
        return Chart.absent(title, "No feature has a coefficient of its own to show.")
    sizes = np.fmax(effects.estimate.abs(), effects.upper - effects.estimate).to_numpy()
    scale = axes.SignedScale(effects.to_numpy(), np.maximum(sizes, 0.2))
    traces, keys = [], []
    for verdict in VERDICTS:
        if (at := np.flatnonzero(verdicts == verdict)).size:
            table = {name: values.to_numpy()[at] for name, values in effects.items()}
            traces += _intervals(table, scale, list(effects.index[at]), colors.VERDICT[verdict], at)
            keys.append(("●", colors.VERDICT[verdict], verdict))
    aliased = np.flatnonzero(effects.estimate.isna())
    traces.append(marks.labels(np.zeros(len(aliased)), aliased, text=[" aliased"] * len(aliased)))
    names = list(effects.index)
    layout = {
        "xaxis": scale.axis("SDs of the target for one SD of the term"),
        "yaxis": axes.named(names),
        "margin": {"l": axes.room_for(names)},
    }
    hidden = len(fit.design.columns) - offset - len(names)
    note = f"The {len(names)} strongest terms; the table has {hidden} more." if hidden else ""
    return Chart(title, traces, layout, keys, note, view=(*names, scale.unit))
