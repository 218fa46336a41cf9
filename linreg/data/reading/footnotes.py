"""Remarks below a table. A row that only lacks its numbers is not one."""

from linreg.data.reading.grid import Grid
from linreg.data.reading.lines import Body, Line, lines_of
from linreg.data.reading.vocabulary import FOOTNOTE_SIGN, REMARK

_TAIL_ROWS = 60


def count_footnotes(table: Grid, body: Body) -> int:
    """How many of the table's last rows are remarks. The first row never is."""
    count = 0
    for back in range(1, min(len(table), _TAIL_ROWS)):
        (line,) = lines_of(table, len(table) - back, len(table) - back + 1)
        is_short = table.widths is not None and table.widths[-back] < table.widths[0]
        values = body.values(line)
        if not line.filled:
            break
        is_remark = REMARK.match(line.filled[0]) or (
            body.is_prose(line) and (is_short or _is_wordy(line, body))
        )
        if is_remark and (line.apart or len(values) < 2):
            count = back
        elif values or not (body.is_title(line) or body.words(line)):
            break
        elif line.apart or (count == back - 1 and _is_footnote(line, body, is_short)):
            count = back
    return count


def _is_footnote(line: Line, body: Body, is_short: bool) -> bool:
    if FOOTNOTE_SIGN.match(line.filled[0]) and not any(map(FOOTNOTE_SIGN.match, _cells_above(line, body))):
        return True
    return _is_wordy(line, body) or (body.is_title(line) and (is_short or bool(body.words(line))))


def _is_wordy(line: Line, body: Body) -> bool:
    text = line.filled[0]
    return len(text.split()) > 2 + max((len(cell.split()) for cell in _cells_above(line, body)), default=0)


def _cells_above(line: Line, body: Body) -> list[str]:
    """The cells of data rows in the column where the line starts."""
    column = line.cells.index(line.filled[0])
    return [row.cells[column] for row in body.lines if not body.words(row) and body.values(row)] or [
        row.cells[column] for row in body.lines[:3]
    ]
