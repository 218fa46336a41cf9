"""Predictions for new rows, with their intervals and a word where they leave the data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.blocks import Block, map_blocks
from linreg.data.dataset import Dataset
from linreg.data.design import Feature
from linreg.data.variables import Variable, Variables, find_recipe, level_name
from linreg.errors import DataError
from linreg.limits import MAX_DESIGN_CELLS
from linreg.stats import inference, influence

if TYPE_CHECKING:
    from linreg.stats.fit import Fit


def inputs(fit: Fit) -> list[str]:
    """The columns that a new row must have: the features, or what they are derived from."""

    def behind(name: str) -> list[str]:
        recipe, _ = find_recipe(name, fit.model.derived, fit.design.variables.names)
        return [source for each in recipe.inputs for source in behind(each)] if recipe else [name]

    return list(dict.fromkeys(source for name in fit.model.features for source in behind(name)))


def typical_row(fit: Fit) -> pd.DataFrame:
    """One row to start from: the median of each number and the commonest level of each category."""
    row = {}
    for name in inputs(fit):
        variable = fit.design.variables.get(name)
        values = fit.design.on_rows(variable.values)
        if variable.kind == "category":
            levels = [variable.levels[code] for code in np.flatnonzero(np.bincount(values))]
            row[name] = pd.Categorical([variable.levels[np.bincount(values).argmax()]], levels)
        elif variable.kind == "date":
            row[name] = pd.to_datetime([np.floor(np.median(values))], unit="D")
        else:
            row[name] = [np.median(values)]
    return pd.DataFrame(row, index=[0])


def figures(fit: Fit, row: pd.DataFrame) -> dict[str, str]:
    """One row's prediction, with enough digits to tell the ends of its intervals apart."""
    found = fit.predict(row).iloc[0]
    digits = words.digits_to_tell_apart(found, least=4)

    def interval(low: float, high: float) -> str:
        return (
            "none: leverage 1"
            if np.isnan(low)
            else f"{words.number(low, digits)} to {words.number(high, digits)}"
        )

    shown = {
        "predicted": words.number(found.predicted, digits),
        "95% interval for the mean": interval(found.mean_lower, found.mean_upper),
        "95% interval for one new row": interval(found.lower, found.upper),
    }
    for name, unlogged in _unlogged(fit, found).items():
        shown[f"median {words.shorten(name, 20)}"] = words.number(unlogged.predicted, 4)
        shown["its 95% interval for one new row"] = interval(unlogged.lower, unlogged.upper)
    return shown


def _unlogged(fit: Fit, found: Any) -> dict[str, Any]:
    """If the target is a logarithm: predictions in the units of its column, under that column's name."""
    recipe, _ = find_recipe(fit.model.target, fit.model.derived, fit.design.variables.names)
    with np.errstate(over="ignore"):
        return (
            {recipe.column: np.exp(found[["predicted", "lower", "upper"]])}
            if recipe and recipe.operation == "log"
            else {}
        )


def table(fit: Fit, data: Dataset) -> pd.DataFrame:
    """Warnings and predictions, then the new rows themselves."""
    new = NewRows(fit, data)
    warnings, intervals = new.warnings().astype("category").map(words.plain), new.intervals()
    unlogged = [each.add_suffix(f" {name}") for name, each in _unlogged(fit, intervals).items()]
    found = pd.concat([warnings, intervals, *unlogged, data.frame], axis=1)
    return found.set_axis(pd.Index(new.variables.row_numbers, name="row"))


