"""A recording: stretches of play, each cut into compressed chunks. docs/recordings.md gives the format."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain
from math import isfinite
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, msgpack

from hockey import files, predict
from hockey.defense import Decision, Settings, offsets
from hockey.errors import InputError
from hockey.game.recording import columns
from hockey.game.recording.frame import Design, Frame, Knowledge, Mind, Scoreboard, Tally
from hockey.sim import Event, Intent, Puck, Skill, State
from hockey.sim.figures import DT
from hockey.sim.zones import ZONES

T = TypeVar("T")

MAGIC = b"adaptive-hockey recording\n"
VERSION = 1
CHUNK = 600  # frames: a seek unpacks this many
FILE_LIMIT = 250_000_000  # bytes
CHUNK_LIMIT = 2_000_000  # bytes, unpacked; ten seconds of five on five take a tenth of that
SETUP_LIMIT = 20_000_000
_COLUMN_LIMIT = 1000
_FAR = 1000.0  # feet, or feet per second
_ANYWHERE = 1e7  # a pass may be aimed far off the ice
_HEADER = struct.Struct("<HQI")  # version, then the length and CRC-32 of all that follows

Inputs = tuple[list[Intent] | None, list[Intent] | None]  # by team, in the rink's frame; None if not kept


class Watched(Struct, array_like=True):
    """One team's defense through a chunk. Each list of changes starts at row 0."""

    designs: list[tuple[int, Design]]
    knowledge: list[tuple[int, Knowledge | None]]
    decisions: Any  # packed columns


class Pictures(Struct, array_like=True):
    """What it takes to watch a chunk."""

    states: Any  # packed columns
    minds: tuple[Watched | None, Watched | None]


class Chunk(Struct, frozen=True, array_like=True):
    pictures: bytes  # deflated `Pictures`
    inputs: bytes  # deflated: for each frame, the `Inputs` that led to it and the checksum so far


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
    kind: str  # "drill" or "match"; says what `setup` holds
    setup: bytes  # deflated: all that re-simulating needs besides the inputs
    flipped: bool = False
    tallies: tuple[Tally, Tally] | None = None  # before the call and after it
    scoreboards: tuple[Scoreboard, Scoreboard] | None = None


class Mark(Struct, frozen=True):
    """An event on the timeline."""

    index: int  # for `Recording.frame`
    event: Event


