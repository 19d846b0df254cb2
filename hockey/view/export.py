"""Turn a recording into a picture or a film, with no display."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
from PIL import GifImagePlugin, Image

from hockey import files
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game.recording import Recording
from hockey.sim.figures import DT, TICK_RATE
from hockey.view.canvas import Canvas
from hockey.view.raster import Raster
from hockey.view.render import theme
from hockey.view.render.board import QUIET, Board, draw_call, draw_calls
from hockey.view.render.reel import Reel

# By suffix: frames a second, the default size, and the longest stretch of the recording, in seconds.
FORMATS = {".png": (1, (1920, 1080), 0), ".gif": (20, (960, 540), 600), ".mp4": (30, (1280, 720), 7200)}
_SAME = 255  # a GIF's transparent index: this pixel is as it was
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
    film(reel, shots, path, size or default, panels, force)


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
) -> None:
    """Write any choice of moments, in the format that the file's name says."""
    suffix = Path(path).suffix.lower()
    rate, raster, board = FORMATS[suffix][0], Raster(*size), Board(panels)

    def pictures(chosen: Iterable[Shot]) -> Iterator[Image.Image]:
        for shot in chosen:
            yield raster.picture(partial(_draw, board, reel, shot))

    with files.replacing(path, force) as scratch:
        if suffix == ".png":
            next(pictures(shots)).save(scratch)
        elif suffix == ".gif":
            samples = list(pictures([*shots[:: len(shots) // 9 + 1], shots[-1]]))
            _gif(pictures(_tracked(shots)), samples, scratch, rate)
        else:
            _mp4(pictures(_tracked(shots)), size, scratch, rate)


def _draw(board: Board, reel: Reel, shot: Shot, canvas: Canvas) -> None:
    moment = reel.moment(*shot)
    board.draw(canvas, moment, below=4)
    draw_calls(canvas, board.spare, reel.recording, shot[0], bool(moment.frame.call))
    if not moment.ghost:
        draw_call(canvas, board.rink, moment)


def _tracked(shots: list[Shot]) -> Iterable[Shot]:
    from rich.console import Console
    from rich.progress import track

    return track(
        shots, "Drawing", console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )


def _gif(pictures: Iterator[Image.Image], samples: list[Image.Image], path: Path, rate: int) -> None:
    """One palette and no dithering, so that whatever stands still costs nothing."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * (len(samples) + 1)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    accents = (theme.SKY, theme.AMBER, theme.GOLD, theme.LILAC, theme.GHOST, theme.ALARM, *theme.JERSEYS)
    for index, color in enumerate(accents):  # small on the screen, but they carry the meaning
        sheet.paste(
            tuple(color.to_bytes(4)[:3]), (index * 40, sheet.height - height, index * 40 + 40, sheet.height)
        )
    palette = sheet.quantize(_SAME, Image.Quantize.MAXCOVERAGE, kmeans=1)
    # Frame by frame, since `Image.save` would hold the whole film in memory.
    before = np.full((height, width), _SAME, np.uint8)
    with path.open("wb") as file:
        blank = Image.new("P", (width, height))
        blank.putpalette([*(palette.getpalette() or []), *[0] * 768][:768])
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": 0})[0])
        for picture in pictures:
            now = np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))
            changed, before = now != before, now
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            patch = Image.fromarray(np.where(changed, now, np.uint8(_SAME))).crop(box)
            options = {"duration": 1000 // rate, "transparency": _SAME, "disposal": 1}
            file.writelines(GifImagePlugin.getdata(patch, box[:2], **options))
        file.write(b";")


def _mp4(pictures: Iterator[Image.Image], size: tuple[int, int], path: Path, rate: int) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
    except ImportError as error:
        raise InputError(
            'an .mp4 needs the video extra: in the project folder, pip install ".[video]"'
        ) from error
    path.touch()  # a folder that cannot be written is then reported plainly, not by ffmpeg
    # Not imageio's `write_frames`, which passes over a failure such as a full disk.
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {rate} -i -"
    coding = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -vcodec libx264 -pix_fmt yuv420p -crf 18"
    command = [get_ffmpeg_exe(), "-y", "-v", "error", *source.split(), *coding.split(), f"file:{path}"]
    with Popen(command, stdin=PIPE, stderr=PIPE) as ffmpeg:
        assert ffmpeg.stdin
        with suppress(BrokenPipeError):  # it has stopped, and says why below
            ffmpeg.stdin.writelines(picture.tobytes() for picture in pictures)
        complaint = ffmpeg.communicate()[1].decode(errors="replace").strip()
    if ffmpeg.returncode or complaint:
        raise OSError(f"ffmpeg failed: {complaint.splitlines()[0] if complaint else ffmpeg.returncode}")
