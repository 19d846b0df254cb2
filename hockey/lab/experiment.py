"""The tournament: defenses against attackers on paired seeds, with ablations."""

from collections import Counter
from itertools import product
from pathlib import Path
from statistics import fmean

import msgspec
from msgspec import Struct

from hockey import defense
from hockey.defense import Recipe
from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.lab.runs import Job, Opponent, Run, seed_for
from hockey.lab.workers import Progress, play_all

VERSION = 1  # of the results' JSON
OFFSETS = ("fixed", "crisp", "fuzzy")
PREDICTORS = ("none", "frequency", "ngram", "combined")


class Cell(Struct):
    """One defense against one attacker."""

    defense: str
    attacker: str
    goals: Estimate  # per attack, once the defense has had a third of the run to learn
    all_attacks: Estimate
    difference: Estimate  # of `goals` from the baseline defense's, run by run
    curve: list[float]  # goals per attack, by the attack's place in the run
    outcomes: dict[str, int]
    coverage: float | None  # the share of shots and passes that had a prediction...
    accuracy: float | None  # ...and the share of those that came true


class Results(Struct):
    seed: int
    runs: int
    attacks: int
    skip: int  # attacks at the start of each run that `goals` leaves out
    baseline: str
    cells: list[Cell]
    parts: list[Cell]  # every offset with every predictor, against the first attacker
    wiped: list[Cell]  # each defense with its memory wiped after every attack, against the same
    version: int = VERSION


Played = dict[tuple[str, str], list[Run]]  # by defense and attacker


def run(
    defenses: dict[str, Recipe],
    attackers: dict[str, Opponent],
    runs: int,
    attacks: int,
    seed: int = 0,
    ablations: bool = True,
    store: Path | None = None,
    progress: Progress | None = None,
) -> tuple[Results, Played]:
    """The first defense is the baseline. Every defense meets the same plays with the same luck."""
    first, skip = next(iter(attackers)), attacks // 3
    main = [(name, recipe, attacker, False) for attacker in attackers for name, recipe in defenses.items()]
    parts, wiped = [], []
    if ablations:
        parts = [
            (f"{o} + {p}", defense.load("fuzzy", o, p), first, False) for o, p in product(OFFSETS, PREDICTORS)
        ]
        wiped = [(f"{name}, wiped", recipe, first, True) for name, recipe in defenses.items()]

    # Cells that differ only in name are played once.
    jobs: list[Job] = []
    starts: dict[bytes, int] = {}
    places = {}
    for name, recipe, attacker, wipe in main + parts + wiped:
        key = msgspec.json.encode((recipe.settings or recipe.name, attacker, wipe))
        if key not in starts:
            starts[key] = len(jobs)
            jobs += [
                Job(recipe, attackers[attacker], seed_for("lab", seed, attacker, n), attacks, wipe)
                for n in range(runs)
            ]
        places[name, attacker] = starts[key]
    done = play_all(jobs, store, progress)
    played = {cell: done[start : start + runs] for cell, start in places.items()}

    baseline = next(iter(defenses))
    cells = (
        [
            _cell(name, attacker, played[name, attacker], played[baseline, attacker], skip)
            for name, _, attacker, _ in group
        ]
        for group in (main, parts, wiped)
    )
    return Results(seed, runs, attacks, skip, baseline, next(cells), next(cells), next(cells)), played


def _cell(name: str, attacker: str, runs: list[Run], baseline: list[Run], skip: int) -> Cell:
    rates, attacks = [run.rate(skip) for run in runs], len(runs[0].outcomes)
    actions, guessed = sum(run.actions for run in runs), sum(run.guessed for run in runs)
    return Cell(
        name,
        attacker,
        intervals.rate(rates, attacks - skip),
        intervals.rate([run.rate() for run in runs], attacks),
        intervals.paired(rates, [run.rate(skip) for run in baseline]),
        [fmean(run.outcomes[number] == "goal" for run in runs) for number in range(attacks)],
        dict(Counter(outcome for run in runs for outcome in run.outcomes).most_common()),
        guessed / actions if actions else None,
        sum(run.right for run in runs) / guessed if guessed else None,
    )
