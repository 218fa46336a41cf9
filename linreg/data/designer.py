"""From a table and a model to the columns that are fitted."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.data.collinearity import CopyPath, NearCopy, has_few_rows
from linreg.data.column import Column
from linreg.data.design import INTERCEPT, Design, Feature
from linreg.data.model import Model
from linreg.data.rows import Receipt, select_rows
from linreg.data.variables import Variable, Variables
from linreg.errors import DataError
from linreg.limits import MAX_DESIGN_CELLS, MAX_TERMS

T = TypeVar("T")


class Designer:
    """Builds designs for one table. While the rows stay the same, so do the Column objects."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self._made: tuple[Array | None, dict[Hashable, Any]] = (None, {})

    def design(self, model: Model) -> Design:
        target, features, weights = self._variables(model)
        needed = list(dict.fromkeys([target, *features, *filter(None, [weights])]))
        receipt = select_rows(self.variables, needed, weights, model.leave_out)
        used = receipt.used
        if not receipt.count:
            raise DataError(" ".join(["No rows are left to fit.", *receipt.notes()[:3]]))
        for variable in needed:
            self.variables.refuse_infinite(variable, used)

        last_used, made = self._made
        if not np.array_equal(np.asarray(used), np.asarray(last_used)):
            made = {}
            self._made = used, made

        def once(key: Hashable, make: Callable[[], T]) -> T:
            if key not in made:
                made[key] = make()
            return made[key]

        def column_of(variable: Variable) -> Column:
            return once(variable, lambda: variable.column if used is None else Column(variable.values[used]))

        levels = {
            variable: _levels(
                variable, once((variable, "counts"), partial(np.bincount, column_of(variable).values)), model
            )
            for variable in features
            if variable.kind == "category"
        }
        # As in R: with no intercept, the first category has a column for every level.
        unbased = None if model.intercept else next(iter(levels), None)
        coded = {
            variable: codes if variable is unbased or len(codes) == 1 else codes[1:]
            for variable, codes in levels.items()
        }
        _refuse_size(model, {v.name: len(coded.get(v, [0])) for v in features}, receipt)

        names, columns, described = [], [], []
        if model.intercept:
            names.append(INTERCEPT)
            columns.append(once(INTERCEPT, lambda: Column.ones(receipt.count)))
        for variable in features:
            start, source = len(columns), column_of(variable)
            if variable not in coded:
                names.append(variable.name)
                columns.append(source)
            for code in coded.get(variable, ()):
                names.append(f"{variable.name}[{variable.levels[code]}]")
                columns.append(once((variable, code), partial(_indicator, source, code)))
            level_names = tuple(variable.levels[code] for code in levels.get(variable, ()))
            described.append(
                Feature(variable.name, variable.kind, tuple(range(start, len(columns))), level_names)
            )

        weight_column = None if weights is None else column_of(weights)
        design = Design(
            model,
            tuple(described),
            words.distinct(names),
            tuple(columns),
            column_of(target),
            weight_column,
            receipt,
        )
        _refuse_values(design)
        return _with_copy(design, model.near_copy, made) if model.near_copy else design

    def _variables(self, model: Model) -> tuple[Variable, list[Variable], Variable | None]:
        if self.variables.frame.empty:
            raise DataError("The table has no rows. Choose data with a header and some rows below it.")

        names = dict.fromkeys([model.target, *model.features, model.weights])
        if unsettled := [
            q.message for q in self.variables.dataset.questions if q.blocking and q.column in names
        ]:
            raise DataError(" ".join(unsettled[:4]))

        def numeric(name: str, role: str) -> Variable:
            variable = self.variables.get(name, model.derived)
            if variable.kind == "category":
                raise DataError(
                    f"The {role} {words.code(name)} is text, such as {words.names(variable.levels[:2])}. "
                    "Choose a column of numbers."
                )
            return variable

        target = numeric(model.target, "target")
        if model.target in model.features:
            raise DataError(
                f"{words.code(model.target)} is both the target and a feature. Remove the feature."
            )
        if not model.features and not model.intercept:
            raise DataError("The model has neither features nor an intercept. Choose at least one feature.")
        features = [self.variables.get(name, model.derived) for name in dict.fromkeys(model.features)]
        return target, features, None if model.weights is None else numeric(model.weights, "weights column")


