"""Telling the header from titles, units and data, by how its cells differ from the columns below."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from linreg.data.reading.dates import is_date
from linreg.data.reading.grid import Grid
from linreg.data.reading.numbers import spelling_of
from linreg.data.reading.vocabulary import BOOLEANS, DETAIL_KEY, MISSING_MARKS, UNIT

_COLUMNS_LOOKED_AT = 60
_BODY_ROWS = 24
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")


@dataclass(frozen=True)
class Line:
    """A row near the top or the bottom. `apart` says that an empty row comes before it."""

    cells: Sequence[str]
    apart: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def lines_of(grid: Grid, start: int, stop: int) -> list[Line]:
    columns = [cells[start:stop].to_pylist() for cells in grid.columns[:_COLUMNS_LOOKED_AT]]
    return [
        Line(list(map(str.strip, cells)), index > 0 and grid.rows[index] > grid.rows[index - 1] + 1)
        for index, cells in enumerate(zip(*columns, strict=True), start)
    ]


class Body:
    """Some rows that are surely data, against which other rows are judged."""

    def __init__(self, head: Sequence[Line]) -> None:
        lines = [line for line in head if len(line.filled) > 1] or head
        lines = lines[(len(lines) + 1) // 3 :][-_BODY_ROWS:]
        self.columns = list(zip(*(line.cells for line in lines), strict=True))
        self.used = [index for index, cells in enumerate(self.columns) if any(cells)]
        self.typed = [index for index in self.used if _mostly_values(self.columns[index])]

    def values(self, line: Line) -> dict[int, str]:
        """The line's numbers and dates, in the columns that hold such."""
        return {index: line.cells[index] for index in self.typed if _kind(line.cells[index]) == "value"}

    def words(self, line: Line) -> list[str]:
        """The line's text, in the columns that hold numbers and dates."""
        return [line.cells[index] for index in self.typed if _kind(line.cells[index]) == "word"]

    def is_data(self, line: Line) -> bool:
        return bool(self.values(line)) and not self.words(line) and not self.is_names(line)

    def is_names(self, line: Line) -> bool:
        values, words = self.values(line), self.words(line)
        if not self.typed:
            return True
        plain_words = [word for word in words if not any(map(str.isdigit, word))]
        return len(words) > len(values) or len(plain_words) >= len(values) > 0 or self._are_labels(values)

    def is_units(self, line: Line) -> bool:
        """Whether a line below the header describes the columns, and is no row with stray text."""
        words = self.words(line)
        if not words or self.values(line):
            return False
        labels = [line.cells[index] for index in self.used if index not in self.typed]
        unlabelled = all(_kind(label) == "blank" or UNIT.fullmatch(label) for label in labels)
        return self.has_known_units(line) or (unlabelled and len(set(words)) > 1 and not _has_digits(words))

    def has_known_units(self, line: Line) -> bool:
        words = self.words(line)
        return 0 < len(words) <= 2 * sum(bool(UNIT.fullmatch(word)) for word in words)

    def breadth(self, line: Line) -> int:
        """How many cells are filled. The corner above a column of row labels counts, as it is often blank."""
        corner, *others = (line.cells[index] for index in self.used or [0])
        return len(line.filled) + (not corner and all(others))

    def is_groups(self, line: Line) -> bool:
        """Whether a line could name groups of columns: it leaves gaps, or repeats itself."""
        cells = [line.cells[index] for index in self.used]
        return len(line.filled) > 1 and any(not cell or cell == last for last, cell in pairwise(cells))

    def _are_labels(self, values: dict[int, str]) -> bool:
        """Whether numbers name their columns: years, dates or a scale, above cells of another sort."""
        names = list(values.values())
        below = [cell for index in values for cell in self.columns[index] if _kind(cell) == "value"]
        if not names:
            return False
        if all(map(is_date, names)):
            return not any(map(is_date, below))
        if not all(name.isascii() and name.isdigit() and len(name) < 10 for name in names):
            return False
        if all(map(_is_year, names)):
            years = sorted(set(map(int, names)))
            share = sum(map(_is_year, below)) / len(below)
            return not share or (share < 0.5 and len(years) > 1 and years[-1] - years[0] <= 10 * len(years))
        steps = {int(after) - int(before) for before, after in pairwise(names)}
        if len(steps) != 1 or min(steps) <= 0:
            return False
        whole = sum(cell.lstrip("-").isdigit() for cell in below) / len(below)
        return whole < 0.25 and (len(names) > 2 or names == ["0", "1"])


def find_header(head: Sequence[Line], body: Body) -> int | None:
    """The position of the header among the first lines, or None if the data has none."""
    best = 0
    for index, line in enumerate(head[1:], 1):
        if body.is_data(head[index - 1]) and len(head[index - 1].filled) > 2:
            break
        if _could_head(line, body) and all(_yields(above, line, body) for above in head[best:index]):
            best = index
    if not body.typed:
        recurs = (head[best].cells[index] in body.columns[index] for index in body.used)
        return None if len(head) > best + 3 and all(recurs) else best
    return best if body.is_names(head[best]) and not is_title(head[best], body) else None


def is_title(line: Line, body: Body) -> bool:
    return body.breadth(line) == 1 < len(body.used) and not body.values(line)


def _could_head(line: Line, body: Body) -> bool:
    return 2 * body.breadth(line) >= len(body.used) and not is_title(line, body) and body.is_names(line)


def _yields(above: Line, line: Line, body: Body) -> bool:
    """Whether `above` is a title, an export detail or a row of group names, if `line` is the header."""
    breadth = body.breadth(above)
    if not body.typed:
        return 2 * breadth <= body.breadth(line)
    if is_title(above, body):
        return True
    if body.has_known_units(line) and body.is_names(above) and 2 * breadth > len(body.used):
        return False
    if breadth < body.breadth(line) or (
        breadth <= 2 and DETAIL_KEY.fullmatch(above.filled[0] if above.filled else "")
    ):
        return True
    return not body.is_data(above) and (line.apart or body.is_groups(above))


def _kind(cell: str) -> str:
    if not cell or cell in MISSING_MARKS:
        return "blank"
    is_value = _PLAIN_NUMBER.fullmatch(cell) or spelling_of(cell) or cell.lower() in BOOLEANS or is_date(cell)
    return "value" if is_value else "word"


def _mostly_values(cells: Sequence[str]) -> bool:
    kinds = list(map(_kind, cells))
    return 0 < kinds.count("value") >= kinds.count("word")


def _has_digits(words: Sequence[str]) -> bool:
    return any(word.lstrip("<>~≤≥ ")[:1].isdigit() for word in words)


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdigit() and "1800" <= cell <= "2100"
