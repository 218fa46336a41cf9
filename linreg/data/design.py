"""The columns that are fitted, with their names and rows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array, length
from linreg.data.collinearity import CopyPath
from linreg.data.column import Column
from linreg.data.model import Model
from linreg.data.rows import Receipt
from linreg.data.variables import Variables
from linreg.errors import DataError

INTERCEPT = "Intercept"


@dataclass(frozen=True)
class Feature:
    name: str
    kind: str  # "number", "date", "category" or "copy"
    #: Positions of its columns in the design.
    terms: tuple[int, ...]
    #: A category's levels, with the baseline first. The last `len(terms)` have a column each.
    levels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Design:
    """X and y as separate columns over the rows that are used."""

    model: Model
    features: tuple[Feature, ...]
    term_names: tuple[str, ...]
    columns: tuple[Column, ...]
    target: Column
    weights: Column | None
    receipt: Receipt
    copy_path: CopyPath | None = None

    @property
    def n(self) -> int:
        return self.receipt.count

    @property
    def root_weight(self) -> float:
        """√Σw, which turns the length of weighted errors into a typical error."""
        return math.sqrt(self.n) if self.weights is None else float(length(self.weights.root))

    @property
    def variables(self) -> Variables:
        return self.receipt.variables

    @property
    def index(self) -> pd.Index:
        """The frame's labels for the rows used."""
        return self.on_rows(self.variables.frame.index)

    @property
    def row_numbers(self) -> pd.Index:
        return self.on_rows(self.variables.row_numbers)

    def on_rows(self, values: Any) -> Any:
        return values if self.receipt.used is None else values[self.receipt.used]

    def in_table(self, rows: Array) -> Array:
        """Positions among the rows used, as positions in the table."""
        return rows if self.receipt.used is None else self.receipt.used[rows]

    def numbers_of(self, rows: Array) -> pd.Index:
        return self.variables.row_numbers[self.in_table(rows)]

    def row_names(self, rows: Array) -> str:
        """'row 8' or 'rows 3 and 8', for positions among the rows used."""
        return f"{'row' if len(rows) == 1 else 'rows'} {self.receipt.row_names(self.in_table(rows))}"

    def positions(self, terms: Sequence[str]) -> list[int]:
        if unknown := [term for term in terms if term not in self.term_names]:
            raise DataError(
                f"There is no term {words.names(unknown)}. The terms are {words.names(self.term_names)}."
            )
        return [self.term_names.index(term) for term in terms]

    def feature(self, name: str) -> Feature:
        for feature in self.features:
            if feature.name == name:
                return feature
        raise DataError(f"{words.code(name)} is not a feature of this model.")

    def without(self, name: str) -> Design:
        """The same rows, less one feature."""
        gone = self.feature(name).terms
        position = {old: new for new, old in enumerate(j for j in range(len(self.columns)) if j not in gone)}
        return replace(
            self,
            features=tuple(
                replace(feature, terms=tuple(position[j] for j in feature.terms))
                for feature in self.features
                if feature.name != name
            ),
            term_names=tuple(self.term_names[j] for j in position),
            columns=tuple(self.columns[j] for j in position),
        )

    def arrays(self, rows: Array | None = None, weighted: bool = True) -> tuple[Array, Array]:
        """X and y as a solver takes them: for these rows, and multiplied by √weight."""
        chosen: Any = slice(None) if rows is None else rows
        table = np.array([column.values[chosen] for column in (*self.columns, self.target)], dtype=float).T
        if weighted and self.weights is not None:
            table *= self.weights.root[chosen, None]
        return table[:, :-1], table[:, -1]
