"""The puck's changing state, and the ways that it changes hands."""

from math import atan2

from hockey.sim.rink import Point
from hockey.sim.state import Event, EventKind, Flight, Puck, Skater


class LivePuck:
    def __init__(self, puck: Puck) -> None:
        self.x, self.y, self.vx, self.vy = puck.x, puck.y, puck.vx, puck.vy
        self.flight: Flight = puck.flight
        self.team, self.carrier = puck.team, puck.carrier
        self.windup = 0.0
        self.on_target = True  # of the latest shot
        self.angle = 0.0  # of the carrier's stick
        self.origin: Point = puck.x, puck.y  # where it was last let go
        self.last: tuple[int, int] | None = None  # team and index of who let it go
        self.tick = 0
        self.since = -1000  # the tick of the last catch, release or bounce off a body
        self.events: list[Event] = []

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
