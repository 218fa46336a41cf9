"""Measure the solvers' accuracy and cost, and rewrite the tables in docs/solvers.md.

Run from the project's root: python -m benchmarks.solvers
"""

import argparse
import os
import platform
import re
from pathlib import Path

import numpy as np
import pandas as pd

from linreg.data.textbook import lauchli, trefethen_bau
from linreg.studies.accuracy import compare_solvers
from linreg.studies.solver_cost import NAMES, cost_summary, time_solvers
from linreg.studies.solver_sweep import sweep_condition, sweep_slopes

PAGE = Path(__file__).resolve().parents[1] / "docs" / "solvers.md"


def cells(values: pd.Series, spec: str, missing: str = "") -> pd.Series:
    return values.map(lambda value: missing if pd.isna(value) else format(value, spec))


def markdown(columns: dict[str, pd.Series]) -> str:
    table = pd.DataFrame(columns)
    rows = [["Solver", *columns], ["---"] + ["---:"] * len(columns)]
    rows += [[name, *table.loc[key]] for key, name in NAMES.items() if key in table.index]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def accuracy() -> str:
    small, large = (sweep_slopes(sweep_condition(residual=size, trials=15), "float64") for size in (0, 1))
    return markdown(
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
    table = markdown(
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


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    return (
        f"{os.cpu_count()} cores ({processor}), Python {platform.python_version()} and NumPy {np.__version__}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", type=float, default=30, help="seconds to spend on timing, at most")
    budget = parser.parse_args().budget
    tables = {"accuracy": accuracy(), "cost": cost(budget)}
    page = PAGE.read_text(encoding="utf-8")
    for name, table in tables.items():
        start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
        page = f"{page[: page.index(start)]}{start}\n{table}\n{page[page.index(end) :]}"
        print(table, end="\n\n")
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
