"""Where the table lies in a grid: its names, its rows, and what stands around them."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from linreg.arrays import Array
from linreg.data.reading.footnotes import count_footnotes
from linreg.data.reading.grid import Grid, equals, in_rows
from linreg.data.reading.header import find_header, is_tier, is_units, join_tier
from linreg.data.reading.lines import Body, lines_of
from linreg.errors import DataError

_HEAD_ROWS = 120
_MOST_TIERS = 4


def lay_out(grid: Grid, header_row: int | None) -> tuple[list[str], Grid]:
    """Each column's name ("" for none) and the data rows. What else there was goes into the notes."""
    empty = grid.matching([""] * len(grid.columns))
    empty_rows = grid.rows[empty]
    grid = grid[~empty] if len(empty_rows) else grid
    if not len(grid):
        raise DataError("The file is empty. Choose a file that holds a table.")

    header = _position(grid, header_row) if header_row else None
    head = lines_of(grid, header or 0, (header or 0) + _HEAD_ROWS)
    body = Body(head)
    if header_row is None:
        header = find_header(head, body)
    if header is None:
        names = [""] * len(grid.columns)
        top = next((index for index, line in enumerate(head) if not body.is_title(line)), 0)
        table = grid[top:].noting(f"The table has no header: row {grid.rows[top]} was read as data.")
        if header_row is None and top and not head[top].apart:
            _check_not_one_column(grid[top - 1 : _HEAD_ROWS])
    else:
        top, names, table = _under_header(grid, header, body)
        if header_row is None and body.values(head[header]):
            table = table.noting(f"Row {grid.rows[header]} was read as the header, though it holds numbers.")
    if top:
        table = table.noting(f"Left out above the table: {grid[:top].cite()}.")
    if footnotes := count_footnotes(table, body):
        table = table[:-footnotes].noting(f"Left out below the table: {table[-footnotes:].cite()}.")
    if not len(table):
        raise DataError("The file has a header but no rows of data. Choose another file or header row.")
    if len(gaps := empty_rows[(empty_rows > table.rows[0]) & (empty_rows < table.rows[-1])]):
        table = table.noting(f"Left out as empty: {in_rows(gaps)}.")
    if grid.widths is not None and table.widths is not None:
        width = np.bincount(table.widths).argmax() if header is None else grid.widths[header]
        names, table = _align(names, table, table.widths, int(width))
    return names, replace(
        table, detected={**grid.detected, "header": 0 if header is None else int(grid.rows[header])}
    )


def _position(grid: Grid, row: int) -> int:
    if row > int(grid.rows[-1]) or row not in grid.rows:
        raise DataError(f"Row {row} is empty, so it cannot be the header. Choose another row.")
    return int(np.searchsorted(grid.rows, row))


def _check_not_one_column(grid: Grid) -> None:
    """Under a single name, 1,5 is a number with a decimal comma, or two numbers below a title."""
    if (
        grid.widths is None
        or grid.detected["separator"] != ","
        or grid.widths[0] > 1
        or len(grid.columns) != 2
    ):
        return
    rows = lines_of(grid, 1, len(grid))
    if all(re.fullmatch(r"-?\d+,\d*", ",".join(row.cells)) for row in rows):
        raise DataError(
            f"Row {grid.rows[0]} has one cell, and the rows below could be one column of numbers with commas "
            "in them, or two columns. Choose the semicolon as separator for one, or no header for two."
        )


def _under_header(grid: Grid, header: int, body: Body) -> tuple[int, list[str], Grid]:
    """The header's first row, the names, and the rows below but for units and repeats of the header."""
    lines = lines_of(grid, max(header - _MOST_TIERS, 0), header + 1)[::-1]
    top, names = header, [cells[header].as_py() for cells in grid.columns]
    for height, (line, above) in enumerate(pairwise(lines), 1):
        if line.apart or not is_tier(above, line, body):
            break
        bare = [name.strip() for name in names]
        if (joined := join_tier(bare, grid.line(header - height))) != bare:
            top, names = header - height, joined
    table = grid[header + 1 :]
    if top < header:
        table = table.noting(f"The header spans {in_rows(grid.rows[top : header + 1])}.")
    if len(table) > 1:
        (first,) = lines_of(table, 0, 1)
        if top < header and not names[0] and first.filled == first.cells[:1]:
            names[0], table = first.cells[0], table[1:]  # Where pandas puts the name of its index.
        elif is_units(first, lines[0], body):
            table = table[1:].noting(f"Left out as units: {table[:1].cite()}.")
    if len(table) and body.typed and (repeats := table.matching(grid.line(header))).any():
        table = table[~repeats].noting(f"Left out as a repeat of the header: {in_rows(table.rows[repeats])}.")
    return top, names, table


def _align(names: list[str], table: Grid, widths: Array, width: int) -> tuple[list[str], Grid]:
    """Deal with rows that have more or fewer cells than the header's `width`."""
    if (widths == width).all():
        return names, table
    # R's write.table gives the row names no heading. With commas, it could as well be a decimal comma.
    has_one_more = width > 1 and (widths == width + 1).all() and equals(table.columns[width], "").mean() < 0.5
    if has_one_more and table.detected["separator"] != ",":
        return ["", *names[:-1]], table
    if names[0] == "#" and table.detected["separator"] == " " and (widths == width - 1).all():
        return [*names[1:], ""], table  # NumPy writes its header as a comment.

    named = max((index + 1 for index, name in enumerate(names) if name.strip()), default=width)
    spills = np.zeros(len(table), bool)
    for cells in table.columns[named:]:
        spills |= ~equals(cells, "") & (widths > width)
    if spills.any():
        first = spills.argmax()
        raise DataError(
            f"Row {table.rows[first]} has {widths[first]} cells where the table has {width}. Put quotes "
            "around a cell that holds the separator, or choose another separator or header row."
        )
    if len(short := table.rows[widths < named]):
        table = table.noting(f"Too few cells in {in_rows(short)}: the last ones were taken as missing.")
    return names, table
