"""The model that the stored choices describe. The Data, Features and Residuals pages set some of them."""

from collections.abc import Hashable, Iterable
from dataclasses import astuple
from typing import Any

from linreg import words
from linreg.data import defaults
from linreg.data.derived import Derived
from linreg.data.examples import EXAMPLES, Example
from linreg.data.model import Model
from linreg.errors import DataError
from linreg.limits import MAX_TERMS
from linreg.stats.fit import COVARIANCES
from linreg.ui import widgets
from linreg.ui.store import one_of, store
from linreg.ui.work import Table, Work


def _example() -> Example | None:
    return EXAMPLES[store().example] if store().source == "example" else None


def derived(table: Table) -> tuple[Derived, ...]:
    def accept(stored: Any) -> tuple[Derived, ...]:
        names, recipes = list(table.variables.names), []
        for fields in stored[:MAX_TERMS]:
            recipe = Derived(*fields)
            # One whose column is gone goes with it.
            if set(recipe.inputs) <= set(names) and recipe.name not in names:
                recipes.append(recipe)
                names.append(recipe.name)
        return tuple(recipes)

    return store().get("derived", (), accept)


def column_names(table: Table) -> list[str]:
    return [*table.variables.names, *(recipe.name for recipe in derived(table))]


def kind_of(table: Table, name: str) -> str:
    """ "number", "date", "category", or "unsettled" while the column cannot be used."""
    try:
        return table.variables.get(name, derived(table)).kind
    except DataError:
        return "unsettled"


def of_kind(table: Table, names: Iterable[str], *kinds: str) -> list[str]:
    return [name for name in names if kind_of(table, name) in kinds]


def _sorted_out(table: Table) -> tuple[list[str], dict[str, str]]:
    if store().source != "upload":
        return table.variables.names, {}
    return table.results.get("usable", lambda: defaults.usable_columns(table.variables))


def _usable(table: Table) -> list[str]:
    return _sorted_out(table)[0]


def passed_over(table: Table, model: Model) -> str:
    """Why some columns of a file were not taken into the model, if they still are not."""
    used = {model.target, model.weights, *model.features}
    reasons = {name: reason for name, reason in _sorted_out(table)[1].items() if name not in used}
    return " ".join(defaults.passed_over_notes(reasons))


def usual_target(table: Table) -> str:
    if example := _example():
        return example.target
    if table.recipe:
        return "y"
    return table.results.get("target", lambda: defaults.default_target(table.variables, _usable(table)))


def usual_features(table: Table, target: str) -> list[str]:
    recipes, example = derived(table), _example()
    barred = {target, weights(table), *(example.unused if example else ())}
    for recipe in reversed(recipes):
        if recipe.name in barred:
            barred.update(recipe.inputs)
    usable = [name for name in _usable(table) if name not in barred]
    if example or table.recipe or kind_of(table, target) == "unsettled":
        return usable[:MAX_TERMS]
    aim = table.variables.get(target, recipes)
    return table.results.get(
        ("features", aim, *usable), lambda: defaults.default_features(table.variables, usable, aim)
    )


def weights(table: Table) -> str | None:
    return store().get("weights", None, one_of(column_names(table)))


def has_intercept() -> bool:
    example = _example()
    return widgets.is_on("intercept", example.intercept if example else True)


def baselines(table: Table) -> dict[str, str]:
    def accept(stored: Any) -> dict[str, str]:
        return {
            name: level
            for name, level in dict(stored).items()
            if kind_of(table, name) == "category" and level in table.variables.get(name).levels
        }

    return store().get("baselines", {}, accept)


def row_list(table: Table, key: str) -> list[Hashable]:
    """A stored list of row numbers."""

    def accept(stored: Any) -> list[Hashable]:
        if not isinstance(stored, list) or not all(type(row) is int for row in stored):
            raise ValueError
        kept = [row for row in dict.fromkeys(stored) if row in table.variables.row_numbers]
        if stored and not kept:
            raise ValueError
        return kept

    return store().get(key, [], accept)


def model(table: Table, target: str, features: list[str]) -> Model:
    return Model(
        target,
        tuple(features),
        has_intercept(),
        weights(table),
        store().get("errors", "classical", one_of(COVARIANCES)),
        tuple(baselines(table).items()),
        derived(table),
        tuple(row_list(table, "left_out")),
    )


def check(work: Work, recipe: Derived) -> None:
    """Refuse a new column that is undefined in a row of the fit, or whose name is taken."""
    variables = work.table.variables
    if recipe.name in variables.names:
        raise DataError(f"The table already has a column called {words.code(recipe.name)}.")
    variable = variables.get(recipe.name, (*derived(work.table), recipe))
    variables.refuse_infinite(variable, work.fit.design.receipt.used if work.fitted else None)


def is_new_and_defined(work: Work, recipe: Derived) -> bool:
    try:
        check(work, recipe)
    except DataError:
        return False
    return recipe.name not in work.fit.model.features


def removing(current: Model, recipe: Derived) -> dict[str, Any]:
    return {"derived": [list(astuple(each)) for each in current.derived if each != recipe] or None}


def adding(current: Model, recipe: Derived, as_target: bool = False) -> dict[str, Any]:
    """The changes to the store that define a new column and put it in the model."""
    recipes = [list(astuple(each)) for each in dict.fromkeys([*current.derived, recipe])]
    features = list(dict.fromkeys([*current.features, recipe.name]))
    if as_target:
        features = [name for name in features if name not in (recipe.name, *recipe.inputs)]
    return {"derived": recipes, "features": features, "target": recipe.name if as_target else current.target}
