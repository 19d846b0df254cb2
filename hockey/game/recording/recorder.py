"""Pack the frames of one stretch of play into chunks, as they come."""

from collections.abc import Generator, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from hockey.defense.mind import Mind
from hockey.game.loop import Inputs
from hockey.game.recording.columns import Packer
from hockey.game.recording.errands import Errands
from hockey.game.recording.stretch import CHUNK, Chunk, Pictures, Watched, deflate_in_steps
from hockey.sim import State

STATE_STEPS = 100  # to a foot
DECISION_STEPS = 1_000_000
BATCH = 30  # frames packed at a time, a whole number of times to a chunk: fewer cost more each, and more stall a frame
Minds = tuple[Mind | None, Mind | None]
_Row = tuple[State, Minds, tuple[Inputs, int]]


class Recorder:
    """The work goes to `errands` in small steps, since much of it in one tick would show as a hitch in the window."""

    def __init__(self, errands: Errands) -> None:
        self._errands = errands
        self._chunks: list[Chunk] = []
        self._rows: list[_Row] = []  # not yet packed
        self._draft = _Draft()

    def capture(self, state: State, minds: Minds, inputs: Inputs, checksum: int) -> None:
        if len(self._rows) == BATCH:
            self._errands.add_steps(self._pack(self._rows, last=False))
            self._rows = []
        self._rows.append((state, minds, (inputs, checksum)))

    def finish(self) -> list[Chunk]:
        """The list is complete once the errands are done."""
        self._errands.add_steps(self._pack(self._rows, last=True))
        self._rows = []
        return self._chunks

    def _pack(self, rows: list[_Row], last: bool) -> Iterator[None]:
        yield from self._draft.add(*zip(*rows, strict=True))
        if last or len(self._draft.inputs) == CHUNK:
            self._chunks.append((yield from self._draft.seal()))
            self._draft = _Draft()


class _Draft:
    """A chunk that is packed as far as it goes, and not yet deflated."""

    def __init__(self) -> None:
        self.inputs: list[tuple[Inputs, int]] = []
        self._states = Packer(STATE_STEPS)
        self._watchers = _Watcher(), _Watcher()

    def add(
        self, states: Sequence[State], minds: Sequence[Minds], inputs: Sequence[tuple[Inputs, int]]
    ) -> Iterator[None]:
        self._states.add(states)
        yield
        for watcher, team in zip(self._watchers, zip(*minds, strict=True), strict=True):
            if team[0]:
                watcher.add(team, len(self.inputs))
                yield
        self.inputs += inputs

    def seal(self) -> Generator[None, None, Chunk]:
        home, away = self._watchers
        pictures = Pictures(self._states.packed(), (home.watched(), away.watched()))
        return Chunk((yield from deflate_in_steps(pictures)), (yield from deflate_in_steps(self.inputs)))


class _Watcher:
    """Of one team's defense."""

    def __init__(self) -> None:
        self._changes = Watched([], [], None, [])
        self._decisions = Packer(DECISION_STEPS)

    def add(self, minds: Sequence[Mind], first_row: int) -> None:
        _note(self._changes.designs, [mind.design for mind in minds], first_row)
        _note(self._changes.knowledge, [mind.knowledge for mind in minds], first_row)
        _note(self._changes.reasons, [mind.reasons for mind in minds], first_row)
        self._decisions.add([mind.decision for mind in minds])

    def watched(self) -> Watched | None:
        return replace(self._changes, decisions=self._decisions.packed()) if self._changes.designs else None


def _note(changes: list[tuple[int, Any]], values: list[Any], first_row: int) -> None:
    for row, value in enumerate(values, first_row):
        if not changes or value != changes[-1][1]:
            changes.append((row, value))
