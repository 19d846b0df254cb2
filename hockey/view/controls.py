"""From keys and gamepads to the pads that `Human` reads."""

from hockey.offense.human import BUTTONS, Pad
from hockey.sim.rink import Point
from hockey.view.keys import Keys

GAMEPAD = {
    **{way.upper(): way for way in ("up", "down", "left", "right")},
    **{"A": "pass", "X": "shoot", "RIGHTSHOULDER": "shoot", "B": "switch", "LEFTSHOULDER": "switch"},
    **{"RIGHTTRIGGER": "burst", "LEFTTRIGGER": "deke", "RIGHTSTICK": "deke"},
    **{"START": "pause", "Y": "replay", "BACK": "menu", "LEFTSTICK": "camera"},
}


class Controls:
    """Alone, a player has every key and gamepad. With two, the first gamepad goes with the second set of keys."""

    def __init__(self, keys: Keys, players: int = 1) -> None:
        self.keys = keys
        self.pads = [Pad() for _ in range(players)]

    def press(self, key: str) -> str | None:
        """Returns the key's action; one of `BUTTONS` has gone to a pad already."""
        if key.startswith("PAD"):
            number, _, button = key[3:].partition("_")
            action, pad = GAMEPAD.get(button), self._of_gamepad(int(number))
        else:
            action = self.keys.action(key)
            pad = self.pads[-1 if action and action.endswith("2") else 0]
            action = action and action.removesuffix("2")
        if action in BUTTONS:
            pad.press(action, key)
        return action

    def release(self, key: str) -> None:
        for pad in self.pads:
            pad.release(key)

    def tilt(self, number: int, stick: Point) -> None:
        self._of_gamepad(number).stick = stick

    def _of_gamepad(self, number: int) -> Pad:
        """So that one gamepad leaves the keyboard's first set to the other player."""
        return self.pads[(number + 1) % len(self.pads)]

    def clear(self) -> None:
        for pad in self.pads:
            pad.clear()
