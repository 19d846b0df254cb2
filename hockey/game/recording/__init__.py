"""A recording: stretches of play, whose frames can be read in any order."""

import warnings
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from hockey import files
from hockey.defense.mind import Decision, Mind
from hockey.errors import InputError
from hockey.game.loop import Inputs
from hockey.game.recording import columns, file
from hockey.game.recording.checks import check_decision, check_settings, check_state, check_stretch
from hockey.game.recording.file import is_recording
from hockey.game.recording.frame import Frame
from hockey.game.recording.stretch import CHUNK, Pictures, Stretch, inflate, require
from hockey.sim import Event, State

__all__ = ["Frame", "Recording", "Stretch", "is_recording", "load"]

T = TypeVar("T")
_COLUMN_LIMIT = 1000


class TimelineEvent(Struct, frozen=True):
    """An event on the timeline."""

    index: int  # for `Recording.frame`
    event: Event


class Recording:
    """Frames are numbered from 0 to `len(recording) - 1`, straight through all stretches."""

    def __init__(
        self, stretches: Sequence[Stretch], source: str = "recording", cut_short: bool = False
    ) -> None:
        self.stretches, self.source = tuple(stretches), source
        self.cut_short = cut_short  # whatever was writing it did not get to the end
        *self.starts, self._length = accumulate((each.ticks + 1 for each in stretches), initial=0)
        self._open: dict[tuple[int, int], _Open] = {}

    def __len__(self) -> int:
        return self._length

    def locate(self, index: int) -> tuple[int, int]:
        """A frame's stretch and its tick in that stretch. An index past either end means that end."""
        index = min(max(index, 0), self._length - 1)
        number = bisect_right(self.starts, index) - 1
        return number, index - self.starts[number]

    def marks(self) -> list[TimelineEvent]:
        """Every event, in order. The whistle that ends a stretch has the call as its `detail`."""
        return [
            TimelineEvent(start + event.tick, event)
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
            require(state.tick == tick, "the ticks are out of order")
        ended = tick == stretch.ticks
        board = stretch.boards[1] if ended else stretch.boards[0].at(state)
        call, verdict = (stretch.call, stretch.verdict) if ended else (None, "")
        return Frame.of(state, minds, stretch.title, board, stretch.flipped, call, verdict, stretch.reads)

    def inputs(self, number: int) -> Iterator[tuple[Inputs, int]]:
        """For each frame of a stretch, the inputs that led to it and the checksum of the states so far."""
        stretch = self.stretches[number]
        for part, chunk in enumerate(stretch.chunks):
            with self.reading(number):
                rows = inflate(chunk.inputs, list[tuple[Inputs, int]])
                require(len(rows) == stretch.rows(part), "inputs are missing")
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
        layout = file.LAYOUT
        ending = layout.unfinished if self.cut_short else layout.finished
        data = b"".join([layout.header, *map(file.record, self.stretches), ending])
        if len(data) > layout.limit:
            raise InputError(f"{path}: the recording is larger than the limit of {layout.limit / 1e6:g} MB")
        files.write(path, data)


def load(path: files.PathLike) -> Recording:
    stretches, finished = file.decode(files.read_bytes(path, file.LAYOUT.limit), path)
    recording = Recording(stretches, str(path), cut_short=not finished)
    for number, stretch in enumerate(stretches):
        with recording.reading(number):
            check_stretch(stretch)
    if not finished:
        warnings.warn(
            f"{path}: was cut short; it holds the play up to whistle {len(stretches):,}", stacklevel=2
        )
    return recording


class _Open:
    """A chunk, unpacked as far as plain data."""

    def __init__(self, stretch: Stretch, part: int) -> None:
        self._pictures = pictures = inflate(stretch.chunks[part].pictures, Pictures)
        self._sizes, count = list(map(len, stretch.start.teams)), stretch.rows(part)
        self._states = _unpack(pictures.states, count)
        self._decisions = [_unpack(each.decisions, count) if each else () for each in pictures.minds]
        for watched in filter(None, pictures.minds):
            for _, design in watched.designs:
                check_settings(design.settings)

    def row(self, row: int) -> tuple[State, tuple[Mind | None, Mind | None]]:
        state = msgspec.convert(self._states[row], State)
        require(list(map(len, state.teams)) == self._sizes, "the teams change in size")
        check_state(state)
        return state, (self._mind(0, row), self._mind(1, row))

    def _mind(self, team: int, row: int) -> Mind | None:
        watched = self._pictures.minds[team]
        if watched is None:
            return None
        design, decision = _latest(watched.designs, row), None
        if (plain := self._decisions[team][row]) is not None:
            decision = msgspec.convert(plain, Decision)
            check_decision(decision, design, self._sizes[team])
        reasons = _latest(watched.reasons, row) if watched.reasons else ()
        return Mind(design, _latest(watched.knowledge, row), decision, reasons)


def _latest(changes: list[tuple[int, T]], row: int) -> T:
    return changes[bisect_right(changes, row, key=lambda change: change[0]) - 1][1]


def _unpack(packed: Any, count: int) -> Sequence[Any]:
    require(columns.width(packed) <= _COLUMN_LIMIT, "too many columns")
    return columns.unpack(packed, count)
