"""What happens to coefficients, residuals, likelihood and numerical error as I move this?"""

import streamlit as st

from linreg.charts.coefficients import coefficient_chart
from linreg.charts.contours import likelihood_chart
from linreg.charts.digits import digits_chart
from linreg.charts.formulas import overview_steps
from linreg.charts.rows import solver_residual_chart
from linreg.stats import notes
from linreg.studies import headlines, overview
from linreg.ui import live, model_choices, panels, show, tour
from linreg.ui.work import current

work = current()
fit, contest = work.fit, work.contest
answer = contest.answer(work.solver)

show.lead(headlines.explore(contest, answer), overview.figures(fit, answer), beside=True)
top_left, top_right = st.columns(2, gap="medium")
bottom_left, bottom_right = st.columns(2, gap="medium")
with top_left:
    live.chart("coefficients", coefficient_chart(fit, answer, work.pair))
with top_right:
    live.chart("residuals", solver_residual_chart(fit, answer, work.drawn_rows))
with bottom_left:
    live.chart("likelihood", likelihood_chart(fit, work.pair, answer))
with bottom_right:
    digits = digits_chart(contest.scores, work.precision, work.solver, contest.subsample_note)
    live.chart("digits", digits, on_pick=panels.pick_solver)

panels.all_rows_switch(fit)
show.aside(*work.once(notes.on_rows), model_choices.passed_over(work.table, fit.model))
panels.mathematics(lambda: overview_steps(fit, work.precision))
tour.start_button()
