"""Which key does what, and the file in which a player's own choices are kept."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct, field, to_builtins
from platformdirs import user_config_path

from hockey import files
from hockey.errors import InputError, listing
from hockey.offense.human import BUTTONS

VERSION = 1
# Each action's label and key. A lone player has both sets of skating keys.
ACTIONS = {
    "up": ("Skate up", "W"),
    "left": ("Skate left", "A"),
    "down": ("Skate down", "S"),
    "right": ("Skate right", "D"),
    "shoot": ("Shoot (hold to slap); poke", "SPACE"),
    "pass": ("Pass; block", "F"),
    "switch": ("Switch skater", "Q"),
    "burst": ("Burst; lift a shot or pass", "LSHIFT"),
    "deke": ("Deke; body check", "E"),
    "up2": ("Skate up", "UP"),
    "left2": ("Skate left", "LEFT"),
    "down2": ("Skate down", "DOWN"),
    "right2": ("Skate right", "RIGHT"),
    "shoot2": ("Shoot (hold to slap); poke", "PERIOD"),
    "pass2": ("Pass; block", "COMMA"),
    "switch2": ("Switch skater", "SLASH"),
    "burst2": ("Burst; lift a shot or pass", "RSHIFT"),
    "deke2": ("Deke; body check", "SEMICOLON"),
    "pause": ("Pause", "P"),
    "camera": ("Whole rink, or close view", "C"),
    "replay": ("Replay the last attack", "R"),
    "ghost": ("What if: another defense", "O"),
    "keep": ("Keep the attack as a play", "K"),
    "defense": ("Next defense", "TAB"),
    "play": ("Next play", "N"),
    "wipe": ("Wipe the defense's memory", "BACKSPACE"),
    "habits": ("Your habits; box score", "H"),
    "explain": ("All panels, or few", "I"),
    "mute": ("Sound on or off", "M"),
}
# Each gamepad button's action in play. Of two with the same action, hints name the first.
GAMEPAD = {
    **{way.upper(): way for way in ("up", "down", "left", "right")},
    **{"A": "pass", "X": "shoot", "RIGHTSHOULDER": "shoot", "B": "switch", "LEFTSHOULDER": "switch"},
    **{"RIGHTTRIGGER": "burst", "LEFTTRIGGER": "deke", "RIGHTSTICK": "deke"},
    **{"START": "pause", "Y": "replay", "BACK": "menu", "LEFTSTICK": "camera"},
}
PUSHED = 0.6  # share of a stick's travel beyond which it is surely in use, and not just drifting
RESERVED = ("ESCAPE", "ENTER", "F1", "F11", *"0123456789")
# The keys that type, row by row, under their names on a US keyboard. Other layouts put other symbols in these places.
PLACES = (
    (*"1234567890", "MINUS", "EQUAL"),
    (*"QWERTYUIOP", "BRACKETLEFT", "BRACKETRIGHT"),
    (*"ASDFGHJKL", "SEMICOLON", "APOSTROPHE", "QUOTELEFT"),
    ("BACKSLASH", *"ZXCVBNM", "COMMA", "PERIOD", "SLASH"),
)
# Latin letters, and pyglet's names for the other keys of a keyboard; it gives a number to one that it does not know.
_NAME = re.compile(
    r"[A-Z0-9\u00a1-\u00ff]|\d+|F\d\d?|NUM_\w+|USER_KEY\(\w+\)|[LR](SHIFT|CTRL)|(BRACKET|BRACE|PAREN)(LEFT|RIGHT)|PAGE(UP|DOWN)|"
    r"UP|DOWN|LEFT|RIGHT|HOME|END|INSERT|DELETE|TAB|SPACE|BACKSPACE|ESCAPE|ENTER|PAUSE|PERIOD|COMMA|SLASH|"
    r"BACKSLASH|SEMICOLON|COLON|APOSTROPHE|GRAVE|QUOTELEFT|MINUS|PLUS|EQUAL|LESS|GREATER|HASH|POUND|"
    r"EXCLAMATION|DOUBLEQUOTE|DOLLAR|PERCENT|AMPERSAND|ASTERISK|QUESTION|AT|UNDERSCORE|BAR|ASCII(CIRCUM|TILDE)"
)
_CAPS = {
    **{"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→"},
    **{"ESCAPE": "Esc", "BACKSPACE": "Bksp", "LSHIFT": "Shift", "RSHIFT": "RShift", "EXCLAMATION": "!"},
    **{"LEFTSHOULDER": "LB", "RIGHTSHOULDER": "RB", "LEFTTRIGGER": "LT", "RIGHTTRIGGER": "RT"},
    **{"LEFTSTICK": "LS", "RIGHTSTICK": "RS", "PAGEUP": "PgUp", "PAGEDOWN": "PgDn"},
}


class _File(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    muted: bool = False
    whole_rink: bool = False
    keys: dict[str, str] = field(default_factory=dict)


def cap(key: str) -> str:
    """A key's or a button's name as printed on it."""
    if key.startswith("USER_KEY"):
        return key.removeprefix("USER_KEY(").removesuffix(")").join("[]")
    return _CAPS.get(key, key.replace("_", " ").capitalize())


class Keys:
    """Loaded from `path`, if that exists, and saved there on every change."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.muted = False
        self.whole_rink = False  # in place of a camera that follows the play
        self.on_gamepad = [False, False]  # for each player, whether that was the device last used
        self._chosen: dict[str, str] = {}  # the file's action for each key
        if path and path.exists():
            saved = files.convert(files.read_toml(path), _File, path)
            self.muted, self.whole_rink = saved.muted, saved.whole_rink
            for action, key in saved.keys.items():
                self._choose(action.lower(), normalize("NFKC", key).strip().upper(), f"{path}: keys.{action}")
        self.fit({})

    def _choose(self, action: str, key: str, place: str) -> None:
        if action not in ACTIONS:
            raise InputError(f"{place}: unknown action: choose {listing(ACTIONS, 'or')}")
        if not _NAME.fullmatch(key):
            raise InputError(f'{place}: unknown key "{key}": F1 in the game sets a key by pressing it')
        if key in RESERVED or self._chosen.setdefault(key, action) != action:
            raise InputError(f'{place}: "{key}" is taken by {self._chosen.get(key, "the menus and panels")}')

    def fit(self, layout: Mapping[str, str]) -> None:
        """`layout` gives the name of the key in each of `PLACES`, where that is known.

        The keys of play go by their place, so that a hand finds them; the game's go by their letter.
        A choice of the file's stands, unless this keyboard has no such key.
        """
        self._layout = layout
        self._set_defaults()
        missing = set(layout) - set(layout.values())
        for key, action in self._chosen.items():
            if key not in missing or key != ACTIONS[action][1]:
                self._swap(action, key)

    def _set_defaults(self) -> None:
        self.bound = {action: key for action, (_, key) in ACTIONS.items()}
        for action, (_, key) in ACTIONS.items():
            if action.removesuffix("2") in BUTTONS:
                self._swap(action, self.at(key))
        playing = {key for action, key in self.bound.items() if action.removesuffix("2") in BUTTONS}
        letters = (key for key in "XZVBJLUTGYWQASDFE" if key not in playing)
        for action, (_, key) in ACTIONS.items():
            if action.removesuffix("2") not in BUTTONS and key in playing:  # as AZERTY's M is
                self.bound[action] = next(letters)

    def at(self, place: str) -> str:
        """The key that is where a US keyboard has `place`."""
        return self._layout.get(place, place)

    @staticmethod
    def of_user() -> "Keys":
        folder = os.environ.get("HOCKEY_HOME") or user_config_path("adaptive-hockey", appauthor=False)
        return Keys(Path(folder) / "window.toml")

    def action(self, key: str) -> str | None:
        return next((action for action, own in self.bound.items() if own == key), None)

    def cap(self, action: str) -> str:
        return cap(self.bound[action])

    def shown(self, action: str) -> str:
        """What to press in play, on the device that its player used last: "" if that has nothing for it."""
        if not self.on_gamepad[action.endswith("2")]:
            return "Esc" if action == "menu" else self.cap(action)
        return next((cap(button) for button, own in GAMEPAD.items() if own == action.removesuffix("2")), "")

    def bind(self, action: str, key: str) -> None:
        """If another action has that key, the two trade keys, so that none is ever left without."""
        if key in RESERVED:
            raise InputError(f"{cap(key)} is kept for the menus and panels")
        if not _NAME.fullmatch(key):
            raise InputError(f"{cap(key)} cannot be used: choose another key")
        self._swap(action, key)
        self.save()

    def _swap(self, action: str, key: str) -> None:
        if other := self.action(key):
            self.bound[other] = self.bound[action]
        self.bound[action] = key

    def choose_view(self, whole_rink: bool) -> None:
        self.whole_rink = whole_rink
        self.save()

    def reset(self) -> None:
        self._set_defaults()
        self.save()

    def save(self) -> None:
        if self.path:
            saved = _File(VERSION, self.muted, self.whole_rink, self.bound)
            files.write(self.path, files.toml_text(to_builtins(saved)))
