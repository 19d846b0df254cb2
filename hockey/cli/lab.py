"""`hockey lab`: a tournament of defenses against simulated attackers, or another study, with a report."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import lab_options
from hockey.cli.output import RESULTS, Json, Out, Seed, print_json, print_table, progress
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.lab.workers import Progress

MOST_ATTACKS = 5_000_000  # in all: half a day on one core
MOST_GAMES = 20_000
STUDIES = {
    "tournament": (12, 30),
    "balance": (6, 90),
    "playbook": (12, 30),
    "habit": (12, 0),
}  # runs and attacks, by default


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
        int | None, typer.Option(min=2, help="Runs for each pairing; 12, or 6 for balance.")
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
    from hockey import defense as defenses
    from hockey.lab import experiment, experiment_report
    from hockey.lab.runs import opponent
    from hockey.offense.simulated import ATTACKERS

    if (study := study.lower()) not in STUDIES:
        raise InputError(f'--study: unknown name "{study}": choose {listing(STUDIES, "or")}')
    if (attacks or attacker) if study == "habit" else minutes is not None:
        raise InputError("--minutes goes with --study habit, which takes no --attacks or --attacker")
    runs, attacks = runs or STUDIES[study][0], attacks or STUDIES[study][1]
    working = _working(
        workers, scheduler, out / ("unfinished-runs" if study == "tournament" else f"unfinished-{study}")
    )
    if study == "habit":
        return _habit(defense, runs, minutes, seed, working, out, json)
    if study in ("balance", "playbook"):
        if attacker or len(defense or ()) > 1:
            raise InputError(f"--study {study}: takes at most one --defense, and brings its own attackers")
        _study(study, (defense or ["fuzzy"])[0], runs, attacks, ablations, seed, working, out, json)
        return
    recipes = {name: defenses.load(name) for name in defense or defenses.NAMES}
    attackers = {name: opponent(name) for name in attacker or ATTACKERS}
    _check_size(runs * attacks * len(recipes) * len(attackers))
    with working as (store, track):
        results, played = experiment.run(recipes, attackers, runs, attacks, seed, ablations, store, track)
        experiment_report.write(results, played, out)
    if json:
        print_json(results)
    else:
        rows = experiment_report.by_attacker(results)
        print_table(
            f"Goals per attack over attacks {results.skip + 1}-{attacks}, with 95% intervals",
            ["Attacker", *recipes],
            [
                *([name, *(cell.goals.percent() for cell in cells)] for name, cells in rows.items()),
                *([[f"{next(iter(rows))}, wiped", *(c.goals.percent() for c in results.wiped)]] * ablations),
            ],
        )
    print(f"Wrote {out / 'lab.html'}, with lab.csv, lab.json and learning-curve.png", file=sys.stderr)


def _study(
    study: str,
    defense: str,
    runs: int,
    attacks: int,
    ablations: bool,
    seed: int,
    working: "AbstractContextManager[tuple[Path, Progress]]",
    out: Path,
    json: bool,
) -> None:
    from hockey import defense as defenses
    from hockey.lab import balance, playbooks, study_reports

    recipe = defenses.load(defense)
    results: balance.Results | playbooks.Results
    if study == "balance":
        if attacks <= balance.SKIP:
            raise InputError(
                f"--attacks: the balance study counts from attack {balance.SKIP + 1} on: give more"
            )
        _check_size(runs * attacks * len(balance.PLAYERS) * len(balance.COMPARED))
        with working as (store, track):
            results = balance.run(recipe, runs, attacks, seed, store=store, progress=track)
            table = study_reports.write_balance(results, out)
    else:
        _check_size(runs * attacks * playbooks.MOST_PLAYERS)
        with working as (store, track):
            results = playbooks.run(recipe, runs, attacks, seed, ablations, store, track)
            table = study_reports.write_playbooks(results, out)
    if json:
        print_json(results)
    else:
        print_table(*table)
    print(f"Wrote {out / study}.html, with {study}.csv and {study}.json", file=sys.stderr)


def _habit(
    defense: list[str] | None,
    runs: int,
    minutes: float | None,
    seed: int,
    working: "AbstractContextManager[tuple[Path, Progress]]",
    out: Path,
    json: bool,
) -> None:
    from hockey import defense as defenses
    from hockey.lab import habit

    recipes = {name: defenses.load(name) for name in defense or habit.DEFENSES}
    if runs * len(recipes) > MOST_GAMES:
        raise InputError(f"--runs: more than the limit of {MOST_GAMES:,} games in all")
    with working as (store, track):
        results = habit.run(recipes, runs, minutes, seed, store, track)
        table = habit.write(results, out)
    if json:
        print_json(results)
    else:
        print_table(*table)
    print(f"Wrote {out / 'habit.html'}, with habit.csv and habit.json", file=sys.stderr)


def _check_size(attacks: int) -> None:
    if attacks > MOST_ATTACKS:
        raise InputError(f"--runs and --attacks: more than the limit of {MOST_ATTACKS:,} attacks in all")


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
