"""The fit in three dimensions: as a plane through points, and as a projection of vectors."""

from itertools import pairwise
from typing import Any

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec, text
from linreg.charts.rows import cloud, thinning_note
from linreg.stats import geometry, scatter
from linreg.stats.fit import Fit
from linreg.stats.likelihood import Bowl
from linreg.studies.sampling import Refits

PLANES = 12
ONE_TERM = "This picture needs two terms, and the model has one."
_SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def scene(titles: Any, spans: Any, eye: tuple[float, float, float], visible: bool = True) -> Spec:
    """The layout of a 3-D chart."""
    style = {
        "gridcolor": colors.RULE,
        "nticks": 5,
        "showspikes": False,
        "visible": visible,
    }
    named = {
        f"{name}axis": axes.axis(
            title, span, automargin=None, ticklabeloverflow=None, tickfont={"size": 10}, **style
        )
        | {"title": {"text": title}}
        for name, title, span in zip("xyz", titles, spans, strict=True)
    }
    centre = (0, 0, -0.14) if visible else (0.1, 0, -0.05)
    camera = {"eye": dict(zip("xyz", eye, strict=True)), "center": dict(zip("xyz", centre, strict=True))}
    shape = {"aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.8}}
    return {
        "scene": {**named, **shape, "camera": camera, "bgcolor": colors.PAPER},
        "margin": dict.fromkeys("lrtb", 0),
    }


def _sheet(corners: Array, color: str, opacity: float) -> Spec:
    """A flat convex polygon."""
    fan = np.arange(1, len(corners) - 1)
    triangles = {"i": 0 * fan, "j": fan, "k": fan + 1}
    flat = {"ambient": 1, "diffuse": 0, "specular": 0}
    where = dict(zip("xyz", corners.T, strict=True))
    return {
        "type": "mesh3d",
        **where,
        **triangles,
        "color": color,
        "opacity": opacity,
        "lighting": flat,
        "hoverinfo": "skip",
    }


def _plane_in_box(slopes: Array, reach: Array) -> Array:
    """The corners of the part of z = slopes·(x, y) that lies within ±reach."""
    floor = _SQUARE * reach[:2]
    corners = list(np.column_stack([floor, floor @ slopes]))
    for side in (1, -1):
        kept = []
        for start, end in pairwise([*corners, corners[0]]):
            over_start, over_end = side * start[2] - reach[2], side * end[2] - reach[2]
            if over_start <= 0:
                kept.append(start)
            if (over_start <= 0) != (over_end <= 0):
                cut = start + (end - start) * (over_start / (over_start - over_end))
                kept.append(np.append(cut[:2], side * reach[2]))
        corners = kept
    return np.array(corners)


def _outlines(polygons: list[Array]) -> Array:
    return np.vstack(
        [part for corners in polygons for part in (corners, corners[:1], np.full((1, 3), np.nan))]
    ).T


def plane_chart(fit: Fit, bowl: Bowl, refits: Refits, stressed: int) -> Chart:
    """The planes of several refits, one of them stressed."""
    title = "The fitted plane, over refits"
    if len(bowl.terms) < 2 or not bowl.rank:
        return Chart.absent(title, ONE_TERM if bowl.rank else "The other terms explain these two exactly.")
    rows = scatter.thin([fit.residuals], 300)
    points = geometry.partial_points(fit, bowl.terms, rows)
    reach = np.array([axes.around_zero(values)[1] for values in points.T])
    if bowl.rank == 2:
        slopes = refits.coefficients[:PLANES, fit.design.positions(bowl.terms)]
        note = f"Each plane fits {'fresh noise' if refits.fresh_noise else 'a resample of the rows'}."
        if (np.abs(slopes) @ reach[:2]).min() > 20 * reach[2]:
            first, second = (words.number(each) for each in slopes[stressed])
            note += f" All stand nearly upright: this one's slopes are {first} and {second}."
    else:
        free = bowl.axes()[1][1]
        turns = np.tan(np.linspace(-1.3, 1.3, PLANES)) * reach[2] / (np.abs(free) @ reach[:2])
        slopes = bowl.centre + np.outer(turns, free)
        note = "The points lie over one line, and every plane through it fits equally well."
    planes = [_plane_in_box(each, reach) for each in slopes]
    traces = [
        cloud(fit, rows, *points.T, color=colors.INK),
        marks.dots(*points.T[:2], np.full(len(rows), -reach[2]), color=colors.RULE, size=2.5),
        marks.line(*_outlines(planes), color=colors.PALE, width=2),
        marks.line(*_outlines([planes[stressed]]), width=4),
        _sheet(planes[stressed], colors.ACCENT, 0.3),
    ]
    titles = [text(name, 16) for name in (*bowl.terms, fit.model.target)]
    keys = [("●", colors.INK, "rows"), ("●", colors.RULE, "their shadow")]
    layout = scene(titles, [(-each, each) for each in reach], (1.8, 1.05, 0.6))
    return Chart(title, traces, layout, keys, f"{note} {thinning_note(fit, rows)}", bowl.terms)


def vector_chart(fit: Fit, bowl: Bowl) -> Chart:
    title = "The columns as vectors"
    if len(bowl.terms) < 2 or not np.abs(bowl.root).sum(axis=0).all():
        return Chart.absent(
            title, ONE_TERM if len(bowl.terms) < 2 else "The other terms leave nothing of one of these two."
        )
    found, origin = geometry.vectors(bowl), np.zeros(3)
    shadow = found.target * [1, 1, 0]
    turn = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    traces = [
        _sheet(np.column_stack([np.cos(turn), np.sin(turn), 0 * turn]), colors.MUTED, 0.12 * (bowl.rank == 2))
    ]
    arrows = [
        (found.first, colors.GREEN),
        (found.second, colors.VIOLET),
        (found.target, colors.INK),
        (shadow, colors.ACCENT),
    ]
    traces += [marks.line(*np.transpose([origin, tip]), color=color, width=6) for tip, color in arrows]
    tips, paint = np.transpose([tip for tip, _ in arrows]), [color for _, color in arrows]
    names = [*(text(name, 16) for name in (*bowl.terms, fit.model.target)), "fitted"]
    places = ["middle right", "top right", "top center", "bottom left"]
    traces += [
        marks.dots(*tips, color=paint, size=4),
        marks.labels(*tips, text=names, color=paint, place=places),
    ]
    traces.append(marks.line(*np.transpose([shadow, found.target]), color=colors.WARM, width=5))
    # The mark of a right angle, and the arc between the two columns.
    back, up = -0.08 * shadow / (np.linalg.norm(shadow) or 1), np.array([0, 0, min(0.08, found.target[2])])
    traces.append(
        marks.line(*np.transpose([shadow + back, shadow + back + up, shadow + up]), color=colors.WARM)
    )
    arc = np.linspace(0, np.arctan2(found.second[1], found.second[0]), 16)
    traces.append(marks.line(0.3 * np.cos(arc), 0.3 * np.sin(arc), 0 * arc, color=colors.MUTED, width=3))
    note = (
        f"The columns' lines are {words.angle(found.angle)} apart, drawn at unit length. The residual stands at "
        f"a right angle to their {'plane' if bowl.rank == 2 else 'common line'}."
    )
    layout = scene("xyz", [(-1.1, 1.1), (-1.1, 1.1), (-0.66, 1.1)], (0.5, -0.9, 0.62), visible=False)
    keys = [("━", colors.ACCENT, "projection"), ("━", colors.WARM, "residual")]
    return Chart(title, traces, layout, keys, note, bowl.terms)


def partialled_note(fit: Fit, terms: tuple[str, ...]) -> str:
    others = [name for name in fit.design.term_names if name not in terms]
    if others == ["Intercept"]:
        return "Everything is measured from its mean."
    return (
        f"Shown with {words.names(others, 5)} partialled out: each axis is what those leave unexplained."
        * bool(others)
    )
