"""Turn a recording into a picture or a film, with no display."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from hockey import files
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game.recording import Recording
from hockey.sim.figures import DT, TICK_RATE
from hockey.view.canvas import Canvas
from hockey.view.raster import Raster
from hockey.view.render import encode, notices
from hockey.view.render.board import QUIET, Board, draw_calls
from hockey.view.render.reel import Reel

# By suffix: frames a second, the default size, and the longest stretch of the recording, in seconds.
FORMATS = {".png": (1, (1920, 1080), 0), ".gif": (20, (960, 540), 600), ".mp4": (30, (1280, 720), 7200)}
Shot = tuple[int, float]  # a stretch and a tick in it


def export(
    recording: Recording,
    path: files.PathLike,
    against: Recipe | None = None,
    start: float | None = None,
    end: float | None = None,
    size: tuple[int, int] | None = None,
    panels: Iterable[str] = QUIET,
    force: bool = True,
    progress: Callable[[list[Shot]], Iterable[Shot]] = iter,
) -> None:
    """Write a .gif or .mp4 from `start` to `end` seconds, or a .png of `start` (by default the last frame).

    `against` is a defense to show as ghosts, and `panels` are keys of `board.PANELS`.
    """
    suffix, last = Path(path).suffix.lower(), len(recording) - 1
    if suffix not in FORMATS:
        raise InputError(f"{path}: the name must end in .png, .gif or .mp4")
    rate, default, longest = FORMATS[suffix]
    length = last * DT
    if start is not None and not 0 <= start <= length + DT:
        raise InputError(f"--start: {start:g} s is not in the recording, which lasts {length:.2f} s")
    reel = Reel(recording, against=against)
    if suffix == ".png":
        number, tick = recording.locate(last if start is None else round(start * TICK_RATE))
        over = tick == recording.stretches[number].ticks
        shots: list[Shot] = [(number, tick + over * TICK_RATE / 5)]
    else:
        start = start or 0.0
        if end is not None and not end > start:
            raise InputError(f"--end: {end:g} s is not after the start, {start:g} s")
        end = length if end is None else min(end, length)
        if end - start > longest:
            raise InputError(
                f"{path}: {end - start:.0f} s is over the limit of {longest} s for {suffix}; "
                "choose a part with --start and --end"
            )
        shots = list(_shots(reel, round(start * TICK_RATE), round(end * TICK_RATE), rate))
    film(reel, shots, path, size or default, panels, force, progress)


def _shots(reel: Reel, first: int, last: int, rate: int) -> Iterator[Shot]:
    (opening, start), (closing, end) = reel.recording.locate(first), reel.recording.locate(last)
    for number in range(opening, closing + 1):
        ticks = reel.recording.stretches[number].ticks
        stop = end if number == closing and end < ticks else ticks + round(reel.hold(number) * TICK_RATE)
        for tick in range(start if number == opening else 0, stop + 1, TICK_RATE // rate):
            yield number, tick


def film(
    reel: Reel,
    shots: list[Shot],
    path: files.PathLike,
    size: tuple[int, int],
    panels: Iterable[str] = QUIET,
    force: bool = True,
    progress: Callable[[list[Shot]], Iterable[Shot]] = iter,
) -> None:
    """Write any choice of moments, in the format that the file's name says."""
    suffix = Path(path).suffix.lower()
    rate, raster, board = FORMATS[suffix][0], Raster(*size), Board(panels)

    def picture(shot: Shot) -> Image.Image:
        return raster.picture(partial(_draw, board, reel, shot))

    changes = (raster.update(partial(_draw, board, reel, shot)) for shot in progress(shots))
    with files.replacing(path, force) as scratch:
        if suffix == ".png":
            picture(shots[0]).save(scratch)
        elif suffix == ".gif":
            samples = [picture(shot) for shot in (*shots[:: len(shots) // 9 + 1], shots[-1])]
            raster.start_over()
            encode.gif(changes, raster.shape, samples, scratch, rate)
        else:
            encode.mp4(changes, raster.shape, size, scratch, rate)


def _draw(board: Board, reel: Reel, shot: Shot, canvas: Canvas) -> None:
    moment = reel.moment(*shot)
    board.draw(canvas, moment, below=4, notice=notices.of_call(moment))
    draw_calls(canvas, board.spare, reel.recording, shot[0], bool(moment.frame.call))
