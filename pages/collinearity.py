"""Why is the fit unstable, and what helps?"""

import streamlit as st

from linreg import words
from linreg.charts import conditioning, remedies, sampling, space
from linreg.charts.formulas import inflation_formula
from linreg.stats.likelihood import bowl
from linreg.studies import headlines
from linreg.studies.remedies import compare_remedies, tightest_group
from linreg.studies.sampling import refit_many
from linreg.studies.shrinkage import PENALTIES, components, pcr, ridge
from linreg.ui import live, panels, show, widgets
from linreg.ui.work import current

work = current()
fit = work.fit


def geometry() -> None:
    with panels.controls():
        pair = work.once(bowl, *panels.choose_pair(work))
        refit = live.slider(
            "Refit", "refit", [f"{k} of {space.PLANES}" for k in range(1, space.PLANES + 1)], pace=0.35
        )
    live.charts(
        "full",
        plane=space.plane_chart(fit, pair, work.once(refit_many, work.table.recipe), refit),
        vectors=space.vector_chart(fit, pair),
    )
    show.aside(space.partialled_note(fit, pair.terms))
    panels.mathematics(lambda: inflation_formula(fit, pair.terms[-1]))


def refitting() -> None:
    refits = work.once(refit_many, work.table.recipe)
    with panels.controls():
        pair = work.once(bowl, *panels.choose_pair(work))
        show.strip(sampling.spreads(refits, pair.terms))
    live.charts(
        "full", cloud=sampling.cloud_chart(refits, pair), predictions=sampling.prediction_chart(refits)
    )


def diagnostics() -> None:
    show.strip(work.once(conditioning.figures))
    live.charts(
        "full",
        vif=conditioning.vif_chart(fit),
        singular=conditioning.singular_value_chart(fit),
        belsley=conditioning.belsley_chart(fit),
    )
    show.aside(
        "Raw κ depends on the units. At unit length it tells how many digits a solver loses, and that is the κ shown "
        "elsewhere. Centred, it ignores overlap with the intercept, as the VIF does."
    )


def cures() -> None:
    names = [feature.name for feature in fit.design.features]
    if len(names) < 2:
        show.say("Remedies for collinearity need at least two features.")
        return
    with panels.controls():
        usual = work.once(tightest_group)
        group = widgets.choose_many("Combine, by averaging", "group", names, usual, width=460) or usual
        drop = widgets.choose("Drop", "drop", names, group[-1], width=220)
    found = work.once(compare_remedies, tuple(group), drop)
    live.charts(
        250, error=remedies.score_chart(found, "cv_error"), wobble=remedies.score_chart(found, "wobble")
    )
    show.say(remedies.reading(fit, found))
    left, right = st.columns(2, gap="medium")
    with left:
        penalty = live.slider(
            "Ridge penalty", "penalty", remedies.PENALTY_NAMES, list(PENALTIES).index(found.penalty)
        )
        live.chart("path", remedies.path_chart(fit, work.once(ridge), penalty), 300)
    with right:
        variances, loadings = work.once(components)
        counts = [words.count(count, "component") for count in found.count_errors.index]
        count = 1 + live.slider("Principal components", "components", counts, found.count - 1)
        live.charts(
            300,
            scree=remedies.scree_chart(variances, count),
            loadings=remedies.loading_chart(loadings, count),
        )
    show.heading("Coefficients, in the original units")
    show.table(remedies.coefficient_table(found, work.once(ridge), work.once(pcr), penalty, count))


show.lead(headlines.collinearity(fit), steady=True)
widgets.tabs(
    "why", {"Geometry": geometry, "Sampling": refitting, "Diagnostics": diagnostics, "Remedies": cures}
)
