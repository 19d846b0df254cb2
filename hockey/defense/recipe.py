"""Turn whatever a user calls a defense into something to build it from."""

import os
from decimal import Decimal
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
    whole_team: bool = False  # as that controller says; a rerun has to know without building it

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
        return Recipe(self.name, self.settings, whole_team=self.whole_team)


OffsetLike = files.PathLike | float | fuzzy.Engine
DefenseLike = OffsetLike | Recipe | Settings | type[Controller] | Controller


def load(
    defense: DefenseLike = "fuzzy", offset: OffsetLike | None = None, predictor: str | None = None
) -> Recipe:
    """`defense` is a name, a settings file, `module:Class`, a class or an instance.

    A number is `static` with that offset, and a fuzzy system or its file is `fuzzy` with those rules.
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
        return Recipe("settings", _settings(to_builtins(defense, enc_hook=_plain), Path("settings")))
    if isinstance(defense, fuzzy.Engine):
        return load("fuzzy", defense)
    if _number(defense) is not None:
        return load("static", defense)  # type: ignore[arg-type]
    if own.is_own(defense):
        built = own.build(defense, defends=True)  # a fault shows now, and not in play
        return Recipe(own.name_of(defense), None, controller=defense, whole_team=bool(built.whole_team))
    if not isinstance(defense, str | os.PathLike) or defense == "":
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
        return load("fuzzy", path)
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


def _plain(value: object) -> object:
    """What Python may put in `Settings`, as a file would hold it."""
    if isinstance(value, fuzzy.System):
        return value.to_dict()
    if isinstance(value, os.PathLike):
        return str(value)
    if isinstance(value, Real):
        return float(value)
    raise InputError(f"settings: cannot use {value!r:.80}")


def _number(given: object) -> float | None:
    if isinstance(given, bool) or not isinstance(given, Real | Decimal | str):
        return None
    try:
        return float(given)
    except (ValueError, OverflowError):
        return None


def _label(offset: OffsetLike) -> str:
    if _number(offset) is not None:
        return str(offset)
    return offset.name if isinstance(offset, fuzzy.Engine) else Path(str(offset)).name


def _one_of(value: str, names: tuple[str, ...], place: str) -> str:
    if value.lower() not in names:
        raise InputError(f'{place}: unknown name "{value}": choose {listing(names, "or")}')
    return value.lower()


def _with_offset(settings: Settings, given: OffsetLike) -> Settings:
    engine = settings.offset if isinstance(settings.offset, str) else "fuzzy"
    if isinstance(given, fuzzy.Engine):
        rules = offsets.checked(fuzzy.System(given.definition), given.name).to_dict()
        is_crisp = not isinstance(given, fuzzy.System)  # as `fuzzy.crisp` makes it
        return replace(settings, offset="crisp" if is_crisp else engine, rules=rules)
    offset, word = str(given), str(given).lower()
    if word in offsets.ENGINES:
        return replace(settings, offset=word)
    if word == "fixed":
        return replace(settings, offset=files.read_toml(offsets.DATA / "static.toml")["offset"])
    if (number := _number(given)) is not None:
        if not 0 <= number <= 1:
            raise InputError(f"offset: {number:g} is not from 0, the tightest gap, to 1, the loosest")
        return replace(settings, offset=number)
    if word not in offsets.TABLES and not Path(offset).suffix:
        choices = listing(("fixed", *offsets.ENGINES, *offsets.TABLES), "or")
        raise InputError(
            f'--offset: unknown name "{offset}": choose {choices}, a number, or a .toml or .fis file'
        )
    return replace(settings, offset=engine, rules=word if word in offsets.TABLES else offset)
