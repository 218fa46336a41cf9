"""RSS and the log-likelihood over any two coefficients, from the Gram summary alone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from linreg import words
from linreg.arrays import Array
from linreg.errors import DataError
from linreg.solvers.exact.factor import factorize
from linreg.stats.fit import Fit
from linreg.stats.inference import LEVEL, log_weights


@dataclass(frozen=True)
class Bowl:
    """RSS(w) = misfit² + ‖root · (w − centre)‖² over one or two coefficients.

    `root` is lower triangular. A zero on its diagonal means that the optimum is a line, or a plane.
    """

    terms: tuple[str, ...]
    centre: Array
    root: Array
    misfit: float
    n: int
    residual_df: int
    log_weights: float

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(np.diagonal(self.root)))

    @property
    def sigma_mle(self) -> float:
        """√(RSS/n), where the likelihood peaks."""
        return self.misfit / math.sqrt(self.n)

    @property
    def sigma_unbiased(self) -> float:
        """√(RSS/(n − p))."""
        return self.misfit / math.sqrt(self.residual_df)

    def distance(self, *w: Any) -> Array:
        """√(RSS − its minimum) at these values of the coefficients, which may be grids."""
        moves = np.broadcast_arrays(
            *(np.asarray(value, float) - at for value, at in zip(w, self.centre, strict=True))
        )
        return np.hypot.reduce(np.abs(np.tensordot(self.root, moves, 1)), axis=0)

    def rss(self, *w: Any) -> Array:
        return self.rss_at(self.distance(*w))

    def rss_at(self, distance: Any) -> Array:
        with np.errstate(over="ignore"):
            return np.hypot(self.misfit, distance) ** 2

    def log_likelihood(self, *w: Any, sigma: Any = None) -> Array:
        """At this σ, or by default at the σ that is best for each w."""
        return self.log_likelihood_at(self.distance(*w), sigma)

    def log_likelihood_at(self, distance: Any, sigma: Any = None) -> Array:
        norm = np.hypot(self.misfit, distance)
        with np.errstate(divide="ignore", over="ignore"):
            if sigma is None:
                log_sigma, squares = np.log(norm / math.sqrt(self.n)), self.n
            else:
                log_sigma, squares = np.log(sigma), (norm / sigma) ** 2
        return self.log_weights - self.n * (log_sigma + math.log(2 * math.pi) / 2) - squares / 2

    def gradient(self, *w: float) -> Array:
        """∇RSS = 2(XᵀXw − Xᵀy)."""
        with np.errstate(over="ignore", invalid="ignore"):
            return 2 * self.root.T @ (self.root @ (np.array(w) - self.centre))

    def uphill(self, *w: float) -> Array:
        """The gradient's direction, which is in range even where its size is not."""
        step = self.root @ (np.array(w) - self.centre)
        return self.root.T @ (step / (np.abs(step).max() or 1))

    @property
    def hessian(self) -> Array:
        """2XᵀX, for these coefficients."""
        with np.errstate(over="ignore", invalid="ignore"):
            return 2 * self.root.T @ self.root

    def axes(self) -> tuple[Array, Array]:
        """The square roots of half the Hessian's eigenvalues, largest first, and its eigenvectors as rows."""
        _, sizes, vectors = np.linalg.svd(self.root)
        if len(sizes) == 2 and sizes[0]:
            # From the determinant, the small one is right however thin the valley.
            sizes[1] = abs(self.root[0, 0] / sizes[0] * self.root[1, 1])
        return sizes, vectors

    @property
    def confidence_radius(self) -> float:
        """The `distance` of the edge of the classical 95% joint confidence region."""
        df = max(self.rank, 1)
        return self.sigma_unbiased * math.sqrt(df * special.fdtri(df, self.residual_df, 1 - LEVEL))

    def covers(self, *w: float) -> bool:
        return bool(self.distance(*w) <= self.confidence_radius)


def bowl(fit: Fit, *terms: str, others: str = "profiled") -> Bowl:
    """The bowl over one or two terms, with the others "profiled" out or "held" at their estimates."""
    names = fit.design.term_names
    if not 0 < len(set(terms)) == len(terms) <= 2 or not set(terms) <= set(names):
        raise DataError(f"Choose one or two different terms from {words.names(names)}.")
    if others not in ("profiled", "held"):
        raise DataError('The other coefficients are "profiled" or "held".')
    chosen = fit.design.positions(terms)
    order = [j for j in range(len(names)) if j not in chosen and others == "profiled"] + chosen[::-1]
    columns = [fit.design.columns[j] for j in order]
    # With the chosen terms last, the corner of R is what the others cannot imitate.
    factor = factorize(fit.factor.gram.select([*columns, fit.design.target]))
    R = np.zeros((len(order), len(order)))
    R[factor.basis.kept] = factor.root[:-1, :-1]
    corner = R[: -len(chosen) - 1 : -1, : -len(chosen) - 1 : -1]
    root = np.ldexp(corner, fit.factor.gram.exponents[chosen])
    return bowl_of(fit, terms, fit.factor.coefficients[chosen], root)


def bowl_of(fit: Fit, terms: tuple[str, ...], centre: Array, root: Array) -> Bowl:
    return Bowl(
        terms, centre, root, fit.factor.residual_norm, fit.design.n, fit.residual_df, log_weights(fit)
    )


def minimum_norm(fit: Fit) -> Array:
    """Of all the coefficient vectors that fit best, the shortest."""
    coefficients, exponents = fit.factor.coefficients, fit.factor.gram.exponents[:-1]
    null = np.linalg.qr(np.ldexp(fit.overlap.null_vectors, (exponents.min() - exponents)[:, None]))[0]
    return coefficients - null @ (null.T @ coefficients)


def telling_pair(fit: Fit, copied: tuple[str, str] | None = None) -> tuple[str, ...]:
    """The two terms that show most: a column and its copy, or those whose estimates are most correlated."""
    names = fit.design.term_names
    if copied and set(copied) <= set(names):
        return copied
    slopes = np.arange(int(fit.model.intercept), len(names))
    if len(slopes) < 2:
        return names[-2:]
    for vector in fit.overlap.null_vectors.T:
        if len(tied := slopes[vector[slopes] != 0]) > 1:
            return names[tied[0]], names[tied[-1]]
    rows = fit.factor.inverse_root[slopes]
    rows = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300)
    strength = np.triu(np.abs(rows @ rows.T) + np.outer(*[rows.any(axis=1)] * 2) + 1, 1)
    first, second = np.unravel_index(strength.argmax(), strength.shape)
    return names[slopes[first]], names[slopes[second]]
