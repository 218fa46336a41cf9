"""NIST's certified values, R's answers and the exact answers for awkward files."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.stats import conditioning, diagnostics, influence
from tests import rational

FILES = Path(__file__).parents[1] / "files"
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{i}" for i in range(1, 6))]
REAL = [
    "anscombe4",
    "auto_mpg",
    "belsley_consumption",
    "bodyfat",
    "cement_noint",
    "diabetes",
    "longley",
    "malinvaud",
    "penguins",
    "prostate",
    "sat_rankdef",
    "seatpos",
    "states_weighted",
]


@pytest.mark.parametrize("name", NIST)
def test_nist(reference, name):
    lines = (reference / "nist" / f"{name}.dat").read_text().splitlines()
    certified = np.array([line.split()[1:3] for line in lines[:60] if re.match(r"\s*B\d+\s", line)], float)
    table = np.array([line.split() for line in lines[60:] if line.strip()], float)
    intercept = not name.startswith("NoInt")
    X = table[:, 1:] if name == "Longley" else table[:, 1:] ** np.arange(1, len(certified) + 1 - intercept)
    fit = linreg.fit(pd.DataFrame(X).assign(y=table[:, 0]), "y", intercept=intercept)
    wanted = 7 if name == "Filip" else 13
    assert not fit.terms.aliased.any()
    assert rational.digits(fit.terms.estimate, certified[:, 0]) >= wanted
    assert rational.digits(fit.terms.std_error, certified[:, 1]) >= wanted


def close(found, expected):
    np.testing.assert_allclose(np.array(found, float), np.array(expected, float), rtol=1e-6, atol=1e-300)


@pytest.mark.parametrize("name", REAL)
def test_every_figure_matches_r(reference, name):
    r = json.loads((reference / "real" / f"{name}.json").read_text())
    data = linreg.read(reference / "real" / f"{name}.csv")
    fit = linreg.fit(data, r["target"], r["features"], intercept=r["intercept"], weights=r["weights"])

    assert [re.sub(r"[][]", "", term) for term in fit.terms.index] == [
        t["name"].strip("()") for t in r["terms"]
    ]
    theirs = {"estimate": "coef", "std_error": "se", "lower": "ci_low", "upper": "ci_high"}
    for column in fit.terms:
        close(fit.terms[column], [term[theirs.get(column, column)] for term in r["terms"]])
    close(fit.refit(covariance="hc3").terms.std_error, [term["hc3_se"] for term in r["terms"]])
    close(
        list(vars(fit.summary).values()),
        [r[key] for key in ("n_used", "rank", "sigma", "r2", "adj_r2")]
        + [r["F"]["value"], r["F"]["p"], r["logLik"], r["AIC"], r["BIC"]],
    )
    assert sorted(set(data.frame.index + 1) - set(fit.rows.index + 1)) == r["dropped_rows"]
    if r["vif"]:
        close(fit.features[["vif", "df"]], [[each["gvif"], each["df"]] for each in r["vif"]])

    rows = fit.rows.loc[np.array(r["influence"]["rows"]) - 1]
    for ours, key in {"leverage": "hat", "cooks_distance": "cooks_d", "studentized": "rstudent"}.items():
        close(rows[ours], r["influence"][key])
    close(influence.standardized_residuals(fit)[: len(rows)], r["influence"]["rstandard"])
    belsley = conditioning.belsley(fit)
    close(belsley.index, r["belsley"]["condition_indices"])
    close(belsley, r["belsley"]["variance_proportions"])
    test = diagnostics.breusch_pagan(fit)
    close([test.statistic, test.df, test.p], [r["breusch_pagan"][key] for key in ("statistic", "df", "p")])
    close(diagnostics.durbin_watson(fit).statistic, r["durbin_watson"])
    first = r["first_row"]
    close(
        fit.predict(data.frame.iloc[[first["row"] - 1]]),
        [[first["fit"], *first["confidence"], *first["prediction"]]],
    )


@pytest.mark.parametrize(
    "case", json.loads((FILES / "cases.json").read_text("utf-8")), ids=lambda case: case["name"]
)
def test_awkward_files(case):
    def fitted():
        return linreg.fit(
            linreg.read(FILES / case["file"]), case["target"], case["features"], **case["options"]
        )

    expect = case["expect"]
    if "error_mentions" in expect:
        with pytest.raises(linreg.DataError) as refusal:
            fitted()
        assert all(word in str(refusal.value) for word in expect["error_mentions"])
        return
    fit, rtol = fitted(), case.get("rtol", 1e-9)
    kept = fit.terms[~fit.terms.aliased]
    assert list(fit.terms.index[fit.terms.aliased]) == expect.get("aliased", [])
    assert kept.estimate.to_dict() == pytest.approx(expect["coef"], rel=rtol, abs=0)
    assert kept.std_error.to_dict() == pytest.approx(expect["se"], rel=rtol, abs=case.get("se_atol", 0))
    assert (fit.summary.n, fit.summary.r2) == pytest.approx((expect["n"], expect["r2"]), rel=rtol)
    if "vif" in expect:
        assert fit.features.vif.to_dict() == pytest.approx(expect["vif"], rel=rtol)
    assert "nan" not in repr(fit).lower()
