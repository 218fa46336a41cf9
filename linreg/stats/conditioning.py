"""Condition numbers, singular values and Belsley's diagnostics."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.column import Column
from linreg.solvers.exact import solve_columns
from linreg.solvers.exact.basis import RANK_TOLERANCE

if TYPE_CHECKING:
    from linreg.stats.fit import Fit


def condition_numbers(fit: Fit) -> dict[str, float]:
    """κ of the raw columns, of columns scaled to unit length, and of centred, scaled columns.

    Each is ‖R‖·‖R⁻¹‖, from two factors that are both accurate, so a huge κ is right too.
    """
    factor, offset = fit.factor, int(fit.model.intercept)
    names = ["raw", "unit length", "centred"][: 2 + (offset and len(fit.design.columns) > 1)]
    if factor.aliased.any():
        return dict.fromkeys(names, math.inf)
    R, W = factor.root[:-1, :-1], factor.inverse_root

    def kappa(R: Array, W: Array) -> float:
        return float(np.linalg.norm(R, 2)) * float(np.linalg.norm(W, 2))

    exponents = factor.gram.exponents[:-1]
    raw = kappa(np.ldexp(R, exponents - exponents.max()), np.ldexp(W, (exponents.min() - exponents)[:, None]))
    found = {"raw": raw * 2.0 ** min(int(np.ptp(exponents)), 1023), "unit length": factor.condition}
    if "centred" in names:
        sizes = np.linalg.norm(R[1:, 1:], axis=0)
        found["centred"] = kappa(R[1:, 1:] / sizes, W[1:, 1:] * sizes[:, None])
    return found


def correlations(fit: Fit) -> pd.DataFrame:
    """Between the terms and the target, with the fit's weights. NaN for a constant column."""
    design, factor, offset = fit.design, fit.factor, int(fit.model.intercept)
    if not offset:
        factor, _ = solve_columns(
            (Column.ones(design.n), *design.columns, design.target), design.weights, factor.gram
        )
    sizes = np.linalg.norm(factor.root[1:, 1:], axis=0)
    unit = factor.root[1:, 1:] / np.where(sizes > RANK_TOLERANCE, sizes, np.nan)
    names = words.distinct([*design.term_names[offset:], fit.model.target])
    return pd.DataFrame(np.clip(unit.T @ unit, -1, 1), names, names)


def belsley(fit: Fit) -> pd.DataFrame:
    """The share of each kept term's variance (columns) that comes with each condition index (rows).

    Columns are scaled to unit length and not centred, as Belsley asks.
    """
    factor, kept = fit.factor, fit.factor.basis.kept
    _, sizes, Vt = np.linalg.svd(factor.root[:-1, :-1][:, kept] / factor.lengths[:-1][kept])
    variances = (Vt / sizes[:, None]) ** 2
    return pd.DataFrame(
        variances / variances.sum(axis=0),
        index=pd.Index(sizes[0] / sizes, name="condition_index"),
        columns=np.array(fit.design.term_names)[kept],
    )
