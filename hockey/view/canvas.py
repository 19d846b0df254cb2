"""What every screen draws on: a list of marks, which `gl` puts in a window and `raster` in a picture.

Units are those of a 1280 x 720 window, with y down; a larger window draws the same marks finer.
"""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from struct import Struct
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple

from hockey.sim.rink import Point
from hockey.view.render import theme
from hockey.view.render.glyphs import SHEET, SHIFTED_BELOW, Glyphs, SheetFull, advance
from hockey.view.render.theme import Color
from hockey.view.render.typefaces import Weight, pieces

WIDTH, HEIGHT = 1280, 720
BOX, LINE, AREA, GLYPH = range(4)
MARK = Struct("<12fI")  # two corners or ends; the kind and its three figures; the clip; the color
RECORD = np.dtype([("shape", "<f4", 12), ("color", "<u4")])  # the same, for NumPy
_EVERYWHERE = (-1e5, -1e5, 1e5, 1e5)
_KEPT = 3000  # texts and groups of marks
_SMALL_PRINT = 20  # the largest size whose words keep changing; above it are titles and scores
_pack = MARK.pack


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def at(self, across: float, up: float) -> Point:
        """A point of a plot, both from 0 to 1."""
        return self.x + across * self.w, self.y + (1 - up) * self.h

    def overlaps(self, other: "Rect") -> bool:
        (x, y, w, h), (left, top, width, height) = self, other
        return x < left + width and left < x + w and y < top + height and top < y + h

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom


