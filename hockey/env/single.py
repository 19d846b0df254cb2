"""The Gymnasium interface: one learner steers a whole team."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hockey import files
from hockey.env.arena import Arena
from hockey.env.coding import Observation
from hockey.errors import InputError
from hockey.sim.figures import TICK_RATE

_OWN_GENERATOR = -1  # Gymnasium's `np_random_seed` once `np_random` has been assigned


class HockeyEnv(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": TICK_RATE}  # noqa: RUF012

    def __init__(
        self, scenario: files.PathLike = "drill", side: str = "attack", opponent: Any = None, **options: Any
    ) -> None:
        if side == "both":
            raise InputError('side: "both" takes several learners: use hockey.env.parallel_env')
        self.arena = arena = Arena(scenario, side, opponent, **options)
        self._team = arena.teams[0]
        self.seat = seat = arena.seat(self._team)
        self.observation_names, self.button_names = seat.observation_names(), seat.button_names()
        self.observation_space, self.action_space = seat.observation_space(), seat.action_space()
        self.render_mode = arena.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / arena.ticks_per_step}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, the opponent forgets everything; without one, it goes on learning."""
        super().reset(seed=seed)
        self.arena.seeded |= self.np_random_seed == _OWN_GENERATOR
        self.arena.reset(self.np_random, fresh=seed is not None)
        view = self.arena.views[self._team]
        return self.seat.observe(view, self._team), self.seat.info(view)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        arena, seat, team = self.arena, self.seat, self._team
        arena.require_running()
        reward, info = arena.step({team: seat.intents(action, arena.views[team])})
        view = arena.views[team]
        ours = 0.0 - reward if team else reward
        return seat.observe(view, team), ours, arena.done, False, info | seat.info(view)

    def action_masks(self) -> NDArray[np.bool_]:
        """For sb3-contrib."""
        return self.seat.flat_mask(self.arena.view(self._team))

    def render(self) -> Any:
        return self.arena.render()

    def close(self) -> None:
        self.arena.close()
