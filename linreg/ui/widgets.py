"""Streamlit's widgets, tied to the store so that their values survive a page switch and go into links."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from linreg.ui.store import between, one_of, store

T = TypeVar("T")
Number = TypeVar("Number", int, float)


def tied(
    key: str, value: Any, resets: Sequence[str] = (), save: Callable[[Any], Any] | None = None
) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and on a change store what `save` makes of its own."""
    choices = store()
    widget, scope = choices.widget_key(key), choices.scope
    if widget not in st.session_state or st.session_state[widget] != value:
        st.session_state[widget] = value

    def changed() -> None:
        # A change of data may arrive in the same message, and this choice is not about that data.
        if widget == key or choices.scope == scope:
            new = st.session_state[widget]
            choices.set(**(save(new) if save else {key: new}), **dict.fromkeys(resets))

    return {"key": widget, "on_change": changed}


def _names(options: Collection[T]) -> Callable[[T], str]:
    return (lambda option: options[option]) if isinstance(options, Mapping) else str


def choose(
    label: str,
    key: str,
    options: Collection[T],
    default: T | None = None,
    resets: Sequence[str] = (),
    **more: Any,
) -> T:
    """A drop-down list. A mapping gives each option's name; the default default is the first."""
    value = store().get(key, next(iter(options)) if default is None else default, one_of(options))
    st.selectbox(label, list(options), format_func=_names(options), **tied(key, value, resets), **more)
    return value


def segments(label: str, key: str, options: Mapping[T, str], default: T | None = None, **more: Any) -> T:
    """A few options in a row. Their names are Markdown, so never a user's text."""
    value = store().get(key, next(iter(options)) if default is None else default, one_of(options))
    st.segmented_control(
        label, list(options), format_func=_names(options), required=True, **tied(key, value), **more
    )
    return value


def choose_many(label: str, key: str, options: Sequence[str], default: list[str], **more: Any) -> list[str]:
    value = store().some_of(key, default, options)
    st.multiselect(label, options, **tied(key, value), **more)
    return value


def number(
    label: str, key: str, default: Number, low: Number, high: Number, resets: Sequence[str] = (), **more: Any
) -> Number:
    value = store().get(key, default, between(low, high))
    st.number_input(label, low, high, **tied(key, value, resets), **more)
    return value


def is_on(key: str, default: bool = False) -> bool:
    return store().get(key, default, one_of([False, True]))


def switch(label: str, key: str, default: bool = False, **more: Any) -> bool:
    value = is_on(key, default)
    st.toggle(label, **tied(key, value), **more)
    return value


def button(label: str, changes: Mapping[str, Any], **more: Any) -> None:
    """A button that makes these changes to the store."""
    st.button(label, on_click=lambda: store().set(**changes), **more)


def tabs(key: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Draw only the open tab's panel."""
    name = store().get(key, next(iter(panels)), one_of(panels))
    with st.tabs(list(panels), **tied(key, name))[list(panels).index(name)]:
        panels[name]()
