"""Excel and OpenDocument workbooks, through calamine."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg import progress, words
from linreg.data.reading.grid import Cells, Grid, check_extent, check_size, each
from linreg.data.reading.numbers import spelling_of
from linreg.errors import DataError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})\d+"[^<>/]*>')
_LAST_FILLED_ROW = re.compile(rb'(?s).* r="[A-Z]{1,3}(\d+)"[^<>/]*>')


def read_workbook(data: bytes, sheet_name: str | None) -> Grid:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    with _refusing_damage():
        archive = _open_archive(data) if data.startswith(b"PK") else None
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in worksheets)
    if sheet_name is not None and sheet_name not in names:
        raise DataError(f"The workbook has no sheet {words.code(sheet_name)}. It has {words.names(names)}.")
    visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    sheet = _first_table(book, archive, visible if sheet_name is None else [sheet_name])

    notes = []
    if sheet_name is None and len(names) > 1:
        notes.append(f"Sheet {words.code(sheet.name)} was read, of the workbook's {len(names)} sheets.")
    top, left = sheet.start or (0, 0)
    check_extent(sheet.height, sheet.width, len(data), f"Sheet {words.code(sheet.name)}")
    with _refusing_damage():
        rows: list[list[Any]] = sheet.to_python(preserve_errors=True, empty_as_none=True)
    with suppress(MergedCellsNotSupported):
        _fill_merged(rows, sheet.merged_cell_ranges, top, left)
    columns = each(_as_text, list(zip(*rows, strict=True)), "Reading the sheet", threaded=len(rows) > 5000)
    row_numbers = np.arange(len(rows)) + top + 1
    return Grid(columns, row_numbers, detected={"sheet": sheet.name}, notes=notes, sheets=names)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Zip, XML and calamine each fail in their own ways, and a panic in calamine is not even an Exception."""
    from python_calamine import PasswordError

    try:
        yield
    except (DataError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise DataError("The workbook is protected by a password. Save a copy without one.") from None
    except BaseException as error:
        raise DataError(
            "The workbook is damaged, cut short or far too large. Save it again, or export the sheet as CSV."
        ) from error


def _open_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise DataError("The file is a zip archive or a document, not a workbook. Unpack the table first.")
    check_size(sum(member.file_size for member in archive.infolist()), "The workbook, once unpacked,")
    if archive.testzip():  # Calamine would unpack a member past the size that it claims.
        raise zipfile.BadZipFile
    return archive


def _first_table(book: CalamineWorkbook, archive: zipfile.ZipFile | None, names: list[str]) -> CalamineSheet:
    """The first sheet with rows of numbers, so that a cover sheet is passed over; else the fullest."""
    sheets = []
    for name in names:
        progress.report("Opening the workbook", 0.0)
        with _refusing_damage():
            if archive and "xl/workbook.xml" in archive.namelist():
                _check_spread(archive, name)
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            if not sheet.height:
                continue
            if sum(map(_has_numbers, islice(sheet.iter_rows(empty_as_none=True), 200))) >= 4:
                return sheet
        sheets.append(sheet)
    if not sheets:
        raise DataError(f"There are no cells in {words.names(names)}. Choose another sheet or file.")
    return max(sheets, key=lambda sheet: sheet.height * sheet.width)


def _has_numbers(row: Sequence[Any]) -> bool:
    filled = [cell for cell in row[:100] if cell is not None]
    return len(filled) > 1 and any(spelling_of(str(cell)) for cell in filled)


def _check_spread(archive: zipfile.ZipFile, name: str) -> None:
    """Calamine allocates the rectangle around a sheet's cells, so one far-away cell can cost gigabytes."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    keys = {value for sheet in sheets if sheet.get("name") == name for value in sheet.attrib.values()}
    targets = tuple(link.get("Target", "").lstrip("/") for link in links if link.get("Id") in keys)
    letters: set[bytes] = set()
    height = filled = 0
    for member in archive.infolist():
        if not member.filename.endswith(targets):
            continue
        with archive.open(member) as xml:
            while block := xml.read(1 << 22):
                block += xml.readline(200)
                cells = _FILLED_CELL.findall(block)
                letters.update(cells)
                if last_row := _LAST_FILLED_ROW.match(block):
                    height = max(height, int(last_row[1]))
                filled += len(cells)
    last = max(letters, key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    check_extent(height, width, filled, f"Sheet {words.code(name)}")


def _fill_merged(rows: list[list[Any]], ranges: list[Any], top: int, left: int) -> None:
    """A label merged down a column stands for every row that it spans."""
    for (first, column), (last, last_column) in ranges:
        first, index = first - top, column - left
        if column == last_column and 0 <= first < len(rows) and 0 <= index < len(rows[0]):
            label = rows[first][index]
            for row in rows[first + 1 : last - top + 1]:
                row[index] = label


def _as_text(cells: Sequence[Any]) -> Cells:
    """Cells as text that reads back to the same values, so that one reader serves every format."""
    numbers = pa.array([cell if type(cell) is float else None for cell in cells], pa.float64())
    others = pa.array([None if type(cell) is float else _label(cell) for cell in cells], pa.string())
    # A stored 1.234 is never in doubt, and neither is the text 1.2340.
    digits = pc.replace_substring_regex(numbers.cast(pa.string()), r"^-?[1-9]\d{0,2}\.\d{3}$", r"\00")
    return pa.chunked_array([pc.coalesce(digits, others)])


def _label(cell: Any) -> str:
    """The text of any cell but a float; an error cell keeps its code in `value`."""
    return "" if cell is None else str(getattr(cell, "value", cell))
