"""A fitted model. Every table is computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.blocks import single_threaded_blas
from linreg.data.collinearity import NearCopy
from linreg.data.dataset import Dataset
from linreg.data.defaults import passed_over_notes, usable_columns
from linreg.data.derived import Derived
from linreg.data.design import Design
from linreg.data.designer import Designer
from linreg.data.model import Model
from linreg.data.variables import Variables, level_name
from linreg.errors import DataError
from linreg.lazy import lazy
from linreg.solvers.exact import Gram, solve_columns
from linreg.stats import inference, influence, notes, overlap, prediction, printing, verdicts

COVARIANCES = {"classical": "Classical", "hc3": "HC3 (robust)"}


class Fitter:
    """Fits models to one table, reusing the Gram summary for columns that it has already read."""

    def __init__(self, data: Dataset | pd.DataFrame) -> None:
        self.variables = Variables(data)
        self.designer = Designer(self.variables)
        self.known: Gram | None = None

    def fit(self, model: Model) -> Fit:
        if model.covariance not in COVARIANCES:
            raise DataError('The covariance is "classical" or "hc3".')
        # One threaded dot product would leave BLAS's threads spinning all through the pass over the rows.
        with single_threaded_blas():
            return Fit(self.designer.design(model), self)


class Fit:
    """The exact least-squares fit of a design, and the statistics that follow from it."""

    def __init__(self, design: Design, fitter: Fitter) -> None:
        self.design, self.fitter = design, fitter
        self.factor, fitter.known = solve_columns(
            (*design.columns, design.target), design.weights, fitter.known
        )
        #: Sentences on how the features were chosen.
        self.choice_notes: list[str] = []
        if not self.factor.rank:
            raise DataError(
                "Every feature is 0 in every row, so there is nothing to fit. Choose other features."
            )
        found = self.factor.coefficients
        if (lost := ~np.isfinite(found) | ((np.abs(found) < 1e-305) & (self.factor.solution != 0))).any():
            raise DataError(
                f"The coefficient of {words.code(design.term_names[lost.argmax()])} is beyond the range of "
                "float64. Change the unit of that column or of the target."
            )

    @property
    def model(self) -> Model:
        return self.design.model

    @property
    def residual_df(self) -> int:
        return self.design.n - self.factor.rank

    @property
    def perfect(self) -> bool:
        """Whether the residuals are no more than the rounding of the input."""
        return bool(self.factor.misfit == 0)

    @lazy
    def terms(self) -> pd.DataFrame:
        """A row a coefficient: estimate, std_error, t, p, lower, upper, aliased."""
        return inference.terms_table(self)

    @lazy
    def summary(self) -> inference.Summary:
        """n, rank, sigma, r2, adj_r2, f, f_p, log_likelihood, aic, bic."""
        return inference.summarize(self)

    @lazy
    def features(self) -> pd.DataFrame:
        """A row a feature: df, vif, verdict, reason."""
        return verdicts.features_table(self)

    @lazy
    def rows(self) -> pd.DataFrame:
        """A row a used data row: fitted, residual, leverage, studentized, cooks_distance."""
        return influence.rows_table(self)

    @lazy
    def notes(self) -> list[str]:
        """Everything that was left out, assumed or suspected."""
        return [
            *self.design.variables.dataset.notes,
            *self.choice_notes,
            *notes.on_fit(self),
        ]

    @lazy
    def dependencies(self) -> pd.DataFrame:
        """A row an exact or near dependency: equation, r2, exact, features, and their joint test f, p."""
        return overlap.dependencies_table(self)

    @lazy
    def loo_error(self) -> float:
        """The root mean square error of predicting each row from all the others."""
        return influence.leave_one_out_error(self)

    def predict(self, frame: Dataset | pd.DataFrame) -> pd.DataFrame:
        """A row a new row: predicted, mean_lower, mean_upper, lower, upper."""
        return prediction.NewRows(self, frame).intervals()

    def outside(self, frame: Dataset | pd.DataFrame) -> pd.Series:
        """For each new row, why its prediction is an extrapolation or is missing; else an empty string."""
        return prediction.NewRows(self, frame).warnings()

    def refit(self, **changes: Any) -> Fit:
        """The fit of this model with some of its fields changed, reading only new columns."""
        return self.fitter.fit(replace(self.model, **changes))

    @lazy
    def residuals(self) -> Array:
        return influence.residuals(self)

    @property
    def fitted(self) -> Array:
        return self.design.target.values - self.residuals

    @lazy
    def leverage(self) -> Array:
        return influence.leverage(self)

    @lazy
    def robust_spread(self) -> influence.RobustSpread:
        return influence.robust_spread(self)

    @lazy
    def overlap(self) -> overlap.Overlap:
        return overlap.Overlap(self)

    def __repr__(self) -> str:
        return printing.as_text(self)

    def _repr_html_(self) -> str:
        return printing.as_html(self)


def fit(
    data: Dataset | pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    *,
    intercept: bool = True,
    weights: str | None = None,
    covariance: str = "classical",
    baselines: Mapping[str, str] | None = None,
    derived: Iterable[Derived] = (),
    leave_out: Iterable[Hashable] = (),
    near_copy: NearCopy | None = None,
) -> Fit:
    """Fit `target` on `features` (by default every usable column) by exact least squares.

    `weights` names a column of precision weights, and `covariance` is "classical" or "hc3".
    `baselines` maps a category to its reference level, `derived` defines new columns, `leave_out`
    lists rows by the numbers that messages give them, and `near_copy` induces collinearity.
    """
    fitter, derived = Fitter(data), tuple(derived)
    if not isinstance(target, Hashable) or not isinstance(weights, Hashable):
        raise DataError("The target and the weights are given as column names, not as values.")
    target, weights = str(target), None if weights is None else str(weights)
    choice_notes: list[str] = []
    if features is None:
        behind_target = [name for recipe in derived if recipe.name == target for name in recipe.inputs]
        with single_threaded_blas():
            features, passed_over = usable_columns(fitter.variables, (target, weights, *behind_target))
        choice_notes = passed_over_notes(passed_over)
        features += [recipe.name for recipe in derived if recipe.name not in (target, weights)]
        if not features and len(fitter.variables.frame) > 1:
            fitter.designer.design(Model(target, ()))
            problems = [
                question.message for question in fitter.variables.dataset.questions if question.blocking
            ]
            raise DataError(" ".join(["No column is usable as a feature.", *choice_notes, *problems[:2]]))
    model = Model(
        target,
        (features,) if isinstance(features, str) else tuple(map(str, features)),
        bool(intercept),
        weights,
        str(covariance).lower(),
        tuple((str(name), level_name(level)) for name, level in (baselines or {}).items()),
        derived,
        tuple(leave_out),
        near_copy,
    )
    result = fitter.fit(model)
    result.choice_notes = choice_notes
    return result
