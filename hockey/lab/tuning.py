"""Fit a defense's settings and fuzzy sets to chosen attackers, then check the fit on other seeds."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

import msgspec
import numpy as np
from cmaes import CMA

from hockey.defense import Recipe, Settings
from hockey.defense.recipe import DefenseLike, load
from hockey.errors import InputError
from hockey.game import players
from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.lab.runs import Job, Run, seed_for
from hockey.lab.workers import Progress, no_bar, play_all

ATTACKS = 15  # in a run
POPULATION = 11
NEAR_MISS = 0.1  # a shot that only the goalie or bad aim stopped counts this much of a goal, to cut the noise
# Bodies, delay and error in position are the same for every defense, and so are not here.
GAP = {"gap.least": (2.0, 10.0), "gap.range": (2.0, 30.0)}
HEAT = {"heat.gain": (0.05, 0.6), "heat.cooling": (0.0, 0.2)}
PREDICTION = {"heat.threshold": (0.0, 0.95)}
RECALL = {
    "recall.likeness": (4.0, 16.0), "recall.fading": (0.2, 0.9), "recall.lead": (1.0, 4.0),
    "recall.sure": (0.6, 0.9), "recall.doubt": (0.05, 1.0), "recall.wariness": (0.0, 4.0),
}  # fmt: skip
# Each variable's corners slide along its range by a power, 2 to this number: they keep their order and overlap.
SETS = {"sets.distance": (-1.0, 1.0), "sets.heat": (-1.0, 1.0), "sets.offset": (-1.0, 1.0)}


class Tuned(msgspec.Struct):
    values: dict[str, float]
    before: Estimate  # goals per attack, on seeds that the search never saw
    after: Estimate
    change: Estimate
    attacks_played: int


def knobs(settings: Settings) -> dict[str, tuple[float, float]]:
    """What there is to tune in this defense, with bounds."""
    found = {"offset": (0.0, 1.0)} if not isinstance(settings.offset, str) else GAP | HEAT | SETS
    if settings.predictor != "none":
        found = found | HEAT | PREDICTION
    return found | RECALL if settings.recall else found


def apply(settings: Settings, values: dict[str, float]) -> Settings:
    data = msgspec.json.decode(msgspec.json.encode(settings))
    variables = dict(zip(SETS, data["rules"]["inputs"] + data["rules"]["outputs"], strict=True))
    for name, value in values.items():
        table, _, key = name.rpartition(".")
        if name in SETS:
            _slide(variables[name], 2**value)
        else:
            (data[table] if table else data)[key] = round(value, 3)
    return msgspec.convert(data, Settings)


def _slide(variable: dict[str, Any], power: float) -> None:
    low, high = variable["range"]

    def moved(x: float) -> float:
        return (
            float(round(low + (high - low) * ((x - low) / (high - low)) ** power, 6)) if low < x < high else x
        )

    for fuzzy_set in variable["sets"]:
        for shape in fuzzy_set.keys() & {"triangle", "trapezoid"}:
            fuzzy_set[shape] = [moved(x) for x in fuzzy_set[shape]]


def tune(
    defense: DefenseLike,
    attackers: Sequence[players.AttackerLike],
    rounds: int,
    runs: int,
    seed: int = 0,
    progress: Progress = no_bar,
) -> tuple[Settings, Tuned]:
    """Each round tries POPULATION candidates, all on the same `runs` new runs against each attacker."""
    recipe, entrants = load(defense), [players.load(each) for each in attackers]
    if (start := recipe.settings) is None:
        raise InputError(f"{recipe.name}: only a built-in defense or a settings file can be tuned")
    bounds = knobs(start)
    low, high = np.array(list(bounds.values())).T

    def named(point: np.ndarray) -> dict[str, float]:
        return dict(zip(bounds, (low + point.clip(0, 1) * (high - low)).round(3).tolist(), strict=True))

    def play(
        candidates: list[Settings], count: int, *purpose: object, bar: Progress = no_bar
    ) -> list[list[Run]]:
        jobs = [
            Job(Recipe(recipe.name, settings), attacker, seed_for(*purpose, seed, index, n), ATTACKS)
            for settings in candidates
            for index, attacker in enumerate(entrants)
            for n in range(count)
        ]
        done, each = play_all(jobs, bar, "Checking"), count * len(attackers)
        return [done[at : at + each] for at in range(0, len(done), each)]

    def costs(points: Iterable[np.ndarray], number: int) -> list[float]:
        played = play([apply(start, named(point)) for point in points], runs, "tune", number)
        return [fmean(map(_cost, each)) for each in played]

    if len(bounds) == 1:
        # One number: try it on a grid, and take the bottom of a cubic through the noisy results.
        grid, fine = np.linspace(0, 1, POPULATION), np.linspace(0, 1, 101)
        mean = np.mean(
            [costs(grid[:, None], number) for number in progress(range(rounds), "Tuning", rounds)], axis=0
        )
        best = fine[[np.polyval(np.polyfit(grid, mean, 3), fine).argmin()]]
    else:
        now = np.array([0.0 if name in SETS else _read(start, name) for name in bounds])
        box = np.array([[0.0, 1.0]] * len(bounds))
        search = CMA(
            ((now - low) / (high - low)).clip(0.01, 0.99),
            0.2,
            box,
            seed=seed % 2**32,
            population_size=POPULATION,
        )
        for number in progress(range(rounds), "Tuning", rounds):
            points = [search.ask() for _ in range(POPULATION)]
            search.tell(list(zip(points, costs(points, number), strict=True)))
        best = search.mean

    values = named(best)
    tuned, checks = apply(start, values), max(rounds * runs, 2)
    checked = play([start, tuned], checks, "tune check", bar=progress)
    before, after = ([run.rate() for run in each] for each in checked)
    played = (rounds * runs * POPULATION + 2 * checks) * len(attackers) * ATTACKS
    rates = intervals.rate(before, ATTACKS), intervals.rate(after, ATTACKS)
    return tuned, Tuned(values, *rates, intervals.paired(after, before), played)


def _read(settings: Settings, name: str) -> float:
    value: Any = settings
    for part in name.split("."):
        value = getattr(value, part)
    return float(value)


def _cost(run: Run) -> float:
    return run.rate() + NEAR_MISS * sum(shot.result in ("saved", "missed") for shot in run.shots) / ATTACKS
