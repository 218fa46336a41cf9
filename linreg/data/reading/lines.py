"""Rows near the ends of a grid, judged by how their cells differ from the columns that they lie in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from linreg.data.reading.dates import is_date
from linreg.data.reading.grid import Grid
from linreg.data.reading.numbers import spelling_of
from linreg.data.reading.vocabulary import BOOLEANS, MISSING_MARKS

_COLUMNS_LOOKED_AT = 60
_BODY_ROWS = 24
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")


@dataclass(frozen=True)
class Line:
    """`apart`: an empty row comes before it. `spaced`: a space follows each separator, as in a sentence."""

    cells: list[str]
    apart: bool
    spaced: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def lines_of(grid: Grid, start: int, stop: int) -> list[Line]:
    columns = [cells[start:stop].to_pylist() for cells in grid.columns[:_COLUMNS_LOOKED_AT]]
    return [
        Line(
            cells=list(map(str.strip, cells)),
            apart=index > 0 and grid.rows[index] > grid.rows[index - 1] + 1,
            spaced=any(cells[1:]) and all(cell[0] == " " for cell in cells[1:] if cell),
        )
        for index, cells in enumerate(zip(*columns, strict=True), start)
    ]


class Body:
    """Some rows that are surely data. `used` are the columns they fill, `typed` those of numbers or dates."""

    def __init__(self, head: Sequence[Line]) -> None:
        lines = [line for line in head if len(line.filled) > 1 or "value" in map(kind_of, line.cells)] or head
        self.lines = lines[(len(lines) + 1) // 3 :][-_BODY_ROWS:]
        self.columns = list(zip(*(line.cells for line in self.lines), strict=True))
        self.used = [index for index, cells in enumerate(self.columns) if any(cells)]
        self.typed = [index for index in self.used if _mostly_values(self.columns[index])]

    def values(self, line: Line) -> dict[int, str]:
        """The line's numbers and dates, in the columns that hold such."""
        return {index: line.cells[index] for index in self.typed if kind_of(line.cells[index]) == "value"}

    def words(self, line: Line) -> list[str]:
        """The line's text, in the columns that hold numbers and dates."""
        return [line.cells[index] for index in self.typed if kind_of(line.cells[index]) == "word"]

    def breadth(self, line: Line) -> int:
        """How many cells are filled. The corner above a column of row labels counts, as it is often blank."""
        corner, *others = (line.cells[index] for index in self.used or [0])
        return len(line.filled) + (not corner and all(others))

    def is_title(self, line: Line) -> bool:
        return self.breadth(line) == 1 < len(self.used) and not self.values(line)

    def is_prose(self, line: Line) -> bool:
        """Whether a line is a sentence that its commas have split into cells."""
        return line.spaced and 2 * sum(row.spaced for row in self.lines) < len(self.lines)


def kind_of(cell: str) -> str:
    """One of "blank", "word", and "value" for a number, a date, true or false."""
    if not cell or cell in MISSING_MARKS:
        return "blank"
    is_value = _PLAIN_NUMBER.fullmatch(cell) or spelling_of(cell) or cell.lower() in BOOLEANS or is_date(cell)
    return "value" if is_value else "word"


def _mostly_values(cells: Sequence[str]) -> bool:
    kinds = list(map(kind_of, cells))
    return 0 < kinds.count("value") >= kinds.count("word")