class NewRows:
    """New rows encoded as the fit's own were."""

    def __init__(self, fit: Fit, data: Dataset | pd.DataFrame) -> None:
        self.fit, self.variables = fit, Variables(data)
        self.height = len(self.variables.frame)
        if absent := [name for name in inputs(fit) if name not in self.variables.names]:
            raise DataError(f"The new rows have no column {words.names(absent)}, which the model needs.")
        if self.height * len(fit.design.columns) > MAX_DESIGN_CELLS:
            raise DataError(f"The new rows make more than {MAX_DESIGN_CELLS:,} cells. Predict them in parts.")
        self.columns: list[Array] = [np.ones(self.height)] * fit.model.intercept
        for feature in fit.design.features:
            self.columns += self._encode(feature)

    def _get(self, name: str) -> Variable:
        return self.variables.get(name, self.fit.model.derived, trained=self.fit.design.variables)

    def _encode(self, feature: Feature) -> list[Array]:
        design = self.fit.design
        if feature.kind == "copy":
            assert design.copy_path and design.model.near_copy
            sources = [self.columns[design.feature(name).terms[0]] for name in design.model.near_copy.of]
            return [design.copy_path.combine(sources)]
        variable = self._get(feature.name)
        if feature.kind == "category":
            codes = self._level_codes(feature, variable)
            coded = range(len(feature.levels) - len(feature.terms), len(feature.levels))
            return [np.where(codes < 0, np.nan, codes == code).astype(np.float16) for code in coded]
        if variable.kind != feature.kind and (variable.missing is None or not variable.missing.all()):
            found = {"category": "text", "date": "dates", "number": "numbers"}[variable.kind]
            raise DataError(
                f"Column {words.code(feature.name)} holds {found} in the new rows, but the model needs "
                f"{feature.kind}s there."
            )
        self.variables.refuse_infinite(variable)
        return [
            variable.values
            if variable.missing is None
            else np.where(variable.missing, np.nan, variable.values)
        ]

    def _level_codes(self, feature: Feature, variable: Variable) -> Array:
        if variable.kind == "category":
            codes, labels = variable.values, variable.levels
        else:
            codes, numbers = pd.factorize(variable.values)
            labels = tuple(map(level_name, numbers))
        known = np.append(pd.Index(feature.levels).get_indexer(pd.Index(labels, dtype="str")), -1)[codes]
        if (unseen := np.flatnonzero((known < 0) & (codes >= 0))).size:
            raise DataError(
                f"Column {words.code(feature.name)} has the level {words.code(labels[codes[unseen[0]]])} in row "
                f"{self.variables.row_name(unseen[0])}, which the model has never seen. "
                f"Use {words.names(feature.levels, 8).replace(' and ', ' or ')}."
            )
        return known

    def _weights(self) -> Array | float:
        """Each new row's own weight if it has one, or else the mean weight of the rows fitted."""
        name, weights = self.fit.model.weights, self.fit.design.weights
        if name is None or weights is None:
            return 1.0
        mean = float(weights.values.mean())
        if name not in self.variables.names or (own := self._get(name)).kind != "number":
            return mean
        return np.where(own.values > 0, own.values, mean)

    def _project(self) -> Array:
        """For each row, in scaled units: its prediction, that one's standard error, and x(XᵀX)⁻¹xᵀ."""
        fit = self.fit
        predict = influence.combiner(
            fit.factor.gram, fit.factor.solution[:, None], fit.factor.solution_rest[:, None]
        )
        to_basis = influence.basis_combiner(fit)
        inference.spread(
            fit, fit.factor.inverse_root[:1]
        )  # The robust covariance is ready before threads start.

        def work(block: Block) -> Array:
            rows = block.gather(self.columns)
            with np.errstate(over="ignore", invalid="ignore"):
                Q = to_basis(rows).T
                return np.stack([predict(rows)[0], inference.spread(fit, Q), np.vecdot(Q, Q)])

        return np.hstack(list(map_blocks(work, self.height, len(self.columns), "Predicting")))

    def intervals(self) -> pd.DataFrame:
        fit = self.fit
        predicted, error = np.ldexp(self._project()[:2], fit.factor.gram.exponents[-1])
        critical = inference.t_critical(fit)
        of_mean, of_row = (
            critical * error,
            critical * np.hypot(error, fit.summary.sigma / np.sqrt(self._weights())),
        )
        columns = {
            "predicted": predicted,
            "mean_lower": predicted - of_mean,
            "mean_upper": predicted + of_mean,
            "lower": predicted - of_row,
            "upper": predicted + of_row,
        }
        return pd.DataFrame(columns, index=self.variables.frame.index)

    def warnings(self) -> pd.Series:
        fit, design = self.fit, self.fit.design
        found = np.full(self.height, "", dtype=object)
        # From the mildest to the gravest, which has the last word.
        reach = fit.leverage if design.weights is None else fit.leverage / design.weights.values
        new_reach = self._project()[2]
        # One stray row would otherwise stretch "inside" over a great deal of empty space.
        found[new_reach > max(np.quantile(reach, 0.98, method="higher"), 3 * reach.mean()) * (1 + 1e-6)] = (
            "At the edge of the data: each value is in range, but hardly any row is so unusual a combination."
        )
        found[new_reach > reach.max() * (1 + 1e-6)] = (
            "Outside the data: each value is in range, but no row had this combination."
        )
        exponents = fit.factor.gram.exponents
        for dependency, vector in zip(fit.overlap.exact, fit.overlap.null_vectors.T, strict=True):
            parts = [
                np.ldexp(vector[j], -exponents[j]) * self.columns[j].astype(float)
                for j in np.flatnonzero(vector)
            ]
            found[np.abs(sum(parts)) > 1e-8 * np.abs(parts).sum(axis=0)] = (
                f"Outside the data: every fitted row had {dependency.quoted}, so this prediction is arbitrary."
            )
        for feature in reversed(design.features):
            seen, new = design.columns[feature.terms[0]].values, self.columns[feature.terms[0]]
            if feature.kind in ("number", "date"):
                low, high = seen.min(), seen.max()
                bounds = f", {words.number(low, 4)} to {words.number(high, 4)}" * (feature.kind == "number")
                found[(new < low) | (new > high)] = (
                    f"Outside the data: {words.code(feature.name)} is beyond the range fitted{bounds}."
                )
        for feature in reversed(design.features):
            found[np.isnan(self.columns[feature.terms[0]])] = (
                f"No prediction: {words.code(feature.name)} is missing."
            )
        return pd.Series(found, index=self.variables.frame.index, name="warning", dtype="str")
