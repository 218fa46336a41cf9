"""Why not the inverse?"""

import streamlit as st

from linreg import words
from linreg.charts import colors, solver_accuracy, solver_cost, solver_steps
from linreg.charts.digits import digits_chart
from linreg.charts.formulas import qr_steps
from linreg.solvers.table import SOLVERS
from linreg.studies import lab
from linreg.studies.solver_cost import cost_summary, time_solvers
from linreg.ui import live, panels, show, widgets
from linreg.ui.work import current

work = current()
fit, contest, precision = work.fit, work.contest, work.precision
found = work.once(lab.examine, contest, widgets.is_on("standardize"), widgets.is_on("refine"))


def accuracy() -> None:
    with panels.controls():
        sizes = [f"{words.power_of_ten(size)} × ‖Xβ‖" if size else "none" for size in lab.RESIDUALS]
        residual = lab.RESIDUALS[live.slider("Residual of the generated problems", "residual", sizes)]
        widgets.switch(
            "Centre and scale first",
            "standardize",
            help="Applies to this data. Centring lowers κ; scaling prevents overflow.",
        )
        refine = widgets.switch(
            "Refine once",
            "refine",
            help="Fits the residual again, in the same precision, and adds the result.",
        )
    sweep = lab.sweep(precision, residual, refine)
    live.charts(
        "full",
        sweep=solver_accuracy.sweep_chart(sweep, "error", found, precision, work.solver),
        budget=solver_accuracy.budget_chart(found, precision, work.solver),
    )
    show.aside(contest.subsample_note)
    panels.all_rows_switch(fit)
    show.table(
        solver_accuracy.score_table(found), ["remark"], [colors.SOLVER[key] for key in found.scores.index]
    )
    show.aside(
        "Backward error is the least relative change to X that would make the answer exact. Excess RSS is the RSS "
        "above the least possible, as a share of that."
    )
    live.charts(
        340,
        by_coefficient=solver_accuracy.by_coefficient_chart(found, fit.design.term_names, precision),
        orthogonality=solver_accuracy.sweep_chart(sweep, "orthogonality", found, precision, work.solver),
    )


def reasons() -> None:
    show.heading("QR never forms XᵀX")
    panels.steps(qr_steps(fit))
    left, right = st.columns(2, gap="large")
    with left:
        show.heading("LU saves work, not digits")
        show.say(
            f"`numpy.linalg.solve` uses LU. It takes {SOLVERS['lu'].flops} flops where the inverse takes "
            f"{SOLVERS['inverse'].flops}, but both start from XᵀX, and the digits are lost in forming that."
        )
        live.chart("duel", solver_accuracy.duel_chart(work.once(lab.duel, contest), precision), 220)
        show.aside(contest.subsample_note)
    with right:
        show.heading("The smallest example: Läuchli's matrix")
        st.latex(
            r"X = \begin{pmatrix}1&1&1\\\varepsilon&0&0\\0&\varepsilon&0\\0&0&\varepsilon\end{pmatrix},"
            r"\quad X^\top X = "
            r"\begin{pmatrix}1+\varepsilon^2&1&1\\1&1+\varepsilon^2&1\\1&1&1+\varepsilon^2\end{pmatrix}"
        )
        place = 1 + live.slider(
            "ε²", "epsilon", [words.power_of_ten(10.0**-power) for power in range(1, 21)], 12
        )
        rounding = lab.lauchli(place, precision)
        st.html(solver_steps.lauchli_html(rounding))
        live.chart("lauchli", digits_chart(rounding.scores, precision, work.solver), 270)
        show.say(solver_steps.lauchli_reading(rounding, precision))


def stepping() -> None:
    textbook = {key: solver.name for key, solver in SOLVERS.items() if solver.steps}
    with panels.controls():
        usual = work.solver if work.solver in textbook else "householder"
        key = widgets.choose("Algorithm", "algorithm", textbook, usual, resets=["step"], width=160)
        own = widgets.segments("On", "slice", {False: "An example", True: "This data"})
        trace, terms = work.once(lab.trace, work.pair if own else None, key, precision)
        count = len(trace.steps)
        at = live.slider(
            "Step",
            "step",
            [f"{k} of {count}" for k in range(1, count + 1)] or ["none"],
            pace=1.4,
            disabled=not count,
        )
    left, right = st.columns(2, gap="medium")
    if count:
        step = trace.steps.iloc[at]
        with left:
            show.strip({"stage": step.stage, "flops so far": f"{step.flops:,}"})
            with st.container(key="step-sentence"):
                show.flag(step.sentence)
            st.html(solver_steps.arrays_html(step.arrays, step.active))
            show.aside(f"A few rows of {words.names(terms)}." if terms else None)
        with right:
            st.html(solver_steps.listing_html(step.source))
    with left:
        show.concern(trace.solution.failure if at + 1 >= count else None)
    show.heading("Three ways to make a zero")
    angles = [f"{angle}°" for angle in solver_steps.ANGLES]
    live.charts(
        280,
        **solver_steps.move_charts(
            solver_steps.ANGLES[live.slider("Direction of column a", "angle", angles, 3)]
        ),
    )


def cost() -> None:
    with panels.controls():
        budget = widgets.segments("Time budget", "budget", {2: "2 s", 10: "10 s", 60: "60 s"}, 10)
        if st.button("Time the solvers", type="primary"):
            st.session_state[f"timings-{precision}"] = time_solvers(precision, budget)
    timings = st.session_state.get(f"timings-{precision}")
    if timings is None:
        show.say(f"Times every solver in {precision} on ever larger generated problems, on this server.")
        return
    summary = cost_summary(timings)
    live.charts(
        380,
        by_rows=solver_cost.time_chart(timings, "rows", work.solver),
        by_columns=solver_cost.time_chart(timings, "columns", work.solver),
        worth=solver_cost.worth_chart(summary),
    )
    show.table(
        solver_cost.cost_table(summary), colors=[colors.SOLVER.get(key, colors.INK) for key in summary.index]
    )
    show.aside(
        "Flops predict exponents of 1 for rows and 2 for columns. Where a curve is flat, the interpreter's overhead "
        "for each NumPy call sets the time, not the arithmetic. NumPy's lstsq computes in float64 whatever it is given."
    )
    show.download("Timings", "linreg-timings", lambda: timings)


show.lead(found.verdict, steady=True)
widgets.tabs("lab", {"Accuracy": accuracy, "Why QR": reasons, "Steps": stepping, "Cost": cost})
