"""Names and numbers as they appear in sentences.

Sentences are Markdown in which only code spans are used, and a user's text is always inside one.
"""

import math
import re
from collections.abc import Iterable

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST_NAME = 80
_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")


def shorten(text: object, longest: int = _LONGEST_NAME) -> str:
    """One line of at most `longest` characters, keeping both ends."""
    line = " ".join(str(text).split())
    if len(line) <= longest:
        return line
    tail = longest // 3
    return f"{line[: longest - tail - 1]}…{line[-tail:]}"


def code(text: object, longest: int = _LONGEST_NAME) -> str:
    """A user's text as a code span, the one place where Markdown leaves it alone."""
    line = shorten(text, longest) or " "
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    padding = " " if "`" in line else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def spans(sentence: str) -> list[str]:
    """Cut a sentence at its code spans: even items are prose, odd items are the spans' text."""
    pieces = _CODE_SPAN.split(sentence)
    del pieces[1::3]
    return [piece.strip() if index % 2 else piece for index, piece in enumerate(pieces)]


def plain(sentence: str) -> str:
    """A sentence without its backticks, for places that show text literally."""
    return "".join(spans(sentence))


def listing(items: Iterable[object], most: int = 6) -> str:
    """'a', 'a and b', 'a, b and c', or the first few 'and 12 more'."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def names(items: Iterable[object], most: int = 6) -> str:
    """A listing of users' names, each in a code span."""
    return listing(map(code, items), most)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Names made unique by primes: a user's column may be called Intercept, or a[b]."""
    seen: dict[str, None] = {}
    for name in names:
        while name in seen:
            name += "′"
        seen[name] = None
    return tuple(seen)


def count(amount: int, noun: str, plural: str | None = None) -> str:
    """'1 row', '1,200 rows'."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def number(value: float, digits: int = 3) -> str:
    """A number rounded to what matters: 0.0123, 1,234, 4.56×10⁷."""
    if math.isnan(value):
        return "undefined"
    sign = "−" if value < 0 else ""
    if math.isinf(value):
        return f"{sign}∞"
    if value == 0:
        return "0"
    mantissa, exponent = f"{abs(value):.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < max(6, digits):
        return f"{sign}{abs(value):,.{max(digits - 1 - power, 0)}f}"
    return f"{sign}{mantissa}×10{str(power).translate(_SUPERSCRIPTS)}"


def angle(degrees: float) -> str:
    """A degree sign after an exponent would read as one more 0."""
    written = number(degrees, 2)
    return f"{written} degrees" if "×" in written else f"{written}°"


def power_of_ten(value: float) -> str:
    """0.01, 1,000 or 10⁴, for a tick."""
    if not value or 1e-3 < abs(value) < 1e4:
        return number(value, 1)
    return f"{'−' * bool(value < 0)}10{str(round(math.log10(abs(value)))).translate(_SUPERSCRIPTS)}"


def digits_to_tell_apart(values: Iterable[float], least: int = 3) -> int:
    """The significant digits at which different values are written differently."""
    different = set(values)
    enough = (
        digits for digits in range(least, 16) if len({number(v, digits) for v in different}) == len(different)
    )
    return next(enough, least)


def p_value(p: float) -> str:
    """'p = 0.003' or 'p < 0.001'."""
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def bare_p(p: float) -> str:
    """The same for a column of p-values."""
    return p_value(p).removeprefix("p ").removeprefix("= ")


def share(fraction: float) -> str:
    """An R² or the like, with enough decimals to tell it from 1."""
    if not 0.995 <= fraction < 1:
        return number(fraction) if math.isnan(fraction) else f"{fraction:.2f}".replace("-", "−")
    decimals = 1 - math.floor(math.log10(1 - fraction))
    return f"{fraction:.{decimals}f}" if decimals <= 6 else f"1 − {number(1 - fraction, 1)}"
