"""How accurate the solvers are, on this data and as κ grows."""

import math
from functools import partial

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import largest_in_order
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Key, Spec, text
from linreg.charts.digits import brief_failure
from linreg.solvers.precision import most_digits, unit_roundoff
from linreg.solvers.table import SOLVERS
from linreg.stats.printing import written
from linreg.studies.lab import Examination
from linreg.studies.solver_sweep import sweep_slopes

_MOST_TERMS = 16


def solver_lines(
    table: pd.DataFrame, x: str, y: str, picked: str, names: dict[str, str]
) -> tuple[list[Spec], list[Key]]:
    """A line for each solver that has values in the column `y`."""
    traces, keys = [], []
    for key, rows in table.groupby("solver", sort=False):
        if rows[y].notna().any():
            color = colors.SOLVER.get(key, colors.INK)
            hover, width = f"{names[key]}<br>%{{x:.3~g}}: %{{y:.2~g}}", 3.5 if key == picked else 1.5
            dash = "dash" if key not in SOLVERS or SOLVERS[key].forms_gram else None
            traces.append(marks.line(rows[x], rows[y], color=color, width=width, dash=dash, hover=hover))
            keys.append(("╍" if dash else "━", color, names[key]))
    return traces, keys


def sweep_chart(sweep: pd.DataFrame, measure: str, found: Examination, precision: str, picked: str) -> Chart:
    """`measure` is "error" or "orthogonality". The current data is a column of markers."""
    u, last = unit_roundoff(precision), math.ceil(math.log10(sweep.condition.max()))
    floor, ceiling = math.log10(u), 1.0
    clipped = sweep.assign(**{measure: sweep[measure].clip(u, 10**ceiling)})
    traces, keys = solver_lines(
        clipped, "condition", measure, picked, {key: each.name for key, each in SOLVERS.items()}
    )
    for power, name in (1, "κu"), (2, "κ²u"):
        end = min(last, (ceiling - floor) / power)
        traces.insert(
            0, marks.line([1, 10**end], [u, u * 10 ** (end * power)], color=colors.MUTED, width=1, dash="dot")
        )
        traces.append(
            marks.labels(
                10 ** (end * 0.8), u * 10 ** (end * 0.8 * power), text=[f"{name}  "], place="top left"
            )
        )
    if measure == "error" and len(broken := sweep[sweep.breakdowns > 0]):
        heights = 10 ** (ceiling - floor / 60 * (1 + pd.factorize(broken.solver)[0]))
        hover = [
            f"{SOLVERS[key].name} broke down in {share:.0%} of trials"
            for key, share in broken[["solver", "breakdowns"]].to_numpy()
        ]
        traces.append(
            marks.dots(
                broken.condition,
                heights,
                color=list(broken.solver.map(colors.SOLVER)),
                size=6,
                symbol="x-thin",
                hover=hover,
            )
        )
        keys.append(("✕", colors.MUTED, "breakdown"))

    kappa, here = found.scores.attrs["condition"], found.scores[measure].dropna()
    at = min(np.nan_to_num(kappa, nan=1.0), 10.0**last)
    hover = [f"{SOLVERS[key].name} on this data: {words.number(value, 2)}" for key, value in here.items()]
    paint = [colors.SOLVER[key] for key in here.index]
    traces.append(
        marks.dots(np.full(len(here), at), here.clip(u, 10**ceiling), color=paint, size=9, hover=hover)
    )
    keys.append(("●", colors.MUTED, "this data"))
    layout = {
        "xaxis": axes.log_axis("condition number κ", -last / 50, last * 1.02),
        "yaxis": axes.log_axis(
            "relative error" if measure == "error" else "‖QᵀQ − I‖", floor * 1.03, ceiling - floor / 11
        ),
        "shapes": [marks.rule("x", at, colors.INK, "solid")],
    }
    slopes = sweep_slopes(sweep, precision)[measure].dropna()
    named = (
        ["inverse", "householder"]
        if measure == "error"
        else ["gram_schmidt", "modified_gram_schmidt", "householder"]
    )
    fitted = words.listing(f"{slopes[key]:z.1f} for {SOLVERS[key].name}" for key in named if key in slopes)
    notes = [
        "Lines are generated problems; dashed ones form XᵀX." if measure == "error" else "",
        f"The slope is {fitted}." * bool(fitted),
        f"This data's κ, {words.number(kappa, 2)}, lies beyond the axis." * bool(kappa > at),
    ]
    title = "Error against κ" if measure == "error" else "Loss of orthogonality"
    return Chart(title, traces, layout, keys, " ".join(notes), (precision,))


