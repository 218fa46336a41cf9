"""A table, with everything that was learnt or left open while it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from linreg.arrays import Array


@dataclass(frozen=True)
class Question:
    """Something about one column that only the user can settle.

    `answers` maps a short label to the value that settles it, to be passed to `linreg.read` as
    `columns={column: value}`. A blocking question keeps the column out of every model until then.
    """

    column: str
    message: str
    answers: Mapping[str, str]
    blocking: bool = True


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table ready to model.

    In `frame`, numbers are float64, dates are datetime64 and anything else is a category.
    `row_numbers` holds each row's number as the user sees it in the file; without it, rows go by
    the frame's index. `detected` maps each reading option that applies to the value that was used,
    and `sheets` lists a workbook's sheets. `truth` holds the true coefficients of made-up data.
    """

    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    questions: tuple[Question, ...] = ()
    row_numbers: Array | pd.Index | None = None
    detected: Mapping[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    truth: Mapping[str, float] = field(default_factory=dict)
