"""The traces and shapes that charts are made of."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from linreg.arrays import Array
from linreg.charts import colors
from linreg.charts.chart import Spec


def _trace(coordinates: tuple[Any, ...], mode: str, hover: Any, more: Spec) -> Spec:
    """A scatter trace in two dimensions or three. `hover` is a template, or one for each point."""
    return {
        "type": "scatter3d" if len(coordinates) == 3 else "scatter",
        "mode": mode,
        **dict(zip("xyz", map(np.atleast_1d, coordinates), strict=False)),
        **hovering(hover),
        **more,
    }


def hovering(hover: str | Iterable[str] | None) -> Spec:
    if hover is None:
        return {"hoverinfo": "skip"}
    if isinstance(hover, str):
        return {"hovertemplate": hover + "<extra></extra>"}
    return {"hovertext": list(hover), "hoverinfo": "text"}


def dots(
    *at: Any, color: Any = colors.ACCENT, size: Any = 8, symbol: Any = None, hover: Any = None, **more: Any
) -> Spec:
    outline = {"width": 2, "color": color} if "thin" in str(symbol) or "open" in str(symbol) else {"width": 0}
    marker = {"color": color, "size": size, "symbol": symbol, "line": outline}
    return _trace(at, "markers", hover, {"marker": marker, **more})


def line(
    *at: Any,
    color: str = colors.ACCENT,
    width: float = 2,
    dash: str | None = None,
    hover: Any = None,
    **more: Any,
) -> Spec:
    return _trace(at, "lines", hover, {"line": {"color": color, "width": width, "dash": dash}, **more})


def area(*at: Any, color: str, opacity: float, outline: float = 0) -> Spec:
    """A filled outline, or several with gaps between them."""
    return line(*at, color=color, width=outline, fill="toself", fillcolor=colors.faded(color, opacity))


def labels(
    *at: Any, text: Iterable[str], color: Any = colors.MUTED, place: Any = "middle right", **more: Any
) -> Spec:
    font = {"color": color, "size": 12}
    return _trace(at, "text", None, {"text": list(text), "textposition": place, "textfont": font, **more})


def bars(
    values: Any, color: Any = colors.ACCENT, hover: Any = None, upright: bool = False, **more: Any
) -> Spec:
    """A bar at each of 0, 1, 2, …"""
    along, across = ("x", "y") if upright else ("y", "x")
    return {
        "type": "bar",
        "orientation": "v" if upright else "h",
        along: np.arange(len(values)),
        across: values,
        "width": min(0.7, 0.2 + len(values) / 16),
        "marker": {"color": color, "line": {"width": 0}},
        **hovering(hover),
        **more,
    }


def heatmap(values: Array, scale: list[Any], low: float, high: float, hover: Any, shown: Any = None) -> Spec:
    """Cells at 0, 1, 2, … along both axes, with the text `shown` in them."""
    gap = 2 if max(values.shape) <= 30 else 0
    cells = {"type": "heatmap", "z": values, "xgap": gap, "ygap": gap, "hoverongaps": False}
    written = (
        {}
        if shown is None
        else {"text": shown, "texttemplate": "%{text}", "textfont": {"size": 11, "color": colors.INK}}
    )
    return {
        **cells,
        "colorscale": scale,
        "zmin": low,
        "zmax": high,
        "showscale": False,
        **hovering(hover),
        **written,
    }


def strokes(*ends: Any) -> Array:
    """One coordinate of many separate strokes, from that of their first points, second points and so on."""
    return np.column_stack(np.broadcast_arrays(*ends, np.nan)).ravel()


def rule(axis: str, at: float, color: str = colors.MUTED, dash: str = "dot") -> Spec:
    """A shape across the whole plot, where `axis` is `at`."""
    other = "y" if axis == "x" else "x"
    ends = {f"{axis}0": at, f"{axis}1": at, f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
    return {"type": "line", **ends, "line": {"color": color, "width": 1, "dash": dash}, "layer": "below"}


def arrow(start: Any, end: Any, color: str) -> Spec:
    """An annotation."""
    ends = {"ax": start[0], "ay": start[1], "x": end[0], "y": end[1], "axref": "x", "ayref": "y"}
    return {**ends, "text": "", "arrowcolor": color, "arrowwidth": 2, "arrowhead": 2}
