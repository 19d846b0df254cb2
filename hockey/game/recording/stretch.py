"""What a recording keeps of one stretch of play. docs/recordings.md gives the format."""

import zlib
from collections.abc import Generator, Iterator
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, msgpack

from hockey.defense.mind import Design, Knowledge
from hockey.game.boards import Scoreboard, Tally
from hockey.sim import Event, Puck, State
from hockey.sim.rink import Point

T = TypeVar("T")

# Goes up with every change of play, in the physics or in the built-in players. tests/test_pins.py sees to that.
PHYSICS = 5
CHUNK = 600  # frames: a seek unpacks this many
CHUNK_LIMIT = 2_000_000  # bytes, unpacked; ten seconds of five on five take a tenth of that
_EFFORT = 4  # zlib's level: half the time of its default, for 4% more bytes
_SLICE = 16_000  # bytes deflated in one step: about half a millisecond


class Watched(Struct, array_like=True):
    """One team's defense through a chunk. Each list of changes starts at row 0."""

    designs: list[tuple[int, Design]]
    knowledge: list[tuple[int, Knowledge | None]]
    decisions: Any  # packed columns
    reasons: list[tuple[int, tuple[str, ...]]] = []


class Pictures(Struct, array_like=True):
    """What it takes to watch a chunk."""

    states: Any  # packed columns
    minds: tuple[Watched | None, Watched | None]


class Chunk(Struct, frozen=True, array_like=True):
    pictures: bytes  # deflated `Pictures`
    inputs: bytes  # deflated: for each frame, the `Inputs` that led to it and the checksum so far


class Read(Struct, frozen=True):
    """Something that a defense had learned changed the play: it made a stop or, if it was wrong, cost a goal."""

    event: Event  # that stop or goal
    spot: Point  # to point at
    phrase: str  # a few words, for the ice
    line: str  # for the verdict
    since: int = 0  # the tick from which the attack was rerun
    tick: int = 0  # at which the rerun had borne it out


class Stretch(Struct, frozen=True):
    """From one drop of the puck to the call: an attack of a drill, or play between two face-offs."""

    title: str
    call: str
    verdict: str
    ticks: Annotated[int, Meta(ge=0)]  # there is one frame more: that of tick 0
    start: State
    events: list[Event]
    entries: list[tuple[int, Puck]]  # each tick at which the puck came over a blue line, into an end
    chunks: list[Chunk]
    setup: bytes  # a deflated `Setup`: all that re-simulating needs besides the inputs
    flipped: bool = False
    tallies: tuple[Tally, Tally] | None = None  # before the call and after it
    scoreboards: tuple[Scoreboard, Scoreboard] | None = None
    physics: int = 1  # the PHYSICS that it was played on
    setup_version: int = 1
    matchup: int = 0  # a checksum of the seed and the defenses: it tells apart runs that begin alike
    reads: list[Read] = []

    @property
    def boards(self) -> tuple[Tally, Tally] | tuple[Scoreboard, Scoreboard]:
        return self.scoreboards or self.tallies or (Tally(), Tally())

    def rows(self, part: int) -> int:
        """The frames in one of its chunks."""
        return min(self.ticks + 1 - part * CHUNK, CHUNK)


def deflate(value: object) -> bytes:
    return b"".join(_deflated_pieces(value))


def deflate_in_steps(value: object) -> Generator[None, None, bytes]:
    """For `Errands`."""
    pieces = []
    for piece in _deflated_pieces(value):
        pieces.append(piece)
        yield
    return b"".join(pieces)


def _deflated_pieces(value: object) -> Iterator[bytes]:
    """Each is little enough work for a frame."""
    data, stream = msgpack.encode(value), zlib.compressobj(_EFFORT)
    for start in range(0, len(data), _SLICE):
        yield stream.compress(data[start : start + _SLICE])
    yield stream.flush()


def inflate(data: bytes, kind: type[T], limit: int = CHUNK_LIMIT) -> T:
    """Call it within `Recording.reading`."""
    stream = zlib.decompressobj()
    unpacked = stream.decompress(data, limit)
    require(stream.eof, f"a part is cut short, or unpacks to more than the limit of {limit / 1e6:g} MB")
    return msgpack.decode(unpacked, type=kind)


def require(condition: bool, cause: str) -> None:
    if not condition:
        raise ValueError(cause)
