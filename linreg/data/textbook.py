"""Two small problems on which the choice of solver decides the answer."""

import numpy as np

from linreg.arrays import Array


def trefethen_bau() -> tuple[Array, Array]:
    """A polynomial of degree 14 through exp(sin 4t), from Trefethen and Bau's lecture 19.

    κ is 2.27e10, and y is scaled so that the last coefficient is 1.
    """
    t = np.linspace(0, 1, 100)
    return t[:, None] ** np.arange(15), np.exp(np.sin(4 * t)) / 2006.787453080206


def lauchli(epsilon: float = 1e-8, columns: int = 3) -> tuple[Array, Array]:
    """Läuchli's row of ones above ε·I, whose XᵀX is singular once 1 + ε² rounds to 1.

    y is fitted perfectly by the coefficients 1, 2, 3, …
    """
    X = np.vstack([np.ones(columns), epsilon * np.eye(columns)])
    return X, X @ np.arange(1.0, columns + 1)
