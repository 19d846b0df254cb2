"""Letters and joined words, drawn once each at the screen's own resolution and kept on one sheet."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from hockey.view.render.typefaces import Weight, font_for

SHEET = 2048  # pixels each way


class Glyph(NamedTuple):
    left: int  # from the pen
    top: int  # from the baseline
    width: int
    height: int
    u: int  # on the sheet
    v: int


class SheetFull(Exception):
    """The frame has to be drawn again, on a fresh sheet."""


@lru_cache(maxsize=4096)
def advance(piece: str, weight: Weight) -> float:
    """In font sizes. It is the same at any resolution, so a layout that fits once always fits."""
    return font_for(piece, weight, 1000).getlength(piece) / 1000


class Glyphs:
    def __init__(self, side: int = SHEET) -> None:
        self.sheet = Image.new("L", (side, side))
        self.fresh: list[Glyph] = []  # not yet sent to the graphics card
        self._known: dict[tuple[str, Weight, float, int], Glyph] = {}
        self._x = self._y = self._bottom = 0

    def get(self, piece: str, weight: Weight, pixels: float, third: int) -> Glyph:
        """`third` shifts it by thirds of a pixel, which keeps small text evenly spaced."""
        key = piece, weight, pixels, third
        if key not in self._known:
            self._known[key] = self._add(*key)
        return self._known[key]

    def _add(self, piece: str, weight: Weight, pixels: float, third: int) -> Glyph:
        font = font_for(piece, weight, pixels)
        left, top, right, bottom = map(int, font.getbbox(piece, anchor="ls"))
        width, height = min(right - left + 1, self.sheet.width), max(bottom - top, 1)
        if self._x + width > self.sheet.width:
            self._x, self._y = 0, self._bottom
        if self._y + height > self.sheet.height:
            raise SheetFull
        tile = Image.new("L", (width, height))
        ImageDraw.Draw(tile).text((-left, -top), piece, 255, font, anchor="ls")
        if third:
            tile = Image.blend(tile, tile.crop((-1, 0, width - 1, height)), third / 3)
        glyph = Glyph(left, top, width, height, self._x, self._y)
        self.sheet.paste(tile, (self._x, self._y))
        self.fresh.append(glyph)
        self._x, self._bottom = self._x + width, max(self._bottom, self._y + height)
        return glyph
