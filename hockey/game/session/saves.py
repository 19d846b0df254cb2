"""Notice when a defense's settings or fuzzy file has been saved."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from hockey.errors import InputError

_RETRY = 1.0  # seconds between tries at broken settings


class Saves:
    def __init__(self, paths: tuple[str, ...]) -> None:
        self.error: str | None = None  # why the latest save could not be taken over
        self._retry = 0.0
        self.watch(paths)

    def watch(self, paths: tuple[str, ...]) -> None:
        """These files have just been read without fault."""
        self._paths, self._stamps, self.error = paths, _stamps(paths), None

    def check(self, reload: Callable[[], object]) -> bool:
        """`reload` reads the files and calls `watch`. True if it did, or if there is a new `error`."""
        paths, before = self._paths, self.error
        stamps = _stamps(paths)
        # While they are broken, the fault may lie in a file that the last good settings did not name.
        if stamps == self._stamps and not (before and monotonic() > self._retry):
            return False
        self._stamps, self._retry = stamps, monotonic() + _RETRY
        try:
            for path, stamp in zip(paths, stamps, strict=True):
                # An editor empties a file before it writes, and an empty one would pass as the default settings.
                if stamp and not stamp[0]:
                    raise InputError(f"{path}: the file is empty")
            reload()
        except InputError as error:
            self.error = str(error)
            return self.error != before
        if self._paths == paths:
            self._stamps = stamps  # from before they were read, so that a save in between is not missed
        return True


def _stamps(paths: tuple[str, ...]) -> list[tuple[int, ...]]:
    stamps: list[tuple[int, ...]] = []
    for path in paths:
        try:
            status = Path(path).stat()
            stamps.append((status.st_size, status.st_mtime_ns, status.st_ino))
        except OSError:
            stamps.append(())
    return stamps
