"""Bad input gets a DataError that names the cause."""

import gzip
import io
import struct
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import linreg
from linreg import limits
from tests.reading.files import notes, read, workbook

BOOK = workbook({"Data": [["x", "y"], [1, 2], [3, 5]]})
PARQUET = pd.DataFrame({"x": [1.5, 2.5]}).to_parquet()


def zipped_table():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("table.csv", "x,y\n1,2\n")
    return file.getvalue()


BAD_FILES = {
    "empty": (b"", "is empty"),
    "only a byte-order mark": (b"\xef\xbb\xbf", "is empty"),
    "only separators": (",,\n,,\n", "is empty"),
    "only a header": ("x,y\n", "no rows of data"),
    "image": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a table"),
    "pdf": (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "not a table"),
    "gzip": (gzip.compress(str(list(range(999))).encode(), mtime=0), "not a table"),
    "web page": ("<html><table><tr><td>1</td></tr></table></html>", "HTML"),
    "json": ('[{"x": 1},\n{"x": 2}]', "JSON"),
    "zip": (zipped_table(), "not a workbook"),
    "truncated workbook": (BOOK[: len(BOOK) // 2], "cut short"),
    "damaged old workbook": (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    "empty workbook": (workbook({"Data": []}), "no cells in `Data`"),
    "truncated parquet": (PARQUET[:-20], "cut short"),
    "unclosed quote": ('name,x\na,1\n"b,2\nc,3\n', "row 3 is never closed"),
    "separator in the first label": ("name,x\nKorea, Rep.,4\n" + "a,5\nb,6\n" * 5, "Row 2 has 3 cells"),
    "separator in a later label": ("name,x\na,2\nKorea, Rep.,4\nb,5\n", "Row 3 has 3 cells"),
    "one column or two": ("x\n1,5\n2,25\n3,5\n", "one column of numbers with commas"),
}


@pytest.mark.parametrize(("content", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_bad_file(content, cause):
    with pytest.raises(linreg.DataError, match=cause):
        read(content)


def test_one_column_or_two_is_settled_as_the_message_says():
    assert read("x\n1,5\n2,25\n", separator=";").frame.to_numpy().tolist() == [[1.5], [2.25]]
    assert read("x\n1,5\n2,25\n", header=0).frame.to_numpy().tolist() == [[1, 5], [2, 25]]


def test_rows_swallowed_by_stray_quotes_are_reported():
    assert "row 3 runs over several lines" in notes(read('name,x\na,1\n"b,2\nc,3\nd",4\ne,5\n'))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "encoding cannot be"),
        ({"encoding": "ascii"}, "not `ascii` text"),
        ({"separator": "::"}, "separator cannot be"),
        ({"decimal": ";"}, "decimal mark cannot be"),
        ({"header": -1}, "header row cannot be"),
        ({"header": 9}, "Row 9 is empty"),
        ({"columns": {"z": "number"}}, "no column `z`"),
        ({"columns": {"y": "integer"}}, "reading of `y` cannot be"),
    ],
)
def test_bad_option(options, cause):
    with pytest.raises(linreg.DataError, match=cause):
        read("größe,y\n1,2\n", **options)


def test_bad_source(tmp_path):
    with pytest.raises(linreg.DataError, match="cannot be read"):
        linreg.read(tmp_path / "absent.csv")
    with pytest.raises(linreg.DataError, match="binary mode"):
        linreg.read(io.StringIO("x,y\n1,2\n"))


def test_file_past_the_limit(tmp_path):
    path = tmp_path / "sparse.csv"
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with path.open("rb") as file:
        for source in (path, file):
            with pytest.raises(linreg.DataError, match="over the limit of 1 GB"):
                linreg.read(source)
    path.unlink()


@pytest.mark.parametrize(("size", "cause"), [(limits.MAX_FILE_BYTES + 1, "once unpacked"), (10, "damaged")])
def test_workbook_that_declares_a_huge_or_false_unpacked_size(size, cause):
    data = bytearray(BOOK)
    entry = data.rindex(b"PK\x01\x02", 0, data.rindex(b"xl/worksheets/sheet1.xml"))
    struct.pack_into("<I", data, entry + 24, size)
    with pytest.raises(linreg.DataError, match=cause):
        read(bytes(data))


def test_workbook_with_a_far_away_cell():
    book, file = openpyxl.load_workbook(io.BytesIO(BOOK)), io.BytesIO()
    book.active["XFD1048576"] = 1
    book.save(file)
    with pytest.raises(linreg.DataError, match="1,048,576 rows and 16,384 columns"):
        linreg.read(file)


def test_small_parquet_file_that_unpacks_past_the_limit():
    text, file = pa.DictionaryArray.from_arrays(np.zeros(20_000, np.int32), ["a" * 60_000]), io.BytesIO()
    parquet.write_table(pa.table({"text": text}), file, write_statistics=False)
    with pytest.raises(linreg.DataError, match="once unpacked"):
        linreg.read(file)
