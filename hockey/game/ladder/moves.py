"""Name what a player did in one attack: the move that they went for and, if it scored, the kind of goal."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from hockey.game.drill import Attack
from hockey.game.recording.releases import Release, releases
from hockey.game.recording.stretch import Read
from hockey.sim import Event, zones
from hockey.sim.figures import TICK_RATE
from hockey.sim.rink import GOAL_LINE, Point

_Alone = Literal["wrist shot", "slap shot", "deke", "wraparound"]
Opening = Literal[_Alone, "pass", "saucer"]
_GoalName = Literal[_Alone, "one-timer", "saucer", "rebound", "tip", "bounce"]
GoalKind = Literal[_GoalName, "high shot"]  # a goal goes by that only in a round that asks for it
GOAL_NAMES: tuple[GoalKind, ...] = get_args(_GoalName)
GOAL_KINDS: tuple[GoalKind, ...] = get_args(GoalKind)

_SET_UP = 1.0 * TICK_RATE  # ticks from taking a pass, or from a deke, within which it made the shot
_SCRAMBLE = 2.5 * TICK_RATE  # ticks from one shot within which the next is off its rebound
_AROUND = round(1.5 * TICK_RATE)  # ticks from behind the net within which a shot is a wraparound...
_WRAP_REACH = 25.0  # ...if it comes from within these feet of the goal line, and not off a long bounce
_APPROACH = range(-90, 0, 15)  # ticks before the release at which the puck's way there is noted
_SAME_WAY = 8.0  # feet from one of those spots

_Feet = Annotated[float, Meta(ge=-1000, le=1000)]
_Spot = tuple[_Feet, _Feet]


class Gambit(Struct, frozen=True, forbid_unknown_fields=True):
    """The shot or pass that an attack was built on, and what came of it."""

    opening: Opening
    zone: Annotated[int, Meta(ge=zones.ZONES[0], le=zones.ZONES[-1])]
    approach: Annotated[tuple[_Spot, ...], Meta(max_length=len(_APPROACH))]
    release: _Spot
    target: _Spot
    expected: Literal["S", "P"] | None  # what the defense was acting on at the release
    goal: GoalKind | None
    # A rerun without their memory went otherwise: the read made the stop or, if wrong, the goal.
    read_paid: bool

    @property
    def action(self) -> str:
        """As a defense remembers it."""
        return "P" if self.opening in ("pass", "saucer") else "S"

    @property
    def called(self) -> bool:
        return self.expected == self.action

    @property
    def switched(self) -> bool:
        """Whether it was a shot where they were waiting for a pass, or the other way round."""
        return (self.expected is not None and not self.called) or (self.read_paid and self.goal is not None)

    @property
    def denied(self) -> bool:
        return self.read_paid and self.goal is None


def gambit(
    attack: Attack, track: Sequence[Point], expected: Mapping[int, str | None], reads: Sequence[Read]
) -> Gambit | None:
    """None if the puck was never let go in the zone. `track` has the puck, and `expected` the defense, by tick."""
    in_zone = [each for each in _ours(attack) if zones.zone_at(each.event.x, each.event.y)]
    if not in_zone:
        return None
    key = _key_move(in_zone)
    event = key.event
    passed: Opening = "saucer" if event.lifted else "pass"
    foreseen = expected.get(event.tick)
    return Gambit(
        _ways_alone(key, attack, track)[0] if event.kind == "shot" else passed,
        zones.zone_at(event.x, event.y),
        tuple(_rounded(track[max(event.tick + before, 0)]) for before in _APPROACH),
        _rounded((event.x, event.y)),
        _rounded(event.to or (GOAL_LINE, 0.0)),
        "S" if foreseen == "S" else "P" if foreseen == "P" else None,
        next(iter(goal_kinds(attack, track)), None),
        any(event.tick <= read.event.tick <= attack.events[-1].tick for read in reads),
    )


def cut_short(attack: Attack, reads: Sequence[Read], book: Sequence[Gambit]) -> Gambit | None:
    """A read took the puck before it was let go: that counts against the latest move that came the same way."""
    first, last = attack.events[0].tick, attack.events[-1].tick
    stop = next((read.event for read in reads if first <= read.event.tick <= last), None)
    if stop is None or attack.outcome == "goal":
        return None
    for move in reversed(book):
        if any(dist(spot, (stop.x, stop.y)) < _SAME_WAY for spot in (*move.approach, move.release)):
            return replace(move, expected=None, goal=None, read_paid=True)
    return None


def goal_kinds(attack: Attack, track: Sequence[Point]) -> list[GoalKind]:
    """All that is true of an attack's goal, such as a one-timer off a saucer. It goes by the first."""
    if attack.outcome != "goal":
        return []
    played = _ours(attack)
    if not played or played[-1].event.kind != "shot" or not played[-1].scored:
        return ["bounce"]
    *earlier, shot = played
    kinds: list[GoalKind] = []
    if shot.latest("tipped"):
        kinds.append("tip")
    if earlier and earlier[-1].event.kind == "shot" and shot.event.tick - earlier[-1].event.tick <= _SCRAMBLE:
        kinds.append("rebound")
    if (feed := _set_up_by(shot)) and feed.lifted:
        kinds.append("saucer")
    if shot.one_timer:
        kinds.append("one-timer")
    else:
        kinds.extend(_ways_alone(shot, attack, track))
    return [*kinds, "high shot"] if shot.event.lifted else kinds


def _ours(attack: Attack) -> list[Release]:
    return [each for each in releases(attack.events) if each.event.team == 0]


def _key_move(played: Sequence[Release]) -> Release:
    """The first shot, or the pass that set it up; with no shot, the last pass."""
    shot = next((each for each in played if each.event.kind == "shot"), None)
    if shot is None:
        return played[-1]
    feed = _set_up_by(shot)
    return next((each for each in played if each.event is feed), shot)


def _set_up_by(shot: Release) -> Event | None:
    return shot.feed.event if shot.feed and shot.feed.held <= _SET_UP else None


def _ways_alone(shot: Release, attack: Attack, track: Sequence[Point]) -> list[_Alone]:
    """What the shooter did with the puck. A wrist shot is a shot and no more."""
    event = shot.event
    ways: list[_Alone] = []
    was_behind_the_net = any(x > GOAL_LINE for x, _ in track[max(event.tick - _AROUND, 0) : event.tick])
    is_close = event.x > GOAL_LINE - _WRAP_REACH
    if was_behind_the_net and is_close and not (shot.feed and shot.feed.held <= _AROUND):
        ways.append("wraparound")
    if event.detail == "slap":
        ways.append("slap shot")
    own = (each for each in attack.events if (each.team, each.skater) == (event.team, event.skater))
    if any(each.kind == "deke" and 0 <= event.tick - each.tick <= _SET_UP for each in own):
        ways.append("deke")
    return ways or ["wrist shot"]


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)
