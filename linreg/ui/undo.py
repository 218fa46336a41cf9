"""Changes to the model that one click applies and one click takes back."""

from collections.abc import Collection
from typing import Any

import streamlit as st

from linreg.data.model import Model
from linreg.ui import show, widgets
from linreg.ui.store import store


def keep_button(
    label: str, done: str, model: Model, kept: Collection[str], selected: bool = False, **more: Any
) -> None:
    """A button that keeps only these features. `done` says so afterwards; `selected` ones came of a search."""
    choices, copy = store(), model.near_copy
    features = [name for name in model.features if name in kept]
    changes: dict[str, Any] = {"features": features} | ({"selected": True} if selected else {})
    if copy and not (copy.name in kept and set(copy.of) <= set(features)):
        changes["collinearity"] = None
    before = {key: choices.get(key, None, lambda value: value) for key in (*changes, "copy_of", "feature")}
    changes["_undo"] = [*choices.get("_undo", [], list), (done, before, features)]
    widgets.button(label, changes, **more)


def offer(model: Model) -> None:
    """The last change, for as long as the features are as it left them."""
    history: list[Any] = store().get("_undo", [], list)
    if history and history[-1][2] == list(model.features):
        done, before, _ = history[-1]
        with st.container(horizontal=True, vertical_alignment="center"):
            show.flag(done)
            widgets.button("Undo", before | {"_undo": history[:-1]})
