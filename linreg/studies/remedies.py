"""Remedies for collinearity side by side, with scaling and tuning done inside each fold."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg import progress
from linreg.arrays import Array, largest_in_order
from linreg.blocks import single_threaded_blas
from linreg.errors import DataError
from linreg.stats.fit import Fit
from linreg.studies.resampling import Resampler, Sample
from linreg.studies.shrinkage import PENALTIES, Spectrum, in_original_units

REMEDIES = ("As it is", "Drop one", "Combine", "Ridge", "Components")
MORE_ROWS = 4
# Positions of the chosen λ and number of components.
Tuning = tuple[int, int]


@dataclass(frozen=True)
class Remedies:
    #: A row a remedy: cv_error, and wobble, the typical bootstrap spread of a standardized coefficient.
    scores: pd.DataFrame
    #: A row a remedy, a column a term, in the original units.
    coefficients: pd.DataFrame
    #: What generalized cross-validation chooses on all the rows.
    penalty: float
    count: int
    #: The cross-validated error at each fixed λ, and at each fixed number of components.
    ridge_errors: pd.Series
    count_errors: pd.Series


def tightest_group(fit: Fit) -> list[str]:
    """The features of the strongest dependency, or the two that overlap most if there is none."""
    features = fit.design.features
    for group in fit.overlap.groups:
        if len(group.members) > 1:
            return [feature.name for feature in features if feature in group.members]
    return [features[index].name for index in largest_in_order(fit.overlap.vifs.round(9), 2)]


def compare_remedies(
    fit: Fit, group: Sequence[str] | None = None, drop: str | None = None, seed: int = 0
) -> Remedies:
    """Drop one feature, average a group, ridge, principal components, and (projected) four times the rows."""
    design, offset = fit.design, int(fit.model.intercept)
    if len(design.features) < 2 or fit.factor.rank == offset:
        raise DataError("Remedies for collinearity need at least two features that vary.")
    group = group or tightest_group(fit)
    grouped = [j - offset for name in group for j in design.feature(name).terms]
    dropped = [j - offset for j in design.feature(drop or group[-1]).terms]
    identity = np.eye(len(design.columns) - offset)
    resampler = Resampler(fit, seed)

    def apply(sample: Sample, tuning: Tuning | None = None) -> tuple[Spectrum, Array, Tuning]:
        spectrum = Spectrum(sample)
        # The group's average, with each member turned to point the same way as the first.
        average = np.zeros((len(identity), 1))
        average[grouped, 0] = np.where(
            spectrum.columns[:, grouped[0]] @ spectrum.columns[:, grouped] < 0, -1, 1
        )
        smaller = (
            Spectrum(sample, np.delete(identity, dropped, axis=1)),
            Spectrum(sample, np.hstack([np.delete(identity, grouped, axis=1), average])),
        )
        ridge, leading = spectrum.ridge(PENALTIES), spectrum.leading(counts)
        penalty, count = tuning or (spectrum.best(ridge), spectrum.best(leading))
        slopes = [each.slopes(each.whole()) for each in (spectrum, *smaller)]
        slopes += [spectrum.slopes(ridge[:, [penalty]]), spectrum.slopes(leading[:, [count]])]
        return spectrum, np.hstack(slopes), (penalty, count)

    with single_threaded_blas():
        counts = np.arange(1, max(len(Spectrum(resampler.whole).sizes), 1) + 1)
        _, slopes, (penalty, count) = apply(resampler.whole)
        squared_error = np.zeros(len(REMEDIES) + len(PENALTIES) + len(counts))
        for done, (training, held_out) in enumerate(resampler.folds()):
            progress.report("Cross-validating the remedies", done / resampler.fold_count)
            spectrum, tuned, _ = apply(training)
            fixed = spectrum.slopes(np.hstack([spectrum.ridge(PENALTIES), spectrum.leading(counts)]))
            squared_error += held_out.squared_error(np.hstack([tuned, fixed]), spectrum.means)
        # Resamples keep the tuning: their repeated rows would talk it into overfitting.
        draws = resampler.bootstrap(40 if len(identity) <= 100 else 10)
        refits: list[Array] = []
        for times in draws:
            progress.report("Refitting the remedies on resamples", len(refits) / len(draws))
            refits.append(apply(resampler.sample(times), (penalty, count))[1])

    sizes = np.linalg.norm(resampler.whole.centred()[0], axis=0)
    standardized = np.array(refits) * (sizes[:-1] / sizes[-1])[:, None]
    wobble = np.sqrt(standardized.var(axis=0, ddof=1).mean(axis=0))
    # More rows shrink the part of the error that comes from estimation, and leave the noise.
    noise = min(fit.factor.misfit**2 * design.n / fit.residual_df, squared_error[0])
    more_rows = resampler.root_mean_square(noise + (squared_error[0] - noise) / MORE_ROWS)
    tuned, ridge_errors, count_errors = np.split(
        resampler.root_mean_square(squared_error), [len(REMEDIES), len(REMEDIES) + len(PENALTIES)]
    )
    coefficients = in_original_units(fit, slopes)
    coefficients[0] = fit.terms.estimate
    return Remedies(
        pd.DataFrame(
            {"cv_error": [*tuned, more_rows], "wobble": [*wobble, wobble[0] / math.sqrt(MORE_ROWS)]},
            index=[*REMEDIES, f"{MORE_ROWS}× the rows"],
        ),
        pd.DataFrame(coefficients, index=list(REMEDIES), columns=design.term_names),
        float(PENALTIES[penalty]),
        int(counts[count]),
        pd.Series(ridge_errors, PENALTIES),
        pd.Series(count_errors, counts),
    )
