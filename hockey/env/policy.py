"""A trained policy as a controller, which sees and acts as it did in its environment."""

import inspect
import pickle
from collections.abc import Callable, Mapping
from copy import copy, deepcopy
from math import isclose
from random import Random
from traceback import extract_tb
from typing import Any

from msgspec.structs import replace

from hockey.env.arena import teams_of
from hockey.env.coding import Seat
from hockey.env.parallel import ParallelHockey
from hockey.env.single import HockeyEnv
from hockey.errors import InputError, listing, placed
from hockey.sim import Controller, Intent, Skater, Skill, View, rink

_BENCH = 0.0, rink.HALF_WIDTH  # where a policy is shown the skaters who sit out a shootout


def controller(policy: Any, env: Any, side: str | None = None, *, deterministic: bool = True) -> Controller:
    """`policy` as a `Controller`, for the window, the lab, or another environment's `opponent`.

    It is a function from observation to action, or has Stable-Baselines3's `predict`; for PettingZoo, one for all
    agents or a dict by agent. `env` is made as it was for training. `side` chooses a team if that has both.
    """
    bare = _unwrapped(env)
    arena = bare.arena
    policy = _frozen(policy)
    teams = [team for team in arena.teams if side is None or team in teams_of(side)]
    if not teams:
        raise InputError(f'side: the environment has no learner on the side "{side}"')
    if isinstance(bare, HockeyEnv):
        team, players = teams[0], [_Player(policy, bare.seat, deterministic)]
    else:
        policies = policy if isinstance(policy, Mapping) else dict.fromkeys(bare.possible_agents, policy)
        agents = {team: [agent for agent in bare.teams if bare.teams[agent] == team] for team in teams}
        team = next((team for team in teams if set(agents[team]) <= set(policies)), -1)
        if team < 0:
            raise InputError(
                f"policy: needs one for each of {listing(agents[teams[0]])}, not {listing(policies)}"
            )
        players = [_Player(policies[agent], bare.seats[agent], deterministic) for agent in agents[team]]
    return TrainedController(players, arena.ticks_per_step, team == 1 and not arena.is_match, arena.is_match)


def _frozen(policy: Any) -> Any:
    """Of a Stable-Baselines3 model, the network as it is now: the model may learn on, and holds its environments."""
    if isinstance(policy, Mapping):
        return {agent: _frozen(each) for agent, each in policy.items()}
    if isinstance(policy, type) or not hasattr(policy, "get_vec_normalize_env"):
        return policy
    name = f"policy {type(policy).__name__}"
    if getattr(policy.get_vec_normalize_env(), "norm_obs", False):
        raise InputError(
            f"{name}: learned through VecNormalize; give a function that calls normalize_obs first"
        )
    try:
        # PyTorch refuses to deepcopy one that has just learned.
        return pickle.loads(pickle.dumps(policy.policy))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"{name}: cannot be frozen: {error}; give its .policy, which is used as it is"
        ) from error


def _unwrapped(env: Any) -> HockeyEnv | ParallelHockey:
    bare = getattr(env, "unwrapped", None)
    if not isinstance(bare, HockeyEnv | ParallelHockey):
        raise InputError(f"env: {env!r:.80} is not one environment from gymnasium.make or parallel_env")
    if _spaces(env, bare) != _spaces(bare, bare):
        raise InputError(
            "env: a wrapper changes its observations or actions; do the same inside the policy, and give env.unwrapped"
        )
    return bare


def _spaces(env: Any, bare: HockeyEnv | ParallelHockey) -> list[object]:
    if isinstance(bare, HockeyEnv):
        return [env.observation_space, env.action_space]
    return [(env.observation_space(agent), env.action_space(agent)) for agent in bare.possible_agents]


class _Player:
    """One policy in its seat."""

    def __init__(self, policy: Any, seat: Seat, deterministic: bool) -> None:
        self._policy, self.seat, self._deterministic = policy, seat, deterministic
        self.name = f"policy {getattr(policy, '__qualname__', type(policy).__name__)}"
        self._is_model = hasattr(policy, "predict")
        if isinstance(policy, type) or not callable(self._ask):
            raise InputError(f"policy: {policy!r:.80} is neither a function nor an object with predict()")
        self._takes = _keywords(self._ask, self._is_model)
        self._state: Any = None  # a recurrent model's

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Player":
        """A model is shared: it is large, seldom copies, and leaves its state with us."""
        twin = copy(self)
        twin._policy = self._policy if self._is_model else deepcopy(self._policy, memo)
        twin._state = deepcopy(self._state, memo)
        return twin

    @property
    def _ask(self) -> Any:
        return self._policy.predict if self._is_model else self._policy

    def intents(self, view: View, team: int, episode_start: bool) -> list[Intent]:
        observation, seat = self.seat.observe(view, team), self.seat
        masked = "action_masks" in self._takes and not seat.continuous
        offered = {
            "deterministic": self._deterministic,
            "state": None if episode_start else self._state,
            "episode_start": [episode_start],
            "action_masks": seat.flat_mask(view) if masked else None,
        }
        try:
            action = self._ask(observation, **{name: offered[name] for name in self._takes})
            if self._is_model and isinstance(action, tuple):
                action, self._state = action
        except (Exception, SystemExit) as error:  # an exit would pass for a finished run
            frames = extract_tb(error.__traceback__)[1:]  # the first is ours
            place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
            raise InputError(f"{self.name}: raised {type(error).__name__}: {error}{place}") from error
        with placed(f"{self.name}: at tick {view.tick}"):
            return seat.intents(action, view)


def _keywords(ask: Callable[..., Any], is_model: bool) -> list[str]:
    """What it takes besides the observation."""
    parameters = inspect.signature(ask).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    usual = ("deterministic", "state", "episode_start") if is_model else ()
    masks = ["action_masks"] if "action_masks" in parameters else []
    return [name for name in usual if takes_any or name in parameters] + masks


class TrainedController(Controller):
    """Made by `controller`."""

    def __init__(self, players: list[_Player], ticks_per_step: int, defends: bool, whole_team: bool) -> None:
        self._players, self._ticks_per_step = players, ticks_per_step
        self.defends = self._trained_to_defend = defends
        self.whole_team = whole_team
        self._name, self._sizes = players[0].name, players[0].seat.sizes

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        if self.defends != self._trained_to_defend:
            learned, asked = ("attack", "defend") if self.defends else ("defend", "attack")
            raise InputError(f'{self._name}: has the side "{learned}" of a play, so it cannot {asked}')
        self._next_step = 0
        self._intents: list[Intent] = []

    def act(self, view: View) -> list[Intent]:
        if view.us and view.tick >= self._next_step:
            self._next_step = view.tick + self._ticks_per_step
            self._intents = self._decide(view)
        return self._intents

    def _decide(self, view: View) -> list[Intent]:
        sizes = len(view.us), len(view.them)
        if sizes == self._sizes:
            episode_start = view.tick == 0 and isclose(view.clock, view.duration)
            return [
                each for player in self._players for each in player.intents(view, self.team, episode_start)
            ]
        if sizes == (1, 0):  # a shootout, which no episode has
            return [replace(self._decide(self._with_benches(view))[0], pass_to=None)]
        raise InputError(
            "{}: is for {} skaters against {}, not {} against {}".format(self._name, *self._sizes, *sizes)
        )

    def _with_benches(self, view: View) -> View:
        ours, theirs = self._sizes
        mates = tuple(Skater(self.team, index, *_BENCH) for index in range(1, ours))
        them = tuple(Skater(1 - self.team, index, *_BENCH) for index in range(theirs))
        return replace(view, us=view.us + mates, them=them)
