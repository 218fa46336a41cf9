"""The sidebar that every page shares: one data set, one model, one solver."""

import streamlit as st

from linreg import words
from linreg.data.collinearity import step_labels
from linreg.data.model import Model
from linreg.errors import DataError
from linreg.solvers.table import PRECISIONS, SOLVERS
from linreg.stats import printing
from linreg.ui import live, model_choices, show, sources, takeaway, uploads, widgets
from linreg.ui.store import SOURCES
from linreg.ui.work import Table, Work

_LOADERS = {"synthetic": sources.synthetic, "example": sources.from_example, "upload": uploads.uploaded}


def draw(work: Work) -> None:
    """Draw the controls, and fill `work` as far as the choices allow."""
    source = widgets.segments("Data", "source", SOURCES, width="stretch", label_visibility="collapsed")
    # A place for each part, so that one which grows does not make Streamlit rebuild those after it.
    for_data, for_model, for_slider, for_solver = (st.container() for _ in range(4))
    with for_solver:
        _solver(work)
    candidates: list[str] = []
    try:
        with for_data:
            table = work.loaded = _LOADERS[source]()
        with for_model:
            model = _model(table)
        if table.recipe:
            candidates = table.recipe.names[:-1]
        else:
            candidates = model_choices.of_kind(table, model.features, "number", "date")
        work.chosen, work.copies = model, tuple(sources.copied(candidates))
        sources.take_step(work, sources.step())
    except DataError as error:
        work.problem = error
    with for_slider:
        _collinearity(work, candidates)
    takeaway.buttons(work)


def _model(table: Table) -> Model:
    names = model_choices.column_names(table)
    target = widgets.choose("Target", "target", names, model_choices.usual_target(table))
    others = [name for name in names if name != target]
    features = widgets.choose_many(
        "Features", "features", others, model_choices.usual_features(table, target)
    )
    model = model_choices.model(table, target, features)
    if options := printing.options(model):
        show.aside(f"Model: {', '.join(options)}.")
    return model


def _collinearity(work: Work, candidates: list[str]) -> None:
    labels = work.copy_path.labels if work.copy_path else step_labels()
    live.slider("Collinearity", "collinearity", labels, disabled=not candidates)
    if work.loaded is None:
        return
    recipe = work.loaded.recipe
    if not candidates:
        show.aside(f"A near-copy needs {'a second' if recipe else 'a numeric'} feature.")
        return
    st.multiselect(
        f"Make {words.code(recipe.names[-1])} a near-copy of" if recipe else "Add a near-copy of",
        candidates,
        help="With several, it follows their sum, which no pairwise correlation shows.",
        **widgets.tied("copy_of", sources.copied(candidates)),
    )


def _solver(work: Work) -> None:
    with st.container(horizontal=True, wrap=False):
        work.solver = widgets.choose(
            "Solver", "solver", {key: each.name for key, each in SOLVERS.items()}, "exact"
        )
        work.precision = widgets.choose("Precision", "precision", list(PRECISIONS), width=100)
