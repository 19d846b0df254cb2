"""The page that lists every key, and rebinds them."""

from collections.abc import Sequence
from functools import partial

from hockey.offense.human import BUTTONS
from hockey.view.canvas import Canvas, Rect
from hockey.view.keys import ACTIONS
from hockey.view.render import theme, widgets
from hockey.view.render.board import PANELS, draw_card
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen

_NAMES = list(ACTIONS)
_COLUMNS = {
    "Player 1": _NAMES[: len(BUTTONS)],
    "Player 2": _NAMES[len(BUTTONS) : 2 * len(BUTTONS)],
    "The game": _NAMES[2 * len(BUTTONS) :],
}
_ROW = 30
_FIXED = [(key, panel.title) for key, panel in PANELS.items()] + [("0", "No panels"), ("F11", "Full screen")]
_GAMEPAD = (
    *(("Stick", "Skate; the pad too"), ("X RB", "Shoot"), ("A", "Pass"), ("B LB", "Switch")),
    *(("RT", "Burst, lift"), ("LT", "Deke, check"), ("Y", "Replay"), ("Start", "Pause"), ("Back", "Leave")),
    ("LS", "Camera"),
)


class KeysScreen(Screen):
    def __init__(self) -> None:
        self.chosen = _NAMES[0]
        self.listening = False

    def press(self, key: str) -> None:
        columns = list(_COLUMNS.values())
        column = next(index for index, names in enumerate(columns) if self.chosen in names)
        if self.listening:
            self.listening = False
            if key != "ESCAPE":
                self.stage.keys.bind(self.chosen, key)
        elif key in ("UP", "DOWN"):
            self.chosen = _NAMES[(_NAMES.index(self.chosen) + (1 if key == "DOWN" else -1)) % len(_NAMES)]
        elif key in ("LEFT", "RIGHT"):
            names = columns[(column + (1 if key == "RIGHT" else -1)) % len(columns)]
            self.chosen = names[min(columns[column].index(self.chosen), len(names) - 1)]
        elif key == "ENTER":
            self.listening = True
        elif key == "DELETE":
            self.stage.keys.reset()
        else:
            super().press("ESCAPE" if key == "F1" else key)

    def _pick(self, action: str) -> None:
        self.chosen, self.listening = action, True

    def draw(self, canvas: Canvas) -> None:
        area = widgets.page(
            canvas, "Keys", "Alone, you have both players' keys. Choose an action to give it another key."
        )
        width, rows = (area.w - 24) / 3, max(map(len, _COLUMNS.values()))
        for index, (title, names) in enumerate(_COLUMNS.items()):
            inside = draw_card(
                canvas, Rect(area.x + index * (width + 12), area.y, width, 44 + _ROW * rows), title
            )
            for row, action in enumerate(names):
                rect = Rect(inside.x - 5, inside.y + row * _ROW + 2, inside.w + 10, _ROW)
                y, chosen = rect.center[1], action == self.chosen
                if chosen:
                    canvas.box(rect, theme.GOLD, 7, 1.5)
                canvas.text(ACTIONS[action][0], rect.x + 10, y, 15)
                cap = "press a key" if chosen and self.listening else self.stage.keys.cap(action)
                widgets.keycap(canvas, cap, rect.right - 8 - widgets.cap_width(cap, 13), y, 13)
                canvas.buttons.append((rect, partial(self._pick, action)))
        top = area.y + 56 + rows * _ROW
        lower = Rect(area.x, top, area.w * 0.55, area.bottom - top)
        _list(canvas, draw_card(canvas, lower, "Panels: see what the defense thinks"), _FIXED)
        lower = lower._replace(x=lower.right + 12, w=area.w - lower.w - 12)
        _list(canvas, draw_card(canvas, lower, "Gamepad"), _GAMEPAD)
        self.stage.hints(
            canvas,
            [
                Hint("Esc", "back", self.stage.pop),
                Hint("↑ ↓ ← →", "choose"),
                Hint("Enter", "change"),
                Hint("Delete", "reset all", self.stage.keys.reset),
            ],
        )


def _list(canvas: Canvas, rect: Rect, items: Sequence[tuple[str, str]]) -> None:
    """Keys that cannot be changed, in two columns."""
    rows = (len(items) + 1) // 2
    room = max(sum(widgets.cap_width(cap, 13) + 3 for cap in caps.split()) for caps, _ in items)
    for index, (caps, label) in enumerate(items):
        column, row = divmod(index, rows)
        x, y = rect.x + 5 + column * rect.w / 2, rect.y + (row + 0.5) * rect.h / rows
        left = x
        for cap in caps.split():
            left += widgets.keycap(canvas, cap, left, y, 13) + 3
        canvas.text(label, x + room + 12, y, 15)
