"""The first screen of a study: a participant types their number."""

from collections.abc import Callable

from hockey.study.sitting import LAST_NUMBER
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.study.pages import button, column, paragraphs


def digit(key: str) -> int | None:
    """From the top row or the number pad."""
    name = key.removeprefix("NUM_")
    return int(name) if len(name) == 1 and name in "0123456789" else None


class SignInScreen(Screen):
    def __init__(self, sign_in: Callable[[int], None]) -> None:
        self._sign_in = sign_in
        self.number = 0  # none yet

    def press(self, key: str) -> None:
        if (typed := digit(key)) is not None:
            if (longer := self.number * 10 + typed) <= LAST_NUMBER:
                self.number = longer
        elif key == "BACKSPACE":
            self.number //= 10
        elif key == "ENTER":
            self._enter()
        else:
            super().press(key)

    def _enter(self) -> None:
        number, self.number = self.number, 0  # if it is refused, the next is typed afresh
        if number:
            self._sign_in(number)

    def draw(self, canvas: Canvas) -> None:
        room = column(canvas, "A hockey study")  # its own name might say what it is about
        paragraphs(canvas, "Type the number that you were given.", room)
        field = Rect(canvas.width / 2 - 130, room.y + 110, 260, 110)
        canvas.box(field, theme.CARD, 12)
        canvas.box(field, theme.GOLD, 12, 2)
        canvas.text(str(self.number or ""), *field.center, 64, theme.TEXT, "Semibold", 0.5)
        button(canvas, "go on", self._enter, ready=bool(self.number))
        widgets.hints(canvas, [Hint("Esc", "quit", self.stage.close), Hint("Bksp", "correct")])
