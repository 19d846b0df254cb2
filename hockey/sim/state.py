"""What the world shows and what it accepts. All of it is read-only."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hockey.sim.figures import REACTION
from hockey.sim.rink import Point

Flight = Literal["carried", "pass", "shot", "loose"]
EventKind = Literal[
    "pass", "shot", "poke", "deke", "burst", "check", "tipped",  # what a skater did
    "hit",  # a check landed
    "received", "intercepted", "recovered", "stripped",  # the puck changed hands, or was knocked off a stick
    "blocked", "saved", "missed", "goal",  # how a shot ended
    "deflected", "post", "boards", "frozen", "dropped",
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
    block: float = 0.0  # 0 upright, 1 down on the ice; a goalie's pads spread with it
    recovery: float = 0.0  # seconds still off balance after a poke, a check or a hit
    zones: int = 0  # bit n is set while the body overlaps zone n of the end that this skater attacks
    facing_x: float = 0.0  # the way that the body points, of length 1; (0, 0) if that is not known
    facing_y: float = 0.0
    breath: float = 1.0  # 0..1: what is left for bursts and checks
    lunge: float = 0.0  # seconds left of a body check
    hands: float = 0.0  # 0..1: how far a goalie's are out

    def turned(self) -> "Skater":
        x, y, vx, vy = -self.x, -self.y, -self.vx, -self.vy
        return replace(self, x=x, y=y, vx=vx, vy=vy, facing_x=-self.facing_x, facing_y=-self.facing_y)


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
    z: float = 0.0  # feet above the ice
    vz: float = 0.0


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
    lifted: bool = False  # a high shot, or a saucer pass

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
    lift: bool = False  # makes a shot high, and a pass a saucer
    burst: bool = False  # hold for more speed, while there is breath
    deke: float | None = None  # pull the puck across to the skater's left (positive) or right
    check: bool = False  # lunge the way of `skate`, to hit the carrier
    tip: bool = False  # redirect a teammate's shot that comes within reach
    face: Point | None = None  # keep the body toward this spot, rather than the way of `skate`
    # From skater 0, asks the goalie to favor the shooter's left (up to 1) or right (-1), and high shots (1) or low (-1).
    lean: tuple[float, float] | None = None

    def turned(self) -> "Intent":
        return replace(
            self,
            skate=_turn(self.skate),
            poke=_turn(self.poke),
            pass_at=_turn(self.pass_at),
            face=_turn(self.face),
        )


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
