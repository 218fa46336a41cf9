"""The likelihood row by row: a line moved by hand, and why its product is taken in logs."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array, length
from linreg.solvers.table import PRECISIONS
from linreg.stats import influence
from linreg.stats.explain import added_variable
from linreg.stats.fit import Fit
from linreg.stats.likelihood import Bowl, bowl_of

_MOST_ROWS = 100_000


@dataclass(frozen=True)
class LinePicture:
    """One term against the target, the others partialled out, and the RSS of any line through them.

    The bowl is over the line's slope and, with an intercept, its height at x = `pivot`.
    """

    x: Array
    y: Array
    pivot: float
    bowl: Bowl

    def line(self, tilt: float, lift: float) -> tuple[float, float]:
        """The slope and height of the best line after a tilt and a lift, both in spreads of the cloud."""
        (across, _), (_, total) = self.bowl.root
        slope, height = self.bowl.centre
        spread = math.hypot(slope * across, self.bowl.misfit) or across
        return slope + tilt * spread / across, height + (lift * spread / total if total else 0.0)


def line_picture(fit: Fit, term: str) -> LinePicture:
    design, factor, j = fit.design, fit.factor, fit.design.term_names.index(term)
    x, y = added_variable(fit, term)
    roots = np.ones(design.n) if design.weights is None else design.weights.root
    across, total, pivot, height = float(length(x * roots)), 0.0, 0.0, 0.0
    if fit.model.intercept and j:
        # With the means put back, a model of one feature shows the data as it is.
        total = float(length(roots))
        pivot, height = np.ldexp(factor.root[0, [j, -1]], factor.gram.exponents[[j, -1]]) / total
        # The sliver that other terms leave of a column would be lost beside its mean.
        pivot *= len(design.columns) == 2 or across / total > 1e-3 * abs(pivot)
    bowl = bowl_of(
        fit, ("slope", "height"), np.array([factor.coefficients[j], height]), np.diag([across, total])
    )
    return LinePicture(x + pivot, y + height, pivot, bowl)


def log_densities(fit: Fit) -> Array:
    """The log of each row's Gaussian density at the optimum, with σ̂² = RSS/n."""
    n, weights = fit.design.n, fit.design.weights
    z = influence.scaled_residuals(fit) / fit.factor.misfit * math.sqrt(n)
    log_sigma = math.log(fit.factor.residual_norm) - math.log(n) / 2
    return (0 if weights is None else np.log(weights.root)) - log_sigma - (math.log(2 * math.pi) + z**2) / 2


@dataclass(frozen=True)
class RunningProduct:
    #: log₁₀ of the product after each row, from the sum of logs.
    log10: Array
    #: The same from the product itself, in each precision, for as long as it is neither 0 nor infinite.
    computed: dict[str, Array]
    repeated: bool


def running_product(fit: Fit) -> RunningProduct:
    """Multiply the densities in each precision, repeating the rows until even float64 gives out."""
    logs = log_densities(fit)
    needed = int(min(1.25 * 745 / max(abs(logs.mean()), 1e-9) + 3, _MOST_ROWS))
    logs, computed = np.resize(logs, needed), {}
    for name, dtype in PRECISIONS.items():
        with np.errstate(all="ignore"):
            product = np.multiply.accumulate(np.exp(logs).astype(dtype))
        # Below the smallest normal number digits drain away, and a product can stick there for ever.
        lost = np.flatnonzero(~np.isfinite(product) | (product < np.finfo(dtype).smallest_normal))
        computed[name] = np.log10(product[: lost[0] if lost.size else None].astype(float))
    return RunningProduct(np.cumsum(logs) / math.log(10), computed, needed > fit.design.n)
