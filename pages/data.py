"""What exactly was read, and what was fitted?"""

from functools import partial

import streamlit as st

from linreg import words
from linreg.charts import pairs
from linreg.data.derived import OPERATIONS, Derived
from linreg.data.profile import profile, receipt_sentence
from linreg.errors import DataError
from linreg.export.tables import cleaned
from linreg.stats import notes
from linreg.ui import live, model_choices, panels, reading_controls, show, uploads, widgets
from linreg.ui.work import current

PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 200

work = current()
if work.loaded is None and uploads.current_upload():
    # The options that made the file unreadable have to stay within reach.
    reading_controls.file_options(None)
table, model = work.table, work.model
fit = work.fit if work.fitted else None


def preview() -> None:
    if uploads.current_upload():
        reading_controls.file_options(table.dataset)
    frame = table.dataset.frame
    shown = frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS].set_axis(table.variables.row_numbers[:PREVIEW_ROWS])
    st.dataframe(shown.rename_axis("row"), placeholder="missing")
    with panels.controls():
        show.download("The table as CSV", "linreg-table", partial(cleaned, table.dataset, fit))
        cut = "The preview shows the start of it. " * (shown.shape != frame.shape)
        show.aside(
            f"{words.count(len(frame), 'row')}, {words.count(frame.shape[1], 'column')}. {cut}{table.origin.sentence}"
        )


def columns() -> None:
    described = table.results.get(("profile", model), lambda: profile(table.variables, model))
    histogram = st.column_config.BarChartColumn(y_min=0, width="medium", color="blue")
    st.dataframe(described, column_config={"distribution": histogram})
    with panels.controls():
        name = widgets.choose("Column", "column", table.variables.names, width=260)
        if uploads.current_upload():
            reading_controls.column_type(name)
        if model_choices.kind_of(table, name) == "category":
            reading_controls.baseline(table, name)
    show.concern(*(notes.lost_baselines(fit) if fit else ()))


def receipt() -> None:
    lost = work.fit.design.receipt
    show.strip(
        {
            "rows read": f"{lost.read:,}",
            "rows used": f"{lost.count:,}",
            "left out": f"{lost.read - lost.count:,}",
        }
    )
    if lost.losses:
        show.table(lost.table().set_index("column"), sentences=["cause", "row numbers"])
        show.aside(
            "A row can be lost to several columns. “Only for this” counts the rows that one cause alone keeps out."
        )
    show.say(*notes.on_terms(work.fit))


def two_at_a_time() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        live.chart("correlations", work.once(pairs.correlation_chart), "full")
    with right:
        offered = pairs.column_names(work.fit)
        usual = [name for name in offered if name in work.pair or name == model.target]
        chosen = widgets.choose_many("Columns to plot", "plotted", offered, usual)
        live.chart("matrix", work.once(pairs.scatter_matrix, tuple(chosen[:5])), "row")
        show.aside("Only the first five are drawn." * (len(chosen) > 5))


def new_features() -> None:
    numeric = model_choices.of_kind(table, model_choices.column_names(table), "number", "date")
    with panels.controls():
        operation = widgets.choose(
            "Make a", "operation", {key: each.label for key, each in OPERATIONS.items()}, width=170
        )
        column = widgets.choose("Of", "operand", numeric or table.variables.names, width=220)
        other = (
            widgets.choose("And", "other", numeric or [column], width=220)
            if OPERATIONS[operation].inputs == 2
            else None
        )
        power = (
            widgets.number("Power", "power", 2.0, -100.0, 100.0, step=1.0, format="%g", width=140)
            if operation == "power"
            else 2
        )
        recipe, problem = Derived(operation, column, other, power), None
        try:
            model_choices.check(work, recipe)
        except DataError as error:
            problem = str(error)
        widgets.button(
            "Add as a feature", model_choices.adding(model, recipe), type="primary", disabled=bool(problem)
        )
        widgets.button(
            "Use as the target", model_choices.adding(model, recipe, as_target=True), disabled=bool(problem)
        )
    show.concern(problem)
    show.aside(None if problem else f"It will be called {words.code(recipe.name)}.")
    for number, each in enumerate(model.derived):
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.button("Remove", model_choices.removing(model, each), key=f"remove-{number}")
            show.say(words.code(each.name))


def options() -> None:
    numeric = model_choices.of_kind(table, model_choices.column_names(table), "number")
    st.selectbox(
        "Weights",
        list(dict.fromkeys([*numeric, *filter(None, [model.weights])])),
        index=None,
        placeholder="None: every row counts alike",
        width=320,
        **widgets.tied("weights", model.weights),
    )
    show.aside("A row's weight is the inverse of its noise's variance. Rows of weight 0 do not count.")
    widgets.switch("Fit an intercept", "intercept", model.intercept)
    show.aside("Without one, the fit passes through 0, and R² is measured from 0 instead of the mean.")


if fit:
    show.lead(receipt_sentence(fit.design))
    show.concern(*work.once(notes.vanished_levels))
else:
    show.lead("The table was read, but the model cannot be fitted yet.")
    panels.problem(work.problem)
asked = {question.message for question in table.dataset.questions}
show.say(
    *(note for note in table.dataset.notes if note not in asked), model_choices.passed_over(table, model)
)
panels_by_name = {
    "Table": preview,
    "Columns": columns,
    **({"Receipt": receipt, "Pairs": two_at_a_time} if fit else {}),
    "New features": new_features,
    "Weights and intercept": options,
}
widgets.tabs("look", panels_by_name)
