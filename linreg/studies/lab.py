"""The solver studies on one fit, as the Solvers page asks for them."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from linreg.arrays import Array
from linreg.stats.fit import Fit
from linreg.studies import solver_budget, solver_lessons, solver_quality, solver_sweep, solver_trace
from linreg.studies.overview import Contest
from linreg.studies.solver_trace import Trace

#: Lengths of the residual, over that of Xβ.
RESIDUALS = (0.0, 1e-12, 1e-9, 1e-6, 1e-3, 1.0)

#: These depend on no user's data, so every session may share them.
sweep = lru_cache(64)(solver_sweep.sweep_condition)
lauchli = lru_cache(64)(solver_lessons.lauchli_rounding)


@dataclass(frozen=True)
class Examination:
    scores: pd.DataFrame
    budget: pd.DataFrame
    verdict: str


def examine(fit: Fit, contest: Contest, standardize: bool, refine: bool) -> Examination:
    X, y = contest.arrays
    scores = solver_quality.examine_solvers(X, y, contest.precision, standardize, refine)
    noise = solver_budget.statistical_error(fit.factor, fit.design.n)
    budget = solver_budget.error_budget(X, y, contest.precision, scores, noise)
    return Examination(scores, budget, solver_budget.solver_verdict(budget, scores, contest.precision))


def duel(_: Fit, contest: Contest) -> pd.DataFrame:
    return solver_lessons.inverse_against_lu(*contest.arrays, contest.precision)


def trace(fit: Fit, terms: tuple[str, ...] | None, solver: str, precision: str) -> tuple[Trace, list[str]]:
    """A run on a slice of the data that has these terms, and the slice's terms; or on the worked example."""
    columns: list[int] = []
    X: Array
    if terms is None:
        X, y = solver_lessons.worked_example()
    else:
        X, y, columns = solver_trace.small_slice(*Contest(fit).arrays, tuple(fit.design.positions(terms)))
    return solver_trace.trace_solver(X, y, solver, precision), [fit.design.term_names[j] for j in columns]
