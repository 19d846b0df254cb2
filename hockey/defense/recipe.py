"""Turn whatever a user calls a defense into something to build it from."""

import os
import re
from numbers import Real
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey import files, fuzzy, predict
from hockey.defense import offsets
from hockey.defense.adaptive import Defense
from hockey.defense.settings import Settings
from hockey.errors import InputError, listing
from hockey.sim import Controller, own

NAMES = ("static", "crisp", "fuzzy", "elite")


class Recipe(Struct, frozen=True):
    """Complete in itself, with the rules read in: it can be sent to another process."""

    name: str
    settings: Settings | None  # None for a user's own controller...
    sources: tuple[str, ...] = ()  # the files that it was read from
    controller: Any = None  # ...which is this: `module:Class`, a class or an instance

    def build(self) -> Controller:
        """A new defense."""
        if self.settings is None:
            return own.build(self.controller, defends=True)
        if self.settings.recall is None:
            return Defense(self.settings)
        from hockey.defense.elite import Elite  # the only one that needs numpy

        return Elite(self.settings)

    def stored(self) -> "Recipe":
        """For a recording, which names no file and holds no code."""
        return Recipe(self.name, self.settings)


OffsetLike = files.PathLike | float | fuzzy.System
DefenseLike = OffsetLike | Recipe | Settings | type[Controller] | Controller


def load(
    defense: DefenseLike = "fuzzy", offset: OffsetLike | None = None, predictor: str | None = None
) -> Recipe:
    """`defense` is a name, a settings file, `module:Class`, a class or an instance.

    A number is `static` with that offset, and a fuzzy system is `fuzzy` with those rules.
    `offset` is fixed, crisp, fuzzy, skfuzzy, final, initial, a number, a fuzzy system, or its file.
    """
    recipe = _find(defense)
    if (settings := recipe.settings) is None:
        if offset is not None or predictor:
            raise InputError(
                f"{recipe.name}: --offset and --predictor swap parts of a built-in defense or a settings file"
            )
        return recipe
    if offset is not None:
        settings = _with_offset(settings, offset)
    place = (
        "--predictor" if predictor else f"{recipe.sources[0] if recipe.sources else recipe.name}: predictor"
    )
    predictor_name = _one_of(str(predictor or settings.predictor), (*predict.NAMES, "none"), place)
    sources, rules = recipe.sources, settings.rules
    if isinstance(rules, str):
        sources += (str(offsets.DATA / f"{rules}.toml") if rules in offsets.TABLES else rules,)
        system = offsets.load_rules(rules)
    else:
        place = f"{sources[0] if sources else recipe.name}: rules"
        system = offsets.checked(fuzzy.from_dict(rules, place), place)
    name = "+".join(filter(None, [recipe.name, None if offset is None else _label(offset), predictor]))
    return Recipe(name, replace(settings, rules=system.to_dict(), predictor=predictor_name), sources)


def _find(defense: object) -> Recipe:
    if isinstance(defense, Recipe):
        return defense
    if isinstance(defense, Settings):
        return Recipe("settings", _settings(to_builtins(defense), Path("settings")))
    if isinstance(defense, fuzzy.System):
        return load("fuzzy", defense)
    if isinstance(defense, Real) or (isinstance(defense, str) and _is_number(defense)):
        return load("static", str(defense))
    if own.is_own(defense):
        recipe = Recipe(own.name_of(defense), None, controller=defense)
        recipe.build()  # so that a fault shows now
        return recipe
    if not isinstance(defense, str | os.PathLike):
        raise InputError(
            f"{defense!r:.80} is no defense: give a name, a number, a file, a fuzzy system, or a Controller"
        )
    word = str(defense).lower()
    path = offsets.DATA / f"{word}.toml" if word in NAMES else Path(defense)
    if not path.suffix and not path.exists():
        raise InputError(
            f'unknown defense "{defense}": choose {listing(NAMES, "or")}, a TOML file, or module:Class'
        )
    if path.suffix.lower() == ".py":
        raise InputError(f"{path}: name the class in it, as in --defense {path.stem}:MyDefense")
    if path.suffix.lower() == ".fis" or "inputs" in (data := files.read_toml(path)):
        raise InputError(
            f'{path}: is a fuzzy system: give it as --offset, or as rules = "{path.name}" in a settings file'
        )
    if not data:
        raise InputError(f"{path}: holds no settings; for the defaults, use --defense fuzzy")
    return Recipe(path.stem, _settings(data, path), (str(path),))


def _settings(data: dict[str, Any], path: Path) -> Settings:
    settings = files.convert(files.plain_keys(data, path), Settings, path)
    if isinstance(settings.offset, str):
        settings = replace(settings, offset=_one_of(settings.offset, offsets.ENGINES, f"{path}: offset"))
    if isinstance(settings.rules, str):
        table = settings.rules.lower()
        settings = replace(
            settings, rules=table if table in offsets.TABLES else str(path.parent / settings.rules)
        )
    return settings


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"-?\d*\.?\d+(e-?\d+)?", word))


def _label(offset: OffsetLike) -> str:
    return offset.name if isinstance(offset, fuzzy.System) else Path(str(offset)).name


def _one_of(value: str, names: tuple[str, ...], place: str) -> str:
    if value.lower() not in names:
        raise InputError(f'{place}: unknown name "{value}": choose {listing(names, "or")}')
    return value.lower()


def _with_offset(settings: Settings, given: OffsetLike) -> Settings:
    engine = settings.offset if isinstance(settings.offset, str) else "fuzzy"
    if isinstance(given, fuzzy.System):
        return replace(settings, offset=engine, rules=offsets.checked(given, given.name).to_dict())
    offset, word = str(given), str(given).lower()
    if word in offsets.ENGINES:
        return replace(settings, offset=word)
    if word == "fixed":
        return replace(settings, offset=files.read_toml(offsets.DATA / "static.toml")["offset"])
    if _is_number(word):
        return replace(settings, offset=files.convert({"offset": float(word)}, Settings, "--offset").offset)
    if word not in offsets.TABLES and not Path(offset).suffix:
        choices = listing(("fixed", *offsets.ENGINES, *offsets.TABLES), "or")
        raise InputError(
            f'--offset: unknown name "{offset}": choose {choices}, a number, or a .toml or .fis file'
        )
    return replace(settings, offset=engine, rules=word if word in offsets.TABLES else offset)
