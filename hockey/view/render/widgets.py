"""Small pieces that several screens share."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import theme
from hockey.view.render.theme import Color

GUTTER = 12
HINTS = 36  # height of the row of keys along the bottom


class Hint(NamedTuple):
    keys: str  # separated by spaces
    label: str
    click: Callable[[], object] | None = None


def keycap(
    canvas: Canvas, text: str, x: float, y: float, size: float = 12, color: Color = theme.TEXT
) -> float:
    """Centered on `y`. Returns its width."""
    height = size * 1.65
    width = cap_width(text, size)
    canvas.box(Rect(x, y - height / 2, width, height + 1.5), 0x1B263CFF, 4)
    canvas.box(Rect(x, y - height / 2, width, height - 0.5), 0x364766FF, 4)
    canvas.text(text, x + width / 2, y - 0.5, size, color, "Semibold", 0.5)
    return width


def cap_width(text: str, size: float = 12) -> float:
    return max(measure(text, size, "Semibold") + size * 0.85, size * 1.6)


@lru_cache(maxsize=256)
def _hint_width(keys: str, label: str) -> float:
    return sum(cap_width(key) + 2 for key in keys.split()) + measure(label, 13) + 20


def hints(canvas: Canvas, items: Iterable[Hint]) -> None:
    """A centered row of keys and what they do. If it is too long, the last but one give way."""
    row = list(items)
    widths = [_hint_width(keys, label) for keys, label, _ in row]
    while len(row) > 2 and sum(widths) > canvas.width - GUTTER:
        del row[-2], widths[-2]
    x, middle = (canvas.width - sum(widths)) / 2 + 8, canvas.height - HINTS / 2
    for (keys, label, click), width in zip(row, widths, strict=True):

        def draw(keys: str = keys, label: str = label, x: float = x) -> None:
            for key in keys.split():
                x += keycap(canvas, key, x, middle) + 2
            canvas.text(label, x + 4, middle, 13, theme.MUTED)

        canvas.keep(("hint", keys, label, x, middle), draw)
        if click:
            canvas.buttons.append((Rect(x, middle - 14, width - 12, 28), click))
        x += width


def pill(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    color: Color,
    ink: Color = theme.INK,
    size: float = 12,
    align: float = 0.5,
) -> float:
    """A label on a rounded patch, centered on `y`. Returns its width."""
    width, height = pill_size(text, size)
    canvas.box(Rect(x - align * width, y - height / 2, width, height), color, height / 2)
    canvas.text(text, x + (0.5 - align) * width, y, size, ink, "Semibold", 0.5)
    return width


def pill_size(text: str, size: float) -> tuple[float, float]:
    return measure(text, size, "Semibold") + size * 1.2, size * 1.55


def bar(canvas: Canvas, rect: Rect, share: float, color: Color) -> None:
    canvas.box(rect, theme.EDGE, rect.h / 2)
    if share > 0:
        canvas.box(rect._replace(w=max(rect.w * min(share, 1.0), rect.h)), color, rect.h / 2)


def history(canvas: Canvas, actions: str, x: float, y: float, size: float, matched: int = 0) -> None:
    """Ten slots, oldest first, centered on `y`: shots are round and passes square. The last `matched` are framed."""

    def draw() -> None:
        step = size * 1.14
        for slot in range(10):
            rect = Rect(x + slot * step, y - size / 2, size, size)
            if slot < len(actions):
                canvas.box(rect, theme.ACTIONS[actions[slot]], size / (2 if actions[slot] == "S" else 6))
                canvas.text(actions[slot], *rect.center, size * 0.72, theme.INK, "Semibold", 0.5)
            else:
                canvas.disc(*rect.center, size / 8, theme.EDGE)
        if count := min(matched, len(actions)):
            frame = Rect(x + (len(actions) - count) * step, y - size / 2, count * step - size * 0.14, size)
            canvas.box(frame.inset(-2.5, -3), theme.WHITE, 5, 1.3)

    canvas.keep(("history", actions, x, y, size, matched), draw)


def shown_name(player: str) -> str:
    """Names are stored in lower case. Each word gets a capital, as does what follows the O' of O'Neil."""
    return re.sub(r"(?:^|(?<=[ .-])|(?<=\b\w'))\w", lambda first: first[0].upper(), player)


def page(canvas: Canvas, title: str, subtitle: str) -> Rect:
    """The heading of a full-window page. Returns the room below it."""
    area = Rect((canvas.width - 1160) / 2, (canvas.height - 720) / 2 + 112, 1160, 560)
    canvas.text(title, area.x, area.y - 68, 36, theme.TEXT, "BlackIt", room=area.w)
    canvas.text(subtitle, area.x, area.y - 30, 16, theme.MUTED, room=area.w)
    return area
