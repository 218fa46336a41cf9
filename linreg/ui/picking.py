"""Row numbers as a user types them."""

import re

import pandas as pd

from linreg import words

_MOST_ROWS = 1000


def parse(typed: str, known: pd.Index) -> tuple[list[int], str]:
    """The rows that "3, 10-12" names, and a listing of the pieces that name none."""
    rows: list[int] = []
    unknown = []
    for piece in re.split(r"[\s,;]+", re.sub(r"\s*(?:[-–]|\bto\b)\s*", "-", typed.strip())):
        ends = re.fullmatch(r"(\d{1,12})(?:-(\d{1,12}))?", piece)
        found = known[(known >= int(ends[1])) & (known <= int(ends[2] or ends[1]))] if ends else known[:0]
        if 0 < len(found) <= _MOST_ROWS:
            rows += found.tolist()
        elif piece:
            unknown.append(words.code(piece) + f" (over {_MOST_ROWS:,} rows)" * bool(len(found)))
    return rows, words.listing(unknown)
