"""How much of each pixel a mark covers. It is `gl`'s shader in NumPy; a test compares them.

Most marks are a few pixels wide, where a call to NumPy costs more than its work, so they are cut many at a time.
"""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hockey.view.canvas import AREA, BOX, GLYPH, LINE

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]

_SMALL = 13  # pixels; stencils up to this size are cut together...
_PIECE = 26  # ...and so are those up to this
_LARGE = 2 * _PIECE  # a wider or taller box is cut by itself


class Stencils(NamedTuple):
    rows: Ints  # of the marks that they belong to
    bounds: Ints  # left, top, right and bottom, in pixels
    masks: list[Any]  # each is the `im` of an `Image`, which takes a sixth of the time to make


def cut(
    marks: Floats,
    opacities: Ints,
    scale: float,
    size: tuple[int, int],
    letter: Callable[[int, int, int, int, int], Any],
) -> Iterator[Stencils]:
    """`marks` has a row for each, without its color, and `letter` is `from_sheet` with its sheet.

    A long line comes in pieces, since most of its box is empty.
    """
    kinds, shapes = marks[:, 4], marks.astype(np.float64) * scale
    bounds = _bounds(kinds, shapes, size)
    spans = bounds[:, 2:] - bounds[:, :2]
    seen = (spans.min(axis=1) > 0) & (opacities > 0)
    large = (kinds == BOX) & (spans.max(axis=1) > _LARGE)
    if (rows := np.flatnonzero(seen & (kinds == GLYPH))).size:
        on_sheet = bounds[rows] + np.tile(np.rint(marks[rows, 5:7] - shapes[rows, :2]).astype(np.intp), 2)
        masks = list(map(letter, *on_sheet.T.tolist(), opacities[rows].tolist()))
        yield Stencils(rows, bounds[rows], masks)
    for row in np.flatnonzero(seen & large):
        yield _together(BOX, np.array([row]), bounds[[row]], shapes, opacities)
    rows, pieces = _pieces(np.flatnonzero(seen & ~large & (kinds != GLYPH)), kinds, bounds, shapes)
    groups = kinds[rows] * 2 + ((pieces[:, 2:] - pieces[:, :2]).max(axis=1) > _SMALL)
    for group in set(groups.tolist()):
        chosen = groups == group
        yield _together(group // 2, rows[chosen], pieces[chosen], shapes, opacities)


def _bounds(kinds: Floats, shapes: NDArray[np.float64], size: tuple[int, int]) -> Ints:
    pad = np.where(kinds >= AREA, 0.0, 1 + shapes[:, 7] + shapes[:, 5] * (kinds == LINE))[:, None]
    low = np.minimum(shapes[:, 0:2], shapes[:, 2:4]) - pad
    high = np.maximum(shapes[:, 0:2], shapes[:, 2:4]) + pad
    high[:, 1] = np.where(kinds == AREA, shapes[:, 5], high[:, 1])
    edges = np.hstack((np.maximum(low, shapes[:, 8:10]), np.minimum(high, shapes[:, 10:12])))
    return np.array(np.ceil(edges.clip(0, size * 2) - 0.5), np.intp)


def from_sheet(sheet: Image.Image, left: int, top: int, right: int, bottom: int, opacity: int) -> Any:
    """The mask of a glyph."""
    glyph = sheet.crop((left, top, right, bottom))
    if opacity < 255:
        glyph = Image.fromarray((np.asarray(glyph) * (opacity / 255) + 0.5).astype(np.uint8))
    return glyph.im


def _pieces(rows: Ints, kinds: Floats, bounds: Ints, shapes: NDArray[np.float64]) -> tuple[Ints, Ints]:
    """Each mark's pixels in squares, without those that a line does not come near. Returns their rows and bounds."""
    across, down = ((bounds[rows, 2:] - bounds[rows, :2] - 1) // _PIECE + 1).T
    counts = across * down
    place = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    rows, across = np.repeat(rows, counts), np.repeat(across, counts)
    low = bounds[rows, :2] + _PIECE * np.column_stack((place % across, place // across))
    high = np.minimum(low + _PIECE, bounds[rows, 2:])
    x0, y0, x1, y1, _, radius, _, blur = shapes[rows, :8].T
    (x, y), (width, height), dx, dy = (low + high).T / 2, (high - low).T, x1 - x0, y1 - y0
    # Both are distances from the line, times its length.
    off = abs((x - x0) * dy - (y - y0) * dx)
    reach = (width * abs(dy) + height * abs(dx)) / 2 + (1 + radius + blur) * np.hypot(dx, dy)
    near = (kinds[rows] != LINE) | (off <= reach)
    return rows[near], np.hstack((low, high))[near]


def _together(kind: int, rows: Ints, bounds: Ints, shapes: NDArray[np.float64], opacities: Ints) -> Stencils:
    """The arrays are indexed by y, x and stencil."""
    width, height = (bounds[:, 2:] - bounds[:, :2]).max(axis=0).tolist()
    own = shapes[rows]
    first = (bounds[:, :2] + 0.5 - own[:, :2]).astype(np.float32)
    dx, dy = np.ascontiguousarray((own[:, 2:4] - own[:, :2]).T, np.float32)
    size, stroke, blur = np.ascontiguousarray(own[:, 5:8].T, np.float32)
    x = np.arange(width, dtype=np.float32)[None, :, None] + first[:, 0]
    y = np.arange(height, dtype=np.float32)[:, None, None] + first[:, 1]
    if kind == AREA:
        distance = x * (dy / np.where(dx, dx, 1)) - y
    else:
        distance = (_from_box if kind == BOX else _from_line)(x, y, dx, dy, size, stroke)
    cover = distance  # worked on in place, to save copies
    cover *= -1 / (1 + 2 * blur)
    cover += 0.5
    cover.clip(0, 1, out=cover)
    if blur.any():
        cover = np.where(blur > 0, cover * cover * (3 - 2 * cover), cover)
    cover *= opacities[rows].astype(np.float32)
    cover += 0.5
    masks = cover.astype(np.uint8)
    strip = Image.frombytes("L", (width, height * len(rows)), masks.transpose(2, 0, 1).tobytes()).im
    tops = np.arange(len(rows)) * height
    widths, heights = (bounds[:, 2:] - bounds[:, :2]).T
    parts = zip(repeat(0), tops.tolist(), widths.tolist(), (tops + heights).tolist())
    return Stencils(rows, bounds, list(map(strip.crop, parts)))


def _from_box(x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats, stroke: Floats) -> Floats:
    qx, qy = abs(x - dx / 2) - dx / 2 + radius, abs(y - dy / 2) - dy / 2 + radius
    outside = np.sqrt(np.maximum(qx, 0) ** 2 + np.maximum(qy, 0) ** 2)
    distance: Floats = outside + np.maximum(np.minimum(qx, 0), np.minimum(qy, 0)) - radius
    return (
        np.where(stroke > 0, abs(distance + stroke / 2) - stroke / 2, distance) if stroke.any() else distance
    )


def _from_line(x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats, dash: Floats) -> Floats:
    length = np.hypot(dx, dy)
    ux, uy = dx / np.maximum(length, 1e-6), dy / np.maximum(length, 1e-6)
    along = np.minimum(np.maximum(x * ux + y * uy, 0), length)
    if dash.any():
        first = np.floor(along / np.where(dash, dash, np.inf) + 0.3) * dash
        along = np.minimum(np.maximum(along, first), first + np.where(dash, 0.4 * dash, np.inf))
    distance: Floats = np.sqrt((x - along * ux) ** 2 + (y - along * uy) ** 2) - radius
    return distance
