"""Make a controller from what a user brings: `module:Class`, a class, or an instance."""

import re
import sys
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from typing import TypeGuard

from hockey.errors import InputError
from hockey.sim.control import Controller, Relay, View
from hockey.sim.guard import class_name, guarded
from hockey.sim.state import Event, Intent

Own = str | type[Controller] | Controller
_NAMED = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*")


def is_own(given: object) -> TypeGuard[Own]:
    if isinstance(given, str):
        return bool(_NAMED.fullmatch(given)) and not Path(given).exists()
    return isinstance(given, type | Controller)


def name_of(own: Own) -> str:
    return own if isinstance(own, str) else class_name(own if isinstance(own, type) else type(own))


def build(own: Own, defends: bool) -> Controller:
    """A new one: an instance is copied, so that every run starts from what it knows now."""
    try:
        found = _find(own) if isinstance(own, str) else own
        made = found() if isinstance(found, type) and issubclass(found, Controller) else found
        controller = deepcopy(made) if made is found and isinstance(made, Controller) else made
    except (Exception, SystemExit) as error:
        raise InputError(f"{name_of(own)}: cannot load it: {type(error).__name__}: {error}") from error
    if not isinstance(controller, Controller):
        raise InputError(f"{name_of(own)}: must be a subclass of hockey.sim.Controller")
    if controller.whole_team and controller.defends != defends:  # it has both nets to think of
        return _Turned(guarded(controller))
    controller.defends = defends
    return controller


def _find(name: str) -> object:
    module, _, attribute = name.partition(":")
    if "" not in sys.path:  # as with `python -m`, a file in the current folder can be named
        sys.path.append("")
    return getattr(import_module(module), attribute)


class _Turned(Relay):
    """Shows a controller the rink from the other end."""

    def __init__(self, inner: Controller) -> None:
        super().__init__(inner)
        self.defends = not inner.defends

    def observe(self, event: Event) -> None:
        super().observe(event.turned())

    def _steer(self, method: str, view: View) -> list[Intent]:
        return [intent.turned() for intent in super()._steer(method, view.turned())]
