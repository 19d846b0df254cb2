"""Play a recording again: to check that it comes out the same, or to see it against another defense.

Nothing here imports what a recording names. A `module:Class` defense is replaced by its recorded inputs.
"""

from collections.abc import Callable, Iterable, Iterator
from math import hypot

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game import lineup
from hockey.game.guard import plain_team
from hockey.game.lineup import Memory, Playback
from hockey.game.recording import SETUP_LIMIT, Recording, check_settings, check_skill, inflate, match_session
from hockey.game.recording.frame import Frame, Tally
from hockey.game.recording.recorder import STATE_STEPS
from hockey.game.recording.take import ABANDONED, KIND, Setup, Take
from hockey.offense.scripted import play
from hockey.sim import Controller


class Difference(Struct, frozen=True):
    """The first place where the simulation and the recording part."""

    stretch: int  # from 0
    tick: int  # within the stretch
    index: int  # for `Recording.frame`
    cause: str

    def __str__(self) -> str:
        return f"stretch {self.stretch + 1}, tick {self.tick} (frame {self.index}): {self.cause}"


def setup_of(recording: Recording, number: int) -> Setup:
    stretch = recording.stretches[number]
    if stretch.kind != KIND:
        raise InputError(
            f"{recording.source}: stretch {number + 1}: only an attack of a drill can be played again alone"
        )
    with recording.reading(number):
        setup = inflate(stretch.setup, Setup, SETUP_LIMIT)
        setup.play = play.parse(to_builtins(setup.play), "play")
        for recipe in (setup.recipe, *(change.recipe for change in setup.changes)):
            check_settings(recipe.settings)
        for skill in (setup.skills.attackers, setup.skills.defenders, setup.skills.goalie):
            check_skill(skill)
        if not 0 <= setup.checksum < 2**32:
            raise ValueError("the checksum is impossible")
    return setup


class _Rerun:
    """Re-simulates stretch after stretch, keeping the defense from one to the next as the drill did."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._inputs = Playback(), Playback()
        self.defense: Controller | None = None
        self.memory: Memory | None = None

    def _build(self, recipe: Recipe, memory: Memory | None, number: int) -> Controller:
        self.memory = memory
        with self._recording.reading(number):
            self.defense = lineup.build(recipe, memory) if recipe.settings else self._inputs[1]
        return self.defense

    def ticks(self, number: int) -> Iterator[tuple[Take, int]]:
        """The attack at each of its recorded ticks, or until its call, with the checksum that was recorded."""
        recording, stretch = self._recording, self._recording.stretches[number]
        setup = setup_of(recording, number)
        defense = self.defense
        if setup.rebuilt or defense is None:
            defense = self._build(setup.recipe, setup.memory, number)
        offense = None if setup.scripted else self._inputs[0]
        tally = stretch.tallies[0] if stretch.tallies else Tally()
        take = Take(replace(setup, changes=[]), defense, offense, tally)
        changes = {change.tick: change for change in setup.changes}  # of several in one tick, the last counts
        for tick, (inputs, checksum) in enumerate(recording.inputs(number)):
            if tick:
                if inputs != (None, None):
                    with recording.reading(number):
                        for seat, intents, team in zip(
                            self._inputs, inputs, take.loop.state.teams, strict=True
                        ):
                            seat.next = plain_team(intents, len(team))
                take.step()
            yield take, checksum
            if take.stretch:
                return
            if change := changes.get(tick):
                take.swap(self._build(change.recipe, change.memory, number), change.recipe, change.memory)
        take.abandon()


def verify(
    recording: Recording, track: Callable[[range], Iterable[int]] = lambda numbers: numbers
) -> Difference | None:
    """Re-simulate everything, and compare each tick's exact checksum, its picture and its decisions."""
    drills, matches = _Rerun(recording), match_session.Rerun(recording)
    for number in track(range(len(recording.stretches))):
        stretch, start = recording.stretches[number], recording.starts[number]
        frames = []
        for take, checksum in (matches if stretch.kind == match_session.KIND else drills).ticks(number):
            frames.append(take.frame())
            if take.loop.checksum != checksum:
                tick = take.loop.state.tick
                cause = _compare(recording.frame(start + tick), frames[-1], True)
                return Difference(
                    number, tick, start + tick, cause or "the state differs by less than 0.01 ft"
                )
        again = take.stretch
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


def memory_before(recording: Recording, number: int) -> Memory | None:
    """What the defense knew when an attack began."""
    first = number
    while (setup := setup_of(recording, first)).memory is None and not setup.rebuilt and first:
        if setup.recipe.settings is None:
            break  # a user's class, which shows no memory
        first -= 1
    if first == number:
        return setup.memory
    rerun = _Rerun(recording)
    for earlier in range(first, number):
        for _ in rerun.ticks(earlier):
            pass
    assert rerun.defense
    return lineup.learned(rerun.defense, rerun.memory)


def what_if(recording: Recording, number: int, recipe: Recipe) -> Recording:
    """One attack (a stretch, from 0) against another defense with the same memory, skills and luck.

    A script reacts to what now happens. Inputs played by hand are repeated tick for tick, and once they run
    out the attackers glide. The result has one stretch, whose `frame(t)` goes with tick t of the original.
    """
    stretch, memory = recording.stretches[number], memory_before(recording, number)
    recipe = replace(recipe, sources=())
    setup = replace(setup_of(recording, number), recipe=recipe, rebuilt=True, memory=memory, changes=[])
    offense = None if setup.scripted else Playback()
    defense = lineup.build(recipe, memory, f"{recording.source}: stretch {number + 1}: memory")
    take = Take(setup, defense, offense, stretch.tallies[0] if stretch.tallies else Tally())
    rows = recording.inputs(number)
    next(rows)
    while not take.stretch:
        if offense:
            (intents, _), _ = next(rows, ((None, None), 0))
            with recording.reading(number):
                offense.next = plain_team(intents, len(setup.play.attackers))
        take.step()
    return Recording([take.stretch], recording.source)
