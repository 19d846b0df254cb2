"""The weight of a check, a post or a goal: the picture stands still for a blink, and shakes. The play is untouched."""

from collections.abc import Sequence
from math import cos, exp, sin
from typing import NamedTuple

from hockey.sim import Event
from hockey.sim.rink import Point


class _Blow(NamedTuple):
    hold: float  # seconds
    shake: float  # feet


_CHECK, _BUMP = _Blow(0.10, 0.9), _Blow(0.0, 0.35)  # one that frees the puck, and any other
_BLOWS = {"post": _Blow(0.08, 0.6), "goal": _Blow(0.0, 0.6), "hit": _BUMP}
_DYING = 0.09  # seconds in which a shake falls to a third
_OVER = 5 * _DYING


class Jolt:
    def __init__(self) -> None:
        self._blow, self._age = _Blow(0.0, 0.0), _OVER

    def feel(self, events: Sequence[Event]) -> None:
        """Those of one tick."""
        for event in events:
            frees_puck = event.kind == "stripped" and event.detail == "check"
            if blow := _CHECK if frees_puck else _BLOWS.get(event.kind):
                self._blow, self._age = blow, 0.0

    @property
    def holds(self) -> bool:
        return self._age < self._blow.hold

    def spend(self, seconds: float) -> float:
        """Let time pass. Returns what is left of it for the play."""
        held = max(self._blow.hold - self._age, 0.0)
        self._age += seconds
        return max(seconds - held, 0.0)

    @property
    def shake(self) -> Point:
        """In feet. Each way has its own pace, so that it does not run along a line."""
        size = self._blow.shake * exp(-self._age / _DYING) if self._age < _OVER else 0.0
        return size * cos(self._age * 70), size * sin(self._age * 95)
