"""What both interfaces share: a scenario played an episode at a time, with learners on one side or both."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hockey import defense, files
from hockey.env import coding
from hockey.errors import InputError, listing
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.loop import Loop
from hockey.game.match import Match
from hockey.game.match.matchup import Matchup, Team
from hockey.game.match.squad import Squad
from hockey.offense.ai import Offense
from hockey.offense.ai.style import STYLES
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.script import Script
from hockey.offense.scripted.simulated import ATTACKERS
from hockey.sim import Controller, Intent, View
from hockey.sim.figures import TICK_RATE

SIDES = {"attack": (0,), "home": (0,), "defend": (1,), "away": (1,), "both": (0, 1)}
PICTURE = 800, 352  # pixels
_LONGEST_STEP = 600  # ticks


class _Learner(Controller):
    """Holds the latest action until the next."""

    def __init__(self, defends: bool) -> None:
        self.defends = defends
        self.intents: Sequence[Intent] = ()

    def act(self, view: View) -> Sequence[Intent]:
        return self.intents


class Arena:
    """The options are those of both environments; docs/rl.md describes them."""

    def __init__(
        self,
        scenario: files.PathLike,
        side: str = "attack",
        opponent: str | None = None,
        *,
        minutes: float | None = None,
        ticks_per_step: int = 1,
        continuous: bool = False,
        remember: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if side not in SIDES:
            raise InputError(f'side: unknown side "{side}": choose {listing(SIDES, "or")}')
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode: "{render_mode}" is not offered: choose "rgb_array" or None')
        if ticks_per_step not in range(1, _LONGEST_STEP + 1):
            raise InputError(f"ticks_per_step: must be a whole number from 1 to {_LONGEST_STEP}")
        if opponent and side == "both":
            raise InputError('opponent: there is none when side is "both"')
        self.teams, self.render_mode = SIDES[side], render_mode
        self._ticks, self._remember = range(int(ticks_per_step)), remember
        found = scenarios.load(scenario)
        self._episodes = (
            _Matches(found, self.teams, opponent, minutes)
            if isinstance(found, Matchup)
            else _Attacks(found, self.teams, opponent, minutes)
        )
        self.sizes, self.labels = self._episodes.sizes, self._episodes.labels
        if not all(self.sizes[team] for team in self.teams):
            raise InputError(f"{scenario}: has no defenders to steer")
        self.actions = [coding.Actions(size, continuous) for size in self.sizes]
        self._learners = {team: _Learner(team == 1 and isinstance(found, Play)) for team in self.teams}
        self.opponent: Any = None  # the built-in side, with all that it has learned
        self.views: dict[int, View] = {}
        self.loop: Loop | None = None
        self._raster: Any = None
        self.done = True

    def reset(self, seed: int, fresh: bool) -> None:
        """`fresh` brings on an opponent that knows nothing."""
        if self.loop and self.loop.call is None:
            self.loop.whistle("abandoned")
        if len(self.teams) == 1 and (fresh or not self._remember or self.opponent is None):
            self.opponent = self._episodes.opponent(seed)
        self.loop = self._episodes.begin(seed, [self._learners.get(team, self.opponent) for team in (0, 1)])
        self.views = {team: self.loop.view(team) for team in self.teams}
        self.done = False

    def observe(self, team: int, first: int = 0) -> coding.Observation:
        assert self.loop
        left, lead = self._episodes.standing(self.loop)
        return coding.observe(self.views[team], team, left, -lead if team else lead, first)

    def require_running(self) -> None:
        if self.done:
            raise InputError("no episode is under way: call reset() first")

    def step(self, intents: dict[int, list[Intent]]) -> tuple[float, bool, dict[str, Any]]:
        """Team 0's reward, whether time ran out on an attack, and the info. A whistle cuts the step short."""
        loop = self.loop
        assert loop
        for team, each in intents.items():
            self._learners[team].intents = each
        seen = len(loop.events)
        for _ in self._ticks:
            loop.step()
            if loop.call:
                break
        reward, call, events = 0.0, loop.call, loop.events[seen:]
        if call:
            if call in ("goal", "own goal"):
                reward = next(1.0 - 2 * event.team for event in loop.state.events if event.kind == "goal")
            following = self._episodes.after(loop)
            self.loop = loop = following or loop
            self.done = following is None
        for team in self.teams:
            self.views[team] = loop.view(team)
        return reward, call == "timeout", {"call": call or "", "events": tuple(events)}

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None or self.loop is None:
            return None
        from hockey.view import scene
        from hockey.view.canvas import Canvas, Rect
        from hockey.view.raster import Raster
        from hockey.view.rink import Camera, draw_ice, draw_markings

        self._raster, state = self._raster or Raster(*PICTURE), self.loop.state

        def draw(canvas: Canvas) -> None:
            camera = Camera.fit(Rect(0, 0, canvas.width, canvas.height))
            draw_ice(canvas, camera)
            draw_markings(canvas, camera)
            scene.draw_play(canvas, camera, state)

        return np.array(self._raster.picture(draw))


