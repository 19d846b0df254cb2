"""The offset controllers: distance and heat, both 0..1, to an offset of 0..1."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from hockey import fuzzy
from hockey.defense.settings import Settings
from hockey.errors import InputError

DATA = Path(__file__).parent / "data"
TABLES = ("final", "initial")
ENGINES = ("fuzzy", "crisp", "skfuzzy")

Offset = Callable[[float, float], float]


def load_rules(name: str | Path) -> fuzzy.System:
    """One of the paper's tables by name, or a user's file."""
    return checked(fuzzy.load(DATA / f"{name}.toml" if name in TABLES else name), name)


def checked(system: fuzzy.System, source: object) -> fuzzy.System:
    if (len(system.inputs), len(system.outputs)) != (2, 1):
        raise InputError(
            f"{source}: an offset system needs two inputs (distance, then heat) and one output; "
            f"this has {len(system.inputs)} and {len(system.outputs)}"
        )
    return system


def in_units(system: fuzzy.Engine, distance: float, heat: float) -> tuple[float, float]:
    """The inputs as the system takes them: its ranges stand for 0..1, whatever they are."""
    first, second = system.inputs
    return first.low + distance * (first.high - first.low), second.low + heat * (second.high - second.low)


def rules_of(settings: Settings) -> fuzzy.System:
    return _rules(msgspec.json.encode(settings.rules))


@lru_cache(maxsize=16)  # a system keeps no state, and takes as long to build as a short attack to play
def _rules(rules: bytes) -> fuzzy.System:
    data = msgspec.json.decode(rules)
    return load_rules(data) if isinstance(data, str) else checked(fuzzy.from_dict(data, "rules"), "rules")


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


def _fixed(offset: float, distance: float, heat: float) -> float:
    return offset


def _rescaled(engine: Offset, system: fuzzy.Engine, distance: float, heat: float) -> float:
    low, high = system.outputs[0].low, system.outputs[0].high
    return (engine(*in_units(system, distance, heat)) - low) / (high - low)
