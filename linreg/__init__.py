"""See inside a linear regression."""

from linreg.errors import DataError

__all__ = ["DataError"]
