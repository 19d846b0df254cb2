"""A scouted team: its habits as a file, to pre-train a defense or to attack in its style."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, log
from random import Random
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from hockey import files
from hockey.defense import Recipe, Settings
from hockey.defense.memory import ZoneMemory
from hockey.defense.situation import shot_or_pass
from hockey.errors import InputError, placed
from hockey.game.attacks import NUMBERS, Move, PlayedMove
from hockey.game.playbook import MovePlayer, at_random
from hockey.offense.ai.style import Routine, Style
from hockey.predict.situational import Situational
from hockey.sim import zones
from hockey.sim.rink import GOAL_LINE, Point

VERSION = 1
SIZE_LIMIT = 20_000_000  # bytes; a season of one team takes about 60,000
LESSONS = 5_000  # the latest actions that a defense is taught: about twenty games
USUAL_ODDS = 0.4  # shots for each pass in the zone, in real games
LOPSIDED = 0.6  # a share that makes a wing a favorite, or a way to shoot a set play

Wing = Literal["left", "right", "both"]
Zone = Annotated[int, Meta(ge=min(zones.ZONES), le=max(zones.ZONES))]


class ScoutedHabit(Struct, frozen=True, forbid_unknown_fields=True):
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
    # Each zone's shots and passes, oldest first
    history: dict[Zone, Annotated[str, Meta(pattern=r"^[SP]*\Z")]]
    habits: list[ScoutedHabit]
    situational: dict[str, Any]  # the predictor's state after all its games
    version: int = VERSION

    def predictor(self) -> Situational:
        """A new `situational` predictor that has seen the team's games."""
        predictor = shot_or_pass()
        predictor.restore(self.situational, "situational")
        return predictor

    def memory(self, recipe: Recipe) -> dict[str, Any]:
        """What that defense would know from watching the team: for `import_memory`, or a `Session`."""
        defense = recipe.build()
        if not defense.shares_memory:
            raise InputError("--pretrain: only a built-in defense or a settings file has a memory to train")
        share = LESSONS / max(sum(map(len, self.history.values())), LESSONS)
        recent = {zone: history[-ceil(len(history) * share) :] for zone, history in self.history.items()}
        # The zones take turns in proportion to their use, so that the busy ones end up hot.
        lessons = [
            ((index + 0.5) / len(history), zone, action)
            for zone, history in recent.items()
            for index, action in enumerate(history)
        ]
        settings = recipe.settings or Settings()
        taught = ZoneMemory(settings.heat, settings.predictor)
        for _, zone, action in sorted(lessons):
            taught.learn(zone, action, None)
        state = (defense.export_memory() or {}) | taught.state()
        if "situational" in state:  # it keeps its own settings
            state["situational"]["learned"]["rows"] = self.predictor().state()["learned"]["rows"]
        return state

    def choose(self, history: Sequence[Move], legal: Sequence[Move], rng: Random) -> Move:
        """One of the legal moves, as often as the team made it."""
        counts = {habit.move: habit.count for habit in self.habits}
        weights = [counts.get(move, 0) for move in legal]
        if not any(weights):  # it was never seen here: make for where it plays, or else do anything
            used = _by_origin(habit for habit in self.habits if habit.action != "carry")
            weights = [used[NUMBERS[move.target]] if move.action == "carry" else 0 for move in legal]
        return rng.choices(legal, weights)[0] if any(weights) else at_random(history, legal, rng)

    def attacker(self) -> MovePlayer:
        """Steers the attackers of any drill by the team's habits."""
        return MovePlayer(self.choose)

    def style(self) -> Style:
        """The nearest style for a match: its taste for shooting, its wing, and a set play if it has one."""
        acts = [habit for habit in self.habits if habit.action != "carry"]
        shots = _by_origin(habit for habit in acts if habit.action == "shoot")
        used = _by_origin(acts)
        odds = (shots.total() + USUAL_ODDS) / (used.total() - shots.total() + 1)
        shoot = min(max(0.5 + log(odds / USUAL_ODDS, 16), 0.0), 1.0)  # from 0 to 1, eagerness grows 16-fold
        left, right = (sum(used[zone] for zone in zones.ZONES[column::3]) for column in (0, 2))
        margin = (LOPSIDED - 0.5) * 2 * used.total()
        side: Wing = "left" if left - right > margin else "right" if right - left > margin else "both"
        return Style(round(shoot, 2), side, self._routine(shots))

    def _routine(self, shots: Counter[int]) -> Routine | None:
        """From the zone of most of its shots: off the usual pass, if most of those were taken at once."""
        for zone, count in shots.most_common(1):
            if (share := round(count / shots.total(), 2)) >= LOPSIDED:
                there = [habit for habit in self.habits if (habit.action, habit.origin) == ("shoot", zone)]
                passes = [h for h in self.habits if h.action == "pass" and h.origin != zone]
                feeds = _by_origin([h for h in passes if h.target == zone] or passes)
                if feeds and 2 * sum(habit.count for habit in there if habit.at_once) > count:
                    return Routine(_middle(feeds.most_common(1)[0][0]), _middle(zone), share)
                return Routine(_middle(zone), None, share)
        return None

    def save(self, path: files.PathLike, force: bool = True) -> None:
        files.write(path, msgspec.json.encode(self) + b"\n", force)


def _by_origin(habits: Iterable[ScoutedHabit]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for habit in habits:
        counts[habit.origin] += habit.count
    return counts


def _middle(zone: int) -> Point:
    """Of the part of a zone that is in front of the net."""
    left, low, right, high = zones.bounds(zone)
    return round((left + min(right, GOAL_LINE)) / 2, 1), round((low + high) / 2, 1)


def habits(steps: Iterable[PlayedMove]) -> list[ScoutedHabit]:
    counts = Counter(step.move for step in steps)
    return [
        ScoutedHabit(move.action, NUMBERS[move.origin], NUMBERS.get(move.target), move.at_once, count)  # type: ignore[arg-type]
        for move, count in counts.most_common()
    ]


def load_team(path: files.PathLike) -> ScoutedTeam:
    data = files.read_json(path, SIZE_LIMIT, "a scouted team")
    if (found := data.get("version")) != VERSION:
        raise InputError(f"{path}: version: expected {VERSION}, found {found!r:.40}; scout the team again")
    team = files.convert(data, ScoutedTeam, path)
    with placed(path):
        team.predictor()
    return team
