"""CSV and its kin: decode, find the separator, split into cells."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linreg import words
from linreg.arrays import Array
from linreg.data.reading.grid import Content, Grid, check_extent, each, select
from linreg.data.reading.options import ENCODINGS, Options
from linreg.errors import DataError

_SAMPLE_BYTES = 8192
_PIECE_BYTES = 1 << 21
_MOST_COLUMNS = 100_000
_QUOTED = re.compile(r'"[^"]*"')
_SPARE_SPACES = re.compile(rb'(?m)("[^"\n]*")|^ +| +(?=[ \r\n]|$)')
_THREE_LINES = re.compile(rb"(?:[\r\n]*+[^\r\n]{1,4000000}+){1,3}")
# The detector would weigh these as quotation and escape marks, and could tie over them.
_NOT_SYNTAX = re.compile(r"""['`~\\\0]|[/@](?=[,;\t|"])""")
_BARE_IN_R = re.compile(r"\b(?:NA|NaN|Inf|TRUE|FALSE)\b|\d[eE]")
_MARKUP = re.compile(
    r"""\s*(?:<(?:\?xml|!doctype|html|table|meta|svg)|\[?\s*\{\s*"|\{\\rtf)""", re.IGNORECASE
)


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quoted: bool
    bare_na_is_missing: bool


def read_delimited(data: Content, options: Options) -> Grid:
    is_ascii = np.frombuffer(data, np.uint8).max() < 128
    encoding = options.encoding or _detect_encoding(data[:_SAMPLE_BYTES] if is_ascii else bytes(data))
    if not is_ascii or encoding != "utf-8":
        data = _to_utf8(data, encoding)
    sample = _sample(data)
    if not sample.strip() and len(data) <= _SAMPLE_BYTES:
        raise DataError("The file is empty. Choose a file that holds a table.")
    if _MARKUP.match(sample):
        raise DataError("The file holds HTML, XML or JSON, not a table. Save it as CSV or as .xlsx.")
    separator = options.separator or _detect_separator(sample[:_SAMPLE_BYTES])
    if separator == " ":
        data = _SPARE_SPACES.sub(rb"\1", data)
        sample = _sample(data)

    unquoted = _QUOTED.sub("", sample)
    quoted = data.find(b'"') >= 0
    # R quotes all text, so that a bare NA can only be a missing value.
    like_r = unquoted != sample and not any(map(str.isalpha, _BARE_IN_R.sub("", unquoted)))
    dialect = _Dialect(separator, quoted, like_r)
    widths = Counter(line.count(separator) + 1 for line in unquoted.splitlines() if line)
    usual_width = max(widths, key=lambda width: width * widths[width], default=1)

    table, row_widths = _split_all(data, dialect, usual_width)
    columns = [cells.fill_null("") if cells.null_count else cells for cells in table.columns]
    return Grid(
        columns,
        np.arange(1, len(table) + 1),
        row_widths,
        detected={"encoding": encoding, "separator": separator},
        notes=_check_quotes(data, table, separator) if quoted else (),
    )


def _detect_encoding(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=[*ENCODINGS, "utf-8-sig", "ascii"],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise DataError("The file is not a table. Choose a CSV, TSV, text, Excel or Parquet file.")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def _to_utf8(data: Content, encoding: str) -> bytes:
    try:
        return str(data, encoding).removeprefix("\ufeff").encode()
    except UnicodeError:
        raise DataError(
            f"The file is not {words.code(encoding)} text. Choose another encoding, or save it as UTF-8."
        ) from None


def _sample(data: Content) -> str:
    """The first few thousand characters, in whole lines, and at least three of those."""
    three_lines = _THREE_LINES.match(data)
    end = three_lines.end() if three_lines else 0
    lines = data[: max(end, _SAMPLE_BYTES)].splitlines()
    is_cut = end < _SAMPLE_BYTES < len(data)
    return b"\n".join(lines[:-1] if is_cut else lines).decode(errors="ignore")


def _detect_separator(sample: str) -> str:
    import clevercsv

    # Spaces lie in names, dates and numbers too, so they separate cells only on request.
    dialect = clevercsv.Detector().detect(_NOT_SYNTAX.sub("", sample), delimiters=",;\t|")
    if dialect is None:
        raise DataError("The separator between the file's cells is unclear. Choose it yourself.")
    return dialect.delimiter or ","


def _split_all(data: Content, dialect: _Dialect, usual_width: int) -> tuple[pa.Table, Array]:
    """The cells of every row, padded to the widest, and how many each row had."""
    _check_width(usual_width)
    if usual_width > 50:  # Arrow makes a full row of cells from each empty line.
        check_extent(_count_lines(data), usual_width, len(data) // 8, "The file")

    pieces = _pieces(data, dialect.quoted, _PIECE_BYTES * (1 + usual_width // 200))
    split = partial(_split, dialect=dialect, width=usual_width)
    tables, misfits = zip(*each(split, pieces, "Splitting the file", len(pieces) > 1), strict=True)
    starts = np.cumsum([0, *(len(table) + len(rows) for table, rows in zip(tables, misfits, strict=True))])
    table = pa.concat_tables(tables)
    widths = np.full(starts[-1], usual_width)
    odd_rows = [row for rows in misfits for row in rows]
    if not odd_rows:
        return table, widths

    # Titles, footnotes and short rows: Arrow takes them once they are padded to one width.
    places = [start + row.number - 1 for start, rows in zip(starts, misfits, strict=False) for row in rows]
    is_odd = np.zeros(len(widths), bool)
    is_odd[places] = True
    widths[places] = [row.actual_columns for row in odd_rows]
    width = max(usual_width, int(widths.max()))
    check_extent(len(widths), width, int(widths.sum()), "The file")
    _check_width(width)
    text = "".join(f"{row.text}{dialect.separator * (width - row.actual_columns)}\n" for row in odd_rows)
    padded, unclosed = _split(pa.py_buffer(text.encode()), dialect, width)
    if unclosed:
        raise _unclosed_quote(places[unclosed[0].number - 1] + 1)
    blanks = [pa.repeat("", len(table))] * (width - usual_width)
    table = pa.concat_tables([pa.table([*table.columns, *blanks], names=padded.column_names), padded])
    order = np.empty(len(widths), int)
    order[np.argsort(is_odd, kind="stable")] = np.arange(len(widths))
    return select(table, order), widths


def _check_width(width: int) -> None:
    if width > _MOST_COLUMNS:
        raise DataError(f"The file has over {_MOST_COLUMNS:,} columns. Save it with a row for each case.")


def _pieces(data: Content, quoted: bool, size: int) -> list[pa.Buffer]:
    """Cut at line ends outside quotes. Arrow's own threads would lose the numbers of odd rows."""
    whole = pa.py_buffer(data)
    pieces = []
    start = end = quotes = 0
    while end < len(data):
        checked, end = end, data.find(b"\n", end + size) + 1 or len(data)
        quotes += _count(whole[checked:end], '"') if quoted else 0
        if quotes % 2 == 0 or end == len(data):
            pieces.append(whole[start:end])
            start = end
    return pieces


def _split(piece: pa.Buffer, dialect: _Dialect, width: int) -> tuple[pa.Table, list[csv.InvalidRow]]:
    """The rows that have `width` cells, and the others."""
    names = [str(index) for index in range(width)]
    misfits = []

    def set_aside(row: csv.InvalidRow) -> str:
        misfits.append(row)
        return "skip"

    table = csv.read_csv(
        piece,
        csv.ReadOptions(use_threads=False, block_size=len(piece) + 1, column_names=names),
        csv.ParseOptions(
            delimiter=dialect.separator,
            newlines_in_values=dialect.quoted,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(
            check_utf8=False,
            default_column_type=pa.string(),
            null_values=["NA"],
            strings_can_be_null=dialect.bare_na_is_missing,
            quoted_strings_can_be_null=False,
        ),
    )
    return table, misfits


def _check_quotes(data: Content, table: pa.Table, separator: str) -> list[str]:
    """A stray quotation mark swallows the rows up to the next one, and nothing else would show it."""
    if _count_lines(data) <= len(table):
        return []
    swallowed_row = rf"[\r\n](?:[^\r\n]*{re.escape(separator)}){{{min(table.num_columns - 1, 20)}}}"
    for cells in table.columns:
        index = pc.index(pc.match_substring_regex(cells, swallowed_row), True).as_py()
        if index == len(table) - 1 and _count(data, '"') % 2:
            raise _unclosed_quote(index + 1)
        if index >= 0:
            return [
                f"A quoted cell in row {index + 1} runs over several lines that look like rows: "
                f"{words.code(cells[index].as_py())}. If they are rows, remove the stray quotation mark."
            ]
    return []


def _count_lines(data: Content) -> int:
    return (_count(data, "\n") or _count(data, "\r")) + (data[-1:] not in b"\r\n")


def _count(data: Content | pa.Buffer, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(character)))


def _unclosed_quote(row: int) -> DataError:
    return DataError(f"A quotation mark in row {row} is never closed. Close it or remove it.")
