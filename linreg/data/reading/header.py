"""Telling the header from titles, export details, group names, units and data."""

from collections.abc import Sequence
from itertools import pairwise

from linreg.data.reading.dates import is_date, is_digit_date
from linreg.data.reading.lines import Body, Line, kind_of
from linreg.data.reading.vocabulary import DETAIL_KEY, UNIT


def find_header(head: Sequence[Line], body: Body) -> int | None:
    """The position of the header among the first lines, or None if the data has none."""
    best = 0
    for index, (previous, line) in enumerate(pairwise(head), 1):
        if len(previous.filled) > 2 and _is_data(previous, body):
            break
        is_broad = 2 * body.breadth(line) >= len(body.used) and not body.is_title(line)
        # A separator inside a label shifts a row's cells, so that it looks like names among numbers.
        is_shifted = _is_data(previous, body) and not line.apart and body.values(line) and body.words(line)
        is_candidate = is_broad and not is_shifted and _is_names(line, body)
        if is_candidate and all(_yields(row, line, body) for row in head[best:index]):
            best = index
    if not body.typed:
        recurs = (head[best].cells[index] in body.columns[index] for index in body.used)
        return None if len(head) > best + 3 and all(recurs) else best
    return best if _is_names(head[best], body) and not body.is_title(head[best]) else None


def is_units(line: Line, header: Line, body: Body) -> bool:
    """Whether the line below the header describes the columns, and is no row with stray text."""
    words = body.words(line)
    if not words or body.values(line):
        return len(line.filled) >= len(body.used) > 1 and not "".join(line.filled).strip("-–—")
    unlabelled = all(
        kind_of(label := line.cells[index]) == "blank"
        or UNIT.fullmatch(label)
        or label == header.cells[index]
        for index in body.used
        if index not in body.typed
    )
    if _has_known_units(line, body):
        return unlabelled or len(words) > 1 or len(words[0]) > 1
    like_numbers = any(word.lstrip("<>~≤≥ ")[:1].isdigit() for word in words)
    return unlabelled and len(words) == len(body.typed) > 1 and not like_numbers


def is_tier(above: Line, line: Line, body: Body) -> bool:
    """Whether `above` is an upper row of the header: it leaves gaps, or repeats itself or the row below."""
    cells = [above.cells[index] for index in body.used]
    has_runs = any(not cell or cell == last for last, cell in pairwise(cells))
    return (
        (has_runs or _share_corner(above, line, body))
        and len(above.filled) > 1
        and not _is_detail(above, body)
    )


def join_tier(names: list[str], tier: list[str]) -> list[str]:
    """Names from two rows. The upper one supplies missing names, and tells repeated ones apart."""
    has_repeats = len(set(filter(None, names))) < sum(map(bool, names))
    joined = []
    group = ""
    for name, above in zip(names, tier, strict=True):
        group = above or group
        joined.append(f"{group} {name}".strip() if has_repeats and name and name != group else name or above)
    return joined


def _share_corner(above: Line, line: Line, body: Body) -> bool:
    """Statistics portals and merged cells repeat the name of the row labels in each row of the header."""
    corner = body.used[0]
    return corner not in body.typed and bool(line.cells[corner]) and above.cells[corner] == line.cells[corner]


def _yields(above: Line, line: Line, body: Body) -> bool:
    """Whether `above` could stand over the table, if `line` is its header."""
    breadth = body.breadth(above)
    if not body.typed:
        return 2 * breadth <= body.breadth(line)
    if body.is_title(above):
        return True
    has_names = _is_names(above, body) and not _is_periods(above, body)
    # Names such as "count" are units too, so below what may be a title only a whole row of them counts.
    share = 1 if _is_detail(above, body) or breadth < len(body.used) else 0.5
    if _has_known_units(line, body, share) and has_names and 2 * breadth > len(body.used):
        return False
    if breadth < min(body.breadth(line), len(body.used)):
        return True
    if _is_detail(above, body) and not body.is_prose(line):
        return True
    return not _is_data(above, body) and (line.apart or is_tier(above, line, body))


def _is_detail(line: Line, body: Body) -> bool:
    """A sentence, a comment, or a pair such as "Updated, 2026-03-01"."""
    key = next(iter(line.filled), "")
    is_pair = len(line.filled) <= 2 and bool(DETAIL_KEY.fullmatch(key))
    return is_pair or key.startswith("# ") or body.is_prose(line)


def _is_data(line: Line, body: Body) -> bool:
    is_numbers = bool(body.values(line)) and not body.words(line)
    return is_numbers and not _is_names(line, body) and not _is_periods(line, body)


def _is_periods(line: Line, body: Body) -> bool:
    """Whether a line could group columns by period: 2020, 2020, 2021, 2021, or with gaps for the repeats."""
    values = body.values(line).values()
    are_periods = all(_is_year(cell) or is_date(cell) or is_digit_date(cell) for cell in values)
    return are_periods and 0 < len(set(values)) < max(len(body.typed), 2) and not body.words(line)


def _is_names(line: Line, body: Body) -> bool:
    values, words = body.values(line), body.words(line)
    if not body.typed or len(words) > len(values):
        return True
    plain_words = [word for word in words if not any(map(str.isdigit, word))]
    return bool(values) and (len(plain_words) == len(values) or _are_labels(values, body))


def _has_known_units(line: Line, body: Body, share: float = 0.5) -> bool:
    words = body.words(line)
    return 0 < share * len(words) <= sum(bool(UNIT.fullmatch(word)) for word in words)


def _are_labels(values: dict[int, str], body: Body) -> bool:
    """Whether numbers name their columns: years, dates or a scale, above cells of another sort."""
    names = list(values.values())
    below = [cell for index in values for cell in body.columns[index] if kind_of(cell) == "value"]
    if all(map(is_date, names)):
        return not any(map(is_date, below))
    if len(set(names)) > 1 and all(map(is_digit_date, names)):
        return not any(map(is_digit_date, below))
    step = _step(names)
    # By chance, a row of ratings reads 1, 2, 3, 4, 5, but it hardly reads 2019, 2020, 2021.
    if step and len(names) > (2 if all(map(_is_year, names)) else 6 if names[0] == "1" else 4):
        rows = (list(body.values(line).values()) for line in body.lines)
        if not any(_step(row) == step for row in rows if row != names):
            return True
    if all(map(_is_year, names)):
        years = sorted(set(map(int, names)))
        if not any(cell.isdigit() and 3 <= len(cell) <= 5 for cell in below):
            return True
        are_close = len(years) > 1 and years[-1] - years[0] <= 10 * len(years)
        return are_close and 2 * sum(map(_is_year, below)) < len(below)
    is_scale = step > 0 and (len(names) > 2 or names == ["0", "1"])
    return is_scale and 4 * sum(cell.lstrip("-").isdigit() for cell in below) < len(below)


def _step(cells: list[str]) -> int:
    """The step between whole numbers that are evenly spaced, or 0."""
    if not all(cell.isascii() and cell.isdigit() and len(cell) < 10 for cell in cells):
        return 0
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return steps.pop() if len(steps) == 1 else 0


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isascii() and cell.isdigit() and "1800" <= cell <= "2100"
