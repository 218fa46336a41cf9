"""Ridge and principal component regression, from one SVD of the standardized columns."""

from __future__ import annotations

import numpy as np
import pandas as pd

from linreg.arrays import Array
from linreg.errors import DataError
from linreg.stats.fit import Fit
from linreg.studies.resampling import Sample, whole_sample

#: The λ that paths and tuning use: 10⁻⁶ to 10³, in eighths of a decade.
PENALTIES = 10.0 ** (np.arange(-48, 25) / 8)
_NO_SPREAD = 1e-14


class Spectrum:
    """A sample's columns, centred if there is an intercept and scaled to unit length, as U·diag(s)·Vᵀ.

    Every method gives slopes in the fit's scaled units, one column for each setting.
    """

    def __init__(self, sample: Sample, mixing: Array | None = None) -> None:
        """With `mixing`, the model has those combinations of the standardized columns instead."""
        self.n, self.intercept = sample.n, sample.intercept
        centred, self.means = sample.centred()
        lengths = np.linalg.norm(centred[:, :-1], axis=0)
        self.scale = 1 / np.where(lengths > _NO_SPREAD, lengths, np.inf)
        self.columns, y = centred[:, :-1] * self.scale, centred[:, -1]
        U, sizes, Vt = np.linalg.svd(
            self.columns if mixing is None else self.columns @ mixing, full_matrices=False
        )
        # A unit column carries rounding of about u over its share of spread; less than that is no direction.
        real = sizes > _NO_SPREAD * (np.abs(Vt) @ np.maximum(self.scale, 1) if mixing is None else 1)
        self.sizes, self.effects = sizes[real], (y @ U)[real]
        self.loadings = Vt[real].T if mixing is None else mixing @ Vt[real].T
        self.outside = float(np.sum((y - U[:, real] @ self.effects) ** 2))

    def slopes(self, kept: Array) -> Array:
        """Least squares with this share (a column of shares) of each component kept."""
        return self.scale[:, None] * (self.loadings @ (kept * (self.effects / self.sizes)[:, None]))

    def whole(self) -> Array:
        return np.ones((len(self.sizes), 1))

    def ridge(self, penalties: Array) -> Array:
        """The shares that (C + λI)b = c keeps, where C is the correlation matrix."""
        squares = self.sizes[:, None] ** 2
        return squares / (squares + penalties)

    def leading(self, counts: Array) -> Array:
        """The shares that principal component regression keeps."""
        return 1.0 * (np.arange(len(self.sizes))[:, None] < counts)

    def best(self, kept: Array) -> int:
        """The column of shares that shrinks most, among those that predict as well as the best.

        "As well" is within two units of AIC by generalized cross-validation: a smaller gain is luck.
        """
        rss = self.outside + np.sum(((1 - kept) * self.effects[:, None]) ** 2, axis=0)
        spare = self.n - self.intercept - kept.sum(axis=0)
        scores = np.where(spare > 0.5, rss / np.maximum(spare, 0.5) ** 2, np.inf)
        return int(np.where(scores <= scores.min() * (1 + 2 / self.n), spare, -np.inf).argmax())


def in_original_units(fit: Fit, slopes: Array) -> Array:
    """Columns of scaled slopes as rows of coefficients, each with the intercept that goes with it."""
    if fit.model.intercept:
        means = fit.factor.root[0]
        slopes = np.vstack([(means[-1] - means[1:-1] @ slopes) / means[0], slopes])
    return fit.factor.in_units(slopes.T)


def ridge(fit: Fit, penalties: Array | list[float] = PENALTIES) -> pd.DataFrame:
    """A row of coefficients for each λ: it minimizes RSS/n + λ·Σ(sdⱼ·βⱼ)², and leaves the intercept free."""
    penalties = np.atleast_1d(np.asarray(penalties, float))
    if not (penalties >= 0).all():
        raise DataError("The ridge penalty λ must be 0 or more.")
    spectrum = Spectrum(whole_sample(fit))
    coefficients = in_original_units(fit, spectrum.slopes(spectrum.ridge(penalties)))
    return pd.DataFrame(
        coefficients, index=pd.Index(penalties, name="penalty"), columns=fit.design.term_names
    )


def pcr(fit: Fit) -> pd.DataFrame:
    """A row of coefficients for each number of leading principal components."""
    spectrum = Spectrum(whole_sample(fit))
    counts = np.arange(1, len(spectrum.sizes) + 1)
    coefficients = in_original_units(fit, spectrum.slopes(spectrum.leading(counts)))
    return pd.DataFrame(
        coefficients, index=pd.Index(counts, name="components"), columns=fit.design.term_names
    )


def components(fit: Fit) -> tuple[pd.Series, pd.DataFrame]:
    """Each principal component's share of the variance, and its loadings (a row a component)."""
    spectrum = Spectrum(whole_sample(fit))
    index = pd.RangeIndex(1, len(spectrum.sizes) + 1, name="component")
    loadings = spectrum.loadings.T
    # Signs are arbitrary; fixing them keeps the picture still.
    leaders = (np.abs(loadings) > 0.7 * np.abs(loadings).max(axis=1, keepdims=True)).argmax(axis=1)
    loadings = loadings * np.sign(loadings[np.arange(len(loadings)), leaders])[:, None]
    return (
        pd.Series(spectrum.sizes**2 / np.sum(spectrum.sizes**2), index, name="share"),
        pd.DataFrame(loadings, index, fit.design.term_names[int(fit.model.intercept) :]),
    )
