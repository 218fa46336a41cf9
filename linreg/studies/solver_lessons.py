"""Small demonstrations, each computed by the solvers themselves."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg import progress
from linreg.arrays import Array
from linreg.data.textbook import lauchli
from linreg.solvers.exact import Factor
from linreg.solvers.problem import checked
from linreg.solvers.solve import solve
from linreg.studies.accuracy import Yardstick, compare_solvers, correct_digits
from linreg.studies.solver_trace import trace_solver

_DUEL_FLOPS = 100_000_000
_MOST_DUELS = 30


def worked_example() -> tuple[Array, Array]:
    """A problem to follow by hand: Q is made of halves, R of whole numbers, and β = (3, 2, 1)."""
    X = np.array([[1.0, 3, 6], [1, 3, 2], [1, 1, 2], [1, 1, -2], [0, 0, 3]])
    return X, X @ [3, 2, 1] + [1, -1, -1, 1, 0]


def triangular_system(exact: Factor) -> pd.DataFrame:
    """Rβ = Qᵀy in the data's units: a row for each kept column, with R's columns, `beta` and `qty`."""
    kept = np.flatnonzero(~exact.aliased)
    with np.errstate(over="ignore"):
        root = np.ldexp(exact.root[:-1], exact.gram.exponents)
    table = pd.DataFrame(root[:, kept], index=kept, columns=kept)
    return table.assign(beta=exact.coefficients[kept], qty=root[:, -1])


def inverse_against_lu(X: ArrayLike, y: ArrayLike, precision: str = "float64") -> pd.DataFrame:
    """The correct digits of `inverse` and of `lu`, with a row for each of some shuffles of the rows.

    Shuffling changes nothing but the rounding. A breakdown counts as no digit.
    """
    X, y = checked(X, y)
    keys, rng = ["inverse", "lu"], np.random.default_rng(0)
    shuffles = int(np.clip(_DUEL_FLOPS // (3 * X.size * X.shape[1]), 1, _MOST_DUELS))
    answers = []
    for done in range(shuffles):
        progress.report("Shuffling the rows", done / shuffles)
        order = rng.permutation(len(y))
        answers += [solve(X[order], y[order], key, precision).coefficients for key in keys]
    digits = np.zeros(len(answers))
    if any(answer is not None for answer in answers):
        digits = np.nan_to_num(correct_digits(Yardstick.of(X, y, precision).errors(answers), precision))
    return pd.DataFrame(digits.reshape(shuffles, 2), columns=keys).rename_axis("shuffle")


@dataclass(frozen=True)
class LauchliRounding:
    """Läuchli's problem at one ε: the diagonal of XᵀX as it should be and as it is stored."""

    epsilon: float
    true_diagonal: Decimal
    stored_diagonal: Decimal
    #: From `compare_solvers`.
    scores: pd.DataFrame

    @property
    def singular(self) -> bool:
        return self.stored_diagonal == 1


def lauchli_rounding(place: int, precision: str = "float64") -> LauchliRounding:
    """Läuchli's problem with ε² in this decimal place."""
    epsilon = 10.0 ** (-place / 2)
    X, _ = lauchli(epsilon)
    # With whole coefficients, XᵀX and Xᵀy would often round in step, and hide the damage.
    y = X @ np.sqrt([2, 3, 5])
    # After the opening step comes the first row of XᵀX.
    gram = trace_solver(X, y, "cholesky", precision).steps["arrays"][1]["A"]
    true = 1 + Decimal(10) ** -place
    return LauchliRounding(epsilon, true, Decimal(float(gram[0, 0])), compare_solvers(X, y, precision))


def plane_moves(a: ArrayLike, b: ArrayLike) -> pd.DataFrame:
    """Where three QR solvers send two columns in the plane while they work on the first.

    A row for each solver, with the images `a` and `b`.
    """
    moves = {}
    for key, name in ("modified_gram_schmidt", "Q"), ("householder", "A"), ("givens", "A"):
        steps = trace_solver(np.reshape(a, (2, 1)), b, key).steps
        factoring = steps[steps["stage"] == steps["stage"][0]]
        moves[key] = dict(zip("ab", factoring["arrays"].iloc[-1][name].T, strict=True))
    return pd.DataFrame.from_dict(moves, orient="index").rename_axis("solver")
