"""Separators, encodings, line ends and quotes, and what particular programs write."""

import numpy as np
import pandas as pd
import pytest

import linreg
from tests.reading.files import cells, notes, read

CLEAN = "town,area,people\nAlba,1.5,120\nBrig,2.25,340\nCork,3.75,95\n"
TABLE = {"town": ["Alba", "Brig", "Cork"], "area": [1.5, 2.25, 3.75], "people": [120, 340, 95]}
SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "spaces after separators": CLEAN.replace(",", ", "),
    "spaces around cells": CLEAN.replace(",", " ; ").replace("\n", " \n"),
    "all quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty column": CLEAN.replace(",", ",,"),
    "markdown": "|town|area|people|\n|---|---|---|\n|Alba|1.5|120|\n|Brig|2.25|340|\n|Cork|3.75|95|\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_dialect_gives_the_clean_table(text):
    assert cells(read(text)) == TABLE


def test_clean_file_needs_no_notes():
    data = read(CLEAN)
    assert (data.notes, data.questions, list(data.row_numbers)) == ([], (), [2, 3, 4])
    assert data.detected == {"encoding": "utf-8", "separator": ",", "header": 1, "decimal": "."}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"])
def test_korean_text(encoding):
    data = read("지역,인구\n서울특별시,9411\n부산광역시,3317\n대구광역시,2363\n", encoding)
    assert cells(data) == {"지역": ["서울특별시", "부산광역시", "대구광역시"], "인구": [9411, 3317, 2363]}


def test_french_excel_export():
    text = (
        "Région;Chiffre d’affaires;Marge;Date\r\n"
        "Île-de-France;1\u00a0234,50 €;12,5 %;13/01/2024\r\n"
        "Bretagne;987,00 €;-3,2 %;02/03/2024\r\n"
    )
    assert cells(read(text, "cp1252")) == {
        "Région": ["Île-de-France", "Bretagne"],
        "Chiffre d’affaires": [1234.5, 987],
        "Marge": [12.5, -3.2],
        "Date": ["2024-01-13", "2024-03-02"],
    }


def test_encoding_is_found_from_the_end_of_a_long_file():
    data = read("name,x\n" + "a,1\n" * 60_000 + "Müller und Söhne,2\n", "cp1252")
    assert list(data.frame["name"].cat.categories) == ["Müller und Söhne", "a"]


def test_chosen_encoding():
    assert cells(read("город,x\nОмск,1\n", "cp1251", encoding="cp1251")) == {"город": ["Омск"], "x": [1]}


def test_names_are_composed_but_keep_their_superscripts():
    assert list(read("Fla\u0308che m²,y\n1,2\n").frame) == ["Fläche m²", "y"]


def test_quoted_cells_hold_separators_quotes_and_line_ends():
    data = read('name,x\n"Korea, Rep.",1\n"5"" pipe",2\n"two\nlines",3\n')
    assert cells(data) == {"name": ["Korea, Rep.", '5" pipe', "two\nlines"], "x": [1, 2, 3]}


def test_r_tells_missing_from_north_america():
    data = read('"","x","region"\n"1",1.5,"NA"\n"2",NA,NA\n"3",1e-04,"EU"\n')
    assert cells(data) == {"Unnamed 1": [1, 2, 3], "x": [1.5, None, 1e-4], "region": ["NA", None, "EU"]}
    assert not data.questions


def test_row_numbers_from_pandas_stay_out_of_the_default_model():
    frame = pd.DataFrame({"x": [1.5, 2.5, 4.0, 3.5, 9.0], "y": [2.0, 3.1, 5.5, 4.0, 9.9]})
    assert list(linreg.fit(read(frame.to_csv()), target="y").terms.index) == ["Intercept", "x"]


@pytest.mark.parametrize(
    "text",
    [
        '"x" "y"\n"a b" 1.5 2\n"c, d" 2.5 4\n',
        "# x y\n1.5 2.0\n2.5 4.0\n",
        "    x    y\n  1.5    2\n  2.5    4\n",
    ],
    ids=["write.table", "savetxt", "aligned"],
)
def test_spaces_separate_on_request(text):
    table = cells(read(text, separator=" "))
    assert (table["x"], table["y"]) == ([1.5, 2.5], [2, 4])


def test_spaced_file_says_how_to_read_it():
    assert "If spaces separate its cells" in notes(read("x y\n1.5 2\n2.5 4\n"))


def test_short_rows_are_padded_and_reported():
    data = read("a,b,c\n1,2,3\n4,5\n7,8,9\n")
    assert cells(data) == {"a": [1, 4, 7], "b": [2, 5, 8], "c": [3, None, 9]}
    assert "Too few cells in row 3" in notes(data)


def test_large_file_keeps_its_order_and_row_numbers(tmp_path):
    """Large enough to be mapped into memory and split in pieces."""
    count, label = 45_000, "a long label, " * 14
    rows = [f'{index}.5,"{label}\n{index % 3}"' for index in range(count)]
    rows[30_000] = "30000.5"
    path = tmp_path / "large.csv"
    path.write_text("Title\nx,label\n" + "\n".join(rows) + "\nSource: made up\n")
    data = linreg.read(path)
    assert np.array_equal(data.frame["x"], np.arange(count) + 0.5)
    assert np.array_equal(data.row_numbers, np.arange(count) + 3)
    assert list(np.flatnonzero(data.frame["label"].isna())) == [30_000]
