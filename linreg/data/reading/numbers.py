"""Numbers, however they are spelled.

A column has few shapes ("9.999,99 €") however many cells it has. So each shape is judged once, in Python,
and the cells are converted together, by Arrow, which rounds correctly.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Array
from linreg.data.reading.grid import Cells
from linreg.data.reading.vocabulary import BOOLEANS, CURRENCY, MEASURE, MISSING_MARKS

_MINUS = "-−–‒"
_GROUP_MARKS = " \u00a0\u202f\u2009'’"
_PARTS = re.compile(
    rf"([^\d.,]{{0,9}})([.,]?\d(?:[\d.,{_GROUP_MARKS}]*\d)?\.?)([eE][-−+]?\d+)?([^\d.,]{{0,9}})", re.ASCII
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{other}{_GROUP_MARKS}])\d{{3}}(?:\1\d{{3}})*{lakhs})(?:[{mark}]\d*)?"
    )
    for mark, other, lakhs in [(".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", "")]
}
_INFINITY = re.compile(rf"(?i)([+{_MINUS}]?)(?:inf|infinity|∞)")
_NINES = str.maketrans("12345678", "9" * 8)
_LONGEST_NUMBER = 400
_LARGEST_EXACT = 2.0**53


@dataclass(frozen=True)
class Spelling:
    """What the shape of a number says. `marks` holds the decimal marks under which it is valid."""

    marks: str = ".,"
    in_doubt: bool = False
    negative: bool = False
    zero_padded: bool = False
    whole: bool = False
    infinite: bool = False
    before: str = ""
    after: str = ""
    unit: str = ""


def spelling_of(text: str) -> Spelling | None:
    """How a cell or its shape spells a number, or None if it is no number."""
    return _spelling_of(text.translate(_NINES)) if len(text) < _LONGEST_NUMBER else None


@lru_cache(4096)
def _spelling_of(text: str) -> Spelling | None:
    if infinity := _INFINITY.fullmatch(text):
        return Spelling(negative=infinity[1] not in "+", infinite=True)
    parts = _PARTS.fullmatch(text)
    if not parts:
        return None
    before, digits, exponent, after = parts.groups()
    marks = "".join(mark for mark in ".," if _DIGITS[mark].fullmatch(digits))
    if exponent and len(marks) == 2:
        marks = "." if "." in digits else "," if "," in digits else marks
    bracketed = "(" in before and ")" in after
    signs = before.replace("(", "-", 1) if bracketed else before.removeprefix("+")
    signs += after.replace(")", "", bracketed)
    minuses = sum(map(signs.count, _MINUS))
    unit = re.sub(f"[{_MINUS}]", "", signs).strip()
    known = not unit or CURRENCY.fullmatch(unit) or (MEASURE.fullmatch(unit) and unit in after)
    if not marks or not known or minuses > 1 or (unit.isalpha() and re.search(rf"\w[{_MINUS}]", before)):
        return None
    in_doubt = len(marks) == 2 and ("." in digits or "," in digits)
    whole = text.isdigit()
    zero_padded = whole and text[0] == "0" and len(text) > 1
    return Spelling(marks, in_doubt, minuses == 1, zero_padded, whole, False, before, after, unit)


def plain_numbers(cells: Cells) -> tuple[Array, bool] | None:
    """A clean column's values, and whether they show a decimal point. None if it needs a closer look."""
    try:
        head = cells[:16]
        head.cast(pa.float64())
        values = np.concatenate([chunk.cast(pa.float64()).to_numpy() for chunk in cells.chunks])
    except pa.ArrowInvalid:
        return None
    spellings = map(spelling_of, head.to_pylist())
    if any(spelling and spelling.marks == "." for spelling in spellings):
        return values, True
    # Integers are plain if they take just their digits and signs to write: not 007, nor 25.000.
    sizes = np.abs(values)
    if not sizes.max() < _LARGEST_EXACT or (values != np.rint(values)).any():
        return None
    extra_digits = sum(np.count_nonzero(sizes >= 10**power) for power in range(1, len(f"{sizes.max():.0f}")))
    length = len(values) + extra_digits + np.count_nonzero(values < 0)
    return (values, False) if pc.sum(pc.binary_length(cells)).as_py() == length else None


