"""Turn a recording into a picture or a film, with no display."""

from typing import Any

from hockey.files import PathLike


def export(
    recording: Any,
    path: PathLike,
    against: Any = None,
    start: float | None = None,
    end: float | None = None,
    size: tuple[int, int] | None = None,
) -> None:
    """Write a .png (the moment `start`, in seconds), or a .gif or .mp4 from `start` to `end`."""
    raise NotImplementedError
