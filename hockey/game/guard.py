"""Check a user's own controller, so that its faults are reported under its name and never reach the physics."""

from collections.abc import Callable
from math import isfinite
from random import Random
from traceback import extract_tb
from typing import Any

from hockey.errors import InputError
from hockey.sim import Controller, Event, Intent, Skill, View

_FAR = 1e6  # beyond any sane stride or spot, and far from overflowing


def guarded(controller: Controller) -> Controller:
    return controller if type(controller).__module__.startswith("hockey.") else Guard(controller)


class Guard(Controller):
    def __init__(self, inner: Controller) -> None:
        self._inner = inner
        self._name = f"{type(inner).__module__}:{type(inner).__name__}"

    def _call(self, method: Callable[..., Any], *args: object) -> Any:
        try:
            return method(*args)
        except (Exception, SystemExit) as error:  # an exit would pass for a finished run
            frame = extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            raise InputError(f"{self._name}: {method.__name__}() raised {cause}") from error

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        self._call(self._inner.start, team, rng, skill)

    def observe(self, event: Event) -> None:
        self._call(self._inner.observe, event)

    def act(self, view: View) -> list[Intent]:
        intents, count = self._call(self._inner.act, view), len(view.us)
        place = f"{self._name}: act() at tick {view.tick}"
        if not isinstance(intents, list | tuple) or len(intents) != count:
            raise InputError(f"{place}: must return a list of {count} intents, not {intents!r:.80}")
        checked = []
        for intent in intents:
            try:
                checked.append(plain(intent, count))
            except (AttributeError, TypeError, ValueError, OverflowError) as error:
                raise InputError(f"{place}: cannot use {intent!r:.200}: {error}") from error
        return checked


def plain_team(intents: list[Intent] | None, count: int) -> list[Intent] | None:
    if intents is not None and len(intents) != count:
        raise ValueError("the inputs do not fit the team")
    return intents and [plain(intent, count) for intent in intents]


def plain(intent: Intent, skaters: int) -> Intent:
    """The same intent in plain, finite floats, whatever kind of numbers it came with."""
    if intent.pass_to is not None and intent.pass_to not in range(skaters):
        raise ValueError(f"pass_to must be from 0 to {skaters - 1}")
    return Intent(
        _point(intent.skate),
        None if intent.pass_to is None else int(intent.pass_to),
        None if intent.shoot is None else _number(intent.shoot),
        bool(intent.windup),
        bool(intent.block),
        _point(intent.poke),
        _point(intent.pass_at),
    )


def _point(point: Any) -> tuple[float, float] | None:
    if point is None:
        return None
    x, y = point
    return _number(x), _number(y)


def _number(value: Any) -> float:
    if not isfinite(value) or abs(value) > _FAR:
        raise ValueError(f"{value} is not a usable number")
    return float(value)
