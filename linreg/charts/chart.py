"""A chart: a Plotly figure as plain values, and the words around it.

Plain dictionaries take a fraction of the time of `plotly.graph_objects`, which accepts them as they are.
"""

from __future__ import annotations

import html
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from linreg import words
from linreg.charts import colors
from linreg.lazy import lazy
from linreg.stats.printing import sentence_html

Spec = dict[str, Any]
#: A glyph, its colour and what it stands for.
Key = tuple[str, str, str]

_FONT = '"Source Sans", system-ui, sans-serif'
# Plotly reads tags, %{templates} and $mathematics$ in text, and the dark theme rewrites rgba(…).
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;", "(": "&#40;"})


def text(value: object, longest: int = 30) -> str:
    """A user's text, for use inside a figure."""
    return words.shorten(value, longest).translate(_ENTITIES)


@dataclass(frozen=True)
class Chart:
    #: This and `note` are sentences: a user's text goes in code spans.
    title: str
    traces: Sequence[Spec]
    layout: Spec
    keys: Sequence[Key] = ()
    note: str = ""
    #: The user's zoom or camera lasts while this stays the same.
    view: Sequence[object] = field(default_factory=tuple)

    @classmethod
    def absent(cls, title: str, why: str) -> Chart:
        """In place of a chart that does not apply."""
        return cls(title, (), {}, note=why)

    @property
    def figure(self) -> Spec:
        """What `plotly.graph_objects.Figure` or `Plotly.react` takes."""
        layout = {
            "font": {"family": _FONT, "size": 12, "color": colors.MUTED},
            "paper_bgcolor": colors.CLEAR,
            "plot_bgcolor": colors.CLEAR,
            "showlegend": False,
            "hovermode": "closest",
            "hoverlabel": {
                "bgcolor": colors.PAPER,
                "bordercolor": colors.MUTED,
                "font": {"color": colors.INK},
            },
            **self.layout,
            "margin": {"l": 58, "r": 22, "t": 6, "b": 44, **self.layout.get("margin", {})},
        }
        return _plain({"data": self.traces, "layout": layout})

    @lazy
    def json(self) -> str:
        return json.dumps(self.figure, separators=(",", ":"))

    @property
    def heading_html(self) -> str:
        keys = "".join(
            f'<span><i style="color:{color}">{glyph}</i>{html.escape(label)}</span>'
            for glyph, color, label in self.keys
        )
        return f"<b>{sentence_html(self.title)}</b>{keys}"


def _plain(value: Any) -> Any:
    """Lists for arrays, and None for a number that JSON cannot hold."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, pd.Series | pd.Index):
        value = value.to_numpy()
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        finite = np.isfinite(value)
        return (value if finite.all() else np.where(finite, value, np.array(None))).tolist()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
