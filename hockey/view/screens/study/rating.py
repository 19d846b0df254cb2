"""One question about the team just played, on a scale."""

from functools import partial

from hockey.study.proctor import Proctor
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.study.pages import Step, button, column, paragraphs
from hockey.view.screens.study.sign_in import digit

_BOX, _STEP = 84, 100  # the side of a point's box, and from one to the next
_LABEL = 190  # the width of the words under each end


class RatingScreen(Screen):
    """No point is chosen at first: people keep what is chosen for them."""

    def __init__(self, proctor: Proctor, go_on: Step, leave: Step) -> None:
        self._title, self._ratings = proctor.title, proctor.block.ratings
        self._protocol, self._go_on, self._leave = proctor.sitting.protocol, go_on, leave
        self.chosen: int | None = None

    def press(self, key: str) -> None:
        points = self._protocol.points
        if (typed := digit(key)) and typed <= points:
            self.chosen = typed
        elif key in ("LEFT", "RIGHT"):
            way = 1 if key == "RIGHT" else -1
            middle = (points + 1 + (way > 0)) // 2  # of two, the one on that side
            self.chosen = min(max(self.chosen + way, 1), points) if self.chosen else middle
        elif key == "ENTER":
            self._answer()
        elif key == "BACKSPACE":
            self._take_back()
        elif key == "ESCAPE":
            self._leave()

    def _answer(self) -> None:
        if self.chosen:
            self._ratings.append(self.chosen)
            self._go_on()

    def _take_back(self) -> None:
        if self._ratings:
            self._ratings.pop()
            self._go_on()

    def draw(self, canvas: Canvas) -> None:
        questions, points = self._protocol.questions, self._protocol.points
        question = questions[len(self._ratings)]
        room = column(canvas, self._title, f"Question {len(self._ratings) + 1} of {len(questions)}")
        paragraphs(canvas, question.text, room._replace(y=room.y + 20, h=110))
        first, y = canvas.width / 2 - (points - 1) * _STEP / 2, room.y + 150
        for point in range(1, points + 1):
            box, chosen = Rect(first + (point - 1) * _STEP - _BOX / 2, y, _BOX, _BOX), point == self.chosen
            canvas.box(box, theme.GOLD if chosen else theme.EDGE, 12)
            canvas.text(str(point), *box.center, 34, theme.INK if chosen else theme.TEXT, "Semibold", 0.5)
            canvas.buttons.append((box, partial(self.press, str(point))))
        reach = max((points - 1) * _STEP / 2, _LABEL / 2 + 10)  # on a short scale the labels move apart
        for way, label in ((-1, question.low), (1, question.high)):
            below = Rect(canvas.width / 2 + way * reach - _LABEL / 2, y + _BOX + 14, _LABEL, 90)
            canvas.paragraph(label, below, 18, theme.MUTED, 0.5)
        button(canvas, self.stage.keys, "answer", self._answer, ready=bool(self.chosen))
        hints = [Hint("Esc", "leave", self._leave), Hint(f"1–{points} ← →", "choose")]
        self.stage.hints(
            canvas, hints + [Hint("Bksp", "the question before", self._take_back)] * bool(self._ratings)
        )
