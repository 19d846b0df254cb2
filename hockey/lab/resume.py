"""Keep finished runs, so that an interrupted study goes on where it stopped.

A run is reused only if playing it again is sure to give the same. That is never known of a user's own code, which
may read any module, file or clock.
"""

import platform
import sys
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from importlib import metadata, resources
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from hockey import files
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game.players import SIMULATED, Entrant
from hockey.lab.runs import Job
from hockey.offense.people.saved import SavedAttacker
from hockey.offense.scripted.play import Play

# Those that runs use
LIBRARIES = ("msgspec", "networkx", "numpy", "pymunk", "scikit-fuzzy", "scikit-learn", "scipy")
_RUN_LIMIT = 10_000_000  # bytes; the longest run takes under one


class RunStore:
    """A folder with a file for each finished run, named by all that decides it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._resuming = folder, folder.exists()
        self._kept = 0
        self._own_code = False  # whether any task has some

    def load(self, tasks: list[partial[Any]]) -> dict[int, Any]:
        """The results that are kept, by the task's place. On a second start, says how many they are."""
        self.folder.mkdir(parents=True, exist_ok=True)
        found = {}
        for index, task in enumerate(tasks):
            if _has_own_code(task):
                self._own_code = True
            elif self._resuming:
                with suppress(InputError, msgspec.DecodeError):  # missing or damaged: play it again
                    data = files.read_bytes(self._path(task), _RUN_LIMIT)
                    found[index] = msgspec.json.decode(data, type=get_type_hints(task.func)["return"])
        self._kept += len(found)
        if self._resuming:
            print(
                f"Reused {len(found):,} of {len(tasks):,} runs from {self.folder}.{self._caveat}",
                file=sys.stderr,
            )
        return found

    def keep(self, task: partial[Any], result: object, played_with: bytes) -> None:
        """A worker on a cluster may have another `installation` than ours."""
        if played_with == installation() and not _has_own_code(task):
            files.write(self._path(task), msgspec.json.encode(result))
            self._kept += 1

    def advice(self) -> str:
        """For whoever was interrupted."""
        if not self._kept:
            return f"No runs are kept.{self._caveat}"
        return f"Kept {self._kept:,} finished runs in {self.folder}: the same command resumes.{self._caveat}"

    @property
    def _caveat(self) -> str:
        return " Runs of your own class are always played again." if self._own_code else ""

    def _path(self, task: partial[Any]) -> Path:
        call = msgspec.msgpack.encode((task.func.__module__, task.func.__name__, task.args, task.keywords))
        return self.folder / f"{sha256(call + installation()).hexdigest()[:32]}.json"


@cache
def installation() -> bytes:
    """A digest of what decides a run besides its task: our code and data, the libraries, Python and the machine."""
    versions = [metadata.version(name) for name in LIBRARIES]
    digest = sha256(
        repr((versions, sys.version, sys.platform, platform.machine(), platform.libc_ver())).encode()
    )
    for package in ("hockey", "hockey.scenarios"):
        root = Path(str(resources.files(package)))
        for path in sorted(root.rglob("[!.]*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(root).as_posix().encode() + sha256(path.read_bytes()).digest())
    return digest.digest()


def _has_own_code(task: partial[Any]) -> bool:
    return any(map(_is_own, [*task.args, *task.keywords.values()]))


def _is_own(argument: object) -> bool:
    """A built-in defense or attacker is complete in itself: its rules or its play have been read in."""
    match argument:
        case Job():
            return _is_own(argument.defense) or _is_own(argument.attacker)
        case Recipe():
            return argument.settings is None
        case Entrant(source=str(name)):
            return name not in SIMULATED
        case Entrant():
            return not isinstance(argument.source, Play | SavedAttacker)
    return False
