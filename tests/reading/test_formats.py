"""Excel and Parquet."""

import datetime
import decimal
import io

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import linreg
from tests.reading.files import cells, notes, read, workbook

ROWS = [["name", "x", "y"], ["a", 1.234, 20], ["b", 2.345, 31], ["c", 3.456, 57], ["d", 1.111, 73]]
TABLE = {"name": ["a", "b", "c", "d"], "x": [1.234, 2.345, 3.456, 1.111], "y": [20, 31, 57, 73]}


def test_sheet_with_margins_title_total_and_source():
    rows = [[], ["Survey"], [], *ROWS, ["Total", 8.146, 181], [], ["Source: made up"]]
    data = read(workbook({"Data": [[None, *row] for row in rows]}))
    assert (cells(data), data.questions, list(data.row_numbers)) == (TABLE, (), [5, 6, 7, 8])


def test_choice_of_sheet():
    book = workbook({"Cover": [["About"], ["Year", 2024]], "Data": ROWS, "More": [["z"], [7], [8]]})
    data = read(book)
    assert (cells(data), data.sheets, data.detected["sheet"]) == (TABLE, ("Cover", "Data", "More"), "Data")
    assert "Sheet `Data` was read" in notes(data)
    assert cells(read(book, sheet="More")) == {"z": [7, 8]}
    with pytest.raises(linreg.DataError, match=r"no sheet `Other`\. It has `Cover`, `Data` and `More`"):
        read(book, sheet="Other")


def test_types_of_cell():
    rows = [
        ["day", "flag", "ratio", "typed"],
        [datetime.date(2024, 1, 2), True, 0.1, "1,5"],
        [datetime.datetime(2024, 3, 4, 10, 30), False, "#DIV/0!", "2,5"],
    ]
    assert cells(read(workbook({"Data": rows}))) == {
        "day": ["2024-01-02", "2024-03-04 10:30:00"],
        "flag": [1, 0],
        "ratio": [0.1, None],
        "typed": [1.5, 2.5],
    }


def test_merged_header_and_labels():
    rows = [["Region", 2020, None, 2021], [None, "m", "f", "m", "f"]]
    rows += [["North", 1, 2, 3, 4], [None, 5, 6, 7, 9], ["South", 2, 4, 1, 9]]
    assert cells(read(workbook({"Data": rows}, merged=["A1:A2", "B1:C1", "D1:E1", "A3:A4"]))) == {
        "Region": ["North", "North", "South"],
        "2020 m": [1, 5, 2],
        "2020 f": [2, 6, 4],
        "2021 m": [3, 7, 1],
        "2021 f": [4, 9, 9],
    }


def test_parquet_from_pandas():
    frame = pd.DataFrame(
        {
            "region": ["EU", "NA", None],
            "x": [1.234, None, 0.1 + 0.2],
            "count": pd.array([1, None, 3], "Int64"),
            "grade": pd.Categorical(["1", "2", "1"]),
            "day": pd.date_range("2024-01-01", periods=3),
            "flag": [True, False, True],
        },
        index=[7, 3, 5],
    )
    assert cells(read(frame.to_parquet())) == {
        "region": ["EU", "NA", None],
        "x": [1.234, None, 0.1 + 0.2],
        "count": [1, None, 3],
        "grade": ["1", "2", "1"],
        "day": ["2024-01-01", "2024-01-02", "2024-01-03"],
        "flag": [1, 0, 1],
    }


def test_parquet_with_decimals_codes_and_lists():
    file = io.BytesIO()
    columns = {"price": [decimal.Decimal("1.10"), None], "id": [2**53 + 1, 2**53 + 2], "tags": [[1], [2]]}
    parquet.write_table(pa.table(columns), file)
    data = linreg.read(file)
    assert cells(data) == {"price": [1.1, None], "id": ["9007199254740993", "9007199254740994"]}
    assert "lists or records: `tags`" in notes(data)
