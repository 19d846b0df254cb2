"""A match as the window plays it, with no window: tick by tick, explained and recorded.

>>> from hockey.game import scenarios
>>> session = MatchSession(MatchSetup.of(scenarios.load_match("5v4").lasting(0.1)))
>>> while not session.match.over:
...     session.play_stretch()  # or begin(), then step() 60 times a second while running
>>> session.frame().scoreboard.clock, len(session.recording().stretches) > 0
(0.0, True)
"""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey import defense as defenses
from hockey.defense import Recipe
from hockey.game.guard import plain_team
from hockey.game.lineup import Playback, build
from hockey.game.match import Match, Memories, Skills, squads
from hockey.game.match import matchup as matchups
from hockey.game.match.matchup import Matchup
from hockey.game.match.squad import Squad
from hockey.game.recording import (
    SETUP_LIMIT,
    Recording,
    Stretch,
    check_settings,
    check_skill,
    inflate,
    running,
)
from hockey.game.recording.frame import Frame, Mind
from hockey.game.recording.recorder import Recorder, Watcher
from hockey.game.recording.stopwatch import Stopwatch
from hockey.game.recording.take import ABANDONED
from hockey.game.recording.verdict import Action, match_verdict
from hockey.offense.human import Pad
from hockey.offense.human.crew import Crew
from hockey.sim import Controller, Event, Intent, Skill, View

KIND = "match"


class MatchSetup(Struct, frozen=True):
    """All that decides a match, besides what people press. Each pair has the home team first."""

    matchup: Matchup
    recipes: tuple[Recipe, Recipe]
    seed: int = 0
    skills: Skills = Skills()
    people: tuple[int, int] = (0, 0)
    memories: Memories = (None, None)

    @staticmethod
    def of(matchup: Matchup, home: Recipe | None = None, away: Recipe | None = None) -> "MatchSetup":
        """With the scenario's own defenses, unless others are given."""
        home, away = home or defenses.load(matchup.home.defense), away or defenses.load(matchup.away.defense)
        return MatchSetup(matchup, (home, away))


class MatchSession:
    """`pads` are the people's, the home team's first. `crews` holds each team's people, or None."""

    def __init__(
        self,
        setup: MatchSetup,
        pads: Sequence[Pad] = (),
        stand_ins: "tuple[tuple[Squad, Squad], tuple[Controller, Controller]] | None" = None,
    ) -> None:
        first, second = (replace(recipe, sources=()) for recipe in setup.recipes)
        self.setup = replace(setup, recipes=(first, second))
        self.squads = ai = stand_ins[0] if stand_ins else squads(setup.matchup, first, second, setup.memories)
        split = setup.people[0]
        self.crews = [
            Crew(own, squad) if own else None
            for own, squad in zip((pads[:split], pads[split:]), ai, strict=True)
        ]
        teams = stand_ins[1] if stand_ins else (self.crews[0] or ai[0], self.crews[1] or ai[1])
        self.match = Match(setup.matchup, teams, setup.seed, setup.skills)
        self._watchers = Watcher(ai[0].defense, first.name), Watcher(ai[1].defense, second.name)
        self._stretches: list[Stretch] = []
        self._stopwatch = Stopwatch()
        self.running = self.timing = False
        self.stretch: Stretch | None = None  # the latest, once it has been whistled

    def begin(self) -> None:
        """Line up for the next face-off or shootout attempt."""
        self._board, self.loop = self.match.scoreboard(), self.match.begin()
        for crew, end in zip(self.crews, self.loop.world.ends, strict=True):
            if crew:
                crew.end = end
        home, away = (
            bool(n) or not r.settings for n, r in zip(self.setup.people, self.setup.recipes, strict=True)
        )
        self._recorder = Recorder(self.loop, self._watchers, (home, away))
        self._shot: Action | None = None
        self.running, self.stretch = True, None

    def step(self) -> None:
        if not self.timing:
            return self._step()
        match, (home, away) = self.match, self.squads
        defending = away.defense if self.loop.state.puck.team == 0 else home.defense
        methods: dict[str, tuple[object, str]] = {
            "home": (match.teams[0], "act"),
            "away": (match.teams[1], "act"),
            "learning": (defending, "learn"),
            "physics": (self.loop.world, "step"),
            "recording": (self._recorder, "capture"),
            "tick": (self, "_step"),
        }
        with self._stopwatch.timing(methods):
            self._step()

    def _step(self) -> None:
        state = self.loop.step()
        for event in state.events:
            if event.kind == "shot":
                self._shot = Action(
                    event.turned() if self.loop.world.ends[event.team] < 0 else event,
                    self._mind(1 - event.team),
                )
        for watcher, squad in zip(self._watchers, self.squads, strict=True):
            watcher.active = squad.defending
        self._recorder.capture()
        if self.loop.call:
            self.match.finish(self.loop)
            self._close()

    def play_stretch(self) -> None:
        self.begin()
        while self.running:
            self.step()

    def _mind(self, team: int) -> Mind:
        return self._watchers[team].mind

    def abandon(self) -> None:
        """Break the match off. What has been played of the stretch is kept for the recording."""
        if self.running and self.loop.state.tick:
            self.loop.whistle(ABANDONED)
            self._close()
        self.running = False

    def _close(self) -> None:
        loop, match, before = self.loop, self.match, self._board
        after = running(before, loop.state.tick)
        if loop.call != ABANDONED:
            after = replace(after, score=(match.score[0], match.score[1]), shootout=tuple(match.shootout))
        line = match_verdict(loop.call or "", loop.events, after, self._shot)
        stretch = self._recorder.finish(
            match.matchup.name, line, KIND, self.setup, scoreboards=(before, after)
        )
        self.stretch = replace(stretch, entries=match.referee.entries if match.referee else [])
        self._stretches.append(self.stretch)
        self.running = False

    def frame(self) -> Frame:
        """The present tick. Call `begin` first."""
        loop, stretch = self.loop, self.stretch
        board = (
            stretch.scoreboards[1]
            if stretch and stretch.scoreboards
            else running(self._board, loop.state.tick)
        )
        minds, title = (self._mind(0), self._mind(1)), self.match.matchup.name
        line = stretch.verdict if stretch else ""
        return Frame(loop.state, minds, title, None, board, loop.world.ends[0] < 0, loop.call, line)

    def timings(self) -> dict[str, float]:
        """Median µs per call, over the latest calls made while `timing` was on."""
        return self._stopwatch.medians()

    def recording(self) -> Recording:
        """Every stretch that is over."""
        return Recording(self._stretches)


