"""What both interfaces share: a session played an episode at a time, with learners on one side or both."""

import secrets
import warnings
from collections.abc import Sequence
from copy import deepcopy
from os.path import lexists
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hockey import defense, files
from hockey.defense import Recipe
from hockey.env import opponents, starts
from hockey.env.coding import Seat
from hockey.env.opponents import DifficultyLike, OpponentDifficulty
from hockey.errors import InputError, listing
from hockey.game import scenarios
from hockey.game.boards import scoring_team
from hockey.game.loop import Loop
from hockey.game.match.matchup import Matchup
from hockey.game.players import Entrant
from hockey.game.recording import Stretch
from hockey.game.recording.possessions import possessions
from hockey.game.session import Outputs, Session
from hockey.offense.people import SimulatedPerson
from hockey.offense.player import Own, Player
from hockey.sim import Controller, Intent, View
from hockey.sim.control import Relay

SIDES = {"attack": (0,), "home": (0,), "defend": (1,), "away": (1,), "both": (0, 1)}
_LONGEST_STEP = 600  # ticks
_SEED_BITS = 62
_NO_DEFENSE = Recipe("learner", None)  # of a team that a learner steers throughout


class _Learner(Controller):
    """Holds the latest action until the next."""

    def __init__(self, whole_team: bool = False) -> None:
        self.whole_team = whole_team
        self.intents: Sequence[Intent] = ()

    def act(self, view: View) -> Sequence[Intent]:
        return self.intents


