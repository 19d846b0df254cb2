"""What the world shows and what it accepts. All of it is read-only."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hockey.sim.figures import REACTION
from hockey.sim.rink import Point

Flight = Literal["carried", "pass", "shot", "loose"]
EventKind = Literal[
    "pass", "shot", "poke",  # what a skater did
    "received", "intercepted", "recovered", "stripped",  # the puck changed hands, or was knocked off a stick
    "blocked", "saved", "missed", "goal",  # how a shot ended
    "deflected", "post", "boards", "frozen",
    "whistle",
]  # fmt: skip


class Record(Struct, frozen=True, array_like=True, gc=False):
    """Base of the small values made every tick: quick to build and compact to store."""


class Skater(Record, frozen=True):
    team: int
    index: int  # within the team; -1 for a goalie
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    block: float = 0.0  # 0 upright, 1 down on the ice; for a goalie, how far the limbs are out
    recovery: float = 0.0  # seconds still off balance after a poke
    zones: int = 0  # bit n is set while the body overlaps zone n of the end that this skater attacks

    def turned(self) -> "Skater":
        return replace(self, x=-self.x, y=-self.y, vx=-self.vx, vy=-self.vy)


class PuckFields(Struct, array_like=True, gc=False):
    """All that can be seen of the puck. `Puck` is a picture of it, and the world keeps one that changes."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    flight: Flight = "loose"
    team: int = 0  # the team that has it, or had it last
    carrier: int | None = None
    windup: float = 0.0  # 0..1, of the carrier's slap shot


class Puck(PuckFields, frozen=True):  # type: ignore[misc]
    def turned(self) -> "Puck":
        return replace(self, x=-self.x, y=-self.y, vx=-self.vx, vy=-self.vy)


class Event(Record, frozen=True):
    tick: int
    kind: EventKind
    team: int  # of the skater or goalie who did it; for "goal", the team that scored
    skater: int  # -1 for the goalie or nobody
    x: float  # the skater's center for a pass, shot or poke; else the puck
    y: float
    to: Point | None = None  # where a pass, shot or poke was seen to head
    receiver: int | None = None
    detail: str = ""  # "wrist" or "slap" for a shot; the referee's call for a whistle
    screened: bool = False  # of a shot: a skater stood in its lane, near the goalie

    def turned(self) -> "Event":
        return replace(self, x=-self.x, y=-self.y, to=_turn(self.to))


class State(Record, frozen=True):
    tick: int
    teams: tuple[tuple[Skater, ...], tuple[Skater, ...]]
    goalies: tuple[Skater | None, Skater | None]
    puck: Puck
    events: tuple[Event, ...] = ()  # of this tick


class Intent(Record, frozen=True):
    """What one skater tries this tick. Whatever the body cannot do is cut down to what it can."""

    skate: Point | None = None  # the wanted velocity as a share of top speed; (0, 0) stops, None glides
    pass_to: int | None = None  # a teammate's index
    shoot: float | None = None  # feet from the middle of the net, positive to the shooter's left
    windup: bool = False  # hold to turn the next shot into a slap shot
    block: bool = False
    poke: Point | None = None  # jab the stick at this spot
    pass_at: Point | None = None  # pass to a spot, rather than leading the teammate

    def turned(self) -> "Intent":
        return replace(self, skate=_turn(self.skate), poke=_turn(self.poke), pass_at=_turn(self.pass_at))


class Skill(Record, frozen=True):
    """How good a team's bodies are. It is set by the game, never by a controller."""

    reaction: float = REACTION
    speed: float = 1.0
    error: float = 1.0  # scales every random error; 0 turns them off


class Side(Record, frozen=True):
    starts: tuple[Point, ...]
    skill: Skill = Skill()
    goalie: Skill | None = None  # None leaves the net empty
    attacks: bool = True  # whether trigger zones watch this side's skaters


def _turn(point: Point | None) -> Point | None:
    return point and (-point[0], -point[1])
