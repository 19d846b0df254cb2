"""Turn whatever a user calls a defense into something to build it from."""

import os
from collections.abc import Collection
from decimal import Decimal
from numbers import Real
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey import files, fuzzy, predict
from hockey.defense import offsets
from hockey.defense.adaptive import Defense
from hockey.defense.inputs import INPUTS, known_to
from hockey.defense.settings import Settings
from hockey.errors import InputError, listing, one_of
from hockey.sim import Controller, own

NAMES = ("static", "crisp", "fuzzy", "elite")
# What `Recipe.save` adds to the settings: the user's class that they belong to, and the settings before tuning.
_MADE_FOR, _TUNED_FROM = "made_for", "tuned_from"


class Recipe(Struct, frozen=True):
    """Complete in itself, with the rules read in: it can be sent to another process."""

    name: str
    settings: Settings | None  # None for a user's own controller...
    sources: tuple[str, ...] = ()  # the files that it was read from
    controller: Any = None  # ...which is this: `module:Class`, a class or an instance
    whole_team: bool = False  # as that controller says; a rerun has to know without building it
    tuned_from: Settings | None = None  # the settings that `tune` started with, for `compare`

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

    def adjustable(self) -> Defense:
        """A new defense, for a caller that needs it to have settings."""
        if not isinstance(built := self.build(), Defense):
            raise InputError(
                f"{self.name}: has no offset, predictor or settings to swap or tune; "
                "for those, subclass hockey.defense.Defense"
            )
        return built

    def with_settings(self, settings: Settings) -> "Recipe":
        """The same tree and inputs, with other settings."""
        if self.settings is not None:
            return replace(self, settings=settings)
        configured = self.adjustable()
        configured.configure(settings)
        return replace(self, controller=configured)

    def save(self, path: files.PathLike, force: bool = True) -> None:
        """Write its settings, with the rules in place, for `load`."""
        data = _table(self.settings or self.adjustable().settings)
        if self.settings is None:
            data = {_MADE_FOR: own.name_of(self.controller), **data}
        if self.tuned_from:
            data[_TUNED_FROM] = _table(self.tuned_from)
        files.write(path, files.toml_text(data), force)


OffsetLike = files.PathLike | float | fuzzy.Engine
DefenseLike = OffsetLike | Recipe | Settings | type[Controller] | Controller


def load(
    defense: DefenseLike = "fuzzy",
    offset: OffsetLike | None = None,
    predictor: str | None = None,
    settings: files.PathLike | Settings | None = None,
) -> Recipe:
    """`defense` is a name, a settings file, `module:Class`, a class or an instance.

    A number is `static` with that offset, and a fuzzy system or its file is `fuzzy` with those rules.
    `offset` is fixed, crisp, fuzzy, skfuzzy, final, initial, a number, a fuzzy system, or its file.
    `settings` go to a subclass of `Defense`; so do those of `module:Class+settings.toml`.
    """
    if isinstance(defense, str) and settings is None:
        kind, plus, file = defense.partition("+")
        if plus and own.is_own(kind):
            defense, settings = kind, file
    recipe = _find(defense)
    is_complete = recipe is defense or recipe.settings is None
    if is_complete and offset is None and not predictor and settings is None:
        return recipe
    system = next((each for each in (offset, settings, defense) if isinstance(each, fuzzy.Engine)), None)
    if recipe.settings is None:
        return _own_with(recipe, offset, predictor, settings, system)
    if settings is not None:
        raise InputError(f"{recipe.name}: only a class of your own takes settings; load them as the defense")
    return _completed(recipe, recipe.settings, offset, predictor, INPUTS, system)


def _own_with(
    recipe: Recipe,
    offset: OffsetLike | None,
    predictor: str | None,
    given: object,
    system: fuzzy.Engine | None,
) -> Recipe:
    built = recipe.adjustable()
    settings = built.settings
    if given is not None:
        found = _find(given, for_own_class=True)
        if found.settings is None:
            raise InputError(f"{found.name}: is a class, where settings are needed")
        if found.settings.recall and not _is_elite(built):
            raise InputError(
                f"{found.name}: has a [recall] table, which only elite uses, and {recipe.name} does not"
            )
        settings = found.settings
        recipe = replace(
            recipe, name=f"{recipe.name}+{found.name}", sources=found.sources, tuned_from=found.tuned_from
        )
    done = _completed(recipe, settings, offset, predictor, known_to(built), system)
    return replace(done, settings=None).with_settings(done.settings or settings)


