"""Small tables that are hard on a regression, as files."""

import numpy as np
import pandas as pd

HOSTILE = [
    "<img src=//x.test/a onerror=alert(1)>",
    "![a](//x.test/b) **b** `c`",
    "%{x} $\\frac12$ :red[d]",
    "=1+1",
    "a'\"); import os #",
    "Intercept",
    "fitted",
    "row",
]


def tables():
    rng = np.random.default_rng(0)
    a, b, c, noise = rng.normal(size=(4, 40))
    group, kind = rng.choice(["north", "south", "east"], 40), rng.choice(["p", "q"], 40)
    y = 1 + a - b + noise
    frames = {
        "one feature": {"a": a, "y": y},
        "target alone": {"y": y},
        "categories only": {"group": group, "kind": kind, "y": y},
        "three rows": {"a": a[:3], "b": b[:3], "y": y[:3]},
        "deficient rank": {
            "a": a,
            "b": b,
            "total": a + b,
            "group": group,
            "twin": group,
            "zero": 0.0,
            "y": y,
        },
        "perfect fit": {"a": np.arange(40.0), "b": np.arange(40.0) % 7, "y": 3 * np.arange(40.0) + 2},
        "huge and tiny": {"huge": a * 1e140, "tiny": b * 1e-140, "stamp": 1.7e12 + c * 1e3, "y": y * 1e100},
        "gaps and loners": {
            "a": np.where(c > 1, np.nan, a),
            "loner": np.arange(40) == 7,
            "w": np.where(b > 1, 0, np.abs(b)),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(40) ** 2, "D"),
            "y": y,
        },
        "hostile names": {
            **{name: rng.normal(size=40) for name in HOSTILE[1:]},
            HOSTILE[0]: rng.choice(HOSTILE[:4], 40),
            "y": y,
        },
    }
    return {name: pd.DataFrame(columns).to_csv(index=False).encode() for name, columns in frames.items()}
