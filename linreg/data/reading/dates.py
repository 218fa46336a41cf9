"""Dates in their usual spellings. Each distinct cell is parsed once."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Array
from linreg.data.reading.grid import Cells
from linreg.data.reading.vocabulary import MISSING_MARKS, MONTHS

ORDERS = {"day first": "cba", "month first": "cab", "year first": "abc"}

_NAME = "|".join(MONTHS)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:t|,? +)(?P<korean>오전 |오후 )?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone>\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
# Each is valid both for Python's re and for Arrow's RE2, on lower-case text.
_SPELLINGS = [
    rf"^{_WEEKDAY}{date}{_TIME}$"
    for date in [
        r"(?P<year>\d{4})(?:\. ?| )(?P<quarter>[1-4])/4",
        r"(?P<year>\d{4})[-./ ]?q(?P<quarter>[1-4])",
        r"(?P<year>\d{4})년? ?(?P<quarter>[1-4])(?:/4)? ?분기",
        r"q(?P<quarter>[1-4])[-/ ](?P<year>\d{4})",
        rf"(?P<year>\d{{4}})[-/.년] ?(?P<month>\d\d?|{_NAME})[-/.월] ?(?P<day>\d\d?)[일.]?",
        r"(?P<a>\d\d?)[-/](?P<b>\d\d?)[-/](?P<c>\d{4}|\d\d)",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<a>\d\d)(?P<dot>\.)(?P<b>\d\d)\.(?P<c>\d\d)",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?P<month>{_NAME})[.,]?[-/ ]?(?P<year>\d{{4}}|\d\d)",
        rf"(?P<month>{_NAME})\.?[- ](?P<day>\d\d?)(?:st|nd|rd|th)?,?[- ](?P<year>\d{{4}})",
        r"(?P<year>(?:1[6-9]|2[01])\d\d)(?:[-/m]|년 ?|\. )(?P<month>0?[1-9]|1[0-2])월?",
        rf"(?P<month>0[1-9]|1[0-2]|{_NAME})(?:[-/]|\.? )(?P<year>(?:19|20)\d\d)",
    ]
]
# Numbers or labels, unless something else says that they are dates.
_SPELLINGS_ON_REQUEST = [
    r"^(?P<year>(?:1[6-9]|2[01])\d\d)(?:\.?(?P<month>\d\d)(?P<day>\d\d)?)?$",
    rf"^(?P<month>{_NAME})\.?[- ](?P<year>\d\d)$",
    r"^(?P<serial>\d{5}(?:\.\d+)?)$",
]
_DIGIT_DATE = r"(?:19|20)\d\d(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])?|\.(?:0[1-9]|1[0-2]?))"
_ANY_SPELLING = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", spelling) for spelling in _SPELLINGS))
_SPREADSHEET_EPOCH = np.datetime64("1899-12-30", "us")
_FIELDS = {
    name for spelling in _SPELLINGS + _SPELLINGS_ON_REQUEST for name in re.findall(r"<(\w+)>", spelling)
}
_WORD_VALUES = {**MONTHS, "am": 0, "pm": 12, "오전 ": 0, "오후 ": 12, "+": 1, "-": -1, ".": 1}


def is_date(text: str) -> bool:
    return bool(_ANY_SPELLING.match(text.lower()))


def is_digit_date(text: str) -> bool:
    """Whether a number could be a date: 20240131, 202401 or 2024.01."""
    return bool(re.fullmatch(_DIGIT_DATE, text))


def are_digit_dates(cells: Cells) -> bool:
    """Whether a whole column is such numbers, and enough different ones to rule out chance."""
    if not any(is_digit_date(cell.strip()) for cell in cells[:4].to_pylist()):
        return False
    distinct = pc.utf8_trim_whitespace(cells).unique()
    distinct = distinct.filter(pc.invert(pc.is_in(distinct, pa.array(["", *MISSING_MARKS]))))
    return len(distinct) > 2 and pc.all(pc.match_substring_regex(distinct, f"^{_DIGIT_DATE}$")).as_py()


def iso_dates(cells: Cells) -> Array | None:
    """The values of a column that holds nothing but 2024-01-31 or 2024-01-31 12:00."""
    with suppress(pa.ArrowInvalid):
        cells[:1].cast(pa.timestamp("us"))
        return cells.cast(pa.timestamp("us")).to_numpy().copy()
    return None


class Dates:
    """A column of text, taken apart into the fields of dates. In 1/2/24, these are a, b and c."""

    def __init__(self, cells: Cells, requested: bool = False) -> None:
        encoded = pc.utf8_trim_whitespace(cells.combine_chunks()).dictionary_encode()
        self._codes = encoded.indices.to_numpy()
        self._distinct = encoded.dictionary
        self._missing = pc.is_in(self._distinct, pa.array(["", *MISSING_MARKS])).to_numpy(False)
        self._fields = {name: np.full(len(self._distinct), np.nan) for name in _FIELDS}
        text = pc.utf8_lower(self._distinct)
        if requested:  # A spreadsheet stores October, 2024.10, as 2024.1.
            text = pc.replace_substring_regex(text, r"^\d{4}\.1$", r"\00")
        left = np.flatnonzero(~self._missing)
        for spelling in _SPELLINGS + _SPELLINGS_ON_REQUEST * requested:
            if not len(left):
                break
            found = pc.extract_regex(text.take(left), spelling)
            matched = found.is_valid().to_numpy(False)
            found = found.filter(matched)
            for field in found.type:
                self._fields[field.name][left[matched]] = _field_values(found.field(field.name))
            left = left[~matched]

    def possible_orders(self) -> list[str]:
        """The orders of a, b and c that explain the most cells. More than one is a real doubt."""
        a, c = (np.unique(self._fields[name][~np.isnan(self._fields[name])]) for name in "ac")
        if not len(a):
            return ["day first"]
        orders = ["day first"] if np.nansum(self._fields["dot"]) else ["day first", "month first"]
        if len(a) < len(c) and c.max() <= 31:  # Years vary less than days do.
            orders.append("year first")
        parsed = {order: self._parse(order) for order in orders}
        most = max(np.count_nonzero(~np.isnat(dates)) for dates in parsed.values())
        best = [order for order, dates in parsed.items() if np.count_nonzero(~np.isnat(dates)) == most]
        agree = all(np.array_equal(parsed[order], parsed[best[0]], equal_nan=True) for order in best)
        return best[:1] if agree else best

    @property
    def shows_order(self) -> bool:
        return not np.isnan(self._fields["a"]).all()

    def doubtful_cell(self) -> str:
        differ = np.nan_to_num(self._fields["a"] - self._fields["b"]) != 0
        return self._distinct[int(differ.argmax())].as_py()

    def values(self, order: str) -> Array:
        return self._parse(order)[self._codes]

    def strays(self, order: str) -> Array:
        """The positions of cells that are neither dates nor marked as missing."""
        return np.flatnonzero((np.isnat(self._parse(order)) & ~self._missing)[self._codes])

    def _parse(self, order: str) -> Array:
        fields = self._fields
        year, month, day = (
            np.fmax(fields[name], fields[letter])
            for name, letter in zip(["year", "month", "day"], ORDERS[order], strict=True)
        )
        year = np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)
        month = np.fmax(month, 3 * fields["quarter"] - 2)
        month, day = np.nan_to_num(month, nan=1), np.nan_to_num(day, nan=1)
        months = np.nan_to_num((year - 1970) * 12 + month - 1).astype(int).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype(int)

        hour, minute, second, sign, zone, zone_minute = (
            np.nan_to_num(fields[name])
            for name in ["hour", "minute", "second", "sign", "zone", "zone_minute"]
        )
        half = np.fmax(fields["half"], fields["korean"])
        valid = (year > 0) & (month >= 1) & (month <= 12) & (days.astype(months.dtype) == months)
        valid &= (hour <= 24) & (minute < 60) & (second < 61)
        hour = np.where(np.isnan(half), hour, hour % 12 + half)
        seconds = 3600 * (hour - sign * zone) + 60 * (minute - sign * zone_minute) + second
        dates = np.where(valid, days + _duration(seconds), np.datetime64("NaT", "us"))
        serial = fields["serial"]
        return np.where(np.isnan(serial), dates, _SPREADSHEET_EPOCH + _duration(np.rint(serial * 86400)))


def _field_values(text: pa.StringArray) -> Array:
    encoded = text.dictionary_encode()
    values = [_WORD_VALUES.get(word, word or "nan") for word in encoded.dictionary.to_pylist()]
    return np.array([float(value) for value in values])[encoded.indices.to_numpy()]


def _duration(seconds: Array) -> Array:
    return np.rint(np.nan_to_num(seconds) * 1e6).astype(int).astype("timedelta64[us]")
