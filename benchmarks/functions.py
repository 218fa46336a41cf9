"""Each public function, on tables from tiny to large, and the reader on each kind of file."""

import io
import time
from functools import partial

import pandas as pd

import linreg
from benchmarks.fitting import race
from benchmarks.inputs import survey_frame, tables
from benchmarks.results import Row, markdown
from linreg.export.report import report
from linreg.export.script import Origin
from linreg.stats.likelihood import bowl
from linreg.studies.remedies import compare_remedies
from linreg.studies.sampling import refit_many
from linreg.studies.selection import select
from linreg.studies.shrinkage import ridge


def _calls(frame):
    """In order: each is timed on top of those before it, as a user would meet them."""
    fit = linreg.fit(frame, "y")
    weights, rest = ("w", list(fit.model.features[2:])) if "w" in frame else (None, None)
    return {
        "`fit(...).terms`": lambda: linreg.fit(frame, "y").terms,
        "The same with HC3 errors": lambda: linreg.fit(frame, "y", covariance="hc3").terms,
        "The same with weights": weights
        and (lambda: linreg.fit(frame, "y", ["group", *rest], weights=weights).terms),
        "`rows`": lambda: fit.rows,
        "`features`": lambda: fit.features,
        "`dependencies`": lambda: fit.dependencies,
        "`notes`": lambda: fit.notes,
        "`predict`, all rows": lambda: fit.predict(frame),
        "`bowl`": lambda: bowl(fit, "x0", "x1"),
        "`ridge`": lambda: ridge(fit),
        "`refit_many`": lambda: refit_many(fit),
        "`select`": lambda: select(fit),
        "`compare_remedies`": lambda: compare_remedies(fit),
        "The report": lambda: report(fit, Origin("", "")),
    }


def _milliseconds(call):
    start = time.perf_counter()
    call()
    return f"{1e3 * (time.perf_counter() - start):,.0f}"


def measure(rng):
    for call in filter(None, _calls(survey_frame(rng, 100, 3)).values()):
        call()
    columns = {
        name: {work: _milliseconds(call) if call else "" for work, call in _calls(make()).items()}
        for name, make in tables(rng).items()
    }
    works = next(iter(columns.values()))
    return markdown(
        ["Call", *columns], [[work, *(times[work] for times in columns.values())] for work in works]
    )


def other_files(rng):
    """Against pandas, which is told what linreg has to find out."""
    frame = survey_frame(rng, 100_000, 10).round(4).rename(columns={"w": "Größe"})
    text = "Erhebung 2024\n\n" + frame.to_csv(sep=";", decimal=",", index=False, na_rep="-") + "Quelle: Amt\n"
    frame[:20_000].to_excel(workbook := io.BytesIO(), index=False)
    told = {
        "sep": ";",
        "decimal": ",",
        "skiprows": 2,
        "nrows": len(frame),
        "na_values": "-",
        "encoding": "cp1252",
    }
    files = {
        "`read` of a German export, 100,000 × 13": (text.encode("cp1252"), "read_csv", told),
        "`read` of a workbook, 20,000 × 13": (workbook.getvalue(), "read_excel", {}),
    }
    for work, (content, name, options) in files.items():
        readers = {"ours": linreg.read, "theirs": partial(getattr(pd, name), **options)}
        times, _ = race(
            {
                who: lambda read=read, content=content: read(io.BytesIO(content))
                for who, read in readers.items()
            },
            3,
        )
        yield Row(work, times["ours"], f"`pandas.{name}`", times["theirs"])
