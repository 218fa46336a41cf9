"""Folds and bootstrap samples as small matrices, so that refitting never reads the rows again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array
from linreg.stats import influence
from linreg.stats.fit import Fit

FOLDS = 10
_MOST_GROUPS = 500
_GROUP_CELLS = 5_000_000
_EMPTY_DIRECTION = 1e-12


@dataclass(frozen=True)
class Sample:
    """Some rows, as a matrix with the same inner products as their scaled [X y]."""

    root: Array
    n: int
    intercept: bool

    def centred(self) -> tuple[Array, Array]:
        """The columns after the intercept, and y, about this sample's own means; and those means."""
        if not self.intercept:
            return self.root, np.zeros(self.root.shape[1])
        ones, rest = self.root[:, 0], self.root[:, 1:]
        means = ones @ rest / (ones @ ones)
        return rest - np.outer(ones, means), means

    def squared_error(self, slopes: Array, means: Array) -> Array:
        """The RSS on these rows of each column of slopes, fitted to a sample with those means."""
        rest = self.root[:, 1:] - np.outer(self.root[:, 0], means) if self.intercept else self.root
        return np.sum((rest[:, -1:] - rest[:, :-1] @ slopes) ** 2, axis=0)


class Resampler:
    """Deals the rows at random into groups, and keeps each group's Gram matrix in Q's coordinates.

    There it is well conditioned whatever X is, so float64 is enough. A short table has a group for
    each row; a long one is resampled in groups, which for random groups comes to the same.
    """

    def __init__(self, fit: Fit, seed: int = 0) -> None:
        self.fit, self.seed = fit, seed
        width = fit.factor.rank + 1
        groups = min(fit.design.n, _MOST_GROUPS, max(_GROUP_CELLS // width**2, 3 * FOLDS))
        residuals = influence.scaled_residuals(fit) / (fit.factor.misfit or 1)
        #: The group of each row.
        self.group = np.random.default_rng(seed).permutation(fit.design.n) % groups

        def work(Qt: Array, rows: slice) -> Array:
            group = self.group[rows]
            order, counts = np.argsort(group, kind="stable"), np.bincount(group, minlength=groups)
            place = np.arange(len(group)) - np.repeat(np.cumsum(counts) - counts, counts)
            dealt = np.zeros((groups, counts.max(), width))
            dealt[group[order], place] = np.vstack([Qt, residuals[rows]]).T[order]
            return dealt.mT @ dealt

        self.grams = sum(influence.map_basis(fit, work, "Dealing the rows into folds"), start=np.zeros(1))
        self.counts = np.bincount(self.group)
        self.whole = whole_sample(fit)

    def sample(self, times: Array) -> Sample:
        """The rows of each group, taken this many times."""
        sizes, vectors = np.linalg.eigh(np.tensordot(times, self.grams, 1))
        root = np.sqrt(np.where(sizes > _EMPTY_DIRECTION, sizes, 0))[:, None] * vectors.T
        return Sample(root @ self.whole.root, int(times @ self.counts), self.whole.intercept)

    @property
    def fold_count(self) -> int:
        return min(FOLDS, len(self.counts))

    def folds(self) -> Iterator[tuple[Sample, Sample]]:
        """Each training sample with its held-out rows."""
        fold = np.arange(len(self.counts)) % self.fold_count
        for held_out in range(self.fold_count):
            yield self.sample(1.0 * (fold != held_out)), self.sample(1.0 * (fold == held_out))

    def bootstrap(self, draws: int) -> Array:
        """For each draw, how many times each group is taken."""
        groups = len(self.counts)
        return (
            np.random.default_rng([self.seed, 1]).multinomial(groups, np.full(groups, 1 / groups), draws)
            * 1.0
        )

    def root_mean_square(self, squared_error: Array) -> Array:
        """A sum of squared errors over all rows, as a typical error in the target's unit."""
        return (
            np.ldexp(np.sqrt(squared_error), self.fit.factor.gram.exponents[-1]) / self.fit.design.root_weight
        )


def whole_sample(fit: Fit) -> Sample:
    root = fit.factor.root.copy()
    if fit.model.intercept:
        # Shifting columns changes no model with an intercept, and keeps large offsets out of the sums.
        root[0, 1:] = 0
    return Sample(root, fit.design.n, fit.model.intercept)
