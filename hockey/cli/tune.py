"""`hockey tune`: fit a defense to chosen attackers."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hockey.cli import lab_options, options
from hockey.cli.output import Json, Seed, print_json, print_table, progress


def command(
    defense: options.Defense = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
    attacker: lab_options.Attackers = None,
    rounds: lab_options.Rounds = 10,
    runs: Annotated[int, typer.Option(min=1, max=1000, help="Runs per candidate, attacker and round.")] = 1,
    save: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the settings.")] = Path(
        "tuned.toml"
    ),
    seed: Seed = 0,
    workers: lab_options.Workers = None,
    scheduler: lab_options.Scheduler = None,
    force: options.Force = False,
    json: Json = False,
) -> None:
    """Fit a defense's settings and fuzzy sets, and save them for --defense."""
    import msgspec

    from hockey import defense as defenses
    from hockey import files
    from hockey.game import players
    from hockey.lab import tuning
    from hockey.lab import workers as pool
    from hockey.offense import people

    recipe = defenses.load(defense, offset, predictor)
    attackers = [players.load(name) for name in attacker or people.USUAL]
    options.check_outputs({"--save": save}, force, (*recipe.sources, *(attacker or ())))
    with pool.workers(workers, scheduler):
        settings, result = tuning.tune(recipe, attackers, rounds, runs, seed, progress)
    data = {key: value for key, value in msgspec.to_builtins(settings).items() if value is not None}
    files.write(save, files.toml_text(data), force)
    if json:
        print_json(result)
    else:
        print_table(
            f"{recipe.name}, after {result.attacks_played:,} attacks",
            ["Setting", "Value"],
            result.values.items(),
        )
        print(
            f"Goals per attack on fresh seeds: {result.before.percent()} before, {result.after.percent()} after."
        )
        if not result.change.beyond_chance:
            verdict = " That may be chance; more --rounds or --runs would tell."
        else:
            verdict = " The tuned settings do worse." if result.change.mean > 0 else ""
        print(f"Change: {result.change.percent('+')}.{verdict}")
    print(f"Wrote {save}; load it with --defense", file=sys.stderr)
