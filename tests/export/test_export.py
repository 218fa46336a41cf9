import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.data.model import Model
from linreg.data.synthetic import Recipe
from linreg.export.report import report
from linreg.export.script import Origin, script
from linreg.export.tables import cleaned, to_csv, used_rows
from linreg.stats.fit import Fitter
from tests.app.awkward import HOSTILE, tables


def run(text, folder):
    (folder / "repeat.py").write_text(text, encoding="utf-8")
    return runpy.run_path("repeat.py")["fit"]


def test_the_script_repeats_a_fit_with_every_option_and_awkward_names(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = pd.read_csv(io.BytesIO(tables()["hostile names"])).assign(**{"w\\n": np.arange(40) / 8})
    name, options = "it's.csv", {"separator": ";", "decimal": ",", "columns": {"row": "number"}}
    frame.to_csv(name, sep=";", decimal=",", index=False)
    derived = linreg.Derived("power", HOSTILE[4], power=3), linreg.Derived("ratio", "row", HOSTILE[2])
    model = Model(
        "y",
        (*HOSTILE[:5], *(each.name for each in derived)),
        intercept=False,
        weights="w\\n",
        covariance="hc3",
        baselines=((HOSTILE[0], HOSTILE[3]),),
        derived=derived,
        leave_out=(5, 9),
        near_copy=linreg.NearCopy(HOSTILE[1:3], 5),
    )
    repeated = run(script(Origin.of_file(name, options), model), tmp_path)
    assert repeated.model == model
    pd.testing.assert_frame_equal(
        repeated.terms, Fitter(linreg.read(name, **options)).fit(model).terms, check_exact=True
    )
    assert "left out by hand" in capsys.readouterr().out


def test_the_script_repeats_synthetic_and_example_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe, model = Recipe(50, (1.0, -2.5, 0.1), 0.3, "uneven", 9, ("x1", "x2")), Model("y", ("x1", "x3"))
    pairs = [
        (Origin.of_recipe(recipe, 6), recipe.dataset(6)),
        (Origin.of_example("lauchli"), linreg.example("lauchli")),
    ]
    for origin, dataset in pairs:
        assert run(script(origin, model), tmp_path).terms.equals(Fitter(dataset).fit(model).terms)


@pytest.mark.parametrize("name", tables())
def test_the_report_of_an_awkward_table_is_whole_and_keeps_text_as_text(name):
    dataset = linreg.read(io.BytesIO(tables()[name]))
    features = list(dataset.frame.columns[:-1])[: len(dataset.frame) - 2]
    page = report(linreg.fit(dataset, "y", features), Origin.of_file("<img>.csv", {})).partition("<script>")[
        0
    ]
    assert all(f"<h2>{title}</h2>" in page for title in ["Data", "Coefficients", "Verdicts", "Residuals"])
    assert "<img" not in page and ">nan" not in page.lower()
    assert f"numpy {np.__version__}" in page


def test_the_report_owns_up_to_induced_collinearity_and_rows_left_out():
    real = linreg.fit(
        linreg.example("longley"), "employed", leave_out=[4], near_copy=linreg.NearCopy(["gnp"], 3)
    )
    opening = report(real, Origin.of_example("longley")).partition("<h2>")[0]
    assert "Collinearity is induced" in opening and "1 row was left out by hand: 4" in opening
    made = linreg.fit(linreg.synthesize(collinearity=2), "y")
    assert "Collinearity is induced" in report(made, Origin("", "")).partition("<h2>")[0]


def test_a_download_runs_no_formula_and_loses_no_digit():
    frame = pd.DataFrame({"=cmd": [-1 / 3, 1e-300, np.nan], "kind": ["@SUM(A1)", " +1+1", "-"]})
    rows = list(
        csv.reader(
            io.StringIO(to_csv(frame.set_axis(pd.Index(["-2+3", "a", "b"], name="term"))).decode("utf-8-sig"))
        )
    )
    assert rows[0] == ["term", "'=cmd", "kind"]
    assert [(row[0], row[2]) for row in rows[1:]] == [("'-2+3", "'@SUM(A1)"), ("a", "' +1+1"), ("b", "-")]
    assert [float(rows[1][1]), float(rows[2][1]), rows[3][1]] == [-1 / 3, 1e-300, ""]


def test_downloaded_tables_read_back_equal():
    dataset = linreg.read(io.BytesIO(tables()["gaps and loners"]))
    fit = linreg.fit(dataset, "y", ["a", "day", "a^2"], derived=[linreg.Derived("power", "a")])
    again = linreg.read(io.BytesIO(to_csv(cleaned(dataset, fit))))
    assert linreg.fit(again, "y", fit.model.features).terms.equals(fit.terms)
    rows = linreg.read(io.BytesIO(to_csv(used_rows(fit)))).frame
    assert rows.row.tolist() == fit.design.row_numbers.tolist()
    assert (rows.fitted + rows.residual).tolist() == pytest.approx(rows.y.tolist())


def test_a_fit_prints_as_a_summary():
    fit = linreg.fit(linreg.example("longley"), "employed")
    assert "Linear regression of employed on 6 features, 16 rows" in repr(fit)
    assert "1,829.2" in repr(fit) and "<td>1,829.2</td>" in fit._repr_html_()
