"""Pack the frames of one stretch of play into chunks, as they come."""

from typing import Any

from msgspec import to_builtins

from hockey.defense.mind import Mind
from hockey.game.loop import Inputs
from hockey.game.recording import columns
from hockey.game.recording.stretch import CHUNK, Chunk, Pictures, Watched, deflate
from hockey.sim import State

STATE_STEPS = 100  # to a foot
DECISION_STEPS = 1_000_000
Minds = tuple[Mind | None, Mind | None]


class Recorder:
    def __init__(self) -> None:
        self._chunks: list[Chunk] = []
        self._rows: list[tuple[State, Minds, tuple[Inputs, int]]] = []

    def capture(self, state: State, minds: Minds, inputs: Inputs, checksum: int) -> None:
        if len(self._rows) == CHUNK:
            self._flush()
        self._rows.append((state, minds, (inputs, checksum)))

    def finish(self) -> list[Chunk]:
        self._flush()
        return self._chunks

    def _flush(self) -> None:
        states, minds, inputs = zip(*self._rows, strict=True)
        first, second = (_watched(team) if team[0] else None for team in zip(*minds, strict=True))
        pictures = Pictures(columns.pack(to_builtins(states), STATE_STEPS), (first, second))
        self._chunks.append(Chunk(deflate(pictures), deflate(inputs)))
        self._rows = []


def _watched(minds: tuple[Mind, ...]) -> Watched:
    return Watched(
        _changes([mind.design for mind in minds]),
        _changes([mind.knowledge for mind in minds]),
        columns.pack(to_builtins([mind.decision for mind in minds]), DECISION_STEPS),
        _changes([mind.reasons for mind in minds]),
    )


def _changes(values: list[Any]) -> list[tuple[int, Any]]:
    return [(row, value) for row, value in enumerate(values) if not row or value != values[row - 1]]
