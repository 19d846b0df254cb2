"""Turn what a user calls a defense (a name, a settings file or `module:Class`) into something to build it from."""

import re
import sys
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hockey import files, fuzzy, predict
from hockey.defense import offsets
from hockey.defense.adaptive import Defense
from hockey.defense.settings import Settings
from hockey.errors import InputError, listing
from hockey.sim import Controller

NAMES = ("static", "crisp", "fuzzy", "elite")
_CLASS = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*")


class Recipe(Struct, frozen=True):
    """Complete in itself, with the rules read in: it can be stored, or sent to another process."""

    name: str
    settings: Settings | None  # None for a user's class, which `name` then names
    sources: tuple[str, ...] = ()  # the files that it was read from

    def build(self) -> Controller:
        """A new defense with an empty memory."""
        if self.settings is None:
            return _users_class(self.name)
        if self.settings.recall is None:
            return Defense(self.settings)
        from hockey.defense.elite import Elite  # the only one that needs numpy

        return Elite(self.settings)


def load(defense: str = "fuzzy", offset: str | None = None, predictor: str | None = None) -> Recipe:
    """`offset` is fixed, crisp, fuzzy, skfuzzy, final, initial, a number, or a fuzzy system's file."""
    if _CLASS.fullmatch(defense) and not Path(defense).exists():
        if offset or predictor:
            raise InputError(
                f"{defense}: --offset and --predictor swap parts of a built-in defense or a settings file"
            )
        _users_class(defense)
        return Recipe(defense, None)
    built_in = defense.lower() in NAMES
    path = offsets.DATA / f"{defense.lower()}.toml" if built_in else Path(defense)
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
    settings = files.convert(files.plain_keys(data, path), Settings, path)
    if isinstance(settings.offset, str):
        settings = replace(settings, offset=_one_of(settings.offset, offsets.ENGINES, f"{path}: offset"))
    if isinstance(settings.rules, str):
        table = settings.rules.lower()
        settings = replace(
            settings, rules=table if table in offsets.TABLES else str(path.parent / settings.rules)
        )
    if offset:
        settings = _with_offset(settings, offset)
    place = "--predictor" if predictor else f"{path}: predictor"
    settings = replace(
        settings, predictor=_one_of(predictor or settings.predictor, (*predict.NAMES, "none"), place)
    )

    sources, rules = [str(path)], settings.rules
    if isinstance(rules, str):
        sources.append(str(offsets.DATA / f"{rules}.toml") if rules in offsets.TABLES else rules)
        system = offsets.load_rules(rules)
    else:
        system = offsets.checked(fuzzy.from_dict(rules, f"{path}: rules"), f"{path}: rules")
    name = "+".join(filter(None, [path.stem, offset and Path(offset).name, predictor]))
    return Recipe(name, replace(settings, rules=system.to_dict()), tuple(sources))


def _one_of(value: str, names: tuple[str, ...], place: str) -> str:
    if value.lower() not in names:
        raise InputError(f'{place}: unknown name "{value}": choose {listing(names, "or")}')
    return value.lower()


def _with_offset(settings: Settings, offset: str) -> Settings:
    word = offset.lower()
    if word in offsets.ENGINES:
        return replace(settings, offset=word)
    if word == "fixed":
        return replace(settings, offset=files.read_toml(offsets.DATA / "static.toml")["offset"])
    if re.fullmatch(r"-?\d*\.?\d+", word):
        return replace(settings, offset=files.convert({"offset": float(word)}, Settings, "--offset").offset)
    if word not in offsets.TABLES and not Path(offset).suffix:
        choices = listing(("fixed", *offsets.ENGINES, *offsets.TABLES), "or")
        raise InputError(
            f'--offset: unknown name "{offset}": choose {choices}, a number, or a .toml or .fis file'
        )
    engine = settings.offset if isinstance(settings.offset, str) else "fuzzy"
    return replace(settings, offset=engine, rules=word if word in offsets.TABLES else offset)


def _users_class(name: str) -> Controller:
    module, _, attribute = name.partition(":")
    if "" not in sys.path:  # as with `python -m`, a file in the current folder can be named
        sys.path.append("")
    try:
        kind = getattr(import_module(module), attribute)
        controller = kind() if isinstance(kind, type) and issubclass(kind, Controller) else None
    except (Exception, SystemExit) as error:
        raise InputError(f"{name}: cannot load it: {type(error).__name__}: {error}") from error
    if controller is None:
        raise InputError(f"{name}: must be a subclass of hockey.sim.Controller")
    controller.defends = True
    return controller
