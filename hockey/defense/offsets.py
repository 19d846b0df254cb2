"""The offset controllers: the rules' inputs, each from 0 to 1, to an offset from 0 to 1."""

import warnings
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hockey import fuzzy
from hockey.defense import inputs
from hockey.defense.settings import Settings
from hockey.errors import InputError, listing
from hockey.fuzzy.rules import Clause, Condition, Rule

DATA = Path(__file__).parent / "data"
TABLES = ("final", "initial")
ENGINES = ("fuzzy", "crisp", "skfuzzy")

Offset = Callable[..., float]  # takes the inputs in the order of the rules


def load_rules(name: str | Path) -> fuzzy.System:
    """One of the paper's tables by name, or a user's file."""
    return _with_one_output(fuzzy.load(DATA / f"{name}.toml" if name in TABLES else name), name)


def _with_one_output(system: fuzzy.System, source: object) -> fuzzy.System:
    if len(system.outputs) != 1:
        raise InputError(f"{source}: an offset system needs one output; this has {len(system.outputs)}")
    return system


def fed(
    system: fuzzy.Engine, known: Collection[str] = inputs.INPUTS, source: object = "rules"
) -> tuple[str, ...]:
    """The known input that each of the system's own is fed."""
    return inputs.bind([each.name for each in system.inputs], known, source)


def with_rules_read(settings: Settings, known: Collection[str], source: object) -> Settings:
    """The rules are checked and put in place, so that the settings need no other file. `source` holds the settings."""
    rules: object = settings.rules
    if isinstance(rules, str | Path):
        system, source = load_rules(rules), rules
    else:
        source = f"{source}: rules"
        system = rules if isinstance(rules, fuzzy.System) else fuzzy.from_dict(rules, source)
    names = [each.name for each in _with_one_output(system, source).inputs]
    if inputs.goes_by_position(names, known):
        warnings.warn(
            f"{source}: the inputs {listing(names):.400} go by position, as distance and heat. "
            f"To go by name, use {listing(known, 'or')}",
            stacklevel=1,
        )
    places = [list(known).index(name) for name in fed(system, known, source)]
    return replace(settings, rules=_sorted(system.to_dict(), places))


def _sorted(data: dict[str, Any], places: list[int]) -> dict[str, Any]:
    """With its inputs in one order, a system plays, plots and tunes the same however its file lists them."""
    order = sorted(range(len(places)), key=places.__getitem__)
    data["inputs"] = [data["inputs"][index] for index in order]
    for each in data["outputs"][0]["sets"]:
        if "linear" in each:
            *factors, constant = each["linear"]
            each["linear"] = [*(factors[index] for index in order), constant]
    return data


def as_in_version_1(settings: Settings) -> Settings:
    """Version 0.1 fed any rules distance and then heat. These are the same rules, under names that say so."""
    system = rules_of(settings)
    names = dict(zip((each.name for each in system.inputs), inputs.PAPERS, strict=True))

    def renamed(condition: Condition) -> Condition:
        if isinstance(condition, Clause):
            return condition._replace(variable=names[condition.variable])
        return condition._replace(parts=tuple(map(renamed, condition.parts)))

    data = system.to_dict()
    data["inputs"] = [each | {"name": names[each["name"]]} for each in data["inputs"]]
    data["rules"] = [
        str(Rule(renamed(each.condition), each.conclusions, each.weight)) for each in system.rules
    ]
    return replace(settings, rules=data)


def in_units(system: fuzzy.Engine, *shares: Any) -> list[Any]:
    """The inputs as the system takes them: each one's range stands for 0 to 1, whatever it is."""
    return [
        each.low + share * (each.high - each.low) for each, share in zip(system.inputs, shares, strict=True)
    ]


def rules_of(settings: Settings) -> fuzzy.System:
    return _rules(msgspec.json.encode(settings.rules))


@lru_cache(maxsize=16)  # a system keeps no state, and takes as long to build as a short attack to play
def _rules(rules: bytes) -> fuzzy.System:
    data = msgspec.json.decode(rules)
    if isinstance(data, str):
        return load_rules(data)
    return _with_one_output(fuzzy.from_dict(data, "rules"), "rules")


def explainer(settings: Settings) -> fuzzy.Engine | None:
    """What can say how the offset came about; a fixed one needs no telling."""
    if not isinstance(settings.offset, str):
        return None
    return fuzzy.crisp(rules_of(settings)) if settings.offset == "crisp" else rules_of(settings)


def build(settings: Settings) -> Offset:
    """Never a lambda: a defense has to pickle."""
    system = explainer(settings)
    if system is None:
        return partial(_fixed, float(settings.offset))
    engine: Offset = fuzzy.skfuzzy_engine(rules_of(settings)) if settings.offset == "skfuzzy" else system
    if all((each.low, each.high) == (0, 1) for each in system.inputs + system.outputs):
        return engine
    return partial(_rescaled, engine, system)


def _fixed(offset: float, *shares: float) -> float:
    return offset


def _rescaled(engine: Offset, system: fuzzy.Engine, *shares: float) -> float:
    low, high = system.outputs[0].low, system.outputs[0].high
    return (engine(*in_units(system, *shares)) - low) / (high - low)
