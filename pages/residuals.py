"""Do the assumptions hold, and what does the model predict?"""

from functools import partial
from typing import Any

import streamlit as st

from linreg import words
from linreg.charts import checks
from linreg.charts.chart import Chart
from linreg.charts.formulas import influence_steps
from linreg.data.derived import Derived
from linreg.export.tables import used_rows
from linreg.stats import explain, notes
from linreg.stats.diagnostics import Check
from linreg.stats.fit import Fit
from linreg.studies import assumptions
from linreg.ui import live, model_choices, panels, picking, predicting, show, uploads, widgets
from linreg.ui.store import store
from linreg.ui.work import current

work = current()
fit, model = work.fit, work.fit.model
found = work.once(assumptions.check_assumptions)
row_numbers = fit.design.row_numbers
picked = [row for row in model_choices.row_list(work.table, "picked") if row in row_numbers]


def toggle(rows: list[Any]) -> None:
    kept = [row for row in picked if row not in rows]
    store().set(picked=(kept if set(rows) <= set(picked) else kept + rows) or None)


def reading(check: Check) -> None:
    (show.concern if check.concern else show.say)(check.reading)


def plot(key: str, chart: Chart, check: Check | None = None) -> None:
    live.chart(key, checks.with_picks(chart, picked), "row", on_pick=toggle)
    if check:
        reading(check)


def remedy(label: str, recipe: Derived, as_target: bool = False) -> None:
    if model_choices.is_new_and_defined(work, recipe):
        widgets.button(label, model_choices.adding(model, recipe, as_target), key=f"remedy-{label}")


def against_a_feature() -> None:
    names = [feature.name for feature in fit.design.features]
    if not names:
        show.say("With no features, there is nothing else to plot the residuals against.")
        return
    above = st.container()
    name = widgets.choose("Plot against", "against", names, work.once(assumptions.most_bent))
    check = work.once(assumptions.against_feature, name)
    with above:
        plot("feature", work.once(checks.against_feature, name), check)
    if check.concern and name in model.features:
        with st.container(horizontal=True):
            remedy("Add its square", Derived("power", name))
            remedy("Add its log", Derived("log", name))


def picks() -> None:
    def save(typed: str) -> dict[str, Any]:
        rows, unknown = picking.parse(typed, row_numbers)
        return {"picked": rows or None, "_unknown_rows": unknown or None}

    with panels.controls():
        st.text_input(
            "Picked rows",
            placeholder="Click or drag over points, or type 3, 10-12",
            width=360,
            **widgets.tied("picked", ", ".join(map(str, picked)), save=save),
        )
        if picked:
            leave = {"left_out": [*model.leave_out, *picked], "picked": None}
            widgets.button("Leave them out", leave, type="primary")
            widgets.button("Clear", {"picked": None})
    if unknown := store().get("_unknown_rows", "", str):
        show.concern(f"Not picked, for naming no rows of the fit or too many: {unknown}.")
        store().set(_unknown_rows=None)
    show.aside(
        "Rows are numbered as in your file, counting its header." if uploads.current_upload() else None
    )
    if picked:
        rows = row_numbers.get_indexer(picked)
        st.dataframe(
            show.distinct_columns(used_rows(fit, rows)),
            placeholder="none",
        )
        with panels.problems_in_place():
            changes(
                fit, work.once(explain.leaving_out, (*model.leave_out, *picked)), "Without the picked rows"
            )
    elif model.leave_out:
        with panels.problems_in_place():
            changes(work.once(explain.leaving_out, ()), fit, "What leaving rows out has changed")


def changes(before: Fit, after: Fit, title: str) -> None:
    show.heading(title)
    show.say(explain.what_changes(before, after))
    show.table(checks.comparison_table(before, after))


def diagnose() -> None:
    if fit.perfect:
        show.flag(notes.PERFECT)
        plot("observed", work.once(checks.observed_chart))
    else:
        first, second, third = st.columns(3, gap="medium")
        with first:
            plot("fitted", work.once(checks.against_fitted), found.checks["bend"])
        with second:
            against_a_feature()
        with third:
            plot("leverage", work.once(checks.leverage_chart), found.checks["influence"])
            show.aside(notes.leverage_one(fit))
        with st.container():
            picks()
        first, second, third = st.columns(3, gap="medium")
        with first:
            plot("quantiles", work.once(checks.quantile_chart), found.checks["normality"])
        with second:
            plot("scale", work.once(checks.scale_location), found.checks["spread"])
            with st.container(horizontal=True):
                if found.checks["spread"].concern and model.covariance != "hc3":
                    widgets.button("Use HC3 errors", {"errors": "hc3"})
                is_derived = model.target not in work.table.variables.names
                if any(check.suggests_log for check in found.checks.values()) and not is_derived:
                    remedy("Log the target", Derived("log", model.target), as_target=True)
        with third:
            plot("observed", work.once(checks.observed_chart))
            show.say(found.accuracy)
        reading(found.checks["order"])
        panels.mathematics(lambda: influence_steps(fit))
    with panels.controls():
        show.download("Coefficients", "linreg-coefficients", lambda: fit.terms)
        show.download("Rows with fitted values and residuals", "linreg-rows", partial(used_rows, fit))


def predict() -> None:
    show.heading(f"Predict {words.code(model.target)} for typed values")
    with panels.problems_in_place():
        predicting.typed(work)
    show.heading("Or for many rows")
    predicting.from_file(work)


show.lead(found.headline)
widgets.tabs("check", {"Checks": diagnose, "Predict": predict})
