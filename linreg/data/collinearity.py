"""Induced collinearity: a column that closes in on a feature, or on a sum of features."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from linreg import words
from linreg.arrays import Array, length, two_sum
from linreg.data.column import Column
from linreg.errors import DataError
from linreg.lazy import lazy

#: Step 0 is none, step k is ρ = 1 − 10⁻ᵏ, the last but one has SMALLEST_GAP, and this one is exact.
EXACT_STEP = 27
SMALLEST_GAP = 1e-13
# Where a large offset leaves little room above the smallest gap, each step still closes in this much.
_LEAST_RATIO = 1.5
# With few rows, chance alone would put much of the noise inside the other columns' span.
_FEW_SPARE_ROWS = 200
# With fewer rows, or further from its sources, a copy is quick to fit as it is.
_MANY_ROWS, _CLOSE = 20_000, 1e-3


def has_few_rows(columns: Sequence[Array]) -> bool:
    return len(columns[0]) < len(columns) + _FEW_SPARE_ROWS


def induced_note(column: str, sources: Sequence[str], step: int) -> str:
    """`column` is a phrase that names the copy."""
    how = "exactly" if step == EXACT_STEP else "nearly"
    what = "the sum of " * (len(sources) > 1) + words.names(sources)
    return f"Collinearity is induced: {column} {how} repeats {what}."


def checked_step(step: int) -> int:
    if step not in range(EXACT_STEP + 1):
        raise DataError(f"Collinearity is a whole number from 0 (none) to {EXACT_STEP} (exact).")
    return int(step)


@dataclass(frozen=True)
class NearCopy:
    """Add to a model a column that nearly repeats the features named in `of`, or their sum."""

    of: tuple[str, ...]
    step: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "of", (self.of,) if isinstance(self.of, str) else tuple(self.of))
        checked_step(self.step)

    @property
    def name(self) -> str:
        return "copy of " + " + ".join(self.of)


class CopyPath:
    """The columns Σ cₖxₖ + t·e, for one fixed noise e and a t that falls with each step."""

    def __init__(self, sources: Sequence[Array], draw: Callable[[], Array], others: list[Array]) -> None:
        """`draw` gives the noise, when it is first needed, and `others` are the model's columns."""
        spreads = [float(length(values - values.mean())) or float(length(values)) for values in sources]
        if not spreads or not all(spreads):
            raise DataError("A near-copy needs at least one numeric feature that is not all zeros.")
        # Powers of two give the sources about equal shares of the sum, and multiply without rounding.
        self.multipliers = [2.0 ** math.trunc(math.log2(spreads[0]) - math.log2(each)) for each in spreads]
        self.base = self.combine(sources)
        self.spread = float(length(self.base - self.base.mean())) or spreads[0]
        rank_scale = length(self.base) + np.dot(self.multipliers, [length(values) for values in sources])
        self.tangents = _tangents(SMALLEST_GAP * float(rank_scale) / self.spread)
        self._draw, self._others = draw, others

    @lazy
    def noise(self) -> Array:
        """As long as the centred base and at right angles to it, so that ρ is exactly as labelled."""
        noise = self._draw()
        avoided = [
            np.ones(len(noise)),
            self.base - self.base.mean(),
            *self._others * has_few_rows(self._others),
        ]
        if len(noise) > 2:
            A = np.column_stack([values / (length(values) or 1) for values in avoided])
            rest = noise - A @ np.linalg.lstsq(A, noise)[0]
            noise = rest if length(rest) > 1e-6 else noise
        return noise * (self.spread / length(noise))

    def combine(self, sources: Sequence[Array]) -> Array:
        return np.asarray(sum(c * values for c, values in zip(self.multipliers, sources, strict=True)))

    def at(self, step: int) -> Array:
        return self.base + self.tangents[step] * self.noise

    def column(self, step: int, sources: Sequence[Column]) -> Column:
        """The copy. On many rows it also knows itself as its sources plus a small rest, which overlaps with none."""
        values = self.at(step)
        if len(values) < _MANY_ROWS or self.tangents[step] > _CLOSE:
            return Column(values)
        parts, rest, lost = list(zip(self.multipliers, sources, strict=True)), values, np.zeros(len(values))
        for multiplier, source in parts:
            rest, rounding = two_sum(rest, -multiplier * source.values)
            lost += rounding
        return Column(values, parts + [(1.0, each) for each in (Column(rest), Column(lost)) if each.length])

    @property
    def labels(self) -> list[str]:
        """What each step means, for the slider."""
        return step_labels(self.tangents[-2])


@lru_cache(16)
def step_labels(smallest: float = 2 * SMALLEST_GAP) -> list[str]:
    """By default, for a copy of a column with no large offset."""
    return ["none", *map(_correlation_label, _tangents(smallest)[1:-1]), "exact dependence"]


def _tangents(smallest: float) -> list[float]:
    """tan θ between the copy and what it copies, at each step."""
    shortfalls = 10.0 ** -np.arange(1, EXACT_STEP - 1)
    nominal = np.sqrt(shortfalls * (2 - shortfalls)) / (1 - shortfalls)
    ratio = np.clip((nominal[0] / smallest) ** (1 / len(nominal)), 1.01, _LEAST_RATIO)
    floor = smallest * ratio ** np.arange(len(nominal), 0, -1)
    return [math.inf, *np.maximum(nominal, floor).tolist(), smallest, 0.0]


def _correlation_label(tangent: float) -> str:
    secant = math.hypot(1, tangent)
    shortfall = tangent**2 / (secant * (1 + secant))
    if shortfall > 0.9e-6:
        return "ρ = " + f"{1 - float(f'{shortfall:.2g}'):.8f}".rstrip("0")
    return "ρ = 1 − " + words.number(shortfall, 2).replace("1.0×", "")
