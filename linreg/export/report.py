"""A fit as one HTML file that opens offline and prints well."""

import html
import json
import platform
from datetime import date
from importlib.metadata import version
from importlib.resources import files

import linreg
from linreg import words
from linreg.charts import checks, colors, feature
from linreg.charts.chart import Chart
from linreg.charts.coefficients import effect_chart, effect_height
from linreg.charts.digits import digits_chart
from linreg.data.profile import receipt_sentence
from linreg.export.plotly_file import PLOTLY_FILE
from linreg.export.script import Origin, script
from linreg.stats import notes, printing, verdicts
from linreg.stats.fit import Fit
from linreg.stats.printing import list_html, marked_html, sentence_html, table_html
from linreg.studies import lab
from linreg.studies.assumptions import check_assumptions
from linreg.studies.overview import Contest
from linreg.studies.selection import EXPLORATORY

_WIDE, _NARROW = 700, 340
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:"
)
_DRAW = """for (const node of document.querySelectorAll("[data-figure]")) {
  const { data, layout } = JSON.parse(node.dataset.figure);
  Plotly.newPlot(node, data, layout, { staticPlot: true });
}"""


def report(
    fit: Fit, origin: Origin, solver: str = "exact", precision: str = "float64", selected: bool = False
) -> str:
    """`solver` and `precision` affect only the section on accuracy. `selected` features came of a search."""
    title = printing.title(fit)
    sections = {
        "Data": _data(fit, origin),
        "Coefficients": _coefficients(fit),
        "Verdicts": _verdicts(fit),
        "Residuals": _residuals(fit),
        "Numerical accuracy": _accuracy(fit, solver, precision),
        "To repeat it": f"<pre>{html.escape(script(origin, fit.model))}</pre>",
    }
    body = "".join(f"<h2>{name}</h2>{content}" for name, content in sections.items())
    versions = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "scipy", "pandas", "pyarrow", "plotly")
    )
    python = platform.python_version()
    footer = f"Made on {date.today()} by linreg {linreg.__version__}, with Python {python}, {versions}."
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{html.escape(words.plain(title))}</title>'
        f'<meta name="viewport" content="width=760"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<style>{files(__package__).joinpath('report.css').read_text('utf-8')}</style></head><body>"
        f"<h1>{sentence_html(title)}</h1>{_paragraphs(verdicts.headline(fit))}{_caveats(fit, selected)}"
        f"{body}<footer>{footer}</footer>"
        f"<script>{PLOTLY_FILE.read_text('utf-8')}</script><script>{_DRAW}</script></body></html>"
    )


def _paragraphs(*sentences: str | None) -> str:
    return "".join(f"<p>{sentence_html(each)}</p>" for each in sentences if each)


def _figure(chart: Chart, width: int, height: int, reading: str = "") -> str:
    figure = chart.figure
    figure["layout"] |= {"width": width, "height": height}
    plot = f'<div data-figure="{html.escape(json.dumps(figure))}"></div>' if chart.traces else ""
    caption = f"<figcaption>{chart.heading_html}</figcaption>"
    return f'<figure style="width:{width}px">{caption}{plot}{_paragraphs(chart.note, reading)}</figure>'


def _caveats(fit: Fit, selected: bool) -> str:
    """What a reader must know before anything else."""
    dataset, by_hand = fit.design.variables.dataset, fit.model.leave_out
    found = [
        *(dataset.notes if dataset.truth else []),
        notes.induced(fit),
        by_hand
        and f"{words.count(len(by_hand), 'row was', 'rows were')} left out by hand: {words.listing(by_hand, 60)}.",
        EXPLORATORY * selected,
        notes.leakage(fit),
    ]
    shown = [each for each in found if each]
    return marked_html(shown, [colors.WARM] * len(shown))


def _data(fit: Fit, origin: Origin) -> str:
    dataset = fit.design.variables.dataset
    read = [] if dataset.truth else dataset.notes
    return _paragraphs(origin.sentence, receipt_sentence(fit.design)) + list_html(
        [*read, *notes.on_rows(fit)]
    )


def _coefficients(fit: Fit) -> str:
    figures = printing.figures(fit) | {"leave-one-out error": words.number(fit.loo_error)}
    summary = " · ".join(f"{name} {value}" for name, value in figures.items())
    return table_html(feature.terms_table(fit)) + _paragraphs(summary) + list_html(notes.on_terms(fit))


def _verdicts(fit: Fit) -> str:
    if not fit.design.features:
        return _paragraphs("The model has no features.")
    reasons = marked_html(fit.features.reason, [colors.VERDICT[each] for each in fit.features.verdict])
    dependencies = table_html(feature.dependency_table(fit), ["equation"]) if len(fit.dependencies) else ""
    chart = _figure(effect_chart(fit), _WIDE, effect_height(fit) - 40)
    return reasons + _paragraphs(verdicts.chance_note(fit)) + dependencies + chart


def _residuals(fit: Fit) -> str:
    if fit.perfect:
        return _paragraphs(notes.PERFECT)
    found = check_assumptions(fit)
    charts = {
        "bend": checks.against_fitted,
        "normality": checks.quantile_chart,
        "spread": checks.scale_location,
        "influence": checks.leverage_chart,
    }
    drawn = "".join(
        _figure(make(fit), _NARROW, 230, found.checks[name].reading) for name, make in charts.items()
    )
    after = _paragraphs(found.checks["order"].reading, notes.leverage_one(fit))
    return f'{_paragraphs(found.headline)}<div class="charts">{drawn}</div>{after}'


def _accuracy(fit: Fit, solver: str, precision: str) -> str:
    contest = Contest(fit, precision)
    found = lab.examine(fit, contest, standardize=False, refine=False)
    exact = (
        "Every figure above comes from the exact solver, in float64. With columns of unit length, "
        f"κ is {words.number(fit.factor.condition, 2)}."
    )
    chart = digits_chart(found.scores, precision, solver, contest.subsample_note)
    return _paragraphs(exact, found.verdict) + _figure(chart, _WIDE, 250)
