"""From keys and gamepads to the pads that `Human` reads."""

from math import hypot

from hockey.offense.human import BUTTONS, Pad
from hockey.sim.rink import Point
from hockey.view.keys import GAMEPAD, PUSHED, Keys


class Controls:
    """Alone, a player has every key and gamepad. With two, the first gamepad goes with the second set of keys."""

    def __init__(self, keys: Keys, players: int = 1) -> None:
        self.keys = keys
        self.pads = [Pad() for _ in range(players)]
        if players == 2:  # until a second gamepad is heard from
            keys.on_gamepad[0] = False

    def press(self, key: str) -> str | None:
        """Returns the key's action; one of `BUTTONS` has gone to a pad already."""
        if key.startswith("PAD"):
            number, _, button = key[3:].partition("_")
            action, pad = GAMEPAD.get(button), self._of_gamepad(int(number))
        else:
            action = self.keys.action(key)
            pad = self.pads[-1 if action and action.endswith("2") else 0]
            action = action and action.removesuffix("2")
        self._note_device(pad, key.startswith("PAD"))
        if action in BUTTONS:
            pad.press(action, key)
        return action

    def release(self, key: str) -> None:
        for pad in self.pads:
            pad.release(key)

    def tilt(self, number: int, stick: Point) -> None:
        pad = self._of_gamepad(number)
        pad.stick = stick
        if hypot(*stick) > PUSHED:
            self._note_device(pad, True)

    def _note_device(self, pad: Pad, gamepad: bool) -> None:
        for player in (0, 1) if len(self.pads) == 1 else (self.pads.index(pad),):
            self.keys.on_gamepad[player] = gamepad

    def _of_gamepad(self, number: int) -> Pad:
        """So that one gamepad leaves the keyboard's first set to the other player."""
        return self.pads[(number + 1) % len(self.pads)]

    def clear(self) -> None:
        for pad in self.pads:
            pad.clear()
