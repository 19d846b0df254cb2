"""Run a study by its name, which is that of its module here. `hockey.lab.study` says what one must offer."""

import os
import pkgutil
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from hockey import defense, files
from hockey.defense.recipe import DefenseLike, Recipe
from hockey.errors import InputError, one_of
from hockey.game import players
from hockey.game.players import AttackerLike, Entrant
from hockey.lab import workers as pool
from hockey.lab.result import one_or_many
from hockey.lab.resume import RunStore
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Report

__all__ = ["NAMES", "find", "run"]

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))
FEWEST_RUNS = 2  # that give an interval
FEWEST_ATTACKS = 3  # of which a third is for learning

Loaded = TypeVar("Loaded", Recipe, Entrant)


def find(name: str) -> Study:
    study: Study = import_module(f"{__name__}.{one_of(name, NAMES, '--study')}").STUDY
    return study


def run(
    study: str = "tournament",
    defenses: DefenseLike | Iterable[DefenseLike] | Mapping[str, DefenseLike] | None = None,
    attackers: AttackerLike | Iterable[AttackerLike] | Mapping[str, AttackerLike] | None = None,
    *,
    runs: int | None = None,
    attacks: int | None = None,
    minutes: float | None = None,
    ablations: bool = True,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    out: files.PathLike | None = None,
    progress: pool.Progress = pool.no_bar,
) -> Report:
    """`hockey lab`, with its options. A dict gives the defenses or attackers names of your own.

    Only with an `out` folder are files written, and an interrupted study resumed.
    """
    chosen = find(study)
    _check_taken(chosen, "--attacker", "attackers", attackers)
    _check_taken(chosen, "--attacks", "attacks", attacks)
    _check_taken(chosen, "--minutes", "minutes", minutes)
    counts = ("--runs", runs, FEWEST_RUNS), ("--attacks", attacks, FEWEST_ATTACKS), ("--workers", workers, 1)
    for option, number, fewest in counts:
        if number is not None and number < fewest:
            raise InputError(f"{option}: give at least {fewest}, not {number}")
    plan = Plan(
        _by_name(defenses, defense.load) or _by_name(chosen.defenses, defense.load),
        _by_name(attackers, players.load) or _by_name(chosen.attackers, players.load),
        runs or chosen.runs,
        attacks or chosen.attacks or 0,
        (chosen.minutes or 0) if minutes is None else minutes,
        ablations,
        seed,
    )
    if out is None:
        with pool.workers(workers, scheduler):
            return chosen.conduct(plan, pool.Runner(progress))

    files.check_writable(Path(out, f"{chosen.stem}.html"))
    store = RunStore(Path(out, "unfinished-runs" if chosen.stem == "lab" else f"unfinished-{chosen.stem}"))
    try:
        with pool.workers(workers, scheduler):
            report = chosen.conduct(plan, pool.Runner(progress, store))
        report.write(Path(out), chosen.stem)
    except KeyboardInterrupt:
        print(f"Stopped. {store.advice()}", file=sys.stderr)
        raise
    shutil.rmtree(store.folder, ignore_errors=True)
    return report


def _check_taken(study: Study, option: str, field: str, given: object) -> None:
    if given is not None and getattr(study, field) is None:
        others = [f"--study {name}" for name in NAMES if getattr(find(name), field) is not None]
        raise InputError(f"{option}: this study takes none; it goes with {' or '.join(others)}")


def _by_name(given: Any, load: Callable[[Any], Loaded]) -> dict[str, Loaded]:
    """A word or a path is its own name. Objects that share a name, as two of one class do, are numbered."""
    if isinstance(given, Mapping):
        return {str(name): load(each) for name, each in given.items()}
    named: dict[str, Loaded] = {}
    for each in one_or_many(given):
        loaded = load(each)
        if isinstance(each, str | os.PathLike):
            named[str(each)] = loaded
        else:
            names = (loaded.name if number == 1 else f"{loaded.name} ({number})" for number in count(1))
            named[next(name for name in names if name not in named)] = loaded
    return named
