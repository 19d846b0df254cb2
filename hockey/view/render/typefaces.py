"""Which font writes what. Ours has Latin, Greek and Cyrillic; a name in any other script borrows one of the machine's.

Where the machine has none, or could not join the letters properly, the name is spelled in Latin letters.
"""

import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib import resources
from itertools import groupby
from typing import Literal
from unicodedata import bidirectional, category

import numpy as np
from PIL import ImageFont, features

Weight = Literal["Regular", "Semibold", "Bold", "BlackIt"]

_PLAIN: Weight = "Semibold"  # the italic has no Greek or Cyrillic, and this has
_LONGEST_RUN = 24  # letters drawn as one picture, which has to fit on a sheet of glyphs
_REGULAR = 400  # a font's weight


@cache
def _own(weight: Weight) -> str:
    return str(resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


@lru_cache(maxsize=128)
def _font(path: str, pixels: float, joins: bool) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if joins else ImageFont.Layout.BASIC
    return ImageFont.truetype(path, pixels, layout_engine=layout)


@lru_cache(maxsize=4096)
def _has(letter: str, weight: Weight) -> bool:
    """The typeface draws the same box for any letter that it lacks."""
    font = _font(_own(weight), 24, False)
    return letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


def _joins(run: str) -> bool:
    """Whether its letters change or move with their neighbors."""
    return any(category(letter).startswith("M") or bidirectional(letter) in ("R", "AL") for letter in run)


@lru_cache(maxsize=256)
def _borrowed(run: str) -> str | None:
    """The file of the machine's plainest font that can write it."""
    if _joins(run) and not features.check("raqm"):
        return None
    letters = [ord(letter) for letter in run if category(letter) != "Cf"]
    return next((path for path in _installed() if all(_covered(path) >> each & 1 for each in letters)), None)


@cache
def _installed() -> list[str]:
    """The files of the machine's fonts, plainest first."""
    from matplotlib.font_manager import fontManager

    # A "last resort" font claims every letter, and draws a box.
    fonts = [font for font in fontManager.ttflist if "lastresort" not in font.name.lower().replace(" ", "")]
    fonts.sort(
        key=lambda font: (font.style != "normal", font.weight != _REGULAR, "Sans" not in font.name, font.name)
    )
    return list(dict.fromkeys(font.fname for font in fonts))


@cache
def _covered(path: str) -> int:
    """A bit for each code point that a font has; as sets, a machine's fonts would take a hundred megabytes."""
    from matplotlib.ft2font import FT2Font

    has = np.zeros(sys.maxunicode + 1, bool)
    with suppress(OSError, RuntimeError):  # the list of fonts is kept on disk, and may outlast one
        has[[point for point in FT2Font(path).get_charmap() if point <= sys.maxunicode]] = True
    return int.from_bytes(np.packbits(has, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=1024)
def pieces(text: str) -> tuple[str, ...]:
    """What to draw, from left to right: our own letters one by one, and runs of others whole."""
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for foreign, places in groupby(range(len(text)), lambda place: _is_foreign(text, place)):
        letters = "".join(text[place] for place in places)
        if not foreign:
            found += letters
            continue
        for start in range(0, len(letters), _LONGEST_RUN):
            run = letters[start : start + _LONGEST_RUN]
            found += [run] if _borrowed(run) else _in_latin(run)
    return tuple(found)


def _is_foreign(text: str, place: int) -> bool:
    """So is a space between two foreign words, which may have to be read from right to left."""
    if text[place] == " " and 0 < place < len(text) - 1:
        return not (_has(text[place - 1], _PLAIN) or _has(text[place + 1], _PLAIN))
    return not _has(text[place], _PLAIN) or category(text[place]) == "Cf"


def _in_latin(run: str) -> str:
    from anyascii import anyascii

    return anyascii(run)


def font_for(piece: str, weight: Weight, pixels: float) -> ImageFont.FreeTypeFont:
    """For one of `pieces`."""
    for each in (weight, _PLAIN):
        if len(piece) == 1 and _has(piece, each):
            return _font(_own(each), pixels, False)
    return _font(_borrowed(piece) or _own(weight), pixels, features.check("raqm") or False)
