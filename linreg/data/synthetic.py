"""Made-up data, where the true coefficients are known."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg import words
from linreg.arrays import Array
from linreg.data.collinearity import CopyPath, checked_step, induced_note
from linreg.data.dataset import Dataset
from linreg.errors import DataError
from linreg.lazy import lazy
from linreg.limits import MAX_DESIGN_CELLS, MAX_TERMS

NOISE_KINDS = {"gaussian": "Gaussian", "heavy": "Heavy-tailed", "uneven": "Uneven"}
TRUE_INTERCEPT = 1.0
DEFAULT_ROWS, DEFAULT_NOISE, DEFAULT_SEED = 200, 2.0, 1
_USUAL_COEFFICIENTS = (2.0, -1.0, 0.0, 1.5, 0.5, -2.0)


def usual_coefficients(features: int) -> tuple[float, ...]:
    return tuple(np.resize(_USUAL_COEFFICIENTS, features).tolist())


@dataclass(frozen=True)
class Recipe:
    """y = 1 + Σ βⱼxⱼ + noise, with standard normal features of which the last can copy others."""

    rows: int
    coefficients: tuple[float, ...]
    noise: float
    noise_kind: str
    seed: int
    copy_of: tuple[str, ...]

    def __post_init__(self) -> None:
        features = len(self.coefficients)
        if self.rows < 2 or not 0 < features < MAX_TERMS or self.rows * features > MAX_DESIGN_CELLS:
            raise DataError(
                f"Synthetic data has 2 rows or more, 1 to {MAX_TERMS - 1} features "
                f"and at most {MAX_DESIGN_CELLS:,} cells."
            )
        if not all(abs(value) < 1e150 for value in (*self.coefficients, self.noise)) or self.noise < 0:
            raise DataError("Coefficients and noise must be numbers below 1e150, and noise 0 or more.")
        if self.noise_kind not in NOISE_KINDS:
            raise DataError(f"The kind of noise is one of: {', '.join(NOISE_KINDS)}.")
        if self.seed < 0:
            raise DataError("The seed must be 0 or more.")

    @property
    def names(self) -> list[str]:
        return [f"x{number}" for number in range(1, len(self.coefficients) + 1)]

    @lazy
    def _features(self) -> dict[str, Array]:
        # A stream for each column, so that more rows or features leave the earlier draws in place.
        return {
            name: np.random.default_rng([self.seed, number]).standard_normal(self.rows)
            for number, name in enumerate(self.names, start=1)
        }

    @lazy
    def _noise(self) -> Array:
        return self.draw_noise(np.random.default_rng([self.seed, 0]), 1)[0]

    @lazy
    def path(self) -> CopyPath:
        *others, last = self.names
        if not self.copy_of or not set(self.copy_of) <= set(others):
            choices = f"Choose from {words.names(others)}." if others else "Add a second feature."
            raise DataError(f"{words.code(last)} can only copy earlier features. {choices}")
        draws = self._features
        return CopyPath(
            [draws[name] for name in self.copy_of], lambda: draws[last], [draws[name] for name in others]
        )

    def draw_noise(self, rng: np.random.Generator, draws: int) -> Array:
        """Fresh noise for every row, `draws` times over, with standard deviation `noise` overall."""
        if self.noise_kind == "heavy":
            return rng.standard_t(3, (draws, self.rows)) * (self.noise / math.sqrt(3))
        noise = rng.standard_normal((draws, self.rows)) * self.noise
        if self.noise_kind == "uneven":
            noise *= np.exp(0.6 * self._features["x1"] - 0.36)
        return noise

    def dataset(self, step: int = 0) -> Dataset:
        columns = dict(self._features)
        if checked_step(step):
            columns[self.names[-1]] = self.path.at(step)
        truth = dict(zip(self.names, self.coefficients, strict=True))
        columns["y"] = TRUE_INTERCEPT + sum(truth[name] * columns[name] for name in truth) + self._noise
        notes = [induced_note(words.code(self.names[-1]), self.copy_of, step)] if step else []
        frame = pd.DataFrame(columns, copy=False)
        return Dataset(
            frame, notes, row_numbers=frame.index + 1, truth={"Intercept": TRUE_INTERCEPT, **truth}
        )


def synthesize(
    rows: int = DEFAULT_ROWS,
    coefficients: Sequence[float] = usual_coefficients(4),
    noise: float = DEFAULT_NOISE,
    noise_kind: str = "gaussian",
    seed: int = DEFAULT_SEED,
    collinearity: int = 0,
    copy_of: Sequence[str] = ("x1",),
) -> Dataset:
    """Features x1, x2, … (one for each coefficient) and a target y.

    `collinearity` is the slider's step, from 0 to 27: it turns the last feature into a near-copy of
    the sum of those in `copy_of`.
    """
    recipe = Recipe(rows, tuple(coefficients), noise, noise_kind, seed, tuple(copy_of))
    return recipe.dataset(collinearity)
