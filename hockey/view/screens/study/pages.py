"""The pages of a study that are only read: a notice, and the briefing before each block."""

from collections.abc import Callable

from hockey.study.proctor import Proctor
from hockey.view.canvas import Canvas, Rect, wrap
from hockey.view.keys import Keys
from hockey.view.render import theme
from hockey.view.render.board import draw_card
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.live import guide

Step = Callable[[], None]
_WIDTH = 900  # of a column of text
_SIZES = (24, 20, 17, 14)  # of a text: the first at which it all fits
_LINE, _BREAK = 1.3, 0.6  # the height of a line, and the gap between paragraphs, in sizes


def column(canvas: Canvas, title: str, above: str = "") -> Rect:
    """A page's heading. Returns the room below it."""
    middle, top = canvas.width / 2, (canvas.height - 720) / 2
    canvas.text(above, middle, top + 62, 18, theme.MUTED, align=0.5)
    canvas.text(title, middle, top + 110, 34, theme.TEXT, "Semibold", 0.5, room=canvas.width - 40)
    return Rect(middle - _WIDTH / 2, top + 170, _WIDTH, 410)


def paragraphs(canvas: Canvas, text: str, room: Rect) -> None:
    """Centered, and as large as there is room for: a lecturer's text is never cut short."""
    parts = text.splitlines()

    def height(size: int) -> float:
        return sum(len(wrap(part, size, room.w)) * _LINE + _BREAK for part in parts) * size

    size, y = next((each for each in _SIZES if height(each) <= room.h), _SIZES[-1]), room.y
    for part in parts:
        y += canvas.paragraph(part, room._replace(y=y), size, theme.TEXT, 0.5) + _BREAK * size


def button(canvas: Canvas, keys: Keys, action: str, press: Step, ready: bool = True) -> None:
    """What Enter does."""
    rect = Rect(canvas.width / 2 - 130, canvas.height / 2 + 240, 260, 52)
    canvas.box(rect, theme.JERSEYS[0] if ready else theme.CARD, 10)
    label = f"{'A' if keys.on_gamepad[0] else 'Enter'}: {action}"
    canvas.text(label, *rect.center, 21, theme.WHITE if ready else theme.FAINT, "Semibold", 0.5)
    canvas.buttons.append((rect, press))


class NoticeScreen(Screen):
    """Only Enter goes on, so that a key still meant for the play skips nothing."""

    def __init__(self, title: str, text: str, action: str, go_on: Step, leave: Step | None = None) -> None:
        self.title, self.text, self.action, self._go_on, self._leave = title, text, action, go_on, leave

    def press(self, key: str) -> None:
        if key == "ENTER":
            self._go_on()
        elif key == "ESCAPE" and self._leave:
            self._leave()

    def draw(self, canvas: Canvas) -> None:
        paragraphs(canvas, self.text, column(canvas, self.title))
        button(canvas, self.stage.keys, self.action, self._go_on)
        if self._leave:
            self.stage.hints(canvas, [Hint("Esc", "leave", self._leave)])


class BriefingScreen(NoticeScreen):
    def __init__(self, proctor: Proctor, go_on: Step, leave: Step) -> None:
        sitting = proctor.sitting
        place, left = sitting.place, sitting.attacks_left(sitting.place)
        attacks = f"{left} {'more ' * bool(proctor.block.attacks)}attack{'s' * (left > 1)}"
        if place:
            questions = ", and then rate this team" * bool(sitting.protocol.questions)
            text = f"This is team {place} of {len(sitting.order)}.\n"
            text += f"You have {attacks}. Score as often as you can{questions}."
        else:
            text = f"{attacks} on the goalie alone, to learn the keys.\nThe warm-up does not count."
        super().__init__(proctor.title, text, "play", go_on, leave)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        card = Rect(
            canvas.width / 2 - 190, canvas.height / 2 - 40, 380, (len(guide.IN_A_DRILL) + 1) * guide.ROW + 44
        )
        keys = self.stage.keys
        title = "The gamepad" if keys.on_gamepad[0] else "Either set of keys"
        guide.draw_keys(canvas, draw_card(canvas, card, title), keys, guide.IN_A_DRILL)
