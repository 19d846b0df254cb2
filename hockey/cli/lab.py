"""`hockey lab`: a tournament of defenses against simulated attackers, with a report."""

import shutil
import sys
from typing import Annotated

import typer

from hockey.cli import lab_options
from hockey.cli.output import RESULTS, Json, Out, Seed, print_json, print_table, progress
from hockey.errors import InputError

MOST_ATTACKS = 5_000_000  # in all: half a day on one core


def command(
    defense: Annotated[
        list[str] | None,
        typer.Option(
            metavar="D",
            help="As for run. Give it again for more; the first is the baseline. Default: all four.",
        ),
    ] = None,
    attacker: lab_options.Attackers = None,
    runs: Annotated[int, typer.Option(min=2, help="Runs for each defense and attacker.")] = 12,
    attacks: Annotated[int, typer.Option(min=3, max=10_000, help="Attacks in a run.")] = 30,
    ablations: Annotated[
        bool, typer.Option(help="Also swap the paper's parts, and wipe each memory.")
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
    from hockey.lab import workers as pool
    from hockey.lab.runs import opponent
    from hockey.offense.simulated import ATTACKERS

    recipes = {name: defenses.load(name) for name in defense or defenses.NAMES}
    attackers = {name: opponent(name) for name in attacker or ATTACKERS}
    if runs * attacks * len(recipes) * len(attackers) > MOST_ATTACKS:
        raise InputError(f"--runs and --attacks: more than the limit of {MOST_ATTACKS:,} attacks in all")
    store = out / "unfinished-runs"
    try:
        with pool.workers(workers, scheduler):
            results, played = experiment.run(
                recipes,
                attackers,
                runs,
                attacks,
                seed,
                ablations,
                store,
                lambda each, n: progress(each, "Playing", n),
            )
    except KeyboardInterrupt:
        print(f"Stopped. Finished runs are kept in {store}: the same command resumes.", file=sys.stderr)
        raise
    experiment_report.write(results, played, out)
    shutil.rmtree(store, ignore_errors=True)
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
