"""`hockey lab`: a tournament of defenses against simulated attackers, or another study, with a report."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from hockey.cli import lab_options, options
from hockey.cli.output import RESULTS, Json, Out, Seed, print_json, print_table, progress
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.lab.study_reports import Table
    from hockey.lab.workers import Progress

MOST_ATTACKS = 5_000_000  # in all: half a day on one core
MOST_GAMES = 20_000


def command(
    study: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="tournament; balance, of the ways to steer the difficulty; playbook, of the mined attackers; "
            "or habit, of whole matches against a team with one.",
        ),
    ] = "tournament",
    defense: Annotated[
        list[str] | None,
        typer.Option(
            metavar="D",
            help="As for run. Give it again for more; the first is the baseline. Default: all four; fuzzy in a study.",
        ),
    ] = None,
    attacker: lab_options.Attackers = None,
    runs: Annotated[
        int | None, typer.Option(min=2, help="Runs for each pairing; 12, 6 for balance, or 24 for habit.")
    ] = None,
    attacks: Annotated[
        int | None, typer.Option(min=3, max=10_000, help="Attacks in a run; 30, or 90 for balance.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Length of a match, for habit; 10.")
    ] = None,
    ablations: Annotated[
        bool,
        typer.Option(
            help="Also swap the paper's parts, and wipe each memory; for playbook, also mine without the discount."
        ),
    ] = True,
    seed: Seed = 0,
    workers: lab_options.Workers = None,
    scheduler: lab_options.Scheduler = None,
    out: Out = RESULTS,
    json: Json = False,
) -> None:
    """Play defenses against attackers on paired seeds, and write a report."""
    if (study := study.lower()) not in STUDIES:
        raise InputError(f'--study: unknown name "{study}": choose {listing(STUDIES, "or")}')
    if (attacks or attacker) if study == "habit" else minutes is not None:
        raise InputError("--minutes goes with --study habit, which takes no --attacks or --attacker")
    if study in ("balance", "playbook") and (attacker or len(defense or ()) > 1):
        raise InputError(f"--study {study}: takes at most one --defense, and brings its own attackers")
    page = out / ("lab.html" if study == "tournament" else f"{study}.html")
    options.check_outputs({"--out": page}, force=True)
    store = out / ("unfinished-runs" if study == "tournament" else f"unfinished-{study}")
    plan = _Plan(
        defense or [],
        attacker or [],
        runs or STUDIES[study].runs,
        attacks or STUDIES[study].attacks,
        minutes,
        ablations,
        seed,
        out,
        _working(workers, scheduler, store),
    )
    results, table = STUDIES[study].run(plan)
    if json:
        print_json(results)
    else:
        print_table(*table)
    print(f"Wrote {page}, with {STUDIES[study].files}", file=sys.stderr)


class _Plan(NamedTuple):
    defenses: list[str]
    attackers: list[str]
    runs: int
    attacks: int
    minutes: float | None
    ablations: bool
    seed: int
    out: Path
    working: AbstractContextManager[tuple[Path, "Progress"]]  # entered once the options are known to be good

    def check_size(self, pairings: int) -> None:
        if self.runs * self.attacks * pairings > MOST_ATTACKS:
            raise InputError(f"--runs and --attacks: more than the limit of {MOST_ATTACKS:,} attacks in all")


def _tournament(plan: _Plan) -> tuple[object, "Table"]:
    from hockey import defense
    from hockey.lab import experiment, experiment_report
    from hockey.lab.runs import opponent
    from hockey.lab.study_reports import Table
    from hockey.offense.scripted.simulated import ATTACKERS

    recipes = {name: defense.load(name) for name in plan.defenses or defense.NAMES}
    attackers = {name: opponent(name) for name in plan.attackers or ATTACKERS}
    plan.check_size(len(recipes) * len(attackers))
    with plan.working as (store, track):
        results, played = experiment.run(
            recipes, attackers, plan.runs, plan.attacks, plan.seed, plan.ablations, store, track
        )
        experiment_report.write(results, played, plan.out)
    rows = experiment_report.by_attacker(results)
    if plan.ablations:
        rows[f"{next(iter(rows))}, wiped"] = results.wiped
    return results, Table(
        f"Goals per attack over attacks {results.skip + 1}-{plan.attacks}, with 95% intervals",
        ["Attacker", *recipes],
        [[name, *(cell.goals.percent() for cell in cells)] for name, cells in rows.items()],
    )


def _balance(plan: _Plan) -> tuple[object, "Table"]:
    from hockey import defense
    from hockey.lab import balance, study_reports

    recipe = defense.load(*plan.defenses)
    if plan.attacks <= balance.SKIP:
        raise InputError(f"--attacks: the balance study counts from attack {balance.SKIP + 1} on: give more")
    plan.check_size(len(balance.PLAYERS) * len(balance.COMPARED))
    with plan.working as (store, track):
        results = balance.run(recipe, plan.runs, plan.attacks, plan.seed, store=store, progress=track)
        return results, study_reports.write_balance(results, plan.out)


def _playbook(plan: _Plan) -> tuple[object, "Table"]:
    from hockey import defense
    from hockey.lab import playbooks, study_reports

    recipe = defense.load(*plan.defenses)
    plan.check_size(playbooks.MOST_PLAYERS)
    with plan.working as (store, track):
        results = playbooks.run(recipe, plan.runs, plan.attacks, plan.seed, plan.ablations, store, track)
        return results, study_reports.write_playbooks(results, plan.out)


def _habit(plan: _Plan) -> tuple[object, "Table"]:
    from hockey import defense
    from hockey.lab import habit

    recipes = {name: defense.load(name) for name in plan.defenses or habit.DEFENSES}
    if plan.runs * len(recipes) > MOST_GAMES:
        raise InputError(f"--runs: more than the limit of {MOST_GAMES:,} games in all")
    with plan.working as (store, track):
        results = habit.run(recipes, plan.runs, plan.minutes, plan.seed, store, track)
        return results, habit.write(results, plan.out)


class _Study(NamedTuple):
    run: Callable[[_Plan], tuple[object, "Table"]]
    runs: int  # by default, and so are the attacks
    attacks: int
    files: str  # beside the report


STUDIES = {
    "tournament": _Study(_tournament, 12, 30, "lab.csv, lab.json and learning-curve.png"),
    "balance": _Study(_balance, 6, 90, "balance.csv, balance.json and balance.png"),
    "playbook": _Study(_playbook, 12, 30, "playbook.csv and playbook.json"),
    "habit": _Study(_habit, 24, 0, "habit.csv and habit.json"),
}


@contextmanager
def _working(workers: int | None, scheduler: str | None, store: Path) -> "Iterator[tuple[Path, Progress]]":
    """Start the workers. The `store` folder keeps finished runs until the block has ended well."""
    from hockey.lab import workers as pool

    try:
        with pool.workers(workers, scheduler):
            yield store, lambda each, n: progress(each, "Playing", n)
    except KeyboardInterrupt:
        print(f"Stopped. Finished runs are kept in {store}: the same command resumes.", file=sys.stderr)
        raise
    shutil.rmtree(store, ignore_errors=True)
