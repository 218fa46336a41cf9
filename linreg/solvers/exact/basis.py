"""An orthonormal basis for the columns, and their rank, from the Gram matrix alone."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array
from linreg.solvers.exact.fixed import Fixed

#: The rank rule: a column is aliased when ‖xⱼ − Σ cₖxₖ‖ ≤ RANK_TOLERANCE · (‖xⱼ‖ + Σ |cₖ|·‖xₖ‖).
RANK_TOLERANCE = 1e-14
# A float64 pivot that has lost this much of its square is too rough to divide by.
_ROUGH_PIVOT = 1e-11
_MOST_ROUNDS = 40


@dataclass(frozen=True)
class Basis:
    """X · rough · polish has orthonormal columns, one for each kept column of X.

    `image` is roughᵀXᵀ[X y] without rounding. `witnesses` has, for each aliased column, the
    combination of columns that the rank rule found to vanish.
    """

    kept: Array
    rough: Array
    polish: Array
    image: Fixed
    witnesses: Array


def orthonormalize(gram: Fixed, lengths: Array) -> Basis:
    """Gram-Schmidt in float64, repeated on inner products that are recomputed exactly.

    It takes the leading columns, as many as there are `lengths`. Each round leaves them about
    eleven digits nearer to orthogonal: a well-conditioned problem needs one, the worst about four.
    """
    width = len(lengths)
    kept = lengths > 0
    rough, witnesses = np.eye(width), np.eye(width)
    step, _ = _sweep(gram.to_float(), rough, lengths, kept, witnesses)
    # A mild first step needs few bits to leave the columns nearly orthogonal, and each limb costs a product.
    growth = np.abs(step).max(initial=0.0) * np.sqrt(width)
    limbs = 1 if growth < 2.0**12 else 2 if growth < 2.0**20 else 3
    for _ in range(_MOST_ROUNDS):
        rough = rough @ step
        rough[~kept] = 0
        rough[:, ~kept] = 0
        rough = np.ldexp(rough, 19 - np.frexp(np.abs(rough).max(axis=0, initial=0.0))[1])
        fixed = Fixed.of(rough, limbs, top=0)
        rough, image = fixed.to_float(), (gram[:, :width] @ fixed).T
        step, settled = _sweep((image[:, :width] @ fixed).to_float(), rough, lengths, kept, witnesses)
        if settled:
            break
        limbs = 3
    return Basis(kept, rough[:, kept], step[np.ix_(kept, kept)], image[kept, :], witnesses[:, ~kept])


def _sweep(
    products: Array, rough: Array, lengths: Array, kept: Array, witnesses: Array
) -> tuple[Array, bool]:
    """One round: the triangular step that orthonormalizes columns with these inner products.

    Updates `kept` and `witnesses`, and says whether the columns were already nearly orthogonal.
    """
    width = len(lengths)
    step = np.zeros((width, width))  # transposed: row j is the recipe of direction j
    usable = np.zeros((width, width))
    sized = (rough * lengths[:, None]).T
    settled = True
    for j in np.flatnonzero(kept):
        square = products[j, j]
        earlier = usable[:j, :j]
        shadow = earlier @ products[j, :j]
        recipe = step[j, : j + 1]
        recipe[:j], recipe[j] = -shadow @ earlier, 1.0
        pivot = square - shadow @ shadow
        settled &= bool(pivot > 0.9 * square)
        doubt = _ROUGH_PIVOT * max(square, np.abs(recipe) @ np.abs(products[: j + 1, j]))
        residual = np.sqrt(max(pivot, doubt)) if square > 0 else 0.0
        if residual <= RANK_TOLERANCE * np.abs(recipe @ sized[: j + 1, : j + 1]).sum():
            kept[j], settled = False, False
            witnesses[:, j] = rough[:, : j + 1] @ recipe
            continue
        recipe /= residual
        if pivot > doubt:
            usable[j] = step[j]
    return step.T, settled
