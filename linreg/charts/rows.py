"""Charts with a point for each row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, Spec, text
from linreg.stats import influence, scatter
from linreg.stats.fit import Fit
from linreg.studies.overview import Answer


def cloud(fit: Fit, rows: Array, *at: Any, color: str = colors.ACCENT, **more: Any) -> Spec:
    """Points that carry their rows' numbers."""
    many = len(rows) > 120
    numbers = fit.design.numbers_of(rows)
    return marks.dots(
        *at,
        color=colors.faded(color, 0.55 if many else 0.8),
        size=(5 if many else 7) / (len(at) - 1),
        hover="row %{customdata}<br>%{x:.5~g}, %{y:.4~g}",
        customdata=numbers if numbers.dtype.kind in "iu" else [text(label) for label in numbers],
        **more,
    )


def thinning_note(fit: Fit, rows: Sequence[Any] | Array) -> str:
    if len(rows) >= fit.design.n:
        return ""
    return f"All {fit.design.n:,} rows fitted; {len(rows):,} drawn, extremes kept."


def rows_to_draw(fit: Fit) -> Array:
    return scatter.thin([fit.fitted, fit.residuals])


def solver_residual_chart(fit: Fit, answer: Answer, rows: Array) -> Chart:
    """Residuals against fitted values for one solver, over the exact ones where the two differ."""
    y, exact = fit.design.target.values[rows], influence.residuals(fit, rows)
    own = exact
    if answer.coefficients is not None and not answer.is_the_fit:
        with np.errstate(all="ignore"):
            own = np.nan_to_num(
                influence.residuals(fit, rows, answer.coefficients), posinf=1e300, neginf=-1e300
            )
    shown = answer.coefficients is not None
    color = colors.SOLVER[answer.key] if shown else colors.MUTED
    traces = [cloud(fit, rows, y - own, own, color=color)]
    keys = [("●", color, answer.name if shown and not answer.is_the_fit else "exact")]
    gap = np.abs(own - exact).max()
    if is_off := bool(gap > 0.02 * np.abs(exact).max() > 0):
        traces.insert(0, cloud(fit, rows, y - exact, exact, color=colors.faded(colors.MUTED, 0.5)))
        keys.append(("●", colors.MUTED, "exact"))
    layout = {
        "xaxis": axes.axis(f"fitted {text(fit.model.target)}", axes.steady(y - own, y - exact)),
        "yaxis": axes.axis(
            "residual", axes.around_zero(own, exact), zeroline=True, zerolinecolor=colors.MUTED
        ),
    }
    notes = [
        "" if shown else f"{answer.name} gave no answer, so these are the exact residuals.",
        f"This solver's fitted values are off by up to {words.number(gap, 2)}." * is_off,
        "The fit is perfect: the exact residuals are 0." * fit.perfect,
        thinning_note(fit, rows),
    ]
    return Chart("Residuals", traces, layout, keys, " ".join(filter(None, notes)), (fit.model.target,))
