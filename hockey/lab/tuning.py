"""Fit a defense's settings and fuzzy sets to chosen attackers, then check the fit on other seeds."""

from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter
from statistics import fmean
from typing import Any

import msgspec
import numpy as np
from cmaes import CMA
from msgspec.structs import replace

from hockey import files
from hockey.defense import Recipe, Settings, offsets
from hockey.defense.inputs import known_to
from hockey.defense.recipe import DefenseLike, load
from hockey.fuzzy.shapes import CORNER_HEIGHTS, SHAPES, trace
from hockey.game import players
from hockey.game.players import AttackerLike, Entrant
from hockey.lab import intervals
from hockey.lab import workers as pool
from hockey.lab.intervals import Estimate
from hockey.lab.result import Figures, Result, one_or_many
from hockey.lab.runs import Job, Run, seed_for
from hockey.lab.runs import play as play_run
from hockey.lab.study_report import ResultTable
from hockey.lab.workers import Progress, no_bar
from hockey.offense import people
from hockey.predict.base import check_range

MOST_ROUNDS, MOST_RUNS = 10_000, 1_000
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
SLIDE = (-1.0, 1.0)
_NO_PLACES = ("width", "slope")  # the parameters of a curved set that stay as they are


class Tuned(msgspec.Struct):
    values: dict[str, float]
    before: Estimate  # goals per attack, on seeds that the search never saw
    after: Estimate
    change: Estimate
    attacks_played: int


class TuningResult(Result):
    """A row for each setting, before and after. `defense` is the tuned one: to play, to compare, or to save."""

    def __init__(self, original: Recipe, start: Settings, settings: Settings, found: Tuned) -> None:
        self.defense = replace(
            original.with_settings(settings), name=f"{original.name}, tuned", tuned_from=start
        )
        rows = [
            {"setting": name, "before": _read(start, name), "after": each}
            for name, each in found.values.items()
        ]
        if not found.change.beyond_chance:
            verdict = " That may be chance; more --rounds or --runs would tell."
        else:
            verdict = " The tuned settings do worse." if found.change.mean > 0 else ""
        summary: list[str | ResultTable] = [
            ResultTable(
                f"{original.name}, after {found.attacks_played:,} attacks",
                ["Setting", "Before", "After"],
                [[str(cell) for cell in row.values()] for row in rows],
            ),
            f"Goals per attack on fresh seeds: {found.before.percent()} before, {found.after.percent()} after.",
            f"Change: {found.change.percent('+')}.{verdict}",
        ]
        super().__init__(rows, found, summary, self._plots)

    def _plots(self) -> Figures:
        from hockey.lab import comparison

        return comparison.beside_original(self.defense)


def tune(
    defense: DefenseLike = "fuzzy",
    attackers: AttackerLike | Iterable[AttackerLike] | None = None,
    *,
    rounds: int = 10,
    runs: int = 1,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_bar,
) -> TuningResult:
    """Fit a defense's settings and fuzzy sets to the attackers, and check the fit on other seeds.

    Each round tries POPULATION candidates, all on the same `runs` new runs against each attacker.
    """
    check_range("rounds", rounds, 1, MOST_ROUNDS)
    check_range("runs", runs, 1, MOST_RUNS)
    recipe, entrants = load(defense), list(map(players.load, one_or_many(attackers) or people.USUAL))
    built = recipe.adjustable()
    start = replace(built.settings, rules=offsets.rules_of(built.settings).to_dict())
    inputs = offsets.fed(offsets.rules_of(start), known_to(built))
    with pool.workers(workers, scheduler):
        return TuningResult(
            recipe, start, *_fit(recipe, start, inputs, entrants, rounds, runs, seed, progress)
        )


def knobs(settings: Settings, inputs: Sequence[str]) -> dict[str, tuple[float, float]]:
    """What there is to tune in this defense, with bounds. `inputs` are the known names of its rules' inputs."""
    if isinstance(settings.offset, str):
        variables = _variables(offsets.rules_of(settings).to_dict(), inputs)
        movable = [name for name, each in variables.items() if _can_slide(_with_a_corner(each))]
        found = GAP | HEAT | dict.fromkeys(movable, SLIDE)
    else:
        found = {"offset": (0.0, 1.0)}
    if settings.predictor != "none":
        found = found | HEAT | PREDICTION
    return found | RECALL if settings.recall else found


def apply(settings: Settings, inputs: Sequence[str], values: dict[str, float]) -> Settings:
    data = files.as_json_data(settings)
    variables = _variables(data["rules"], inputs)
    for name, value in values.items():
        table, _, key = name.rpartition(".")
        if name in variables:
            variables[name] |= _slid(_with_a_corner(variables[name]), 2**value)
        else:
            (data[table] if table else data)[key] = round(value, 3)
    return msgspec.convert(data, Settings)