class Arena:
    """The options are those of both environments; docs/rl.md describes them."""

    def __init__(
        self,
        scenario: files.PathLike,
        side: str = "attack",
        opponent: Any = None,
        *,
        minutes: float | None = None,
        ticks_per_step: int = 1,
        continuous: bool = False,
        remember: bool = True,
        difficulty: DifficultyLike = "normal",
        random_starts: bool = False,
        record: files.PathLike | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.teams = teams_of(side)
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode: "{render_mode}" is not offered: choose "rgb_array" or None')
        if ticks_per_step not in range(1, _LONGEST_STEP + 1):
            raise InputError(f"ticks_per_step: must be a whole number from 1 to {_LONGEST_STEP}")
        if side == "both" and (opponent is not None or difficulty != "normal"):
            option = "difficulty" if opponent is None else "opponent"
            raise InputError(f'{option}: there is no opponent when side is "both"')
        if record is not None:
            files.check_writable(record)
            if lexists(record):
                raise InputError(f"record: {record} exists; choose another name, or delete it")
        self.render_mode, self.ticks_per_step = render_mode, int(ticks_per_step)
        self._continuous, self._remember, self._random_starts = continuous, remember, random_starts
        self._other = 1 - self.teams[0]  # the opponent's team
        self._scenario = scenarios.load(scenario)
        self.is_match = isinstance(self._scenario, Matchup)
        self._learners = {team: _Learner(self.is_match) for team in self.teams}
        self._entrant: Entrant | None = None  # the opponent's player, unless that is the AI or a defense...
        self._attacker: Player | None = None  # ...as it is now, with what it has learned
        recipe = self._cast(opponent, minutes)
        self._only_attacks = bool(self._entrant) and not self.is_match  # the opponent, that is
        if not all(self.sizes[team] for team in self.teams):
            raise InputError(f"{scenario}: has no defenders to steer")
        self._session = Session(recipe, outputs=Outputs(record), watched=record is not None)
        self._session.rated = False  # it would go by team 0's attacks, whoever that is
        if isinstance(learner := self._session.defenders.defense, _Learner):
            self._learners[1] = learner  # the session has made its own
        self._wanted_difficulty = difficulty
        self._start_difficulty(0)
        self.views: dict[int, View] = {}
        self.loop: Loop | None = None
        self._raster: Any = None
        # Against a simulated person: all as it was at the last drop, and what the learners have done since.
        self._lined_up: dict[str, Any] | None = None
        self._steps: list[dict[int, list[Intent]]] = []
        self.seeded = False  # whether repeatable play has been asked for
        self.done = True

    def _cast(self, opponent: Any, minutes: float | None) -> Recipe:
        """Settle the scenario and who plays against the learners. Returns the session's defense."""
        opponents.refuse_bare_policy(opponent)
        found = self._scenario
        if isinstance(found, Matchup):
            self.sizes, self.labels = (found.home.skaters, found.away.skaters), ("home", "away")
            self._goalies = found.home.goalie, found.away.goalie
            recipe, teams = _NO_DEFENSE, list(found.teams)
            if len(self.teams) == 1:
                recipe, teams[self._other], self._entrant = opponents.rival(opponent, teams[self._other])
            self._scenario = replace(found.lasting(minutes), home=teams[0], away=teams[1], overtime=False)
            return recipe
        if minutes is not None:
            raise InputError("minutes: goes with a match; a play has its own time_limit")
        self.sizes, self.labels = opponents.sizes_of(found), ("attacker", "defender")
        self._scenario = replace(found, seed=None)  # luck comes from `reset`
        self._goalies = False, found.goalie
        if 0 not in self.teams:
            self._entrant = opponents.attacker(opponent, found)
        if 1 in self.teams:
            return replace(_NO_DEFENSE, controller=_Learner)
        return defense.load("fuzzy" if opponent is None else opponent)

    def __getstate__(self) -> dict[str, Any]:
        """A simulated person cannot be copied in mid-move: a copy starts from the line-up, and catches up."""
        if self._lined_up:
            return self._lined_up | {"_steps": self._steps}
        return vars(self) | {"_raster": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._stop_recording()  # the file is the original's
        steps = self._steps
        self._note_line_up()
        for intents in steps:
            self.step(intents)

    def _note_line_up(self) -> None:
        self._lined_up, self._steps = None, []
        if isinstance(self._attacker, SimulatedPerson) and not self.done:
            self._lined_up = deepcopy(self.__getstate__())

    def seat(self, team: int, only: int | None = None) -> Seat:
        return Seat((self.sizes[team], self.sizes[1 - team]), only, self._continuous, self._goalies[team])

    @property
    def opponent(self) -> Any:
        """Its defense or, in a play that the learner defends, its attacker, with all that it has learned."""
        if len(self.teams) == 2:
            return None
        found: Any = self._attacker if self._only_attacks else self._session.defenders
        found = found.controller if isinstance(found, Own) else found
        while isinstance(found, Relay):
            found = found.inner
        return found

    def reset(self, rng: np.random.Generator, fresh: bool) -> None:
        """`fresh` says that `rng` has just been given a seed, which brings on an opponent that knows nothing."""
        self.seeded |= fresh
        # Copies have the same `rng`. Unless a seed has asked for repeatable play, each goes its own way.
        seed = int(rng.integers(2**_SEED_BITS)) if self.seeded else secrets.randbits(_SEED_BITS)
        session = self._session
        session.abandon()
        session.live = None  # or a wipe would have the new defense explain the last attack
        fresh |= self.loop is None
        if fresh:
            self._start_difficulty(seed)
        if fresh or not self._remember:
            self._renew_opponent(seed)
        elif self._attacker and not self.seeded:
            _reseed(self._attacker, seed)
        self._open(seed)
        self.done = False
        self._note_line_up()

    def _renew_opponent(self, seed: int) -> None:
        if self._entrant:
            self._attacker = self._entrant.build(seed)
        if len(self.teams) == 1 and not self._only_attacks:
            self._session.wipe()

    def _start_difficulty(self, seed: int) -> None:
        difficulty = OpponentDifficulty(self._wanted_difficulty, self._other, self._only_attacks, seed)
        self._session.difficulty = self._difficulty = difficulty
        self.level = difficulty.opponent_level

    def _open(self, seed: int) -> None:
        session, scenario = self._session, self._scenario
        rng = Random(f"{seed}/starts") if self._random_starts else None
        if isinstance(scenario, Matchup):
            home, away = (
                Own(self._learners[team]) if team in self.teams else self._attacker for team in (0, 1)
            )
            match = session.open_match(scenario, (home, away), self._other, seed, _NO_DEFENSE)
            if rng:
                match.spot = rng.choice(starts.FACE_OFFS)
            session.begin()
        else:
            session.drill.seed = seed
            session.drill.attacks.clear()  # training may go on for millions
            play = starts.scattered(scenario, rng) if rng else scenario
            session.begin(play, self._attacker or self._learners[0])
        self._look()

    def _look(self) -> None:
        assert self._session.live
        self.loop = loop = self._session.live.loop
        for team in self.teams:
            self.views[team] = loop.view(team)

    def require_running(self) -> None:
        if self.done:
            raise InputError("no episode is under way: call reset() first")

    def view(self, team: int) -> View:
        """The latest, also once the episode is over."""
        if not self.views:
            self.require_running()
        return self.views[team]

    def step(self, intents: dict[int, list[Intent]]) -> tuple[float, dict[str, Any]]:
        """Team 0's reward, and the info. A whistle cuts the step short."""
        session, loop = self._session, self.loop
        assert loop and session.live
        for team, each in intents.items():
            self._learners[team].intents = each
        if self._lined_up:
            self._steps.append(intents)
        seen = len(loop.events)
        for _ in range(self.ticks_per_step):
            session.step()
            if loop.call:
                break
        self._look()
        reward = 0.0
        if stretch := session.live.stretch:
            if loop.call in ("goal", "own goal"):
                reward = 1.0 - 2 * scoring_team(loop.state)
            self._after_whistle(stretch)
            self._note_line_up()
        return reward, {"call": loop.call or "", "events": tuple(loop.events[seen:]), "level": self.level}

    def _after_whistle(self, stretch: Stretch) -> None:
        session, difficulty = self._session, self._difficulty
        if difficulty.steers:
            for _, attack in possessions(stretch, self.teams[0] if self.is_match else 0):
                difficulty.learn(attack)
            difficulty.adjustments.clear()
            self.level = difficulty.opponent_level
        if session.watched and session.outputs.error:  # no reason to lose the training too
            warnings.warn(f"record: {session.outputs.error}; play goes on unrecorded", stacklevel=1)
            self._stop_recording()
        match = session.match
        self.done = match is None or match.over
        if match and match.over:  # a view has the score at the face-off
            for team in self.teams:
                final = match.score[team], match.score[1 - team]
                self.views[team] = replace(self.views[team], clock=0.0, score=final)
        elif match:
            session.begin()
            self._look()

    def _stop_recording(self) -> None:
        self._session.watched = False
        if self._session.live:
            self._session.live.recorder = None

    def close(self) -> None:
        """Finish the recording, with the play that is under way."""
        if self._session.watched:
            self._session.abandon()
            self._session.outputs.close()
            self.done = True
            self._note_line_up()

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None or self.loop is None:
            return None
        # Here, since training has no need of the drawing code.
        from hockey.env.picture import SIZE, picture
        from hockey.view.raster import Raster

        self._raster = self._raster or Raster(*SIZE)
        return picture(self._raster, self.loop.state)


def teams_of(side: str) -> tuple[int, ...]:
    if side not in SIDES:
        raise InputError(f'side: unknown side "{side}": choose {listing(SIDES, "or")}')
    return SIDES[side]


def _reseed(attacker: Player, seed: int) -> None:
    """A simulated player keeps their habits, and gets new luck."""
    for name, value in vars(attacker).items():
        if isinstance(value, Random):
            value.seed(f"{seed}/{name}")
