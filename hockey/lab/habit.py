"""The habit study: whole matches against a team with one set play, on paired seeds, for each defense."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from msgspec import Struct

from hockey import tables
from hockey.defense import Recipe
from hockey.game import scenarios
from hockey.game.match import Match, squads
from hockey.game.match.matchup import Matchup
from hockey.game.scorer import Line, box_score
from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.lab.report import COLORS, plain
from hockey.lab.runs import seed_for
from hockey.lab.study_reports import Table, write_study
from hockey.lab.workers import Progress, work_all

VERSION = 1  # of the results' JSON
SCENARIO = "one-trick"
DEFENSES = "static", "fuzzy", "elite"
MINUTES = 10.0


class Game(Struct, frozen=True):
    defense: Recipe  # the home team's; the away team has the habit
    matchup: Matchup
    seed: int


class Entry(Struct):
    defense: str
    conceded: Estimate  # goals a game
    difference: Estimate  # from the first defense, game by game
    blocked: float  # share of the other team's attempts
    games: list[int]  # the goals conceded in each


class Results(Struct):
    seed: int
    runs: int
    minutes: float
    entries: list[Entry]
    version: int = VERSION


def play(game: Game) -> Line:
    """The away team's line."""
    return box_score(Match(game.matchup, squads(game.matchup, game.defense), game.seed).play().game)[1]


def run(
    defenses: dict[str, Recipe],
    runs: int,
    minutes: float | None = None,
    seed: int = 0,
    store: Path | None = None,
    progress: Progress | None = None,
) -> Results:
    """Each defense starts every game with an empty memory. The first is the baseline."""
    matchup = scenarios.load_match(SCENARIO).lasting(MINUTES if minutes is None else minutes, "--minutes")
    games = [
        Game(each, matchup, seed_for("habit", seed, n)) for each in defenses.values() for n in range(runs)
    ]
    done = work_all(play, Line, games, store, progress)
    entries, baseline = [], [line.goals for line in done[:runs]]
    for index, name in enumerate(defenses):
        lines = done[index * runs : (index + 1) * runs]
        goals = [line.goals for line in lines]
        blocked = sum(line.blocked for line in lines) / max(sum(line.attempts for line in lines), 1)
        entries.append(
            Entry(name, intervals.estimate(goals), intervals.paired(goals, baseline, np.inf), blocked, goals)
        )
    return Results(seed, runs, matchup.minutes, entries)


def write(results: Results, folder: Path) -> Table:
    def shown(found: Estimate, sign: str = "") -> str:
        return f"{found.mean:{sign}.1f} ({found.low:{sign}.1f} to {found.high:{sign}.1f})"

    entries = results.entries
    table = Table(
        f"Goals conceded in {results.minutes:g} minutes to a team with a habit, with 95% intervals",
        ["Defense", "Conceded", f"Less {entries[0].defense}'s", "Attempts blocked"],
        [
            [e.defense, shown(e.conceded), shown(e.difference, "+") if n else "", f"{e.blocked:.0%}"]
            for n, e in enumerate(entries)
        ],
    )
    tables.write(
        folder / "habit.csv",
        ["defense", "game", "minutes", "conceded"],
        ([e.defense, n, results.minutes, goals] for e in entries for n, goals in enumerate(e.games, 1)),
    )
    figure = Figure(figsize=(8, 1.2 + 0.6 * len(entries)), layout="constrained")
    axes = figure.subplots()
    for row, entry in enumerate(entries):
        found = entry.conceded
        axes.scatter(entry.games, row + np.linspace(0.12, 0.32, results.runs), 10, "#8793a1")
        axes.plot([found.low, found.mean, found.high], [row] * 3, color=COLORS[0], marker="o", markevery=[1])
    axes.set_yticks(range(len(entries)), [plain(entry.defense) for entry in entries])
    axes.set(
        xlabel="Goals conceded: each game, and the mean", xlim=(0, None), ylim=(len(entries) - 0.4, -0.5)
    )
    axes.spines[["top", "right"]].set_visible(False)
    write_study(folder, "habit", "Matches against a team with a habit", results, table, figure)
    return table
