"""A verdict for each feature, with its reason. docs/methods.md states the rules."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pandas as pd

from linreg import progress, words
from linreg.data.design import Feature
from linreg.lazy import lazy
from linreg.stats.fragility import Fragility
from linreg.stats.inference import LEVEL, Test, joint_test
from linreg.stats.overlap import OVERLAP_VIF

if TYPE_CHECKING:
    from linreg.stats.fit import Fit

RULES = {
    "clear": "Clear: it has evidence of its own, p < 0.05 by its t test, or by its F test for a category.",
    "fragile": "Fragile: without at most three rows, and at most one in twenty, that evidence is gone and t is halved.",
    "entangled": "Entangled: it has no evidence of its own, but its partners at least double its standard error, and "
    "together they have p < 0.05.",
    "unclear": "Unclear: it has no evidence, which is not to say that it has no effect: see its interval.",
    "redundant": "Redundant: it is part of an exact dependency, so no data could tell its effect from its partners'.",
}
VERDICTS = tuple(RULES)


def features_table(fit: Fit) -> pd.DataFrame:
    judge, features = _Judge(fit), fit.design.features
    rows: list[tuple[int, float, str, str]] = []
    for feature, vif in zip(features, fit.overlap.vifs, strict=True):
        progress.report("Weighing the features", len(rows) / len(features))
        verdict, because = judge.verdict(feature)
        rows.append((len(feature.terms), vif, verdict, f"{words.code(feature.name)} is {verdict}: {because}"))
    index = pd.Index([feature.name for feature in features], name="feature")
    return pd.DataFrame(rows, index=index, columns=["df", "vif", "verdict", "reason"])


def headline(fit: Fit) -> str:
    """The verdicts in one sentence."""
    groups = {verdict: fit.features.index[fit.features.verdict == verdict] for verdict in VERDICTS}
    clear = groups.pop("clear")
    verb = "has" if len(clear) == 1 else "have"
    first = (
        f"{words.names(clear, 4)} {verb} clear evidence" if len(clear) else "No feature has clear evidence"
    )
    rest = [
        f"{words.names(names) if len(names) < 3 else len(names)} {'is' if len(names) == 1 else 'are'} {verdict}"
        for verdict, names in groups.items()
        if len(names)
    ]
    return "; ".join([first, *rest]) + "."


def most_doubtful(fit: Fit) -> str:
    """The feature that is most worth a closer look."""
    order = ["fragile", "entangled", "redundant", "unclear", "clear"]
    return str(fit.features.verdict.map(order.index).idxmin())


def chance_note(fit: Fit) -> str:
    count = len(fit.design.features)
    return (
        f"The 5% level is for each feature: among {words.count(count, 'useless one')}, chance alone would make "
        f"{LEVEL * count:.2g} clear on average. Verdicts describe association, not cause."
    )


class _Judge:
    def __init__(self, fit: Fit) -> None:
        self.fit = fit

    @lazy
    def fragility(self) -> Fragility:
        return Fragility(self.fit)

    def verdict(self, feature: Feature) -> tuple[str, str]:
        fit, inflation = self.fit, self.fit.overlap.inflation[feature]
        if math.isinf(inflation):
            return "redundant", self._redundancy(feature)
        test = joint_test(fit, [feature])
        if fit.perfect:
            if test.p < LEVEL:
                return "clear", "the fit is perfect with it and not without it."
            return "unclear", "the fit is perfect without it, so its coefficient is 0 up to rounding."
        evidence, growth = self._evidence(feature, test), words.number(math.sqrt(inflation), 2)
        if test.p < LEVEL:
            rows, p, collapses = self.fragility.weakest(feature)
            if collapses:
                gone = f"without {fit.design.row_names(rows)} it is gone ({words.p_value(p)})"
                return "fragile", f"it has evidence ({evidence}), but {gone}. Check that data first."
            despite = f" That holds although overlap makes its standard error {growth} times larger."
            despite *= inflation >= OVERLAP_VIF
            if p >= LEVEL:
                despite = f" The evidence is thin: without {fit.design.row_names(rows)}, {words.p_value(p)}."
            return "clear", f"{self._effect(feature)} ({evidence}).{despite}"
        allowed = f"no evidence of its own ({evidence}). {self._allowed(feature)}"
        if inflation < OVERLAP_VIF:
            return "unclear", allowed
        near = fit.overlap.near(feature)
        together = joint_test(fit, near.members)
        if together.p >= LEVEL:
            partners = words.names(partner.name for partner in near.partners)
            return "unclear", (
                f"{allowed} It overlaps with {partners}, but there is no evidence for them together either "
                f"({words.p_value(together.p)})."
            )
        return "entangled", (
            f"{near.quoted}. That overlap makes its standard error {growth} times larger, and leaves it no "
            f"evidence of its own ({words.p_value(test.p)}). Together these features matter "
            f"({words.p_value(together.p)}), but this data cannot tell them apart."
        )

    def _redundancy(self, feature: Feature) -> str:
        dependency = next(each for each in self.fit.overlap.exact if feature in each.members)
        if not dependency.partners:
            return f"{dependency.quoted} in every row, so it carries no information. Drop it."
        together = joint_test(self.fit, dependency.members)
        return (
            f"{dependency.quoted} exactly, so no data could separate their effects. Dropping one side's "
            f"column changes no prediction. Tested together, {words.p_value(together.p)}."
        )

    def _evidence(self, feature: Feature, test: Test) -> str:
        if len(feature.terms) == 1:
            statistic = math.copysign(math.sqrt(test.f), self.fit.factor.solution[feature.terms[0]])
            return f"t = {words.number(statistic, 2)}, {words.p_value(test.p)}"
        return f"F = {words.number(test.f, 2)} on {test.df} df, {words.p_value(test.p)}"

    def _unit(self, feature: Feature) -> str:
        if feature.kind == "category":
            against = f" against {words.code(feature.levels[0])}" * (len(feature.levels) > len(feature.terms))
            return f"for {words.code(feature.levels[-1])}{against}"
        return "per day" if feature.kind == "date" else "per unit"

    def _effect(self, feature: Feature) -> str:
        target = words.code(self.fit.model.target)
        if len(feature.terms) > 1:
            return f"with the other features held, {target} differs between its levels"
        estimate = self.fit.factor.coefficients[feature.terms[0]]
        change = f"{words.number(abs(estimate))} {'higher' if estimate > 0 else 'lower'}"
        return f"with the other features held, {target} is {change} {self._unit(feature)}"

    def _allowed(self, feature: Feature) -> str:
        terms = self.fit.terms.iloc[list(feature.terms)]
        if terms.lower.isna().all():
            return "A row of leverage 1 leaves it without a robust interval."
        bounds = f"from {words.number(terms.lower.min())} to {words.number(terms.upper.max())}"
        if len(feature.terms) > 1:
            return f"The intervals of its levels still allow effects {bounds}."
        return f"The interval still allows an effect {bounds} {self._unit(feature)}."
