"""One feature up close."""

import numpy as np
import pandas as pd

from linreg import words
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Chart, text
from linreg.charts.rows import cloud, thinning_note
from linreg.stats import scatter
from linreg.stats.explain import added_variable, error_budget, standardized_effects
from linreg.stats.fit import Fit
from linreg.stats.printing import rounded_terms, written


def added_variable_chart(fit: Fit, term: str) -> Chart:
    x, y = added_variable(fit, term)
    rows, slope = scatter.thin([x, y]), fit.terms.estimate[term]
    span = axes.steady(x[rows])
    traces = [
        cloud(fit, rows, x[rows], y[rows]),
        marks.line(span, np.multiply(span, slope), color=colors.INK),
    ]
    layout = {
        "xaxis": axes.axis(f"{text(term)}, adjusted for the other terms", span),
        "yaxis": axes.axis(f"{text(fit.model.target, 20)}, adjusted", axes.steady(y[rows])),
    }
    keys = [("━", colors.INK, f"slope {words.number(slope)}")]
    note = f"The slope is the coefficient. {thinning_note(fit, rows)}"
    return Chart("Added-variable plot", traces, layout, keys, note, (term,))


def budget_table(fit: Fit, term: str) -> pd.DataFrame:
    """The factors of the classical standard error, and what would improve each."""
    budget = error_budget(fit, term)
    spread = "sd" if fit.model.intercept else "size about 0"
    rows = {
        "noise, σ̂": (budget.noise, "Falls with better features or measurements."),
        f"÷ spread, {spread}": (budget.spread, "Rises when the feature varies more."),
        "÷ sample, √(n − 1)": (budget.sample, "Doubles with four times the rows."),
        "× overlap, √VIF": (budget.overlap, "Is 1 if no other term resembles it."),
        "= standard error": (
            budget.std_error,
            "Classical; the table shows HC3." * (fit.model.covariance == "hc3"),
        ),
    }
    return pd.DataFrame(
        [(words.number(value), hint) for value, hint in rows.values()], list(rows), ["value", ""]
    )


def terms_table(fit: Fit) -> pd.DataFrame:
    effects = standardized_effects(fit).estimate.reindex(fit.terms.index)
    return rounded_terms(fit).assign(standardized=written(effects, lambda each: words.number(each, 2)))


def dependency_table(fit: Fit) -> pd.DataFrame:
    found = fit.dependencies
    columns = {
        "equation": [words.code(each, 400) for each in found.equation],
        "R²": [
            "exact" if exact else words.share(r2) for r2, exact in zip(found.r2, found.exact, strict=True)
        ],
        "together, F": found.f.map(words.number).to_numpy(),
        "p": found.p.map(words.bare_p).to_numpy(),
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(found) + 1))
