"""Rows that sum other rows. They are left out only on evidence that chance would hardly give."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Array
from linreg.data.reading.vocabulary import TOTAL_LABEL

_BEYOND_CHANCE = 1e-5
_BEYOND_CHANCE_IF_LABELLED = 0.02
_WORTH_A_NOTE = 1e-3

# For a column of labels: which rows it calls totals, and how often each row's label has come before.
Panel = tuple[Array, Array]


@dataclass(frozen=True)
class Totals:
    """Masks of the rows that are totals, and of those that only look like one."""

    certain: Array
    suspected: Array


def find_totals(numbers: Sequence[Array], labels: Sequence[pd.Categorical], height: int) -> Totals:
    """Totals among rows with these columns of numbers and of text."""
    labelled, certain = np.zeros((2, height), bool)
    panels = []
    for column in labels:
        is_total = pc.match_substring_regex(pa.array(column.categories), TOTAL_LABEL).to_numpy(False)
        marked = np.append(is_total, False)[column.codes]
        labelled |= marked
        if marked.sum() > 1:
            panels.append((marked, pd.Series(column.codes).groupby(column.codes).cumcount().to_numpy()))
    with np.errstate(all="ignore"):
        if labelled.any():
            certain[labelled] = _add_up(numbers, np.flatnonzero(labelled), panels, height)
            numbers = [np.where(certain, np.nan, column) for column in numbers]
        row, chance = _likeliest_total(numbers)
    # A label that many rows share is an ordinary level.
    suspected = labelled & (labelled.sum() <= 2 or certain.sum() > 1)
    # A lone gap in a column of labels, or of years at the left, is as good as the word "Total".
    gaps = [column.codes < 0 for column in labels] + [np.isnan(column) & ~certain for column in numbers[:1]]
    if chance < 1 and (labelled[row] or any(gap[row] and gap.sum() == 1 for gap in gaps)):
        chance /= 1000
    certain[row] |= chance < _BEYOND_CHANCE
    suspected[row] |= chance < _WORTH_A_NOTE
    return Totals(certain, suspected & ~certain)


def _add_up(numbers: Sequence[Array], places: Array, panels: Sequence[Panel], height: int) -> Array:
    """Which of the labelled rows at these places hold sums or means of other rows."""
    filled, sums, means = np.zeros((3, len(places)), int)
    log_chance = np.zeros(len(places))
    for column in numbers:
        claimed, step = column[places], _step(column)
        chance = np.full(len(places), np.inf)
        for total, count in _scopes(column, places, panels):
            gap = np.abs(claimed - total)
            is_close = (gap <= np.minimum(_slack(step, count), 0.02 * np.abs(total))) & (count >= 2)
            chance = np.fmin(
                chance, np.where(is_close, np.minimum((2 * gap + step) / np.abs(total), 1), np.inf)
            )
        is_sum = chance <= 1
        parts = np.delete(column, places)
        if len(parts := parts[np.isfinite(parts)]) > 2:
            is_mean = ~is_sum & (np.abs(claimed - parts.mean()) <= step / 2)
            chance[is_mean] = step / np.ptp(parts)
            means += is_mean
        filled += ~np.isnan(claimed)
        sums += is_sum
        log_chance += np.log(np.minimum(chance, 1))
    agreeing = sums + means
    # Where only some columns agree, any others might have.
    log_factorial = np.log(np.arange(len(numbers) + 1).clip(1)).cumsum()
    log_chance += log_factorial[filled] - log_factorial[agreeing] - log_factorial[filled - agreeing]
    is_unlikely = log_chance < math.log(_BEYOND_CHANCE_IF_LABELLED)
    # A row called "average" does lie near the mean, so amid the others it needs more proof.
    is_at_foot = places - np.arange(len(places)) == height - len(places)
    is_average = (agreeing == filled) & is_unlikely & (is_at_foot | (log_chance < math.log(_WORTH_A_NOTE)))
    is_plain_sum = (agreeing == filled) & (is_at_foot | (places == 0) | (filled > 1))
    is_total = (sums > 0) & (is_plain_sum | is_unlikely)
    if len(places) <= 2:
        return is_total | is_average
    # Among many rows with such a label a few add up by chance, but not most.
    found = is_total | (is_average & is_at_foot) | ((sums > 0) & (3 * agreeing >= filled))
    return found & (2 * found.sum() >= len(places))


def _scopes(column: Array, places: Array, panels: Sequence[Panel]) -> Iterator[tuple[Array, Array]]:
    """The sums that the rows at these places might hold, each with its count of terms."""
    values = np.where(np.isfinite(column), column, 0.0)
    parts = values.copy()
    parts[places] = 0
    edges = np.append(0, places)
    runs, counts = np.add.reduceat(parts, edges), np.add.reduceat(parts != 0, edges, dtype=int)
    yield runs.sum(), counts.sum()
    yield values.sum() - values[places], counts.sum()  # Subtotals counted in by mistake.
    yield runs[:-1], counts[:-1]
    yield runs[1:], counts[1:]
    # With a row for each region and year, the nation's third row sums each region's third.
    for marked, turns in panels:
        parts = np.where(marked, 0.0, values)
        yield (
            np.bincount(turns, parts)[turns[places]],
            np.bincount(turns, parts != 0)[turns[places]] * marked[places],
        )


def _likeliest_total(numbers: Sequence[Array]) -> tuple[int, float]:
    """The row most like the sum of all others, and roughly how often an ordinary row would come as close."""
    evidence: dict[int, dict[float, tuple[float, float]]] = defaultdict(dict)
    columns_agreeing: dict[int, int] = defaultdict(int)
    for column in numbers:
        if match := _own_sum(column):
            row, size, chance, largest_share = match
            evidence[row][size] = chance, largest_share  # Columns in proportion count once.
            columns_agreeing[row] += 1
    if not evidence:
        return 0, 1.0
    row = max(evidence, key=columns_agreeing.__getitem__)
    if 3 * columns_agreeing[row] < sum(not np.isnan(column[row]) for column in numbers):
        return 0, 1.0
    chances, shares = zip(*evidence[row].values(), strict=True)
    # Heavy tails do give a row as large as all others, but seldom with no runner-up.
    return row, math.prod(chances) * max(shares) ** 2


def _own_sum(column: Array) -> tuple[int, float, float, float] | None:
    """If a value is the sum of the others: its row, its size in steps, the chance, the next one's share."""
    if not np.isfinite(whole := column.sum()):
        column = np.where(np.isfinite(column), column, 0.0)
        whole = column.sum()
    if len(column) < 4 or 0.49 * abs(whole) > (column.max() if whole > 0 else -column.min()):
        return None
    row = int(np.abs(column - whole / 2).argmin())
    total, gap = abs(column[row]), abs(2 * column[row] - whole)
    if not gap < 0.02 * total:
        return None
    others = np.delete(column, row)
    count, largest, step = int(np.count_nonzero(others)), np.abs(others).max(), _step(column)
    slack = _slack(step, count)
    # In a series that doubles, every value is about the sum of those before it.
    runners_up = np.sort(np.abs(others))[-2:]
    is_doubling = np.allclose(runners_up * [4, 2], total, rtol=0, atol=step) and count > 4
    if count < 3 or gap > slack or is_doubling or abs(largest - total) <= slack:
        return None
    # With mixed signs, any row might be the one.
    tries = count if others.min() < 0 < others.max() else 1
    return row, round(total / step), min(tries * (2 * gap + step) / total, 1.0), min(largest / total, 1.0)


def _slack(step: float, count: Array | int) -> Array:
    """How far a rounded total may be from the sum of its rounded parts."""
    return step * (0.5 + np.sqrt(count))


def _step(column: Array) -> float:
    """The largest unit of which all values are multiples: 0.01 for prices, 50 for 100, 150 and 400."""
    values = np.abs(column[np.isfinite(column)])
    finest = 10 ** np.ceil(np.log10(values.sum()) - 13)
    if not 0 < finest < np.inf:
        return 1.0
    return float(np.gcd.reduce(np.rint(values / finest).astype(np.int64)) * finest)
