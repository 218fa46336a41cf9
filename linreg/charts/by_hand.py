"""A line that the user moves, with its squares, its Gaussians and its scores."""

import math

import numpy as np

from linreg import words
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.charts.contours import NO_NOISE
from linreg.charts.rows import cloud
from linreg.stats.densities import LinePicture
from linreg.stats.fit import Fit

#: The positions of Tilt and Lift, in spreads of the cloud.
MOVES = np.arange(-20, 21) / 20
BEST = len(MOVES) // 2
_MOST_SQUARES, _BELLS = 25, 4
_SHAPE = 0.72


def line_chart(fit: Fit, term: str, picture: LinePicture, slope: float, height: float) -> Chart:
    rows = np.sort(
        np.random.default_rng(0).choice(fit.design.n, min(fit.design.n, _MOST_SQUARES), replace=False)
    )
    x, y, bowl = picture.x[rows], picture.y[rows], picture.bowl
    across, up = (
        axes.steady(x, x + np.ptp(x) / 12),
        axes.steady(y + bowl.sigma_mle, y - bowl.sigma_mle),
    )
    # How many units of x look as long as one of y.
    aspect = (across[1] - across[0]) / (up[1] - up[0]) * _SHAPE

    def on_line(at: object) -> np.ndarray:
        return height + slope * (np.asarray(at) - picture.pivot)

    gaps = y - on_line(x)
    far = x + np.abs(gaps) * aspect * np.where((gaps > 0) == (slope > 0), -1, 1)
    squares = marks.area(
        marks.strokes(x, far, far, x),
        marks.strokes(y, y, y - gaps, y - gaps),
        color=colors.WARM,
        opacity=0.12,
        outline=0.6,
    )
    ends = np.array(across) + (across[1] - across[0]) * np.array([-1, 1])
    traces = [squares, marks.line(ends, on_line(ends), width=2.5), cloud(fit, rows, x, y, color=colors.INK)]
    keys = [("■", colors.faded(colors.WARM, 0.5), "squared residual")]
    if bowl.misfit:
        spots = x.min() + np.ptp(x) * np.linspace(0.05, 0.95, _BELLS)
        chosen = np.unique(np.abs(x - spots[:, None]).argmin(axis=1))
        weights = fit.design.weights
        sigma = bowl.sigma_mle / (np.ones(len(chosen)) if weights is None else weights.root[rows[chosen]])
        z, width = np.linspace(-2.6, 2.6, 31), (across[1] - across[0]) / 14
        bells = marks.strokes(*(x[chosen] + width * math.exp(-(each**2) / 2) for each in z))
        traces.append(
            marks.area(
                bells,
                marks.strokes(*(on_line(x[chosen]) + sigma * each for each in z)),
                color=colors.ACCENT,
                opacity=0.18,
                outline=1,
            )
        )
        density = width * np.exp(-((gaps[chosen] / sigma) ** 2) / 2)
        traces.append(
            marks.line(
                marks.strokes(x[chosen], x[chosen] + density), marks.strokes(y[chosen], y[chosen]), width=3
            )
        )
        keys.append(("◗", colors.faded(colors.ACCENT, 0.6), "Gaussian"))
        keys.append(("━", colors.ACCENT, "a point's density"))
    adjusted = len(fit.design.columns) > 1 + fit.model.intercept
    layout = {
        "xaxis": axes.axis(text(term) + ", adjusted for the other terms" * adjusted, across),
        "yaxis": axes.axis(
            text(fit.model.target) + ", adjusted" * adjusted, up, scaleanchor="x", scaleratio=aspect
        ),
    }
    note = f"{len(rows)} rows are drawn, at random; the scores count all {fit.design.n:,}." * (
        len(rows) < fit.design.n
    )
    return Chart("Your line", traces, layout, keys, note, (term,))


def score_chart(picture: LinePicture, slope: float, height: float, score: str) -> Chart:
    """ "RSS" or "Log-likelihood" against the slope, at the best height and at the user's."""
    bowl = picture.bowl
    if score != "RSS" and not bowl.misfit:
        return Chart.absent(score, NO_NOISE)

    def at(*line: object) -> np.ndarray:
        return bowl.rss(*line) if score == "RSS" else bowl.log_likelihood(*line, sigma=bowl.sigma_mle)

    slopes = np.array([picture.line(tilt, 0)[0] for tilt in MOVES])
    color = colors.WARM if score == "RSS" else colors.ACCENT
    traces = [
        marks.line(slopes, at(slopes, bowl.centre[1]), color=colors.faded(color, 0.4), dash="dot"),
        marks.line(slopes, at(slopes, height), color=color),
        marks.dots(slope, at(slope, height), color=colors.INK, size=10),
    ]
    layout = {
        "xaxis": axes.axis("slope", (slopes[0], slopes[-1])),
        "yaxis": axes.axis("", axes.steady(at(*bowl.centre), at(*picture.line(1, 1))), nticks=5),
        "shapes": [marks.rule("x", bowl.centre[0])],
    }
    return Chart(score, traces, layout, [("●", colors.INK, "your line"), ("┊", colors.MUTED, "optimum")])


def figures(picture: LinePicture, slope: float, height: float) -> dict[str, str]:
    bowl = picture.bowl
    rss = float(bowl.rss(slope, height))
    found = {"RSS": words.number(rss, 4), "mean squared error": words.number(rss / bowl.n, 4)}
    if bowl.misfit:
        found["log-likelihood"] = words.number(
            float(bowl.log_likelihood(slope, height, sigma=bowl.sigma_mle)), 5
        )
    return found


def move_names(picture: LinePicture) -> tuple[list[str], list[str]]:
    """What each step of Tilt and of Lift means."""
    slopes, heights = np.transpose([picture.line(move, move) for move in MOVES])
    return [f"slope {words.number(each)}" for each in slopes], [
        f"height {words.number(each, 4)}" for each in heights
    ]
