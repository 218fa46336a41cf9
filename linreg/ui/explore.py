"""The four charts of Explore: for this step of the slider and, ahead of time, for the next."""

from contextlib import suppress
from dataclasses import replace

from linreg.charts.chart import Chart
from linreg.charts.coefficients import coefficient_chart
from linreg.charts.contours import likelihood_chart
from linreg.charts.digits import digits_chart
from linreg.charts.rows import solver_residual_chart
from linreg.data.collinearity import EXACT_STEP
from linreg.errors import DataError
from linreg.ui import live, sources, widgets
from linreg.ui.work import Work

# Beyond this, a step costs too much to be taken on a guess.
_MOST_TERMS, _MOST_CELLS = 60, 30_000_000


def charts(work: Work) -> dict[str, Chart]:
    fit, contest = work.fit, work.contest
    answer = contest.answer(work.solver)
    return {
        "coefficients": coefficient_chart(fit, answer, work.pair),
        "residuals": solver_residual_chart(fit, answer, work.drawn_rows),
        "likelihood": likelihood_chart(fit, work.pair, answer),
        "digits": digits_chart(contest.scores, work.precision, work.solver, contest.subsample_note),
    }


def look_ahead(work: Work, shown: dict[str, Chart]) -> None:
    """After a single step, or at the start, the next step the same way is worth having ready."""
    design, now = work.fit.design, sources.step()
    stride = live.last_stride("collinearity") if now else 1
    is_cheap = len(design.columns) <= _MOST_TERMS and design.n * len(design.columns) <= _MOST_CELLS
    if not (work.copies and is_cheap and abs(stride) == 1 and now + stride <= EXACT_STEP) or widgets.is_on(
        "all_rows"
    ):
        return

    def send() -> None:
        with suppress(DataError):
            ahead = replace(work)
            sources.take_step(ahead, now + stride)
            live.send_ahead("collinearity", now + stride, shown, charts(ahead))

    work.afterwards = send
