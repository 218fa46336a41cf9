"""Telling the header from titles, export details, group names, units and data."""

from collections.abc import Sequence
from itertools import pairwise

from linreg.data.reading.dates import is_date
from linreg.data.reading.lines import Body, Line, kind_of
from linreg.data.reading.vocabulary import DETAIL_KEY, UNIT


def find_header(head: Sequence[Line], body: Body) -> int | None:
    """The position of the header among the first lines, or None if the data has none."""
    best = 0
    for index, (previous, line) in enumerate(pairwise(head), 1):
        if len(previous.filled) > 2 and _is_data(previous, body):
            break
        is_broad = 2 * body.breadth(line) >= len(body.used) and not body.is_title(line)
        if is_broad and _is_names(line, body) and all(_yields(row, line, body) for row in head[best:index]):
            best = index
    if not body.typed:
        recurs = (head[best].cells[index] in body.columns[index] for index in body.used)
        return None if len(head) > best + 3 and all(recurs) else best
    return best if _is_names(head[best], body) and not body.is_title(head[best]) else None


def is_units(line: Line, body: Body) -> bool:
    """Whether the line below the header describes the columns, and is no row with stray text."""
    words = body.words(line)
    if not words or body.values(line):
        return False
    labels = [line.cells[index] for index in body.used if index not in body.typed]
    unlabelled = all(kind_of(label) == "blank" or UNIT.fullmatch(label) for label in labels)
    like_numbers = any(word.lstrip("<>~≤≥ ")[:1].isdigit() for word in words)
    fills_every_column = len(words) == len(body.typed) > 1
    return _has_known_units(line, body) or (unlabelled and fills_every_column and not like_numbers)


def is_groups(line: Line, body: Body) -> bool:
    """Whether a line could name groups of columns: it leaves gaps, or repeats itself."""
    cells = [line.cells[index] for index in body.used]
    has_runs = any(not cell or cell == last for last, cell in pairwise(cells))
    return has_runs and len(line.filled) > 1 and not _is_detail(line, body)


def join_groups(names: list[str], groups: list[str]) -> list[str]:
    """Names from two rows. The upper one supplies missing names, and tells repeated ones apart."""
    has_repeats = len(set(filter(None, names))) < sum(map(bool, names))
    joined = []
    group = ""
    for name, above in zip(names, groups, strict=True):
        group = above or group
        joined.append(f"{group} {name}" if has_repeats and name and name != group else name or above)
    return joined


def _yields(above: Line, line: Line, body: Body) -> bool:
    """Whether `above` could stand over the table, if `line` is its header."""
    breadth = body.breadth(above)
    if not body.typed:
        return 2 * breadth <= body.breadth(line)
    if body.is_title(above):
        return True
    if _has_known_units(line, body) and _is_names(above, body) and 2 * breadth > len(body.used):
        return False
    if breadth < body.breadth(line) or (_is_detail(above, body) and not body.is_prose(line)):
        return True
    return not _is_data(above, body) and (line.apart or is_groups(above, body))


def _is_detail(line: Line, body: Body) -> bool:
    """A sentence, a comment, or a pair such as "Updated, 2026-03-01"."""
    key = next(iter(line.filled), "")
    is_pair = len(line.filled) <= 2 and bool(DETAIL_KEY.fullmatch(key))
    return is_pair or key.startswith("# ") or body.is_prose(line)


def _is_data(line: Line, body: Body) -> bool:
    return bool(body.values(line)) and not body.words(line) and not _is_names(line, body)


def _is_names(line: Line, body: Body) -> bool:
    values, words = body.values(line), body.words(line)
    if not body.typed or len(words) > len(values):
        return True
    plain_words = [word for word in words if not any(map(str.isdigit, word))]
    return bool(values) and (len(plain_words) == len(values) or _are_labels(values, body))


def _has_known_units(line: Line, body: Body) -> bool:
    words = body.words(line)
    return 0 < len(words) <= 2 * sum(bool(UNIT.fullmatch(word)) for word in words)


def _are_labels(values: dict[int, str], body: Body) -> bool:
    """Whether numbers name their columns: years, dates or a scale, above cells of another sort."""
    names = list(values.values())
    below = [cell for index in values for cell in body.columns[index] if kind_of(cell) == "value"]
    if all(map(is_date, names)):
        return not any(map(is_date, below))
    if not all(name.isascii() and name.isdigit() and len(name) < 10 for name in names):
        return False
    if all(map(_is_year, names)):
        years = sorted(set(map(int, names)))
        if not any(cell.isdigit() and 3 <= len(cell) <= 5 for cell in below):
            return True
        are_close = len(years) > 1 and years[-1] - years[0] <= 10 * len(years)
        return are_close and 2 * sum(map(_is_year, below)) < len(below)
    steps = {int(after) - int(before) for before, after in pairwise(names)}
    is_scale = len(steps) == 1 and min(steps) > 0 and (len(names) > 2 or names == ["0", "1"])
    return is_scale and 4 * sum(cell.lstrip("-").isdigit() for cell in below) < len(below)


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdigit() and "1800" <= cell <= "2100"
