"""From pyglet's key events to names: one for each physical key, whatever the layout and whether Shift is down.

pyglet reports symbols, so that Period goes down and, with Shift, Greater comes up. Each platform needs its own way
back to the key. On a Latin layout a key is named by what is printed on it, and on any other by its place.
"""

import sys
from collections.abc import Callable, Container
from importlib import import_module
from itertools import chain
from string import ascii_uppercase
from typing import Any

from pyglet.window import Window, key

from hockey.view.keys import PLACES

_ALIASES = {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}
_X11_PLACES = {
    first + column: place
    for first, row in zip((10, 24, 38, 51), PLACES, strict=True)
    for column, place in enumerate(row)
}
_COCOA_CODES = bytes.fromhex(
    "12 13 14 15 17 16 1a 1c 19 1d 1b 18  0c 0d 0e 0f 11 10 20 22 1f 23 21 1e"
    "00 01 02 03 05 04 26 28 25 29 27 32  2a 06 07 08 09 0b 2d 2e 2b 2f 2c"
)
_COCOA_PLACES = dict(zip(_COCOA_CODES, chain(*PLACES), strict=True))
# Windows gives letters and digits as on a US keyboard. These are its codes for the other keys that type.
_WINDOWS_PLACES = {
    **dict(enumerate(("SEMICOLON", "EQUAL", "COMMA", "MINUS", "PERIOD", "SLASH", "QUOTELEFT"), 0xBA)),
    **dict(enumerate(("BRACKETLEFT", "BACKSLASH", "BRACKETRIGHT", "APOSTROPHE"), 0xDB)),
}


def _name(symbol: int) -> str:
    name = key.symbol_string(symbol).lstrip("_").upper()
    return _ALIASES.get(name, name)


def _code(symbol: int) -> int:
    """What `key.user_key` was given; 0 for any other symbol."""
    return symbol >> 32


class Keyboard:
    """As it is on Windows, where Shift changes no symbol."""

    window_class: Any = Window

    def __init__(self, window: Any) -> None:
        self.window = window
        self.layout: dict[str, str] = {}  # the name of the key in each place, where that is known
        self._down: dict[object, str] = {}

    def press(self, symbol: int | None, modifiers: int, bound: Container[str]) -> str | None:
        """A key with two names, as on a number pad, goes by the one that is `bound`."""
        names = self._names(symbol, modifiers)
        if not names:
            return None
        name = self._down[self._which(symbol)] = next((each for each in names if each in bound), names[0])
        return name

    def release(self, symbol: int | None) -> str | None:
        """The name under which the key went down."""
        return self._down.pop(self._which(symbol), None)

    def forget(self) -> None:
        """The focus has gone, so the keys that are down will not be seen to come up."""
        self._down.clear()

    def _which(self, symbol: int | None) -> object:
        return symbol

    def _names(self, symbol: int | None, modifiers: int) -> list[str]:
        return [_WINDOWS_PLACES.get(_code(symbol)) or _name(symbol)] if symbol else []


class _X11Window(Window):  # type: ignore[misc,valid-type,unused-ignore]
    takes_text = False  # an input method gets the keys only then, and never during play

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """With a key in place of the symbol, so that pyglet's note of the keys that are down holds keys."""
        text = super()._event_text_symbol(event)[0] if self.takes_text else None
        return text, key.user_key(event.xkey.keycode) if event.xkey.keycode else None


class X11Keyboard(Keyboard):
    window_class = _X11Window

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        printed = {place: self._printed(code) for code, place in _X11_PLACES.items()}
        latin = set(printed.values()) >= set(ascii_uppercase)
        self.layout = {
            place: name if latin and not place.isdigit() else place for place, name in printed.items()
        }

    def _printed(self, code: int, shifted: bool = False) -> str:
        xlib = import_module("pyglet.libs.x11.xlib")
        symbol = xlib.XKeycodeToKeysym(self.window.display._display, code, shifted)
        if not (name := _name(symbol)).isdigit() or len(name) == 1:
            return name
        # These symbols are Latin-1's own codes.
        if 0xA0 < symbol < 0xFF and "À" <= chr(symbol).upper() <= "Þ":
            return chr(symbol).upper()
        return _name(key.user_key(code))

    def forget(self) -> None:
        super().forget()
        self.window.pressed_keys = set()  # or pyglet would take the next press of such a key for a repeat

    def _names(self, symbol: int | None, modifiers: int) -> list[str]:
        code = _code(symbol or 0)
        printed = self._printed(code)
        if place := _X11_PLACES.get(code):
            return [place, printed] if place.isdigit() else [self.layout[place]]
        return [self._printed(code, shifted=True), printed] if printed.startswith("NUM_") else [printed]


def _application() -> Any:
    return import_module("pyglet.app.cocoa").NSApplication.sharedApplication()


class CocoaKeyboard(Keyboard):
    """`application` gives the NSApplication, whose current event tells which key it is."""

    def __init__(self, window: Any, application: Callable[[], Any] = _application) -> None:
        super().__init__(window)
        self._application = application()
        self._unshifted: dict[str, str] = {}  # by place
        # Command-Q then comes as a key. The menu's own Quit would end the process with no file closed.
        menu = self._application.mainMenu().itemAtIndex_(0).submenu()
        menu.removeItemAtIndex_(menu.numberOfItems() - 1)

    def _which(self, symbol: int | None) -> object:
        return self._application.currentEvent().keyCode()

    def _names(self, symbol: int | None, modifiers: int) -> list[str]:
        printed = [_name(symbol)] if symbol else []
        place = _COCOA_PLACES.get(self._application.currentEvent().keyCode())
        if not place:
            return printed
        if place.isdigit() or not printed:
            return [place, *printed]
        if not modifiers & key.MOD_SHIFT or printed[0] in ascii_uppercase:
            self._unshifted[place] = printed[0]
        return [self._unshifted.get(place, place)]


OWN: type[Keyboard] = {"darwin": CocoaKeyboard, "win32": Keyboard, "cygwin": Keyboard}.get(
    sys.platform, X11Keyboard
)