def _indicator(codes: Column, code: int) -> Column:
    return Column(codes.values == code)


def _levels(variable: Variable, counts: Array, model: Model) -> list[int]:
    """The codes of the levels that occur, with the baseline first."""
    codes = np.flatnonzero(counts).tolist()
    if len(codes) == counts.sum() > 2:
        raise DataError(
            f"{words.code(variable.name)} is different in each of the {len(codes):,} rows, like an identifier, "
            "so it would fit every row by itself. Leave it out of the features."
        )
    baseline = dict(model.baselines).get(variable.name)
    if baseline is not None and baseline not in variable.levels:
        raise DataError(
            f"{words.code(variable.name)} has no level {words.code(baseline)} to be its baseline. "
            f"It has {words.names(variable.levels)}."
        )
    return sorted(codes, key=lambda code: variable.levels[code] != baseline)


def _refuse_size(model: Model, widths: dict[str, int], receipt: Receipt) -> None:
    terms = model.intercept + sum(widths.values()) + bool(model.near_copy and model.near_copy.step)
    rows = receipt.count
    widest = max(widths, key=widths.__getitem__, default="")
    advice = (
        f" {words.code(widest)} alone takes {widths[widest]:,} terms." if widths.get(widest, 0) > 2 else ""
    )
    if terms > MAX_TERMS:
        raise DataError(
            f"The model has {terms:,} terms and the limit is {MAX_TERMS}.{advice} Use fewer features."
        )
    if terms * rows > MAX_DESIGN_CELLS:
        raise DataError(
            f"{rows:,} rows × {terms} terms is more than the limit of {MAX_DESIGN_CELLS:,} cells.{advice} "
            "Use fewer features or rows."
        )
    if rows <= terms:
        raise DataError(
            f"Too few rows: {words.count(rows, 'row')} for {words.count(terms, 'term')}, and at least "
            f"{terms + 1} rows are needed to estimate the noise.{advice} Use fewer features or more rows. "
            + " ".join(receipt.notes()[:2])
        )


def _refuse_values(design: Design) -> None:
    y, model = design.target.values, design.model
    if (y[:100] == y[0]).all() and (y == y[0]).all():
        raise DataError(
            f"The target {words.code(model.target)} is constant: it is {y[0]:g} in every row used, "
            "so there is nothing to explain. Choose another target."
        )
    if design.weights is not None and (negative := np.flatnonzero(design.weights.values < 0)).size:
        raise DataError(
            f"The weights in {words.code(model.weights)} are negative in {design.row_names(negative)}. "
            "Weights must be 0 or more."
        )
    for name, column in zip(
        (*design.term_names, model.target), (*design.columns, design.target), strict=True
    ):
        if column.length and not 1e-300 < column.length < 1e300:
            raise DataError(f"{words.code(name)} is at the edge of what float64 can hold. Change its unit.")


def _with_copy(design: Design, copy: NearCopy, made: dict[Hashable, Any]) -> Design:
    sources = [design.feature(name) for name in copy.of]
    if any(feature.kind == "category" for feature in sources):
        raise DataError("A near-copy can only follow numeric features.")
    # One entry, replaced as the model changes: each path holds two full columns.
    values = [column.values for column in design.columns]
    key = [design.columns[f.terms[0]] for f in sources], design.columns if has_few_rows(values) else None
    entry = made.get("copy path")
    if entry is None or entry[0] != key:
        draw = partial(_copy_noise, design.n)
        entry = made["copy path"] = key, CopyPath([values[f.terms[0]] for f in sources], draw, values)
    path = entry[1]
    if not copy.step:
        return replace(design, copy_path=path)
    names = words.distinct([*design.term_names, copy.name])
    return replace(
        design,
        features=(*design.features, Feature(names[-1], "copy", (len(design.columns),))),
        term_names=names,
        columns=(*design.columns, path.column(copy.step, key[0])),
        copy_path=path,
    )


def _copy_noise(rows: int) -> Array:
    # An unusual seed: data made from the same stream would hold this very noise.
    return np.random.default_rng([271_828, 314_159]).standard_normal(rows)
