"""Which rows a model uses, and a receipt for the others."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.variables import Variable, Variables
from linreg.errors import DataError


@dataclass(frozen=True)
class Loss:
    """Rows that one cause keeps out. `alone` counts those that nothing else does."""

    cause: str  # "missing", "zero weight" or "by hand"
    column: str | None
    positions: Array
    alone: int


@dataclass(frozen=True)
class Receipt:
    read: int
    #: Positions of the rows used, or None for all.
    used: Array | None
    losses: tuple[Loss, ...]
    variables: Variables

    @property
    def count(self) -> int:
        return self.read if self.used is None else len(self.used)

    def row_names(self, positions: Array) -> str:
        more = [""] * max(len(positions) - 6, 0)
        return words.listing([*map(self.variables.row_name, positions[:6]), *more])

    def notes(self) -> list[str]:
        notes = []
        for loss in self.losses:
            why = {
                "missing": f"{words.code(loss.column)} is missing",
                "zero weight": f"{words.code(loss.column)} gives a weight of 0",
                "by hand": "left out by hand",
            }[loss.cause]
            rows = words.count(len(loss.positions), "row")
            notes.append(f"{rows} not used ({self.row_names(loss.positions)}): {why}.")
        return notes

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            [
                (
                    loss.column or "",
                    loss.cause,
                    len(loss.positions),
                    loss.alone,
                    self.row_names(loss.positions),
                )
                for loss in self.losses
            ],
            columns=["column", "cause", "rows", "only for this", "row numbers"],
        )

    def vanished_levels(self) -> list[str]:
        """A sentence for each category of the table, in the model or not, that lost a level whole."""
        notes: list[str] = []
        for name in self.variables.names if self.used is not None else ():
            try:
                variable = self.variables.get(name)
            except DataError:
                continue
            if variable.kind != "category" or 4 * len(variable.levels) > max(self.read, 40):
                continue
            before, after = (
                np.bincount(codes.astype(np.intp) + 1, minlength=len(variable.levels) + 1)[1:]
                for codes in (variable.values, variable.values[self.used])
            )
            for level in np.flatnonzero((before > 0) & (after == 0))[:5]:
                rows = "The one row" if before[level] == 1 else f"All {before[level]:,} rows"
                causes = [
                    words.code(loss.column) if loss.column else "your own choice"
                    for loss in self.losses
                    if (variable.values[loss.positions] == level).any()
                ]
                notes.append(
                    f"{rows} where {words.code(name)} is {words.code(variable.levels[level])} dropped out, "
                    f"because of {words.listing(causes)}. The fit says nothing about that group."
                )
        return notes


def select_rows(
    variables: Variables, needed: Sequence[Variable], weights: Variable | None, by_hand: Sequence[Hashable]
) -> Receipt:
    read = len(variables.frame)
    causes: list[tuple[str, str | None, Array]] = [
        ("missing", variable.name, variable.missing) for variable in needed if variable.missing is not None
    ]
    if weights is not None and (zero := weights.values == 0).any():
        causes.append(("zero weight", weights.name, zero))
    if by_hand:
        if unknown := [row for row in by_hand if row not in variables.row_numbers]:
            raise DataError(f"There is no row {words.names(unknown)} to leave out.")
        causes.append(("by hand", None, variables.row_numbers.isin(by_hand)))
    if not causes:
        return Receipt(read, None, (), variables)
    strikes = np.zeros(read, np.int16)
    for _, _, mask in causes:
        strikes += mask
    losses = []
    for cause, column, mask in causes:
        positions = np.flatnonzero(mask)
        losses.append(Loss(cause, column, positions, int(np.count_nonzero(strikes[positions] == 1))))
    return Receipt(read, np.flatnonzero(strikes == 0), tuple(losses), variables)
