"""Drills and matches as the window plays them, with no window: live settings, replays, what-ifs and the profile.

>>> from hockey.game import scenarios
>>> session = Session("fuzzy", seed=1)
>>> session.begin(scenarios.load("solo-shot"))  # or begin(play, keyboard), with any Controller
>>> while session.running:
...     session.step()  # 60 times a second
>>> session.frame().tally.attacks
1
>>> match = session.open_match(scenarios.load("5v4").lasting(0.1))  # the same defense, with what it has learned
>>> while not match.over:
...     session.attack()  # or begin(), then step()

Bad input raises InputError and changes nothing, except in `reload` and in writing files, which set `error`.
"""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hockey import defense as defenses
from hockey.defense import Recipe
from hockey.defense.recipe import DefenseLike, OffsetLike
from hockey.errors import InputError
from hockey.files import PathLike
from hockey.game import replay
from hockey.game.defenders import Defenders
from hockey.game.difficulty import Difficulty
from hockey.game.drill import Drill
from hockey.game.match import Match
from hockey.game.match.matchup import Matchup
from hockey.game.match.squad import Squad
from hockey.game.profile import Profile
from hockey.game.recording import Frame, Recording, Stretch
from hockey.game.recording.live import Defenses, LiveStretch
from hockey.game.recording.possessions import possessions
from hockey.game.recording.setup import Roster, Setup
from hockey.game.recording.stretch import deflate
from hockey.game.session import sketch
from hockey.game.session.outputs import Outputs
from hockey.game.session.saves import Saves
from hockey.game.session.stopwatch import Stopwatch
from hockey.game.start import Skills
from hockey.offense.human.crew import People
from hockey.offense.player import Own, Player
from hockey.offense.scripted.play import Play
from hockey.sim import Controller
from hockey.sim.control import Memory
from hockey.sim.referees import ABANDONED

__all__ = ["Outputs", "Session"]

Players = tuple[Player | None, Player | None]  # by team


