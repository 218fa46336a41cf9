"""What every QR factorization returns."""

from collections.abc import Callable
from typing import NamedTuple

from linreg.arrays import Array


class QR(NamedTuple):
    """X = QR and z = Qᵀy. Least squares needs only R and z, so Q is formed on request."""

    R: Array
    z: Array
    form_q: Callable[[], Array]
