"""Name what a player did in one attack: the move that they went for and, if it scored, the kind of goal."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from hockey.game.drill import Attack
from hockey.game.recording.stretch import Read
from hockey.sim import Event, zones
from hockey.sim.figures import SETTLE_TIME, TICK_RATE
from hockey.sim.rink import GOAL_LINE, Point

Opening = Literal["wrist shot", "slap shot", "deke", "wraparound", "pass", "saucer"]
GoalKind = Literal[
    "wrist shot", "slap shot", "deke", "wraparound", "one-timer", "saucer", "rebound", "tip", "bounce"
]
GOAL_KINDS: tuple[GoalKind, ...] = get_args(GoalKind)

_AT_ONCE = SETTLE_TIME * TICK_RATE  # ticks from taking a pass within which a shot is a one-timer...
_SET_UP = 1.0 * TICK_RATE  # ...and within which a pass or a deke still made the shot
_SCRAMBLE = 2.5 * TICK_RATE  # ticks from one shot within which the next is off its rebound
_AROUND = round(1.5 * TICK_RATE)  # ticks from behind the net within which a shot is a wraparound
_APPROACH = range(-90, 0, 15)  # ticks before the release at which the puck's way there is noted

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
    read_paid: (
        bool  # a rerun without their memory went otherwise: the read made the stop or, if wrong, the goal
    )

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
    ours = [event for event in attack.events if event.team == 0]
    releases = [each for each in ours if each.kind in ("shot", "pass") and zones.zone_at(each.x, each.y)]
    if not releases:
        return None
    shot = next((each for each in releases if each.kind == "shot"), None)
    feed = shot and _feed(shot, ours)
    key = feed if feed and feed in releases else shot or releases[-1]
    opening: Opening = _solo(key, ours, track) if key is shot else "saucer" if key.lifted else "pass"
    foreseen = expected.get(key.tick)
    return Gambit(
        opening,
        zones.zone_at(key.x, key.y),
        tuple(_rounded(track[max(key.tick + before, 0)]) for before in _APPROACH),
        _rounded((key.x, key.y)),
        _rounded(key.to or (GOAL_LINE, 0.0)),
        "S" if foreseen == "S" else "P" if foreseen == "P" else None,
        goal_kind(attack, track),
        any(key.tick <= read.event.tick <= attack.events[-1].tick for read in reads),
    )


def goal_kind(attack: Attack, track: Sequence[Point]) -> GoalKind | None:
    if attack.outcome != "goal":
        return None
    ours = [event for event in attack.events if event.team == 0]
    touches = [each for each in ours if each.kind in ("shot", "pass", "tipped")]
    if not touches or touches[-1].kind == "pass":
        return "bounce"
    *earlier, shot = touches
    if shot.kind == "tipped":
        return "tip"
    if earlier and earlier[-1].kind != "pass" and shot.tick - earlier[-1].tick <= _SCRAMBLE:
        return "rebound"
    if feed := _feed(shot, ours):
        if feed.lifted:
            return "saucer"
        if _latest("received", shot, ours, _AT_ONCE):
            return "one-timer"
    return _solo(shot, ours, track)


def _latest(kind: str, before: Event, events: Sequence[Event], within: float) -> Event | None:
    earlier = reversed(events[: events.index(before)])
    return next((each for each in earlier if each.kind == kind and before.tick - each.tick <= within), None)


def _feed(shot: Event, ours: Sequence[Event]) -> Event | None:
    """The pass that set a shot up."""
    taken = _latest("received", shot, ours, _SET_UP)
    return taken and _latest("pass", taken, ours, taken.tick)


def _solo(
    shot: Event, ours: Sequence[Event], track: Sequence[Point]
) -> Literal["wrist shot", "slap shot", "deke", "wraparound"]:
    carried = track[max(shot.tick - _AROUND, 0) : shot.tick]
    if any(x > GOAL_LINE for x, _ in carried) and not _latest("received", shot, ours, _AROUND):
        return "wraparound"
    if shot.detail == "slap":
        return "slap shot"
    return "deke" if _latest("deke", shot, ours, _SET_UP) else "wrist shot"


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)
