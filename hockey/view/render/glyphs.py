"""Letters and joined words, drawn once each at the screen's own resolution and kept on one sheet."""

from functools import lru_cache

from msgspec import Struct
from PIL import Image

from hockey.view.render.typefaces import Weight, font_for

SHEET = 2048  # pixels each way
SHIFTED_BELOW = 24  # pixels of font size; in larger text, a third of a pixel does not show
_COMMON = "etaoinsrhldcumfpgwybvk.,0123456789TAOINSRHLDCUMFPGWYBVKE:!%'-xjqz"  # roughly the commonest first


class Glyph(Struct, frozen=True, gc=False):  # there are thousands, which the collector need not look through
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


@lru_cache(maxsize=256)
def _tile(piece: str, weight: Weight, pixels: float) -> tuple[int, int, Image.Image]:
    """Its place from the pen, and its picture, which its three shifts share."""
    mask, (left, top) = font_for(piece, weight, pixels).getmask2(piece, "L", anchor="ls")
    width, height = mask.size
    tile = Image.new("L", (min(width + 1, SHEET), max(height, 1)))
    tile.im.paste(mask, (0, 0, width, height))  # half the time of measuring it first, for `ImageDraw`
    return left, top, tile


class Glyphs:
    def __init__(self, side: int = SHEET) -> None:
        self.sheet = Image.new("L", (side, side))
        self.fresh: list[Glyph] = []  # not yet sent to the graphics card
        self._known: dict[tuple[str, Weight, float, int], Glyph] = {}
        self._x = self._y = self._bottom = 0
        self._expected: set[tuple[Weight, float]] = set()
        self._ahead: list[tuple[str, Weight, float, int]] = []  # the last is drawn first

    def expect(self, weight: Weight, pixels: float) -> None:
        """Text of this kind is going to be needed, so `draw_one_ahead` can get its letters ready, before older kinds."""
        if (weight, pixels) not in self._expected:
            self._expected.add((weight, pixels))
            thirds = range(3 if pixels < SHIFTED_BELOW else 1)
            self._ahead += [(letter, weight, pixels, third) for letter in _COMMON[::-1] for third in thirds]

    def draw_one_ahead(self) -> bool:
        """False once there is none left. Half of the sheet is kept for letters that are really used."""
        if self._bottom > self.sheet.height / 2:
            self._ahead.clear()
        if self._ahead:
            self.get(*self._ahead.pop())
        return bool(self._ahead)

    def get(self, piece: str, weight: Weight, pixels: float, third: int) -> Glyph:
        """`third` shifts it by thirds of a pixel, which keeps small text evenly spaced."""
        key = piece, weight, pixels, third
        if key not in self._known:
            self._known[key] = self._add(*key)
        return self._known[key]

    def _add(self, piece: str, weight: Weight, pixels: float, third: int) -> Glyph:
        left, top, tile = _tile(piece, weight, pixels)
        width, height = tile.size
        if self._x + width > self.sheet.width:
            self._x, self._y = 0, self._bottom
        if self._y + height > self.sheet.height:
            raise SheetFull
        if third:
            tile = Image.blend(tile, tile.crop((-1, 0, width - 1, height)), third / 3)
        glyph = Glyph(left, top, width, height, self._x, self._y)
        self.sheet.paste(tile, (self._x, self._y))
        self.fresh.append(glyph)
        self._x, self._bottom = self._x + width, max(self._bottom, self._y + height)
        return glyph
