"""The Gram matrix of some columns, formed in one pass with almost no rounding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Array
from linreg.blocks import Block, map_blocks
from linreg.data.column import Column
from linreg.solvers.exact.fixed import LIMB_BITS, Fixed
from linreg.solvers.exact.slices import leading_slice, row_lengths, two_product, two_root

_UNIT_ROUNDOFF = 2.0**-53
# The rounding error of a BLAS sum over its size, in units of roundoff. Errors mostly cancel, but they
# add up where values repeat. tests/exact checks both figures against rational arithmetic.
_SCATTERED_ERROR = 32
_ALIGNED_ERROR = 128
_LATE_REPETITION = 1e-3
# Beyond this, a column is scaled before its products are formed, lest they leave the float64 range.
_SAFE_EXPONENT = 100


@dataclass(frozen=True)
class Gram:
    """AᵀWA, where column j of A is `columns[j]` divided by 2^exponents[j] to a length of about 1.

    `error` estimates, from above, the rounding error that is left in each entry. If some columns were
    put together from their parts, then `source` is the summary that was read from the rows, `error` is
    that one's, and column j of `mixing` gives column j in its terms.
    """

    columns: tuple[Column, ...]
    weights: Column | None
    exponents: Array
    matrix: Fixed
    error: Array
    slices: int
    source: Gram | None = None
    mixing: Array | None = None

    def as_read(self, combinations: Array) -> Array:
        """Combinations of the leading columns, as combinations of those that `error` is about."""
        if self.mixing is not None:
            return self.mixing[:, : len(combinations)] @ combinations
        padding = np.zeros((len(self.columns) - len(combinations), *combinations.shape[1:]))
        return np.concatenate([combinations, padding])

    def positions(self, columns: Sequence[Column]) -> list[int | None]:
        known = {id(column): position for position, column in enumerate(self.columns)}
        return [known.get(id(column)) for column in columns]

    def select(self, columns: Sequence[Column]) -> Gram:
        """The summary of some of the columns, in the order given. No row is read."""
        chosen = np.array(self.positions(columns), dtype=int)
        square = np.ix_(chosen, chosen)
        return Gram(
            tuple(columns),
            self.weights,
            self.exponents[chosen],
            self.matrix[square],
            self.error if self.source else self.error[square],
            self.slices,
            self.source,
            None if self.mixing is None else self.mixing[:, chosen],
        )

    def assemble(self, columns: Sequence[Column]) -> Gram:
        """Like `select`, but a column that has parts is put together from them, without rounding."""
        whole = [column for column in columns if column.parts]
        if not whole:
            return self.select(columns)
        read = self.select(to_read(columns))
        exponents = np.array([column.exponent(self.weights) for column in whole])
        recipes = np.zeros((len(read.columns), len(whole)))
        for j, column in enumerate(whole):
            multipliers, parts = zip(*column.parts, strict=True)
            at = np.array(read.positions(parts))
            recipes[at, j] = np.ldexp(multipliers, read.exponents[at] - exponents[j])
        mixing = np.hstack([np.eye(len(read.columns)), recipes])
        fixed = Fixed.of(mixing, limbs=3 + int(np.ptp(np.frexp(mixing)[1])) // LIMB_BITS)
        rows = fixed[:, len(read.columns) :].T @ read.matrix @ fixed
        matrix, _ = _bordered(read, rows, np.zeros(rows.limbs.shape[1:]))
        exponents = np.append(read.exponents, exponents)
        both = Gram(
            (*read.columns, *whole), self.weights, exponents, matrix, read.error, self.slices, read, mixing
        )
        return both.select(columns)


def to_read(columns: Sequence[Column]) -> list[Column]:
    """The columns, with each that has parts replaced by those."""
    found = (part for column in columns for _, part in column.parts or [(1.0, column)])
    return list(dict.fromkeys(found)) if any(column.parts for column in columns) else list(columns)


def summarize(columns: Sequence[Column], weights: Column | None, slices: int, known: Gram | None) -> Gram:
    """A summary that covers `columns`, reading only what the `known` one lacks."""
    if known is None or known.weights is not weights or known.slices < slices:
        return _from_rows(tuple(columns), weights, slices, None)
    found = known.positions(columns)
    if None not in found:
        return known
    old = [column for column, position in zip(columns, found, strict=True) if position is not None]
    new = [column for column, position in zip(columns, found, strict=True) if position is None]
    if 2 * len(new) >= len(old):
        return _from_rows(tuple(columns), weights, slices, None)
    return _from_rows((*old, *new), weights, known.slices, known.select(old))


def _from_rows(columns: tuple[Column, ...], weights: Column | None, slices: int, first: Gram | None) -> Gram:
    """Form the Gram matrix; given `first`, that of the leading columns, only the rows after it."""
    width, start = len(columns), len(first.columns) if first else 0
    values = [column.values for column in columns]
    exponents = np.array([column.exponent(weights) for column in columns])
    before = np.array([column.exponent() for column in columns])
    before[np.abs(before) < _SAFE_EXPONENT] = 0
    root_exponent = 0 if weights is None else weights.exponent() // 2
    after = np.ldexp(1.0, before + root_exponent - exponents)
    scale = np.outer(after[start:], after)
    depth = slices + 4
    # Later slices have few bits left, so their values repeat even where the column's do not.
    alignment = np.sqrt([column.repetition + (slices > 2) * _LATE_REPETITION for column in columns])

    def work(block: Block) -> tuple[Array, Array, Array]:
        rows, lost = block.gather(values), None
        if before.any():
            np.ldexp(rows, -before[:, None], out=rows)
        if weights is not None:
            root, root_rest = two_root(np.ldexp(weights.values[block.rows], -2 * root_exponent))
            root_rest = rows * root_rest
            rows, lost = two_product(rows, root)
            lost += root_rest
        exact, tail, sizes = _products(block, rows, lost, slices, start)
        parts = Fixed.of(np.stack([*exact, tail]) * (scale * 2.0**18), depth, top=0)
        aligned, typical = sizes * alignment, (sizes + sizes.T)[start:] ** 2 / (2 * block.height)
        return parts.limbs.sum(axis=1), typical + tail**2, (aligned + aligned.T)[start:]

    limbs, scattered, aligned = np.zeros((depth, *scale.shape)), np.zeros(scale.shape), np.zeros(scale.shape)
    for part in map_blocks(work, len(values[0]), width, "Summing the rows"):
        for total, addend in zip((limbs, scattered, aligned), part, strict=True):
            total += addend
    if not first:
        limbs, scattered = limbs + limbs.swapaxes(1, 2), np.maximum(scattered, scattered.T)

    error = _UNIT_ROUNDOFF * scale * (_SCATTERED_ERROR * np.sqrt(scattered) + _ALIGNED_ERROR * aligned)
    error += 2.0 ** (-LIMB_BITS * depth + 10)
    # The sums were taken 2¹⁸ too large, to fill the first limb; 2² more makes that one whole limb.
    matrix = Fixed(np.concatenate([np.zeros_like(limbs[:1]), 4 * limbs]), 0).carried()
    if first:
        matrix, error = _bordered(first, matrix, error)
    return Gram(columns, weights, exponents, matrix, error, slices)


def _products(
    block: Block, rows: Array, lost: Array | None, count: int, start: int
) -> tuple[list[Array], Array, Array]:
    """One block's products: those that are exact, the small rest, and bounds on that rest.

    With A = S₁ + … + Sᵢ + Rᵢ, the products SᵢSⱼᵀ with i + j ≤ count are exact, and only what
    remains is rounded. For a whole matrix the result is a half, to be added to its transpose.
    """
    slices, rests, lengths = [rows], [rows], [row_lengths(rows)]
    for index in range(1, count):
        slices.append(leading_slice(rests[-1], lengths[-1], block.buffer(("slice", index), len(rows))))
        rest = np.subtract(rests[-1], slices[-1], out=block.buffer(("rest", index), len(rows)))
        if lost is not None:
            total = rest + lost
            lost -= total - rest
            rest = total
        rests.append(rest)
        lengths.append(row_lengths(rest))

    def product(a: Array, b: Array) -> list[Array]:
        if start:
            return [a[start:] @ b.T] if a is b else [a[start:] @ b.T, b[start:] @ a.T]
        return [a @ a.T / 2 if a is b else a @ b.T]

    # Whole numbers and indicators run out of bits early.
    live = [length.any() for length in lengths]
    half = count // 2
    exact = [
        part
        for i in range(1, half + 1)
        for j in range(i, count - i + 1)
        if j == 1 or live[j - 1]
        for part in product(slices[i], slices[j])
    ]
    tail, sizes = np.zeros_like(exact[0]), np.zeros((len(rows), len(rows)))
    for i in range(1, (count + 1) // 2 + 1):
        j = count - i
        if not live[j]:
            continue
        left = slices[i]
        if i > j:
            left = rests[j]
        elif i == j:
            # SRᵀ + RSᵀ + RRᵀ in one product, as S + R/2 = (S + what S was cut from)/2.
            left += rests[i - 1]
        tail += sum(product(left, rests[j])) * (0.5 if i == j else 1.0)
        sizes += np.outer(lengths[i - 1], lengths[j])
    return exact, tail, sizes


def _bordered(first: Gram, rows: Fixed, row_error: Array) -> tuple[Fixed, Array]:
    """The symmetric matrix that has `first` in its corner and `rows` below it."""
    start, width = len(first.columns), row_error.shape[1]

    def corner(matrix: Array) -> Array:
        out = np.zeros((*matrix.shape[:-2], width, width))
        out[..., :start, :start] = matrix
        return out

    def border(matrix: Array) -> Array:
        out = np.zeros((*matrix.shape[:-2], width, width))
        out[..., start:, :] = matrix
        return np.tril(out) + np.tril(out, -1).swapaxes(-1, -2)

    matrix = Fixed(corner(first.matrix.limbs), first.matrix.top) + Fixed(border(rows.limbs), rows.top)
    return matrix, corner(first.error) + border(row_error)
