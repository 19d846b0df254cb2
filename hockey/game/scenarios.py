"""Find a scenario, a play or a match, by its built-in name or its path."""

import re
from functools import cache
from importlib import resources
from pathlib import Path

from hockey import files
from hockey.errors import InputError, listing
from hockey.game.match import matchup
from hockey.game.match.matchup import Matchup
from hockey.offense.scripted import play
from hockey.offense.scripted.play import Play

_FOLDER = Path(str(resources.files("hockey.scenarios")))


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def built_in(scenario: files.PathLike) -> Path | None:
    """The file of a built-in scenario, however its name was typed."""
    name = str(scenario).lower().replace("_", "-").replace(" ", "-")
    name = re.sub(r"^(\d)-?(?:on|vs?)-?(\d)$", r"\1v\2", name)
    return _FOLDER / f"{name}.toml" if name in names() else None


def load(scenario: files.PathLike) -> Play | Matchup:
    """A file with a `home` or `away` table is a match."""
    path = built_in(scenario) or Path(scenario)
    if str(scenario).lower() == "ladder" and not path.exists():
        raise InputError("the ladder is played in the window: use `hockey play ladder`")
    if not path.suffix and not path.exists():
        raise InputError(
            f'unknown scenario "{scenario}": give a TOML file, or one of {listing(names(), "or")}'
        )
    data = files.plain_keys(files.read_toml(path), path)
    if "aim" in data:
        raise InputError(f"{path}: is a round of a ladder, which only `hockey play` opens")
    if {"home", "away"} & set(map(str.lower, data)):
        return matchup.parse(data, path, path.stem, path.parent)
    return play.parse(data, path, path.stem)


def load_play(scenario: files.PathLike) -> Play:
    if not isinstance(found := load(scenario), Play):
        raise InputError(
            f"{scenario}: is a match, and only a play will do here, such as {listing(scripted(), 'or')}"
        )
    return found


def load_match(scenario: files.PathLike) -> Matchup:
    if not isinstance(found := load(scenario), Matchup):
        raise InputError(
            f"{scenario}: is a play, and only a match will do here, such as {listing(matches(), 'or')}"
        )
    return found


@cache
def _all_built_in() -> dict[str, Play | Matchup]:
    return {name: load(name) for name in names()}


def plays() -> dict[str, Play]:
    return {name: each for name, each in _all_built_in().items() if isinstance(each, Play)}


def scripted() -> dict[str, Play]:
    """The built-in plays that run by themselves."""
    return {name: each for name, each in plays().items() if each.scripted}


def matches() -> dict[str, Matchup]:
    return {name: each for name, each in _all_built_in().items() if isinstance(each, Matchup)}
