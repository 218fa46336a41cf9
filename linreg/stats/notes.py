"""Sentences on what a fit left out, assumed or suspects."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from linreg import words
from linreg.data.collinearity import induced_note

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

PERFECT = (
    "The fit is perfect: the residuals are only rounding. There is no noise to estimate, so standard errors "
    "are 0, the likelihood has no maximum, and studentized residuals and Cook's distances do not exist."
)


def induced(fit: Fit) -> str | None:
    copy = fit.model.near_copy
    if not copy or not copy.step:
        return None
    column = f"the added column {words.code(fit.design.term_names[-1])}"
    return f"{induced_note(column, copy.of, copy.step)} The data's own columns are unchanged."


def vanished_levels(fit: Fit) -> list[str]:
    return fit.design.receipt.vanished_levels()


def on_rows(fit: Fit) -> list[str]:
    return [*fit.design.receipt.notes(), *vanished_levels(fit)]


def lost_baselines(fit: Fit) -> list[str]:
    chosen = dict(fit.model.baselines)
    return [
        f"The baseline {words.code(chosen[each.name])} has no rows in the fit, so "
        f"{words.code(each.levels[0])} stands in."
        for each in fit.design.features
        if each.levels and chosen.get(each.name, each.levels[0]) != each.levels[0]
    ]


def on_terms(fit: Fit) -> list[str]:
    """How to read the coefficients, and why some are missing."""
    design, notes = fit.design, []
    if dates := [feature.name for feature in design.features if feature.kind == "date"]:
        notes.append(f"Dates in {words.names(dates)} count in days since 1970-01-01.")
    based = [feature for feature in design.features if len(feature.levels) > len(feature.terms)]
    if baselines := [f"{words.code(each.levels[0])} in {words.code(each.name)}" for each in based]:
        notes.append(f"Levels are measured from {words.listing(baselines, 12)}.")
    notes += lost_baselines(fit)
    if not fit.model.intercept:
        notes.append("There is no intercept, so R² and F are measured from 0, not from the mean.")
    aliased = [name for name, out in zip(design.term_names, fit.factor.aliased, strict=True) if out]
    return notes + [
        f"{words.code(name)} is aliased and gets no coefficient: {dependency.quoted}."
        for name, dependency in zip(aliased, fit.overlap.exact, strict=True)
    ]


def leakage(fit: Fit) -> str | None:
    leak = fit.overlap.leak
    if leak is None:
        return None
    return (
        f"Possible leakage: {words.code(fit.model.target)} is reproduced almost exactly by "
        f"{words.names(feature.name for feature in leak.partners)}: {leak.quoted}. If one was computed from "
        "the other, the model only rediscovers that formula."
    )


def leverage_one(fit: Fit) -> str | None:
    rows = np.flatnonzero(fit.leverage == 1)
    if not rows.size:
        return None
    robust = ", nor HC3 errors for the terms that depend on it" * (fit.model.covariance == "hc3")
    return (
        f"Leverage is 1 in {fit.design.row_names(rows)}: the fit passes through such a row whatever its value, "
        f"so it has no studentized residual, Cook's distance or leave-one-out error{robust}."
    )


def on_fit(fit: Fit) -> list[str]:
    notes = [*on_rows(fit), *filter(None, [induced(fit)]), *on_terms(fit)]
    if fit.perfect:
        notes.append(PERFECT)
    elif fit.residual_df == 1:
        notes.append(
            "Only one degree of freedom is left for the noise, so studentized residuals do not exist."
        )
    return [*notes, *filter(None, [leakage(fit), leverage_one(fit)])]
