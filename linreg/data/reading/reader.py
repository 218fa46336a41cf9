"""From a file to a Dataset."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.dataset import Dataset
from linreg.data.reading.columns import ColumnReader, Outcome
from linreg.data.reading.delimited import read_delimited
from linreg.data.reading.grid import Content, Grid, each, is_blank
from linreg.data.reading.layout import lay_out
from linreg.data.reading.options import Options
from linreg.data.reading.parquet import read_parquet
from linreg.data.reading.source import Source, load
from linreg.data.reading.survey import Conventions, Survey
from linreg.data.reading.text import unique_names
from linreg.data.reading.totals import Totals, find_totals
from linreg.data.reading.workbook import read_workbook
from linreg.errors import DataError

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_WORTH_THREADS = 5000


def read(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    columns: Mapping[str, str] | None = None,
    keep_totals: bool = False,
) -> Dataset:
    """Read a CSV, TSV, text, Excel or Parquet table from a path or a binary file.

    Options left at None are detected. `header` is the header's row number, from 1, or 0 for no header.
    `columns` maps a column's name to one of COLUMN_READINGS, to set its type or answer its question.
    A problem in one column becomes a question on the Dataset; only an unusable file raises DataError.
    """
    options = Options(
        sheet, encoding, separator, decimal, header, {} if columns is None else columns, keep_totals
    )
    try:
        return _interpret(*_name_columns(*_open(load(source), options)), options)
    except MemoryError:
        raise DataError("There is not enough memory for this file. Save fewer rows or columns.") from None


def _open(data: Content, options: Options) -> tuple[list[str], Grid]:
    if data[:5] == b"PAR1\x15":
        return read_parquet(data)
    if data[:4] in _WORKBOOK_SIGNATURES:
        return lay_out(read_workbook(bytes(data), options.sheet), options.header)
    return lay_out(read_delimited(data, options), options.header)


def _name_columns(header: list[str], grid: Grid) -> tuple[list[str], Grid]:
    """Leave out the empty columns, and give the others distinct names."""
    blank = [is_blank(cells) for cells in grid.columns]
    kept = [index for index in range(len(header)) if not blank[index]]
    if not kept:
        raise DataError("The file has no rows of data. Choose a file that holds a table.")
    names, notes = unique_names(header, kept)
    if empty := [name for name, is_empty in zip(header, blank, strict=True) if is_empty and name.strip()]:
        notes.append(f"Left out for having no values: {words.names(empty)}.")
    return names, replace(grid, columns=[grid.columns[index] for index in kept]).noting(*notes)


def _interpret(names: list[str], grid: Grid, options: Options) -> Dataset:
    if unknown := [name for name in options.columns if name not in names]:
        raise DataError(f"There is no column {words.names(unknown)}. The file has {words.names(names)}.")
    surveys, conventions = _survey(grid, options)
    if not options.keep_totals:
        totals = _find_totals(surveys, conventions, len(grid))
        if totals.suspected.any():
            grid = grid.noting(
                f"Possibly a total, but kept, as the sums do not prove it: {grid[totals.suspected].cite()}. "
                "If it is one, delete it from the file."
            )
        if totals.certain.any():
            note = f"Left out as a total or average of other rows: {grid[totals.certain].cite()}."
            grid = grid[~totals.certain].noting(note)
            surveys, conventions = _survey(grid, options)

    readers = [
        ColumnReader(name, survey, options.columns.get(name), conventions, grid.rows)
        for name, survey in zip(names, surveys, strict=True)
    ]
    threaded = len(grid) > _ROWS_WORTH_THREADS and any(survey.ready is None for survey in surveys)
    outcomes = dict(zip(names, each(ColumnReader.read, readers, "Converting columns", threaded), strict=True))
    is_one_text = [survey.kind for survey in surveys] == ["category"]
    if is_one_text and " " in names[0] and grid.widths is not None and options.separator is None:
        grid = grid.noting("The file has one column. If spaces separate its cells, choose that separator.")
    questions = tuple(outcome.question for outcome in outcomes.values() if outcome.question)
    return Dataset(
        frame=pd.DataFrame({name: outcome.values for name, outcome in outcomes.items()}, copy=False),
        notes=[*grid.notes, *_gather_remarks(outcomes), *(question.message for question in questions)],
        questions=questions,
        row_numbers=grid.rows,
        detected={**grid.detected, "decimal": conventions.decimal_used(surveys)} if grid.detected else {},
        sheets=grid.sheets,
    )


def _survey(grid: Grid, options: Options) -> tuple[list[Survey], Conventions]:
    surveys = each(Survey, grid.columns, "Reading columns", len(grid) > _ROWS_WORTH_THREADS)
    return surveys, Conventions.of(surveys, options.decimal, grid.detected.get("separator"))


def _find_totals(surveys: list[Survey], conventions: Conventions, height: int) -> Totals:
    """Totals are found from the columns as detected, so that no answer to a question changes the rows."""

    def evidence(survey: Survey) -> tuple[Array | None, pd.Categorical | None]:
        if survey.ready is not None:
            return survey.ready if survey.kind == "number" else None, None
        if survey.kind != "number":
            return None, survey.levels
        mark = conventions.decimal_of(survey.numbers) or ","
        return survey.numbers.values(mark), survey.levels if len(survey.numbers.strays(mark)) else None

    threaded = height > _ROWS_WORTH_THREADS and any(survey.ready is None for survey in surveys)
    found = each(evidence, surveys, "Looking for totals", threaded)
    numbers = [values for values, _ in found if values is not None]
    return find_totals(numbers, [labels for _, labels in found if labels is not None], height)


def _gather_remarks(outcomes: Mapping[str, Outcome]) -> list[str]:
    columns: dict[str, list[str]] = {}
    for name, outcome in outcomes.items():
        for remark in outcome.remarks:
            columns.setdefault(remark, []).append(name)
    return [f"{remark} in {words.names(names)}." for remark, names in columns.items()]
