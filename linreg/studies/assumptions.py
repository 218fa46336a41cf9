"""Every check of a fit's assumptions, and what they come to."""

from dataclasses import dataclass

from linreg import words
from linreg.stats import diagnostics
from linreg.stats.diagnostics import Check
from linreg.stats.fit import Fit

_CONCERNS = {
    "bend": "they bend",
    "spread": "their spread is uneven",
    "normality": "they are not normal",
    "influence": "a few rows steer the fit",
    "order": "neighbouring rows share their errors",
}


@dataclass(frozen=True)
class Assumptions:
    #: Empty for a perfect fit, which has no residuals to check.
    checks: dict[str, Check]
    headline: str
    accuracy: str


def check_assumptions(fit: Fit) -> Assumptions:
    if fit.perfect:
        return Assumptions(
            {}, "The fit is perfect, so there are no residuals to check.", "Every point is on the line."
        )
    checks = {
        "bend": diagnostics.curvature(fit),
        "spread": diagnostics.breusch_pagan(fit),
        "normality": diagnostics.normality(fit),
        "influence": diagnostics.influential(fit),
        "order": diagnostics.durbin_watson(fit),
    }
    concerns = [_CONCERNS[name] for name, check in checks.items() if check.concern]
    concerns += ["a row is fitted by a term of its own"] * bool((fit.leverage == 1).any())
    if concerns and fit.residual_df > 2:
        headline = f"The residuals need a look: {words.listing(concerns)}."
    elif fit.residual_df < 10:
        headline = (
            f"With {words.count(fit.residual_df, 'spare row')}, the residuals are too few to show a fault."
        )
    else:
        headline = "The residuals show no bend, uneven spread, heavy tails or dominant row."
    accuracy = (
        f"R² is {words.share(fit.summary.r2)}. A row that the fit has not seen is typically missed by "
        f"{words.number(fit.loo_error)}."
    )
    return Assumptions(checks, headline, accuracy)


def most_bent(fit: Fit) -> str:
    """Of the first few features, the one that the residuals bend against most."""
    numeric = [feature for feature in fit.design.features if feature.kind != "category"]
    if not numeric or fit.design.n * len(numeric) > 100_000 or len(fit.design.columns) > 30:
        return (numeric or fit.design.features)[0].name
    return max(numeric, key=lambda feature: round(diagnostics.curvature(fit, feature).statistic, 1)).name


def against_feature(fit: Fit, name: str) -> Check:
    feature = fit.design.feature(name)
    if feature.kind == "category":
        return Check(
            0.0, 1.0, False, "Each level's residuals average 0. If their spreads differ, use HC3 errors."
        )
    return diagnostics.curvature(fit, feature)
