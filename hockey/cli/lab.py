"""`hockey lab`: a tournament of defenses against simulated attackers, or another study, with a report."""

import sys
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import RESULTS, Json, Out, Seed, print_json, print_table, progress


def command(
    study: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="tournament; benchmark, the result to cite; balance, of the ways to steer the difficulty; "
            "playbook, of the mined attackers; "
            "or habit, of whole matches against a team with one, or against one --attacker.",
        ),
    ] = "tournament",
    defense: Annotated[
        list[str] | None,
        typer.Option(
            metavar="D",
            help="As for run. Give it again for more; the first is the baseline. Default: all four, or the study's own.",
        ),
    ] = None,
    attacker: options.Attackers = None,
    runs: Annotated[
        int | None,
        typer.Option(min=2, help="Runs for each pairing; 12, 6 for benchmark and balance, or 24 for habit."),
    ] = None,
    attacks: Annotated[
        int | None, typer.Option(min=3, max=10_000, help="Attacks in a run; 30, or 90 for balance.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Length of a match; 6 for benchmark, or 10 for habit.")
    ] = None,
    ablations: Annotated[
        bool,
        typer.Option(
            help="Also swap the paper's parts, and wipe each memory; for playbook, also mine without the discount."
        ),
    ] = True,
    seed: Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    out: Out = RESULTS,
    json: Json = False,
) -> None:
    """Play defenses against attackers on paired seeds, and write a report."""
    from hockey.lab import studies

    stem = studies.find(study).stem
    options.check_outputs({"--out": out / f"{stem}.html"}, force=True)
    report = studies.run(
        study,
        defense,
        attacker or None,
        runs=runs,
        attacks=attacks,
        minutes=minutes,
        ablations=ablations,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        out=out,
        progress=progress,
    )
    if json:
        print_json(report.results)
    else:
        print_table(*report.summary)
    others = ", ".join([f"{stem}.csv", f"{stem}.json", *report.pictures])
    print(f"Wrote {out / stem}.html, with {others}", file=sys.stderr)
