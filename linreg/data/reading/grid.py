"""Cells as they stand in the file, before anything is known about their meaning."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from mmap import mmap
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg import limits, progress, words
from linreg.arrays import Array
from linreg.errors import DataError

Content: TypeAlias = bytes | mmap
Cells: TypeAlias = pa.ChunkedArray
Item = TypeVar("Item")
Result = TypeVar("Result")

_EMPTY_CELLS_ALLOWED = 5_000_000
_CELLS_PER_FILLED_CELL = 50


@dataclass(frozen=True)
class Grid:
    """Columns of equal length. They hold text, with "" for a blank, unless the file declares types.

    `rows` holds each row's number in the file, and `widths` how many cells a text file gave it.
    """

    columns: list[Cells]
    rows: Array
    widths: Array | None = None
    detected: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[str] = ()
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, kept: slice | Array) -> Grid:
        """The rows in a slice or a mask."""
        if isinstance(kept, slice):
            columns = [cells[kept] for cells in self.columns]
        else:
            columns = select(pa.table(self.columns, [""] * len(self.columns)), np.flatnonzero(kept)).columns
        widths = None if self.widths is None else self.widths[kept]
        return replace(self, columns=columns, rows=self.rows[kept], widths=widths)

    def noting(self, *notes: str) -> Grid:
        return replace(self, notes=[*self.notes, *notes])

    def cite(self) -> str:
        """The rows' numbers and the start of the first, for a note."""
        cells = (str(cells[0].as_py()).strip() for cells in self.columns[:20])
        return f"{in_rows(self.rows)} ({words.code(' '.join(cells))}{', …' if len(self) > 1 else ''})"

    def line(self, index: int) -> list[str]:
        return [cells[index].as_py().strip() for cells in self.columns]

    def matching(self, line: Sequence[str]) -> Array:
        """A mask of the rows that read like `line`. Most are ruled out by their first cell."""
        found = np.flatnonzero(equals(self.columns[0], line[0]))
        for cells, text in zip(self.columns[1:], line[1:], strict=True):
            if not len(found):
                break
            found = found[equals(cells.take(found), text)]
        mask = np.zeros(len(self), bool)
        mask[found] = True
        return mask


def select(table: pa.Table, positions: Array) -> pa.Table:
    """The rows at these positions, with no copy where they are a few long runs."""
    breaks = np.flatnonzero(np.diff(positions) != 1) + 1
    if len(breaks) > 20 or len(positions) < 1000:
        return table.take(positions)
    return pa.concat_tables(table.slice(run[0], len(run)) for run in np.split(positions, breaks))


def equals(cells: Cells, text: str) -> Array:
    """A mask of the cells that hold `text`, give or take spaces around it."""
    return pc.equal(pc.utf8_trim_whitespace(cells), text).to_numpy()


def is_blank(cells: Cells) -> bool:
    if not pa.types.is_string(cells.type):
        return cells.null_count == len(cells)
    return not (len(cells) and cells[0].as_py().strip()) and bool(equals(cells, "").all())


def check_size(size: int, what: str) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise DataError(
            f"{what} is over the limit of {limits.MAX_FILE_BYTES / 1e9:g} GB. "
            "Save a copy with fewer rows or columns."
        )


def check_extent(height: int, width: int, filled: int, what: str) -> None:
    """Refuse a grid that would take far more memory than its contents do."""
    if height * width > _EMPTY_CELLS_ALLOWED + _CELLS_PER_FILLED_CELL * filled:
        raise DataError(
            f"{what} spans {words.count(height, 'row')} and {words.count(width, 'column')}, nearly all "
            "empty. Delete the stray cells far from the table, or copy the table to a new file."
        )


def in_rows(rows: Array) -> str:
    """'row 8', 'rows 8 and 9', 'rows 1, 2, 3, 4, 5 and 90 more'."""
    shown = [*rows[:5], f"{len(rows) - 5:,} more"] if len(rows) > 6 else rows
    return f"{'row' if len(rows) == 1 else 'rows'} {words.listing(shown)}"


def each(work: Callable[[Item], Result], items: Sequence[Item], task: str, threaded: bool) -> list[Result]:
    """Map `work` over `items` and report progress. Threads pay only on long Arrow arrays."""
    pool = ThreadPoolExecutor(min(8, pa.cpu_count()))
    results = []
    try:
        for result in pool.map(work, items) if threaded else map(work, items):
            results.append(result)
            progress.report(task, len(results) / len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
