"""Where the table lies in a grid: its names, its rows, and what stands around them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg import words
from linreg.data.reading.grid import Grid, equals, in_rows
from linreg.data.reading.header import Body, Line, find_header, is_title, lines_of
from linreg.data.reading.vocabulary import DETAIL_KEY, FOOTNOTE_SIGN, REMARK
from linreg.errors import DataError

_HEAD_ROWS = 120
_TAIL_ROWS = 60


def lay_out(grid: Grid, header_row: int | None) -> tuple[list[str], Grid]:
    """Each column's name ("" for none) and the data rows. What else there was goes into the notes."""
    empty = grid.matching([""] * len(grid.columns))
    empty_rows = grid.rows[empty]
    grid = grid[~empty] if len(empty_rows) else grid
    if not len(grid):
        raise DataError("The file is empty. Choose a file that holds a table.")

    header = _position(grid, header_row) if header_row else None
    top = max((header or 0) - 1, 0)
    head = lines_of(grid, top, top + _HEAD_ROWS)
    body = Body(head)
    if header_row is None:
        header = find_header(head, body)

    notes = []
    if header is None:
        names = [""] * len(grid.columns)
        start = above = next((index for index, line in enumerate(head) if not is_title(line, body)), 0)
        notes.append(f"The table has no header: row {grid.rows[start]} was read as data.")
    else:
        above, start = header, header + 1
        names = [cells[header].as_py() for cells in grid.columns]
        if header and not head[header - top].apart and _is_group_row(head[header - top - 1], body):
            names = _with_groups(grid.line(header), grid.line(header - 1))
        if header_row is None and body.values(head[header]):
            notes.append(f"Row {grid.rows[header]} was read as the header, though it has numbers or dates.")
    if above:
        notes.append(_left_out(grid[:above], "above the table"))
    if header is not None and start - top + 1 < len(head) and body.is_units(head[start - top]):
        notes.append(_left_out(grid[start : start + 1], "as units"))
        start += 1

    stop = len(grid) - _count_footnotes(grid, start, body)
    table = grid[start:stop]
    if stop < len(grid):
        notes.append(_left_out(grid[stop:], "below the table"))
    if (
        header is not None
        and len(table)
        and body.typed
        and (repeats := table.matching(grid.line(header))).any()
    ):
        notes.append(f"Left out as a repeat of the header: {in_rows(table.rows[repeats])}.")
        table = table[~repeats]
    if not len(table):
        raise DataError("The file has a header but no rows of data. Choose another file or header row.")
    if len(gaps := empty_rows[(empty_rows > table.rows[0]) & (empty_rows < table.rows[-1])]):
        notes.append(f"Left out as empty: {in_rows(gaps)}.")
    if table.widths is not None and grid.widths is not None:
        names, ragged_notes = _check_widths(table, names, None if header is None else grid.widths[header])
        notes += ragged_notes
    detected = {**grid.detected, "header": 0 if header is None else int(grid.rows[header])}
    return names, replace(table, detected=detected, notes=[*grid.notes, *notes])


def _position(grid: Grid, row: int) -> int:
    if row > int(grid.rows[-1]) or row not in grid.rows:
        raise DataError(f"Row {row} is empty, so it cannot be the header. Choose another row.")
    return int(np.searchsorted(grid.rows, row))


def _left_out(rows: Grid, why: str) -> str:
    text = " ".join(filter(None, rows.line(0)))
    return f"Left out {why}: {in_rows(rows.rows)} ({words.code(text)}{', …' if len(rows) > 1 else ''})."


def _is_group_row(line: Line, body: Body) -> bool:
    is_detail = line.filled and DETAIL_KEY.fullmatch(line.filled[0]) and len(line.filled) <= 2
    return not is_detail and body.is_groups(line)


def _with_groups(names: list[str], groups: list[str]) -> list[str]:
    """Names from two rows. The upper one supplies missing names, and tells repeated ones apart."""
    has_repeats = len(set(filter(None, names))) < sum(map(bool, names))
    joined = []
    group = ""
    for name, above in zip(names, groups, strict=True):
        group = above or group
        joined.append(f"{group} {name}" if has_repeats and name and name != group else name or above)
    return joined


def _count_footnotes(grid: Grid, start: int, body: Body) -> int:
    """How many of the last rows are remarks. A row that only lacks its numbers is not one."""
    tail = lines_of(grid, max(start + 1, len(grid) - 3), len(grid))
    if all(body.values(line) and not _is_remark(line) and not line.apart for line in tail):
        return 0
    tail = lines_of(grid, max(start + 1, len(grid) - _TAIL_ROWS), len(grid))
    count = 0
    for back, line in enumerate(reversed(tail), 1):
        is_short = grid.widths is not None and grid.widths[-back] == 1
        if _is_remark(line) and (line.apart or len(body.values(line)) < 2):
            count = back
        elif body.values(line) or not (is_title(line, body) or body.words(line)):
            break
        elif line.apart or (count == back - 1 and _is_footnote(line, body, is_short)):
            count = back
    return count


def _is_remark(line: Line) -> bool:
    return any(REMARK.match(cell) for cell in line.filled[:1])


def _is_footnote(line: Line, body: Body, is_short: bool) -> bool:
    text = line.filled[0]
    column = body.columns[line.cells.index(text)]
    if FOOTNOTE_SIGN.match(text) and not any(map(FOOTNOTE_SIGN.match, column[:3])):
        return True
    is_prose = len(text.split()) > 2 + max(len(cell.split()) for cell in column[:3])
    return is_prose or (is_title(line, body) and (is_short or bool(body.words(line))))


def _check_widths(table: Grid, names: list[str], header_width: int | None) -> tuple[list[str], Sequence[str]]:
    """Cells past the end of the header mean a stray separator, which has shifted the row."""
    widths = table.widths
    assert widths is not None
    usual = int(np.bincount(widths).argmax())
    width = usual if header_width is None else int(header_width)
    if widths.min() == widths.max() == width:
        return names, []
    named = max((index + 1 for index, name in enumerate(names) if name.strip()), default=width)
    # R's write.table gives the row names no heading.
    if table.detected["separator"] != "," and widths.min() == widths.max() == width + 1 > 2:
        if equals(table.columns[width], "").mean() < 0.5:
            return ["", *names[:-1]], []
    spills = np.zeros(len(table), bool)
    for cells in table.columns[named:]:
        spills |= ~equals(cells, "")
    if (spills := spills & (widths > width)).any():
        first = spills.argmax()
        raise DataError(
            f"Row {table.rows[first]} has {widths[first]} cells where the table has {width}. Put quotes "
            "around a cell that holds the separator, or choose another separator or header row."
        )
    short = table.rows[widths < named]
    return names, [f"Too few cells in {in_rows(short)}: the last ones were taken as missing."] * bool(
        len(short)
    )
