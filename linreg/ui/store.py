"""Every choice that a user has made, as plain values: what links hold and what the tour puts back."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from linreg import words
from linreg.data.examples import EXAMPLES

T = TypeVar("T")

SOURCES = {"synthetic": "Synthetic", "example": "Example", "upload": "Upload"}
#: These outlast a change of data. Every other choice belongs to one data set.
_SHARED = ("source", "example", "solver", "precision")
_LONGEST_VALUE = 8000
_MOST_PARAMETERS = 100


def one_of(options: Collection[T]) -> Callable[[Any], T]:
    def accept(value: Any) -> T:
        return list(options)[list(options).index(value)]

    return accept


def between(low: T, high: T) -> Callable[[Any], T]:
    """Numbers of the same type as the bounds."""

    def accept(value: Any) -> Any:
        if type(value) not in (int, type(low)) or not low <= value <= high:
            raise ValueError
        return value + 0 * low  # type: ignore[operator]

    return accept


class Store:
    def __init__(self, address: Mapping[str, str]) -> None:
        self.shared: dict[str, Any] = {}
        self.scopes: dict[str, dict[str, Any]] = {}
        #: How many files have been loaded. Each starts with choices of its own.
        self.uploads = 0
        #: Parameters of the link that had to be ignored, and those that have not been checked yet.
        self.ignored: list[str] = []
        self._unchecked = set(list(address)[:_MOST_PARAMETERS])
        # The shared ones first: they say which data set the others belong to.
        for key in sorted(address, key=lambda key: key not in _SHARED):
            is_small = key in self._unchecked and len(key) + len(address[key]) <= _LONGEST_VALUE
            if is_small and _is_public(key) and (key in _SHARED or self.source != "upload"):
                self._place(key)[key] = _decode(address[key])
            else:
                self.ignored.append(key)

    @property
    def source(self) -> str:
        return self.get("source", "synthetic", one_of(SOURCES))

    @property
    def example(self) -> str:
        return self.get("example", "longley", one_of(EXAMPLES))

    @property
    def scope(self) -> str:
        source = self.source
        return (
            self.example if source == "example" else f"upload{self.uploads}" if source == "upload" else source
        )

    def _place(self, key: str) -> dict[str, Any]:
        return self.shared if key in _SHARED else self.scopes.setdefault(self.scope, {})

    def widget_key(self, key: str) -> str:
        return key if key in _SHARED else f"{self.scope}-{key}"

    def get(self, key: str, default: T, accept: Callable[[Any], T]) -> T:
        """The choice as `accept` returns it. One that it refuses, by raising, is forgotten."""
        place, from_link = self._place(key), key in self._unchecked
        self._unchecked.discard(key)
        if key in place:
            try:
                return accept(place[key])
            except (ValueError, TypeError, KeyError, OverflowError):
                place.pop(key, None)
                self.ignored += [key] * from_link
        return default

    def mapping(self, key: str) -> dict[str, Any]:
        return self.get(key, {}, dict)

    def some_of(self, key: str, default: list[T], options: Collection[T]) -> list[T]:
        """Those of the chosen items that are still on offer."""
        from_link = key in self._unchecked

        def accept(value: Any) -> list[T]:
            offered = set(options)
            kept = [item for item in dict.fromkeys(value) if item in offered]
            if not isinstance(value, list) or (value and not kept) or (from_link and kept != value):
                raise ValueError
            self._place(key)[key] = kept
            return kept

        return self.get(key, default, accept)

    def set(self, **choices: Any) -> None:
        """None forgets a choice. One whose key starts with an underscore never goes into a link."""
        for key, value in choices.items():
            if value is None:
                self._place(key).pop(key, None)
            else:
                self._place(key)[key] = value

    def start_upload(self) -> None:
        self.scopes.pop(f"upload{self.uploads}", None)
        self.uploads += 1

    @property
    def address(self) -> str:
        """The query string. Choices about an upload would give away its names, so they stay out."""
        source = self.source
        choices = {
            key: value for key, value in self.shared.items() if key != "example" or source == "example"
        }
        if source != "upload":
            choices |= {
                key: value for key, value in self.scopes.get(self.scope, {}).items() if _is_public(key)
            }
        return urlencode({key: _encode(value) for key, value in choices.items()}, safe=",[]")

    @property
    def notice(self) -> str:
        if not self.ignored:
            return ""
        return f"The link's value for {words.names(self.ignored)} is malformed or too large, so the usual one is used."


def _is_public(key: str) -> bool:
    return not key.startswith("_")


def _decode(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _encode(value: Any) -> str:
    is_plain = isinstance(value, str) and _decode(value) == value
    return value if is_plain else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def store() -> Store:
    """This session's store, which starts from the address."""
    if "store" not in st.session_state:
        st.session_state["store"] = Store(st.query_params.to_dict())
    return st.session_state["store"]
