"""Put a canvas's marks in a picture, with no display or OpenGL. It is `gl`'s shader in NumPy; a test compares them."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, hypot

import numpy as np
from PIL import Image

from hockey.view.canvas import AREA, BOX, GLYPH, MARK, Canvas
from hockey.view.render import theme

Bounds = tuple[int, int, int, int]


class Raster:
    """Successive pictures of one size. A shape that stays put is worked out only once."""

    def __init__(self, width: int, height: int) -> None:
        self.canvas = Canvas(width, height)
        self._stencil = lru_cache(maxsize=6000)(self._cut)
        self._glyphs = self.canvas.glyphs

    def picture(self, draw: Callable[[Canvas], object]) -> Image.Image:
        marks = self.canvas.render(draw)
        if self.canvas.glyphs is not self._glyphs:
            self._glyphs = self.canvas.glyphs
            self._stencil.cache_clear()
        image = Image.new("RGB", self.canvas.pixels, _rgb(theme.NIGHT))
        for mark in MARK.iter_unpack(marks):
            if stencil := self._stencil(mark[:12], mark[12] & 0xFF):
                image.paste(_rgb(mark[12]), *stencil)
        return image

    def _cut(self, shape: tuple[float, ...], opacity: int) -> tuple[Bounds, Image.Image] | None:
        scale, kind, (width, height) = self.canvas.scale, shape[4], self.canvas.pixels
        x0, y0, x1, y1, _, size, stroke, blur, *clip = (value * scale for value in shape)
        pad = 0.0 if kind >= AREA else 1 + blur + (0 if kind == BOX else size)
        low = max(min(x0, x1) - pad, clip[0], 0), max(min(y0, y1) - pad, clip[1], 0)
        high = (
            min(max(x0, x1) + pad, clip[2], width),
            min(size if kind == AREA else max(y0, y1) + pad, clip[3], height),
        )
        left, top, right, bottom = (ceil(edge - 0.5) for edge in (*low, *high))
        if left >= right or top >= bottom:
            return None
        if kind == GLYPH:
            u, v = round(shape[5] - x0), round(shape[6] - y0)
            cover = np.asarray(self._glyphs.sheet.crop((u + left, v + top, u + right, v + bottom))) / 255
        else:
            x = np.arange(left, right, dtype=np.float32)[None, :] + (0.5 - x0)
            y = np.arange(top, bottom, dtype=np.float32)[:, None] + (0.5 - y0)
            dx, dy = x1 - x0, y1 - y0
            if kind == BOX:
                qx, qy = abs(x - dx / 2) - dx / 2 + size, abs(y - dy / 2) - dy / 2 + size
                d = np.sqrt(qx.clip(0) ** 2 + qy.clip(0) ** 2) + np.minimum(np.maximum(qx, qy), 0) - size
                if stroke:
                    d = abs(d + stroke / 2) - stroke / 2
            elif kind == AREA:
                d = x * dy / (dx or 1) - y
            else:
                length = max(hypot(dx, dy), 1e-6)
                along = ((x * dx + y * dy) / length).clip(0, length)
                if stroke:
                    first = np.floor(along / stroke + 0.3) * stroke
                    along = along.clip(first, first + 0.4 * stroke)
                d = np.sqrt((x - along * (dx / length)) ** 2 + (y - along * (dy / length)) ** 2) - size
            cover = (0.5 - d / (1 + 2 * blur)).clip(0, 1)
            if blur:
                cover = cover * cover * (3 - 2 * cover)
        return (left, top, right, bottom), Image.fromarray((cover * opacity + 0.5).astype(np.uint8))


def _rgb(color: int) -> tuple[int, int, int]:
    return color >> 24, color >> 16 & 0xFF, color >> 8 & 0xFF
