"""From a file to a Dataset."""

from typing import Any

import numpy as np
import pandas as pd

from linreg.data.dataset import Dataset


def read(source: Any, **options: Any) -> Dataset:
    """Read a clean CSV file."""
    frame = pd.read_csv(source)
    frame = frame.astype({name: float if frame[name].dtype.kind in "biuf" else "category" for name in frame})
    return Dataset(frame, row_numbers=np.arange(len(frame)) + 2)
