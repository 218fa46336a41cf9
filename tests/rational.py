"""Least squares in rational arithmetic: the outside truth for the exact solver."""

import math
from fractions import Fraction

import numpy as np


def _whole(column):
    """A float column as Python integers and their common denominator."""
    ratios = [float(value).as_integer_ratio() for value in column]
    denominator = max(ratio[1] for ratio in ratios)
    return np.array([top * (denominator // bottom) for top, bottom in ratios], dtype=object), denominator


def gram(A, weights=None):
    columns = [_whole(column) for column in A.T]
    w, w_bottom = _whole(np.ones(len(A)) if weights is None else weights)
    return [[Fraction(int((a * w) @ b), c * d * w_bottom) for b, d in columns] for a, c in columns]


def square_root(value):
    shift = 400 - (value.numerator.bit_length() - value.denominator.bit_length()) // 2
    return float(math.isqrt(int(value * Fraction(4) ** shift)) / Fraction(2) ** shift)


def least_squares(X, y, weights=None):
    """The coefficients and their standard errors, each rounded once."""
    n, p = X.shape
    G = gram(np.column_stack([X, y]), weights)
    rows = [G[i] + [Fraction(i == j) for j in range(p)] for i in range(p)]
    for i in range(p):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for k in range(p):
            if k != i:
                rows[k] = [a - rows[k][i] * b for a, b in zip(rows[k], rows[i], strict=True)]
    beta = [row[p] for row in rows]
    variance = (G[p][p] - sum(b * g for b, g in zip(beta, G[p], strict=False))) / (n - p)
    errors = [square_root(variance * rows[i][p + 1 + i]) for i in range(p)]
    return np.array([float(b) for b in beta]), np.array(errors)


def digits(found, truth):
    """Correct digits in the worst entry; where the truth is 0, of the absolute error."""
    found, truth = np.asarray(found, float), np.asarray(truth, float)
    error = np.abs(found - truth) / np.where(truth == 0, 1, np.abs(truth))
    return -math.log10(max(error.max(), 1e-17))
