"""The timing study, on a made-up clock."""

import itertools

import pandas as pd
import pytest

from linreg import progress
from linreg.studies import solver_cost
from linreg.studies.solver_cost import SERIES, cost_summary, time_solvers


def test_the_budget_ends_the_run(monkeypatch):
    monkeypatch.setattr(solver_cost, "perf_counter", itertools.count(step=0.25).__next__)
    fractions = []
    with progress.listening(lambda task, fraction: fractions.append(fraction)):
        timings = time_solvers("float32", budget=30)
    assert timings.groupby(["series", "solver"]).size().eq(3).all() and timings["seconds"].eq(0.25).all()
    assert fractions == sorted(fractions) and fractions[-1] == 1
    summary = cost_summary(timings)
    assert summary.loc["householder", "digits"] > summary.loc["cholesky", "digits"] + 1
    assert summary.loc["householder", "flops"] == pytest.approx(2 * 1024 * 16**2, rel=0.3)


def test_exponents_and_overhead_of_a_known_law():
    rows = [
        (series, "lu", n, p, 1.0, 1e-9 * p**2 * (n + 500), 0, 0)
        for series, shapes in SERIES.items()
        for n, p in shapes
    ]
    columns = ["series", "solver", "rows", "columns", "condition", "seconds", "flops", "digits"]
    summary = cost_summary(pd.DataFrame(rows, columns=columns)).loc["lu"]
    assert summary["rows_exponent"] == pytest.approx(1, abs=0.02)
    assert summary["columns_exponent"] == pytest.approx(2)
    assert summary["overhead_rows"] == pytest.approx(2 * (64 + 500) - 500)
