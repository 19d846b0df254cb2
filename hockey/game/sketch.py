"""Turn a recorded attack into a play: a few steps for each attacker that retrace what they did."""

from pathlib import Path

from hockey import files
from hockey.errors import InputError
from hockey.game.recording import Recording
from hockey.offense.play import Play


def trace(recording: Recording, number: int) -> Play:
    raise InputError("saving an attack as a play is not ready")


def save(play: Play, folder: files.PathLike) -> Path:
    raise InputError("saving an attack as a play is not ready")
