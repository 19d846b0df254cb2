"""The Gymnasium interface: one learner steers a whole team."""

from typing import Any

import gymnasium

from hockey import files
from hockey.env import coding
from hockey.env.arena import Arena
from hockey.errors import InputError
from hockey.sim.figures import TICK_RATE


class HockeyEnv(gymnasium.Env[coding.Observation, Any]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": TICK_RATE}  # noqa: RUF012

    def __init__(
        self,
        scenario: files.PathLike = "drill",
        side: str = "attack",
        opponent: str | None = None,
        **options: Any,
    ) -> None:
        if side == "both":
            raise InputError('side: "both" takes several learners: use hockey.env.parallel_env')
        self.arena = arena = Arena(scenario, side, opponent, **options)
        self._team = team = arena.teams[0]
        sizes = arena.sizes[team], arena.sizes[1 - team]
        self._actions, self._skaters = arena.actions[team], range(sizes[0])
        self.observation_names = coding.names(*sizes)
        self.observation_space = coding.observation_space(*sizes)
        self.action_space = self._actions.space(sizes[0])
        self.render_mode = arena.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / options.get("ticks_per_step", 1)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[coding.Observation, dict[str, Any]]:
        """With a seed, the opponent forgets everything; without one, it goes on learning."""
        super().reset(seed=seed)
        self.arena.reset(int(self.np_random.integers(2**62)), fresh=seed is not None)
        return self.arena.observe(self._team), {}

    def step(self, action: Any) -> tuple[coding.Observation, float, bool, bool, dict[str, Any]]:
        arena, team = self.arena, self._team
        arena.require_running()
        reward, late, info = arena.step(
            {team: self._actions.intents(action, self._skaters, arena.views[team])}
        )
        return arena.observe(team), 0.0 - reward if team else reward, arena.done and not late, late, info

    def render(self) -> Any:
        return self.arena.render()
