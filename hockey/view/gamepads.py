"""From pyglet's controllers to a stage: each keeps its number, and its buttons come as keys called PAD0_A and so on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pyglet

from hockey.view.screen import Stage

_PULLED, _LET_GO = 0.4, 0.25  # shares of a trigger's travel; apart, so that a trembling finger presses once


@dataclass
class _Slot:
    controller: Any  # the latest to have had this number
    plugged: bool = True
    held: set[str] = field(default_factory=set)


class Gamepads:
    """`tell` runs an action on the stage, if that still has a screen."""

    def __init__(self, tell: Callable[[Callable[[Stage], object]], object]) -> None:
        self._tell = tell
        self._slots: list[_Slot] = []

    def find(self) -> None:
        with suppress(OSError):  # no permission to read the devices, or none to list
            self._manager = manager = pyglet.input.ControllerManager()
            manager.push_handlers(on_connect=self.plug, on_disconnect=self.unplug)
            for controller in manager.get_controllers():
                self.plug(controller)

    def _number(self, controller: Any) -> int | None:
        slots = enumerate(self._slots)
        return next(
            (number for number, slot in slots if slot.plugged and slot.controller is controller), None
        )

    def plug(self, controller: Any) -> None:
        """One that comes back, as the same object or as a new one of the same model, gets its old number."""
        if self._number(controller) is not None:
            return
        try:
            controller.open()
        except pyglet.input.DeviceException:
            return
        controller.push_handlers(self)
        if vacant := [slot for slot in self._slots if not slot.plugged]:
            slot = max(
                vacant,
                key=lambda each: (each.controller is controller, each.controller.guid == controller.guid),
            )
            slot.controller, slot.plugged = controller, True
        else:
            self._slots.append(_Slot(controller))

    def unplug(self, controller: Any) -> None:
        if (number := self._number(controller)) is not None:
            self._slots[number].plugged = False
            self._slots[number].held.clear()
            controller.remove_handlers(self)
            with suppress(OSError):  # its file has gone with it
                controller.close()
            self._tell(lambda stage: stage.top.suspend())

    def _set(self, controller: Any, button: str, down: bool) -> None:
        """Only a change counts: a d-pad that rolls through a diagonal reports the direction held once more."""
        number = self._number(controller)
        if number is None or down == (button in self._slots[number].held):
            return
        self._slots[number].held ^= {button}
        name = f"PAD{number}_{button.upper()}"
        self._tell(lambda stage: stage.press(name) if down else stage.release(name))

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, button, True)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, button, False)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        if not _LET_GO < value < _PULLED:
            self._set(controller, trigger, value >= _PULLED)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        ways = {"up": vector.y > 0, "down": vector.y < 0, "left": vector.x < 0, "right": vector.x > 0}
        for way, down in ways.items():
            self._set(controller, way, down)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick" and (number := self._number(controller)) is not None:
            self._tell(lambda stage: stage.tilt(number, (vector.x, vector.y)))