class Session:
    """One defense and its memory, through any number of drills and matches.

    `defense`, `offset` and `predictor` are as for `hockey.defense.load`; `profile` is a player's name. Without a
    profile, the defense starts from `memory`. A session that is not `watched` has no frames, and is twice as fast.

    Read:
    - `recipe`: the defense in force; `drill`: the finished `attacks`, `goals` and `checksum`; `match`: the latest
    - `writing`: True while a whistle is being counted and written, which nothing should interrupt
    - `error`: why the last reload, or the writing of a file, failed
    - `profile`: a `Profile` (see its `summary`), saved at every whistle, or None; `remember` changes it

    Set:
    - `difficulty`: gives team 1 its bodies from the next drop of the puck...
    - `rated`: ...and while this is true, learns from team 0's attacks
    - `timing`: True to fill `timings`
    - `watched`: holds from the next drop of the puck
    """

    def __init__(
        self,
        defense: DefenseLike = "fuzzy",
        offset: OffsetLike | None = None,
        predictor: str | None = None,
        *,
        seed: int = 0,
        difficulty: Difficulty | None = None,
        profile: str | None = None,
        memory: Memory | None = None,
        outputs: Outputs | None = None,
        watched: bool = True,
    ) -> None:
        self.difficulty, self.outputs = difficulty or Difficulty(), outputs or Outputs()
        self.rated, self.timing, self.watched = True, False, watched
        self.profile = None if profile is None else Profile(profile)
        self.wanted = defense, offset, predictor  # as it was asked for
        recipe = defenses.load(*self.wanted)
        if self.profile:
            self.defenders = Defenders(recipe, self.profile.memory, f"{self.profile.path}: memory")
        else:
            self.defenders = Defenders(recipe, memory)
        self.drill = Drill(self.defenders, seed)
        self.writing = False
        self.match: Match | None = None
        self.live: LiveStretch | None = None
        self._saves, self._stopwatch = Saves(recipe.sources), Stopwatch()
        self._profile_error: str | None = None
        self._strangers_memory: Memory | None = None  # put aside while there is a profile
        self._last: tuple[Stretch, Setup] | None = None  # with the defenses' memories at its start

    def __getstate__(self) -> dict[str, Any]:
        """A copy plays on as the original does, and leaves the files to it."""
        self.outputs.errands.finish()
        return vars(self) | {"outputs": Outputs(), "profile": None, "_stopwatch": Stopwatch()}

    @property
    def recipe(self) -> Recipe:
        return self.defenders.recipe

    @property
    def error(self) -> str | None:
        return self._saves.error or self._profile_error or self.outputs.error

    @property
    def running(self) -> bool:
        """Whether the puck has been dropped, and the whistle has not gone."""
        return self.live is not None and self.live.stretch is None

    def open_match(
        self,
        matchup: Matchup,
        players: Players = (None, None),
        team: int = 1,
        seed: int | None = None,
        rival: Recipe | None = None,
    ) -> Match:
        """The session's defense plays for `team`, and the other has `rival` or the one in `matchup`.

        The AI has no `players`.
        """
        self.abandon()
        other = Defenders(rival or defenses.load(matchup.teams[1 - team].defense))
        home, away = (other, self.defenders) if team else (self.defenders, other)
        self.match_defenses, self._match_players, self._match_team = (home, away), players, team
        squads = Squad(home, matchup.home.habits), Squad(away, matchup.away.habits)
        first, second = (
            each.join(squad) if each else squad for each, squad in zip(players, squads, strict=True)
        )
        self.match = Match(matchup, (first, second), self.drill.seed if seed is None else seed)
        return self.match

    def begin(self, play: Play | None = None, offense: Controller | Player | None = None) -> None:
        """Line up for an attack, by the play's script unless `offense` is given; with no play, for the match.

        Play that is under way is abandoned.
        """
        self.abandon()
        self._players: Players
        if play:
            player = Own(offense) if isinstance(offense, Controller) else offense
            play, steering = player.next(play) if player else (play, None)
            self.drill.skills, self._players = self.difficulty.skills(), (player, None)
            setup = Setup(self.drill.start(play), (Roster(steered=steering is not None), Roster()), play)
            teams: tuple[Controller, Controller] = steering or setup.built_in(0, None), self.defenders
            self._contest: Drill | Match = self.drill
            seated: Defenses = None, self.defenders
        elif (match := self.match) and not match.over:
            two_people = all(isinstance(each, People) for each in self._match_players)
            match.skills = Skills() if two_people else self.difficulty.skills()
            self._players = self._match_players
            home, away = (
                Roster(style=each.habits, steered=player is not None)
                for each, player in zip(match.matchup.teams, self._players, strict=True)
            )
            setup = Setup(match.start(), (home, away), chosen=self._match_team)
            self._contest, teams, seated = match, match.teams, self.match_defenses
        else:
            raise InputError("there is nothing to begin: give a play, or open a match first")
        self.live = LiveStretch(setup, self._contest.board, teams, seated, self.watched, self.outputs.errands)
        self.live.inherits = self.outputs.can_work_out(setup.rosters)
        if self.match and not play:
            self.live.overtime = self.match.matchup.overtime
        self.live.credit_reads()

    def step(self) -> None:
        """Play one tick; nothing happens unless `running`. After the last, `frame` has the call and verdict."""
        if (live := self.live) and not live.stretch:
            if self.timing:
                with self._stopwatch.timing(self._parts(live)):
                    live.step()
            else:
                live.step()
            if live.stretch:
                self._finish(live)

    def attack(self, play: Play | None = None, offense: Controller | Player | None = None) -> None:
        """`begin`, and play on to the whistle."""
        self.begin(play, offense)
        assert self.live
        self.live.run()
        self._finish(self.live)

    def abandon(self) -> None:
        """Break off play, if it is under way. The defense keeps what it saw; the score leaves it out."""
        self.outputs.errands.finish()
        if (live := self.live) and not live.stretch:
            live.abandon()
            self._finish(live)

    def _finish(self, live: LiveStretch) -> None:
        self.writing = True
        try:
            self._count(live)
        finally:
            self.writing = False

    def _count(self, live: LiveStretch) -> None:
        stretch = live.stretch
        assert stretch
        if not stretch.ticks:
            return
        if self.watched or self.profile:
            for defenders in filter(None, live.defenses):
                defenders.export_memory()
        self.outputs.add(live)
        if stretch.call != ABANDONED:
            self._contest.finish(live.loop)
            self._last = stretch, live.setup
        for team, player in enumerate(self._players):
            for _, attack in possessions(stretch, team):
                if self.profile and team != live.setup.chosen:
                    self.profile.add(attack.events)
                if player and attack.outcome != ABANDONED:
                    player.learn(attack.outcome == "goal")
                if self.rated and team == 0 and attack.outcome != ABANDONED:
                    self.difficulty.learn(attack)
        self.outputs.errands.add(self._save_profile)

    def frame(self) -> Frame:
        """The present tick. Call `begin` first."""
        if self.live is None:
            raise RuntimeError("there is no frame before the first attack has begun")
        return self.live.frame()

    def switch(
        self, defense: DefenseLike, offset: OffsetLike | None = None, predictor: str | None = None
    ) -> None:
        """Put another defense on the ice at once, with the memory of this one."""
        self._install(defenses.load(defense, offset, predictor), self.defenders.export_memory())
        self.wanted = defense, offset, predictor
        self._saves.watch(self.recipe.sources)

    def remember(self, profile: Profile | None) -> None:
        """Go on with this profile and its memory or, with None, with what was learned while there was none."""
        self.abandon()
        if self._profile_error:
            self._save_profile()  # its last chance
        before = self.defenders.export_memory()
        if profile:
            self.defenders.install(self.recipe, profile.memory, f"{profile.path}: memory")
        elif self.profile:
            self.defenders.install(self.recipe, self._strangers_memory)
        if not self.profile:
            self._strangers_memory = before
        self.profile, self._profile_error = profile, None

    def start_afresh(self, memory: Memory | None) -> None:
        """For another player: no profile, no `last` attack, and a defense that knows only `memory`."""
        self.remember(None)
        self.defenders.install(self.recipe, memory)
        self._last = None

    def wipe(self) -> None:
        """Make the defense forget everything. A profile loses the defense's memory, and keeps its habits."""
        self._install(self.recipe, None)
        if self.profile:
            self.profile.forget()
        self._save_profile()

    def reload(self) -> bool:
        """Look at the settings and fuzzy files (a few µs; call it often), and take over any that were saved.

        True if there is news: new settings, or an `error` while the last good ones stay.
        """
        return self._saves.check(lambda: self.switch(*self.wanted))

    def _install(self, recipe: Recipe, memory: Memory | None) -> None:
        self.defenders.install(recipe, memory)
        if self.live:
            self.live.note_change()

    def _save_profile(self) -> None:
        try:
            if self.profile:
                self.profile.save(self.defenders.memory, self.recipe.settings)
            self._profile_error = None
        except InputError as error:
            self._profile_error = str(error)

    def _parts(self, live: LiveStretch) -> dict[str, tuple[object, str]]:
        defense, chosen = self.defenders.defense, live.setup.chosen
        return {
            "offense": (live.teams[1 - chosen], "act"),
            "defense": (live.teams[chosen], "act"),
            "offset": (defense, "_offset"),
            "prediction": (defense, "expect"),
            "learning": (defense, "learn"),
            "physics": (live.loop.world, "step"),
            "recording": (live, "capture"),
            "tick": (live, "step"),
        }

    def timings(self) -> dict[str, float]:
        """Median µs per call over the last 120 calls made while `timing` was on, in the order to show them.

        offense; defense, of which offset and prediction; learning (once for each shot or pass); physics;
        recording; and tick, the whole of a step. In a match the first two are whole teams.
        """
        return self._stopwatch.medians()

    def recording(self) -> Recording:
        """All play up to the latest whistle. `abandon` first to include what is under way; `.save(path)` writes it."""
        return self.outputs.recording()

    @property
    def last(self) -> Recording | None:
        """The play that led to the latest whistle, as a recording that stands by itself."""
        self.outputs.errands.finish()
        return self._last and Recording([replace(self._last[0], setup=deflate(self._last[1]))])

    def what_if(self, defense: DefenseLike) -> Recording:
        """The `last` attack against another defense that knew as much. Its ghosts at tick t are `.frame(t)`."""
        return replay.what_if(self._require_last(), 0, defense)

    def save_play(self, folder: PathLike = ".") -> Path:
        """Write the `last` attack as a TOML play, under a name that is still free, and return its path."""
        return sketch.save(sketch.trace(self._require_last(), 0), folder)

    def _require_last(self) -> Recording:
        if (last := self.last) is None:
            raise InputError("no attack has been finished yet")
        return last
