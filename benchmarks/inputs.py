"""Random tables for the benchmarks."""

import numpy as np
import pandas as pd


def random_frame(rng, rows, features, condition=1e3):
    """Features x0, x1, … with about this condition number, and a noisy target y."""
    rotation = np.linalg.qr(rng.standard_normal((features, features)))[0]
    X = rng.standard_normal((rows, features)) @ (np.geomspace(1, 1 / condition, features)[:, None] * rotation)
    columns = {f"x{j}": X[:, j].copy() for j in range(features)}
    return pd.DataFrame(columns | {"y": 1 + X @ rng.standard_normal(features) + rng.standard_normal(rows)})
