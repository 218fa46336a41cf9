"""A table's columns as numbers or levels, new features included."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api import types

from linreg import words
from linreg.arrays import Array
from linreg.data.column import Column
from linreg.data.dataset import Dataset
from linreg.data.derived import OPERATIONS, Derived
from linreg.errors import DataError
from linreg.lazy import lazy


@dataclass(frozen=True, eq=False)
class Variable:
    """One column over all rows: numbers (dates as days since 1970), or codes into `levels`."""

    name: str
    kind: str  # "number", "date" or "category"
    column: Column
    levels: tuple[str, ...] = ()
    #: Why an infinite value is there, for a derived column, which marks its undefined rows so.
    undefined: str = ""

    @property
    def values(self) -> Array:
        return self.column.values

    @property
    def finite(self) -> bool:
        return self.kind == "category" or bool(np.isfinite(self.column.square_sum))

    @lazy
    def missing(self) -> Array | None:
        if self.kind != "category" and self.finite:
            return None
        mask = self.values < 0 if self.kind == "category" else np.isnan(self.values)
        return mask if mask.any() else None


class Variables:
    """The columns of one data set, each converted once."""

    def __init__(self, data: Dataset | pd.DataFrame) -> None:
        if not isinstance(data, Dataset | pd.DataFrame):
            raise DataError(f"Expected a Dataset or a DataFrame, not {type(data).__name__}. Use linreg.read.")
        self.dataset = data if isinstance(data, Dataset) else Dataset(data)
        # A shallow copy makes pandas copy on the caller's next write, so results computed later stay true.
        self.frame = self.dataset.frame.copy(deep=False)
        self.names = [str(name) for name in self.frame.columns]
        self._labels: dict[str, list[Hashable]] = {}
        for name, label in zip(self.names, self.frame.columns.tolist(), strict=True):
            self._labels.setdefault(name, []).append(label)
        self._converted: dict[object, Variable] = {}

    @lazy
    def row_numbers(self) -> pd.Index:
        """What each row is called in messages."""
        numbers = self.dataset.row_numbers
        return self.frame.index if numbers is None else pd.Index(numbers)

    def row_name(self, position: int) -> str:
        label = self.row_numbers[position]
        return str(label) if types.is_integer(label) else words.code(label)

    def get(self, name: str, derived: Sequence[Derived] = (), trained: Variables | None = None) -> Variable:
        """A column or a derived one. For new rows, `trained` is the data that the model was fitted to."""
        recipe, earlier = find_recipe(name, derived, (trained or self)._labels)
        key = (*earlier, recipe) if recipe else name
        if key not in self._converted:
            self._converted[key] = self._derive(recipe, earlier, trained) if recipe else self._convert(name)
        return self._converted[key]

    def _convert(self, name: str) -> Variable:
        if len(self._labels.get(name, ())) != 1:
            problem = "More than one column is called" if name in self.names else "There is no column"
            raise DataError(f"{problem} {words.code(name)}. The columns are {words.names(self.names, 12)}.")
        for question in self.dataset.questions:
            if question.column == name and question.blocking:
                raise DataError(question.message)
        series = self.frame[self._labels[name][0]]
        if series.dtype == float:
            return Variable(name, "number", Column(series.to_numpy()))
        if series.dtype == object:
            series = _typed(series)
        if types.is_datetime64_any_dtype(series):
            series = series - pd.Timestamp(0, unit="s", tz="UTC" if series.dt.tz else None)
            return Variable(name, "date", Column((series / pd.Timedelta(days=1)).to_numpy(float)))
        if types.is_timedelta64_dtype(series):
            series = series / pd.Timedelta(days=1)
        if types.is_complex_dtype(series):
            raise DataError(
                f"Column {words.code(name)} holds complex numbers. Use its real part or its size."
            )
        if types.is_numeric_dtype(series):
            return Variable(name, "number", Column(series.to_numpy(float, na_value=np.nan)))
        if not isinstance(series.dtype, pd.CategoricalDtype):
            series = series.astype("str").astype("category")
            self._refuse_stray_text(name, series)
        levels = tuple(map(level_name, series.cat.categories))
        return Variable(name, "category", Column(series.cat.codes.to_numpy()), levels)

    def _refuse_stray_text(self, name: str, series: pd.Series) -> None:
        """A frame that was read elsewhere may hold numbers as text because of a single cell."""
        is_text = np.isnan(pd.to_numeric(series.cat.categories, errors="coerce").to_numpy(float))
        strays = np.flatnonzero(np.append(is_text, False)[series.cat.codes])
        if np.count_nonzero(~is_text) > 6 and 0 < len(strays) <= series.count() / 5:
            raise DataError(
                f"Column {words.code(name)} is numeric except for {words.code(series.iloc[strays[0]])} in row "
                f"{self.row_name(strays[0])}. Correct that cell, or make the column a pandas category."
            )

    def _derive(self, recipe: Derived, earlier: Sequence[Derived], trained: Variables | None) -> Variable:
        inputs = [self.get(name, earlier, trained) for name in recipe.inputs]
        for variable in inputs:
            if variable.kind == "category":
                raise DataError(
                    f"{words.code(recipe.name)} needs numbers, but {words.code(variable.name)} is text."
                )
        formula: Callable[..., Array] = recipe.formula((trained or self).get(recipe.column, earlier).values)
        with np.errstate(all="ignore"):
            values = formula(*(variable.values for variable in inputs))
        values[~np.isfinite(values)] = np.inf
        for variable in inputs:
            values[np.isinf(variable.values)] = np.inf
        for variable in inputs:
            values[np.isnan(variable.values)] = np.nan
        return Variable(recipe.name, "number", Column(values), undefined=OPERATIONS[recipe.operation].needs)

    def refuse_infinite(self, variable: Variable, used: Array | None = None) -> None:
        """Raise if a row among the `used` positions is infinite or undefined."""
        if variable.finite:
            return
        bad = np.flatnonzero(np.isinf(variable.values))
        bad = bad if used is None else bad[np.isin(bad, used)]
        if bad.size:
            rows = f"{'row' if bad.size == 1 else 'rows'} {words.listing(map(self.row_name, bad[:3]))}"
            rows += f" ({bad.size:,} rows in all)" if bad.size > 3 else ""
            if variable.undefined:
                raise DataError(
                    f"{words.code(variable.name)} is undefined in {rows}: {variable.undefined}. "
                    "Choose another form, or leave those rows out."
                )
            raise DataError(
                f"Column {words.code(variable.name)} is infinite in {rows}. Correct it or leave it out."
            )


def find_recipe(
    name: str, derived: Sequence[Derived], columns: Collection[str]
) -> tuple[Derived | None, Sequence[Derived]]:
    """The recipe for a name that is not a column of the table, and the recipes before it."""
    if name not in columns:
        for position, recipe in enumerate(derived):
            if recipe.name == name:
                return recipe, derived[:position]
    return None, ()


def level_name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _typed(series: pd.Series) -> pd.Series:
    """A column of Python objects as numbers or dates, if that is what they all are."""
    kind = types.infer_dtype(series, skipna=True)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "boolean"):
        return series.where(series.notna(), np.nan).astype(float)
    return pd.to_datetime(series, utc=True) if kind in ("date", "datetime") else series
