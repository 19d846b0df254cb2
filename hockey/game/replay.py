"""Play a recording again: to check that it comes out the same, or to see it against another defense.

Nothing here imports what a recording names. A `module:Class` controller is replaced by its recorded inputs.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from hockey import defense as defenses
from hockey.defense.recipe import DefenseLike
from hockey.errors import InputError
from hockey.game.defenders import Defenders
from hockey.game.loop import Inputs
from hockey.game.recording import Frame, Recording
from hockey.game.recording.live import Defenses, LiveStretch
from hockey.game.recording.possessions import possessions
from hockey.game.recording.recorder import STATE_STEPS
from hockey.game.recording.setup import VERSION, Roster, Setup, setup_of
from hockey.game.recording.stretch import PHYSICS, deflate, require
from hockey.sim import State
from hockey.sim.figures import TICK_RATE
from hockey.sim.guard import plain
from hockey.sim.referees import ABANDONED

NO_MEMORY = "no memory"  # a what-if against the same defense, with all that it had learned taken away
_APART = 3.0  # feet from a real defender at which a ghost is plainly elsewhere
_OVERRUN = 4 * TICK_RATE  # for which the ghosts of a match play on after the real whistle


class Difference(Struct, frozen=True):
    """The first place where the simulation and the recording part."""

    stretch: int  # from 0
    tick: int  # within the stretch
    index: int  # for `Recording.frame`
    cause: str

    def __str__(self) -> str:
        return f"stretch {self.stretch + 1}, tick {self.tick} (frame {self.index}): {self.cause}"


class _Rerun:
    """Re-simulates stretch after stretch, keeping the defenses from one to the next as the session did."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.defenses: Defenses = None, None

    def begin(self, number: int, setup: Setup, watched: bool = True) -> LiveStretch:
        with self._recording.reading(number):
            home, away = (
                (kept if roster.inherits else Defenders(roster.recipe, roster.memory))
                if roster.recipe
                else None
                for roster, kept in zip(setup.rosters, self.defenses, strict=True)
            )
            self.defenses = home, away
            require(
                self.defenses[setup.chosen] is not None, "it goes on from play that is not in the recording"
            )
        teams = setup.built_in(0, home), setup.built_in(1, away)
        board = self._recording.stretches[number].boards[0]
        return LiveStretch(replace(setup, changes=[]), board, teams, self.defenses, watched)

    def inputs(self, number: int) -> Iterator[tuple[Inputs, int]]:
        """What was kept of each tick after the first, with the checksum that it led to."""
        rows, start = self._recording.inputs(number), self._recording.stretches[number].start
        next(rows)
        for inputs, checksum in rows:
            if inputs != (None, None):
                with self._recording.reading(number):
                    inputs = _checked(inputs, start)
            yield inputs, checksum

    def ticks(self, number: int, watched: bool = True) -> Iterator[tuple[LiveStretch, int]]:
        """A stretch at each of its recorded ticks, or until its call, with the checksum that was recorded."""
        setup = setup_of(self._recording, number)
        live, defenders = self.begin(number, setup, watched), self.defenses[setup.chosen]
        assert defenders
        yield live, setup.start.checksum
        changes = {change.tick: change for change in setup.changes}  # of several in one tick, the last counts
        rows = self.inputs(number)
        while not live.stretch:
            if change := changes.get(live.loop.state.tick):
                with self._recording.reading(number):
                    defenders.install(change.recipe, change.memory)
                live.note_change()
            if (row := next(rows, None)) is None:
                return live.abandon()
            live.step(row[0])
            yield live, row[1]


def _checked(inputs: Inputs, state: State) -> Inputs:
    for intents, team in zip(inputs, state.teams, strict=True):
        require(intents is None or len(intents) == len(team), "the inputs do not fit the team")
    home, away = (intents and [plain(intent, len(intents)) for intent in intents] for intents in inputs)
    return home, away


