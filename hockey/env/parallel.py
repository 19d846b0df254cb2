"""The PettingZoo interface: one learner for each skater."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from hockey import files
from hockey.env.arena import Arena
from hockey.env.coding import Observation, Seat
from hockey.errors import InputError, listing
from hockey.sim import Intent
from hockey.sim.figures import TICK_RATE

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelHockey(ParallelEnv):  # type: ignore[misc]
    metadata = {"name": "adaptive_hockey_v0", "render_modes": ["rgb_array"], "render_fps": TICK_RATE}  # noqa: RUF012

    def __init__(
        self, scenario: files.PathLike = "3v3", side: str = "home", opponent: Any = None, **options: Any
    ) -> None:
        self.arena = arena = Arena(scenario, side, opponent, **options)
        self.teams: dict[str, int] = {}
        self.seats: dict[str, Seat] = {}
        for team in arena.teams:
            for index in range(arena.sizes[team]):
                agent = f"{arena.labels[team]}_{index}"
                self.teams[agent], self.seats[agent] = team, arena.seat(team, index)
        self.possible_agents = list(self.seats)
        self.agents: list[str] = []
        self.observation_names = {agent: seat.observation_names() for agent, seat in self.seats.items()}
        self.button_names = {agent: seat.button_names() for agent, seat in self.seats.items()}
        self.observation_spaces = {agent: seat.observation_space() for agent, seat in self.seats.items()}
        self.action_spaces = {agent: seat.action_space() for agent, seat in self.seats.items()}
        self.render_mode = arena.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / arena.ticks_per_step}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        """With a seed, the opponent forgets everything; without one, it goes on learning."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.arena.reset(self._random, fresh=seed is not None)
        self.agents = list(self.seats)
        return self._observe({})

    def _observe(self, info: dict[str, Any]) -> tuple[Observations, Infos]:
        observations, infos = {}, {}
        for agent, team in self.teams.items():
            seat, view = self.seats[agent], self.arena.views[team]
            observations[agent], infos[agent] = seat.observe(view, team), info | seat.info(view)
        return observations, infos

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        arena, teams = self.arena, self.teams
        arena.require_running()
        if actions.keys() != teams.keys():
            raise InputError(f"actions: needs one for each of {listing(teams)}, not {listing(actions)}")
        intents: dict[int, list[Intent]] = {team: [] for team in arena.teams}
        for agent, team in teams.items():
            intents[team] += self.seats[agent].intents(actions[agent], arena.views[team])
        reward, info = arena.step(intents)
        if arena.done:
            self.agents = []
        observations, infos = self._observe(info)
        rewards = {agent: 0.0 - reward if team else reward for agent, team in teams.items()}
        return observations, rewards, dict.fromkeys(teams, arena.done), dict.fromkeys(teams, False), infos

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Each agent's, as sb3-contrib takes it."""
        return {
            agent: self.seats[agent].flat_mask(self.arena.view(team)) for agent, team in self.teams.items()
        }

    def render(self) -> Any:
        return self.arena.render()

    def close(self) -> None:
        self.arena.close()