def _is_elite(defense: Defense) -> bool:
    from hockey.defense.elite import Elite

    return isinstance(defense, Elite)


def _completed(
    recipe: Recipe,
    settings: Settings,
    offset: OffsetLike | None,
    predictor: str | None,
    known: Collection[str],
    system: fuzzy.Engine | None,
) -> Recipe:
    """With the parts swapped, the names checked and the rules read in. `system` is the rules, if given as an object."""
    if offset is not None:
        settings = _with_offset(settings, offset)
    sources, holder = recipe.sources, recipe.sources[0] if recipe.sources else recipe.name
    place = "--predictor" if predictor else f"{holder}: predictor"
    predictor_name = one_of(str(predictor or settings.predictor), (*predict.NAMES, "none"), place)
    if isinstance(rules := settings.rules, str):
        sources += (str(offsets.DATA / f"{rules}.toml") if rules in offsets.TABLES else rules,)
    if system:
        holder = system.name or "the fuzzy system that was given"
    settings = offsets.with_rules_read(settings, known, holder)
    name = "+".join(filter(None, [recipe.name, None if offset is None else _label(offset), predictor]))
    return replace(recipe, name=name, settings=replace(settings, predictor=predictor_name), sources=sources)


def _find(defense: object, for_own_class: bool = False) -> Recipe:
    """Unless it is given as a recipe, its rules are not yet read or checked."""
    if isinstance(defense, Recipe):
        return defense
    if isinstance(defense, Settings):
        return Recipe("settings", _settings(to_builtins(defense, enc_hook=_plain), Path("settings")))
    if isinstance(defense, fuzzy.Engine):
        return _built_in("fuzzy", defense)
    if _number(defense) is not None:
        return _built_in("static", defense)  # type: ignore[arg-type]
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
        return _built_in("fuzzy", path)
    if not data:
        raise InputError(f"{path}: holds no settings; for the defaults, use --defense fuzzy")
    if (kind := data.pop(_MADE_FOR, None)) and not for_own_class:
        # A file that is passed around must not be able to run code, so the class is never loaded from here.
        raise InputError(
            f"{path}: was made for a class, which has to be named: --defense {kind!s:.200}+{path}"
        )
    before = data.pop(_TUNED_FROM, None)
    tuned_from = None if before is None else _settings(before, path, f"{path}: {_TUNED_FROM}")
    return Recipe(path.stem, _settings(data, path), (str(path),), tuned_from=tuned_from)


def _built_in(name: str, offset: OffsetLike) -> Recipe:
    recipe = _find(name)
    settings = _with_offset(recipe.settings or Settings(), offset)
    return replace(recipe, name=f"{name}+{_label(offset)}", settings=settings)


def _settings(data: object, path: Path, place: str = "") -> Settings:
    place = place or str(path)
    settings = files.convert(files.plain_keys(data, place), Settings, place)
    if isinstance(settings.offset, str):
        settings = replace(settings, offset=one_of(settings.offset, offsets.ENGINES, f"{place}: offset"))
    if isinstance(settings.rules, str):
        table = settings.rules.lower()
        settings = replace(
            settings, rules=table if table in offsets.TABLES else str(path.parent / settings.rules)
        )
    return settings


def _table(settings: Settings) -> dict[str, Any]:
    """TOML has no null."""
    return {key: each for key, each in to_builtins(settings).items() if each is not None}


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


def _holds_settings(data: dict[str, Any]) -> bool:
    return "inputs" not in data and not data.keys().isdisjoint({"offset", "predictor", "heat", "gap"})


def _with_offset(settings: Settings, given: OffsetLike) -> Settings:
    engine = settings.offset if isinstance(settings.offset, str) else "fuzzy"
    if isinstance(given, fuzzy.Engine):
        rules = fuzzy.System(given.definition).to_dict()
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
    if word.endswith(".toml") and _holds_settings(files.read_toml(offset)):
        raise InputError(f"{offset}: holds a defense's settings, not rules alone: give it as --defense")
    return replace(settings, offset=engine, rules=word if word in offsets.TABLES else offset)
