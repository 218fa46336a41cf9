"""Which features can I trust, which should go, and why?"""

import streamlit as st

from linreg import words
from linreg.charts import colors, feature, selection
from linreg.charts.coefficients import effect_chart, effect_height
from linreg.stats import explain, notes, printing, verdicts
from linreg.stats.fit import COVARIANCES
from linreg.studies.selection import EXPLORATORY, select
from linreg.ui import live, panels, show, undo, widgets
from linreg.ui.work import current

work = current()
fit = work.fit
names = list(fit.features.index)


def overview() -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        live.chart("effects", work.once(effect_chart), effect_height(fit))
    with right:
        show.marked(fit.features.reason, [colors.VERDICT[verdict] for verdict in fit.features.verdict])
        show.aside(
            verdicts.chance_note(fit) if names else "Choose a feature in the sidebar to get a verdict on it."
        )
    if len(fit.dependencies):
        show.heading("Dependencies")
        show.table(feature.dependency_table(fit), sentences=["equation"])
    show.heading("Coefficients")
    show.table(feature.terms_table(fit))
    with panels.controls():
        widgets.segments("Standard errors", "errors", COVARIANCES)
        show.download("Coefficients", "linreg-coefficients", lambda: fit.terms)
    show.aside(*notes.on_terms(fit), notes.leverage_one(fit))
    with st.expander("How the verdicts are reached"):
        show.marked(verdicts.RULES.values(), [colors.VERDICT[verdict] for verdict in verdicts.RULES])


def one_feature() -> None:
    with panels.controls():
        name = widgets.choose("Feature", "feature", names, verdicts.most_doubtful(fit), width=260)
        chosen = fit.design.feature(name)
        terms = [fit.design.term_names[j] for j in chosen.terms if not fit.factor.aliased[j]]
        term = (
            widgets.choose("Level", "level", terms, width=260) if len(terms) > 1 else next(iter(terms), None)
        )
    left, right = st.columns(2, gap="medium")
    with left:
        show.marked([fit.features.reason[name]], [colors.VERDICT[fit.features.verdict[name]]])
        show.concern(explain.sign_flip(fit, chosen) if term else None)
        if term:
            show.heading(f"Where the standard error of {words.code(term)} comes from")
            show.table(feature.budget_table(fit, term), sentences=[""])
        else:
            show.say("It is aliased, so it has no coefficient, standard error or added-variable plot.")
    with right:
        if term:
            live.chart("added", work.once(feature.added_variable_chart, term), "row")
        show.heading(f"If you drop {words.code(name)}")
        with panels.problems_in_place():
            show.say(work.once(explain.drop_preview, name).sentence)
            undo.keep_button("Drop it", f"Dropped {words.code(name)}.", fit.model, set(names) - {name})


def subsets() -> None:
    found = work.once(select)
    show.say(selection.reading(found))
    live.charts(
        max(280, 100 + 17 * min(len(names), 25)),
        bic=selection.score_chart(found.sizes, "bic"),
        cross_validation=selection.score_chart(found.sizes, "cv_error"),
        frequency=selection.frequency_chart(found),
    )
    with panels.controls():
        size = widgets.choose(
            "Size", "size", list(found.sizes.index), int(found.sizes.bic.idxmin()), width=110
        )
        kept = found.sizes.features[size]
        done = f"Kept {words.names(kept, 8) or 'no feature'}."
        undo.keep_button(
            "Use this subset", done, fit.model, kept, selected=True, disabled=len(kept) == len(names)
        )
    show.table(selection.subset_table(found.sizes), sentences=["best subset"])
    show.aside(EXPLORATORY)


show.lead(
    verdicts.headline(fit), printing.figures(fit) | {"leave-one-out error": words.number(fit.loo_error)}
)
with st.container():
    show.concern(notes.leakage(fit), *work.once(notes.vanished_levels))
    show.flag(notes.PERFECT * fit.perfect, EXPLORATORY * widgets.is_on("selected"))
    undo.offer(fit.model)
widgets.tabs(
    "trust", {"Verdicts": overview} | ({"One feature": one_feature, "Selection": subsets} if names else {})
)
