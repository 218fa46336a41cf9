"""Measure speed, and rewrite the tables in docs/performance.md. Run from the project's root: python -m benchmarks"""

import argparse
from itertools import chain

import numpy as np

from benchmarks import controls, fitting, functions, pages, repaint
from benchmarks.results import machine, markdown, publish


def peers(rng):
    rows = chain(repaint.measure(rng), fitting.measure(rng), functions.other_files(rng))
    header = ["Work", "linreg", "Against", "Its figure", "Ratio", "Target"]
    return f"On {machine()}:\n\n" + markdown(header, [row.cells() for row in rows], words=(0, 2))


TABLES = {
    "peers": peers,
    "pages": pages.measure,
    "controls": controls.measure,
    "functions": functions.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=TABLES, help="just this table")
only = parser.parse_args().only
for name in [only] if only else TABLES:
    publish("performance.md", name, TABLES[name](np.random.default_rng()))
