"""Axes in which a bowl over two coefficients stays readable, however thin its valley."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from linreg import words
from linreg.arrays import Array, length
from linreg.charts import axes, colors, marks
from linreg.charts.chart import Spec, text
from linreg.stats.likelihood import Bowl

# A valley this many times longer than wide is a mere line on plain axes.
_THINNEST = 12
_LONGEST_TITLE = 24
_TURN = np.linspace(0, 2 * np.pi, 73)
_CORNERS = np.array([[1, 1, -1, -1, 1], [1, -1, -1, 1, 1]])


class Valley:
    """The first coefficient runs along x. The second runs along y, or else the direction across the valley."""

    def __init__(
        self, bowl: Bowl, anchor: Array | None = None, radius: float | None = None, plain: bool = False
    ) -> None:
        """The axes centre on `anchor`, if given, and hold the contour at `radius`.

        That contour goes round the optimum. `plain` axes never turn, and it goes round the anchor.
        """
        self.bowl, self.anchor = bowl, anchor
        (own, _), (shared, second) = bowl.root
        #: The distance that the picture is scaled to. A perfect fit has no confidence region to give one.
        self.radius = (
            radius
            or bowl.confidence_radius
            or float(length(np.abs(bowl.root) @ np.abs(bowl.centre))) / 20
            or 1.0
        )
        self.shear = shared / second if own and not plain and abs(shared) > _THINNEST * abs(own) else 0.0
        self.centre = np.array([bowl.centre[0], bowl.centre[1] + self.shear * bowl.centre[0]])
        #: The root in the picture's coordinates.
        self.root = np.array([[own, 0], [0 if self.shear else shared, second]])

        # The half-widths that the contour would have with no overlap, which the slider hardly changes.
        norms = self._norms = np.array([math.hypot(own, shared), abs(second)])
        units = np.array([axes.round_up(4.5 * self.radius / norm) if norm else 1.0 for norm in norms])
        reach = np.ptp(self._contour(self.radius), axis=1) / 2 if bowl.rank == 2 else units * 1.5
        middle = self.centre if anchor is None else self.place(*anchor)
        needed = (np.abs(middle - self.centre) * (not plain) + 1.2 * reach) / units
        self.half = units * [
            axes.round_up(max(each, 1)) if plain or self.shear else _rung(each) for each in needed
        ]
        if self.shear:
            self.half[1] = max(self.half[1], units[1] * 1.5)
        middle = np.round(middle / self.half * 5) * self.half / 5
        self.spans = [(at - half, at + half) for at, half in zip(middle, self.half, strict=True)]

    def place(self, first: Any, second: Any) -> Array:
        """Coefficients in the picture's coordinates."""
        with np.errstate(over="ignore", invalid="ignore"):
            along, across = first - self.bowl.centre[0], second - self.bowl.centre[1]
            return np.array([self.centre[0] + along, self.centre[1] + (across + self.shear * along)])

    def coefficients(self, x: Any, y: Any) -> tuple[Any, Any]:
        return x, self.bowl.centre[1] + ((y - self.centre[1]) - self.shear * (x - self.centre[0]))

    def at_share(self, across: float, up: float) -> Array:
        """The point that lies these shares of the way from the optimum to the picture's edges."""
        return self.centre + self.half * [across, up]

    def direction(self, vector: Array, flat: bool = False) -> Array:
        """A direction of the coefficients, long enough to reach an edge. A `flat` one follows the valley."""
        shown = np.array([vector[0], vector[1] + self.shear * vector[0]])
        if flat and self.shear:
            # The two parts cancel here, and what is left of them is rounding.
            shown[1] = 0
        shown = shown / (np.abs(shown).max() or 1)
        return shown / (np.abs(shown / self.half).max() or 1)

    def distance(self, x: Any, y: Any) -> Array:
        (own, _), (shared, second) = self.root
        return np.hypot(
            own * (x - self.centre[0]), shared * (x - self.centre[0]) + second * (y - self.centre[1])
        )

    def pinned(self, point: Array) -> tuple[Array, bool]:
        """The point, or the nearest one inside the picture, and whether it had to move."""
        low, high = np.transpose(self.spans)
        inside = np.clip(np.nan_to_num(point), low + self.half / 25, high - self.half / 25)
        return inside, bool((inside != point).any())

    def _contour(self, distance: float) -> Array:
        (own, _), (shared, second) = self.root
        along, across = (np.cos(_TURN), np.sin(_TURN)) if own and second else _CORNERS
        x = distance * along / own if own else 4 * self.half[0] * along
        return np.array(
            [x, (distance * across - shared * x) / second if second else 4 * self.half[1] * across]
        )

    def contour(self, distance: float, about: Array | None = None) -> Array:
        """An ellipse, or the edges of a band where the optimum is a line."""
        return self._contour(distance) + (self.centre if about is None else about)[:, None]

    def without_overlap(self, about: Array) -> Array:
        """The contour that the same columns would give if they were at right angles."""
        return about[:, None] + self.radius * np.array([np.cos(_TURN), np.sin(_TURN)]) / self._norms[:, None]

    def floor(self, color: str = colors.ACCENT) -> Spec:
        """The optimum: a point, or a line."""
        if self.bowl.rank == 2:
            at = ", ".join(words.number(value, 5) for value in self.bowl.centre)
            return marks.dots(*self.centre, color=color, hover=f"optimum: {at}")
        return marks.line(*self.contour(0), color=color, width=2.5)

    @property
    def titles(self) -> tuple[str, str]:
        first, second = (text(term, 16) for term in self.bowl.terms)
        if not self.shear:
            return f"coefficient of {first}", f"coefficient of {second}" if len(second) < 12 else second
        across = text(self._across) if len(self._across) <= _LONGEST_TITLE else "across the valley"
        return f"along the valley: coefficient of {first}", across

    @property
    def _across(self) -> str:
        first, second = (words.shorten(term, 22) for term in self.bowl.terms)
        size = words.number(abs(self.shear))
        return f"{second} {'+' if self.shear > 0 else '−'} {first if size == '1.00' else f'{size}·{first}'}"

    @property
    def layout(self) -> Spec:
        x, y = (
            axes.axis(title, span, showgrid=False)
            for title, span in zip(self.titles, self.spans, strict=True)
        )
        frame = {"showline": True, "mirror": True, "linecolor": colors.GRID}
        return {"xaxis": x | frame, "yaxis": y | frame}

    @property
    def view(self) -> tuple[object, ...]:
        return (*self.bowl.terms, bool(self.shear))

    @property
    def note(self) -> str:
        if self.bowl.rank < 2:
            return "Exact dependence: every point of the line fits equally well."
        if not self.shear:
            return ""
        stretch = words.number(2 * abs(self.bowl.root[1, 0] / self.bowl.root[0, 0]), 2)
        if len(self._across) > _LONGEST_TITLE:
            return f"Stretched {stretch} times, so the second axis is {words.code(self._across)}."
        return f"Stretched {stretch} times: the second axis now magnifies the valley's width."


def _rung(needed: float) -> float:
    """By how much an axis grows: 1, 3, 10, 100, …, so that the valley is seen to stretch between rungs."""
    return 1.0 if needed <= 1 else 3.0 if needed <= 3 else axes.round_up(needed, (1,))
