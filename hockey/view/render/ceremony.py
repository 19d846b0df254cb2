"""The scene at the end: the winners skate together with their sticks up, and the losers take a knee."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin, tau
from random import Random
from typing import NamedTuple

from hockey.sim import Puck, Skater, State
from hockey.sim.figures import TICK_RATE
from hockey.sim.rink import HALF_WIDTH, Point
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import bodies, theme
from hockey.view.render.crowd import draw_crowd
from hockey.view.render.follow import STANDS
from hockey.view.render.kits import Kits
from hockey.view.render.theme import fade
from hockey.view.rink import MARGIN, Camera, draw_ice, draw_markings

SECONDS = 4.5
_ICE_SHOWN = 58.0  # feet, from the top of the window to its bottom
_HUDDLE = 0.0, 10.0
_IN_LINE = 6.0  # feet from one skater to the next: five fit between the banner and the keys
_ARRIVAL = 1.3  # seconds
_FADE = 0.35  # seconds
_CONFETTI = 110


class Result(NamedTuple):
    """How it all ended."""

    won: bool | None  # None if nobody celebrates, as in a tie
    title: str
    detail: str = ""
    team: int = 0  # whose win or loss it is

    @property
    def winner(self) -> int | None:
        return None if self.won is None else self.team if self.won else 1 - self.team


def draw(canvas: Canvas, sizes: Sequence[int], kits: Kits, result: Result, seconds: float) -> None:
    """`sizes` are the teams' numbers of skaters."""
    view, zoom = Rect(0, 0, canvas.width, canvas.height), canvas.height / _ICE_SHOWN
    camera = Camera(view, view.w / 2, (HALF_WIDTH + MARGIN + STANDS) * zoom, zoom)
    draw_crowd(canvas, camera, kits, result.winner, seconds)
    draw_ice(canvas, camera)
    draw_markings(canvas, camera)
    state = State(round(seconds * TICK_RATE), ((), ()), (None, None), Puck(*_HUDDLE))
    for team, skaters in enumerate(sizes):
        for index in range(skaters):
            if team == result.winner:
                me = _winner(team, index, skaters, seconds)
                cheer = min(seconds / _ARRIVAL, 1.0) * (0.85 + 0.15 * sin(seconds * 11 + index * 2))
            else:
                kneels = 0.0 if result.won is None else min(seconds / _ARRIVAL, 1.0)
                me, cheer = Skater(team, index, *_in_line(team, index, skaters), block=kneels), 0.0
            bodies.draw_skater(canvas, camera, me, kits[team], state, None, cheer)
    canvas.clip()
    if result.won:
        _confetti(canvas, kits[result.team].jersey, seconds)
    elif result.won is not None:
        canvas.box(view, fade(theme.NIGHT, 0.5 * min(seconds / _ARRIVAL, 1.0)))  # the lights go down
    _banner(canvas, result, kits, seconds)
    if seconds < _FADE:
        canvas.box(view, fade(theme.NIGHT, 1 - seconds / _FADE))


def _in_line(team: int, index: int, skaters: int) -> Point:
    return (-31, 31)[team], _HUDDLE[1] + _IN_LINE * ((skaters - 1) / 2 - index)


def _winner(team: int, index: int, skaters: int, seconds: float) -> Skater:
    """On the way from the line to a ring that turns slowly. They fill it from the top, so that no paths cross."""
    left = max(1 - seconds / _ARRIVAL, 0.0) ** 2
    start, side = _in_line(team, index, skaters), (-1, 1)[team]
    angle = pi / 2 + side * (pi / 2 - tau * (index + 0.5) / skaters) + 0.25 * seconds
    radius = 5.5 + 0.6 * skaters
    dx, dy = _HUDDLE[0] + radius * cos(angle) - start[0], _HUDDLE[1] + radius * sin(angle) - start[1]
    speed = 30 * left**0.5 / hypot(dx, dy)
    return Skater(team, index, start[0] + dx * (1 - left), start[1] + dy * (1 - left), dx * speed, dy * speed)


def _confetti(canvas: Canvas, jersey: theme.Color, seconds: float) -> None:
    rng = Random(0)
    for piece in range(_CONFETTI):
        across, late, speed, spin = rng.random(), rng.random(), rng.uniform(170, 330), rng.uniform(3, 9)
        x = across * canvas.width + 18 * sin(seconds * spin / 2 + piece)
        y = (seconds - 2.2 * late) * speed
        dx, dy = 5 * cos(seconds * spin + piece), 5 * sin(seconds * spin * 1.3)
        canvas.line((x - dx, y - dy), (x + dx, y + dy), 5, (theme.GOLD, jersey, theme.MINT)[piece % 3])


def _banner(canvas: Canvas, result: Result, kits: Kits, seconds: float) -> None:
    """A band across the window. The words slide in."""
    band, middle = Rect(0, canvas.height * 0.16, canvas.width, 150), canvas.width / 2
    canvas.box(band, fade(theme.NIGHT, 0.95))
    for y in (band.y, band.bottom - 6):
        canvas.box(Rect(0, y, band.w, 6), theme.EDGE if result.winner is None else kits[result.winner].jersey)
    slide = 260 * max(1 - seconds / (2 * _FADE), 0.0) ** 3
    size = min(76, int(76 * (band.w - 80) / max(measure(result.title, 76, "BlackIt"), 1)))
    color = theme.GOLD if result.won else theme.TEXT
    canvas.text(
        result.title, middle + slide, band.y + (58 if result.detail else 75), size, color, "BlackIt", 0.5
    )
    canvas.text(
        result.detail, middle - slide, band.y + 117, 23, theme.TEXT, "Semibold", 0.5, room=band.w - 80
    )
