"""Which features to keep: best subsets, judged with the search itself inside the cross-validation."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg import progress
from linreg.arrays import Array
from linreg.blocks import single_threaded_blas
from linreg.stats.fit import Fit
from linreg.stats.inference import log_weights
from linreg.studies import subsets
from linreg.studies.resampling import Resampler, Sample

EXPLORATORY = (
    "The data chose these features, so p-values and intervals of a selected model are exploratory: "
    "they look stronger than they would on new data."
)


@dataclass(frozen=True)
class Selection:
    #: A row a size: features, bic, cv_error.
    sizes: pd.DataFrame
    #: For each feature, the share of bootstrap resamples in which the best subset by BIC has it.
    frequency: pd.Series
    exhaustive: bool
    resamples: int
    folds: int


def select(fit: Fit, resamples: int | None = None, seed: int = 0) -> Selection:
    """The best subset of each size, its BIC and cross-validated error, and how stable the choice is."""
    design, offset = fit.design, int(fit.model.intercept)
    names = np.array([feature.name for feature in design.features])
    features = [[j - offset for j in feature.terms] for feature in design.features]
    resamples = resamples or (50 if len(design.columns) <= 100 else 20)
    resampler = Resampler(fit, seed)
    # One scale for every sample, so that a column which a sample lacks stays negligible.
    scale = np.linalg.norm(resampler.whole.centred()[0], axis=0)
    scale = np.where(scale > 1e-14, scale, np.inf)
    scale[-1] = 1

    def search(sample: Sample) -> tuple[Array, Array, Array, Array]:
        centred, means = sample.centred()
        columns = centred / scale
        best = subsets.best_subsets(columns, features)
        slopes, rss, ranks = subsets.slopes_of(columns, features, best)
        # The floor makes perfect fits tie, so that the smallest wins.
        rss = np.maximum(rss, 1e-22 * rss[0] + 1e-300)
        bic = sample.n * np.log(rss / sample.n) + math.log(sample.n) * (ranks + offset + 1)
        return best, slopes / scale[:-1, None], means, bic

    with single_threaded_blas():
        best, _, _, bic = search(resampler.whole)
        squared_error, chosen = np.zeros(len(best)), np.zeros(len(names))
        for done, (training, held_out) in enumerate(resampler.folds()):
            progress.report("Cross-validating the search", done / resampler.fold_count)
            squared_error += held_out.squared_error(*search(training)[1:3])
        for done, times in enumerate(resampler.bootstrap(resamples)):
            progress.report("Repeating the search on resamples", done / resamples)
            found, _, _, scores = search(resampler.sample(times))
            chosen += found[scores.argmin()]

    unit = 2 * math.log(2) * fit.factor.gram.exponents[-1]
    sizes = {
        "features": [tuple(names[subset].tolist()) for subset in best],
        "bic": bic + design.n * (unit + math.log(2 * math.pi) + 1) - 2 * log_weights(fit),
        "cv_error": resampler.root_mean_square(squared_error),
    }
    return Selection(
        pd.DataFrame(sizes).rename_axis("size"),
        pd.Series(chosen / resamples, index=names, name="frequency"),
        subsets.is_exhaustive([len(terms) for terms in features]),
        resamples,
        resampler.fold_count,
    )
