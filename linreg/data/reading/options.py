"""The choices that `read` takes. Every value is a plain literal, so that a script can repeat it."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

from linreg import words
from linreg.errors import DataError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE, no byte-order mark",
    "utf-16-be": "UTF-16 BE, no byte-order mark",
    "cp949": "Korean (CP949)",
    "cp1252": "Western European (CP1252)",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
COLUMN_READINGS = {
    "number": "Number, text is missing",
    "decimal point": "Number, 1,234.5",
    "decimal comma": "Number, 1.234,5",
    "category": "Category, NA is a level",
    "category with missing": "Category, NA is missing",
    "date": "Date",
    "day first": "Date, day first",
    "month first": "Date, month first",
    "year first": "Date, year first",
}


@dataclass(frozen=True)
class Options:
    """The arguments of `read`, checked. None leaves a choice to detection."""

    sheet: str | None
    encoding: str | None
    separator: str | None
    decimal: str | None
    header: int | None
    columns: Mapping[str, str]
    keep_totals: bool

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, TypeError, ValueError):
                raise _refusal("encoding", self.encoding, words.names(ENCODINGS)) from None
        if self.separator not in (None, *SEPARATORS):
            raise _refusal("separator", self.separator, words.names(map(repr, SEPARATORS)))
        if self.decimal not in (None, ".", ","):
            raise _refusal("decimal mark", self.decimal, words.names(".,"))
        is_row = isinstance(self.header, Integral) and not isinstance(self.header, bool) and self.header >= 0
        if self.header is not None and not is_row:
            raise _refusal("header row", self.header, "a row's number, counted from 1, and 0 for no header")
        if not isinstance(self.columns, Mapping):
            raise _refusal("value of `columns`", self.columns, "mappings from a column's name to a reading")
        for name, reading in self.columns.items():
            if reading not in tuple(COLUMN_READINGS):
                raise _refusal(f"reading of {words.code(name)}", reading, words.names(COLUMN_READINGS, 9))


def _refusal(option: str, value: object, choices: str) -> DataError:
    return DataError(f"The {option} cannot be {words.code(repr(value))}. The choices are {choices}.")
