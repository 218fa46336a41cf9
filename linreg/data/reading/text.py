"""Names and levels, cleaned of the differences that nobody can see."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg import words
from linreg.data.reading.grid import Cells

_INVISIBLE = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": "", "\ufeff": "", "\0": "", "\r": ""})
# Arrow leaves the quotes on a cell when a space comes before them.
_SPACED_QUOTES = re.compile(r'\s+"(.*)"\s*', re.DOTALL)
_MOST_LEVELS_COMPARED = 500


def clean(text: str) -> str:
    if quoted := _SPACED_QUOTES.fullmatch(text):
        text = quoted[1].replace('""', '"')
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE).strip())


def categories(cells: Cells, missing: Collection[str]) -> pd.Categorical:
    """The cells as a category with sorted levels. Blanks and the `missing` texts are no level."""
    encoded = cells.combine_chunks().dictionary_encode()
    texts = encoded.dictionary
    untidy = pc.match_substring_regex(texts, r"^ | $|[^ -~]")
    tidied = pa.array([clean(text) for text in texts.filter(untidy).to_pylist()], pa.string())
    texts = pc.replace_with_mask(texts, untidy, tidied)
    levels = texts.filter(pc.invert(pc.is_in(texts, pa.array(["", *missing])))).unique().sort()
    codes = pc.index_in(texts, levels).fill_null(-1).to_numpy()[encoded.indices.to_numpy()]
    return pd.Categorical.from_codes(codes, pd.Index(pd.array(levels, dtype="str")), validate=False)


def look_alikes(levels: Collection[str]) -> list[str]:
    """The first two levels that differ only in case, width or a final period."""
    seen: dict[str, str] = {}
    for level in levels if len(levels) <= _MOST_LEVELS_COMPARED else ():
        key = unicodedata.normalize("NFKC", level).casefold().removesuffix(".")
        if seen.setdefault(key, level) != level:
            return [seen[key], level]
    return []


def unique_names(header: Sequence[str], positions: Sequence[int]) -> tuple[list[str], list[str]]:
    """A distinct name for each column at these positions of the header, and notes on the new ones."""
    given = [" ".join(clean(header[position]).split()) for position in positions]
    # Beside named columns, one without a name is mostly row numbers, which default models know by this word.
    stem = "Unnamed" if any(given) else "Column"
    uses = Counter(given)
    taken = set(given)
    seen: Counter[str] = Counter()
    names = []
    renamed: dict[str, list[str]] = {}
    for position, name in zip(positions, given, strict=True):
        new_name = name
        if not name or uses[name] > 1:
            seen[name] += 1
            new_name = f"{name} ({seen[name]})" if name else f"{stem} {position + 1}"
            while new_name in taken:
                new_name += "′"
            taken.add(new_name)
            renamed.setdefault(name, []).append(new_name)
        names.append(new_name)
    notes = [
        f"{len(new)} columns are named {words.code(name)}. They are now {words.names(new)}."
        if name
        else f"Columns without a name are called by their place: {words.names(new)}."
        for name, new in renamed.items()
    ]
    return names, notes
