"""A short Python script that repeats a fit."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from linreg import words
from linreg.data.derived import Derived
from linreg.data.examples import EXAMPLES
from linreg.data.model import Model
from linreg.data.synthetic import NOISE_KINDS, Recipe

_LINE = 100


def _call(start: str, arguments: list[str], keywords: Mapping[str, Any]) -> str:
    """A user's text only ever enters through `repr`."""
    parts = [*arguments, *(f"{name}={value!r}" for name, value in keywords.items())]
    if len(line := f"{start}({', '.join(parts)})") <= _LINE:
        return line
    return "".join([f"{start}(\n", *(f"    {part},\n" for part in parts), ")"])


@dataclass(frozen=True)
class Origin:
    """Where a table came from: in a sentence, and as the statement that makes it again."""

    sentence: str
    statement: str

    @classmethod
    def of_file(cls, name: str, options: Mapping[str, Any]) -> Origin:
        return cls(f"Read from {words.code(name)}.", _call("data = linreg.read", [repr(name)], options))

    @classmethod
    def of_example(cls, key: str) -> Origin:
        example = EXAMPLES[key]
        return cls(f"{example.title}. {example.about} {example.credit}", f"data = linreg.example({key!r})")

    @classmethod
    def of_recipe(cls, recipe: Recipe, step: int) -> Origin:
        keywords = {
            "rows": recipe.rows,
            "coefficients": list(recipe.coefficients),
            "noise": recipe.noise,
            "noise_kind": recipe.noise_kind,
            "seed": recipe.seed,
            **({"collinearity": step, "copy_of": list(recipe.copy_of)} if step else {}),
        }
        truth = words.listing((f"{value:g}".replace("-", "−") for value in recipe.coefficients), 12)
        sentence = (
            f"Synthetic data from seed {recipe.seed}: an intercept of 1, true coefficients {truth}, and "
            f"noise of size {recipe.noise:g} ({NOISE_KINDS[recipe.noise_kind]})."
        )
        return cls(sentence, _call("data = linreg.synthesize", [], keywords))


def _derived(recipe: Derived) -> str:
    power = [f"power={recipe.power!r}"] * (recipe.operation == "power")
    return f"linreg.Derived({', '.join([*map(repr, (recipe.operation, *recipe.inputs)), *power])})"


def script(origin: Origin, model: Model) -> str:
    keywords = {
        "intercept": model.intercept,
        "weights": model.weights,
        "covariance": model.covariance,
        "baselines": dict(model.baselines),
        "leave_out": list(model.leave_out),
    }
    usual: dict[str, Any] = {
        "intercept": True,
        "weights": None,
        "covariance": "classical",
        "baselines": {},
        "leave_out": [],
    }
    arguments = ["data", f"target={model.target!r}", f"features={list(model.features)!r}"]
    if model.derived:
        arguments.append(f"derived=[{', '.join(map(_derived, model.derived))}]")
    if copy := model.near_copy:
        arguments.append(f"near_copy=linreg.NearCopy({list(copy.of)!r}, step={copy.step})")
    fit = _call(
        "fit = linreg.fit",
        arguments,
        {name: value for name, value in keywords.items() if value != usual[name]},
    )
    return f"import linreg\n\n{origin.statement}\n{fit}\nprint(fit)\n"
