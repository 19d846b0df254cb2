"""An attacker as a TOML file: moves or plays that take turns. docs/experiments.md gives the format."""

from random import Random
from typing import Annotated, Any

from msgspec import Meta, json
from msgspec.structs import asdict, replace

from hockey import files
from hockey.errors import InputError, one_of
from hockey.offense.human import BUTTONS
from hockey.offense.people import TakingTurns
from hockey.offense.people.fingers import LEVELS, Level
from hockey.offense.people.habits import WAYS, Habit
from hockey.offense.people.person import Attack
from hockey.offense.people.policy import Policy
from hockey.offense.people.sequence import KeySequence
from hockey.offense.player import Player
from hockey.offense.scripted import play as plays
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.simulated import Simulated
from hockey.sim import Controller

VERSION = 1
MOST_TURNS = 100


class SavedHabit(Habit, frozen=True, tag="habit", tag_field="kind", forbid_unknown_fields=True):
    """A habit, as a file holds it."""


Turn = SavedHabit | KeySequence | Policy


class SavedAttacker(files.Section, frozen=True):
    """It has either `moves`, for a simulated person of that `level`, or scripted `plays`."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    name: Annotated[str, Meta(max_length=200)] = ""
    level: str = "skilled"
    moves: Annotated[tuple[Turn, ...], Meta(max_length=MOST_TURNS)] = ()
    plays: Annotated[tuple[Play, ...], Meta(max_length=MOST_TURNS)] = ()

    def build(self, rng: Random) -> Player:
        return (
            _Rotating(LEVELS[self.level], rng, self.moves) if self.moves else _RotatingPlays(rng, self.plays)
        )

    def to_toml(self) -> str:
        data = json.decode(json.encode(self))  # with lists for tuples
        for unused in ("plays",) if self.moves else ("moves", "level"):
            del data[unused]
        return files.toml_text(data)


class _Rotating(TakingTurns):
    def __init__(self, level: Level, rng: Random, moves: tuple[Turn, ...]) -> None:
        super().__init__(level, rng)
        self._moves, self._taken = moves, 0

    def take_turn(self) -> Attack:
        self._taken += 1
        return self._moves[(self._taken - 1) % len(self._moves)].play


class _RotatingPlays(Simulated):
    """Each to the inch, as a single play is."""

    def __init__(self, rng: Random, plays: tuple[Play, ...]) -> None:
        super().__init__(rng)
        self._plays, self._taken = plays, 0

    def choose(self) -> Play:
        self._taken += 1
        return self._plays[(self._taken - 1) % len(self._plays)]

    def next(self, play: Play | None = None) -> tuple[Play, Controller | None]:
        return self.choose(), None


def is_saved(data: dict[str, Any]) -> bool:
    """Whether parsed TOML is meant as one, rather than as a play."""
    return bool({"moves", "plays", "level"} & set(map(str.lower, data)))


def parse(data: dict[str, Any], source: object) -> SavedAttacker:
    """Check an attacker's data and settle its spellings. Errors begin with `source`."""
    data = files.plain_keys(data, source)
    saved = files.convert(data, SavedAttacker, source)
    if bool(saved.moves) == bool(saved.plays):
        raise InputError(f"{source}: needs either [[moves]] or [[plays]], and not both")
    return replace(
        saved,
        level=one_of(saved.level, LEVELS, f"{source}: level"),
        moves=tuple(_move(move, f"{source}: moves[{n}]") for n, move in enumerate(saved.moves)),
        plays=tuple(
            plays.parse(each, f"{source}: plays[{n}]") for n, each in enumerate(data.get("plays", ()))
        ),
    )


def _move(move: Turn, place: str) -> Turn:
    if isinstance(move, KeySequence):
        presses = (
            replace(
                press, hold=tuple(one_of(key, BUTTONS, f"{place}.presses[{n}].hold") for key in press.hold)
            )
            for n, press in enumerate(move.presses)
        )
        return replace(move, presses=tuple(presses))
    if isinstance(move, SavedHabit):
        if move.wing not in (1, -1):
            raise InputError(f"{place}.wing: is {move.wing}: give 1 for the left, or -1 for the right")
        for key, value in asdict(move).items():
            if isinstance(value, float) and not 0 <= value <= 1:
                raise InputError(f"{place}.{key}: {value:g} is not from 0 to 1")
        return replace(move, way=one_of(move.way, WAYS, f"{place}.way"))
    return move
