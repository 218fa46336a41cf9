"""Why least squares?"""

import streamlit as st

from linreg import words
from linreg.charts import by_hand, logs, surfaces
from linreg.charts.formulas import likelihood_steps
from linreg.charts.valley import Valley
from linreg.stats import notes
from linreg.stats.densities import line_picture, running_product
from linreg.stats.likelihood import bowl
from linreg.studies import headlines
from linreg.ui import live, panels, show, widgets
from linreg.ui.work import current

work = current()
fit = work.fit


def line() -> None:
    kept = list(fit.terms.index[~fit.terms.aliased])
    terms = kept[int(fit.model.intercept) :]
    if not terms:
        show.say("A line needs a feature that varies. Choose one in the sidebar.")
        return
    with panels.controls():
        term = widgets.choose("Term", "line_of", terms, width=150)
        picture = work.once(line_picture, term)
        slopes, heights = by_hand.move_names(picture)
        tilt = live.slider("Tilt", "tilt", slopes, by_hand.BEST - 12)
        lift = live.slider("Lift", "lift", heights, by_hand.BEST + 4, disabled=not fit.model.intercept)
        widgets.button("Go to the optimum", {"tilt": by_hand.BEST, "lift": by_hand.BEST}, type="primary")
    mine = picture.line(by_hand.MOVES[tilt], by_hand.MOVES[lift])
    left, right = st.columns([5, 3], gap="medium")
    with left:
        live.chart("line", by_hand.line_chart(fit, term, picture, *mine), "full")
    with right:
        show.strip(by_hand.figures(picture, *mine))
        live.chart("rss-curve", by_hand.score_chart(picture, *mine, "RSS"), "small")
        live.chart("likelihood-curve", by_hand.score_chart(picture, *mine, "Log-likelihood"), "small")
    show.aside(
        "With no intercept the line passes through 0, so it cannot be lifted." * (not fit.model.intercept)
    )


def your_point(valley: Valley | None) -> tuple[float, float]:
    across, up = surfaces.share_names(valley)
    first = live.slider("Your point, across", "across", across, 15, disabled=not valley)
    second = live.slider("Your point, up", "up", up, 14, disabled=not valley)
    return surfaces.SHARES[first], surfaces.SHARES[second]


def two_surfaces() -> None:
    with panels.controls():
        pair = panels.choose_pair(work)
        others = widgets.segments(
            "The other coefficients", "others", {"profiled": "Profiled out", "held": "Held"}
        )
        solid = widgets.segments("View", "solid", {False: "Contours", True: "3-D"})
    found = work.once(bowl, *pair, others=others)
    valley, sigmas = surfaces.valley_of(fit, found), surfaces.sigma_steps(found)
    with panels.controls():
        shares = your_point(valley)
        sigma = sigmas[
            live.slider(
                "σ", "sigma", list(map(words.number, sigmas)), surfaces.BEST_SIGMA, disabled=fit.perfect
            )
        ]
    live.charts(
        "row",
        rss=surfaces.surface_chart(found, valley, shares, None, solid),
        surface=surfaces.surface_chart(found, valley, shares, sigma, solid),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        live.chart("sigma", surfaces.sigma_chart(work.once(bowl, pair[0], others=others), sigma), "row")
    with right:
        show.say(
            "The log-likelihood is the RSS turned upside down, divided by 2σ² and shifted. So σ changes the height "
            "of the peak, but never its place.",
            "Profiled out, the other coefficients are refitted at every point, which gives the region its 95%. "
            "Held, they stay at their estimates, and the bowl looks narrower than the evidence is.",
        )


def why_logs() -> None:
    if fit.perfect:
        show.say(notes.PERFECT)
        return
    found = work.once(running_product)
    live.charts("full", product=logs.product_chart(found), sum=logs.sum_chart(found))
    show.say(logs.reading(found))


def derivation() -> None:
    left, right = st.columns(2, gap="medium")
    with right:
        with panels.controls():
            found = work.once(bowl, *panels.choose_pair(work))
        valley = surfaces.valley_of(fit, found)
        with panels.controls():
            shares = your_point(valley)
        live.chart("gradient", surfaces.gradient_chart(found, valley, shares), 400)
    with left:
        panels.steps(likelihood_steps(fit, found, surfaces.coefficients_at(found, valley, shares)))


show.lead(headlines.likelihood(fit), steady=True)
widgets.tabs(
    "how", {"A line by hand": line, "Surfaces": two_surfaces, "Why logs": why_logs, "Derivation": derivation}
)