class Recording:
    """Frames are numbered from 0 to `len(recording) - 1`, straight through all stretches."""

    def __init__(self, stretches: Sequence[Stretch], source: str = "recording") -> None:
        self.stretches, self.source = tuple(stretches), source
        *self.starts, self._length = accumulate((each.ticks + 1 for each in stretches), initial=0)
        self._open: dict[tuple[int, int], _Open] = {}

    def __len__(self) -> int:
        return self._length

    def locate(self, index: int) -> tuple[int, int]:
        """A frame's stretch and its tick in that stretch. An index past either end means that end."""
        index = min(max(index, 0), self._length - 1)
        number = bisect_right(self.starts, index) - 1
        return number, index - self.starts[number]

    def marks(self) -> list[Mark]:
        """Every event, in order. The whistle that ends a stretch has the call as its `detail`."""
        return [
            Mark(start + event.tick, event)
            for start, stretch in zip(self.starts, self.stretches, strict=True)
            for event in stretch.events
        ]

    def frame(self, index: int) -> Frame:
        """Any frame, in any order. An index past either end gives the frame at that end."""
        number, tick = self.locate(index)
        stretch, key = self.stretches[number], (number, tick // CHUNK)
        with self.reading(number):
            if key not in self._open:
                if len(self._open) > 3:
                    del self._open[next(iter(self._open))]
                self._open[key] = _Open(stretch, key[1])
            state, minds = self._open[key].row(tick % CHUNK)
            _require(state.tick == tick, "the ticks are out of order")
        over = tick == stretch.ticks
        tally = stretch.tallies[over] if stretch.tallies else None
        board = stretch.scoreboards[over] if stretch.scoreboards else None
        if board and not over:
            board = running(board, tick)
        call, verdict = (stretch.call, stretch.verdict) if over else (None, "")
        return Frame(state, minds, stretch.title, tally, board, stretch.flipped, call, verdict)

    def inputs(self, number: int) -> Iterator[tuple[Inputs, int]]:
        """For each frame of a stretch, the inputs that led to it and the checksum of the states so far."""
        stretch = self.stretches[number]
        for part, chunk in enumerate(stretch.chunks):
            with self.reading(number):
                rows = inflate(chunk.inputs, list[tuple[Inputs, int]])
                _require(len(rows) == _rows(stretch, part), "inputs are missing")
            yield from rows

    @contextmanager
    def reading(self, number: int) -> Iterator[None]:
        """Turn whatever goes wrong in decoding a stretch into an InputError."""
        try:
            yield
        except (ValueError, TypeError, IndexError, OverflowError, RecursionError, zlib.error) as error:
            raise InputError(f"{self.source}: stretch {number + 1}: damaged: {error!s:.200}") from error

    def save(self, path: files.PathLike) -> None:
        """Write it all at once, replacing any file of that name."""
        body = msgpack.encode(self.stretches)
        if len(body) > FILE_LIMIT - len(MAGIC) - _HEADER.size:
            raise InputError(f"{path}: the recording is larger than the limit of {FILE_LIMIT / 1e6:g} MB")
        files.write(path, MAGIC + _HEADER.pack(VERSION, len(body), zlib.crc32(body)) + body)


def running(board: Scoreboard, tick: int) -> Scoreboard:
    """The scoreboard `tick` ticks after the face-off."""
    return msgspec.structs.replace(board, clock=max(board.clock - tick * DT, 0.0))


def is_recording(path: files.PathLike) -> bool:
    try:
        if not Path(path).is_file():  # a look into a pipe would use up what it reads
            return False
        with Path(path).open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False


def load(path: files.PathLike) -> Recording:
    data = files.read_bytes(path, FILE_LIMIT)
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise InputError(f"{path}: not a recording: make one with --record")
    if len(data) < len(MAGIC) + _HEADER.size:
        raise InputError(f"{path}: cut short: only {len(data)} bytes are there")
    version, length, crc = _HEADER.unpack_from(data, len(MAGIC))
    body = memoryview(data)[len(MAGIC) + _HEADER.size :]
    if version != VERSION:
        raise InputError(f"{path}: a recording of version {version}; this program reads version {VERSION}")
    if len(body) < length:
        whole = len(data) - len(body) + length
        raise InputError(f"{path}: cut short: only {len(data):,} of its {whole:,} bytes are there")
    if zlib.crc32(body) != crc:
        raise InputError(f"{path}: damaged: its checksum does not match")
    try:
        stretches = msgpack.decode(body, type=Annotated[list[Stretch], Meta(min_length=1)])
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: damaged: {error!s:.200}") from error
    recording = Recording(stretches, str(path))
    for number, stretch in enumerate(stretches):
        with recording.reading(number):
            _check_stretch(stretch)
    return recording


def deflate(value: object) -> bytes:
    return zlib.compress(msgpack.encode(value))


def inflate(data: bytes, kind: type[T], limit: int = CHUNK_LIMIT) -> T:
    """Call it within `Recording.reading`."""
    stream = zlib.decompressobj()
    unpacked = stream.decompress(data, limit)
    _require(stream.eof, f"a part is cut short, or unpacks to more than the limit of {limit / 1e6:g} MB")
    return msgpack.decode(unpacked, type=kind)


def check_settings(settings: Settings | None) -> None:
    """A recording holds its rules. It may not send the reader to some other file for them."""
    if settings is None:
        return
    _require(settings.predictor in (*predict.NAMES, "none"), f"unknown predictor {settings.predictor!r}")
    if isinstance(settings.rules, str):
        _require(settings.rules in offsets.TABLES, "the rules are not in the recording")


def check_skill(skill: Skill) -> None:
    sane = 0 <= skill.reaction <= 10 and 0 < skill.speed <= 10 and 0 <= skill.error <= 100
    _require(sane, "the skills are impossible")


class _Open:
    """A chunk, unpacked as far as plain data."""

    def __init__(self, stretch: Stretch, part: int) -> None:
        self._pictures = pictures = inflate(stretch.chunks[part].pictures, Pictures)
        self._sizes, count = list(map(len, stretch.start.teams)), _rows(stretch, part)
        self._states = _unpack(pictures.states, count)
        self._decisions = [_unpack(each.decisions, count) if each else () for each in pictures.minds]
        for watched in filter(None, pictures.minds):
            for _, design in watched.designs:
                check_settings(design.settings)

    def row(self, row: int) -> tuple[State, tuple[Mind | None, Mind | None]]:
        state = msgspec.convert(self._states[row], State)
        _require(list(map(len, state.teams)) == self._sizes, "the teams change in size")
        _check_state(state)
        return state, (self._mind(0, row), self._mind(1, row))

    def _mind(self, team: int, row: int) -> Mind | None:
        watched = self._pictures.minds[team]
        if watched is None:
            return None
        decision = None
        if (plain := self._decisions[team][row]) is not None:
            decision = msgspec.convert(plain, Decision)
            _check_decision(decision, self._sizes[team])
        return Mind(_latest(watched.designs, row), _latest(watched.knowledge, row), decision)


def _latest(changes: list[tuple[int, T]], row: int) -> T:
    return changes[bisect_right(changes, row, key=lambda change: change[0]) - 1][1]


def _unpack(packed: Any, count: int) -> Sequence[Any]:
    _require(columns.width(packed) <= _COLUMN_LIMIT, "too many columns")
    return columns.unpack(packed, count)


def _rows(stretch: Stretch, part: int) -> int:
    return min(stretch.ticks + 1 - part * CHUNK, CHUNK)


def _check_stretch(stretch: Stretch) -> None:
    _require(len(stretch.chunks) == stretch.ticks // CHUNK + 1, "chunks are missing")
    _require(all(isfinite(board.clock) for board in stretch.scoreboards or ()), "the clock is not a number")
    _check_state(stretch.start)
    for event in stretch.events:
        _require(0 <= event.tick <= stretch.ticks, "an event is outside its stretch")
        _check_event(event, stretch.start)
    for tick, puck in stretch.entries:
        _require(0 <= tick <= stretch.ticks, "an entry is outside its stretch")
        _check_puck(puck, stretch.start)


def _check_state(state: State) -> None:
    _check_puck(state.puck, state)
    for team in (0, 1):
        goalie = state.goalies[team]
        for index, body in enumerate((goalie, *state.teams[team]), -1):
            if body:
                size = abs(body.x) + abs(body.y) + abs(body.vx) + abs(body.vy) + abs(body.block)
                _require((body.team, body.index) == (team, index) and size < _FAR, "a skater is impossible")
    for event in state.events:
        _check_event(event, state)


def _check_decision(decision: Decision, skaters: int) -> None:
    numbers = decision.distance, decision.heat, decision.offset, decision.gap, *chain(*decision.plan or ())
    named = 0 <= decision.zone <= len(ZONES) and decision.expected in (None, "S", "P")
    people = -1 <= decision.challenger < skaters >= len(decision.paths)
    _require(named and people and sum(map(abs, numbers)) < _ANYWHERE, "a decision is impossible")


def _check_puck(puck: Puck, state: State) -> None:
    size = abs(puck.x) + abs(puck.y) + abs(puck.vx) + abs(puck.vy) + abs(puck.windup)
    _require(size < _FAR and _plays(puck.team, puck.carrier, state), "the puck is impossible")


def _check_event(event: Event, state: State) -> None:
    size = sum(map(abs, (event.x, event.y, *(event.to or ()))))
    people = None if event.skater == -1 else event.skater, event.receiver
    known = all(_plays(event.team, each, state) for each in people)
    _require(size < _ANYWHERE and known, "an event is impossible")


def _plays(team: int, index: int | None, state: State) -> bool:
    return team in (0, 1) and (index is None or 0 <= index < len(state.teams[team]))


def _require(condition: bool, cause: str) -> None:
    if not condition:
        raise ValueError(cause)
