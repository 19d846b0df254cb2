"""The habit study: whole matches against a team with one set play, on paired seeds, for each defense."""

from functools import partial

import numpy as np
from msgspec import Struct

from hockey.errors import InputError
from hockey.game import scenarios
from hockey.lab import games, intervals, plots
from hockey.lab.report import COLORS
from hockey.lab.runs import seed_for
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Page, Report, ResultTable, marked
from hockey.lab.workers import Runner

SCENARIO = "one-trick"
MOST_GAMES = 20_000
NOTE = (
    f"The scenario is {SCENARIO}. A run is one game, with any overtime but without the shootout. Each defense starts "
    "it with an empty memory, and has the same bodies, goalie and attacking AI."
)


class Season(Struct):
    """All the games of one defense."""

    defense: str
    conceded: intervals.Estimate  # goals a game
    difference: intervals.Estimate  # from the first defense, game by game
    blocked: float  # share of the other team's attempts
    games: list[int]  # the goals conceded in each


class HabitResults(Struct):
    seed: int
    runs: int
    minutes: float
    attacker: str | None  # who has the away team's puck; None for the AI with its set play
    entries: list[Season]
    version: int = 1


def conduct(plan: Plan, runner: Runner) -> Report:
    if plan.runs * len(plan.defenses) > MOST_GAMES:
        raise InputError(f"--runs: more than the limit of {MOST_GAMES:,} games in all")
    if len(plan.attackers) > 1:
        raise InputError("--attacker: this study takes at most one, for the away team")
    attacker_name, attacker = next(iter(plan.attackers.items()), (None, None))
    matchup = scenarios.load_match(SCENARIO).lasting(plan.minutes, "--minutes")
    seeds = [seed_for("habit", plan.seed, n) for n in range(plan.runs)]
    played = runner.play(
        {
            name: [partial(games.play, each, attacker, matchup, seed) for seed in seeds]
            for name, each in plan.defenses.items()
        }
    )
    seasons, baseline = [], [game.away.goals for game in next(iter(played.values()))]
    for name, season in played.items():
        lines = [game.away for game in season]
        goals = [line.goals for line in lines]
        blocked = sum(line.blocked for line in lines) / max(sum(line.attempts for line in lines), 1)
        difference = intervals.paired(goals, baseline, np.inf)
        seasons.append(Season(name, intervals.amount(goals), difference, blocked, goals))
    return _report(HabitResults(plan.seed, plan.runs, matchup.minutes, attacker_name, seasons))


def _report(results: HabitResults) -> Report:
    seasons, minutes = results.entries, results.minutes
    rows = []
    for number, season in enumerate(seasons):
        difference = marked(season.difference, season.difference.number("+")) if number else ""
        rows.append([season.defense, season.conceded.number(), difference, f"{season.blocked:.0%}"])
    table = ResultTable(
        f"Goals conceded in {minutes:g} minutes to {results.attacker or 'a team with a habit'}, with 95% intervals",
        ["Defense", "Conceded", f"Difference from {seasons[0].defense}", "Attempts blocked"],
        rows,
    )
    csv: list[list[object]] = [["defense", "game", "minutes", "conceded"]]
    figure, axes = plots.interval_rows(
        [(each.defense, each.conceded, COLORS[0]) for each in seasons], "Goals: each game, and the mean"
    )
    for row, season in enumerate(seasons):
        csv += [[season.defense, n, minutes, goals] for n, goals in enumerate(season.games, 1)]
        axes.scatter(season.games, row + np.linspace(0.15, 0.4, results.runs), 10, plots.GRAY)
    axes.set_xlim(left=0)
    habit = "The other team carries the puck to one spot and shoots, on every attack."
    if results.attacker:
        habit = f"{results.attacker} steers the other team whenever it has the puck."
    size = f"{results.runs} games of {minutes:g} minutes for each defense"
    page: Page = {"Goals conceded": [habit, figure, table, NOTE]}
    return Report("Matches against a team with a habit", size, results, table, page, csv)


STUDY = Study(conduct, "habit", runs=24, minutes=10.0, defenses=("static", "fuzzy", "elite"), attackers=())
