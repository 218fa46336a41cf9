"""Whether a feature's evidence rests on a few rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from linreg.arrays import Array, largest
from linreg.data.design import Feature
from linreg.stats import influence
from linreg.stats.inference import LEVEL, own_directions

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

_MOST_ROWS = 3
_ROWS_FOR_EACH = 20
_CANDIDATES = 150
# F is t², so this is t halved. Without it, any p just under 0.05 would count as fragile.
_COLLAPSE = 1 / 4
_TINY = 1e-9


class Fragility:
    """Deletes rows one at a time, always the one that weakens the evidence most, by exact updates."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.budget = min(max(fit.design.n // _ROWS_FOR_EACH, 1), _MOST_ROWS, fit.residual_df - 1)
        residuals, hat = influence.scaled_residuals(fit), fit.leverage
        pull = np.abs(residuals) * np.sqrt(hat) / np.maximum(1 - hat, _TINY)
        self.rows = np.union1d(largest(hat, _CANDIDATES), largest(pull, _CANDIDATES))
        self.Q = influence.basis_rows(fit, self.rows)
        self.residuals = np.where(hat[self.rows] == 1, 0.0, residuals[self.rows])

    def weakest(self, feature: Feature) -> tuple[Array, float, bool]:
        """The rows without which the evidence collapses, the p-value without them, and True.

        If there are none: the one row that it can least do without, that p-value, and False.
        """
        fit, directions = self.fit, own_directions(self.fit, [feature])
        width, df, rss = len(directions), fit.residual_df, fit.factor.misfit**2
        effects, Q, e = directions @ fit.factor.root[:-1, -1], self.Q, self.residuals
        first_f = effects @ effects / width / (rss / df)
        # In coordinates where the effects have the identity as covariance, and likewise Q's columns.
        pulls = Q @ directions.T
        deleted: list[int] = []
        first_p = 0.0
        for _ in range(self.budget):
            freedom = np.maximum(1 - np.vecdot(Q, Q), _TINY)
            moved = effects - pulls * (e / freedom)[:, None]
            explained = np.vecdot(moved, moved) - np.vecdot(moved, pulls) ** 2 / (
                freedom + np.vecdot(pulls, pulls)
            )
            remaining = np.maximum(rss - e**2 / freedom, rss * 1e-14)
            f = np.maximum(explained, 0) / width / (remaining / (df - 1))
            f[deleted] = np.inf
            row = int(f.argmin())
            deleted.append(row)
            df, rss = df - 1, remaining[row]
            p = float(special.fdtrc(width, df, f[row]))
            if p >= LEVEL and f[row] <= _COLLAPSE * first_f:
                return np.sort(self.rows[deleted]), p, True
            first_p = p if len(deleted) == 1 else first_p
            shared = Q @ Q[row] / freedom[row]
            whiten = _inverse_root_update(pulls[row] / np.sqrt(freedom[row]))
            effects, pulls = whiten @ moved[row], (pulls + np.outer(shared, pulls[row])) @ whiten
            e = e + shared * e[row]
            Q = Q + np.outer(shared, Q[row]) * (np.sqrt(freedom[row]) / (1 + np.sqrt(freedom[row])))
        return self.rows[deleted[:1]], first_p, False


def _inverse_root_update(v: Array) -> Array:
    """(I + vvᵀ)^(−1/2)."""
    root = np.sqrt(1 + v @ v)
    return np.eye(len(v)) - np.outer(v, v) / (root * (1 + root))
