"""Check a user's own controller, so that its faults are reported under its name and never reach the physics."""

from collections.abc import Callable
from math import isfinite
from traceback import extract_tb
from typing import Any

import msgspec

from hockey.errors import InputError, placed
from hockey.sim.control import Controller, Memory, Relay, View
from hockey.sim.rink import Point
from hockey.sim.state import Intent

_FAR = 1e6  # beyond any sane stride or spot, and far from overflowing
_NO_INTENT = "it must be an Intent, such as Intent(skate=(1, 0))"
_WHY_NONE = f"{_NO_INTENT}. Is a `return` missing?"


def guarded(controller: Controller) -> Controller:
    return controller if type(controller).__module__.startswith("hockey.") else Guard(controller)


def class_name(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}"


class Guard(Relay):
    def _fault(self, method: str, cause: str) -> InputError:
        return InputError(f"{class_name(type(self.inner))}: {method}() {cause}")

    def _call(self, method: str, *args: object) -> Any:
        try:
            return getattr(self.inner, method)(*args)
        except (Exception, SystemExit) as error:  # an exit would pass for a finished run
            frame = extract_tb(error.__traceback__)[-1]
            cause = f"raised {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            raise self._fault(method, cause) from error

    def _steer(self, method: str, view: View) -> list[Intent]:
        intents, count = self._call(method, view), len(view.us)
        when = f"at tick {view.tick}"
        if not isinstance(intents, list | tuple) or len(intents) != count:
            raise self._fault(method, f"{when}: must return a list of {count} intents, not {intents!r:.80}")
        checked = []
        for skater, intent in enumerate(intents):
            try:
                checked.append(plain(intent, count))
            except (AttributeError, TypeError, ValueError, OverflowError) as error:
                cause = _WHY_NONE if intent is None else error if isinstance(intent, Intent) else _NO_INTENT
                raise self._fault(
                    method, f"{when}: cannot use {intent!r:.200}{self._from_leaf(skater)}: {cause}"
                ) from error
        return checked

    def _from_leaf(self, skater: int) -> str:
        """Names the leaf that a defense's tree chose for this skater. Empty for a controller with no tree."""
        try:
            mind = self._call("explain")
            label = dict(mind.design.tree)[mind.decision.paths[skater]]
        except (InputError, AttributeError, LookupError):
            return ""
        return f" from the leaf {label.replace(' ', '_')}()"

    def import_memory(self, memory: Memory, source: str = "memory") -> None:
        with placed(source):
            self._call("import_memory", memory)

    def export_memory(self) -> Memory | None:
        """As it will come back from a profile, so that a memory which cannot be kept fails at once."""
        memory = super().export_memory()
        try:
            stored: Memory | None = msgspec.json.decode(msgspec.json.encode(memory), type=Memory | None)
            msgspec.msgpack.encode(stored)  # as a recording will
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise self._fault("export_memory", f"must return a dict that JSON can hold: {error}") from error
        return stored


def plain(intent: Intent, skaters: int) -> Intent:
    """The same intent in plain, finite floats, whatever kind of numbers it came with."""
    if intent.pass_to is not None and intent.pass_to not in range(skaters):
        raise ValueError(f"pass_to must be from 0 to {skaters - 1}")
    return Intent(*[convert(getattr(intent, name)) for name, convert in _FIELDS])


def _number(value: Any) -> float:
    if not isfinite(value) or abs(value) > _FAR:
        raise ValueError(f"{value} is not a usable number")
    return float(value)


def _point(point: Any) -> Point:
    x, y = point
    return _number(x), _number(y)


def _or_none(convert: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: None if value is None else convert(value)


_BY_TYPE: dict[object, Callable[[Any], Any]] = {
    bool: bool,
    float: _number,
    int | None: _or_none(int),
    float | None: _or_none(_number),
    Point | None: _or_none(_point),
}
_FIELDS = [(field.name, _BY_TYPE[field.type]) for field in msgspec.structs.fields(Intent)]
