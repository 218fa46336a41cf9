"""A solver at work: its matrices, its source, and its basic move in the plane."""

import html
import math

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec
from linreg.studies.solver_lessons import LauchliRounding, plane_moves
from linreg.studies.solver_trace import Listing

#: The directions of the first column, in degrees.
ANGLES = np.arange(10, 171, 5)
_SECOND = np.array([0.25, 0.85])
_SYMBOLS = {"beta": "β", "inverse": "A⁻¹"}


def arrays_html(arrays: dict[str, Array], active: dict[str, Array]) -> str:
    """Each array as a table, with the entries that just changed stressed and the zeros faint."""

    def cell(value: float, changed: bool) -> str:
        return f'<td class="{"lr-active " * changed}{"lr-zero" * (value == 0)}">{words.number(value)}</td>'

    tables = []
    for name, array in arrays.items():
        values, mask = (each.reshape(len(array), -1).tolist() for each in (array.astype(float), active[name]))
        rows = "".join(f"<tr>{''.join(map(cell, *row))}</tr>" for row in zip(values, mask, strict=True))
        tables.append(f"<table><caption>{html.escape(_SYMBOLS.get(name, name))}</caption>{rows}</table>")
    return f'<div class="lr-arrays">{"".join(tables)}</div>'


def listing_html(listing: Listing) -> str:
    """The running source, with the statements that only report a step folded to one line."""
    folded = {number: span for span in listing.reports for number in span}
    lines = []
    for number, line in enumerate(listing.lines):
        if number not in folded:
            lines.append(
                f'<div class="{"lr-active" * (number in listing.running)}">{html.escape(line) or " "}</div>'
            )
        elif number == folded[number].start:
            lines.append(f'<div class="lr-zero">{html.escape(line.partition("(")[0])}(…)</div>')
    path = listing.module.replace(".", "/") + ".py"
    return f'<div class="lr-source" tabindex="0"><div class="lr-zero"># {path}</div>{"".join(lines)}</div>'


def move_charts(degrees: float) -> dict[str, Chart]:
    """What a projection, a reflection and a rotation do to two columns, a and b."""
    turn = math.radians(degrees)
    a, origin = np.array([math.cos(turn), math.sin(turn)]), np.zeros(2)
    moves = plane_moves(a, _SECOND)

    def picture(title: str, key: str, guide: Spec, note: str) -> Chart:
        after = moves.loc[key]
        tips = [(a, "a", colors.MUTED), (_SECOND, "b", colors.MUTED), (after.b, "b′", colors.SOLVER[key])]
        tips += [(after.a, "a′", colors.SOLVER[key])] * (key != "modified_gram_schmidt")
        ends = np.array([tip * (1 + 0.14 / (np.linalg.norm(tip) or 1)) for tip, _, _ in tips]).T
        names = marks.labels(
            *ends, text=[name for _, name, _ in tips], color=[c for *_, c in tips], place="middle center"
        )
        bare = {
            "showticklabels": False,
            "showgrid": False,
            "zeroline": True,
            "zerolinecolor": colors.GRID,
            "fixedrange": True,
        }
        layout = {
            "xaxis": axes.axis("", (-1.25, 1.25), **bare),
            "yaxis": axes.axis("", (-1.25, 1.25), scaleanchor="x", **bare),
            "annotations": [marks.arrow(origin, tip, color) for tip, _, color in tips],
            "margin": dict.fromkeys("lrtb", 4),
        }
        return Chart(title, [guide, names], layout, note=note)

    def dashed(points: object) -> Spec:
        return marks.line(*np.transpose(np.asarray(points)), color=colors.MUTED, width=1, dash="dash")

    left = moves.b["modified_gram_schmidt"]
    mirror = (a + moves.a["householder"]) / np.linalg.norm(a + moves.a["householder"]) * 1.2
    arc = np.linspace(turn, math.atan2(*moves.a["givens"][::-1]), 24)
    return {
        "projection": picture(
            "Gram-Schmidt projects",
            "modified_gram_schmidt",
            dashed([_SECOND, left]),
            "b loses its part along a. If the two nearly agree, little but rounding is left.",
        ),
        "reflection": picture(
            "Householder reflects",
            "householder",
            dashed([-mirror, mirror]),
            "The dashed mirror sends a onto an axis. No length changes, so no error grows.",
        ),
        "rotation": picture(
            "Givens rotates",
            "givens",
            dashed(np.column_stack([np.cos(arc), np.sin(arc)])),
            "The plane turns until a lies on an axis. Again no length changes.",
        ),
    }


def lauchli_html(found: LauchliRounding) -> str:
    """The diagonal entry as it should be, over the one that is stored, with the wrong digits stressed."""
    true, stored = (f"{value:.22f}" for value in (found.true_diagonal, found.stored_diagonal))
    agreed = next(
        (place for place, pair in enumerate(zip(true, stored, strict=True)) if pair[0] != pair[1]), len(true)
    )
    return (
        f'<div class="lr-source"><div>1 + ε²  {true}</div>'
        f'<div>stored  {stored[:agreed]}<span class="lr-active">{stored[agreed:]}</span></div></div>'
    )


def lauchli_reading(found: LauchliRounding, precision: str) -> str:
    if found.singular:
        return (
            f"ε² has fallen off the end of {precision}. XᵀX is stored as all ones: singular, though X is not."
        )
    kept = float((found.stored_diagonal - 1) / (found.true_diagonal - 1))
    error = words.number(abs(kept - 1) * 100, 2)
    return f"Only ε² tells the columns of XᵀX apart, and {precision} stores it with an error of {error}%."
