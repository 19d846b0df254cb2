"""The PettingZoo interface: one learner for each skater."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from hockey import files
from hockey.env import coding
from hockey.env.arena import Arena
from hockey.errors import InputError, listing
from hockey.sim import Intent
from hockey.sim.figures import TICK_RATE

Observations = dict[str, coding.Observation]
Infos = dict[str, dict[str, Any]]


class ParallelHockey(ParallelEnv):  # type: ignore[misc]
    metadata = {"name": "adaptive_hockey_v0", "render_modes": ["rgb_array"], "render_fps": TICK_RATE}  # noqa: RUF012

    def __init__(
        self,
        scenario: files.PathLike = "3v3",
        side: str = "home",
        opponent: str | None = None,
        **options: Any,
    ) -> None:
        self.arena = arena = Arena(scenario, side, opponent, **options)
        sizes = arena.sizes
        self._seats = {
            f"{arena.labels[team]}_{index}": (team, index)
            for team in arena.teams
            for index in range(sizes[team])
        }
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        teams = {agent: team for agent, (team, _) in self._seats.items()}
        self.observation_names = {agent: coding.names(sizes[t], sizes[1 - t]) for agent, t in teams.items()}
        self.observation_spaces = {
            a: coding.observation_space(sizes[t], sizes[1 - t]) for a, t in teams.items()
        }
        self.action_spaces = {agent: arena.actions[team].space(1) for agent, team in teams.items()}
        self.render_mode = arena.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / options.get("ticks_per_step", 1)}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        """With a seed, the opponent forgets everything; without one, it goes on learning."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.arena.reset(int(self._random.integers(2**62)), fresh=seed is not None)
        self.agents = list(self._seats)
        return self._observe(), {agent: {} for agent in self.agents}

    def _observe(self) -> Observations:
        return {agent: self.arena.observe(team, index) for agent, (team, index) in self._seats.items()}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        arena, seats = self.arena, self._seats
        arena.require_running()
        if actions.keys() != seats.keys():
            raise InputError(f"actions: needs one for each of {listing(seats)}, not {listing(actions)}")
        intents: dict[int, list[Intent]] = {team: [] for team in arena.teams}
        for agent, (team, index) in seats.items():
            intents[team] += arena.actions[team].intents(actions[agent], (index,), arena.views[team])
        reward, late, info = arena.step(intents)
        if arena.done:
            self.agents = []
        return (
            self._observe(),
            {agent: 0.0 - reward if team else reward for agent, (team, _) in seats.items()},
            dict.fromkeys(seats, arena.done and not late),
            dict.fromkeys(seats, late),
            {agent: dict(info) for agent in seats},
        )

    def render(self) -> Any:
        return self.arena.render()
