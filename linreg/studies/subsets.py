"""The subset of features with the least RSS, for each size."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array, orthonormal_span

MOST_EXHAUSTIVE = 15
_MOST_WORK = 100_000_000
#: A greedy search stops here.
LARGEST_SUBSET = 60
# What is left of a unit column when it adds nothing but rounding.
_NOTHING_NEW = 1e-11


def is_exhaustive(widths: Sequence[int]) -> bool:
    """Whether every subset is tried: up to 15 features, unless large categories make that too slow."""
    if len(widths) > MOST_EXHAUSTIVE:
        return False
    widths = sorted(widths, reverse=True)
    work = sum(2**done * width * (sum(widths[done:]) + 1) for done, width in enumerate(widths))
    return work * (sum(widths) + 1) <= _MOST_WORK


def best_subsets(columns: Array, features: Sequence[Sequence[int]]) -> Array:
    """Row k says which k features fit the last column best; the others are at most of unit length."""
    search = _exhaustive if is_exhaustive([len(terms) for terms in features]) else _greedy
    return search(columns, features)


def _exhaustive(columns: Array, features: Sequence[Sequence[int]]) -> Array:
    """Take the features in turn, keeping for every subset so far what it leaves of the later columns."""
    order = sorted(range(len(features)), key=lambda index: -len(features[index]))
    terms = [j for index in order for j in features[index]]
    # Subsets run along the last axis, which keeps NumPy's inner loops long.
    left = np.asarray(np.linalg.qr(columns[:, [*terms, -1]], mode="r")).T[:, :, None]
    for index in order:
        width, taken = len(features[index]), left
        for _ in range(width):
            size = np.einsum("rs,rs->s", taken[0], taken[0])
            shadows = np.einsum("crs,rs->cs", taken[1:], taken[0]) / np.where(
                size > _NOTHING_NEW**2, size, np.inf
            )
            taken = taken[1:] - shadows[:, None] * taken[0]
        left = np.concatenate([left[width:], taken], axis=2)
    rss, subsets = np.einsum("rs,rs->s", left[0], left[0]), np.arange(left.shape[2])
    sizes = np.bitwise_count(subsets)
    best = np.array(
        [subsets[sizes == size][rss[sizes == size].argmin()] for size in range(len(features) + 1)]
    )
    return ((best[:, None] >> np.argsort(order)) & 1).astype(bool)


def _greedy(columns: Array, features: Sequence[Sequence[int]]) -> Array:
    """Forward selection: always add the feature that lowers the RSS most."""
    left, chosen = columns.copy(), np.zeros((min(len(features), LARGEST_SUBSET) + 1, len(features)), bool)
    firsts = [terms[0] for terms in features]
    wide = [index for index, terms in enumerate(features) if len(terms) > 1]
    for size in range(1, len(chosen)):
        squares = np.einsum("rc,rc->c", left, left)
        gains = ((left[:, -1] @ left) ** 2 / np.where(squares > _NOTHING_NEW**2, squares, np.inf))[firsts]
        for index in wide:
            gains[index] = np.sum((left[:, -1] @ _span(left[:, features[index]])) ** 2)
        best = int(np.where(chosen[size - 1], -1, gains).argmax())
        chosen[size:, best] = True
        basis = _span(left[:, features[best]])
        left -= basis @ (basis.T @ left)
    return chosen


def _span(columns: Array) -> Array:
    return orthonormal_span(columns, _NOTHING_NEW)


def slopes_of(
    columns: Array, features: Sequence[Sequence[int]], subsets: Array
) -> tuple[Array, Array, Array]:
    """For each subset: the least-squares slopes (a column of them), the RSS and the rank."""
    slopes, ranks = np.zeros((columns.shape[1] - 1, len(subsets))), np.zeros(len(subsets), int)
    for index, subset in enumerate(subsets):
        terms = [j for feature in np.flatnonzero(subset).tolist() for j in features[feature]]
        U, sizes, Vt = np.linalg.svd(columns[:, terms], full_matrices=False)
        real = sizes > _NOTHING_NEW
        slopes[terms, index] = (columns[:, -1] @ U[:, real] / sizes[real]) @ Vt[real]
        ranks[index] = np.count_nonzero(real)
    return slopes, np.sum((columns[:, -1:] - columns[:, :-1] @ slopes) ** 2, axis=0), ranks
