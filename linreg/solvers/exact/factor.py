"""The least-squares solution and its triangular factors, right to float64's last digits."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array
from linreg.lazy import lazy
from linreg.solvers.exact.basis import RANK_TOLERANCE, Basis, orthonormalize
from linreg.solvers.exact.fixed import Fixed
from linreg.solvers.exact.gram import Gram

_TOLERANCE = 8e-15
#: A fit is perfect when rounding of the input explains its residuals, on the rank rule's scale.
PERFECT_FIT = 1e-15
_MOST_REFINEMENTS = 16


@dataclass(frozen=True)
class Factor:
    """Least squares for the summary's last column on the others.

    Everything here is in the summary's scaled units, where columns have a length of about 1,
    unless its description says otherwise.
    """

    gram: Gram
    basis: Basis
    lengths: Array
    #: The coefficients, 0 where aliased, and what rounding them to float64 left over.
    solution: Array
    solution_rest: Array
    #: ‖y − Xβ‖, and 0 for a perfect fit.
    misfit: float
    #: R⁻¹ with a zero row for each aliased column: (XᵀX)⁻¹ is this times its transpose.
    inverse_root: Array
    #: The estimated error over the error allowed. Above 1, the summary needs more slices.
    shortfall: float

    @property
    def aliased(self) -> Array:
        return ~self.basis.kept

    @property
    def rank(self) -> int:
        return self.inverse_root.shape[1]

    def in_units(self, scaled: Array) -> Array:
        """Coefficients, or anything measured like them along the last axis, in the data's units."""
        exponents = self.gram.exponents
        with np.errstate(over="ignore"):
            return np.ldexp(scaled, exponents[-1] - exponents[:-1])

    @lazy
    def coefficients(self) -> Array:
        """In the data's units."""
        return self.in_units(self.solution)

    @property
    def residual_norm(self) -> float:
        """In the data's units."""
        return float(np.ldexp(self.misfit, self.gram.exponents[-1]))

    @property
    def column_norms(self) -> Array:
        """In the data's units."""
        return np.ldexp(self.lengths[:-1], self.gram.exponents[:-1])

    @lazy
    def root(self) -> Array:
        """The R of [X y] = QR, aliased columns included.

        It has the same inner products as the data, so it stands in for the rows in any smaller fit.
        """
        root = np.zeros((self.rank + 1, len(self.lengths)))
        root[:-1] = self.basis.polish.T @ self.basis.image.to_float()
        root[:-1][np.arange(len(self.lengths)) < np.flatnonzero(self.basis.kept)[:, None]] = 0
        root[-1, -1] = self.misfit
        return root

    @lazy
    def singular_values(self) -> Array:
        """Of the kept columns, scaled to unit length."""
        kept = self.basis.kept
        return np.linalg.svd(self.root[:-1, :-1][:, kept] / self.lengths[:-1][kept], compute_uv=False)

    @property
    def kept_condition(self) -> float:
        """κ of the kept columns, scaled to unit length."""
        return float(self.singular_values[0] / self.singular_values[-1])

    @property
    def condition(self) -> float:
        """κ of the columns scaled to unit length; infinite at deficient rank."""
        return np.inf if self.aliased.any() else self.kept_condition


def factorize(gram: Gram) -> Factor:
    """Solve the normal equations of a summary, and estimate what its rounding costs."""
    lengths = np.sqrt(np.maximum(np.diagonal(gram.matrix.to_float()), 0))
    basis = orthonormalize(gram.matrix, lengths[:-1])
    inverse_root = basis.rough @ basis.polish
    inverse = inverse_root @ inverse_root.T
    variance, sensitivity = gram.error**2, gram.as_read(inverse) ** 2

    def doubt_in_square(combinations: Array) -> Array:
        """The error in ‖[X y]·c‖², for each column c."""
        squares = gram.as_read(combinations) ** 2
        return np.sqrt(2 * np.sum(squares * (variance @ squares), axis=0))

    # Refine v = (−β, 1) until Xᵀ[X y]v = 0, holding v to as many digits as it takes.
    combination = Fixed.of(np.eye(len(lengths))[:, -1:], limbs=1)
    for _ in range(_MOST_REFINEMENTS):
        gradient = basis.polish.T @ (basis.image @ combination).to_float()
        correction = np.append(inverse_root @ gradient, 0.0)
        combination += Fixed.of(-correction[:, None], limbs=4)
        v = combination.to_float()[:, 0]
        doubt = np.sqrt((variance @ gram.as_read(v) ** 2) @ sensitivity)
        if np.all(np.abs(correction[:-1]) <= 2.0**-56 * np.abs(v[:-1]) + 2.0**-10 * doubt):
            break
    rest = (combination + Fixed.of(-v[:, None], limbs=12)).to_float()[:, 0]
    rss = float((combination.T @ (gram.matrix @ combination)).to_float()[0, 0])
    rounding = (PERFECT_FIT * np.abs(v) @ lengths) ** 2

    kept = basis.kept
    witnesses = basis.witnesses[:, lengths[:-1][~kept] > 0]
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        shortfalls = [
            doubt[kept] / (_TOLERANCE * np.abs(v[:-1][kept])),
            doubt_in_square(inverse[:, kept]) / (_TOLERANCE * np.diagonal(inverse)[kept]),
            doubt_in_square(v[:, None]) / (_TOLERANCE * rss if rss > rounding else rounding / 20),
            doubt_in_square(witnesses) / (RANK_TOLERANCE * lengths[:-1] @ np.abs(witnesses)) ** 2 * 20,
        ]
    return Factor(
        gram,
        basis,
        lengths,
        solution=np.where(np.abs(v[:-1]) > doubt, -v[:-1], 0.0),
        solution_rest=-rest[:-1],
        misfit=np.sqrt(rss) if rss > rounding else 0.0,
        inverse_root=inverse_root,
        shortfall=float(np.concatenate(shortfalls).max()),
    )
