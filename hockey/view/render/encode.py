"""Write a raster's changes as a film. `shape` is the raster's, and the first change holds every tile."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
from PIL import GifImagePlugin, Image

from hockey.errors import InputError
from hockey.view.raster import TILE, Changes, tiled
from hockey.view.render import theme

_SAME = 255  # a GIF's transparent index: this pixel is as it was
# One pixel in so many is counted in fitting the palette; a prime, so as not to follow a column.
_THINNING = 97
# From RGB to the Y, U and V of ITU-R BT.601, which players assume when a film does not say.
_YUV = (0.2568, 0.5041, 0.0979, 16, -0.1482, -0.2910, 0.4392, 128, 0.4392, -0.3678, -0.0714, 128)
# One quality throughout, and no looking ahead: little moves in these films, so that would find little to save.
_X264 = "-preset veryfast -qp 22 -bf 0 -x264-params scenecut=0:weightp=0:subme=1:me=dia"


def _palette(samples: list[Image.Image]) -> Image.Image:
    """Fitted to each color of the samples and a share of their pixels, since all of them would take a second."""
    # Small on the screen, but they carry the meaning.
    accents = (theme.SKY, theme.AMBER, theme.GOLD, theme.LILAC, theme.GHOST, theme.ALARM, *theme.JERSEYS)
    swatches = (color.to_bytes(4) * 40 * samples[0].height for color in accents)
    pixels = b"".join((*swatches, *(sample.tobytes("raw", "RGBX") for sample in samples)))
    seen = np.frombuffer(pixels, np.uint32)
    each_once = np.unique(seen[1:][seen[1:] != seen[:-1]])
    colors = np.concatenate((each_once, seen[::_THINNING]))
    sheet = Image.frombytes("RGB", (colors.size, 1), colors.tobytes(), "raw", "RGBX")
    return sheet.quantize(_SAME, Image.Quantize.MAXCOVERAGE, kmeans=1)


def gif(
    changes: Iterable[Changes], shape: tuple[int, int], samples: list[Image.Image], path: Path, rate: int
) -> None:
    """One palette and no dithering, so that whatever stands still costs nothing."""
    (width, height), palette = samples[0].size, _palette(samples)
    shown, patch = np.full((2, *shape), _SAME, np.uint8)
    options = {"duration": 1000 // rate, "transparency": _SAME, "disposal": 1}
    # Frame by frame, since `Image.save` would hold the whole film in memory.
    with path.open("wb") as file:
        blank = Image.new("P", (width, height))
        blank.putpalette([*(palette.getpalette() or []), *[0] * 768][:768])
        file.writelines(GifImagePlugin.getheader(blank, info={"loop": 0})[0])
        for rows, columns, strip in changes:
            left, top, right, bottom = 0, 0, 1, 1
            if rows.size:
                now = np.asarray(strip.quantize(palette=palette, dither=Image.Dither.NONE)).reshape(
                    -1, TILE, TILE
                )
                tiled(patch)[rows, columns] = np.where(now != tiled(shown)[rows, columns], now, _SAME)
                tiled(shown)[rows, columns] = now
                left, right = int(columns.min()) * TILE, min(int(columns.max() + 1) * TILE, width)
                top, bottom = int(rows.min()) * TILE, min(int(rows.max() + 1) * TILE, height)
            part = Image.fromarray(patch[top:bottom, left:right])
            file.writelines(GifImagePlugin.getdata(part, (left, top), **options))
            tiled(patch)[rows, columns] = _SAME
        file.write(b";")


def _yuv_planes(changes: Iterable[Changes], shape: tuple[int, int]) -> Iterator[memoryview]:
    """Each frame's three, with U and V at half the size. ffmpeg would convert the whole of every frame."""
    height, width = shape
    planes = [(np.zeros((height // step, width // step), np.uint8), step) for step in (1, 2, 2)]
    for rows, columns, strip in changes:
        if rows.size:
            for (plane, step), band in zip(planes, strip.convert("RGB", _YUV).split(), strict=True):
                side = TILE // step
                tiled(plane, side)[rows, columns] = np.asarray(band.reduce(step)).reshape(-1, side, side)
        yield from (plane.data for plane, _ in planes)


def mp4(
    changes: Iterable[Changes], shape: tuple[int, int], size: tuple[int, int], path: Path, rate: int
) -> None:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe
    except ImportError as error:
        raise InputError(
            'an .mp4 needs the video extra: in the project folder, pip install ".[video]"'
        ) from error
    path.touch()  # a folder that cannot be written is then reported plainly, not by ffmpeg
    # Not imageio's `write_frames`, which passes over a failure such as a full disk.
    source = f"-f rawvideo -pix_fmt yuv420p -s {shape[1]}x{shape[0]} -r {rate} -i -"
    width, height = (side + side % 2 for side in size)  # H.264 takes only even ones
    coding = f"-vf crop={width}:{height}:0:0 -vcodec libx264 {_X264}"
    command = [get_ffmpeg_exe(), "-y", "-v", "error", *source.split(), *coding.split(), f"file:{path}"]
    with Popen(command, stdin=PIPE, stderr=PIPE) as ffmpeg:
        assert ffmpeg.stdin
        with suppress(BrokenPipeError):  # it has stopped, and says why below
            ffmpeg.stdin.writelines(_yuv_planes(changes, shape))
        complaint = ffmpeg.communicate()[1].decode(errors="replace").strip()
    if ffmpeg.returncode or complaint:
        raise OSError(f"ffmpeg failed: {complaint.splitlines()[0] if complaint else ffmpeg.returncode}")
