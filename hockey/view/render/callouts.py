"""A ring on the ice with a few words beside it, for a moment that is worth pointing at."""

from collections.abc import Iterable
from typing import NamedTuple

from hockey.game.recording.stretch import Read
from hockey.sim import State
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas
from hockey.view.render import theme
from hockey.view.render.labels import Labels
from hockey.view.render.theme import Color, fade

SECONDS = 2.0  # long enough to read five words
_FADE = 0.3  # seconds
_RING = 4.2  # feet
_WORD = 0.75  # seconds
_WORDS = {"hit": "HIT", "tipped": "TIP", "post": "POST"}


class Callout(NamedTuple):
    tick: int  # of the stretch, from which it shows
    x: float  # feet, as in a `State`
    y: float
    text: str
    color: Color = theme.AMBER


def of_read(read: Read | None) -> list[Callout]:
    """Where a learned habit has paid for the defense or, with a goal, misled it."""
    if read is None:
        return []
    return [
        Callout(read.tick, *read.spot, read.phrase, theme.MINT if read.event.kind == "goal" else theme.AMBER)
    ]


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
            labels.pill(canvas, callout.text, (x, y), _RING, (ground, ink), 15, stays=True)


def draw_words(canvas: Canvas, labels: Labels, past: Iterable[State], now: float) -> None:
    """A name for what happens too fast to make out."""
    for event in (event for state in past for event in state.events if event.kind in _WORDS):
        if (age := now - event.tick * DT) < _WORD:
            word = "CROSSBAR" if event.detail == "crossbar" else _WORDS[event.kind]
            opacity = (_WORD - age) / _FADE
            colors = fade(theme.GOLD, opacity), fade(theme.INK, opacity)
            labels.pill(canvas, word, labels.camera.at(event.x, event.y), _RING, colors, 13, stays=True)
