"""The sentence that a page leads with."""

import math

from linreg import words
from linreg.solvers.precision import most_digits
from linreg.solvers.table import SOLVERS
from linreg.stats.fit import Fit
from linreg.stats.overlap import OVERLAP_VIF
from linreg.studies.overview import Answer, Contest


def _most_inflated(fit: Fit) -> tuple[str, float]:
    """The feature with the most overlap, and its VIF a degree of freedom. Of two that tie, the later: the copy."""
    inflation = fit.overlap.inflation
    worst = max(reversed(fit.design.features), key=lambda feature: round(math.log(inflation[feature]), 1))
    return worst.name, inflation[worst]


def _overlap(fit: Fit) -> str:
    if fit.overlap.exact:
        return f"{words.code(fit.overlap.exact[0].equation, 50)} exactly, so the coefficients are not unique"
    if len(fit.design.features) < 2:
        return f"With {'one feature' if fit.design.features else 'no features'} there is no overlap"
    name, inflation = _most_inflated(fit)
    if inflation < OVERLAP_VIF:
        return f"The features overlap {'little' if inflation < 2 else 'mildly'}"
    growth = words.number(math.sqrt(inflation), 2)
    widens = "would widen" if fit.perfect else "widens"
    return f"Overlap {widens} the interval of {words.code(name, 24)} by a factor of {growth}"


def explore(contest: Contest, answer: Answer) -> str:
    most, name = round(most_digits(contest.precision)), SOLVERS[answer.key].name
    offered = [key for key, solver in SOLVERS.items() if contest.precision in solver.precisions]
    digits = contest.scores.digits[offered]
    if answer.failure:
        solvers = f"{name} gives no answer in {contest.precision}"
    elif answer.key != "exact":
        solvers = f"{name} gets {answer.digits:.0f} of {most} digits right"
    elif broken := int(digits.isna().sum()):
        solvers = f"{words.count(broken, 'solver breaks', 'solvers break')} down"
    else:
        worst = SOLVERS[digits.idxmin()].name
        solvers = f"the least accurate solver, {worst}, gets {digits.min():.0f} of {most} digits right"
    return f"{_overlap(contest.fit)}; {solvers}."


def collinearity(fit: Fit) -> str:
    if fit.overlap.exact:
        return f"{_overlap(fit)}: no data could tell those effects apart. The predictions are unharmed."
    if len(fit.design.features) < 2:
        return f"{_overlap(fit)}. Add a feature, or a near-copy in the sidebar, to see what it does."
    name, inflation = _most_inflated(fit)
    angle = words.angle(math.degrees(math.asin(inflation**-0.5)))
    if inflation < OVERLAP_VIF:
        return f"Every feature stands at least {angle} from the others, so their effects can be told apart."
    return (
        f"{words.code(name, 30)} stands only {angle} from the other features, which makes its effect harder "
        f"to tell from theirs: its standard error grows by a factor of {words.number(math.sqrt(inflation), 2)}."
    )


def likelihood(fit: Fit) -> str:
    if fit.perfect:
        return (
            "The fit is perfect: the squares sum to 0, and the likelihood grows without bound as σ shrinks."
        )
    rss = words.number(fit.factor.residual_norm * fit.factor.residual_norm, 4)
    return (
        f"With Gaussian noise, the coefficients with the least sum of squares, {rss}, are also the likeliest: "
        f"their log-likelihood is {words.number(fit.summary.log_likelihood, 4)}."
    )
