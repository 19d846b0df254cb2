"""Trace an attack in another process: rehearsing a match's goal takes seconds, which a window cannot spare.

The process is this module, which reads stretches and writes the last one's play, or why there is none.
"""

import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from msgspec import msgpack

import hockey
from hockey.errors import InputError
from hockey.game.recording import Recording, Stretch
from hockey.game.session import sketch
from hockey.offense.scripted import play as plays

_IN_TURN = ThreadPoolExecutor(1)  # the program does not end before its work is done


def keep(recording: Recording, number: int, folder: Path) -> Future[Path]:
    """The file, once it is written, or an InputError."""
    return _IN_TURN.submit(_keep, recording, number, folder)


def _keep(recording: Recording, number: int, folder: Path) -> Path:
    traced = subprocess.run(
        [sys.executable, "-m", __name__],
        input=msgpack.encode([recording.source, recording.stretches[: number + 1]]),
        stdout=subprocess.PIPE,
        cwd=Path(hockey.__file__).parents[1],  # `-m` imports from there, and not from the user's folder
        start_new_session=True,  # Ctrl-C ends the game, and still keeps the play
    )
    answer = (
        "The play was not kept: tracing it failed" if traced.returncode else msgpack.decode(traced.stdout)
    )
    if isinstance(answer, str):
        raise InputError(answer)
    return sketch.save(plays.parse(answer, "the kept play"), folder)


if __name__ == "__main__":
    source, stretches = msgpack.decode(sys.stdin.buffer.read(), type=tuple[str, list[Stretch]])
    try:
        sys.stdout.buffer.write(
            msgpack.encode(sketch.trace(Recording(stretches, source), len(stretches) - 1))
        )
    except InputError as error:
        sys.stdout.buffer.write(msgpack.encode(str(error)))