def _require_our_physics(recording: Recording, number: int, wanted: str) -> None:
    if (physics := recording.stretches[number].physics) != PHYSICS:
        raise InputError(
            f"{recording.source}: was played on {'older' if physics < PHYSICS else 'newer'} physics "
            f"(version {physics}; this program has {PHYSICS}), so it can be watched but not {wanted}"
        )


def verify(
    recording: Recording, track: Callable[[range], Iterable[int]] = lambda numbers: numbers
) -> Difference | None:
    """Re-simulate everything, and compare each tick's exact checksum, its picture and its decisions."""
    rerun = _Rerun(recording)
    for number in track(range(len(recording.stretches))):
        _require_our_physics(recording, number, "verified")
        stretch, start = recording.stretches[number], recording.starts[number]
        frames = []
        for live, checksum in rerun.ticks(number):
            frames.append(live.frame())
            if live.loop.checksum != checksum:
                tick = live.loop.state.tick
                cause = _compare(recording.frame(start + tick), frames[-1], True)
                return Difference(
                    number, tick, start + tick, cause or "the state differs by less than 0.01 ft"
                )
        again = live.stretch
        assert again
        if again.chunks != stretch.chunks:  # another zlib may deflate the same data differently
            for tick, frame in enumerate(frames):
                if cause := _compare(recording.frame(start + tick), frame, False):
                    return Difference(number, tick, start + tick, cause)
        if (again.call, again.ticks) != (stretch.call, stretch.ticks):
            now = "play goes on" if again.call == ABANDONED else f'the call is "{again.call}"'
            cause = f'{now}, but the recording has "{stretch.call:.40}" at tick {stretch.ticks}'
            return Difference(number, again.ticks, start + again.ticks, cause)
        if again.events != stretch.events:
            return Difference(number, again.ticks, start + again.ticks, "the list of events differs")
    return None


def _compare(recorded: Frame, now: Frame, roughly: bool) -> str | None:
    """How two frames differ, by more than a recording's rounding."""
    old, new = recorded.state, now.state
    bodies = [("the puck", old.puck, new.puck)]
    for team, name in enumerate(
        ("home skater", "away skater") if now.scoreboard else ("attacker", "defender")
    ):
        pairs = zip(old.teams[team], new.teams[team], strict=False)
        bodies += [(f"{name} {was.index + 1}", was, is_) for was, is_ in pairs]  # type: ignore[misc]
    bodies += [("the goalie", a, b) for a, b in zip(old.goalies, new.goalies, strict=True) if a and b]  # type: ignore[misc]
    for name, was, is_ in bodies:
        if (gap := hypot(was.x - is_.x, was.y - is_.y)) > 1 / STATE_STEPS:
            return f"{name} is {gap:.2f} ft from the recorded place"
        if (gap := hypot(was.vx - is_.vx, was.vy - is_.vy)) > 1 / STATE_STEPS:
            return f"the velocity of {name} is {gap:.2f} ft/s from the recorded one"
    if [event.kind for event in old.events] != [event.kind for event in new.events]:
        return "the events differ"
    before, after = (frame.mind.decision if frame.mind else None for frame in (recorded, now))
    if before and after and not roughly:
        for field in ("zone", "expected", "challenger", "paths", "distance", "heat", "offset", "gap"):
            a, b = getattr(before, field), getattr(after, field)
            if abs(a - b) > 1e-6 if isinstance(a, float) else a != b:
                return f"the defense's {field} is {b!r:.60}, but the recording has {a!r:.60}"
    return None


def standalone(recording: Recording, number: int) -> Setup:
    """A stretch's setup, with the memories that it inherits worked out."""
    setup, first = setup_of(recording, number), number
    while first and any(roster.inherits for roster in setup_of(recording, first).rosters):
        first -= 1
    rerun = _Rerun(recording)
    for earlier in range(first, number):
        for _ in rerun.ticks(earlier, watched=False):
            pass
    home, away = (
        replace(roster, memory=kept and kept.export_memory(), inherits=False) if roster.inherits else roster
        for roster, kept in zip(setup.rosters, rerun.defenses, strict=True)
    )
    return replace(setup, rosters=(home, away))


