"""A player's progress on the ladder: stars, best scores and latest moves, in a file beside their profile."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from hockey import files
from hockey.errors import InputError
from hockey.game import profile as profiles
from hockey.game.ladder.moves import Gambit

VERSION = 1
FIRST_PLAYER = "rookie"  # whoever has not given a name
BOOK = 48  # attacks: as far back as `elite` remembers
_SUFFIX = ".ladder.json"
_Count = Annotated[int, Meta(ge=0, le=10**15)]


class Result(Struct, forbid_unknown_fields=True):
    """Of all tries at one round."""

    tries: _Count = 0
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    best: _Count | None = None


class _Saved(Struct, forbid_unknown_fields=True):
    version: int
    rounds: dict[str, Result] = {}
    book: Annotated[list[Gambit], Meta(max_length=BOOK)] = []  # oldest first


class Progress:
    """Opening it writes nothing. A damaged file raises InputError, and is never written to."""

    def __init__(self, name: str) -> None:
        self.name = profiles.checked_name(name)
        self.path = _path_of(name)
        self._saved = self._read()
        self._unsaved: list[Callable[[_Saved], None]] = []

    def _read(self) -> _Saved:
        return profiles.read_stored(self.path, _Saved, VERSION, "a player's progress") or _Saved(VERSION)

    @property
    def book(self) -> list[Gambit]:
        return self._saved.book

    def result(self, key: str) -> Result:
        return self._saved.rounds.get(key) or Result()

    def count_try(self, key: str) -> None:
        def change(saved: _Saved) -> None:
            saved.rounds.setdefault(key, Result()).tries += 1

        self._make(change)

    def award(self, key: str, stars: int, score: int | None) -> None:
        """The best of each stays."""

        def change(saved: _Saved) -> None:
            result = saved.rounds.setdefault(key, Result())
            result.stars = max(result.stars, stars)
            if score is not None:
                result.best = max(result.best or 0, score)

        self._make(change)

    def note(self, gambit: Gambit) -> None:
        def change(saved: _Saved) -> None:
            saved.book = [*saved.book, gambit][-BOOK:]

        self._make(change)

    def _make(self, change: Callable[[_Saved], None]) -> None:
        change(self._saved)
        self._unsaved.append(change)

    def save(self) -> None:
        """Make the changes to whatever the file holds by now. If that fails, they wait for the next save."""
        with profiles.locked(self.path):
            saved = self._read()
            for change in self._unsaved:
                change(saved)
            files.write(self.path, msgspec.json.encode(saved))
        self._saved, self._unsaved = saved, []


def _path_of(name: str) -> Path:
    return profiles.folder() / f"{profiles.checked_name(name)}{_SUFFIX}"


def players() -> list[str]:
    """Everyone who has a profile or any progress."""
    climbers = (path.name.removesuffix(_SUFFIX) for path in profiles.folder().glob(f"*{_SUFFIX}"))
    return sorted(filter(profiles.is_a_name, {*profiles.names(), *climbers}))


def latest_player() -> str:
    """Whose progress was saved last."""
    paths = {name: _path_of(name) for name in players()}
    saved_at = {name: path.stat().st_mtime_ns for name, path in paths.items() if path.exists()}
    return max(saved_at, key=saved_at.__getitem__, default=FIRST_PLAYER)


def forget(name: str) -> None:
    """Delete a player's progress and their profile, with the defense's memory of them."""
    for path in (profiles.path_of(name), _path_of(name)):
        try:
            path.unlink(missing_ok=True)
            path.with_suffix(".lock").unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{path}: cannot delete it: {error.strerror}") from error
