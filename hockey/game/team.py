"""A scouted team: its habits as a file, to pre-train a defense or to attack in its style."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from hockey import files
from hockey.defense.situation import shot_or_pass
from hockey.errors import InputError
from hockey.game.attacks import Attack, Move
from hockey.predict.situational import Situational
from hockey.sim import zones

VERSION = 1
SIZE_LIMIT = 20_000_000  # bytes; a season of one team takes about 60,000

Zone = Annotated[int, Meta(ge=min(zones.ZONES), le=max(zones.ZONES))]
NUMBERS = {name: zone for zone, name in zones.NAMES.items()}


class Habit(Struct, frozen=True, forbid_unknown_fields=True):
    """How often the team made one move."""

    action: Literal["carry", "pass", "shoot"]
    origin: Zone
    target: Zone | None
    at_once: bool
    count: Annotated[int, Meta(ge=1, le=10**12)]

    @property
    def move(self) -> Move:
        target = zones.NAMES[self.target] if self.target else ""
        return Move(self.action, zones.NAMES[self.origin], target, self.at_once)


class ScoutedTeam(Struct, forbid_unknown_fields=True):
    name: str
    games: int
    history: dict[
        Zone, Annotated[str, Meta(pattern=r"^[SP]*\Z")]
    ]  # each zone's shots and passes, oldest first
    habits: list[Habit]
    situational: dict[str, Any]  # the predictor's state after all its games
    version: int = VERSION

    def predictor(self) -> Situational:
        """A new `situational` predictor that has seen the team's games."""
        predictor = shot_or_pass()
        predictor.restore(self.situational, "situational")
        return predictor

    def choose(self, zone: int, random: Random) -> Move | None:
        """A move as the team would make it from a zone; None if it was never seen there."""
        habits = [habit for habit in self.habits if habit.origin == zone]
        return random.choices(habits, [habit.count for habit in habits])[0].move if habits else None

    def save(self, path: files.PathLike) -> None:
        files.write(path, msgspec.json.encode(self) + b"\n")


def habits(attacks: Iterable[Attack]) -> list[Habit]:
    counts = Counter(step.move for attack in attacks for step in attack.steps)
    return [
        Habit(move.action, NUMBERS[move.origin], NUMBERS.get(move.target), move.at_once, count)  # type: ignore[arg-type]
        for move, count in counts.most_common()
    ]


def load_team(path: files.PathLike) -> ScoutedTeam:
    text = files.read_text(path, SIZE_LIMIT)
    try:
        data = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a scouted team: {error}") from error
    if data.get("version") != VERSION:
        raise InputError(f"{path}: version: expected a scouted team of version {VERSION}; scout it again")
    try:
        team = msgspec.json.decode(text, type=ScoutedTeam)
        team.predictor()
    except (msgspec.DecodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from error
    return team
