"""Sentences on what a fit left out, assumed or suspects."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from linreg import words
from linreg.data.collinearity import EXACT_STEP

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
    how = "exactly" if copy.step == EXACT_STEP else "nearly"
    return (
        f"Collinearity is induced: the added column {words.code(fit.design.term_names[-1])} {how} repeats "
        f"{'the sum of ' * (len(copy.of) > 1)}{words.names(copy.of)}. The data's own columns are unchanged."
    )


def on_design(fit: Fit) -> list[str]:
    design = fit.design
    notes = [*design.receipt.notes(), *design.receipt.vanished_levels(), *filter(None, [induced(fit)])]
    if dates := [feature.name for feature in design.features if feature.kind == "date"]:
        notes.append(f"Dates in {words.names(dates)} count in days since 1970-01-01.")
    if not fit.model.intercept:
        notes.append("There is no intercept, so R² and F are measured from 0, not from the mean.")
    return notes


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
    aliased = [name for name, out in zip(fit.design.term_names, fit.factor.aliased, strict=True) if out]
    notes = [
        f"{words.code(name)} is aliased and gets no coefficient: {dependency.quoted}."
        for name, dependency in zip(aliased, fit.overlap.exact, strict=True)
    ]
    if fit.perfect:
        notes.append(PERFECT)
    elif fit.residual_df == 1:
        notes.append(
            "Only one degree of freedom is left for the noise, so studentized residuals do not exist."
        )
    return [*notes, *filter(None, [leakage(fit), leverage_one(fit)])]
