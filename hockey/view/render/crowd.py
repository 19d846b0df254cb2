"""The people in the stands, whom only a camera that follows the play comes near enough to see."""

from functools import partial
from math import copysign, hypot, sin, tau
from random import Random
from typing import NamedTuple

from hockey.sim.rink import CORNER_RADIUS, HALF_LENGTH, HALF_WIDTH, Point
from hockey.view.canvas import Canvas
from hockey.view.render import theme
from hockey.view.render.kits import Kits
from hockey.view.render.theme import Color, fade, mix
from hockey.view.rink import MARGIN, Camera

_SEAT = 2.9  # feet from one to the next
_ROWS, _COLUMNS = 18, 38  # on each side of center ice
_FRONT_ROW = MARGIN + 1.2  # feet from the ice
_SOLD, _IN_COATS = 0.93, 0.4  # shares of the seats, and of the people
_COATS = (0x8794AAFF, 0x55627AFF, 0xB8C0CCFF)
_HEADS = (0xE8BE9CFF, 0xB98559FF, 0x7A5035FF, 0x3A2C26FF, 0xD8C27AFF)
_DUSK, _DUSK_PER_FOOT = 0.5, 0.018  # share of the dark in their colors, so that the eye stays on the ice
_JUMP, _JUMPS = 0.55, 2.6  # feet; each second
_FLASHES, _FLASH = 14, 0.12  # cameras going off at once; seconds for each


class _Fan(NamedTuple):
    x: float
    y: float
    along: Point  # the way of the shoulders
    team: int
    coat: Color | None  # None for the team's jersey
    head: Color
    dusk: float


def _seat_fans() -> list[_Fan]:
    rng, fans = Random(0), []
    for row in range(-_ROWS, _ROWS + 1):
        for column in range(-_COLUMNS, _COLUMNS + 1):
            x, y = (column + row % 2 / 2) * _SEAT + rng.uniform(-0.3, 0.3), row * _SEAT * 0.94
            out_x = copysign(max(abs(x) - HALF_LENGTH + CORNER_RADIUS, 0.0), x)
            out_y = copysign(max(abs(y) - HALF_WIDTH + CORNER_RADIUS, 0.0), y)
            out = hypot(out_x, out_y)  # from the line through the centers of the rink's corners
            if (back := out - CORNER_RADIUS - _FRONT_ROW) > 0 and rng.random() < _SOLD:
                coat = rng.choice(_COATS) if rng.random() < _IN_COATS else None
                along, dusk = (out_y / out, -out_x / out), _DUSK + back * _DUSK_PER_FOOT
                fans.append(_Fan(x, y, along, rng.randrange(2), coat, rng.choice(_HEADS), dusk))
    return fans


_FANS = _seat_fans()


def draw_crowd(canvas: Canvas, camera: Camera, kits: Kits, cheering: int | None, seconds: float) -> None:
    """The fans of a team that is `cheering` jump and take pictures."""
    for team in (0, 1):
        jump = _JUMP * abs(sin(seconds * _JUMPS * tau / 2)) if team == cheering else 0.0
        jumping = camera._replace(y=camera.y - jump * camera.zoom)
        jumping.keep(canvas, ("fans", team, kits[team]), partial(_draw_fans, canvas, team, kits[team].jersey))
    canvas.clip(camera.view)
    if cheering is not None:
        volley, age = divmod(seconds / _FLASH, 1)
        for fan in Random(volley).sample(_FANS, _FLASHES):
            canvas.disc(
                *camera.at(fan.x, fan.y), 0.8 * camera.zoom, fade(theme.WHITE, 1 - age), blur=camera.zoom / 2
            )


def _draw_fans(canvas: Canvas, team: int, jersey: Color, camera: Camera) -> None:
    for fan in _FANS:
        if fan.team == team:
            dx, dy, dusk = 0.55 * fan.along[0], 0.55 * fan.along[1], min(round(fan.dusk, 1), 0.9)
            shoulders = camera.at(fan.x - dx, fan.y - dy), camera.at(fan.x + dx, fan.y + dy)
            canvas.line(*shoulders, 1.25 * camera.zoom, mix(fan.coat or jersey, theme.NIGHT, dusk))
            canvas.disc(
                *camera.at(fan.x + 0.7 * dy, fan.y - 0.7 * dx),
                0.55 * camera.zoom,
                mix(fan.head, theme.NIGHT, dusk),
            )
