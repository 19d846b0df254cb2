"""A few sounds, all synthesized. With no audio device, pyglet plays them silently."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import NamedTuple
from wave import Wave_write

import numpy as np
import pyglet
from numpy.typing import NDArray

RATE = 22_050


class Sound(NamedTuple):
    seconds: float
    decay: float  # per second
    hiss: float  # loudness of the noise...
    smoothing: int  # ...and the samples over which it is averaged: more is duller
    tones: Sequence[tuple[float, float]] = ()  # hertz and loudness
    swell: float = 0.002  # seconds to full loudness; any less would click
    glide: float = 0.0  # share by which the tones have risen at the end
    stagger: float = 0.0  # seconds from each tone's start to the next, which makes a tune of them


_RECIPES = {
    "pass": Sound(0.09, 60, 0.35, 3, [(520, 0.25)]),
    "saucer": Sound(0.22, 14, 0.08, 3, [(480, 0.25)], glide=0.7),
    "received": Sound(0.07, 80, 0.2, 4, [(380, 0.25)]),
    "shot": Sound(0.18, 32, 0.8, 2, [(240, 0.3)]),
    "slap": Sound(0.3, 18, 1.3, 2, [(150, 0.5)]),
    "tipped": Sound(0.08, 55, 0.3, 1, [(1250, 0.4)]),
    "poke": Sound(0.06, 70, 0.15, 2, [(700, 0.08)]),
    "deke": Sound(0.16, 9, 0.1, 2, [(620, 0.1)], swell=0.05, glide=-0.35),
    "burst": Sound(0.32, 7, 0.1, 3, swell=0.07),
    "check": Sound(0.2, 8, 0.16, 12, swell=0.06),
    "hit": Sound(0.35, 13, 0.7, 30, [(75, 1.0), (118, 0.4)], glide=-0.4),
    "dropped": Sound(0.08, 35, 0.0, 1, [(990, 0.25)]),
    "boards": Sound(0.25, 20, 0.5, 24, [(85, 0.4)]),
    "saved": Sound(0.2, 26, 0.7, 14, [(130, 0.4)]),
    "post": Sound(0.7, 7, 0.02, 1, [(1480, 0.3), (2210, 0.15), (3950, 0.08)]),
    "crossbar": Sound(1.0, 5, 0.03, 1, [(990, 0.35), (1490, 0.18), (2730, 0.1)]),
    "whistle": Sound(0.28, 3, 0.02, 1, [(2750, 0.06), (2790, 0.06)]),
    "goal": Sound(1.5, 1.1, 0.16, 9, [(f * n, 0.13 / n) for f in (156, 196, 233) for n in (1, 2, 3, 4)]),
    "star": Sound(0.5, 8, 0.0, 1, [(1319, 0.25), (1976, 0.2)], stagger=0.07),
    "win": Sound(1.9, 2.2, 0.0, 1, [(f, 0.2) for f in (392, 523, 659, 784, 1047)], stagger=0.13),
    "lose": Sound(1.9, 3.0, 0.0, 1, [(f, 0.25) for f in (311, 262, 196)], stagger=0.32),
    "silence": Sound(0.01, 0, 0.0, 1),
    "tick": Sound(0.05, 70, 0.0, 1, [(880, 0.15)]),
}
_SAME = {
    "blocked": "saved",
    "deflected": "saved",
    "intercepted": "received",
    "recovered": "received",
    "stripped": "pass",
}


def samples(name: str) -> bytes:
    """16-bit mono; empty for an event that makes no sound."""
    name = _SAME.get(name, name)
    if name not in _RECIPES:
        return b""
    seconds, decay, hiss, smoothing, tones, swell, glide, stagger = _RECIPES[name]
    time = np.arange(int(seconds * RATE)) / RATE
    noise = np.random.default_rng(0).uniform(-1, 1, time.size)
    wave = hiss * np.convolve(noise, np.ones(smoothing) / smoothing**0.5, "same")
    phase = 2 * np.pi * time * (1 + glide * time / seconds / 2)

    def envelope(start: float) -> NDArray[np.float64]:
        return np.asarray(np.exp(-decay * (time - start)) * ((time - start) / swell).clip(0, 1))

    wave *= envelope(0.0)
    for number, (hertz, loudness) in enumerate(tones):
        wave += loudness * np.sin(hertz * phase) * envelope(number * stagger)
    fade_out = ((seconds - time) / (seconds / 6)).clip(0, 1)
    return bytes((np.tanh(wave * fade_out) * 22_000).astype("<i2").tobytes())


@cache
def _source(name: str) -> "pyglet.media.Source | None":
    if not (data := samples(name)):
        return None
    file = BytesIO()
    with Wave_write(file) as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(data)
    file.seek(0)
    return pyglet.media.load("sound.wav", file, streaming=False)


def prepare() -> None:
    """Open the audio device and make every sound now, and not in play: the goal horn alone takes 10 ms."""
    for name in _RECIPES:
        _source(name)
    play("silence")


def play(name: str) -> None:
    if source := _source(name):
        source.play()
