"""Matrices of fixed-point numbers of any length, added and multiplied without rounding."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.arrays import Array

LIMB_BITS = 20
_BASE = 2.0**LIMB_BITS


@dataclass(frozen=True)
class Fixed:
    """The matrix Σᵢ limbs[i] · 2^(20·(top − i)).

    Limbs are whole numbers of at most 2¹⁹, held as float64. A product of two is at most 2³⁸, so
    BLAS adds up 32,768 of them exactly: long multiplication at the speed of a matrix product.
    """

    limbs: Array
    top: int

    @classmethod
    def of(cls, values: Array, limbs: int, top: int | None = None) -> Fixed:
        """`values`, rounded to this many limbs. By default the first limb just holds the largest."""
        if top is None:
            top = math.frexp(float(np.abs(values).max(initial=0.0)))[1] // LIMB_BITS
        rest = values * _BASE**-top
        out = np.empty((limbs, *values.shape))
        for limb in out:
            np.rint(rest, out=limb)
            rest -= limb
            rest *= _BASE
        return cls(out, top)

    def to_float(self) -> Array:
        total = np.zeros(self.limbs.shape[1:])
        for limb in self.limbs[::-1]:
            total /= _BASE
            total += limb
        return np.ldexp(total, LIMB_BITS * self.top)

    @property
    def T(self) -> Fixed:
        return Fixed(self.limbs.swapaxes(1, 2), self.top)

    def __getitem__(self, index: tuple[Any, ...]) -> Fixed:
        return Fixed(self.limbs[(slice(None), *index)], self.top)

    def __add__(self, other: Fixed) -> Fixed:
        top = max(self.top, other.top) + 1
        depth = max(top - term.top + len(term.limbs) for term in (self, other))
        total = np.zeros((depth, *self.limbs.shape[1:]))
        for term in (self, other):
            total[top - term.top :][: len(term.limbs)] += term.limbs
        return Fixed(total, top).carried()

    def __matmul__(self, other: Fixed) -> Fixed:
        depth, height, inner = self.limbs.shape
        stacked = self.limbs.reshape(depth * height, inner)
        headroom = 2
        total = np.zeros((headroom + depth + len(other.limbs) - 1, height, other.limbs.shape[2]))
        for shift, limb in enumerate(other.limbs, start=headroom):
            total[shift : shift + depth] += (stacked @ limb).reshape(depth, *total.shape[1:])
        return Fixed(total, self.top + other.top + headroom).carried()

    def carried(self) -> Fixed:
        """The same value with every limb back in range and no empty limb at either end. Works in place."""
        limbs = self.limbs
        for index in range(len(limbs) - 1, 0, -1):
            carry = np.rint(limbs[index] / _BASE)
            limbs[index - 1] += carry
            carry *= _BASE
            limbs[index] -= carry
        used = np.flatnonzero(limbs.reshape(len(limbs), -1).any(axis=1))
        first, last = (int(used[0]), int(used[-1])) if used.size else (0, 0)
        return Fixed(limbs[first : last + 1], self.top - first)
