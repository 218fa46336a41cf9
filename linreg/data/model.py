"""What to fit, as plain values: a model can be compared, cached, put in a link or written as code."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from linreg.data.collinearity import NearCopy
from linreg.data.derived import Derived


@dataclass(frozen=True)
class Model:
    target: str
    features: tuple[str, ...]
    intercept: bool = True
    weights: str | None = None
    #: "classical" or "hc3".
    covariance: str = "classical"
    #: Pairs of a category and the level that the others are measured from.
    baselines: tuple[tuple[str, str], ...] = ()
    #: New columns, which may serve as features, target or weights under their names.
    derived: tuple[Derived, ...] = ()
    #: Rows left out by hand, by the numbers that messages give them.
    leave_out: tuple[Hashable, ...] = ()
    near_copy: NearCopy | None = None
