"""The balance study: how near each way of steering the difficulty keeps simulated players to the target."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from msgspec import Struct

from hockey.defense import Recipe
from hockey.game.difficulty import TARGET, Difficulty
from hockey.game.difficulty.balancing import METHODS
from hockey.game.drill import Drill
from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.lab.runs import seed_for
from hockey.lab.workers import Progress, work_all
from hockey.offense import amateur

VERSION = 1  # of the results' JSON
SKIP = 29  # attacks that a method has to find a player's level
COMPARED = ("normal", *METHODS)
PLAYERS = {  # the ability at the first attack and at the last
    "beginner": (0.0, 0.0),
    "weak": (0.25, 0.25),
    "average": (0.5, 0.5),
    "strong": (0.75, 0.75),
    "expert": (1.0, 1.0),
    "improving": (0.0, 1.0),
}


class Job(Struct, frozen=True):
    defense: Recipe
    seed: int
    attacks: int
    method: str
    player: str


class Run(Struct):
    scored: list[bool]
    levels: list[float]  # at which each attack was played


class Cell(Struct):
    """One method with one player. `goals` and `miss` leave out the first `skip` attacks."""

    method: str
    player: str
    goals: Estimate  # per attack
    miss: float  # how far a single run's rate is from the target, on average
    step: float  # levels between one attack and the next, on average
    curve: list[float]  # goals per attack, by the attack's place in the run
    levels: list[float]  # the mean level, likewise
    runs: list[int]  # the goals in each, after the first `skip` attacks


class Results(Struct):
    seed: int
    runs: int
    attacks: int
    skip: int
    defense: str
    target: float
    cells: list[Cell]
    version: int = VERSION


def play(job: Job) -> Run:
    drill, difficulty = Drill(job.defense.build(), job.seed), Difficulty(job.method, seed=job.seed)
    rng, played = Random(job.seed), Run([], [])
    for ability in np.linspace(*PLAYERS[job.player], job.attacks).tolist():
        drill.skills = difficulty.skills(amateur.body(ability))
        attack = drill.attack(*amateur.attack(ability, rng))
        played.scored.append(attack.outcome == "goal")
        played.levels.append(difficulty.level)
        difficulty.learn(attack)
    return played


def run(
    defense: Recipe,
    runs: int,
    attacks: int,
    seed: int = 0,
    methods: Sequence[str] = COMPARED,
    store: Path | None = None,
    progress: Progress | None = None,
) -> Results:
    """Every method meets the same plays with the same luck. `attacks` must be more than SKIP."""
    pairs = list(product(methods, PLAYERS))
    jobs = [
        Job(defense, seed_for("balance", seed, player, n), attacks, method, player)
        for method, player in pairs
        for n in range(runs)
    ]
    done = work_all(play, Run, jobs, store, progress)
    cells = [_cell(*pair, done[index * runs : (index + 1) * runs]) for index, pair in enumerate(pairs)]
    return Results(seed, runs, attacks, SKIP, defense.name, TARGET, cells)


def _cell(method: str, player: str, runs: list[Run]) -> Cell:
    scored, levels = np.array([run.scored for run in runs]), np.array([run.levels for run in runs])
    late = scored[:, SKIP:]
    return Cell(
        method,
        player,
        intervals.rate(late.mean(1).tolist(), late.shape[1]),
        float(abs(late.mean(1) - TARGET).mean()),
        float(abs(np.diff(levels)).mean()),
        scored.mean(0).tolist(),
        levels.mean(0).tolist(),
        late.sum(1).tolist(),
    )