class Canvas:
    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.pixels = width, height
        self.scale = min(width / WIDTH, height / HEIGHT)
        self.width, self.height = width / self.scale, height / self.scale
        self.glyphs = Glyphs(SHEET if self.scale < 2.5 else 2 * SHEET)
        self.marks: list[bytes] = []
        self.buttons: list[tuple[Rect, Callable[[], object]]] = []  # what a click there does
        self._kept: dict[Hashable, bytes] = {}
        self._older: dict[Hashable, bytes] = {}  # kept before the last clear-out, and dropped at the next
        self._clip = _EVERYWHERE
        self.backdrop = 0  # how many of `marks` come before `end_backdrop`

    def render(self, draw: Callable[["Canvas"], object]) -> bytes:
        """One frame's marks."""
        if len(self._kept) > _KEPT:
            self._older, self._kept = self._kept, {}
        try:
            return self._render(draw)
        except SheetFull:
            self.glyphs, self._kept, self._older = Glyphs(self.glyphs.sheet.width), {}, {}
            return self._render(draw)

    def _render(self, draw: Callable[["Canvas"], object]) -> bytes:
        self.marks, self.buttons, self._clip, self.backdrop = [], [], _EVERYWHERE, 0
        draw(self)
        return b"".join(self.marks)

    def keep(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Draw something that depends on nothing but `key`, and reuse its marks from then on."""
        self.marks.append(self._marks_of(key, draw))

    def keep_moved(self, key: Hashable, draw: Callable[[], object], by: Point, view: Rect) -> None:
        """As `keep`, for scenery under a camera that moves: the kept marks are shifted, and clipped to `view`."""
        records = np.frombuffer(self._marks_of(key, draw), RECORD).copy()
        shapes = records["shape"]
        shapes += np.array((*by, *by, 0, 0, 0, 0, *by, *by), np.float32)
        shapes[:, 8:10] = np.maximum(shapes[:, 8:10], (view.x, view.y))
        shapes[:, 10:12] = np.minimum(shapes[:, 10:12], (view.right, view.bottom))
        self.marks.append(records.tobytes())

    def _marks_of(self, key: Hashable, draw: Callable[[], object]) -> bytes:
        if key not in self._kept and key in self._older:
            self._kept[key] = self._older[key]
        if key not in self._kept:
            start = len(self.marks)
            draw()
            self._kept[key] = b"".join(self.marks[start:])
            del self.marks[start:]
        return self._kept[key]

    def end_backdrop(self) -> None:
        """All that has been drawn so far seldom changes, so a `Raster` may keep a picture of it."""
        self.backdrop = len(self.marks)

    def clip(self, rect: Rect | None = None) -> None:
        self._clip = (rect.x, rect.y, rect.right, rect.bottom) if rect else _EVERYWHERE

    def box(self, rect: Rect, color: Color, radius: float = 0, stroke: float = 0, blur: float = 0) -> None:
        """Filled, or with a `stroke` inside its edge."""
        x, y, w, h = rect
        self.marks.append(_pack(x, y, x + w, y + h, BOX, radius, stroke, blur, *self._clip, color))

    def disc(self, x: float, y: float, r: float, color: Color, stroke: float = 0, blur: float = 0) -> None:
        self.marks.append(_pack(x - r, y - r, x + r, y + r, BOX, r, stroke, blur, *self._clip, color))

    def line(
        self, start: Point, end: Point, width: float, color: Color, dash: float = 0, blur: float = 0
    ) -> None:
        """With round ends."""
        self.marks.append(_pack(*start, *end, LINE, width / 2, dash, blur, *self._clip, color))

    def path(self, points: Sequence[Point], width: float, color: Color) -> None:
        half, clip = width / 2, self._clip
        self.marks += [_pack(*a, *b, LINE, half, 0, 0, *clip, color) for a, b in pairwise(points)]

    def area(self, points: Sequence[Point], base: float, color: Color) -> None:
        """Fill from a curve, given from left to right, down to `base`."""
        clip = self._clip
        self.marks += [
            _pack(*a, *b, AREA, base, 0, 0, *clip, color) for a, b in pairwise(points) if b[0] > a[0]
        ]

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 14,
        color: Color = theme.TEXT,
        weight: Weight = "Regular",
        align: float = 0,
        room: float = 1e9,
    ) -> float:
        """One line, centered on `y`, cut short to fit `room`. `align` is 0 for left, 1 for right. Returns its width."""
        text, width = _fitted(text, size, weight, room)
        key = text, x, y, size, color, weight, align, self._clip
        marks = self._kept.get(key)
        if marks is None:
            marks = self._older.get(key) or self._spell(text, x - align * width, y, size, color, weight)
            self._kept[key] = marks
        self.marks.append(marks)
        return width

    def expect(self, size: float, weight: Weight) -> None:
        """Such text is going to be drawn, so a window gets its letters ready in spare moments."""
        self.glyphs.expect(weight, size * self.scale)

    def _spell(self, text: str, x: float, y: float, size: float, color: Color, weight: Weight) -> bytes:
        scale, clip, get = self.scale, self._clip, self.glyphs.get
        pixels, pen, baseline = size * scale, x * scale, round((y + 0.33 * size) * scale)
        if size <= _SMALL_PRINT:
            self.expect(size, weight)
        marks = []
        for piece in pieces(text):
            if piece != " ":
                whole, third = divmod(round(pen * 3), 3)
                glyph = get(piece, weight, pixels, third if pixels < SHIFTED_BELOW else 0)
                left, top, w, h, u, v = astuple(glyph)
                x, y = (whole + left) / scale, (baseline + top) / scale
                marks.append(_pack(x, y, x + w / scale, y + h / scale, GLYPH, u, v, 0, *clip, color))
            pen += advance(piece, weight) * pixels
        return b"".join(marks)

    def paragraph(
        self, text: str, rect: Rect, size: float = 14, color: Color = theme.MUTED, align: float = 0
    ) -> float:
        """Wrapped text, cut short to fit. Returns the height used."""
        step = size * 1.3
        lines = wrap(text, size, rect.w, max(int(rect.h / step), 1))
        for number, line in enumerate(lines):
            y = rect.y + (number + 0.5) * step
            self.text(line, rect.x + align * rect.w, y, size, color, align=align, room=rect.w)
        return len(lines) * step


def measure(text: str, size: float, weight: Weight = "Regular") -> float:
    return _fitted(text, size, weight, 1e9)[1]


@lru_cache(maxsize=4096)
def _fitted(text: str, size: float, weight: Weight, room: float) -> tuple[str, float]:
    if not text.isprintable():  # two joiners are part of the spelling of some names
        text = "".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in text)

    def width(part: str) -> float:
        return sum(advance(piece, weight) for piece in pieces(part)) * size

    if (whole := width(text)) <= room:
        return text, whole
    kept = bisect_right(range(1, len(text)), room, key=lambda count: width(text[:count] + "…"))
    return text[:kept] + "…", width(text[:kept] + "…")


@lru_cache(maxsize=256)
def wrap(text: str, size: float, room: float, most: int = 99) -> tuple[str, ...]:
    """At most `most` lines; the last takes all that is left."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or measure(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
