"""Axes, with ranges that stay put while the data moves a little."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg import words
from linreg.arrays import Array
from linreg.charts import colors
from linreg.charts.chart import Spec, text

Range = tuple[float, float]
# Otherwise Plotly measures each label on every redraw, to hide those that stick out.
_UNMEASURED = {"ticklabeloverflow": "allow"}


def axis(title: str, span: Range | None = None, **more: Any) -> Spec:
    """A linear axis. A user's text in the title must have been through `text`."""
    # Measuring labels costs time, and they are only long far from 0.
    long_labels = span is None or max(map(abs, span)) > 200 * abs(span[1] - span[0])
    return {
        "type": "linear",
        "title": {"text": title, "standoff": 6, "font": {"size": 13}},
        "range": span,
        "gridcolor": colors.GRID,
        "zeroline": False,
        "exponentformat": "power",
        "minexponent": 5,
        "nticks": 7,
        **_UNMEASURED,
        "automargin": long_labels,
        **more,
    }


def log_axis(title: str, low: float, high: float, **more: Any) -> Spec:
    """From 10^low to 10^high."""
    step = math.ceil(abs(high - low) / more.pop("nticks", 7))
    ticks = more.pop("tickvals", None)
    if ticks is None:
        ticks = 10.0 ** (step * np.arange(math.ceil(low / step), math.floor(high / step) + 1))
        names = [words.power_of_ten(tick) for tick in ticks]
    else:
        names = [f"{tick:,}" for tick in ticks]
    return axis(title, (low, high), type="log", tickvals=ticks, ticktext=names, automargin=False, **more)


def named(names: Sequence[object], downward: bool = True, longest: int = 24, **more: Any) -> Spec:
    """An axis with a name at each of 0, 1, 2, …"""
    ends = (-0.6, len(names) - 0.4)
    return {
        "type": "linear",
        "tickvals": list(range(len(names))),
        "ticktext": [text(name, longest) for name in names],
        "range": ends[::-1] if downward else ends,
        "tickfont": {"color": colors.INK},
        "ticks": "",
        **_UNMEASURED,
        "ticklabelstandoff": 4,
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
        **more,
    }


def room_for(names: Sequence[object], longest: int = 24) -> int:
    """Pixels of margin that these labels take."""
    labels = (words.shorten(name, longest) for name in names)
    return 16 + math.ceil(max((sum(_width(letter) for letter in label) for label in labels), default=0))


def _width(letter: str) -> float:
    return 12.5 if ord(letter) > 0x2E80 else 9.5 if letter in "mwMW@%" else 7.6 if letter.isupper() else 6.3


def round_up(value: float, ladder: Sequence[float] = (1, 2, 5)) -> float:
    """The next round number."""
    if not 1e-305 < value < 1e305:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(rung * power for rung in (*ladder, 10) if rung * power >= value * (1 - 1e-9))


def steady(*values: Any) -> Range:
    """A range with round ends that covers the values, with some air."""
    seen = np.concatenate([np.ravel(each) for each in values]).astype(float)
    seen = seen[np.isfinite(seen)]
    low, high = (float(seen.min()), float(seen.max())) if seen.size else (0.0, 0.0)
    width = high - low if high - low > 1e-13 * abs(high) else abs(high) or 1.0
    step = round_up(width / 12)
    return math.floor((low - width / 30) / step) * step, math.ceil((high + width / 30) / step) * step


def around_zero(*values: Any) -> Range:
    reach = round_up(
        1.06 * max(float(np.nanmax(np.abs(each), initial=0)) for each in values), (1, 1.5, 2, 3, 4, 6, 8)
    )
    return -reach, reach


class SignedScale:
    """An axis for signed values: linear, or logarithmic away from 0 if some values dwarf the others."""

    def __init__(self, values: Array, sizes: Array) -> None:
        """It covers `values`, and keeps each of `sizes` distinct from 0."""
        reach, sizes = float(np.nanmax(np.abs(values), initial=0)), sizes[sizes > 0]
        self.unit: float | None = None
        self.span = around_zero(values)
        if sizes.size and reach > 25 * np.quantile(sizes, 0.3):
            self.unit = 10.0 ** math.floor(math.log10(max(np.quantile(sizes, 0.3), reach * 1e-20)))
            self._decades = 3 * math.ceil(math.log10(reach / self.unit) / 3)
            edge = math.asinh(10.0**self._decades) * 1.1
            self.span = -edge, edge

    def __call__(self, values: Any) -> Array:
        """Where values lie on the axis. Those beyond it lie at its edge."""
        with np.errstate(over="ignore"):
            at = np.asarray(values, float) if self.unit is None else np.arcsinh(np.divide(values, self.unit))
        return np.clip(at, *np.multiply(self.span, 0.96))

    def axis(self, title: str) -> Spec:
        zero = {"zeroline": True, "zerolinecolor": colors.faded(colors.MUTED, 0.6)}
        if self.unit is None:
            return axis(title, self.span, **zero)
        sizes = self.unit * 10.0 ** (self._decades // 3 * np.arange(1, 4))
        ticks = [*-sizes[::-1], 0, *sizes]
        names = [words.power_of_ten(tick) for tick in ticks]
        return axis(
            f"{title} (log scale)", self.span, tickvals=self(ticks), ticktext=names, tickangle=0, **zero
        )