def parting(recording: Recording, number: int) -> int:
    """The tick at which a what-if parts from the recording: where the last attack on the chosen defense began."""
    attacks = possessions(recording.stretches[number], 1 - setup_of(recording, number).chosen)
    return attacks[-1].tick if attacks else 0


def what_if(recording: Recording, number: int, defense: DefenseLike, since: int | None = None) -> Recording:
    """The last attack of a stretch (from 0) against another defense with the same memory, skills and luck.

    A script or the AI reacts to what now happens. Inputs played by hand are repeated tick for tick, and once they
    run out the attackers glide. The result has one stretch, whose `frame(t)` goes with tick t of the original.
    `defense` may be NO_MEMORY, and `since` the tick at which an earlier attack of a match began.
    """
    stretch = recording.stretches[number]
    if stretch.scoreboards:  # the play before the attack has to come out as it did
        _require_our_physics(recording, number, "played again")
    setup = standalone(recording, number)
    alone = Recording([replace(stretch, setup=deflate(setup), setup_version=VERSION)], recording.source)
    lead_up = islice(
        _Rerun(alone).ticks(0, watched=False), 1, (parting(alone, 0) if since is None else since) + 1
    )
    played = [live.loop.inputs for live, _ in lead_up]

    rosters, chosen, rerun = list(setup.rosters), setup.chosen, _Rerun(alone)
    rosters[chosen] = _rival(rosters[chosen], defense)
    live = rerun.begin(0, replace(setup, rosters=(rosters[0], rosters[1])))
    rows = rerun.inputs(0)
    while not live.stretch:
        state = live.loop.state
        kept = list(next(rows, ((None, None), 0))[0])
        if not (rosters[chosen].steered and state.puck.team == chosen):
            kept[chosen] = None
        if stretch.scoreboards and state.tick >= stretch.ticks + _OVERRUN:
            live.abandon()
        else:
            live.step(played[state.tick] if state.tick < len(played) else (kept[0], kept[1]))
    return Recording([live.stretch], recording.source)


def _rival(roster: Roster, defense: DefenseLike) -> Roster:
    if not (isinstance(defense, str) and defense == NO_MEMORY):
        return replace(roster, recipe=defenses.load(defense))
    if not (roster.recipe and roster.recipe.settings):
        raise InputError("a class of your own cannot be played again without its memory")
    return replace(roster, recipe=replace(roster.recipe, name=NO_MEMORY), memory=None)


def rivals(recording: Recording, number: int) -> list[str]:
    """The what-ifs worth seeing for a stretch, the most telling first."""
    roster = (setup := setup_of(recording, number)).rosters[setup.chosen]
    assert roster.recipe
    others = [name for name in ("static", "elite", "fuzzy", "crisp") if name != roster.recipe.name]
    has_memory = roster.predicts and (roster.inherits or roster.memory)
    return [NO_MEMORY, *others] if has_memory else others


def differs(recording: Recording, number: int, ghosts: Recording) -> bool:
    """Whether a what-if ends otherwise, or has a defender plainly elsewhere at some time."""
    stretch, again, team = recording.stretches[number], ghosts.stretches[0], setup_of(ghosts, 0).chosen
    if again.call != stretch.call:
        return True
    for tick in range(parting(recording, number), min(stretch.ticks, again.ticks), TICK_RATE // 4):
        real, ghost = recording.frame(recording.starts[number] + tick).state, ghosts.frame(tick).state
        pairs = zip(real.teams[team], ghost.teams[team], strict=True)
        if any(hypot(a.x - b.x, a.y - b.y) > _APART for a, b in pairs):
            return True
    return False
