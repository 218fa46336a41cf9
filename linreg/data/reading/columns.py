"""Each column's final values, with a note for what was assumed and a question for what cannot be."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.dataset import Question
from linreg.data.reading.dates import ORDERS, Dates
from linreg.data.reading.survey import Conventions, Survey
from linreg.data.reading.text import categories, look_alikes
from linreg.data.reading.vocabulary import MISSING_MARKS, SPREADSHEET_ERRORS

_DECIMALS = {"decimal point": ".", "decimal comma": ","}
_UNREMARKABLE_MARKS = {"NA", "NaN", "nan"}
_AS_CATEGORY = {"Read as a category": "category"}


@dataclass(frozen=True)
class Outcome:
    """`remarks` are the starts of sentences, which columns that share one end together."""

    values: Array | pd.Categorical
    question: Question | None = None
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class ColumnReader:
    """One column. `reading` is the user's choice from COLUMN_READINGS, if any."""

    name: str
    survey: Survey
    reading: str | None
    conventions: Conventions
    rows: Array

    def read(self) -> Outcome:
        reading = self.reading or self.survey.kind
        if reading == self.survey.kind and self.survey.ready is not None:
            return Outcome(self.survey.ready)
        if reading == "number" or reading in _DECIMALS:
            return self._numbers()
        if reading == "date" or reading in ORDERS:
            return self._dates()
        return self._category()

    def _numbers(self) -> Outcome:
        numbers = self.survey.numbers
        mark = _DECIMALS.get(self.reading or "") or self.conventions.decimal_of(numbers)
        strays = numbers.strays(mark or self.survey.decimal or ".")
        if mark is None:
            cell = words.code(numbers.doubtful_cell())
            return self._ask(
                f"holds numbers such as {cell}, and nothing settles whether that is a decimal mark or a "
                f"thousands mark. Choose the decimal mark.{self._warning(strays)}",
                {"Decimal point (1,234.5)": "decimal point", "Decimal comma (1.234,5)": "decimal comma"},
            )
        if not self.reading and len(strays):
            return self._ask_about_strays("is numeric", strays, "number")
        if not self.reading and numbers.are_codes:
            return self._ask(
                "holds digits that look like codes, with leading zeros or too long to store as numbers, "
                "so it was read as a category.",
                {"Keep as a category": "category", "Read as numbers": "number"},
                blocking=False,
            )

        remarks = self._missing_remarks(strays)
        if marks := sorted(numbers.missing_marks - _UNREMARKABLE_MARKS):
            remarks.append(f"Cells with {words.names(marks)} were read as missing")
        if numbers.unit:
            remarks.append(f"Numbers were read as they stand, without their {words.code(numbers.unit)},")
        if numbers.has_brackets:
            remarks.append("Numbers in brackets were read as negative")
        if numbers.in_doubt and not numbers.votes and mark not in numbers.doubtful_cell():
            remarks.append(f"The {'comma' if mark == '.' else 'point'} was read as a thousands mark")
        return Outcome(numbers.values(mark), remarks=remarks)

    def _dates(self) -> Outcome:
        dates = Dates(self.survey.text, requested=True) if self.reading else self.survey.dates
        orders = [self.reading] if self.reading in ORDERS else dates.possible_orders()
        remarks = []
        if len(orders) > 1 and len(shown := self.conventions.date_orders) == 1 and shown <= set(orders):
            orders = list(shown)
            remarks.append(f"Dates were read {orders[0]}, like the file's other dates,")
        strays = dates.strays(orders[0])
        if len(orders) > 1:
            return self._ask(
                f"holds dates such as {words.code(dates.doubtful_cell())}, which could be "
                f"{' or '.join(orders)}. Choose the order.{self._warning(strays)}",
                {order.capitalize(): order for order in orders},
            )
        if not self.reading and len(strays):
            return self._ask_about_strays("holds dates", strays, "date")
        question = None
        if not self.reading and self.survey.has_digit_dates:
            question = Question(
                self.name,
                f"Column {words.code(self.name)} holds only numbers that spell a year and a month or day, "
                "so it was read as dates.",
                {"Keep as dates": "date", "Read as numbers": "number"},
                blocking=False,
            )
        return Outcome(dates.values(orders[0]), question, remarks + self._missing_remarks(strays))

    def _category(self) -> Outcome:
        levels = self.survey.levels
        marks = list(levels.categories[levels.categories.isin(MISSING_MARKS)])
        shared = [mark for mark in marks if mark in self.conventions.missing_marks]
        if self.reading == "category with missing":
            missing = [mark for mark in marks if mark in shared or mark.lower() != "none"]
            values = categories(self.survey.text, [*SPREADSHEET_ERRORS, *missing])
            return Outcome(
                values, remarks=[f"Cells with {words.names(missing)} were read as missing"] * bool(missing)
            )
        if self.reading or not shared:
            twins = look_alikes(levels.categories)
            return Outcome(
                levels, remarks=[f"{words.names(twins)} were kept as separate levels"] * bool(twins)
            )
        return self._ask(
            f"has {words.names(shared)}, which marks missing numbers elsewhere in the file. It was kept "
            "as a level; treat it as missing if that is what it means.",
            {"It is a level": "category", "It is missing": "category with missing"},
            blocking=False,
        )

    def _ask(self, message: str, answers: dict[str, str], blocking: bool = True) -> Outcome:
        question = Question(self.name, f"Column {words.code(self.name)} {message}", answers, blocking)
        return Outcome(self.survey.levels, question)

    def _ask_about_strays(self, description: str, strays: Array, reading: str) -> Outcome:
        cells, them = ("that cell", "it") if len(strays) == 1 else ("those cells", "them")
        return self._ask(
            f"{description} except for {self._cite(strays)}. Correct {cells}, treat {them} as missing, "
            "or read the column as a category.",
            {"Treat as missing": reading, **_AS_CATEGORY},
        )

    def _warning(self, strays: Array) -> str:
        return (
            f" What does not fit, such as {self._cite(strays[:1])}, will be missing." if len(strays) else ""
        )

    def _missing_remarks(self, strays: Array) -> list[str]:
        return [f"As asked, {self._cite(strays)} became missing"] if len(strays) else []

    def _cite(self, strays: Array) -> str:
        """'`65+` in row 8', for the first few cells."""
        cited = [
            f"{words.code(self.survey.text[index].as_py())} in row {self.rows[index]}" for index in strays[:3]
        ]
        more = [words.count(len(strays) - 3, "more cell")] if len(strays) > 3 else []
        return words.listing(cited + more)
