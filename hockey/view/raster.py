"""Put a canvas's marks in a picture, with no display or OpenGL. From one picture to the next, only what changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import filterfalse, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hockey.view.canvas import MARK, RECORD, Canvas
from hockey.view.render import stencils, theme

TILE = 16  # pixels each way: changes are tracked in squares of this size


class Changes(NamedTuple):
    """The tiles that may differ from the picture before."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    strip: Image.Image  # of those tiles, one below the other


@dataclass(slots=True)
class _Sprite:
    color: tuple[int, int, int]
    stencils: list[tuple[tuple[int, ...], Any]]  # bounds and mask
    tiles: int = 0  # a bit for each one that it touches, row by row


def tiled(plane: NDArray[Any], side: int = TILE) -> NDArray[Any]:
    """The same memory, indexed by a tile's row and column, then by y and x."""
    return plane.reshape(-1, side, plane.shape[1] // side, side).swapaxes(1, 2)


def _apart(marks: bytes) -> list[bytes]:
    each: list[bytes] = np.frombuffer(marks, f"V{MARK.size}").tolist()
    return each


class Raster:
    """Successive pictures of one size. `shape` is their height and width, rounded up to whole tiles."""

    def __init__(self, width: int, height: int) -> None:
        self.canvas = Canvas(width, height)
        rows, self._columns = -(-height // TILE), -(-width // TILE)
        self.shape = rows * TILE, self._columns * TILE
        self._all = (1 << rows * self._columns) - 1
        self._block = lru_cache(maxsize=20_000)(self._bits)
        self._backdrop, self._scratch, self._pixels = np.zeros((3, *self.shape), np.uint32)
        self._image = Image.frombuffer("RGBX", self.shape[::-1], self._scratch, "raw", "RGBX", 0, 1)
        self._image.readonly = 0  # so that Pillow paints in the array, and not in a copy
        self._forget()

    def _forget(self) -> None:
        self._glyphs = self.canvas.glyphs
        self._letter = lru_cache(maxsize=4096)(partial(stencils.from_sheet, self._glyphs.sheet))
        self._sprites: dict[bytes, _Sprite] = {}  # of the last picture's marks
        self._behind: bytes | None = None  # the last picture's backdrop...
        self._front: list[bytes] = []  # ...and its other marks
        self._scenery: set[bytes] = set()  # the same two, as sets
        self._shown: set[bytes] = set()

    def start_over(self) -> None:
        """The next `update` gives every tile."""
        self._behind = None

    def picture(self, draw: Callable[[Canvas], object]) -> Image.Image:
        self.update(draw)
        stride = self._pixels.strides[0]
        return Image.frombytes("RGB", self.canvas.pixels, self._pixels.data, "raw", "RGBX", stride)

    def update(self, draw: Callable[[Canvas], object]) -> Changes:
        """Go on to the next picture."""
        canvas = self.canvas
        marks = canvas.render(draw)
        split = sum(map(len, canvas.marks[: canvas.backdrop]))
        behind, front = marks[:split], _apart(marks[split:])
        if canvas.glyphs is not self._glyphs:
            self._forget()
        shown = set(front)
        come, gone = shown - self._shown, self._shown - shown
        self._learn(come)
        if behind == self._behind:
            stale = self._touched(front, come, gone)
        else:
            self._learn(scenery := set(backdrop := _apart(behind)))
            self._image.paste(tuple(theme.NIGHT.to_bytes(4)), (0, 0, *self._image.size))
            self._paint(backdrop, stale := self._all)
            self._backdrop[:] = self._scratch
            gone, self._scenery = (gone | self._scenery) - shown, scenery
        self._behind, self._front, self._shown = behind, front, shown
        for mark in gone - self._scenery:
            del self._sprites[mark]
        bits = np.frombuffer(stale.to_bytes(self._all.bit_length() // 8 + 1, "little"), np.uint8)
        where = np.divmod(np.flatnonzero(np.unpackbits(bits, bitorder="little")), self._columns)
        # A mark is painted whole, over tiles that are not stale too; so only the stale ones are taken.
        tiled(self._scratch)[where] = tiled(self._backdrop)[where]
        self._paint(front, stale)
        tiled(self._pixels)[where] = tiles = tiled(self._scratch)[where]
        return Changes(
            *where, Image.frombytes("RGB", (TILE, TILE * len(tiles)), tiles.tobytes(), "raw", "RGBX")
        )

    def _learn(self, marks: set[bytes]) -> None:
        """Make a sprite of each mark that has none."""
        if not (new := [mark for mark in marks if mark not in self._sprites]):
            return
        sprites = [_Sprite((mark[-1], mark[-2], mark[-3]), []) for mark in new]
        self._sprites.update(zip(new, sprites, strict=True))
        records, canvas = np.frombuffer(b"".join(new), RECORD), self.canvas
        opacities = (records["color"] & 0xFF).astype(np.intp)
        for rows, bounds, masks in stencils.cut(
            records["shape"], opacities, canvas.scale, canvas.pixels, self._letter
        ):
            blocks = map(self._block, *((bounds - (0, 0, 1, 1)) // TILE).T.tolist())
            for row, box, mask, block in zip(
                rows.tolist(), zip(*bounds.T.tolist(), strict=True), masks, blocks, strict=True
            ):
                sprite = sprites[row]
                sprite.stencils.append((box, mask))
                sprite.tiles |= block

    def _bits(self, left: int, top: int, right: int, bottom: int) -> int:
        """Of a block of tiles, with all four edges in it."""
        return sum((2 << right) - (1 << left) << row * self._columns for row in range(top, bottom + 1))

    def _touched(self, front: list[bytes], come: set[bytes], gone: set[bytes]) -> int:
        """The tiles under marks that have come, gone, or changed their order."""
        changed, tiles = come | gone, 0
        stayed = (
            list(filterfalse(gone.__contains__, self._front)),
            list(filterfalse(come.__contains__, front)),
        )
        if stayed[0] != stayed[1]:
            changed.update(
                mark for pair in zip_longest(*stayed) if pair[0] != pair[1] for mark in pair if mark
            )
        for mark in changed:
            tiles |= self._sprites[mark].tiles
        return tiles

    def _paint(self, marks: Iterable[bytes], tiles: int) -> None:
        paint = self._image.im.paste
        for sprite in map(self._sprites.__getitem__, marks):
            if sprite.tiles & tiles:
                for bounds, mask in sprite.stencils:
                    paint(sprite.color, bounds, mask)
