"""`hockey tune`: fit a defense to chosen attackers."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, Seed, print_result, progress

SAVE = Path("tuned.toml")


def command(
    defense: options.Defense = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
    attacker: options.Attackers = None,
    rounds: options.Rounds = 10,
    runs: Annotated[int, typer.Option(min=1, max=1000, help="Runs per candidate, attacker and round.")] = 1,
    save: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the settings.")] = SAVE,
    seed: Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    json: Json = False,
) -> None:
    """Fit a defense's settings and fuzzy sets, and save them for --defense."""
    from hockey import defense as defenses
    from hockey import lab

    recipe = defenses.load(defense, offset, predictor)
    options.check_outputs({"--save": save}, force, (*recipe.sources, *(attacker or ())))
    result = lab.tune(
        recipe,
        attacker,
        rounds=rounds,
        runs=runs,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        progress=progress,
    )
    result.defense.save(save, force)
    print_result(result, json)
    saved = shlex.quote(str(save) if recipe.settings else f"{defense.partition('+')[0]}+{save}")
    print(
        f"Wrote {save}; load it with --defense {saved}, as in: hockey compare --defense {saved}",
        file=sys.stderr,
    )
