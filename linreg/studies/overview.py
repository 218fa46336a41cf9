"""All the solvers on one fit, and what to say about it in a sentence."""

from __future__ import annotations

from dataclasses import dataclass

import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.lazy import lazy
from linreg.solvers.exact import solve_exact
from linreg.solvers.table import SOLVERS
from linreg.stats.fit import Fit
from linreg.studies.accuracy import compare_solvers, subsample_rows


@dataclass(frozen=True)
class Answer:
    """One solver's coefficients, or why it has none."""

    key: str
    precision: str
    coefficients: Array | None
    digits: float
    failure: str | None

    @property
    def name(self) -> str:
        return SOLVERS[self.key].name + ("" if self.precision == "float64" else f", {self.precision}")

    @property
    def is_the_fit(self) -> bool:
        return (self.key, self.precision) == ("exact", "float64")


def has_many_rows(fit: Fit) -> bool:
    return subsample_rows(fit.design.n, len(fit.design.columns)) is not None


class Contest:
    """A fit's problem as the solvers get it: on large data a subsample, unless all rows are asked for."""

    def __init__(self, fit: Fit, precision: str = "float64", all_rows: bool = False) -> None:
        self.fit, self.precision = fit, precision
        self.rows = None if all_rows else subsample_rows(fit.design.n, len(fit.design.columns))

    @property
    def arrays(self) -> tuple[Array, Array]:
        return self.fit.design.arrays(self.rows)

    @lazy
    def scores(self) -> pd.DataFrame:
        return compare_solvers(*self.arrays, self.precision)

    @property
    def subsample_note(self) -> str:
        if self.rows is None:
            return ""
        return f"On a subsample of {len(self.rows):,} of {self.fit.design.n:,} rows, against its own exact solution."

    @lazy
    def _unrounded_solution(self) -> Array:
        if self.precision == "float64":
            return self.scores.coefficients["exact"]
        return solve_exact(*self.arrays).coefficients

    def answer(self, key: str) -> Answer:
        """On a subsample, this is the whole fit's exact solution plus the solver's error on the subsample."""
        score = self.scores.loc[key]
        found = None if score.failure else score.coefficients.astype(float)
        if found is not None and self.rows is not None:
            found = self.fit.factor.coefficients + (found - self._unrounded_solution)
        return Answer(key, self.precision, found, score.digits, score.failure)


def figures(fit: Fit, answer: Answer) -> dict[str, str]:
    vifs, read = fit.overlap.vifs, fit.design.receipt.read
    return {
        "rows": f"{fit.design.n:,}" + f" of {read:,}" * (read > fit.design.n),
        "R²": words.share(fit.summary.r2),
        "κ": words.number(fit.factor.condition, 2),
        "largest VIF": words.number(vifs.max(), 2) if vifs.size else "none",
        "correct digits": "none" if answer.failure else f"{answer.digits:.1f}",
    }
