"""The Python interface against the tools that a user would pick instead."""

import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import polars_ds as pds
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from benchmarks.inputs import random_frame
from benchmarks.results import Row
from linreg.data.column import Column
from linreg.data.model import Model
from linreg.solvers.exact.factor import factorize
from linreg.solvers.exact.gram import summarize
from linreg.stats.fit import Fitter

ROUNDS = 7
# Lets the last entrant's idle threads stop spinning.
_REST_SECONDS = 0.15


def race(entrants, rounds=ROUNDS):
    """For each name, its median seconds over interleaved rounds after a first, and its last result."""
    times, results = {name: [] for name in entrants}, {}
    for _ in range(rounds + 1):
        for name, run in entrants.items():
            time.sleep(_REST_SECONDS)
            start = time.perf_counter()
            results[name] = run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each[1:]) for name, each in times.items()}, results


def scorer(frame):
    """Correct digits in the worst coefficient, against a solution from a Gram matrix of about 60 digits."""
    columns = [Column.ones(len(frame)), *(Column(values.to_numpy()) for _, values in frame.items())]
    truth = factorize(summarize(columns, None, 8, None)).coefficients
    return lambda found: float(-np.log10(max(np.abs(np.asarray(found) / truth - 1).max(), 1e-16)))


def fits(rng, rows, features, condition, targets):
    """`targets` maps each peer to the ratio that is aimed for."""
    frame = random_frame(rng, rows, features, condition)
    names, polars = list(frame.columns[:-1]), pl.from_pandas(frame)
    X, y = np.column_stack([np.ones(rows), frame[names]]), frame.y.to_numpy()

    def report():
        table = polars.select(pds.lin_reg_report(*names, target="y", add_bias=True).alias("r")).unnest("r")
        return np.roll(table["beta"].to_numpy(), 1)

    peers = {
        "NumPy lstsq": lambda: np.linalg.lstsq(X, y)[0],
        "polars-ds report": report,
        "one `X.T @ X`": lambda: X.T @ X,
    }
    times, found = race(
        {"ours": lambda: linreg.fit(frame, "y").terms.estimate} | {name: peers[name] for name in targets}
    )
    digits, work = (
        scorer(frame),
        f"`fit(frame).terms`, {rows:,} × {features}, κ = 1e{round(np.log10(condition))}",
    )
    for peer, target in targets.items():
        theirs = digits(found[peer]) if found[peer].ndim == 1 else None
        yield Row(work, times["ours"], peer, times[peer], target, digits(found["ours"]), theirs)


def from_a_file(rng):
    frame = random_frame(rng, 200_000, 20)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clean.csv"
        frame.to_csv(path, index=False)

        def ours():
            fit = linreg.fit(linreg.read(path), "y")
            return fit.terms.estimate, fit.features, fit.rows

        def theirs():
            table = pd.read_csv(path)
            X = sm.add_constant(table.drop(columns="y"))
            fit, values = sm.OLS(table.y, X).fit(), X.to_numpy()
            vifs = [variance_inflation_factor(values, j) for j in range(1, X.shape[1])]
            return fit.params, fit.bse, vifs, fit.get_influence().cooks_distance

        times, found = race({"ours": ours, "theirs": theirs}, rounds=3)
        reading, _ = race({"ours": lambda: linreg.read(path), "theirs": lambda: pd.read_csv(path)})
    scores = [scorer(frame)(found[name][0]) for name in times]
    work = "CSV of 200,000 × 20 to `terms`, `features` and `rows`"
    yield Row(work, times["ours"], "pandas and statsmodels", times["theirs"], 10, *scores)
    yield Row("`read` of that file", reading["ours"], "`pandas.read_csv`", reading["theirs"], 1)


def changes(rng):
    """As the app makes them: one Fitter for a table, asked for one model after another."""
    frame = random_frame(rng, 1_000_000, 50)
    names = tuple(frame.columns[:-1])
    whole, less, fitters = Model("y", names), Model("y", names[1:]), {}

    def fit(name, model, anew=False):
        if anew:
            fitters[name] = Fitter(frame)
        return lambda: fitters[name].fit(model).terms

    times, _ = race(
        {
            "first": lambda: fit("whole", whole, anew=True)(),
            "Dropping a feature": fit("whole", less),
            "Adding it back": fit("whole", whole),
            "first of less": lambda: fit("less", less, anew=True)(),
            "Adding a column that no model has used": fit("less", whole),
        }
    )
    for work in list(times):
        if not work.startswith("first"):
            yield Row(f"{work}, 1,000,000 × 50", times[work], "linreg's first fit", times["first"], 10)

    tracemalloc.start()
    linreg.fit(frame, "y").terms  # noqa: B018
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Row("Extra peak memory of that fit", peak, "the frame", frame.memory_usage().sum(), 2, unit="B")


def measure(rng):
    yield from fits(rng, 1_000_000, 50, 1e3, {"polars-ds report": 2, "NumPy lstsq": 4, "one `X.T @ X`": None})
    for condition in 1e8, 1e12:
        yield from fits(rng, 1_000_000, 50, condition, {"NumPy lstsq": None})
    yield from fits(rng, 100_000, 200, 1e3, {"NumPy lstsq": 2})
    yield from fits(rng, 100_000, 20, 1e3, {"NumPy lstsq": 1})
    yield from from_a_file(rng)
    yield from changes(rng)
