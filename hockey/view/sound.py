"""A few sounds, synthesized when first needed. With no audio device, pyglet plays them silently."""

from functools import cache
from io import BytesIO
from wave import Wave_write

import numpy as np
from pyglet import media

RATE = 22_050
# Seconds, decay per second, loudness of the noise, the noise's smoothing in samples, and (hertz, loudness) of tones.
_RECIPES: dict[str, tuple[float, float, float, int, list[tuple[float, float]]]] = {
    "pass": (0.09, 60, 0.35, 3, [(520, 0.25)]),
    "received": (0.07, 80, 0.2, 4, [(380, 0.25)]),
    "shot": (0.18, 32, 0.8, 2, [(240, 0.3)]),
    "boards": (0.25, 20, 0.5, 24, [(85, 0.4)]),
    "saved": (0.2, 26, 0.7, 14, [(130, 0.4)]),
    "post": (0.7, 7, 0.02, 1, [(1480, 0.3), (2210, 0.15), (3950, 0.08)]),
    "whistle": (0.28, 3, 0.02, 1, [(2750, 0.06), (2790, 0.06)]),
    "goal": (1.5, 1.1, 0.16, 9, [(f * n, 0.13 / n) for f in (156, 196, 233) for n in (1, 2, 3, 4)]),
    "silence": (0.01, 0, 0.0, 1, []),
    "tick": (0.05, 70, 0.0, 1, [(880, 0.15)]),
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
    seconds, decay, hiss, smoothing, tones = _RECIPES[name]
    time = np.arange(int(seconds * RATE)) / RATE
    noise = np.random.default_rng(0).uniform(-1, 1, time.size)
    wave = hiss * np.convolve(noise, np.ones(smoothing) / smoothing**0.5, "same")
    wave += sum(loudness * np.sin(2 * np.pi * hertz * time) for hertz, loudness in tones)
    edges = np.minimum(time / 0.002, (seconds - time) / (seconds / 6)).clip(0, 1)  # or it would click
    return bytes((np.tanh(wave * np.exp(-decay * time) * edges) * 22_000).astype("<i2").tobytes())


@cache
def _source(name: str) -> media.Source | None:
    if not (data := samples(name)):
        return None
    file = BytesIO()
    with Wave_write(file) as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(data)
    file.seek(0)
    return media.load("sound.wav", file, streaming=False)


def play(name: str) -> None:
    if source := _source(name):
        source.play()
