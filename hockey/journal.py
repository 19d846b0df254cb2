"""A file that grows as play goes on, and is whole at every moment, whatever ends the program."""

import os
import tempfile
import warnings
from contextlib import suppress
from io import RawIOBase
from pathlib import Path
from typing import NamedTuple
from weakref import finalize

from hockey import files
from hockey.errors import InputError


class Layout(NamedTuple):
    header: bytes
    unfinished: bytes  # stands at the end of the file while it grows...
    finished: bytes  # ...and gives way to this when it is closed
    limit: int  # bytes


class Journal:
    """Nothing is written before the first entry. With no `path`, the file is temporary."""

    def __init__(self, path: files.PathLike | None, layout: Layout, force: bool = False) -> None:
        self.path, self._layout, self._force = None if path is None else Path(path), layout, force
        self.entries = 0
        self.error: str | None = None  # why it takes no more entries
        self._file: RawIOBase | None = None
        self._end = 0  # of the last whole entry

    def add(self, entry: bytes) -> None:
        """A full disk, or the limit, sets `error` and leaves the earlier entries as they were."""
        if self.error:
            return
        layout = self._layout
        try:
            if (
                self._end + len(entry) + len(layout.header + layout.unfinished + layout.finished)
                > layout.limit
            ):
                raise InputError(f"{self._name}: has reached the limit of {layout.limit / 1e6:g} MB")
            if self._file is None:
                self._open(layout.header + entry)
            else:
                self._write(entry, layout.unfinished)
            self.entries += 1
        except InputError as error:
            self.error = str(error)

    def close(self, complete: bool = True) -> None:
        """Unless it is `complete`, the file goes on saying that it was cut short."""
        if self._file and complete and not self.error:
            try:
                self._write(b"", self._layout.finished, sync=True)
            except InputError as error:
                self.error = str(error)

    def read(self) -> bytes:
        """The header and the entries."""
        if self._file is None:
            return b""
        self._file.seek(0)
        return self._file.readall()[: self._end]

    @property
    def _name(self) -> str:
        return str(self.path or "the replay of this run")

    def _open(self, first: bytes) -> None:
        """A file that is to be replaced stays until the new one holds its first entry."""
        with files.writing(self._name):
            if self.path is None:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                self._write(first, b"")
            else:
                try:
                    files.write(self.path, first + self._layout.unfinished, self._force)
                except files.Displaced as displaced:
                    warnings.warn(str(displaced), stacklevel=1)
                    self.path = displaced.place
                self._file, self._end = self.path.open("r+b", buffering=0), len(first)
            finalize(self, self._file.close)

    def _write(self, entry: bytes, ending: bytes, sync: bool = False) -> None:
        file, data = self._file, entry + ending
        assert file
        try:
            file.seek(self._end)
            while data:  # a disk that is nearly full takes a part, and refuses the rest
                data = data[file.write(data) :]
            file.truncate()
            if sync:
                os.fsync(file.fileno())
            self._end += len(entry)
        except OSError as error:
            with suppress(OSError):  # this needs no room that the file did not have
                file.seek(self._end)
                file.write(self._layout.unfinished)
                file.truncate()
            raise InputError(f"{self._name}: cannot write it: {error.strerror or error}") from error