class _Attacks:
    """An episode is one attack of a play."""

    labels = "attacker", "defender"

    def __init__(
        self, play: Play, teams: tuple[int, ...], opponent: str | None, minutes: float | None
    ) -> None:
        if minutes is not None:
            raise InputError("minutes: goes with a match; a play has its own time_limit")
        self._play = self._current = play
        self.sizes = len(play.attackers), len(play.defender_starts())
        self._simulated: Any = None
        self.opponent: Callable[[int], object]
        name = (opponent or ("script" if play.scripted else "balanced")).lower()
        if 1 not in teams:
            recipe = defense.load(opponent or "fuzzy")
            self.opponent = lambda seed: recipe.build()
        elif name == "script":
            self.opponent = lambda seed: Script(play)
        elif name in STYLES:
            self.opponent = lambda seed: Offense(STYLES[name])
        elif name in ATTACKERS and self.sizes == (2, 2):
            self.opponent = lambda seed: ATTACKERS[name](Random(seed))
        else:
            choices = ["script", *STYLES, *(ATTACKERS if self.sizes == (2, 2) else ())]
            raise InputError(f'opponent: no attack called "{opponent}" here: choose {listing(choices, "or")}')

    def begin(self, seed: int, sides: list[Any]) -> Loop:
        offense = sides[0]
        if not isinstance(offense, Controller):  # a simulated attacker, who brings plays of their own
            self._simulated = offense
            self._current, offense = offense.next()
        return Drill(sides[1], seed).begin(self._current, offense)

    def after(self, loop: Loop) -> Loop | None:
        if self._simulated:
            self._simulated.learn(loop.call == "goal")
        return None

    def standing(self, loop: Loop) -> tuple[float, int]:
        return max(1 - loop.state.tick / (self._current.time_limit * TICK_RATE), 0.0), 0


class _Matches:
    """An episode is a match, without overtime."""

    labels = "home", "away"

    def __init__(
        self, matchup: Matchup, teams: tuple[int, ...], opponent: str | None, minutes: float | None
    ) -> None:
        self._matchup = replace(matchup.lasting(minutes), overtime=False)
        self._length = self._matchup.minutes * 60 * TICK_RATE
        self.sizes = matchup.home.skaters, matchup.away.skaters
        team: Team = matchup.teams[1 - teams[0]]
        for part in opponent.split("+") if opponent else ():
            team = (
                replace(team, style=part.lower()) if part.lower() in STYLES else replace(team, defense=part)
            )
        self._recipe, self._style = defense.load(team.defense), team.habits

    def opponent(self, seed: int) -> Squad:
        return Squad(self._recipe.build(), self._style)

    def begin(self, seed: int, sides: list[Any]) -> Loop:
        self.match = Match(self._matchup, (sides[0], sides[1]), seed)
        return self.match.begin()

    def after(self, loop: Loop) -> Loop | None:
        self.match.finish(loop)
        return None if self.match.over else self.match.begin()

    def standing(self, loop: Loop) -> tuple[float, int]:
        match = self.match
        left = 0.0 if match.over else max(1 - (match.ticks + loop.state.tick) / self._length, 0.0)
        return left, match.score[0] - match.score[1]
