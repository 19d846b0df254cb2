"""Views as arrays, and arrays as intents. docs/rl.md lists every entry."""

from collections.abc import Sequence
from math import cos, isfinite, pi, sin
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hockey.errors import InputError
from hockey.sim import Intent, View
from hockey.sim.figures import CORNER_AIM, POKE_RECOVERY

Observation = NDArray[np.float32]

PLACE, SPEED, PUCK_SPEED = 1 / 100, 1 / 32, 1 / 150  # an entry is feet, or ft/s, times these
BOUND = 4.0  # no body in a pile-up is thrown at four times top speed
GAME = ("time left", "lead")
PUCK = ("x", "y", "vx", "vy", "ours", "pass", "shot", "windup")
GOALIE = ("x", "y")
SKATER = ("x", "y", "vx", "vy", "has puck", "block", "recovery")
BUTTONS = ("none", "shoot left", "shoot center", "shoot right", "wind up", "block", "poke")  # then the passes
MOVES = ((0.0, 0.0), *((cos(step * pi / 4), sin(step * pi / 4)) for step in range(8)))
_AIMS = (CORNER_AIM, 0.0, -CORNER_AIM)
_RECOVERY = 1 / POKE_RECOVERY


def names(ours: int, theirs: int) -> list[str]:
    """What each entry of an observation is."""
    parts = {"puck": PUCK, "goalie": GOALIE}
    parts |= {f"us {n}": SKATER for n in range(ours)} | {f"them {n}": SKATER for n in range(theirs)}
    return [*GAME, *(f"{part} {field}" for part, fields in parts.items() for field in fields)]


def observation_space(ours: int, theirs: int) -> spaces.Space[Any]:
    return spaces.Box(-BOUND, BOUND, (len(names(ours, theirs)),), np.float32)


def observe(view: View, team: int, left: float, lead: int, first: int = 0) -> Observation:
    """Our skaters are listed from `first` on, round and round."""
    puck, goalie = view.puck, view.goalie
    flight, holders, carrier = puck.flight, puck.team, puck.carrier
    row: list[float] = [
        left, lead / 4 if -4 < lead < 4 else lead / abs(lead),
        puck.x * PLACE, puck.y * PLACE, puck.vx * PUCK_SPEED, puck.vy * PUCK_SPEED,
        holders == team, flight == "pass", flight == "shot", puck.windup,
        goalie.x * PLACE if goalie else 0.0, goalie.y * PLACE if goalie else 0.0,
    ]  # fmt: skip
    for me in view.us[first:] + view.us[:first] + view.them:
        row += (
            me.x * PLACE, me.y * PLACE, me.vx * SPEED, me.vy * SPEED,
            me.index == carrier and me.team == holders, me.block, me.recovery * _RECOVERY,
        )  # fmt: skip
    return np.array(row, np.float32)


class Actions:
    """The actions of one team of `size` skaters."""

    def __init__(self, size: int, continuous: bool) -> None:
        self._size, self._continuous = size, continuous
        self._buttons = len(BUTTONS) + size - 1
        self.width = 1 + self._buttons if continuous else 2  # numbers for each skater

    def space(self, skaters: int) -> spaces.Space[Any]:
        if self._continuous:
            return spaces.Box(-1.0, 1.0, (self.width * skaters,), np.float32)
        return spaces.MultiDiscrete([len(MOVES), self._buttons] * skaters)

    def intents(self, action: Any, skaters: Sequence[int], view: View) -> list[Intent]:
        """`action` holds `width` numbers for each of those skaters in turn."""
        width, intents = self.width, []
        try:
            numbers = action.tolist() if type(action) is np.ndarray else list(action)
            if len(numbers) != width * len(skaters):
                raise ValueError
            for place, skater in enumerate(skaters):
                if self._continuous:
                    x, y, *pressed = map(float, numbers[place * width : (place + 1) * width])
                    if not isfinite(x + y + sum(pressed)):
                        raise ValueError
                    skate = min(max(x, -1.0), 1.0), min(max(y, -1.0), 1.0)
                    button = pressed.index(most) + 1 if (most := max(pressed)) > 0.5 else 0
                else:
                    move, button = numbers[2 * place], numbers[2 * place + 1]
                    if move not in range(len(MOVES)) or button not in range(self._buttons):
                        raise ValueError
                    skate, button = MOVES[int(move)], int(button)
                intents.append(self._press(skate, button, skater, view) if button else Intent(skate))
        except (ValueError, TypeError, OverflowError) as error:
            raise InputError(f"action: {action!r:.200} is not in {self.space(len(skaters))}") from error
        return intents

    def _press(self, skate: tuple[float, float], button: int, skater: int, view: View) -> Intent:
        if button <= len(_AIMS):
            return Intent(skate, shoot=_AIMS[button - 1])
        if button >= len(BUTTONS):
            return Intent(skate, pass_to=(skater + 1 + button - len(BUTTONS)) % self._size)
        name, puck = BUTTONS[button], view.puck
        if name == "poke":
            ahead = view.puck_delay
            return Intent(skate, poke=(puck.x + puck.vx * ahead, puck.y + puck.vy * ahead))
        return Intent(skate, windup=name == "wind up", block=name == "block")
