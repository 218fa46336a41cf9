"""RSS and the log-likelihood as surfaces, and what the derivation draws on them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from linreg import words
from linreg.arrays import Array, length
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec, text
from linreg.charts.contours import FLAT, NO_NOISE, RINGS, curve_chart, pin, region, rings
from linreg.charts.space import scene
from linreg.charts.valley import Valley
from linreg.stats.fit import Fit
from linreg.stats.likelihood import Bowl, minimum_norm

#: The positions of the σ slider, as multiples of the σ that fits best.
SIGMAS = 2.0 ** (np.arange(-6, 13) / 8)
BEST_SIGMA = 6
#: The positions of the user's point, as shares of the way to the picture's edge.
SHARES = np.arange(-10, 11) / 14
_GRID = 41


def valley_of(fit: Fit, bowl: Bowl) -> Valley | None:
    """None where there is no surface to draw."""
    if len(bowl.terms) < 2 or not bowl.rank:
        return None
    shortest = minimum_norm(fit)[fit.design.positions(bowl.terms)]
    on_floor = bowl.rank == 1 and bowl.distance(*shortest) <= 1e-6 * length(
        np.abs(bowl.root) @ np.abs(bowl.centre)
    )
    return Valley(bowl, shortest if on_floor else None)


def sigma_steps(bowl: Bowl) -> Array:
    return bowl.sigma_mle * SIGMAS


def share_names(valley: Valley | None) -> list[list[str]]:
    """What each step of the user's point means, across and up."""
    if valley is None:
        return [[""] * len(SHARES)] * 2
    places = np.transpose([valley.at_share(share, share) for share in SHARES])
    return [
        [words.number(at, digits) for at in axis]
        for axis in places
        for digits in [words.digits_to_tell_apart(axis)]
    ]


def coefficients_at(bowl: Bowl, valley: Valley | None, shares: tuple[float, float]) -> Array:
    """The user's point, or the optimum where there is no surface to move it on."""
    return np.array(valley.coefficients(*valley.at_share(*shares))) if valley else bowl.centre


def _you(point: Array) -> Spec:
    return marks.dots(*point, color=colors.INK, size=11 if len(point) == 2 else 5, symbol="diamond")


def surface_chart(
    bowl: Bowl, valley: Valley | None, shares: tuple[float, float], sigma: float | None, solid: bool
) -> Chart:
    """The RSS, or with a `sigma` the log-likelihood; as contours, or `solid` in three dimensions."""
    title, color = ("RSS", colors.WARM) if sigma is None else ("Log-likelihood", colors.ACCENT)
    height: Callable[[Array], Array] = (
        bowl.rss_at if sigma is None else partial(bowl.log_likelihood_at, sigma=sigma)
    )
    if not bowl.rank or sigma == 0:
        return Chart.absent(title, NO_NOISE if bowl.rank else FLAT)
    if valley is None:
        return curve_chart(title, bowl, height)
    point = valley.at_share(*shares)
    here = float(height(valley.distance(*point)))
    best, keys = float(height(np.zeros(()))), [("◆", colors.INK, "your point")]
    digits = words.digits_to_tell_apart([here, best], 4)
    note = f"{words.number(here, digits)} at your point; {words.number(best, digits)} at the optimum. {valley.note}"
    if not solid:
        inner, named = region(valley, color)
        traces = [*rings(valley, height, RINGS * valley.radius, color), *inner, _you(point)]
        return Chart(title, traces, valley.layout, named + keys, note, valley.view)

    x, y = (np.linspace(*span, _GRID) for span in valley.spans)
    distances = valley.distance(*np.meshgrid(x, y))
    # The axis holds every σ on offer, so that the surface is seen to rise and sink.
    reach = np.array([0, distances.max()])
    span = axes.steady(height(reach) if sigma is None else bowl.log_likelihood_at(reach, bowl.sigma_mle))
    if sigma is not None:
        span = axes.steady(span, bowl.log_likelihood_at(0, sigma_steps(bowl)))
    shade = [[0, color], [1, colors.RULE]]
    sheet: Spec = {
        "type": "surface",
        "x": x,
        "y": y,
        "z": height(distances),
        "surfacecolor": distances,
        "colorscale": shade,
    }
    sheet |= {
        "showscale": False,
        "opacity": 0.85,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.9, "diffuse": 0.3},
    }
    floor = valley.centre[:, None] if bowl.rank == 2 else valley.contour(0)
    top = (*floor, np.full(floor.shape[1], best))
    traces = [
        sheet,
        (marks.dots(*top, color=color, size=5) if bowl.rank == 2 else marks.line(*top, color=color, width=6)),
    ]
    traces.append(marks.line(*np.repeat(valley.centre[:, None], 2, 1), span, color=colors.MUTED))
    titles = [
        each.removeprefix("along the valley: ").removeprefix("coefficient of ") for each in valley.titles
    ]
    layout = scene([*titles, title], [*valley.spans, span], (1.35, -1.5, 0.55))
    return Chart(
        title,
        [*traces, _you(np.append(point, here))],
        layout,
        [("│", colors.MUTED, "optimum"), *keys],
        note,
        valley.view,
    )


