"""Watch one `Loop`, of a drill or a match: give its live frames, and at the call its `Stretch`."""

from copy import copy
from typing import Any

from msgspec import to_builtins

from hockey.defense import Decision, Defense
from hockey.game.loop import Loop
from hockey.game.recording import CHUNK, Chunk, Inputs, Pictures, Stretch, Watched, columns, deflate
from hockey.game.recording.frame import Design, Knowledge, Mind
from hockey.sim import Controller, Puck, State
from hockey.sim.referee import ENTRY

STATE_STEPS = 100  # to a foot
DECISION_STEPS = 1_000_000
_REFRESH = 12  # ticks; evidence can depend on the situation, and costs too much to ask for in each


class Watcher:
    """Reads one team's defense. Set `active` to False while it is not the one that steers the team."""

    def __init__(self, defense: Controller, name: str) -> None:
        self.active = True
        self.follow(defense, name)

    def follow(self, defense: Controller, name: str) -> None:
        """Read this defense from now on."""
        self._defense = known = defense if isinstance(defense, Defense) else None
        design = Design(name, known.settings, tuple(known.tree.outline())) if known else Design(name)
        self.mind = Mind(design, None, None)
        self._zones: list[Any] = []
        self.look(0)

    def look(self, tick: int) -> Mind:
        """Bring `mind` up to date. At tick 0 the defense has not yet acted."""
        defense, before = self._defense, self.mind
        if defense is None:
            return before
        decision = defense.explain() if tick and self.active else None
        knowledge, memory = before.knowledge, defense.memory
        if learned := memory.zones != self._zones:
            self._zones = list(map(copy, memory.zones))
        if learned or not tick % _REFRESH or _subject(decision) != _subject(before.decision):
            evidence = defense.evidence() if decision else None
            latest = Knowledge(tuple(self._zones), tuple(memory.expected), evidence)
            knowledge = knowledge if latest == knowledge else latest
        self.mind = mind = Mind(before.design, knowledge, decision)
        return mind


def _subject(decision: Decision | None) -> object:
    return decision and (decision.zone, decision.expected, decision.plan)


class Recorder:
    """Call `capture` after each step of the loop, and `finish` after the call.

    `keeps` says, by team, whether to keep the intents: those of any controller that the setup cannot rebuild.
    """

    def __init__(
        self, loop: Loop, watchers: tuple[Watcher | None, Watcher | None], keeps: tuple[bool, bool]
    ) -> None:
        self.loop, self.watchers, self.keeps = loop, watchers, keeps
        self._start, self._split = loop.state, len(loop.state.teams[0])
        self._inside = abs(loop.state.puck.x) > ENTRY
        self._entries: list[tuple[int, Puck]] = []
        self._chunks: list[Chunk] = []
        self._rows: list[tuple[State, tuple[Mind | None, Mind | None], tuple[Inputs, int]]] = []
        self.capture()

    def capture(self) -> None:
        if len(self._rows) == CHUNK:
            self._flush()
        loop, (first, second), keeps = self.loop, self.watchers, self.keeps
        state, intents = loop.state, loop.intents
        self.minds = minds = (
            first.look(state.tick) if first else None,
            second.look(state.tick) if second else None,
        )
        inputs = intents[: self._split] if keeps[0] else None, intents[self._split :] if keeps[1] else None
        self._rows.append((state, minds, (inputs, loop.checksum)))
        if (abs(state.puck.x) > ENTRY) != self._inside:
            self._inside = not self._inside
            if self._inside:
                self._entries.append((state.tick, state.puck))

    def _flush(self) -> None:
        states, minds, inputs = zip(*self._rows, strict=True)
        first, second = (_watched(team) if team[0] else None for team in zip(*minds, strict=True))
        pictures = Pictures(columns.pack(to_builtins(states), STATE_STEPS), (first, second))
        self._chunks.append(Chunk(deflate(pictures), deflate(inputs)))
        self._rows = []

    def finish(self, title: str, verdict: str, kind: str, setup: object, **boards: Any) -> Stretch:
        """`boards` gives the stretch's `tallies` or `scoreboards`."""
        self._flush()
        loop = self.loop
        return Stretch(
            title,
            loop.call or "",
            verdict,
            loop.state.tick,
            self._start,
            loop.events,
            self._entries,
            self._chunks,
            kind,
            deflate(setup),
            loop.world.ends[0] < 0,
            **boards,
        )


def _watched(minds: tuple[Mind, ...]) -> Watched:
    return Watched(
        _changes([mind.design for mind in minds]),
        _changes([mind.knowledge for mind in minds]),
        columns.pack(to_builtins([mind.decision for mind in minds]), DECISION_STEPS),
    )


def _changes(values: list[Any]) -> list[tuple[int, Any]]:
    return [(row, value) for row, value in enumerate(values) if not row or value is not values[row - 1]]
