"""The balance study: how near each way of steering the difficulty keeps simulated players to the target."""

from functools import partial
from itertools import product
from random import Random
from statistics import fmean

import numpy as np
from matplotlib.figure import Figure
from msgspec import Struct

from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.game.difficulty import TARGET, Difficulty
from hockey.game.difficulty.balancing import EASIEST, HARDEST, METHODS
from hockey.game.drill import Drill
from hockey.lab import intervals, plots
from hockey.lab.report import COLORS
from hockey.lab.runs import seed_for
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Report, ResultTable
from hockey.lab.workers import Runner
from hockey.offense import amateur

SKIP = 29  # attacks that a method has to find a player's level
TOLERANCE = 0.05  # the band drawn around the target
BINS = 6  # points on a line of the graph
COMPARED = ("normal", *METHODS)
PLAYERS = {  # the ability at the first attack and at the last
    "beginner": (0.0, 0.0),
    "weak": (0.25, 0.25),
    "average": (0.5, 0.5),
    "strong": (0.75, 0.75),
    "expert": (1.0, 1.0),
    "improving": (0.0, 1.0),
}
NOTES = (
    "normal: never changes, and shows how much the players differ.",
    "staircase, which is auto: steps up after a goal and down after a miss.",
    "rules: predicts the next attack from its recent rate and Chiu's lagged rules, after ten fixed attacks.",
    "tree: steps toward easy or hard as scikit-learn's entropy tree says.",
    "random: draws any level.",
    "The worst gap is that of the player whose mean is furthest from the target. A run's mean gap also counts luck "
    "that a method did not make up for. The improving player goes from beginner to expert within each run.",
)


class Steering(Struct):
    """One method with one player. `goals` and `miss` leave out the first `skip` attacks."""

    method: str
    player: str
    goals: intervals.Estimate  # per attack
    miss: float  # how far a single run's rate is from the target, on average
    step: float  # levels between one attack and the next, on average
    curve: list[float]  # goals per attack, by the attack's place in the run
    levels: list[float]  # the mean level, likewise
    runs: list[int]  # the goals in each, after the first `skip` attacks


class BalanceResults(Struct):
    seed: int
    runs: int
    attacks: int
    skip: int
    defense: str
    target: float
    cells: list[Steering]
    version: int = 1


def play(defense: Recipe, attacks: int, method: str, player: str, seed: int) -> list[tuple[bool, float]]:
    """For each attack, whether it scored and at which level it was played."""
    drill, difficulty = Drill(defense.build(), seed), Difficulty(method, seed=seed)
    rng, played = Random(seed), []
    for ability in np.linspace(*PLAYERS[player], attacks).tolist():
        drill.skills = difficulty.skills(amateur.body(ability))
        attack = drill.attack(*amateur.attack(ability, rng))
        played.append((attack.outcome == "goal", difficulty.level))
        difficulty.learn(attack)
    return played


def conduct(plan: Plan, runner: Runner) -> Report:
    """Every method meets the same plays with the same luck."""
    defense = plan.only_defense()
    if plan.attacks <= SKIP:
        raise InputError(f"--attacks: the balance study counts from attack {SKIP + 1} on: give more")
    plan.check_size(len(PLAYERS) * len(COMPARED))
    tasks = {
        (method, player): [
            partial(play, defense, plan.attacks, method, player, seed_for("balance", plan.seed, player, n))
            for n in range(plan.runs)
        ]
        for method, player in product(COMPARED, PLAYERS)
    }
    cells = [_measure(*pair, runs) for pair, runs in runner.play(tasks).items()]
    return _report(BalanceResults(plan.seed, plan.runs, plan.attacks, SKIP, defense.name, TARGET, cells))


def _measure(method: str, player: str, runs: list[list[tuple[bool, float]]]) -> Steering:
    scored, levels = np.moveaxis(np.array(runs, float), -1, 0)
    late = scored[:, SKIP:]
    return Steering(
        method,
        player,
        intervals.rate(late.mean(1).tolist(), late.shape[1]),
        float(abs(late.mean(1) - TARGET).mean()),
        float(abs(np.diff(levels)).mean()),
        scored.mean(0).tolist(),
        levels.mean(0).tolist(),
        late.sum(1).astype(int).tolist(),
    )


def _report(results: BalanceResults) -> Report:
    methods = [[cell for cell in results.cells if cell.method == method] for method in COMPARED]
    rows = [[name, *(c.goals.percent() for c in results.cells if c.player == name)] for name in PLAYERS]
    for label, values in {
        "Worst gap, in points": [100 * max(abs(c.goals.mean - TARGET) for c in cells) for cells in methods],
        "A run's mean gap": [100 * fmean(c.miss for c in cells) for cells in methods],
        "Mean step, in levels": [fmean(c.step for c in cells) for cells in methods],
    }.items():
        rows.append([label, *(f"{value:.1f}" for value in values)])
    title = f"Goals per attack over attacks {SKIP + 1}-{results.attacks}, with 95% intervals"
    table = ResultTable(f"{title}; the target is {TARGET:.0%}", ["Player", *COMPARED], rows)
    csv: list[list[object]] = [["method", "player", "run", "late_attacks", "late_goals"]]
    for cell in results.cells:
        csv += [[cell.method, cell.player, n, results.attacks - SKIP, x] for n, x in enumerate(cell.runs, 1)]
    graph = _graph(methods, results.attacks)
    caption = (
        "Each player's scoring, with 5 points either side of the target shaded; below, the level chosen."
    )
    return Report(
        "Steering the difficulty",
        f"{results.runs} runs of {results.attacks} attacks for each simulated player against {results.defense}",
        results,
        table,
        {"The balance graph": [caption, graph], "Results": [table, *NOTES]},
        csv,
        {"balance.png": graph},
    )


def _graph(methods: list[list[Steering]], attacks: int) -> Figure:
    figure = Figure(figsize=(max(2.2 * len(methods), 7), 5.4), layout="constrained")
    grid = figure.subplots(2, len(methods), sharex=True, sharey="row", squeeze=False, height_ratios=(3, 2))
    for cells, rates, levels in zip(methods, *grid, strict=True):
        rates.axhspan(TARGET - TOLERANCE, TARGET + TOLERANCE, color=plots.PALE)
        rates.axhline(TARGET, color=plots.GRAY, linewidth=1)
        for cell, color, marker in zip(cells, COLORS, "osD^v*", strict=False):
            x, y = plots.binned(cell.curve, np.linspace(0, attacks, BINS + 1).tolist())
            rates.plot(x, y, color=color, marker=marker, markersize=4, label=cell.player)
            levels.plot(range(1, attacks + 1), cell.levels, color=color)
        rates.set_title(cells[0].method)
        levels.set(xlabel="Attack", ylim=(EASIEST - 0.5, HARDEST + 0.5))
    plots.goals_upward(grid[0, 0])
    grid[0, 0].grid(False)  # the other panels have none
    grid[1, 0].set_ylabel("Mean level")
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=6, frameon=False)
    return figure


STUDY = Study(conduct, "balance", runs=6, attacks=90)
