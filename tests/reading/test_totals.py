"""Total rows go, and rows that only resemble them stay."""

import numpy as np
import pytest

from tests.reading.files import cells, notes, read

PARTS = ["a,113,2.5", "b,231,3.5", "c,157,1.5", "d,179,2.25"]


def left_out(header, rows, **options):
    data = read("\n".join([header, *rows]), **options)
    return [row for number, row in enumerate(rows, 2) if number not in data.row_numbers]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("label", ["Total", "Summe", "합계", "전국", "Germany", ""])
def test_total_in_any_position(label, place):
    total = f"{label},680,9.75"
    assert left_out("name,x,y", [*PARTS[:place], total, *PARTS[place:]]) == [total]


def test_total_is_reported_and_can_be_kept():
    text = "\n".join(["name,x,y", *PARTS, "Total,680,9.75"])
    assert "total or average of other rows: row 6 (`Total 680 9.75`)" in notes(read(text))
    assert list(read(text).frame["name"].cat.categories) == ["a", "b", "c", "d"]
    assert cells(read(text, keep_totals=True))["x"] == [113, 231, 157, 179, 680]


@pytest.mark.parametrize(
    "totals", [["Total,681,9.75"], ["Total,680,"], ["Total,680,9.75", "Average,170,2.44"]]
)
def test_rounded_and_partial_totals_and_averages(totals):
    assert left_out("name,x,y", PARTS + totals) == totals


@pytest.mark.parametrize("label", ["Total", ""])
def test_total_under_a_column_of_years(label):
    data = read(f"year,x,y\n2001,11,2.5\n2002,23,3.5\n2003,15,1.5\n2004,17,2.25\n{label},66,9.75\n")
    assert (cells(data)["year"], data.questions) == ([2001, 2002, 2003, 2004], ())


def test_national_row_with_more_rates_than_counts():
    rows = ["전국,6803,2.4,41.2,310", "a,1131,2.5,40.1,300", "b,2310,3.5,42.2,320", "c,3362,1.5,39.9,290"]
    assert left_out("region,people,rate,age,income", rows) == rows[:1]


def test_subtotals():
    rows = ["N,a,11,2.5", "N,b,23,3.5", "N,Subtotal,34,6", "S,c,15,1.5", "S,d,17,2.25", "S,Subtotal,32,3.75"]
    rows.append("Total,,66,9.75")
    assert left_out("region,town,x,y", rows) == [rows[2], rows[5], rows[6]]


def test_national_row_for_each_year():
    rows = ["전국,2020,63,147", "전국,2021,70,160", "A,2020,30,70", "A,2021,33,80", "B,2020,21,33"]
    rows += ["B,2021,22,35", "C,2020,12,44", "C,2021,15,45"]
    assert left_out("region,year,x,y", rows) == rows[:2]


def test_totals_of_two_classifications():
    rows = ["전국,계,63,147", "전국,남,21,63", "전국,여,42,84", "A,계,30,70", "A,남,10,30", "A,여,20,40"]
    rows += ["B,계,33,77", "B,남,11,33", "B,여,22,44"]
    assert left_out("region,sex,x,y", rows) == [*rows[:4], rows[6]]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("x,y", ["1,2", "2,3", "3,5", "6,10"]),
        ("x,y", [f"{2**power},{3 * 2**power}" for power in range(24)]),
        ("firm,sales,staff", ["Shell,380,86", "Total,200,100", "BP,240,70", "Eni,130,32"]),
        ("grade,x", ["poor,1", "fair,2", "average,3", "good,4", "fine,5", "best,3"]),
        ("surgery,days", ["total,5", "partial,2", "partial,3", "total,9", "total,4", "partial,1"]),
    ],
    ids=["sum by chance", "doubling", "a firm's name", "a grade", "a level"],
)
def test_ordinary_rows_stay(header, rows):
    assert left_out(header, rows) == []


def test_unproven_total_is_kept_with_a_note():
    data = read("\n".join(["name,x,y", *PARTS, "Total,900,20"]))
    assert cells(data)["x"][-1] == 900
    assert "Possibly a total, but kept" in notes(data)


def test_random_short_tables_lose_no_row():
    random = np.random.default_rng(0)
    for _ in range(150):
        table = np.ceil(random.lognormal(1, 1.5, (random.integers(3, 9), random.integers(1, 4)))).astype(int)
        rows = [",".join(map(str, row)) for row in table]
        assert left_out(",".join("xyz"[: table.shape[1]]), rows, separator=",") == []
