"""A column of things to choose from, by keys, a gamepad or the mouse."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme
from hockey.view.screen import Screen
from hockey.view.screens.keymap import KeysScreen


class Entry(NamedTuple):
    label: str
    about: str
    enter: Callable[[], object]
    value: str = ""
    turn: Callable[[int], object] | None = None  # left and right change the value


class ChoiceScreen(Screen):
    chosen = 0

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def back(self) -> None:
        """Esc has been pressed."""
        self.stage.pop()

    def press(self, key: str) -> None:
        entries = self.entries()
        way = (key.lower() if key in ("UP", "DOWN", "LEFT", "RIGHT") else self.stage.keys.action(key)) or ""
        if way in ("up", "down"):
            self.move(1 if way == "down" else -1)
            self.stage.sound("tick")
        elif way in ("left", "right") and (turn := entries[self.chosen].turn):
            turn(1 if way == "right" else -1)
            self.stage.sound("tick")
        elif key in ("ENTER", "SPACE"):
            entries[self.chosen].enter()
        elif key == "ESCAPE":
            self.back()
        elif key == "F1":
            self.stage.push(KeysScreen())
        elif way == "mute":
            self.stage.toggle_sound()

    def move(self, down: int) -> None:
        self.chosen = (self.chosen + down) % len(self.entries())

    def click(self, index: int, action: Callable[[], object]) -> None:
        self.chosen = index
        action()

    def draw_entries(self, canvas: Canvas, area: Rect, tallest: float = 46) -> None:
        entries = self.entries()
        step = min(tallest, area.h / len(entries))
        for index, entry in enumerate(entries):
            rect = Rect(area.x, area.y + index * step, area.w, step - 4)
            y, chosen = rect.center[1], index == self.chosen
            if chosen:
                canvas.box(rect, theme.JERSEYS[0], 9)
            color = theme.WHITE if chosen else theme.MUTED
            canvas.text(entry.label, rect.x + 14, y, 21, color, "Semibold", room=rect.w - 28)
            canvas.buttons.append((rect, partial(self.click, index, entry.enter)))
            color = theme.WHITE if chosen else theme.FAINT
            if not entry.turn:
                canvas.text(entry.value, rect.right - 16, y, 17, color, align=1, room=260)
                continue
            canvas.text(entry.value, rect.right - 124, y, 17, color, align=0.5, room=176)
            for way, x in ((-1, rect.right - 228), (1, rect.right - 20)):
                canvas.path([(x - 3 * way, y - 6), (x + 3 * way, y), (x - 3 * way, y + 6)], 2, color)
                click = partial(self.click, index, partial(entry.turn, way))
                canvas.buttons.append((Rect(x - 18, rect.y, 36, rect.h), click))
