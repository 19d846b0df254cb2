"""The tournament: defenses against attackers on paired seeds, with ablations."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from math import ceil
from statistics import fmean

import msgspec
import numpy as np
from matplotlib.figure import Figure
from msgspec import Struct

from hockey import defense
from hockey.game.players import Entrant
from hockey.lab import intervals, plots
from hockey.lab.report import COLORS, legend, plain
from hockey.lab.rink_plot import draw_rink
from hockey.lab.runs import STARTS, Job, Run, play, seed_for
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Page, Report, ResultTable, marked
from hockey.lab.workers import Runner
from hockey.offense import people
from hockey.offense.people.saved import SavedAttacker
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.simulated import ATTACKERS
from hockey.sim.referees import OUTCOMES

OFFSETS = ("fixed", "crisp", "fuzzy")
PREDICTORS = ("none", "frequency", "ngram", "combined")
_MAPPED = 1500  # shots to a map; more would only hide each other


class Pairing(Struct):
    """One defense against one attacker."""

    defense: str
    attacker: str
    goals: intervals.Estimate  # per attack, once the defense has had a third of the run to learn
    all_attacks: intervals.Estimate
    difference: intervals.Estimate  # of `goals` from the baseline defense's, run by run
    curve: list[float]  # goals per attack, by the attack's place in the run
    outcomes: dict[str, int]
    coverage: float | None  # the share of shots and passes that had a prediction...
    accuracy: float | None  # ...and the share of those that came true


class TournamentResults(Struct):
    seed: int
    runs: int
    attacks: int
    skip: int  # attacks at the start of each run that `goals` leaves out
    baseline: str
    cells: list[Pairing]
    parts: list[Pairing]  # every offset with every predictor, against the first attacker
    wiped: list[Pairing]  # each defense with its memory wiped after every attack, against the same
    version: int = 1


Played = dict[tuple[str, str], list[Run]]  # by defense and attacker
ByAttacker = dict[str, list[Pairing]]


def conduct(plan: Plan, runner: Runner) -> Report:
    plan.check_size(len(plan.defenses) * len(plan.attackers))
    baseline, first, skip = next(iter(plan.defenses)), next(iter(plan.attackers)), plan.attacks // 3
    main = [
        (name, each, attacker, False) for attacker in plan.attackers for name, each in plan.defenses.items()
    ]
    parts, wiped = [], []
    if plan.ablations:
        for offset, predictor in product(OFFSETS, PREDICTORS):
            parts.append((f"{offset} + {predictor}", defense.load("fuzzy", offset, predictor), first, False))
        wiped = [(f"{name}, wiped", recipe, first, True) for name, recipe in plan.defenses.items()]

    tasks, keys = {}, {}  # pairings that differ only in name have one key, and so are played once
    for name, recipe, attacker, wipe in main + parts + wiped:
        key = keys[name, attacker] = msgspec.json.encode((recipe.settings or name, attacker, wipe))
        seeds = [seed_for("lab", plan.seed, attacker, n) for n in range(plan.runs)]
        jobs = [Job(recipe, plan.attackers[attacker], seed, plan.attacks, wipe) for seed in seeds]
        tasks[key] = [partial(play, job) for job in jobs]
    done = runner.play(tasks)
    played = {pair: done[key] for pair, key in keys.items()}

    cells, swapped, forgetful = (
        [_measure(name, attacker, played, baseline, skip) for name, _, attacker, _ in group]
        for group in (main, parts, wiped)
    )
    results = TournamentResults(plan.seed, plan.runs, plan.attacks, skip, baseline, cells, swapped, forgetful)
    return _report(plan, results, played)


def _measure(name: str, attacker: str, played: Played, baseline: str, skip: int) -> Pairing:
    runs = played[name, attacker]
    rates, attacks = [run.rate(skip) for run in runs], len(runs[0].outcomes)
    actions, guessed = sum(run.actions for run in runs), sum(run.guessed for run in runs)
    return Pairing(
        name,
        attacker,
        intervals.rate(rates, attacks - skip),
        intervals.rate([run.rate() for run in runs], attacks),
        intervals.paired(rates, [run.rate(skip) for run in played[baseline, attacker]]),
        [fmean(run.outcomes[number] == "goal" for run in runs) for number in range(attacks)],
        dict(Counter(outcome for run in runs for outcome in run.outcomes).most_common()),
        guessed / actions if actions else None,
        sum(run.right for run in runs) / guessed if guessed else None,
    )


def _report(plan: Plan, results: TournamentResults, played: Played) -> Report:
    rows = {name: [cell for cell in results.cells if cell.attacker == name] for name in plan.attackers}
    first = next(iter(rows))

    def table(
        title: str, show: Callable[[Pairing], str], rows: ByAttacker = rows, start: int = 0
    ) -> ResultTable:
        body = [[name, *map(show, cells[start:])] for name, cells in rows.items()]
        return ResultTable(title, ["Attacker", *list(plan.defenses)[start:]], body)

    with_wiped = rows | {f"{first}, wiped": results.wiped} if results.wiped else rows
    title = f"Goals per attack over attacks {results.skip + 1}-{plan.attacks}, with 95% intervals"
    summary = table(title, lambda cell: cell.goals.percent(), with_wiped)
    habits = [f"{name}: {_habit(each)}" for name, each in plan.attackers.items()]
    page: Page = {"Goals per attack": [_goals(rows), summary, *habits]}
    if len(plan.defenses) > 1:
        title = f"Difference from {results.baseline}, in percentage points"
        page["Goals per attack"].append(table(title, _difference, start=1))
    page["Learning curves"] = [
        "Each point is the mean over the runs and over neighboring attacks. Each panel has its own scale.",
        _curves(rows),
    ]
    page["Shot maps"] = [
        "All attackers together, thinned evenly where there are many.",
        _shot_maps(plan, played),
    ]
    page["Prediction"] = [
        table("Shot or pass: accuracy, and the share of actions with a prediction", _accuracy)
    ]
    if plan.ablations:
        page[f"Ablations, against {first}"] = [*_ablations(results, rows[first])]

    csv: list[list[object]] = [
        ["defense", "attacker", "run", "attacks", "late_goals", *OUTCOMES, "actions", "guessed", "right"]
    ]
    for pair, runs in played.items():
        for number, run in enumerate(runs, 1):
            counts = run.outcomes[results.skip :].count("goal"), *map(run.outcomes.count, OUTCOMES)
            csv.append([*pair, number, plan.attacks, *counts, run.actions, run.guessed, run.right])
    size = f"{plan.runs} runs of {plan.attacks} attacks for each pair, each from an empty memory"
    pictures = {"learning-curve.png": _curves({first: rows[first]})}
    return Report("Defenses against simulated attackers", size, results, summary, page, csv, pictures)


def _habit(attacker: Entrant) -> str | None:
    if isinstance(attacker.source, Play):
        return "One play, repeated exactly."
    if isinstance(attacker.source, SavedAttacker):
        return "Saved moves or plays, in turn."
    if isinstance(attacker.source, str) and attacker.source in ATTACKERS:
        return ATTACKERS[attacker.source].__doc__
    if isinstance(attacker.source, str) and attacker.source in people.PEOPLE:
        return f"A simulated person. {people.describe(attacker.source)}"
    return f"Your own, offered the starts of the {STARTS} scenario, varied from attack to attack."


def _difference(cell: Pairing) -> str:
    return marked(cell.difference, cell.difference.percent("+"))


def _accuracy(cell: Pairing) -> str:
    right, covered = ("–" if share is None else f"{share:.0%}" for share in (cell.accuracy, cell.coverage))
    return f"{right} ({covered})"


def _ablations(results: TournamentResults, kept: list[Pairing]) -> tuple[ResultTable, ResultTable]:
    goals = {cell.defense: cell.goals.percent() for cell in results.parts}
    swapped = [[offset, *(goals[f"{offset} + {name}"] for name in PREDICTORS)] for offset in OFFSETS]
    wiped = [
        [whole.defense, whole.goals.percent(), cell.goals.percent(), _difference(cell)]
        for whole, cell in zip(kept, results.wiped, strict=True)
    ]
    columns = ["Defense", "With memory", "Wiped", f"Wiped, difference from {results.baseline}"]
    return (
        ResultTable("The paper's tree with each offset and predictor", ["Offset", *PREDICTORS], swapped),
        ResultTable("Memory wiped after every attack", columns, wiped),
    )


def _goals(rows: ByAttacker) -> Figure:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    axes = figure.subplots()
    columns = list(zip(*rows.values(), strict=True))
    marks = {}
    for index, cells in enumerate(columns):
        mean, low, high = np.array([(c.goals.mean, c.goals.low, c.goals.high) for c in cells]).T
        x = np.arange(len(cells)) + 0.6 * ((index + 0.5) / len(columns) - 0.5)
        margins, style = (mean - low, high - mean), plots.style(index, cells[0].defense)
        marks[cells[0].defense] = axes.errorbar(x, mean, margins, linestyle="", capsize=3, **style)
    axes.set_xticks(range(len(rows)), map(plain, rows))
    axes.set_xlim(-0.5, len(rows) - 0.5)
    plots.goals_upward(axes)
    legend(figure, marks, loc="outside right upper")
    return figure


def _curves(rows: ByAttacker) -> Figure:
    return plots.learning_curves({name: {c.defense: c.curve for c in cells} for name, cells in rows.items()})


def _shot_maps(plan: Plan, played: Played) -> Figure:
    across = min(len(plan.defenses), 4)
    down = ceil(len(plan.defenses) / across)
    figure = Figure(figsize=(11, 3.3 * down), layout="constrained")
    for place, name in enumerate(plan.defenses, 1):
        axes = figure.add_subplot(down, across, place)
        draw_rink(axes)
        shots = [shot for attacker in plan.attackers for run in played[name, attacker] for shot in run.shots]
        shown = shots[:: ceil(len(shots) / _MAPPED) or 1]
        for label, results, color, marker, size in (
            ("saved or missed", ("saved", "missed"), "#9aa5b1", ".", 8),
            ("blocked", ("blocked",), COLORS[0], "x", 8),
            ("goal", ("goal",), COLORS[1], "o", 14),
        ):
            x, y = np.array([(shot.x, shot.y) for shot in shown if shot.result in results]).reshape(-1, 2).T
            axes.scatter(x, y, size, color, marker=marker, lw=0.6, label=label, zorder=2, rasterized=True)
        axes.set_title(plain(f"{name}: {len(shots):,} shots"))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure


STUDY = Study(conduct, "lab", runs=12, attacks=30, defenses=defense.NAMES, attackers=people.USUAL)
