"""The log-likelihood, or the RSS, over two coefficients."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Key, Spec, text
from linreg.charts.valley import Valley
from linreg.stats.fit import Fit
from linreg.stats.likelihood import Bowl, bowl
from linreg.studies.overview import Answer
from linreg.studies.sampling import true_coefficients

#: Contours lie at these multiples of the 95% region's radius.
RINGS = np.array([6.0, 3.8, 2.2])
NO_NOISE = "The fit is perfect, so σ̂ is 0 and the likelihood has no maximum."
FLAT = "The other terms can imitate these exactly, so every value fits equally well. Choose other terms."


def rings(
    valley: Valley, height: Callable[[Array], Array], radii: Array, color: str = colors.ACCENT
) -> list[Spec]:
    """Shaded contours at these distances, labelled with the `height` there."""
    traces = [marks.area(*valley.contour(radius), color=color, opacity=0.09) for radius in radii]
    # Labels go up the steepest side, where the contours are all in sight.
    steepest = np.linalg.svd(valley.root * valley.half)[2][0] * valley.half
    steepest *= np.sign(steepest[1] or 1) / valley.distance(*(valley.centre + steepest))
    spots = valley.centre[:, None] + np.outer(steepest, radii)
    room = np.abs(np.diff(radii, append=valley.radius))[:, None] * np.abs(steepest / valley.half)
    heights = height(radii)
    inside = np.array([not valley.pinned(spot + (spot - valley.centre) / 20)[1] for spot in spots.T])
    legible = (room.max(axis=1) > 0.11) & np.isfinite(heights) & inside
    if not legible.any() and inside.any():
        legible[inside.argmax()] = np.isfinite(heights[inside.argmax()])
    digits = words.digits_to_tell_apart(heights[legible])
    names = [words.number(value, digits) for value in heights[legible]]
    return [*traces, marks.labels(*spots[:, legible], text=names, place="middle center")]


def region(valley: Valley, color: str = colors.ACCENT) -> tuple[list[Spec], list[Key]]:
    """The optimum, inside its 95% confidence region if there is any noise."""
    keys = [("●" if valley.bowl.rank == 2 else "━", color, "optimum")]
    if not valley.bowl.misfit:
        return [valley.floor(color)], keys
    edge = marks.area(*valley.contour(valley.bowl.confidence_radius), color=color, opacity=0.14, outline=1.5)
    return [edge, valley.floor(color)], [*keys, ("◯", color, "95% region")]


def pin(valley: Valley, at: Any, name: str, color: str, symbol: str, size: int) -> tuple[Spec, bool]:
    """A marker for some coefficients, and whether it stands at the edge for a point beyond."""
    point, moved = valley.pinned(valley.place(*at))
    hover = f"{name}: {', '.join(words.number(value, 5) for value in at)}"
    return marks.dots(*point, color=color, size=size, symbol=symbol, hover=hover), moved


def truth_of(fit: Fit, terms: tuple[str, ...]) -> Array | None:
    truth = true_coefficients(fit)
    return None if truth is None else truth[fit.design.positions(terms)]


def likelihood_chart(fit: Fit, terms: tuple[str, ...], answer: Answer) -> Chart:
    """The contours with the other coefficients profiled out, and where a solver landed."""
    found, truth = bowl(fit, *terms), truth_of(fit, terms)
    title = "RSS (a perfect fit)" if fit.perfect else "Log-likelihood"
    landed = (
        None
        if answer.coefficients is None or answer.is_the_fit
        else answer.coefficients[fit.design.positions(terms)]
    )
    if not found.rank:
        return Chart.absent(title, FLAT)
    height: Callable[[Array], Array] = found.rss_at if fit.perfect else found.log_likelihood_at
    if len(terms) == 1:
        return curve_chart(title, found, height, None if landed is None else (answer, landed))
    valley = Valley(found, truth)
    inner, keys = region(valley)
    traces, note = [*rings(valley, height, RINGS * valley.radius), *inner], valley.note
    if truth is not None:
        traces.append(pin(valley, truth, "true", colors.INK, "x-thin", 7)[0])
        keys.append(("✕", colors.INK, "true"))
    if landed is not None:
        marker, moved = pin(valley, landed, answer.name, colors.SOLVER[answer.key], "diamond-open", 12)
        traces.append(marker)
        keys.append(("◇", colors.SOLVER[answer.key], answer.name + " (off the chart)" * moved))
    return Chart(title, traces, valley.layout, keys, note, valley.view)


def curve_chart(
    title: str, found: Bowl, at_distance: Callable[[Array], Array], landed: tuple[Answer, Array] | None = None
) -> Chart:
    """For a bowl over a single coefficient."""

    def height(w: Array) -> Array:
        return at_distance(found.distance(w))

    reach = found.confidence_radius / abs(found.root[0, 0]) or abs(found.centre[0]) / 20
    span = axes.steady(found.centre[0] + 3 * reach * np.array([-1, 1]))
    w, inside = np.linspace(*span, 80), found.centre[0] + reach * np.linspace(-1, 1, 30)
    traces = [marks.line(w, height(w), hover="%{x}: %{y}"), marks.dots(found.centre, height(found.centre))]
    keys = [("●", colors.ACCENT, "optimum")]
    if found.misfit:
        traces.append(marks.line(inside, height(inside), color=colors.faded(colors.ACCENT, 0.35), width=8))
        keys.append(("━", colors.faded(colors.ACCENT, 0.35), "95% interval"))
    if landed is not None:
        answer, at = landed[0], np.clip(landed[1], *span)
        color = colors.SOLVER[answer.key]
        traces.append(marks.dots(at, height(at), color=color, size=12, symbol="diamond-open"))
        keys.append(("◇", color, answer.name))
    layout = {
        "xaxis": axes.axis(f"coefficient of {text(found.terms[0])}", span),
        "yaxis": axes.axis(title, axes.steady(height(w))),
    }
    return Chart(title, traces, layout, keys, "With one coefficient, the surface is a curve.", found.terms)
