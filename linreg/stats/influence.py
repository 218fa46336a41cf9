"""What each row contributes: residuals, leverage, influence and robust covariance."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd

from linreg.arrays import Array, length
from linreg.blocks import Block, map_blocks
from linreg.data.column import Column
from linreg.solvers.exact import Gram
from linreg.solvers.exact.slices import combine
from linreg.stats.inference import scaled_sigma

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

T = TypeVar("T")

#: A row whose leverage is this close to 1 is fitted by terms of its own.
LEVERAGE_ONE = 1e-10
# A plain product is good enough until it cancels this much.
_HARMLESS_CANCELLATION = 1e4


def combiner(gram: Gram, high: Array, low: Array, size: float = 1.0) -> Callable[[Array], Array]:
    """A function from a transposed block of [X y], or X, to its combinations by `high + low`.

    The multipliers are in scaled units, and give results of about this `size`.
    """
    exponents = gram.exponents[: len(high), None]
    if np.abs(high).sum(axis=0).max() < _HARMLESS_CANCELLATION * size and np.abs(exponents).max() < 500:
        multipliers = np.ldexp(high + low, -exponents).T
        return lambda block: multipliers @ block
    return lambda block: combine(np.ldexp(block, -exponents), high, low)


def basis_combiner(fit: Fit) -> Callable[[Array], Array]:
    """From a transposed block of X to the same block of X·R⁻¹."""
    basis = fit.factor.basis
    # Powers of two leave the rough factor exact, and the polish close to diagonal.
    scale = np.ldexp(1.0, np.frexp(np.diagonal(basis.polish))[1])
    combine_rough = combiner(fit.factor.gram, basis.rough * scale, np.zeros_like(basis.rough))
    if np.abs(fit.factor.inverse_root).sum(axis=0).max() < _HARMLESS_CANCELLATION:
        return combiner(fit.factor.gram, fit.factor.inverse_root, np.zeros_like(basis.rough))
    polish = (basis.polish / scale[:, None]).T
    return lambda block: polish @ combine_rough(block)


def _values(columns: Sequence[Column], rows: Array | None) -> Sequence[Array]:
    return [column.values if rows is None else column.values[rows] for column in columns]


def residuals(fit: Fit, rows: Array | None = None, coefficients: Array | None = None) -> Array:
    """y − Xβ in the data's units: for the exact β unless another is given, and for all rows or some."""
    factor, gram = fit.factor, fit.factor.gram
    read, exponents = gram.source or gram, gram.exponents
    values = _values(read.columns, rows)
    if coefficients is not None:
        high = np.ldexp(coefficients.astype(float), exponents[:-1] - exponents[-1])
        low = np.zeros_like(high)
    elif fit.perfect:
        return np.zeros(len(values[0]))
    else:
        high, low = factor.solution, factor.solution_rest
    high, low = gram.as_read(np.append(-high, 1)[:, None]), gram.as_read(np.append(-low, 0)[:, None])
    subtract = combiner(read, high, low, factor.misfit)
    blocks = map_blocks(
        lambda block: subtract(block.gather(values))[0], len(values[0]), len(values), "Residuals"
    )
    return np.ldexp(np.concatenate(list(blocks)), exponents[-1])


def scaled_residuals(fit: Fit) -> Array:
    """√w·(y − Xβ) in scaled units."""
    scaled = np.ldexp(fit.residuals, -fit.factor.gram.exponents[-1])
    return scaled if fit.design.weights is None else scaled * fit.design.weights.root


def map_basis(
    fit: Fit, work: Callable[[Array, slice], T], task: str, rows: Array | None = None
) -> Iterator[T]:
    """Yield `work(Qᵀ, rows)` for each block of Q, the orthonormal basis of the weighted columns."""
    values, to_basis, weights = _values(fit.design.columns, rows), basis_combiner(fit), fit.design.weights
    roots = None if weights is None else weights.root if rows is None else weights.root[rows]

    def run(block: Block) -> T:
        Qt = to_basis(block.gather(values))
        if roots is not None:
            Qt *= roots[block.rows]
        return work(Qt, block.rows)

    return map_blocks(run, len(values[0]), len(values), task)


def basis_rows(fit: Fit, rows: Array | None = None) -> Array:
    """These rows of Q."""
    return np.hstack(list(map_basis(fit, lambda Qt, _: Qt, "Projecting the rows", rows))).T


def leverage(fit: Fit) -> Array:
    hat = np.concatenate(list(map_basis(fit, lambda Qt, _: np.einsum("ij,ij->j", Qt, Qt), "Leverage")))
    hat[hat > 1 - LEVERAGE_ONE] = 1.0
    return hat


def _freedom(fit: Fit) -> Array:
    """1 − h, and NaN where the leverage is 1."""
    return np.where(fit.leverage == 1, np.nan, 1 - fit.leverage)


def standardized_residuals(fit: Fit) -> Array:
    """Residuals over their own standard deviation; NaN at leverage 1 and in a perfect fit."""
    return scaled_residuals(fit) / np.sqrt(_freedom(fit)) / (scaled_sigma(fit) or np.nan)


def rows_table(fit: Fit) -> pd.DataFrame:
    standardized, df = standardized_residuals(fit), fit.residual_df
    # At leverage 1 the residual is 0, and what was computed is rounding; just short of 1, it is real.
    is_rounding = (fit.leverage == 1) & (np.abs(scaled_residuals(fit)) < 1e-11 * fit.factor.misfit)
    residual = np.where(is_rounding, 0.0, fit.residuals)
    with np.errstate(divide="ignore", invalid="ignore"):
        studentized = standardized * np.sqrt(((df - 1) or np.nan) / np.maximum(df - standardized**2, 0))
    columns = {
        "fitted": fit.design.target.values - residual,
        "residual": residual,
        "leverage": fit.leverage.copy(),
        "studentized": studentized,
        "cooks_distance": standardized**2 * fit.leverage / _freedom(fit) / fit.factor.rank,
    }
    return pd.DataFrame(columns, index=fit.design.index, copy=False)


def leave_one_out_error(fit: Fit, among: Array | None = None) -> float:
    """Rows of leverage 1 cannot be predicted from the others, and do not count."""
    among = fit.leverage < 1 if among is None else among
    errors = (fit.residuals / _freedom(fit))[among]
    roots = np.ones(len(errors)) if fit.design.weights is None else fit.design.weights.root[among]
    return float(length(errors * (roots / length(roots))))


@dataclass(frozen=True)
class RobustSpread:
    """HC3's covariance of Qᵀy, and the rows of Q that have leverage 1 and so no estimate of their noise."""

    covariance: Array
    blind: Array

    def undefined(self, directions: Array) -> Array:
        reach = np.linalg.norm(directions @ self.blind.T, axis=1)
        return reach > 1e-6 * np.linalg.norm(directions, axis=1)


def robust_spread(fit: Fit) -> RobustSpread:
    inflated = np.nan_to_num(scaled_residuals(fit) / _freedom(fit))

    def work(Qt: Array, rows: slice) -> Array:
        Qt *= inflated[rows]
        return Qt @ Qt.T

    covariance = sum(map_basis(fit, work, "Robust errors"), start=np.zeros(1))
    return RobustSpread(covariance, basis_rows(fit, np.flatnonzero((fit.leverage == 1) & (not fit.perfect))))
