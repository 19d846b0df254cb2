"""The benchmark: fixed seeds, players and baselines, for any defense or attacker."""

from functools import partial

from msgspec.structs import replace

from hockey import defense
from hockey.defense import Recipe
from hockey.game import scenarios
from hockey.lab import games, runs
from hockey.lab.studies.benchmark import cast, report, results
from hockey.lab.studies.benchmark.cast import BASELINE, NO_LEAN, SCENARIO, WIPED
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Report
from hockey.lab.workers import Runner


def conduct(plan: Plan, runner: Runner) -> Report:
    defenses = _with_baseline(plan.defenses)
    plan.check_size(len(defenses) * cast.MOST_RUNS * max(len(plan.attackers), 1))
    players = cast.choose(plan.attackers, plan.runs, plan.seed)
    matchup = scenarios.load_match(SCENARIO).lasting(plan.minutes, "--minutes")
    whole = {name: (recipe, False) for name, recipe in defenses.items()}
    ablated = whole | _ablations(defenses) if plan.ablations else whole
    drills = {
        (name, attacker): [runs.Job(recipe, entrant, seed, plan.attacks, wipe) for entrant, seed in entries]
        for attackers, versions in ((players.studied, ablated), (players.people, whole))
        for attacker, entries in attackers.items()
        for name, (recipe, wipe) in versions.items()
    }
    played = runner.play({pair: [partial(runs.play, job) for job in jobs] for pair, jobs in drills.items()})
    matches = {
        (name, team): [partial(games.play, recipe, entrant, matchup, seed) for entrant, seed in entries]
        for team, entries in players.teams.items()
        for name, recipe in defenses.items()
    }
    seasons = runner.play(matches, "Playing matches")
    standard = (plan.runs, plan.attacks, plan.minutes, plan.seed) == (
        STUDY.runs,
        STUDY.attacks,
        STUDY.minutes,
        0,
    )
    return report.write(results.measure(plan, standard, played, seasons), played, seasons)


def _with_baseline(defenses: dict[str, Recipe]) -> dict[str, Recipe]:
    """The baseline always plays, and under its own name alone."""
    baseline = defense.load(BASELINE)
    others = {name: recipe for name, recipe in defenses.items() if recipe != baseline}
    return {BASELINE: baseline} | {
        f"{name} (yours)" if name == BASELINE else name: recipe for name, recipe in others.items()
    }


def _ablations(defenses: dict[str, Recipe]) -> dict[str, tuple[Recipe, bool]]:
    """Each changed defense, and whether its memory is wiped after every attack."""
    changed = {}
    for name, recipe in defenses.items():
        if (settings := recipe.settings) and settings.recall and settings.recall.lean:
            upright = replace(settings, recall=replace(settings.recall, lean=False))
            changed[name + NO_LEAN] = replace(recipe, settings=upright), False
    return changed | {name + WIPED: (recipe, True) for name, recipe in defenses.items()}


STUDY = Study(conduct, "benchmark", runs=6, attacks=30, minutes=6.0, defenses=defense.NAMES, attackers=())