def sigma_chart(bowl: Bowl, sigma: float) -> Chart:
    """The log-likelihood over one coefficient and σ."""
    title = "A coefficient against σ"
    if not bowl.misfit or not bowl.rank:
        return Chart.absent(title, FLAT if bowl.misfit else NO_NOISE)
    best, reach = bowl.sigma_mle, 2.5 * bowl.sigma_unbiased / abs(bowl.root[0, 0])
    across = axes.steady(bowl.centre[0] + 1.7 * reach * np.array([-1, 1]))
    up = axes.steady(best * np.exp(np.array([-2.6, 3.4]) / math.sqrt(bowl.n)), bowl.sigma_unbiased * 1.001)
    sigmas = np.linspace(max(up[0], best / 20), up[1], 200)
    shortfall = bowl.log_likelihood_at(0) - bowl.log_likelihood_at(0, sigmas)
    traces = []
    for standard_errors in 4, 3, 2, 1:
        # How far the coefficient can move, at each σ, before the log-likelihood has dropped this much.
        spare = standard_errors**2 / 2 - shortfall
        inside = np.convolve(spare > 0, np.ones(3), "same") > 0
        at = sigmas[inside]
        half = at * np.sqrt(2 * np.maximum(spare[inside], 0)) / abs(bowl.root[0, 0])
        outline = bowl.centre[0] + np.append(half, -half[::-1]), np.append(at, at[::-1])
        traces.append(marks.area(*outline, color=colors.ACCENT, opacity=0.1))
    traces += [
        marks.dots(bowl.centre[0], best),
        marks.dots(bowl.centre[0], bowl.sigma_unbiased, color=colors.WARM, symbol="circle-open", size=10),
    ]
    digits = words.digits_to_tell_apart([best, bowl.sigma_unbiased], 4)
    keys = [
        ("●", colors.ACCENT, f"√(RSS/n) = {words.number(best, digits)}"),
        ("◯", colors.WARM, f"√(RSS/(n−p)) = {words.number(bowl.sigma_unbiased, digits)}"),
    ]
    layout = {
        "xaxis": axes.axis(f"coefficient of {text(bowl.terms[0])}", across),
        "yaxis": axes.axis("σ", (sigmas[0], sigmas[-1])),
        "shapes": [marks.rule("y", sigma)],
    }
    note = "The likelihood peaks at σ̂² = RSS/n, too small on average: the fit has used up p of the n rows."
    return Chart(title, traces, layout, keys, note, bowl.terms)


def gradient_chart(bowl: Bowl, valley: Valley | None, shares: tuple[float, float]) -> Chart:
    title = "RSS"
    if valley is None:
        return curve_chart(title, bowl, bowl.rss_at) if bowl.rank else Chart.absent(title, FLAT)
    point = valley.at_share(*shares)
    traces = [*rings(valley, bowl.rss_at, RINGS * valley.radius, colors.MUTED), valley.floor()]
    keys = [("●" if bowl.rank == 2 else "━", colors.ACCENT, "optimum")]
    sizes, vectors = bowl.axes()
    middle = valley.centre if valley.anchor is None else valley.place(*valley.anchor)
    for size, vector, color, name in zip(
        sizes, vectors, (colors.GREEN, colors.VIOLET), ("steep", "flat"), strict=True
    ):
        if size:
            # An eigenvector is as long as the contour that it reaches.
            along = valley.direction(vector, flat=name == "flat")
            tip = along / valley.distance(*(valley.centre + along)) * valley.radius * RINGS[-2]
            traces.append(marks.line(*np.transpose([middle - tip, middle + tip]), color=color, width=2.5))
            keys.append(("━", color, f"{name} eigenvector"))
    if valley.anchor is not None:
        traces.append(pin(valley, valley.anchor, "minimum norm", colors.VIOLET, "star", 15)[0])
        keys.append(("★", colors.VIOLET, "minimum norm"))
    uphill = bowl.uphill(*valley.coefficients(*point))
    arrows = [marks.arrow(point, point + 0.3 * valley.direction(uphill), colors.WARM)] if uphill.any() else []
    keys += [("◆", colors.INK, "your point"), ("→", colors.WARM, "gradient")]
    note = f"The axes differ in scale, so right angles look skewed. {valley.note}"
    return Chart(
        title, [*traces, _you(point)], valley.layout | {"annotations": arrows}, keys, note, valley.view
    )
