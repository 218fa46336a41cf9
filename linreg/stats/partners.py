"""The short list of features that explains another: chosen forward, then pruned backward."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.arrays import Array, orthonormal_span
from linreg.solvers.exact.basis import RANK_TOLERANCE

_MOST_PARTNERS = 12
# A partner must earn about p < 0.01, or it is a bystander.
_LEAST_F = 7.0


def log_volume(columns: Array) -> float:
    """The log of the volume that the columns span."""
    return float(np.log(np.abs(np.diagonal(np.linalg.qr(columns, mode="r"))) + 1e-300).sum())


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
    rest, others, used = subject, columns.copy(), 0
    while len(chosen) < _MOST_PARTNERS and (not chosen or share(rest) > enough * (free - used)):
        sizes = np.sqrt(np.einsum("ij,ij->j", others, others))
        open_ = np.flatnonzero((owner >= 0) & (sizes > RANK_TOLERANCE))
        if not open_.size:
            break
        gains = np.linalg.norm(np.linalg.qr(rest)[0].T @ others, axis=0)[open_] / sizes[open_]
        best = int(owner[open_][gains >= gains.max() * (1 - 1e-13)].min())
        added = orthonormal_span(others[:, owner == best], RANK_TOLERANCE)
        rest = rest - added @ (added.T @ rest)
        others -= added @ (added.T @ others)
        owner[owner == best] = -1
        chosen.append(best)
        used += added.shape[1]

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
