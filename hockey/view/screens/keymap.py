"""The page that lists every key, and rebinds them."""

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
_ROW = 32
_GAMEPAD = "Stick or pad skates. A passes, X shoots, B switches, Y replays, Start pauses, Back leaves."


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
        width = (area.w - 24) / 3
        for index, (title, names) in enumerate(_COLUMNS.items()):
            inside = draw_card(
                canvas, Rect(area.x + index * (width + 12), area.y, width, 44 + _ROW * len(names)), title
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
        top = area.y + 56 + len(BUTTONS) * _ROW
        inside = draw_card(
            canvas,
            Rect(area.x, top, 2 * width + 12, area.bottom - top),
            "Panels: see what the defense thinks",
        )
        fixed = [(key, panel.title) for key, panel in PANELS.items()] + [
            ("0", "No panels"),
            ("F11", "Full screen"),
        ]
        for index, (key, label) in enumerate(fixed):
            x, y = inside.x + 5 + index // 5 * (width + 12), inside.y + 24 + index % 5 * 30
            canvas.text(label, x + widgets.keycap(canvas, key, x, y, 13) + 10, y, 15)
        top = area.y + 56 + 10 * _ROW
        inside = draw_card(canvas, Rect(area.right - width, top, width, area.bottom - top), "Gamepad")
        canvas.paragraph(_GAMEPAD, inside.inset(5, 6), 15, theme.TEXT)
        widgets.hints(
            canvas,
            [
                Hint("Esc", "back", self.stage.pop),
                Hint("↑ ↓ ← →", "choose"),
                Hint("Enter", "change"),
                Hint("Delete", "reset all", self.stage.keys.reset),
            ],
        )