def _variables(rules: dict[str, Any], inputs: Sequence[str]) -> dict[str, dict[str, Any]]:
    """By the name of each one's knob."""
    names = (f"sets.{name}" for name in (*inputs, "offset"))
    return dict(zip(names, rules["inputs"] + rules["outputs"], strict=True))


def _can_slide(variable: dict[str, Any]) -> bool:
    return _slid(variable, 2.0) != variable


def _with_a_corner(variable: dict[str, Any]) -> dict[str, Any]:
    """The same sets. If they all run straight from end to end, each gets a corner halfway, which can slide."""
    if _can_slide(variable):
        return variable
    low, high = variable["range"]

    def cornered(fuzzy_set: dict[str, Any]) -> dict[str, Any]:
        shape = next((key for key in fuzzy_set if key in CORNER_HEIGHTS), None)
        if shape is None:
            return fuzzy_set
        line = trace(shape, tuple(fuzzy_set[shape]), low, high)
        if line.spike() is not None or min(line.ys) == max(line.ys):  # it has no slope to bend
            return fuzzy_set
        return {"name": fuzzy_set["name"], "points": [[x, line.at(x)] for x in (low, (low + high) / 2, high)]}

    return variable | {"sets": list(map(cornered, variable["sets"]))}


def _slid(variable: dict[str, Any], power: float) -> dict[str, Any]:
    low, high = variable["range"]

    def moved(x: float) -> float:
        share = (x - low) / (high - low)
        return float(round(low + (high - low) * share**power, 6)) if low < x < high else x

    def slid(key: str, value: Any) -> Any:
        if key in SHAPES:
            parameters = zip(SHAPES[key].parameters.split(), value, strict=True)
            return [number if name in _NO_PLACES else moved(number) for name, number in parameters]
        if key == "points":
            return [[moved(x), height] for x, height in value]
        return moved(value) if key == "constant" else value

    return variable | {
        "sets": [{key: slid(key, value) for key, value in each.items()} for each in variable["sets"]]
    }


def _fit(
    recipe: Recipe,
    start: Settings,
    inputs: Sequence[str],
    entrants: Sequence[Entrant],
    rounds: int,
    runs: int,
    seed: int,
    progress: Progress,
) -> tuple[Settings, Tuned]:
    bounds = knobs(start, inputs)
    low, high = np.array(list(bounds.values())).T

    def named(point: np.ndarray) -> dict[str, float]:
        return dict(zip(bounds, (low + point.clip(0, 1) * (high - low)).round(3).tolist(), strict=True))

    def play(
        candidates: list[Settings], count: int, *purpose: object, bar: Progress = no_bar
    ) -> Iterable[list[Run]]:
        """Each candidate's runs."""
        rivals = [
            (each, seed_for(*purpose, seed, index, n))
            for index, each in enumerate(entrants)
            for n in range(count)
        ]
        tasks = {
            number: [partial(play_run, Job(candidate, *rival, ATTACKS)) for rival in rivals]
            for number, candidate in enumerate(map(recipe.with_settings, candidates))
        }
        return pool.Runner(bar).play(tasks, "Checking").values()

    def costs(points: Iterable[np.ndarray], number: int) -> list[float]:
        played = play([apply(start, inputs, named(point)) for point in points], runs, "tune", number)
        return [fmean(map(_cost, each)) for each in played]

    if len(bounds) == 1:
        # One number: try it on a grid, and take the bottom of a cubic through the noisy results.
        grid, fine = np.linspace(0, 1, POPULATION), np.linspace(0, 1, 101)
        mean = np.mean(
            [costs(grid[:, None], number) for number in progress(range(rounds), "Tuning", rounds)], axis=0
        )
        best = fine[[np.polyval(np.polyfit(grid, mean, 3), fine).argmin()]]
    else:
        now = np.array([_read(start, name) for name in bounds])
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
    tuned, checks = apply(start, inputs, values), max(rounds * runs, 2)
    checked = play([start, tuned], checks, "tune check", bar=progress)
    before, after = ([run.rate() for run in each] for each in checked)
    played = (rounds * runs * POPULATION + 2 * checks) * len(entrants) * ATTACKS
    rates = intervals.rate(before, ATTACKS), intervals.rate(after, ATTACKS)
    return tuned, Tuned(values, *rates, intervals.paired(after, before), played)


def _read(settings: Settings, name: str) -> float:
    if name.startswith("sets."):
        return 0.0  # not slid
    return float(attrgetter(name)(settings))


def _cost(run: Run) -> float:
    return run.rate() + NEAR_MISS * sum(shot.result in ("saved", "missed") for shot in run.shots) / ATTACKS
