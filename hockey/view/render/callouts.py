"""A ring on the ice with a few words beside it, for a moment that is worth pointing at."""

from collections.abc import Iterable
from typing import NamedTuple

from hockey.sim.figures import DT
from hockey.view.canvas import Canvas
from hockey.view.render import theme
from hockey.view.render.labels import Labels
from hockey.view.render.theme import Color, fade

SECONDS = 2.0  # long enough to read five words
_FADE = 0.3  # seconds
_RING = 4.2  # feet


class Callout(NamedTuple):
    tick: int  # of the stretch, from which it shows
    x: float  # feet, as in a `State`
    y: float
    text: str
    color: Color = theme.AMBER


def draw_callouts(canvas: Canvas, labels: Labels, callouts: Iterable[Callout], now: float) -> None:
    """`now` is in seconds from the start of the stretch."""
    for callout in callouts:
        if 0 <= (age := now - callout.tick * DT) < SECONDS:
            opacity = (SECONDS - age) / _FADE
            (x, y), zoom = labels.camera.at(callout.x, callout.y), labels.camera.zoom
            radius = _RING * zoom * (1 + max(1 - age / _FADE, 0.0) ** 2)
            canvas.disc(x, y, radius + 1.5, fade(theme.INK, 0.7 * min(opacity, 1.0)), 6)
            canvas.disc(x, y, radius, fade(callout.color, opacity), 3)
            ground, ink = fade(theme.INK, 0.92 * min(opacity, 1.0)), fade(callout.color, opacity)
            labels.pill(canvas, callout.text, (x, y), _RING * zoom, ground, ink, 15)
