"""The header and what stands around a table; and ordinary files, which must lose nothing."""

import numpy as np
import pandas as pd
import pytest

import linreg
from tests.reading.files import cells, notes, read

HEADER, ROWS = "town,area,people\n", "Alba,1.5,120\nBrig,2.25,340\nCork,3.75,95\n"
TABLE = {"town": ["Alba", "Brig", "Cork"], "area": [1.5, 2.25, 3.75], "people": [120, 340, 95]}
SURROUNDED = {
    "title": ("Towns in 2024\n\n" + HEADER + ROWS, "above the table: row 1"),
    "padded title": ("Table 1,,\n2024,,\n,,(in km²)\n" + HEADER + ROWS, "above the table: rows 1, 2 and 3"),
    "title with commas": ("Towns, villages, and farms\n" + HEADER + ROWS, "above the table: row 1"),
    "export details": ("Updated,2024-06-28\nRows,3\n\n" + HEADER + ROWS, "above the table: rows 1 and 2"),
    "details with no gap": ("Site,North\nSeed,4\n" + HEADER + ROWS, "above the table: rows 1 and 2"),
    "units": (HEADER + ",km²,persons\n" + ROWS, "as units: row 2"),
    "dashes for units": (HEADER + "-,-,-\n" + ROWS, "as units: row 2"),
    "empty row": (HEADER + ROWS.replace("Brig", ",,\nBrig"), "as empty: row 3"),
    "repeated header": (HEADER + ROWS.replace("Cork", HEADER + "Cork"), "repeat of the header: row 4"),
    "footnotes": (HEADER + ROWS + "\n* provisional\nSource: census, 2024\n", "below the table: rows 6 and 7"),
    "korean footnotes": (HEADER + ROWS + "주) 잠정치,,\n자료: 통계청,,\n", "below the table: rows 5 and 6"),
}


@pytest.mark.parametrize(("text", "note"), SURROUNDED.values(), ids=SURROUNDED)
def test_surroundings_are_left_out_and_reported(text, note):
    data = read(text)
    assert cells(data) == TABLE
    assert note in notes(data)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("지역,2020,2020,2021\n지역,남,여,남", ["지역", "2020 남", "2020 여", "2021 남"]),
        ("지역,2023,2023,2023\n지역,인구,면적,밀도", ["지역", "인구", "면적", "밀도"]),
        ("지역,2023.01,2023.01,2023.01\n지역,인구,면적,밀도", ["지역", "인구", "면적", "밀도"]),
        (
            "지역,2020,2020,2021\n지역,인구,가구,인구\n지역,남,남,남",
            ["지역", "2020 인구 남", "2020 가구 남", "2021 인구 남"],
        ),
        ("region,2020,,2021\n,m,f,m", ["region", "2020 m", "2020 f", "2021 m"]),
        (",a,a,b\n,mean,std,mean\ngroup,,,", ["group", "a mean", "a std", "b mean"]),
        ("region,2019,2020,2021", ["region", "2019", "2020", "2021"]),
        ("region,2020.01,2020.02,2020.03", ["region", "2020.01", "2020.02", "2020.03"]),
        (",31.12.2019,31.12.2020,31.12.2021", ["Unnamed 1", "31.12.2019", "31.12.2020", "31.12.2021"]),
        ("region,x,x,y", ["region", "x (1)", "x (2)", "y"]),
    ],
)
def test_header_of_numbers_or_several_rows(header, names):
    data = read(f"{header}\nA,1950,2010,2050\nB,1890,1905,1999\nC,2100,2000,1980\nD,7,8,6\n")
    assert list(data.frame) == names
    assert cells(data)[names[1]] == [1950, 1890, 2100, 7]


def test_german_statistics_office_export():
    text = (
        "Tabelle: 12411-0010\nBevölkerung: Bundesländer, Stichtag;;\n;Stichtag;\n;31.12.2019;31.12.2020\n"
        "Bayern;13124737;13140183\nBerlin;3669491;3664088\nBremen;681202;680130\nHessen;6288080;-\n"
        '__________\n"Ab 2011: Ergebnisse auf Grundlage\ndes Zensus."\n© Statistisches Amt, 2023\n'
    )
    table = cells(read(text, "cp1252"))
    assert table["Unnamed 1"] == ["Bayern", "Berlin", "Bremen", "Hessen"]
    assert table["31.12.2020"] == [13140183, 3664088, 680130, None]


def test_no_header():
    data = read(ROWS)
    assert cells(data) == dict(zip(["Column 1", "Column 2", "Column 3"], TABLE.values(), strict=True))
    assert "no header" in notes(data)


def test_chosen_header_row():
    assert cells(read("dose,10,20\nA,11,12\nB,21,22\n", header=1))["20"] == [12, 22]
    assert cells(read("Ann,red\nBob,blue\n", header=0))["Column 1"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("x\n1\n2\n3\n6\n", {"x": [1, 2, 3, 6]}),
        ("body mass\n1.5\n2.5\n", {"body mass": [1.5, 2.5]}),
        ("city\nNew York\nSan Diego\n", {"city": ["New York", "San Diego"]}),
        ("at\n2024-01-01 10:00\n2024-01-02 11:00\n", {"at": ["2024-01-01 10:00:00", "2024-01-02 11:00:00"]}),
        ("name,colour\nAnn,red\nBob,blue\n", {"name": ["Ann", "Bob"], "colour": ["red", "blue"]}),
        ("x,unused\n1,\n2,\n3,\n", {"x": [1, 2, 3]}),
        ("n,x,y\na,,\nb,1,2\nc,,\n", {"n": ["a", "b", "c"], "x": [None, 1, None], "y": [None, 2, None]}),
        ("name,size\nAnn,m\nBob,3\nCy,4\n", {"name": ["Ann", "Bob", "Cy"], "size": ["m", "3", "4"]}),
        ("2019,2020\n1.5,2.5\n3.5,4.5\n", {"2019": [1.5, 3.5], "2020": [2.5, 4.5]}),
    ],
)
def test_ordinary_file_loses_nothing(text, table):
    assert cells(read(text)) == table


def test_real_data_reads_as_written(reference):
    paths = sorted((reference / "real").glob("*.csv"))
    assert paths
    for path in paths:
        expected = pd.read_csv(path, keep_default_na=False, na_values=["NA", ""])
        frame = linreg.read(path).frame
        assert list(frame) == list(expected)
        for name, values in expected.items():
            if values.dtype.kind in "if":
                assert np.array_equal(frame[name], values, equal_nan=True), (path.name, name)
            else:
                assert frame[name].astype("str").equals(values), (path.name, name)


def test_one_figure_under_a_year():
    data = read("시도별,2023\n시도별,인구\n전국,660\n서울,110\n부산,230\n대구,320\n", "cp949")
    assert cells(data) == {"시도별": ["서울", "부산", "대구"], "인구": [110, 230, 320]}


def test_ratings_that_count_up_are_no_header():
    assert cells(read("1,2,3,4,5\n2,2,3,1,5\n4,4,3,2,1\n"))["Column 5"] == [5, 5, 1]
