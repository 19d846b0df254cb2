"""Which key does what, and the file in which a player's own choices are kept."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field
from platformdirs import user_config_path

from hockey import files
from hockey.errors import InputError, listing

VERSION = 1
# Each action's label and key. A lone player has both sets of skating keys.
ACTIONS = {
    "up": ("Skate up", "W"),
    "left": ("Skate left", "A"),
    "down": ("Skate down", "S"),
    "right": ("Skate right", "D"),
    "shoot": ("Shoot (hold to slap), or poke", "SPACE"),
    "pass": ("Pass; in defense, block", "F"),
    "switch": ("Switch skater", "Q"),
    "burst": ("Burst; hold to lift a shot or pass", "LSHIFT"),
    "deke": ("Deke; without the puck, check", "E"),
    "up2": ("Skate up", "UP"),
    "left2": ("Skate left", "LEFT"),
    "down2": ("Skate down", "DOWN"),
    "right2": ("Skate right", "RIGHT"),
    "shoot2": ("Shoot (hold to slap), or poke", "PERIOD"),
    "pass2": ("Pass; in defense, block", "COMMA"),
    "switch2": ("Switch skater", "SLASH"),
    "burst2": ("Burst; hold to lift a shot or pass", "RSHIFT"),
    "deke2": ("Deke; without the puck, check", "SEMICOLON"),
    "pause": ("Pause", "P"),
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
RESERVED = ("ESCAPE", "ENTER", "F1", "F11", *"0123456789")
# Letters, and pyglet's names for the other keys of a keyboard; it gives a number to one that it does not know.
_NAME = re.compile(
    r"[A-Z0-9]|\d+|F\d\d?|NUM_\w+|USER_KEY\(\w+\)|[LR](SHIFT|CTRL)|(BRACKET|BRACE|PAREN)(LEFT|RIGHT)|PAGE(UP|DOWN)|"
    r"UP|DOWN|LEFT|RIGHT|HOME|END|INSERT|DELETE|TAB|SPACE|BACKSPACE|ESCAPE|ENTER|PAUSE|PERIOD|COMMA|SLASH|"
    r"BACKSLASH|SEMICOLON|COLON|APOSTROPHE|GRAVE|QUOTELEFT|MINUS|PLUS|EQUAL|LESS|GREATER|HASH|POUND"
)
_CAPS = {
    **{"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→"},
    **{"ESCAPE": "Esc", "BACKSPACE": "Bksp"},
}


class _File(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    muted: bool = False
    keys: dict[str, str] = field(default_factory=dict)


def cap(key: str) -> str:
    """A key's name as printed on it."""
    return _CAPS.get(key, key.replace("_", " ").capitalize())


class Keys:
    """Loaded from `path`, if that exists, and saved there on every change."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.muted = False
        self.bound = {action: key for action, (_, key) in ACTIONS.items()}
        if path and path.exists():
            saved = files.convert(files.read_toml(path), _File, path)
            self.muted = saved.muted
            chosen: dict[str, str] = {}
            for action, key in saved.keys.items():
                action, key, place = action.lower(), key.strip().upper(), f"{path}: keys.{action}"
                if action not in ACTIONS:
                    raise InputError(f"{place}: unknown action: choose {listing(ACTIONS, 'or')}")
                if not _NAME.fullmatch(key):
                    raise InputError(
                        f'{place}: unknown key "{key}": F1 in the game sets a key by pressing it'
                    )
                if key in RESERVED or chosen.setdefault(key, action) != action:
                    raise InputError(
                        f'{place}: "{key}" is taken by {chosen.get(key, "the menus and panels")}'
                    )
                self._swap(action, key)

    @staticmethod
    def of_user() -> "Keys":
        folder = os.environ.get("HOCKEY_HOME") or user_config_path("adaptive-hockey", appauthor=False)
        return Keys(Path(folder) / "window.toml")

    def action(self, key: str) -> str | None:
        return next((action for action, own in self.bound.items() if own == key), None)

    def cap(self, action: str) -> str:
        return cap(self.bound[action])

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

    def reset(self) -> None:
        self.bound = Keys().bound
        self.save()

    def save(self) -> None:
        if self.path:
            lines = [f"version = {VERSION}", f"muted = {json.dumps(self.muted)}", "", "[keys]"]
            lines += [f"{action} = {json.dumps(key)}" for action, key in self.bound.items()]
            files.write(self.path, "\n".join(lines) + "\n")
