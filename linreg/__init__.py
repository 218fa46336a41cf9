"""See inside a linear regression: which features to trust, why, and to how many digits."""

from linreg.data.collinearity import NearCopy
from linreg.data.dataset import Dataset
from linreg.data.derived import Derived
from linreg.data.examples import example
from linreg.data.reading import read
from linreg.data.synthetic import synthesize
from linreg.errors import DataError
from linreg.solvers.solve import Solution, solve
from linreg.solvers.table import SOLVERS
from linreg.stats.fit import Fit, fit

__version__ = "0.1.0"

__all__ = [
    "SOLVERS",
    "DataError",
    "Dataset",
    "Derived",
    "Fit",
    "NearCopy",
    "Solution",
    "example",
    "fit",
    "read",
    "solve",
    "synthesize",
]