def budget_chart(found: Examination, precision: str, picked: str) -> Chart:
    """Noise, rounding of the input and each algorithm's error, on one scale."""
    errors, u = found.budget.error, unit_roundoff(precision)
    names = [
        "Noise in the data",
        f"Rounding to {precision}",
        *(SOLVERS[key].name for key in errors.index[2:]),
    ]
    paint = [
        colors.INK,
        colors.MUTED,
        *(colors.faded(colors.SOLVER[key], 1 if key == picked else 0.5) for key in errors.index[2:]),
    ]
    said = []
    for key, error in errors.items():
        failure = found.scores.failure.get(key)
        said.append(
            " "
            + (
                brief_failure(failure)
                if failure
                else "overflow"
                if np.isinf(error)
                else words.number(error, 2)
            )
        )
    low = math.floor(math.log10(u)) - 1
    lengths = errors.replace(np.inf, np.nan).fillna(0).clip(10.0**low, 10).to_numpy()
    traces = [
        marks.bars(lengths, paint),
        marks.labels(lengths, np.arange(len(names)), text=said, cliponaxis=False),
    ]
    layout = {
        "xaxis": axes.log_axis("relative error", low, 1, fixedrange=True),
        "yaxis": axes.named(names),
        "margin": {"l": axes.room_for(names), "r": 56},
        "shapes": [marks.rule("x", lengths[0], colors.INK)] * bool(errors["noise"] > 0),
    }
    note = "The noise is the size of the standard errors. An error far to its left changes no conclusion."
    return Chart("Three sources of error", traces, layout, note=note)


def by_coefficient_chart(found: Examination, terms: tuple[str, ...], precision: str) -> Chart:
    title, digits = "Correct digits of each coefficient", found.scores.coefficient_digits.dropna()
    if digits.empty:
        why = "The coefficients are not unique at deficient rank, so the fitted values are scored instead."
        return Chart.absent(title, why if found.scores.digits.notna().any() else "No solver gave an answer.")
    table = np.vstack(list(digits))
    shown = largest_in_order(-table.sum(axis=0), _MOST_TERMS)
    names, rows = [terms[j] for j in shown], [SOLVERS[key].name for key in digits.index]
    hover = [[f"{row}, {text(name)}" for name in names] for row in rows]
    cells = marks.heatmap(
        table[:, shown],
        colors.SEQUENTIAL,
        0,
        most_digits(precision) * 1.7,
        "%{customdata}: %{z:.1f}",
        np.char.mod("%.0f", table[:, shown]),
    )
    layout = {
        "xaxis": axes.named(names, downward=False, longest=12, automargin=True),
        "yaxis": axes.named(rows),
        "margin": {"l": axes.room_for(rows)},
    }
    note = f"The {_MOST_TERMS} least accurate terms." * (len(terms) > _MOST_TERMS)
    return Chart(title, [cells | {"customdata": hover}], layout, note=note)


def score_table(found: Examination) -> pd.DataFrame:
    scores = found.scores

    two_digits = partial(words.number, digits=2)

    columns = {
        "forms XᵀX": [
            "yes" if SOLVERS[key].forms_gram else "unrounded" if key == "exact" else "no"
            for key in scores.index
        ],
        "correct digits": written(scores.digits, "{:.1f}".format, "none"),
        "backward error": written(scores.backward_error, two_digits),
        "excess RSS": written(scores.excess_rss, two_digits),
        "‖QᵀQ − I‖": written(scores.orthogonality, two_digits),
        "remark": [
            failure or remark or "" for failure, remark in zip(scores.failure, scores.remark, strict=True)
        ],
    }
    return pd.DataFrame(columns).rename(index=lambda key: SOLVERS[key].name)


def duel_chart(duel: pd.DataFrame, precision: str) -> Chart:
    spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(duel))
    traces = [
        marks.dots(
            duel[key], place + spread, color=colors.faded(colors.SOLVER[key], 0.7), hover="%{x:.1f} digits"
        )
        for place, key in enumerate(duel.columns)
    ]
    layout = {
        "xaxis": axes.axis("correct digits", (-0.3, most_digits(precision) + 0.3)),
        "yaxis": axes.named([SOLVERS[key].name for key in duel.columns]),
    }
    won, lost = int((duel.inverse > duel.lu).sum()), int((duel.inverse < duel.lu).sum())
    note = f"Over {words.count(len(duel), 'shuffle')} of the rows, the inverse did better {won} times and LU {lost}."
    return Chart("LU against the inverse", traces, layout, note=note)
