"""One participant's sitting, and its file: a zip of the results, the defense's memory and a recording of each block.

It holds no name, host, path, date or time of day.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Meta, Struct

from hockey import files
from hockey.errors import InputError
from hockey.study.orders import order_for, orders
from hockey.study.protocol import Protocol

VERSION = 1
SUFFIX = ".sitting"
RESULTS, MEMORY = "sitting.json", "memory.json"
LAST_NUMBER = 9999
_RESULTS_LIMIT = 10_000_000  # bytes; room for six defenses with the largest rules
_PART_LIMIT = 250_000_000  # bytes, as for any recording
_UNIX = 3  # what a zip calls that system; it would otherwise tell which one the participant had

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    """Of one attack."""

    call: Annotated[str, Meta(max_length=40)]
    ticks: Count
    shots: Count
    passes: Count


class Block(Struct, forbid_unknown_fields=True):
    """The attacks against one defense, and then the answers to the questions, as far as they have come."""

    defense: str | None  # None for the warm-up
    attacks: list[Outcome] = []
    ratings: list[int] = []

    @property
    def goals(self) -> int:
        return sum(each.call == "goal" for each in self.attacks)


class Sitting(Struct, kw_only=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    participant: Annotated[int, Meta(ge=1, le=LAST_NUMBER)]
    token: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]  # random: tells a copy from a number used twice
    simulated: str | None  # the simulated player who stood in for a person
    physics: int
    interruptions: Count = 0
    protocol: Protocol
    blocks: list[Block]  # by place: the warm-up is 0, and the defenses follow from 1

    @staticmethod
    def new(
        protocol: Protocol, physics: int, participant: int, token: str, simulated: str | None
    ) -> "Sitting":
        blocks = [Block(name) for name in (None, *order_for(participant, protocol.names))]
        return Sitting(
            participant=participant,
            token=token,
            simulated=simulated,
            physics=physics,
            protocol=protocol,
            blocks=blocks,
        )

    @property
    def file_name(self) -> str:
        """Unlike any other machine's, so that nothing is overwritten when the files are gathered."""
        return (
            f"{'simulated' if self.simulated else 'participant'}-{self.participant:03}-{self.token}{SUFFIX}"
        )

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(block.defense or "" for block in self.blocks[1:])

    def attacks_left(self, place: int) -> int:
        return (self.protocol.attacks if place else self.protocol.warm_up) - len(self.blocks[place].attacks)

    def questions_left(self, place: int) -> int:
        return (len(self.protocol.questions) if place else 0) - len(self.blocks[place].ratings)

    @property
    def place(self) -> int:
        """Of the block that is under way; past the last once the sitting is finished."""
        places = range(len(self.blocks))
        return next(
            (each for each in places if self.attacks_left(each) or self.questions_left(each)), len(places)
        )

    @property
    def finished(self) -> bool:
        return self.place == len(self.blocks)

    @property
    def progress(self) -> int:
        return sum(len(block.attacks) + len(block.ratings) for block in self.blocks)


def recording_name(place: int) -> str:
    return f"team-{team_letter(place).lower()}.rec" if place else "warm-up.rec"


def team_letter(place: int) -> str:
    """It goes by the place and not by the defense, so a neighbor's "B is the clever one" tells nothing."""
    return chr(ord("A") + place - 1)


def write(path: Path, sitting: Sitting, parts: Mapping[str, bytes]) -> None:
    """All at once or not at all. `parts` are the memory and the recordings, by name."""
    results = msgspec.json.format(msgspec.json.encode(sitting))
    with files.replacing(path) as scratch, ZipFile(scratch, "w") as archive:
        for name, data in {RESULTS: results, **parts}.items():
            entry = ZipInfo(name)  # dated 1980
            entry.create_system = _UNIX
            archive.writestr(entry, data)


def read(path: Path) -> Sitting:
    """The results alone, which is quick however long the recordings are."""
    sitting = files.convert(read_json(path, RESULTS, _RESULTS_LIMIT), Sitting, path)
    names, points = sitting.protocol.names, sitting.protocol.points
    if len(set(names)) < len(names) or sitting.order not in orders(names):
        raise InputError(f"{path}: blocks: not in one of the study's orders")
    for place, block in enumerate(sitting.blocks):
        if min(sitting.attacks_left(place), sitting.questions_left(place)) < 0:
            raise InputError(f"{path}: blocks[{place}]: more attacks or ratings than the study has")
        if not all(1 <= rating <= points for rating in block.ratings):
            raise InputError(f"{path}: blocks[{place}].ratings: one is not from 1 to {points}")
    return sitting


def read_json(path: Path, name: str, limit: int = _PART_LIMIT) -> Any:
    data = read_part(path, name, limit)
    with _reading(path):
        return msgspec.json.decode(data)


def has_recordings(path: Path) -> bool:
    with _reading(path), ZipFile(path) as archive:
        return any(name.endswith(".rec") for name in archive.namelist())


def read_recordings(path: Path, sitting: Sitting) -> dict[int, bytes]:
    """The file of each block that has had an attack, by place."""
    played = [place for place, block in enumerate(sitting.blocks) if block.attacks]
    return {place: read_part(path, recording_name(place)) for place in played}


def read_part(path: Path, name: str, limit: int = _PART_LIMIT) -> bytes:
    with _reading(path), ZipFile(path) as archive, archive.open(name) as part:
        data = part.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path}: {name} is larger than the limit of {limit / 1e6:g} MB")
    return data


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}") from error
    except (
        BadZipFile,
        EOFError,
        KeyError,
        RuntimeError,
        ValueError,
        msgspec.DecodeError,
        zlib.error,
    ) as error:
        raise InputError(f"{path}: damaged, or not a sitting: {error!s:.200}") from error
