"""Clouds of points made fit to draw: thinned, and smoothed."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array, largest

#: More points than this slow the browser and add only ink.
MOST_POINTS = 600
_EXTREMES = 20
_BINS = 200


def thin(axes: Sequence[Array], most: int = MOST_POINTS) -> Array:
    """Rows to draw: all of a short table, or a fixed random choice plus both extremes of each axis."""
    height = len(axes[0])
    if height <= 1.5 * most:
        return np.arange(height)
    chosen = np.random.default_rng(0).choice(height, most - 2 * _EXTREMES * len(axes), replace=False)
    extremes = []
    for values in axes:
        for signed in (values, -values):
            # The largest of the random choice is a bar that every extreme clears, and few others do.
            bar = np.sort(np.nan_to_num(signed[chosen], nan=-np.inf))[-_EXTREMES]
            above = np.flatnonzero(signed >= bar)
            extremes.append(above[largest(signed[above], _EXTREMES)])
    return np.unique(np.concatenate([chosen, *extremes]))


def smooth(x: Array, y: Array, points: int = 40) -> tuple[Array, Array]:
    """A local linear smoother over all rows, with tricube weights on the nearest two thirds."""
    present = ~np.isnan(y)
    x, y = x[present], y[present]
    if len(x) < 8 or not (width := np.ptp(x)):
        return np.empty(0), np.empty(0)
    start, unit = x.min(), (x - x.min()) / width
    counts: Array = np.ones(len(x))
    if len(x) > _BINS:
        edges = np.unique(np.quantile(unit[:: max(len(x) // 5000, 1)], np.linspace(0, 1, _BINS)))
        bins = np.searchsorted(edges, unit)
        counts = np.bincount(bins)
        unit, y = (np.bincount(bins, values)[counts > 0] / counts[counts > 0] for values in (unit, y))
        counts = counts[counts > 0]
    grid = np.linspace(unit.min(), unit.max(), points)
    offsets = unit - grid[:, None]
    reach = np.quantile(np.abs(offsets), 2 / 3, axis=1, keepdims=True) * 1.001 + 1e-12
    weights = counts * np.clip(1 - np.abs(offsets / reach) ** 3, 0, None) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    centre = np.vecdot(weights, offsets)
    offsets -= centre[:, None]
    slope = (weights * offsets) @ y / (np.vecdot(weights, offsets**2) + 1e-3 * reach[:, 0] ** 2)
    return start + grid * width, weights @ y - slope * centre
