"""What the sidebar hands to a page, and the session's memory of what it has computed."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import streamlit as st

from linreg.arrays import Array
from linreg.charts.rows import rows_to_draw
from linreg.data.collinearity import CopyPath, NearCopy
from linreg.data.dataset import Dataset
from linreg.data.model import Model
from linreg.data.synthetic import Recipe
from linreg.errors import DataError
from linreg.export.script import Origin
from linreg.stats.fit import Fit, Fitter
from linreg.stats.likelihood import telling_pair
from linreg.studies.overview import Contest, has_many_rows
from linreg.ui import widgets

T = TypeVar("T")
_VERY_MANY_ROWS = 100_000


class Memo(Generic[T]):
    """The last few results. Streamlit's caches would hash a large table from a sample, and miss a change."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._results: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        # Two runs of one session may overlap, so no step relies on what the one before it saw.
        found: Any = self._results.pop(key, self)
        if found is self:
            for stale in list(self._results)[::-1][self.size - 1 :]:
                self._results.pop(stale, None)
            found = make()
        self._results[key] = found
        return found


def memo(name: str, size: int = 1) -> Memo[Any]:
    return st.session_state.setdefault(f"memo-{name}", Memo(size))


class Table:
    """One data set, with everything that has been computed from it."""

    def __init__(self, dataset: Dataset, origin: Origin, recipe: Recipe | None = None) -> None:
        self.dataset, self.origin, self.recipe = dataset, origin, recipe
        self.fitter = Fitter(dataset)
        self.variables = self.fitter.variables
        self.results: Memo[Any] = Memo(8)
        self._fits: Memo[tuple[Fit, Memo[Any]]] = Memo(3)

    def fit(self, model: Model) -> tuple[Fit, Memo[Any]]:
        return self._fits.get(model, lambda: (self.fitter.fit(model), Memo(40)))


@dataclass
class Work:
    """Each part raises the DataError that kept it from being made, for the page to show."""

    solver: str = "exact"
    precision: str = "float64"
    problem: DataError = field(default_factory=DataError)
    loaded: Table | None = None
    chosen: Model | None = None
    fitted: tuple[Fit, Memo[Any]] | None = None
    #: The features that the slider's column follows, if there are any to follow.
    copies: tuple[str, ...] = ()
    #: What a page wants done once the user has its answer.
    afterwards: Callable[[], None] | None = None

    @property
    def table(self) -> Table:
        if self.loaded is None:
            raise self.problem
        return self.loaded

    @property
    def model(self) -> Model:
        if self.chosen is None:
            raise self.problem
        return self.chosen

    @property
    def fit(self) -> Fit:
        if self.fitted is None:
            raise self.problem
        return self.fitted[0]

    def once(self, compute: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """`compute(fit, *arguments)`, remembered for as long as the fit is."""
        fit = self.fit
        assert self.fitted
        return self.fitted[1].get(
            (compute, arguments, *options.items()), lambda: compute(fit, *arguments, **options)
        )

    @property
    def pair(self) -> tuple[str, ...]:
        """The terms to draw a likelihood over, until the user picks others."""
        if not self.copies:
            return self.once(telling_pair)
        copy = self.table.recipe.names[-1] if self.table.recipe else NearCopy(self.copies, 0).name
        return self.once(telling_pair, (self.copies[0], copy))

    @property
    def drawn_rows(self) -> Array:
        """Among very many rows an added copy moves no extreme, so the choice made without it is kept."""
        if self.model.near_copy is None or self.fit.design.n < _VERY_MANY_ROWS:
            return self.once(rows_to_draw)
        plain = replace(self.model, near_copy=None)
        return self.table.results.get(("drawn", plain), lambda: rows_to_draw(self.table.fitter.fit(plain)))

    @property
    def contest(self) -> Contest:
        return self.once(Contest, self.precision, has_many_rows(self.fit) and widgets.is_on("all_rows"))

    @property
    def copy_path(self) -> CopyPath | None:
        return self.fitted[0].design.copy_path if self.fitted else None


_current: ContextVar[Work] = ContextVar("work")


def begin() -> Work:
    _current.set(Work())
    return current()


def current() -> Work:
    return _current.get()
