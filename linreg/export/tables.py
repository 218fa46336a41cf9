"""Tables as CSV files that are safe to open in a spreadsheet."""

import codecs
import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types
from pyarrow import csv

from linreg.data.dataset import Dataset
from linreg.stats.fit import Fit

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def _as_text(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running the cell."""
    text = str(value)
    return f"'{text}" if _FORMULA.match(text) and not re.fullmatch(r"[+-](\d+\.?\d*)?", text) else text


def _column(values: pd.Series) -> pa.Array:
    if types.is_datetime64_any_dtype(values):
        return pa.array(values.astype("str"))
    if types.is_numeric_dtype(values):
        return pa.array(values)
    codes, labels = pd.factorize(values)
    return pa.array([_as_text(label) for label in labels], pa.string()).take(pa.array(codes, mask=codes < 0))


def to_csv(table: pd.DataFrame) -> bytes:
    """With every digit, and with the byte-order mark that tells Excel it is UTF-8. A named index is kept."""
    if table.index.name:
        table = table.reset_index(allow_duplicates=True)
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    columns = [_column(values) for _, values in table.items()]
    csv.write_csv(pa.table(columns, names=[_as_text(name) for name in table.columns]), file)
    return file.getvalue()


def cleaned(dataset: Dataset, fit: Fit | None) -> pd.DataFrame:
    """The table as it was read, with the model's new features."""
    if fit is None:
        return dataset.frame
    get, derived = fit.design.variables.get, fit.model.derived
    new = {recipe.name: get(recipe.name, derived).values for recipe in derived}
    return dataset.frame.assign(
        **{name: np.where(np.isinf(values), np.nan, values) for name, values in new.items()}
    )


def used_rows(fit: Fit, rows: np.ndarray | None = None) -> pd.DataFrame:
    """The rows of the fit, or some of them, with the model's columns and then those of `Fit.rows`."""
    design, model = fit.design, fit.model
    rows = np.arange(design.n) if rows is None else rows
    names = list(dict.fromkeys(filter(None, [*model.features, model.weights, model.target])))
    own = cleaned(design.variables.dataset, fit)[names].iloc[design.in_table(rows)]
    index = pd.Index(design.numbers_of(rows), name="row")
    return pd.concat([own.set_axis(index), fit.rows.iloc[rows].set_axis(index)], axis=1)
