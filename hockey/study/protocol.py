"""A study's file, and the protocol that it comes to: all that has to be alike for two sittings to be pooled."""

import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from hockey import defense as defenses
from hockey import files, tables
from hockey.defense import Recipe
from hockey.errors import InputError, listing, placed
from hockey.game import scenarios
from hockey.game.difficulty import FIXED
from hockey.offense.scripted.play import Play
from hockey.sim import own

VERSION = 1
STARTER = Path(__file__).parent / "data" / "starter.toml"
# The columns of the results that are not questions.
COLUMNS = (
    *("participant", "sitting", "simulated", "interruptions", "place", "defense"),
    *("attacks", "goals", "shots", "passes", "seconds"),
)
_UNNAMED = "Study"  # not the name of its file, which may differ from one machine to the next
_MOST_LINES = 12  # of the welcome, as they fit on its screen

# The lengths of texts are what their screens have room for.
Label = Annotated[str, Meta(max_length=40)]
Name = Annotated[str, Meta(max_length=60)]
Welcome = Annotated[str, Meta(max_length=1500)]
Attacks = Annotated[int, Meta(ge=1, le=100)]  # a sitting's file is written whole at every whistle
WarmUp = Annotated[int, Meta(ge=0, le=100)]
Points = Annotated[int, Meta(ge=2, le=9)]  # one key for each
# Of defenses; more would take a sitting past a quarter of an hour.
_TWO_TO_SIX = Meta(min_length=2, max_length=6)


class Question(files.Section, frozen=True):
    name: Label
    text: Annotated[str, Meta(max_length=200)]
    low: Label = "Strongly disagree"
    high: Label = "Strongly agree"


Questions = Annotated[tuple[Question, ...], Meta(max_length=20)]


class _StudyFile(files.Section, frozen=True):
    defenses: Annotated[tuple[str | float, ...], _TWO_TO_SIX]
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    name: Name = ""
    attacks: Attacks = 15
    warm_up: WarmUp = 6
    scenario: str = "drill"
    difficulty: str = "normal"
    points: Points = 7
    welcome: Welcome = ""
    questions: Questions = ()


class Condition(files.Section, frozen=True):
    name: str
    settings: dict[str, Any] | None  # None for a user's own class


class Protocol(files.Section, frozen=True):
    """It names no file. Settings and play are plain data, so that a report never depends on their formats."""

    name: Name
    defenses: Annotated[tuple[Condition, ...], _TWO_TO_SIX]
    attacks: Attacks
    warm_up: WarmUp
    scenario: dict[str, Any]
    difficulty: str
    points: Points
    welcome: Welcome
    questions: Questions

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.defenses]

    def differences(self, other: "Protocol") -> list[str]:
        """The keys of the study's file in which they differ."""
        return [key for key in self.__struct_fields__ if getattr(self, key) != getattr(other, key)]


class BlindStudy(NamedTuple):
    """A protocol, with what it takes to play it."""

    protocol: Protocol
    recipes: dict[str, Recipe]  # by the names in the protocol
    play: Play


def load(path: files.PathLike, allowed: Collection[str] = ()) -> BlindStudy:
    """A file never makes the program import code: a `module:Class` in it has to be among the `allowed`."""
    path = Path(path)
    given = files.convert(files.plain_keys(files.read_toml(path), path), _StudyFile, path)
    if (difficulty := given.difficulty.strip().lower()) not in FIXED:
        raise InputError(
            f'{path}: difficulty: "{given.difficulty}" is not {listing(FIXED, "or")}; '
            "one that steers would even out the defenses"
        )
    recipes, play = _recipes(given, path, allowed), _play(given, path)
    protocol = Protocol(
        _line(given.name) or _UNNAMED,
        tuple(Condition(name, files.as_json_data(recipe.settings)) for name, recipe in recipes.items()),
        given.attacks,
        given.warm_up,
        files.as_json_data(play),
        difficulty,
        given.points,
        _welcome(given, path),
        _questions(given, path),
    )
    return BlindStudy(protocol, recipes, play)


def _recipes(given: _StudyFile, path: Path, allowed: Collection[str]) -> dict[str, Recipe]:
    recipes: dict[str, Recipe] = {}
    for index, entry in enumerate(str(each).strip() for each in given.defenses):
        place = f"{path}: defenses[{index}]"
        if own.is_own(entry) and entry not in allowed:
            raise InputError(f'{place}: "{entry}" is code; to let it run, add --allow {entry}')
        with placed(place):
            recipe = defenses.load(entry if own.is_own(entry) else _beside(path, entry, defenses.NAMES))
        name = first = _line(recipe.name)
        copies = 1
        while name in recipes:
            copies += 1
            name = f"{first} ({copies})"
        # With no sources, a settings file that is saved in the middle of a sitting changes nothing.
        recipes[name] = replace(recipe, sources=())
    return recipes


def _play(given: _StudyFile, path: Path) -> Play:
    """Only its line-up: the participant does the rest, with the sitting's own luck."""
    with placed(f"{path}: scenario"):
        play = scenarios.load_play(_beside(path, given.scenario.strip(), scenarios.names()))
    if not play.defender_starts():
        raise InputError(f'{path}: scenario: "{given.scenario}" has no defenders to compare')
    attackers = tuple(replace(each, steps=()) for each in play.attackers)
    return replace(play, attackers=attackers, name="", description="", seed=None)


def _beside(path: Path, entry: str, built_in: Collection[str]) -> str:
    """A file is looked for beside the study's, wherever the command is run. A name or a number stays as it is."""
    file = path.parent / entry.replace("\\", "/")  # the study may have been written on Windows
    is_file = file.suffix[1:].isalpha() or file.is_file()
    return str(file) if is_file and entry.lower() not in built_in else entry


def _welcome(given: _StudyFile, path: Path) -> str:
    lines = list(filter(None, map(_line, given.welcome.splitlines())))
    if len(lines) > _MOST_LINES:
        raise InputError(f"{path}: welcome: its screen has room for {_MOST_LINES} lines; join some of them")
    return "\n".join(lines)


def _questions(given: _StudyFile, path: Path) -> tuple[Question, ...]:
    questions = tuple(Question(*map(_line, msgspec.structs.astuple(each))) for each in given.questions)
    taken = set(COLUMNS)
    for index, question in enumerate(questions):
        place = f"{path}: questions[{index}]"
        if not (question.name and question.text):
            raise InputError(f"{place}: needs a name and a text")
        if tables.key(question.name) in taken:
            raise InputError(f'{place}.name: "{question.name}" heads another column; choose another name')
        taken.add(tables.key(question.name))
    return questions


def _line(text: str) -> str:
    """The same, whichever machine's editor saved it."""
    return unicodedata.normalize("NFC", " ".join(text.split()))
