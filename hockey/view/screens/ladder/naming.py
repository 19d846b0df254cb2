"""The page on which a new player types their name."""

from collections.abc import Callable
from itertools import count

from hockey.errors import InputError
from hockey.game import profile as profiles
from hockey.game.ladder import progress
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen

_LONGEST = 20  # letters: as many as the menu has room for


class NameScreen(Screen):
    """With nothing typed, as from a gamepad, the player gets a number."""

    takes_text = True

    def __init__(self, named: Callable[[str], object]) -> None:
        self._named, self.typed = named, ""
        self._taken = progress.players()
        numbered = (f"{progress.FIRST_PLAYER} {number}" for number in count(2))
        self._offered = next(name for name in numbered if name not in self._taken)

    def press(self, key: str) -> None:
        if key == "ENTER":
            if (name := profiles.checked_name(self.typed or self._offered)) in self._taken:
                raise InputError(f"There is a player called {widgets.shown_name(name)} already")
            self.stage.pop()
            self._named(name)
        elif key == "BACKSPACE":
            self.typed = self.typed[:-1]
        else:
            super().press(key)

    def write(self, text: str) -> None:
        """A sign that no name has is not typed."""
        longer = self.typed + text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        if profiles.is_a_name(longer):
            self.typed = longer[:_LONGEST]

    def draw(self, canvas: Canvas) -> None:
        area = widgets.page(
            canvas, "New player", "Type your name. It keeps your stars apart from the others'."
        )
        field = Rect(area.center[0] - 300, area.y + 170, 600, 76)
        canvas.text("Your name", field.x + 4, field.y - 22, 17, theme.MUTED)
        canvas.box(field, theme.CARD, 12)
        canvas.box(field, theme.GOLD, 12, 2)
        text, color = (
            widgets.shown_name(self.typed or self._offered),
            theme.TEXT if self.typed else theme.FAINT,
        )
        width = canvas.text(text, field.x + 26, field.center[1], 34, color, "Semibold", room=field.w - 52)
        canvas.box(Rect(field.x + (28 + width if self.typed else 20), field.y + 20, 2, 36), theme.GOLD)
        hints = [Hint("Enter", "done", lambda: self.press("ENTER")), Hint("Esc", "back", self.stage.pop)]
        self.stage.hints(canvas, hints)
