"""Random tables for the benchmarks."""

import numpy as np
import pandas as pd


def random_frame(rng, rows, features, condition=1e3):
    """Features x0, x1, … with about this condition number, and a noisy target y."""
    rotation = np.linalg.qr(rng.standard_normal((features, features)))[0]
    X = rng.standard_normal((rows, features)) @ (np.geomspace(1, 1 / condition, features)[:, None] * rotation)
    columns = {f"x{j}": X[:, j].copy() for j in range(features)}
    return pd.DataFrame(columns | {"y": 1 + X @ rng.standard_normal(features) + rng.standard_normal(rows)})


def survey_frame(rng, rows, features, levels=5):
    """The same, with a category in front, a column of weights, and a value missing in one row in fifty."""
    frame = random_frame(rng, rows, features, 30)
    frame.insert(
        0,
        "group",
        pd.Categorical.from_codes(rng.integers(levels, size=rows), [f"g{k}" for k in range(levels)]),
    )
    frame.insert(1, "w", rng.uniform(0.5, 2, rows))
    frame.loc[rng.random(rows) < 0.02, "x1"] = np.nan
    return frame


def tables(rng):
    """Shapes from tiny to large, by name."""
    return {
        "20 × 3": lambda: random_frame(rng, 20, 3, 10),
        "10,000 × 12": lambda: survey_frame(rng, 10_000, 10),
        "100,000 × 12": lambda: survey_frame(rng, 100_000, 10),
        "1,000,000 × 22": lambda: survey_frame(rng, 1_000_000, 20),
        "20,000, 50 levels": lambda: survey_frame(rng, 20_000, 10, 50),
        "5,000 × 498": lambda: random_frame(rng, 5000, 498, 30),
    }
