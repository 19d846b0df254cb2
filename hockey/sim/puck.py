"""The puck's changing state, and the ways that it changes hands."""

from operator import attrgetter
from typing import Any

from msgspec import field

from hockey.sim.figures import GRAVITY, PUCK_RADIUS
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, NET_HEIGHT, Point
from hockey.sim.state import Event, EventKind, Flight, Puck, PuckFields, Skater

seen_of = attrgetter(*PuckFields.__struct_fields__)
LONG_AGO = -1000  # a tick


class LivePuck(PuckFields):
    stick_x: float = 0.0  # from its carrier's center
    stick_y: float = 0.0
    deke_side: float = 0.0  # of the latest deke...
    deke_since: int = LONG_AGO  # ...and its tick
    origin: Point = (0.0, 0.0)  # where it was last let go
    last: tuple[int, int] | None = None  # team and index of who played it last
    tick: int = 0
    since: int = LONG_AGO  # the tick of the last catch, release or bounce off a body
    courses: int = 0  # goes up whenever it sets off in a new direction
    drop: int = 0  # at a face-off, the tick at which the referee lets go; 0 once it is in play
    events: list[Event] = field(default_factory=list)

    @staticmethod
    def of(puck: Puck) -> "LivePuck":
        live = LivePuck(*seen_of(puck))
        live.origin = puck.x, puck.y
        return live

    def report(self, kind: EventKind, by: Skater | None = None, detail: str = "") -> None:
        """Without `by`, the event goes to whoever played the puck last."""
        team, index = (by.team, by.index) if by else self.last or (self.team, -1)
        self.events.append(Event(self.tick, kind, team, index, self.x, self.y, detail=detail))

    def announce(self, kind: EventKind, by: Skater, to: Point | None = None, **details: Any) -> None:
        """A skater's own move, which is placed at the skater rather than the puck."""
        self.events.append(Event(self.tick, kind, by.team, by.index, by.x, by.y, to, **details))

    def take(self, skater: Skater) -> None:
        if self.flight != "pass":
            self.report("recovered", skater)
        else:
            self.report("received" if skater.team == self.team else "intercepted", skater)
        self.flight, self.team, self.carrier, self.since = "carried", skater.team, skater.index, self.tick
        self.stick_x, self.stick_y = self.x - skater.x, self.y - skater.y
        self.z = self.vz = 0.0
        self.deke_since, self.drop = LONG_AGO, 0

    def release(self, skater: Skater, flight: Flight, vx: float, vy: float, vz: float = 0.0) -> None:
        self.flight, self.carrier, self.windup, self.since = flight, None, 0.0, self.tick
        self.vx, self.vy, self.vz = vx, vy, vz
        self.origin, self.last = (self.x, self.y), (skater.team, skater.index)
        self.courses += 1


def height(puck: PuckFields, seconds: float) -> float:
    """Of a free puck, some time on, leaving out its bounces."""
    z = puck.z + (puck.vz - GRAVITY * seconds / 2) * seconds
    return z if z > 0.0 else 0.0


def is_heading_in(puck: PuckFields, end: float, margin: float = PUCK_RADIUS) -> bool:
    """Whether a free puck is on its way into the net at `end`, grown by `margin`."""
    if puck.vx * end <= 0 or puck.x * end > GOAL_LINE:
        return False
    time = (end * GOAL_LINE - puck.x) / puck.vx
    return abs(puck.y + puck.vy * time) < NET_HALF_WIDTH + margin and height(puck, time) < NET_HEIGHT + margin
