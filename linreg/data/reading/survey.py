"""What each column's own cells say about it, and what the columns say together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.arrays import Array
from linreg.data.reading.dates import Dates, are_digit_dates, is_date, iso_dates
from linreg.data.reading.grid import Cells
from linreg.data.reading.numbers import Numbers, plain_numbers, spelling_of
from linreg.data.reading.text import categories
from linreg.data.reading.vocabulary import BOOLEANS, MISSING_MARKS, SPREADSHEET_ERRORS
from linreg.lazy import lazy

_SAMPLE = 200


class Survey:
    """A column's `kind`: "number", "date" or "category". `ready` holds the values of a clean one."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self.ready: Array | None = None
        self.decimal: str | None = None
        self.missing_marks: frozenset[str] = frozenset()
        self.has_digit_dates = pa.types.is_string(cells.type) and are_digit_dates(cells)
        self.kind = "date" if self.has_digit_dates else self._find_kind()

    @lazy
    def text(self) -> Cells:
        return self._cells.cast(pa.string()).fill_null("")

    @lazy
    def numbers(self) -> Numbers:
        return Numbers(self.text)

    @lazy
    def dates(self) -> Dates:
        return Dates(self.text, requested=self.has_digit_dates)

    @lazy
    def levels(self) -> pd.Categorical:
        return categories(self.text, SPREADSHEET_ERRORS)

    def _find_kind(self) -> str:
        cells = self._cells
        if pa.types.is_dictionary(cells.type):
            return "category"
        if not pa.types.is_string(cells.type):
            self.ready = cells.to_numpy().copy()
            return "number" if pa.types.is_floating(cells.type) else "date"
        if plain := plain_numbers(cells):
            self.ready, has_point = plain
            self.decimal = "." if has_point else None
            return "number"
        self.ready = iso_dates(cells)
        if self.ready is not None:
            return "date"

        # A sample spares columns of plain text the closer look.
        sample = cells.take(np.linspace(0, len(cells) - 1, min(len(cells), _SAMPLE)).astype(int)).to_pylist()
        sample = [text for cell in sample if (text := cell.strip()) and text not in MISSING_MARKS]
        is_value = (spelling_of(text) or text.lower() in BOOLEANS for text in sample)
        if (len(set(sample)) <= 2 or any(is_value)) and self.numbers.prevail:
            votes = self.numbers.votes
            self.decimal = max(votes, key=votes.__getitem__, default=None)
            self.missing_marks = self.numbers.missing_marks
            return "number"
        if not sample:
            sample = [text for text in self.levels.categories[:_SAMPLE] if text not in MISSING_MARKS]
        return "date" if 2 * sum(map(is_date, sample)) > len(sample) else "category"


@dataclass(frozen=True)
class Conventions:
    """The habits of the whole file, which settle what one column leaves open."""

    chosen_decimal: str | None
    shown_decimals: frozenset[str]
    usual_decimal: str | None
    date_orders: frozenset[str]
    missing_marks: frozenset[str]

    @classmethod
    def of(cls, surveys: Sequence[Survey], decimal: str | None, separator: str | None) -> Conventions:
        # A workbook's stored numbers say nothing of how its text was typed.
        shown = frozenset(survey.decimal for survey in surveys if survey.decimal and separator)
        dates = [survey.dates for survey in surveys if survey.kind == "date" and survey.ready is None]
        orders = [column.possible_orders() for column in dates if column.shows_order]
        return cls(
            chosen_decimal=decimal,
            shown_decimals=shown,
            usual_decimal="." if separator == "," else None,
            date_orders=frozenset(possible[0] for possible in orders if len(possible) == 1),
            missing_marks=frozenset().union(*(survey.missing_marks for survey in surveys)),
        )

    @property
    def decimal(self) -> str | None:
        """The file's decimal mark, if it has just one."""
        if self.chosen_decimal or not self.shown_decimals:
            return self.chosen_decimal or self.usual_decimal
        return min(self.shown_decimals) if len(self.shown_decimals) == 1 else None

    def decimal_used(self, surveys: Sequence[Survey]) -> str | None:
        """The decimal mark to report: None while it is in doubt, or if the columns differ."""
        spelled = [survey for survey in surveys if survey.kind == "number" and survey.ready is None]
        marks = {survey.decimal for survey in surveys if survey.decimal}
        used = {self.decimal_of(survey.numbers) for survey in spelled if survey.numbers.in_doubt} | marks
        return self.decimal or (None if len(used) > 1 else next(iter(used), "."))

    def decimal_of(self, numbers: Numbers) -> str | None:
        """The decimal mark of one column, or None if cells such as 1.234 stay in doubt."""
        own = max(numbers.votes, key=numbers.votes.__getitem__, default=None)
        if not numbers.in_doubt or (own and numbers.votes[own] > numbers.in_doubt):
            return own or self.decimal or "."
        if self.chosen_decimal or not own:
            return self.decimal
        # One mistyped 3,5 must not turn a column of 1.234 into thousands.
        contradicted = (self.shown_decimals | set(numbers.votes)) - {own} or (
            own == "," and self.usual_decimal == "." and numbers.votes[own] == 1
        )
        return None if contradicted and (own == "," or own != self.usual_decimal) else own
