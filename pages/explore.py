"""What happens to coefficients, residuals, likelihood and numerical error as I move this?"""

import streamlit as st

from linreg.charts.formulas import overview_steps
from linreg.stats import notes
from linreg.studies import headlines, overview
from linreg.ui import explore, live, model_choices, panels, show, tour
from linreg.ui.work import current

work = current()
fit, contest = work.fit, work.contest
answer = contest.answer(work.solver)

show.lead(headlines.explore(contest, answer), overview.figures(fit, answer), beside=True)
charts = explore.charts(work)
places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
for place, (name, chart) in zip(places, charts.items(), strict=True):
    with place:
        live.chart(name, chart, on_pick=panels.pick_solver if name == "digits" else None)
explore.look_ahead(work, charts)

panels.all_rows_switch(fit)
show.aside(*work.once(notes.on_rows), model_choices.passed_over(work.table, fit.model))
panels.mathematics(lambda: overview_steps(fit, work.precision))
tour.start_button()
