"""The model that a table gets before anybody has chosen one."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from linreg import words
from linreg.data.variables import Variable, Variables
from linreg.errors import DataError
from linreg.limits import MAX_DESIGN_CELLS, MAX_TERMS

_ID_NAME = re.compile(r"(^|[\W_])(?i:id|uuid)$|[a-z](ID|Id)$|^(?i:id)[\W_]")
_SERIAL_NAME = re.compile(
    r"(?i)^(#|no\.?|n°|index|idx|key|row|rownames|obs|observation|case|record|subject|patient|student"
    r"|participant|respondent|sample|unnamed.*)$|[\W_](no|nr|number|code)\.?$|^nr\.?$|nummer$|번호$|^[순연]번$"
)
_TARGET_NAMES = ("y", "target", "outcome", "response")
_MANY_LEVELS = 50


def why_not_usable(variable: Variable) -> str | None:
    """Why a column stays out of a default model, or None if it goes in."""
    values = variable.values if variable.missing is None else variable.values[~variable.missing]
    if 2 * len(values) < len(variable.values) or not len(values):
        return "mostly empty"
    if (values[:100] == values[0]).all() and (values == values[0]).all():
        return "constant"
    if variable.kind == "category":
        levels = np.count_nonzero(np.bincount(values))
        if _ID_NAME.search(variable.name) or (levels > 3 and 2 * levels > len(values)):
            return "an identifier"
        return "too many levels" if levels > min(_MANY_LEVELS, max(10, len(values) / 4)) else None
    if not variable.finite and np.isinf(values).any():
        return "infinite values"
    return "an identifier" if _is_serial_number(variable.name, values) else None


def _is_serial_number(name: str, values: np.ndarray) -> bool:
    """A column of numbers is only taken for an identifier if its name agrees: 1, 2, 3 may be days."""
    named_id = bool(_ID_NAME.search(name))
    if not (named_id or _SERIAL_NAME.search(name)) or (values != np.rint(values)).any():
        return False
    return named_id or len(np.unique(values)) == len(values)


def usable_columns(
    variables: Variables, taken: tuple[str | None, ...] = ()
) -> tuple[list[str], dict[str, str]]:
    """The columns for a default model, and why each of the others is not one."""
    usable, passed_over = [], {}
    for name in dict.fromkeys(variables.names):
        if name in taken:
            continue
        try:
            reason = why_not_usable(variables.get(name))
        except DataError:
            reason = "not readable as it stands"
        if reason:
            passed_over[name] = reason
        else:
            usable.append(name)
    return usable, passed_over


def passed_over_notes(reasons: Mapping[str, str]) -> list[str]:
    listed = words.listing((f"{words.code(name)} ({reason})" for name, reason in reasons.items()), 12)
    return [f"Not in the default model: {listed}."] if reasons else []


def default_target(variables: Variables, usable: Sequence[str]) -> str:
    """A column that is named like a target, or else the last one of measurements."""
    numeric = [variable for variable in map(variables.get, usable) if variable.kind == "number"]
    if not numeric:
        return variables.names[-1]
    named = [variable for variable in numeric if variable.name.casefold() in _TARGET_NAMES]
    measured = [variable for variable in numeric if _is_measurement(variable)]
    return (named or measured or numeric)[-1].name


def default_features(variables: Variables, usable: Sequence[str], target: Variable) -> list[str]:
    """As many of the usable columns as the rows and the limits can carry."""
    rows, terms = len(target.values), 1
    complete = np.ones(rows, bool) if target.missing is None else ~target.missing
    features: list[str] = []
    for variable in map(variables.get, usable):
        more = terms + max(len(variable.levels) - 1, 1)
        left = complete if variable.missing is None else complete & ~variable.missing
        count = np.count_nonzero(left)
        fits = more < count and more <= min(MAX_TERMS, MAX_DESIGN_CELLS // rows)
        if variable is not target and fits and (2 * count >= rows or not features):
            terms, complete = more, left
            features.append(variable.name)
    return features


def _is_measurement(variable: Variable) -> bool:
    """Not a flag, a code or a year, which are seldom what people want to explain."""
    return len(np.unique(variable.values[:5000])) > 5 and variable.name.casefold() != "year"
