"""How features overlap: variance inflation, and exact and near dependencies as short equations."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from linreg import progress, words
from linreg.arrays import Array, length
from linreg.data.design import Feature
from linreg.lazy import lazy
from linreg.solvers.exact.basis import RANK_TOLERANCE
from linreg.stats import partners
from linreg.stats.inference import joint_test

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

#: A feature overlaps with others when they at least double its standard error.
OVERLAP_VIF = 4.0
#: Features reproduce the target when they leave less than this share of its variance.
LEAKAGE = 1e-3
_LONGEST_EQUATION = 6


@dataclass(frozen=True)
class Dependency:
    """`subject` (a feature, or None for the target) as a combination of its `partners`."""

    subject: Feature | None
    partners: tuple[Feature, ...]
    equation: str
    r2: float
    exact: bool = False

    @property
    def members(self) -> tuple[Feature, ...]:
        return (*filter(None, [self.subject]), *self.partners)

    @property
    def quoted(self) -> str:
        """The equation as it stands in a sentence."""
        return words.code(self.equation, 400) + ("" if self.exact else f" (R² {words.share(self.r2)})")


class Overlap:
    """Everything here comes from R, so its cost does not depend on the number of rows."""

    def __init__(self, fit: Fit) -> None:
        self.design, self.factor, self.offset = fit.design, fit.factor, int(fit.model.intercept)
        #: The columns and the target, less their means if the model has an intercept.
        self.centred = fit.factor.root[self.offset :]
        self._near: dict[Feature, Dependency] = {}

    @lazy
    def null_vectors(self) -> Array:
        """For each aliased term, the combination of terms that vanishes, with 1 for that term."""
        factor, aliased = self.factor, np.flatnonzero(self.factor.aliased)
        vectors = -factor.inverse_root @ factor.root[:-1, aliased]
        vectors[aliased, np.arange(len(aliased))] = 1
        rounding = RANK_TOLERANCE * factor.lengths[:-1] @ np.abs(vectors)
        vectors[np.abs(vectors) <= np.outer(np.linalg.norm(factor.inverse_root, axis=1), rounding)] = 0
        return vectors

    @lazy
    def exact(self) -> list[Dependency]:
        found = []
        for term, vector in zip(np.flatnonzero(self.factor.aliased), self.null_vectors.T, strict=True):
            members = [feature for feature in self.design.features if vector[list(feature.terms)].any()]
            subject = next(feature for feature in members if term in feature.terms)
            others = {int(j): -vector[j] for j in np.flatnonzero(vector) if j != term}
            equation = self._equation(int(term), others, exact=True)
            found.append(Dependency(subject, tuple(f for f in members if f != subject), equation, 1.0, True))
        return found

    @lazy
    def vifs(self) -> Array:
        """The VIF of each feature, generalized for a category, and infinite in an exact dependency."""
        W = self.factor.inverse_root
        single = (np.linalg.norm(self.centred[:, :-1], axis=0) * np.linalg.norm(W, axis=1)) ** 2
        redundant = np.count_nonzero(self.null_vectors, axis=1)

        def vif(terms: list[int]) -> float:
            if redundant[terms].any():
                return math.inf
            if len(terms) == 1:
                return float(single[terms[0]])
            return math.exp(
                min(2 * (partners.log_volume(self.centred[:, terms]) + partners.log_volume(W[terms].T)), 700)
            )

        return np.maximum([vif(list(feature.terms)) for feature in self.design.features], 1.0)

    @lazy
    def inflation(self) -> dict[Feature, float]:
        """The VIF for each degree of freedom, GVIF^(1/df): the square of the standard error's growth."""
        return {
            f: vif ** (1 / len(f.terms))
            for f, vif in zip(self.design.features, self.vifs.tolist(), strict=True)
        }

    def near(self, feature: Feature) -> Dependency:
        """The few other features that explain nearly as much of this one as all of them do."""
        if feature not in self._near:
            self._near[feature] = self._explain(feature, 1 / self.inflation[feature], 1.2)
        return self._near[feature]

    @lazy
    def leak(self) -> Dependency | None:
        """The features that reproduce the target almost exactly, if any do."""
        design, misfit = self.design, self.factor.misfit
        unexplained = (misfit / (np.linalg.norm(self.centred[:, -1]) or 1)) ** 2
        chance = (design.n - 1) / (design.n - self.factor.rank)
        if unexplained * chance > LEAKAGE or self.factor.rank == self.offset:
            return None
        if not self.offset:
            # An uncentred R² is near 1 whenever the mean is large, which is no leak.
            y, w = design.target.values, None if design.weights is None else design.weights.values
            spread = length((y - np.average(y, weights=w)) * (1 if w is None else np.sqrt(w)))
            if (self.factor.residual_norm / spread) ** 2 * chance > LEAKAGE:
                return None
        unexplained = max(unexplained, 1e-26)
        return self._explain(None, unexplained, max(1.2, min(10, LEAKAGE / unexplained / chance)))

    @lazy
    def _comparable(self) -> Array:
        """The centred columns, each over its length before centring: rounding is the same size in all."""
        return self.centred[:, :-1] / np.maximum(self.factor.lengths[:-1], 1e-300)

    def _explain(self, subject: Feature | None, unexplained: float, slack: float) -> Dependency:
        design = self.design
        terms = list(subject.terms) if subject else [len(design.columns)]
        # By name, so that a tie falls the same way in any column order.
        candidates = sorted((f for f in design.features if f != subject), key=lambda f: f.name)
        free = design.n - self.offset
        used = self.factor.rank - self.offset - (len(terms) if subject else 0)
        chosen, left = partners.find(
            self.centred[:, terms],
            [feature.terms for feature in candidates],
            self._comparable,
            enough=slack * unexplained / (free - used),
            free=free,
        )
        found = tuple(sorted((candidates[index] for index in chosen), key=lambda f: f.terms))
        if len(terms) > 1:
            assert subject
            equation = f"{words.shorten(subject.name, 40)} follows {words.listing(f.name for f in found)}"
        else:
            equation = self._equation(terms[0], self._regress(terms[0], found), exact=False)
        return Dependency(subject, found, equation, 1 - left)

    def _regress(self, term: int, on: Sequence[Feature]) -> dict[int, float]:
        columns = [j for feature in on for j in feature.terms]
        sizes = np.maximum(np.linalg.norm(self.centred[:, columns], axis=0), 1e-300)
        slopes = (
            np.linalg.lstsq(self.centred[:, columns] / sizes, self.centred[:, term], rcond=1e-15)[0] / sizes
        )
        found = dict(zip(columns, slopes, strict=True))
        if self.offset:
            means = self.factor.root[0]
            constant = means[term] - means[columns] @ slopes
            # A constant far below the subject's own spread is clutter.
            if abs(constant) > 0.005 * np.linalg.norm(self.centred[:, term]):
                found[0] = constant / means[0]
        return found

    def _equation(self, term: int, multipliers: dict[int, float], exact: bool) -> str:
        names = [words.shorten(name, 40) for name in (*self.design.term_names, self.design.model.target)]
        exponents = self.factor.gram.exponents
        slopes = [j for j in multipliers if j >= self.offset]
        largest = sorted(slopes, key=lambda j: -abs(multipliers[j]) * np.linalg.norm(self.centred[:, j]))
        shown = sorted(largest[:_LONGEST_EQUATION]) + [0] * (len(slopes) < len(multipliers))
        right = ""
        for j in shown:
            with np.errstate(over="ignore"):
                value = float(np.ldexp(abs(multipliers[j]), exponents[term] - exponents[j]))
            size = f"{value:.6g}" if exact else words.number(value, 2 if value < 0.9995 else 3)
            size = "1.00" if size == "1.0" else size
            part = size if j < self.offset else names[j] if size == "1" else f"{size}·{names[j]}"
            right += f" − {part}" if multipliers[j] < 0 else f" + {part}"
        right = "−" + right[3:] if right.startswith(" −") else right[3:] or "0"
        if len(slopes) > _LONGEST_EQUATION:
            right += f" + … ({len(slopes) - _LONGEST_EQUATION} more)"
        return f"{names[term]} {'=' if exact else '≈'} {right}"

    @lazy
    def groups(self) -> list[Dependency]:
        """Every exact dependency, then every near one that is not part of one already listed."""
        found = list(self.exact)
        overlapping = [f for f, inflation in self.inflation.items() if OVERLAP_VIF <= inflation < math.inf]
        overlapping.sort(key=lambda f: (-float(f"{self.inflation[f]:.3g}"), -f.terms[0]))
        for done, feature in enumerate(overlapping):
            progress.report("Finding dependencies", done / len(overlapping))
            near = self.near(feature)
            if not any(set(near.members) <= set(listed.members) for listed in found):
                found.append(near)
        return found


def dependencies_table(fit: Fit) -> pd.DataFrame:
    rows = []
    for group in fit.overlap.groups:
        test = joint_test(fit, group.members)
        members = tuple(feature.name for feature in group.members)
        rows.append((group.equation, group.r2, group.exact, members, test.f, test.p))
    return pd.DataFrame(rows, columns=["equation", "r2", "exact", "features", "f", "p"])
