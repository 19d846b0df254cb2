"""The referee of a drill: team 0 attacks +x until there is a call."""

from collections.abc import Sequence
from typing import Protocol

from hockey.sim.figures import PUCK_RADIUS, SKATER_RADIUS, TICK_RATE
from hockey.sim.rink import BLUE_LINE
from hockey.sim.state import Skater, State

OUTCOMES = ("goal", "saved", "blocked", "intercepted", "stripped", "missed", "cleared", "offside", "timeout")
SECOND_CHANCE = round(1.5 * TICK_RATE)  # to put a rebound back on net
ENTRY = BLUE_LINE + PUCK_RADIUS


class Referee(Protocol):
    def call(self, state: State) -> str | None:
        """The reason to stop play after this tick, if any."""


def is_offside(attackers: Sequence[Skater], carrier: int | None, end: int = 1) -> bool:
    """Whether, as the puck enters, someone other than its carrier is wholly over the blue line."""
    return any(skater.x * end > BLUE_LINE + SKATER_RADIUS and skater.index != carrier for skater in attackers)


class DrillReferee:
    def __init__(self, start: State, time_limit: float) -> None:
        self._limit = self._deadline = round(time_limit * TICK_RATE)
        self._inside = start.puck.x > ENTRY
        self._stopped: str | None = None  # how the last shot was stopped, while the rebound is live

    def call(self, state: State) -> str | None:
        for event in state.events:
            kind = event.kind
            if kind in ("goal", "missed", "intercepted", "stripped"):
                return kind if kind in ("goal", "missed") else self._stopped or kind
            if kind in ("saved", "blocked"):
                self._stopped, self._deadline = kind, min(state.tick + SECOND_CHANCE, self._limit)
            elif kind == "frozen" or (kind == "recovered" and event.team == 1):
                return self._stopped or "intercepted"
            elif kind in ("shot", "pass"):
                self._stopped, self._deadline = None, self._limit
        puck = state.puck
        if self._inside:
            if puck.x < BLUE_LINE - PUCK_RADIUS:
                return self._stopped or "cleared"
        elif puck.x > ENTRY:
            self._inside = True
            if is_offside(state.teams[0], puck.carrier):
                return "offside"
        return self._stopped or "timeout" if state.tick >= self._deadline else None
