"""The puck's changing state, and the ways that it changes hands."""

from math import atan2
from operator import attrgetter

from hockey.sim.rink import Point
from hockey.sim.state import Event, EventKind, Flight, Puck, PuckFields, Skater

seen_of = attrgetter(*PuckFields.__struct_fields__)


class LivePuck(PuckFields, gc=True):
    on_target: bool = True  # of the latest shot
    angle: float = 0.0  # of the carrier's stick
    origin: Point = (0.0, 0.0)  # where it was last let go
    last: tuple[int, int] | None = None  # team and index of who let it go
    tick: int = 0
    since: int = -1000  # the tick of the last catch, release or bounce off a body
    events: list[Event] = []  # noqa: RUF012  (msgspec copies it)

    @staticmethod
    def of(puck: Puck) -> "LivePuck":
        live = LivePuck(*seen_of(puck))
        live.origin = puck.x, puck.y
        return live

    def report(self, kind: EventKind, by: Skater | None = None) -> None:
        """Without `by`, the event goes to whoever played the puck last."""
        team, index = (by.team, by.index) if by else self.last or (self.team, -1)
        self.events.append(Event(self.tick, kind, team, index, self.x, self.y))

    def take(self, skater: Skater) -> None:
        if self.flight != "pass":
            self.report("recovered", skater)
        else:
            self.report("received" if skater.team == self.team else "intercepted", skater)
        self.flight, self.team, self.carrier, self.since = "carried", skater.team, skater.index, self.tick
        self.angle = atan2(self.y - skater.y, self.x - skater.x)

    def release(self, skater: Skater, flight: Flight, vx: float, vy: float) -> None:
        self.flight, self.carrier, self.windup, self.since = flight, None, 0.0, self.tick
        self.vx, self.vy = vx, vy
        self.origin, self.last = (self.x, self.y), (skater.team, skater.index)
