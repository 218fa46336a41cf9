"""The same model refitted to other samples: what moves, and what does not."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from linreg import progress
from linreg.arrays import Array
from linreg.data.synthetic import Recipe
from linreg.stats import influence
from linreg.stats.fit import Fit
from linreg.stats.inference import LEVEL
from linreg.studies.resampling import Resampler

# Beyond this, Qᵀ times the noise is drawn from its normal limit.
_MOST_NOISY_ROWS = 5000


@dataclass(frozen=True)
class Refits:
    """Refits as moves of Qᵀy away from `centre`, in scaled units: there, every direction is alike."""

    fit: Fit
    centre: Array
    moves: Array
    #: The σ of the theoretical ellipse, in the data's units.
    sigma: float
    fresh_noise: bool

    @property
    def middle(self) -> Array:
        """The coefficients that the cloud is spread around."""
        return self.fit.factor.in_units(self.fit.factor.inverse_root @ self.centre)

    @property
    def coefficients(self) -> Array:
        """A row a refit, in the data's units, with 0 for an aliased term."""
        return self.middle + self.fit.factor.in_units(self.moves @ self.fit.factor.inverse_root.T)

    @property
    def prediction_spread(self) -> float:
        """The root mean square move of a prediction, over the refits and all the rows."""
        scaled = math.sqrt(np.sum(self.moves**2) / len(self.moves))
        return float(np.ldexp(scaled, self.fit.factor.gram.exponents[-1]) / self.fit.design.root_weight)

    def radius(self, dimensions: int) -> float:
        """The `Bowl.distance` within which theory puts 95% of the refits."""
        return self.sigma * math.sqrt(special.chdtri(max(dimensions, 1), LEVEL))

    def predictions(self, rows: Array) -> Array:
        """Each refit's (rows) prediction at these rows of the data (columns)."""
        weights = self.fit.design.weights
        scaled = (self.centre + self.moves) @ influence.basis_rows(self.fit, rows).T
        return np.ldexp(scaled, self.fit.factor.gram.exponents[-1]) / (
            1 if weights is None else weights.root[rows]
        )


def true_coefficients(fit: Fit) -> Array | None:
    """The coefficients that made the data, if they are known and this model has all that matter."""
    truth, design = fit.design.variables.dataset.truth, fit.design
    complete = all(name in design.term_names for name, value in truth.items() if value)
    if not truth or fit.model.target != "y" or not complete:
        return None
    return np.array([truth.get(name, 0.0) for name in design.term_names])


def refit_many(fit: Fit, recipe: Recipe | None = None, seed: int = 0) -> Refits:
    """Refits with fresh noise from the `recipe` if that made this model's data, or else on resampled rows."""
    factor, design, truth = fit.factor, fit.design, true_coefficients(fit)
    draws, exponents = 150 if factor.rank <= 100 else 40, factor.gram.exponents
    if recipe and truth is not None and design.weights is None:
        rng = np.random.default_rng([seed, 2])
        if recipe.rows <= _MOST_NOISY_ROWS:
            moves = design.on_rows(recipe.draw_noise(rng, draws).T).T @ influence.basis_rows(fit)
        else:
            moves = recipe.noise * rng.standard_normal((factor.rank, draws)).T
        centre = factor.root[:-1, :-1] @ np.ldexp(truth, exponents[:-1] - exponents[-1])
        return Refits(fit, centre, np.ldexp(moves, -exponents[-1]), recipe.noise, True)

    resampler, moves = Resampler(fit, seed), np.empty((draws, factor.rank))
    for done, times in enumerate(resampler.bootstrap(draws)):
        progress.report("Refitting on resampled rows", done / draws)
        gram = np.tensordot(times, resampler.grams, 1)
        # The tiny ridge leaves alone a direction that the resample happens to lack.
        moves[done] = (
            np.linalg.solve(gram[:-1, :-1] + 1e-10 * np.eye(factor.rank), gram[:-1, -1]) * factor.misfit
        )
    return Refits(fit, factor.root[:-1, -1], moves, fit.summary.sigma, False)
