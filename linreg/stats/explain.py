"""One feature up close: where its standard error comes from, and what dropping it would do."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.design import Feature
from linreg.data.model import Model
from linreg.data.rows import select_rows
from linreg.errors import DataError
from linreg.stats import inference, influence
from linreg.stats.fit import Fit, Fitter


def _centred_root(fit: Fit) -> Array:
    """The scaled columns and target about their means, also where the model has no intercept."""
    if fit.model.intercept:
        return fit.factor.root[1:]
    design, exponents = fit.design, fit.factor.gram.exponents
    weights = np.ones(design.n) if design.weights is None else design.weights.values
    sums = np.ldexp([weights @ column.values for column in (*design.columns, design.target)], -exponents)
    lengths = np.sqrt(np.maximum(fit.factor.lengths**2 - sums**2 / weights.sum(), 0))
    return lengths[None, :]


def standardizing_scale(fit: Fit) -> Array:
    """For each term, its standard deviation over the target's."""
    spreads = np.linalg.norm(_centred_root(fit), axis=0)
    exponents = fit.factor.gram.exponents
    return np.ldexp(spreads[:-1] / (spreads[-1] or 1), exponents[:-1] - exponents[-1])


def standardized_effects(fit: Fit) -> pd.DataFrame:
    """estimate, lower and upper in standard deviations of the target for one of the term."""
    effects = fit.terms[["estimate", "lower", "upper"]].mul(standardizing_scale(fit), axis=0)
    return effects.iloc[int(fit.model.intercept) :]


@dataclass(frozen=True)
class ErrorBudget:
    """The classical standard error is noise / (spread · sample) · overlap."""

    noise: float
    spread: float
    sample: float
    overlap: float

    @property
    def std_error(self) -> float:
        return self.noise / (self.spread * self.sample) * self.overlap


def error_budget(fit: Fit, term: str) -> ErrorBudget:
    """σ̂, sd, √(n − 1) and √VIF for a kept term. With no intercept, spread is measured from 0."""
    j, factor = fit.design.term_names.index(term), fit.factor
    size, sample = float(np.linalg.norm(fit.overlap.centred[:, j])), math.sqrt(fit.design.n - 1)
    spread = math.ldexp(size, int(factor.gram.exponents[j])) / sample
    return ErrorBudget(
        fit.summary.sigma, spread, sample, size * float(np.linalg.norm(factor.inverse_root[j]))
    )


def added_variable(fit: Fit, term: str) -> tuple[Array, Array]:
    """A kept term and the target, each less what the other terms explain. The slope is its coefficient."""
    j, factor = fit.design.term_names.index(term), fit.factor
    direction = factor.inverse_root[j] / (factor.inverse_root[j] @ factor.inverse_root[j])
    own = np.concatenate(list(influence.map_basis(fit, lambda Qt, _: direction @ Qt, "Partialling out")))
    own = np.ldexp(own, factor.gram.exponents[j])
    if fit.design.weights is not None:
        own /= fit.design.weights.root
    return own, own * factor.coefficients[j] + fit.residuals


def slopes_alone(fit: Fit, feature: Feature) -> Array:
    """The feature's coefficients in a model with no other feature."""
    centred, terms = fit.overlap.centred, list(feature.terms)
    scaled = np.zeros(len(fit.design.columns))
    scaled[terms] = np.linalg.lstsq(centred[:, terms], centred[:, -1])[0]
    return fit.factor.in_units(scaled)[terms]


def sign_flip(fit: Fit, feature: Feature) -> str | None:
    """A sentence, if a term of the feature points one way alone and the other way in the model."""
    for j, alone in zip(feature.terms, slopes_alone(fit, feature), strict=True):
        within = fit.factor.coefficients[j]
        if np.sign(alone) * np.sign(within) < 0:
            return (
                f"The sign of {words.code(fit.design.term_names[j])} flips: {words.number(alone)} alone, "
                f"{words.number(within)} in the model. The second holds the other features fixed, which is a "
                "different question."
            )
    return None


