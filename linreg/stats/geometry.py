"""Two terms and the target as points and as vectors, with the other terms partialled out."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array, length
from linreg.stats import influence
from linreg.stats.fit import Fit
from linreg.stats.inference import term_directions
from linreg.stats.likelihood import Bowl


def partial_points(fit: Fit, terms: tuple[str, ...], rows: Array) -> Array:
    """For these rows, a column for each term and one for the target, less what the other terms explain."""
    chosen = fit.design.positions(terms)
    directions, weights = term_directions(fit, chosen), fit.design.weights
    coordinates = directions @ fit.factor.root[:-1, [*chosen, -1]]
    points = np.ldexp(
        influence.basis_rows(fit, rows) @ directions.T @ coordinates, fit.factor.gram.exponents[[*chosen, -1]]
    )
    if weights is not None:
        points /= weights.root[rows, None]
    points[:, -1] += fit.residuals[rows]
    return points


@dataclass(frozen=True)
class Vectors:
    """Two columns and y as unit vectors in the three dimensions that they span; the columns lie in z = 0."""

    first: Array
    second: Array
    target: Array
    #: Between the lines of the two columns, in degrees.
    angle: float


def vectors(bowl: Bowl) -> Vectors:
    (d, _), (b, a) = bowl.root
    turn = math.atan2(d, b) if a else math.pi / 2
    # Turned so that the first column lies along the x axis, and stays there as the slider moves.
    rotation = np.array([[math.sin(turn), math.cos(turn)], [-math.cos(turn), math.sin(turn)]])
    target = np.append(rotation @ (bowl.root @ bowl.centre), bowl.misfit)
    return Vectors(
        np.array([1.0, 0, 0]),
        np.append(rotation[:, 1], 0),
        target / (length(target) or 1),
        math.degrees(math.atan2(d, abs(b))),
    )