class _Repeater(Playback):
    """Gives recorded intents, while the team's AI thinks along so that its decisions can be compared."""

    def __init__(self, squad: Squad) -> None:
        super().__init__()
        self._squad = squad

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        self._squad.start(team, rng, skill)

    def observe(self, event: Event) -> None:
        self._squad.observe(event)

    def act(self, view: View) -> Sequence[Intent]:
        advice = self._squad.act(view)
        return advice if self.next is None else super().act(view)


class Rerun:
    """Plays a recording's matches again, stretch after stretch. A user's class is replaced by its inputs."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._session: MatchSession | None = None

    def _open(self, stretch: Stretch) -> MatchSession:
        setup = inflate(stretch.setup, MatchSetup, SETUP_LIMIT)
        matchup = matchups.parse(to_builtins(setup.matchup), "match")
        for skill in (*setup.skills.skaters, *setup.skills.goalies):
            check_skill(skill)
        for recipe in setup.recipes:
            check_settings(recipe.settings)
        home, away = (
            Squad(build(recipe, memory) if recipe.settings else Playback(), team.habits)
            for recipe, memory, team in zip(setup.recipes, setup.memories, matchup.teams, strict=True)
        )
        self._inputs = _Repeater(home), _Repeater(away)
        return MatchSession(replace(setup, matchup=matchup), stand_ins=((home, away), self._inputs))

    def ticks(self, number: int) -> Iterator[tuple[MatchSession, int]]:
        """The match at each recorded tick of a stretch, or until its call, with the checksum that was recorded."""
        recording, stretch = self._recording, self._recording.stretches[number]
        with recording.reading(number):
            if stretch.scoreboards and not stretch.scoreboards[0].stretch:
                self._session = self._open(stretch)
            if (session := self._session) is None or session.match.over:
                raise ValueError("it belongs to no match")
        session.begin()
        for tick, (inputs, checksum) in enumerate(recording.inputs(number)):
            if tick:
                loop = session.loop
                with recording.reading(number):
                    for team, seat in enumerate(self._inputs):
                        seat.turned = loop.world.ends[team] < 0
                        seat.next = plain_team(inputs[team], len(loop.state.teams[team]))
                session.step()
            yield session, checksum
            if not session.running:
                return
        with recording.reading(number):
            if not session.loop.state.tick:
                raise ValueError("it has no ticks")
        session.abandon()