class Numbers:
    """A column of text, sorted by shape into numbers, missing-value marks and stray text."""

    def __init__(self, cells: Cells) -> None:
        self._text = pc.utf8_trim_whitespace(cells.combine_chunks())
        encoded = _shapes(self._text).dictionary_encode()
        self._codes = encoded.indices.to_numpy()
        self._shapes: list[str] = encoded.dictionary.to_pylist()
        self._counts = dict(zip(self._shapes, np.bincount(self._codes).tolist(), strict=True))
        self._spellings = {shape: found for shape in self._shapes if (found := spelling_of(shape))}
        self._values: dict[str, Array] = {}

        self.missing_marks = MISSING_MARKS.intersection(self._shapes)
        self._words = [shape for shape in self._shapes if shape and shape not in MISSING_MARKS]
        self._is_boolean = bool(self._words) and all(shape.lower() in BOOLEANS for shape in self._words)
        self.votes: Counter[str] = Counter()
        self.in_doubt = 0
        units: Counter[str] = Counter()
        for shape, spelling in self._spellings.items():
            count = self._counts[shape]
            self.in_doubt += count * spelling.in_doubt
            if len(spelling.marks) == 1:
                self.votes[spelling.marks] += count
            units[spelling.unit] += count
        # A currency sign may be left off, but 5 among 5% and 5 kg could be anything.
        self.unit = max(filter(CURRENCY.fullmatch, units), key=units.__getitem__, default="") or max(
            units, key=units.__getitem__, default=""
        )

    @property
    def prevail(self) -> bool:
        """Whether this is a number column, stray text and all."""
        if self._is_boolean or not self._words:
            return self._is_boolean or not self.missing_marks & {"None", "none"}
        numbers = sum(self._counts[shape] for shape in self._spellings)
        if 2 * numbers >= sum(self._counts[shape] for shape in self._words):
            return True
        # Mostly "<LOD", say, among measurements that vary.
        if len(self._words) - len(self._spellings) > 2:
            return False
        return len(self._text.filter(self._where(list(self._spellings))).unique()) >= 5

    @property
    def are_codes(self) -> bool:
        """Whether the cells are digits that a float64 would not give back: 00123, or twenty of them."""
        if not all(spelling.whole for spelling in self._spellings.values()):
            return False
        if any(spelling.zero_padded for spelling in self._spellings.values()):
            return True
        return any(len(shape) > 15 for shape in self._spellings) and bool(
            (self.values(".") >= _LARGEST_EXACT).any()
        )

    @property
    def has_brackets(self) -> bool:
        return any("(" in spelling.before for spelling in self._spellings.values())

    def doubtful_cell(self) -> str:
        shapes = [shape for shape, spelling in self._spellings.items() if spelling.in_doubt]
        return self._text[int(self._where(shapes).argmax())].as_py()

    def strays(self, mark: str) -> Array:
        """The positions of cells that are neither numbers nor marked as missing."""
        valid = self._valid(mark)
        shapes = [] if self._is_boolean else [shape for shape in self._words if shape not in valid]
        return np.flatnonzero(self._where(shapes)) if shapes else np.empty(0, int)

    def values(self, mark: str) -> Array:
        """The numbers under this decimal mark, with NaN for every other cell."""
        if mark not in self._values:
            self._values[mark] = self._convert(mark)
        return self._values[mark]

    def _valid(self, mark: str) -> dict[str, Spelling]:
        bare_is_valid = not self.unit or CURRENCY.fullmatch(self.unit)
        return {
            shape: spelling
            for shape, spelling in self._spellings.items()
            if mark in spelling.marks
            and (spelling.unit == self.unit or (bare_is_valid and not spelling.unit))
        }

    def _where(self, shapes: list[str]) -> Array:
        wanted = set(shapes)
        return np.array([shape in wanted for shape in self._shapes])[self._codes]

    def _convert(self, mark: str) -> Array:
        if self._is_boolean:
            return np.array([BOOLEANS.get(shape.lower(), np.nan) for shape in self._shapes])[self._codes]
        valid = self._valid(mark)
        finite = {shape: spelling for shape, spelling in valid.items() if not spelling.infinite}
        factors = dict.fromkeys(self._shapes, np.nan)
        for shape, spelling in valid.items():
            factors[shape] = (-1 if spelling.negative else 1) * (np.inf if spelling.infinite else 1.0)

        text = self._text
        if len(finite) < len(self._shapes):
            text = pc.if_else(self._where(list(finite)), text, "1")
        if around := "".join({sign for found in finite.values() for sign in found.before + found.after}):
            text = pc.utf8_trim(text, around)
        inside = {sign for shape in finite for sign in shape.strip(around)}
        thousands = _GROUP_MARKS + ".,".replace(mark, "")
        for old, new in {**dict.fromkeys(thousands, ""), mark: ".", "−": "-"}.items():
            if old in inside and old != new:
                text = pc.replace_substring(text, old, new)
        return text.cast(pa.float64()).to_numpy() * np.array(list(factors.values()))[self._codes]


def _shapes(text: pa.StringArray) -> pa.StringArray:
    """Each cell with its digits turned to 9, but for a leading zero, which tells 0.123 from 1.123."""
    _, offsets, data = text.buffers()
    ends = np.frombuffer(offsets, np.int32, len(text) + 1)
    characters = np.frombuffer(data or b"", np.uint8, ends[-1])
    is_digit = characters - np.uint8(ord("0")) < 10
    inside = np.roll(is_digit | (characters == ord(".")) | (characters == ord(",")), 1)
    inside[ends[: np.searchsorted(ends, ends[-1])]] = False
    is_digit &= inside | (characters != ord("0"))
    shapes = characters + is_digit * (np.uint8(ord("9")) - characters)
    return pa.StringArray.from_buffers(len(text), offsets, pa.py_buffer(shapes))
