"""The first screen of a study: a participant types their number."""

from collections.abc import Callable

from hockey.errors import InputError
from hockey.study.sitting import LAST_NUMBER
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.study.pages import button, column, paragraphs


def digit(key: str) -> int | None:
    """From the top row or the number pad."""
    name = key.removeprefix("NUM_")
    return int(name) if len(name) == 1 and name in "0123456789" else None


class SignInScreen(Screen):
    def __init__(self, sign_in: Callable[[int], None], message: str = "") -> None:
        self._sign_in, self._message = sign_in, message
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
        try:
            if number:
                self._sign_in(number)
        except InputError as error:
            self._message = str(error)

    def draw(self, canvas: Canvas) -> None:
        room = column(canvas, "A hockey study")  # its own name might say what it is about
        paragraphs(canvas, "Type the number that you were given.", room)
        field = Rect(canvas.width / 2 - 130, room.y + 110, 260, 110)
        canvas.box(field, theme.CARD, 12)
        canvas.box(field, theme.GOLD, 12, 2)
        canvas.text(str(self.number or ""), *field.center, 64, theme.TEXT, "Semibold", 0.5)
        canvas.paragraph(self._message, room._replace(y=field.bottom + 30, h=140), 20, theme.GOLD, 0.5)
        button(canvas, self.stage.keys, "go on", self._enter, ready=bool(self.number))
        self.stage.hints(canvas, [Hint("Esc", "quit", self.stage.close), Hint("Bksp", "correct")])
