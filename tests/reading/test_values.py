"""Numbers, dates and levels, and the questions that they raise."""

import math

import pytest

import linreg
from tests.reading.files import cells, column, notes, read


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1,5", "-0,25"], [1.5, -0.25]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234.567", "2.000"], [1234567, 2000]),
        (["1 234,5", "1\u202f000"], [1234.5, 1000]),
        (["1'234.5", "12"], [1234.5, 12]),
        (["0.123", "1.234"], [0.123, 1.234]),
        (["12.5%", "7%"], [12.5, 7]),
        (["$1,200.50", "-$3", "4"], [1200.5, -3, 4]),
        (["₩1200", "₩35"], [1200, 35]),
        (["−1.5", "(2.5)", "+3"], [-1.5, -2.5, 3]),
        (["1,5E-03", "2E+5"], [0.0015, 200000]),
        (["TRUE", "false", "NA"], [1, 0, None]),
        (["WAHR", "FALSCH"], [1, 0]),
        (["Inf", "-Inf", "1.5"], [math.inf, -math.inf, 1.5]),
        (["1.5", "NA", "-", "n/a", "#N/A", "", "..", "2"], [1.5, *[None] * 6, 2]),
        (["0.30000000000000004", "2.2250738585072014e-308"], [0.1 + 0.2, 2.2250738585072014e-308]),
        (["2020.25", "2020.5", "2020.75"], [2020.25, 2020.5, 2020.75]),
    ],
)
def test_numbers(texts, values):
    data = column(*texts)
    assert (cells(data)["x"], data.questions) == (values, ())


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["2024-01-31", "NA"], ["2024-01-31", None]),
        (["31.01.2024", "1.2.2024"], ["2024-01-31", "2024-02-01"]),
        (["31/01/2024", "01/02/2024"], ["2024-01-31", "2024-02-01"]),
        (["1/31/2024 1:30 PM", "2/1/2024"], ["2024-01-31 13:30:00", "2024-02-01"]),
        (["2024. 1. 31.", "2024년 2월 1일"], ["2024-01-31", "2024-02-01"]),
        (["31-Jan-24", "Feb 1, 2024", "3. März 2024"], ["2024-01-31", "2024-02-01", "2024-03-03"]),
        (["2024-01-31T09:00:00+09:00", "2024-02-01T00:00:00Z"], ["2024-01-31", "2024-02-01"]),
        (["2024-01", "2024M02", "2024. 03"], ["2024-01-01", "2024-02-01", "2024-03-01"]),
        (["2024.2/4", "2024Q3", "Q4 2024"], ["2024-04-01", "2024-07-01", "2024-10-01"]),
    ],
)
def test_dates(texts, values):
    data = column(*texts)
    assert (cells(data)["x"], data.questions) == (values, ())


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["20240131", "20240201", "20241224"], ["2024-01-31", "2024-02-01", "2024-12-24"]),
        (["2024.09", "2024.1", "2024.11"], ["2024-09-01", "2024-10-01", "2024-11-01"]),
    ],
)
def test_dates_written_as_numbers_can_be_turned_back(texts, values):
    data = column(*texts)
    (question,) = data.questions
    assert (cells(data)["x"], question.blocking) == (values, False)
    answered = column(*texts, columns={"x": question.answers["Read as numbers"]})
    assert cells(answered)["x"] == list(map(float, texts))


def test_dates_on_request():
    assert cells(column("45322", "45323", columns={"x": "date"}))["x"] == ["2024-01-31", "2024-02-01"]
    assert cells(column("Jan-24", "Feb-24", columns={"x": "date"}))["x"] == ["2024-01-01", "2024-02-01"]


def test_a_date_is_a_feature_in_days():
    fit = linreg.fit(read("day,y\n2024-02-27,1\n2024-02-28,3\n2024-03-01,7\n"), target="y", features=["day"])
    assert fit.terms["estimate"].iloc[1] == pytest.approx(2)


@pytest.mark.parametrize(
    ("texts", "cause", "outcomes"),
    [
        (["1.234", "2.500"], "`1.234`", {"decimal point": [1.234, 2.5], "decimal comma": [1234, 2500]}),
        (
            ["01/02/2024", "03/04/2024"],
            "`01/02/2024`",
            {"day first": ["2024-02-01", "2024-04-03"], "month first": ["2024-01-02", "2024-03-04"]},
        ),
        (["31", "65+", "47"], "`65+` in row 3", {"number": [31, None, 47], "category": ["31", "65+", "47"]}),
        (
            ["5 kg", "7 g", "6 kg"],
            "`7 g` in row 3",
            {"number": [5, None, 6], "category": ["5 kg", "7 g", "6 kg"]},
        ),
        (
            ["2024-01-31", "2024-02-30"],
            "`2024-02-30` in row 3",
            {"date": ["2024-01-31", None], "category": ["2024-01-31", "2024-02-30"]},
        ),
    ],
)
def test_doubt_is_a_blocking_question_that_each_answer_settles(texts, cause, outcomes):
    (question,) = column(*texts).questions
    assert (question.column, question.blocking, set(question.answers.values())) == ("x", True, set(outcomes))
    assert cause in question.message
    for answer, values in outcomes.items():
        data = column(*texts, columns={"x": answer})
        assert (cells(data)["x"], data.questions) == (values, ())


def test_other_columns_settle_a_doubt():
    assert cells(read("a;b\n1.234;0,5\n2.500;1,5\n"))["a"] == [1234, 2500]
    assert cells(read("a;b\n1.234;0.5\n2.500;1.5\n"))["a"] == [1.234, 2.5]
    assert cells(read("a;b\n01/02/2024;31/01/2024\n03/04/2024;01/03/2024\n"))["a"][0] == "2024-02-01"


def test_commas_between_cells_or_a_chosen_mark_settle_a_doubt():
    assert cells(read('a,b\n1.234,"1,234"\n2.500,"2,500"\n')) == {"a": [1.234, 2.5], "b": [1234, 2500]}
    assert cells(column("1.234", "2.500", decimal=","))["x"] == [1234, 2500]


def test_a_question_blocks_only_models_with_its_column():
    data = read("age,x,y\n31,1,2\n65+,2,4\n47,3,6\n52,4,8\n")
    assert linreg.fit(data, target="y", features=["x"]).terms["estimate"]["x"] == pytest.approx(2)
    with pytest.raises(linreg.DataError, match=r"`65\+` in row 3"):
        linreg.fit(data, target="y", features=["age"])


def test_none_and_na_stay_levels():
    data = column("None", "NA", "EU", "")
    assert (cells(data)["x"], data.questions) == (["None", "NA", "EU", None], ())


def test_na_in_both_numbers_and_text_is_a_choice():
    text = "region,x\nNA,1\nEU,NA\nNone,3\n"
    (question,) = read(text).questions
    assert (question.column, question.blocking) == ("region", False)
    assert cells(read(text))["region"] == ["NA", "EU", "None"]
    assert cells(read(text, columns={"region": "category with missing"}))["region"] == [None, "EU", "None"]


@pytest.mark.parametrize("texts", [["01234", "56789"], ["12345678901234567891", "12345678901234567892"]])
def test_codes_keep_their_digits(texts):
    assert cells(column(*texts))["x"] == texts


def test_levels_that_look_alike_are_reported():
    data = column("Male", " Male ", "male", "Female")
    assert cells(data)["x"] == ["Male", "Male", "male", "Female"]
    assert "`Male` and `male` were kept as separate levels in `x`" in notes(data)