def model_without(fit: Fit, name: str) -> Model:
    model, copy = fit.model, fit.model.near_copy
    if copy and (name in copy.of or name not in model.features):
        model = replace(model, near_copy=None)
    return replace(model, features=tuple(each for each in model.features if each != name))


@dataclass(frozen=True)
class DropPreview:
    """Both errors are leave-one-out, on the rows that are used now."""

    error_before: float
    error_after: float
    flipped: list[str]
    rows_back: int

    @property
    def sentence(self) -> str:
        digits = min(words.digits_to_tell_apart([self.error_before, self.error_after]), 5)
        before, after = words.number(self.error_before, digits), words.number(self.error_after, digits)
        if not self.error_before:
            change = f"would go from 0 to {after}" if self.error_after else "would stay at 0"
        elif abs(ratio := self.error_after / self.error_before - 1) < 0.0005:
            change = f"would stay at {before}"
        else:
            change = f"would {'rise' if ratio > 0 else 'fall'} by {abs(ratio):.1%}, from {before} to {after}"
        flips = (
            f"The sign of {words.names(self.flipped)} would flip" if self.flipped else "No sign would flip"
        )
        back = (
            f"{words.count(self.rows_back, 'row')} would come back"
            if self.rows_back
            else "no rows would come back"
        )
        return f"The leave-one-out error {change}. {flips}, and {back}."


def drop_preview(fit: Fit, name: str) -> DropPreview:
    design, model = fit.design, model_without(fit, name)
    rest, comparable = design.without(name), fit.leverage < 1
    if not any(column.length for column in rest.columns):
        raise DataError(
            f"Without {words.code(name)} the model would have nothing to fit. Add an intercept or a feature."
        )
    smaller = Fit(rest, fit.fitter)
    get = design.variables.get
    needed = [
        get(each, model.derived) for each in filter(None, (model.target, *model.features, model.weights))
    ]
    rows = select_rows(design.variables, needed, needed[-1] if model.weights else None, model.leave_out).count
    return DropPreview(
        fit.loo_error,
        influence.leave_one_out_error(smaller, comparable),
        flipped_terms(fit, smaller),
        rows - design.n,
    )


def flipped_terms(before: Fit, after: Fit) -> list[str]:
    signs = np.sign(before.terms.estimate) * np.sign(after.terms.estimate)
    return [name for name in before.design.term_names[before.model.intercept :] if signs[name] < 0]


def leaving_out(fit: Fit, rows: tuple[Hashable, ...]) -> Fit:
    """The same model with just these rows left out. A fitter of its own leaves the first one's summary alone."""
    return Fitter(fit.design.variables.dataset).fit(replace(fit.model, leave_out=rows))


def what_changes(before: Fit, after: Fit) -> str:
    verdicts = before.features.verdict
    changed = [
        f"{words.code(name)} goes from {was} to {now}"
        for name, was, now in zip(verdicts.index, verdicts, after.features.verdict, strict=True)
        if was != now
    ]
    first, second = before.summary, after.summary
    return (
        f"R² goes from {first.r2:.3f} to {second.r2:.3f} and σ̂ from {words.number(first.sigma)} to "
        f"{words.number(second.sigma)}; {words.listing(changed, 4) or 'no verdict changes'}."
    )


def compare(before: Fit, after: Fit) -> pd.DataFrame:
    """Each term's estimate and p-value in two fits, and its move in the first fit's standard errors."""
    first, second = before.terms, after.terms.reindex(before.terms.index)
    classical = before.factor.in_units(
        np.linalg.norm(before.factor.inverse_root, axis=1) * inference.scaled_sigma(before)
    )
    columns = {
        "before": first.estimate,
        "after": second.estimate,
        "moved": (second.estimate - first.estimate) / np.where(classical > 0, classical, np.nan),
        "p_before": first.p,
        "p_after": second.p,
    }
    return pd.DataFrame(columns)
