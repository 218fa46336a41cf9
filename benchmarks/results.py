"""Measurements as Markdown, and their place in the docs."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

DOCS = Path(__file__).resolve().parents[1] / "docs"


@dataclass
class Row:
    work: str
    ours: float
    peer: str
    theirs: float
    #: The least ratio of their figure to ours that is aimed for.
    target: float | None = None
    our_digits: float | None = None
    their_digits: float | None = None
    unit: str = "s"

    def cells(self):
        def figure(value, digits):
            amount = (
                f"{value / 1e6:,.0f} MB" if self.unit == "B" else f"{value * 1e3:,.{int(value < 0.01)}f} ms"
            )
            return amount + ("" if digits is None else f" ({digits:.1f})")

        ratio = self.theirs / self.ours
        target = "" if self.target is None else f"{self.target:g}{'' if ratio >= self.target else ', missed'}"
        ours, theirs = figure(self.ours, self.our_digits), figure(self.theirs, self.their_digits)
        return [self.work, ours, self.peer, theirs, f"{ratio:.2f}" if ratio < 2 else f"{ratio:.1f}", target]


def markdown(header, rows, words=(0,)):
    """The columns at the positions in `words` are aligned left."""
    rule = ["---" if column in words else "---:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    return (
        f"{os.cpu_count()} cores ({processor}), Python {platform.python_version()} and NumPy {np.__version__}"
    )


def publish(page, name, text):
    """Print the text, and put it between the page's two markers of this name."""
    print(text, end="\n\n")
    path, start, end = DOCS / page, f"<!-- {name} -->", f"<!-- end of {name} -->"
    old = path.read_text(encoding="utf-8")
    path.write_text(f"{old[: old.index(start)]}{start}\n{text}\n{old[old.index(end) :]}", encoding="utf-8")
