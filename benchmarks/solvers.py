"""Measure the solvers' accuracy and cost, and rewrite the tables in docs/solvers.md.

Run from the project's root: python -m benchmarks.solvers
"""

import argparse

import pandas as pd

from benchmarks.results import machine, markdown, publish
from linreg.data.textbook import lauchli, trefethen_bau
from linreg.studies.accuracy import compare_solvers
from linreg.studies.solver_cost import NAMES, cost_summary, time_solvers
from linreg.studies.solver_sweep import sweep_condition, sweep_slopes


def cells(values: pd.Series, spec: str, missing: str = "") -> pd.Series:
    return values.map(lambda value: missing if pd.isna(value) else format(value, spec))


def by_solver(columns: dict[str, pd.Series]) -> str:
    table = pd.DataFrame(columns)
    return markdown(
        ["Solver", *columns], [[name, *table.loc[key]] for key, name in NAMES.items() if key in table.index]
    )


def accuracy() -> str:
    small, large = (sweep_slopes(sweep_condition(residual=size, trials=15), "float64") for size in (0, 1))
    return by_solver(
        {
            "Digits, Trefethen and Bau": cells(
                compare_solvers(*trefethen_bau())["digits"], ".1f", "breaks down"
            ),
            "Digits, Läuchli": cells(compare_solvers(*lauchli())["digits"], ".1f", "breaks down"),
            "Error slope, no residual": cells(small["error"], "z.2f"),
            "Error slope, large residual": cells(large["error"], "z.2f"),
            "‖QᵀQ − I‖ slope": cells(small["orthogonality"], "z.2f"),
        }
    )


def cost(budget: float) -> str:
    summary = cost_summary(time_solvers(budget=budget))
    n, p, condition = summary.iloc[0][["rows", "columns", "condition"]]
    table = by_solver(
        {
            "Leading flops": cells(summary["formula"], ""),
            "Counted Mflop": cells(summary["flops"] / 1e6, ".0f"),
            "ms": cells(summary["seconds"] * 1e3, ".1f"),
            "Digits": cells(summary["digits"], ".1f"),
            "Exponent of n": cells(summary["rows_exponent"], ".2f"),
            "Exponent of p": cells(summary["columns_exponent"], ".2f"),
            "Overhead rules below n =": cells(summary["overhead_rows"].round(-2), ",.0f"),
        }
    )
    return f"At {n:,} × {p} with κ = {condition:.0e}, in float64, on {machine()}:\n\n{table}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=float, default=30, help="seconds to spend on timing, at most")
    budget = parser.parse_args().budget
    publish("solvers.md", "accuracy", accuracy())
    publish("solvers.md", "cost", cost(budget))


if __name__ == "__main__":
    main()
