"""Derivations in short steps, each a sentence and a formula with this data's numbers in it.

A formula is LaTeX, and never holds a user's text.
"""

import math

import numpy as np

from linreg import words
from linreg.arrays import Array, largest
from linreg.solvers.precision import unit_roundoff
from linreg.stats import explain
from linreg.stats.densities import log_densities
from linreg.stats.fit import Fit
from linreg.stats.influence import standardized_residuals
from linreg.stats.likelihood import Bowl
from linreg.studies.solver_lessons import triangular_system

Step = tuple[str, str]
_MOST_SHOWN = 5


def tex(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return r"\text{beyond float64}"
    mantissa, _, exponent = f"{value:z.{digits}g}".partition("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else mantissa


def matrix(values: Array, digits: int = 4) -> str:
    rows = (" & ".join(tex(value, digits) for value in np.atleast_1d(row)) for row in values)
    return r"\begin{pmatrix}" + r"\\".join(rows) + r"\end{pmatrix}"


def inflation_formula(fit: Fit, term: str) -> list[Step]:
    if fit.terms.aliased[term]:
        return [
            (
                f"{words.code(term)} lies in the span of the others: the angle θ between them is 0.",
                r"\mathrm{VIF} = 1/\sin^2\theta = \infty",
            )
        ]
    budget = explain.error_budget(fit, term)
    angle = math.degrees(math.asin(min(1 / budget.overlap, 1))) if budget.overlap else 90
    sentence = (
        f"Only the part of {words.code(term)} that stands out of the other columns' span tells about its coefficient. "
        "If it leaves that span at an angle θ, the part is sin θ of its length, so the standard error grows by 1/sin θ."
    )
    formula = rf"\theta = {tex(angle, 3)}^\circ,\qquad "
    formula += rf"\sqrt{{\mathrm{{VIF}}}} = \frac{{1}}{{\sin\theta}} = {tex(budget.overlap, 3)}"
    return [(sentence, formula)]


def overview_steps(fit: Fit, precision: str) -> list[Step]:
    kappa, u = fit.factor.kept_condition, unit_roundoff(precision)
    norm, sigma = fit.factor.residual_norm, fit.summary.sigma
    return [
        (
            "The fit minimizes the residual sum of squares. What is left estimates the noise.",
            rf"\mathrm{{RSS}} = \lVert y - X\hat\beta\rVert^2 = {tex(norm * norm)},\qquad "
            rf"\hat\sigma = \sqrt{{\mathrm{{RSS}} / ({fit.design.n} - {fit.factor.rank})}} = {tex(sigma)}",
        ),
        (
            "The coefficients' covariance sets the intervals and the ellipse. Overlap makes XᵀX nearly singular, "
            "and so its inverse large.",
            r"\mathrm{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}",
        ),
        (
            f"Rounding errors of size u, here {precision}'s, grow by about κ in a solver that factors X, and by κ² "
            "in one that forms XᵀX. This κ is that of the independent columns.",
            rf"\kappa = {tex(kappa, 2)},\qquad \kappa u = {tex(kappa * u, 2)},"
            rf"\qquad \kappa^2 u = {tex(kappa**2 * u, 2)}",
        ),
    ]


def influence_steps(fit: Fit) -> list[Step]:
    """For the row with the largest Cook's distance, in a fit that is not perfect."""
    at = largest(np.nan_to_num(fit.rows.cooks_distance.to_numpy(), nan=-1), 1)
    row, size = fit.rows.iloc[at[0]], standardized_residuals(fit)[at[0]]
    return [
        (
            f"Leverage is the weight of a row's own y in its fitted value. For {fit.design.row_names(at)}:",
            rf"h = x^\top (X^\top X)^{{-1}} x = {tex(row.leverage, 3)}",
        ),
        (
            "A row pulls the fit towards itself, so its residual e is standardized by a smaller spread.",
            rf"r = \frac{{e}}{{\hat\sigma\sqrt{{1 - h}}}} = {tex(size, 3)}",
        ),
        (
            "Cook's distance is how far all the fitted values move without that row. It takes both to be large.",
            rf"D = \frac{{r^2}}{{p}} \cdot \frac{{h}}{{1 - h}} = {tex(row.cooks_distance, 3)}",
        ),
    ]


def likelihood_steps(fit: Fit, bowl: Bowl, point: Array) -> list[Step]:
    """From the density to the Hessian. The numbers are for the bowl's terms, at the user's point."""
    rss, sigma = float(bowl.rss(*point)), bowl.sigma_mle
    first = "" if fit.perfect else rf",\qquad p(y_1) = {tex(math.exp(min(log_densities(fit)[0], 709)), 3)}"
    total = "" if fit.perfect else f" = {tex(float(bowl.log_likelihood(*point, sigma=sigma)), 5)}"
    weighted = " Each row is first multiplied by the root of its weight." * (fit.design.weights is not None)
    reduced = " The other terms are partialled out of X and y." * (len(fit.design.columns) > len(bowl.terms))
    sizes, hessian = bowl.axes()[0], bowl.hessian
    with np.errstate(over="ignore", invalid="ignore"):
        moment, eigenvalues = hessian @ bowl.centre / 2, 2 * sizes**2
    definite = (
        "It is positive definite, because the columns are independent: the optimum is one point."
        if bowl.rank == len(bowl.terms)
        else "It has an eigenvalue of 0, because the columns are dependent: the optimum is a line. Its point nearest "
        "to 0 is the minimum-norm solution."
    )
    return [
        (
            f"Each y is Gaussian about its prediction. The likeliest σ is √(RSS/n) = {words.number(sigma)}.{weighted}",
            r"p(y_i) = \tfrac{1}{\sigma\sqrt{2\pi}}\, e^{-(y_i - w^\top x_i)^2 / 2\sigma^2}" + first,
        ),
        (
            f"The {bowl.n:,} rows are independent, so their densities multiply and their logs add. At your point:",
            r"\ell(w) = -\tfrac{n}{2}\log 2\pi\sigma^2 - \tfrac{1}{2\sigma^2}\,\mathrm{RSS}(w)"
            + r" + \tfrac12\textstyle\sum\log \mathrm{weight}_i" * bool(weighted)
            + total,
        ),
        (
            "Only the RSS depends on w, so the likeliest w has the least RSS. Some texts put ½ before it, which "
            "cancels the 2 below and moves nothing.",
            rf"\mathrm{{RSS}}(w) = \lVert y - Xw\rVert^2 = {tex(rss, 5)} \quad\text{{at }} w = {matrix(point)}",
        ),
        (
            f"The gradient points uphill: it is the arrow at your point.{reduced}",
            rf"\nabla\mathrm{{RSS}} = 2(X^\top X w - X^\top y) = {matrix(bowl.gradient(*point))}",
        ),
        (
            "At the optimum it is 0. These are the normal equations.",
            rf"X^\top X\hat w = X^\top y:\quad {matrix(hessian / 2)}{matrix(bowl.centre)} = {matrix(moment)}",
        ),
        (
            f"The Hessian is the same everywhere, and its eigenvectors are the bowl's axes. {definite}",
            r"\nabla^2\mathrm{RSS} = 2X^\top X,\qquad \lambda = "
            + r",\ ".join(tex(each, 3) for each in eigenvalues),
        ),
    ]


def qr_steps(fit: Fit) -> list[Step]:
    system = triangular_system(fit.factor)
    corner, kappa = system.iloc[-_MOST_SHOWN:], fit.factor.kept_condition
    R = corner.iloc[:, :-2].iloc[:, -_MOST_SHOWN:].to_numpy()
    which = f" These are its last {len(corner)} equations." * (len(system) > len(corner))
    lost = round(2 * math.log10(kappa))
    cost = (
        "every digit" if lost > 15 else f"about {words.count(lost, 'digit')}" if lost else "less than a digit"
    )
    aliased = " Aliased columns are left out." * bool(fit.factor.aliased.any())
    return [
        (
            f"The normal equations hold XᵀX, whose condition number is the square of X's. Rounding it costs "
            f"{cost} here, before anything is solved.{aliased}",
            rf"X^\top X\beta = X^\top y,\qquad \kappa(X) = {tex(kappa, 2)},\quad \kappa(X^\top X) = {tex(kappa**2, 2)}",
        ),
        (
            "Write X = QR, where Q has orthonormal columns and R is triangular. QᵀQ = I drops out, and so does Rᵀ.",
            r"R^\top Q^\top Q R\,\beta = R^\top Q^\top y \;\Longrightarrow\; R^\top R\,\beta = R^\top Q^\top y"
            r"\;\Longrightarrow\; R\beta = Q^\top y",
        ),
        (
            f"No XᵀX is left, and R has X's own κ. Solve from the bottom row up.{which}",
            rf"{matrix(R, 3)}{matrix(corner.beta.to_numpy())} = {matrix(corner.qty.to_numpy())}",
        ),
    ]
