"""Each column of a table at a glance."""

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.defaults import why_not_usable
from linreg.data.design import Design
from linreg.data.model import Model
from linreg.data.variables import Variable, Variables
from linreg.errors import DataError

_BINS = 16
_HISTOGRAM_ROWS = 50_000
_MOST_COLUMNS = 1000


def profile(variables: Variables, model: Model) -> pd.DataFrame:
    """A row a column: its type, role in the model, missing values, range or levels, and a histogram."""
    roles = dict.fromkeys(model.features, "feature") | {
        model.weights or "": "weights",
        model.target: "target",
    }
    rows: dict[str, tuple[str, str, int, list[int], str]] = {}
    for name in [*variables.names[:_MOST_COLUMNS], *(recipe.name for recipe in model.derived)]:
        try:
            variable = variables.get(name, model.derived)
        except DataError:
            rows[name] = ("to be settled", roles.get(name, "not used"), 0, [], "see the question above")
            continue
        reason = None if name in roles else why_not_usable(variable)
        role = roles.get(name, f"not used: {reason}" if reason else "not used")
        missing = 0 if variable.missing is None else int(variable.missing.sum())
        rows[name] = (variable.kind, role, missing, *_distribution(variable))
    columns = ["type", "role", "missing", "distribution", "values"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("column")


def _distribution(variable: Variable) -> tuple[list[int], str]:
    values: Array = variable.values
    if variable.kind == "category":
        counts = np.bincount(values[values >= 0], minlength=len(variable.levels))
        commonest = np.argsort(-counts, kind="stable")[:_BINS]
        levels = ", ".join(words.shorten(variable.levels[code], 20) for code in commonest[:4])
        return counts[
            commonest
        ].tolist(), f"{words.count(len(counts), 'level')}: {levels}{', …' * (len(counts) > 4)}"
    values = values if variable.finite else values[np.isfinite(values)]
    if not values.size:
        return [], "none"
    low, high = float(values.min()), float(values.max())
    shares = (values[:: len(values) // _HISTOGRAM_ROWS + 1] / 2 - low / 2) / ((high / 2 - low / 2) or 1)
    counts = np.bincount(np.minimum((shares * _BINS).astype(int), _BINS - 1), minlength=_BINS)
    if variable.kind == "date":
        return counts.tolist(), " to ".join(str(np.datetime64(int(day // 1), "D")) for day in (low, high))
    return counts.tolist(), " to ".join(
        f"{end:.0f}" if end.is_integer() and abs(end) < 1e15 else words.number(end, 4) for end in (low, high)
    )


def receipt_sentence(design: Design) -> str:
    receipt, model = design.receipt, design.model
    what = f"{words.code(model.target, 30)} is fitted on {words.count(len(design.features), 'feature')}"
    if receipt.used is None:
        return f"{what}, with all {receipt.read:,} rows."
    worst = max(receipt.losses, key=lambda loss: len(loss.positions))
    mostly = "mostly " * (len(worst.positions) < receipt.read - receipt.count)
    why = {
        "missing": f"lack {words.code(worst.column, 30)}",
        "zero weight": "have a weight of 0",
        "by hand": "were left out by hand",
    }[worst.cause]
    return f"{what}, with {receipt.count:,} of the {receipt.read:,} rows; the others {mostly}{why}."
