"""The short list of features that explains another: chosen forward, then pruned backward."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array, orthonormal_span
from linreg.solvers.exact.basis import RANK_TOLERANCE

_MOST_PARTNERS = 12
# A partner must earn about p < 0.01, or it is a bystander.
_LEAST_F = 7.0
_NEARLY_HELD = 1e-3


def log_volume(columns: Array) -> float:
    """The log of the volume that the columns span."""
    return float(np.log(np.abs(np.diagonal(np.linalg.qr(columns, mode="r"))) + 1e-300).sum())


def _without(basis: Array, columns: Array) -> Array:
    """Twice, so that what is left is at right angles to the basis however little it is."""
    for _ in range(2):
        columns = columns - basis @ (basis.T @ columns)
    return columns


def find(
    subject: Array, candidates: Sequence[Sequence[int]], columns: Array, enough: float, free: int
) -> tuple[list[int], float]:
    """Which candidates (groups of `columns`) explain `subject`, and the share that they leave.

    The search stops once the share left, over its degrees of freedom out of `free`, is `enough`.
    """
    subject = np.linalg.qr(subject)[0]
    width = subject.shape[1]
    owner = np.full(columns.shape[1], -1)
    for index, terms in enumerate(candidates):
        owner[list(terms)] = index

    def share(rest: Array) -> float:
        return math.exp(2 * log_volume(rest) / width)

    chosen: list[int] = []
    rest, basis, squares = subject, subject[:, :0], np.einsum("ij,ij->j", columns, columns)
    while len(chosen) < _MOST_PARTNERS and (not chosen or share(rest) > enough * (free - basis.shape[1])):
        direction = np.linalg.qr(rest)[0].T
        reach = direction @ columns
        # Subtracting squares is quick, but says nothing of a column that the basis nearly holds.
        close = np.flatnonzero((owner >= 0) & (squares < _NEARLY_HELD))
        remainders = _without(basis, columns[:, close])
        squares[close], reach[:, close] = (
            np.einsum("ij,ij->j", remainders, remainders),
            direction @ remainders,
        )
        open_ = np.flatnonzero((owner >= 0) & (squares > RANK_TOLERANCE**2))
        if not open_.size:
            break
        gains = np.linalg.norm(reach[:, open_], axis=0) / np.sqrt(squares[open_])
        best = int(owner[open_][gains >= gains.max() * (1 - 1e-12)].min())
        added = orthonormal_span(_without(basis, columns[:, owner == best]), RANK_TOLERANCE)
        rest, basis = _without(added, rest), np.hstack([basis, added])
        squares -= np.sum((added.T @ columns) ** 2, axis=0)
        owner[owner == best] = -1
        chosen.append(best)

    # The rest of the search needs only these columns, so shrink the problem to them.
    blocks = [columns[:, list(candidates[index])] for index in chosen]
    *parts, subject = np.hsplit(
        np.linalg.qr(np.hstack([*blocks, subject]), mode="r"), np.cumsum([block.shape[1] for block in blocks])
    )
    part_of = dict(zip(chosen, parts, strict=True))

    def left_by(indices: list[int]) -> tuple[float, int]:
        basis = orthonormal_span(np.hstack([part_of[index] for index in indices]), RANK_TOLERANCE)
        return share(subject - basis @ (basis.T @ subject)), free - basis.shape[1]

    left, df = left_by(chosen) if chosen else (1.0, free)
    while len(chosen) > 1:
        (fewer_left, fewer_df), weakest = min(
            (left_by([i for i in chosen if i != out]), out) for out in chosen
        )
        bystander = (fewer_left - left) * df < _LEAST_F * left * (fewer_df - df)
        if fewer_left > enough * fewer_df and not bystander:
            break
        chosen.remove(weakest)
        left, df = fewer_left, fewer_df
    return chosen, left
