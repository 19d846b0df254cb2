"""Options that several commands share. Pass the first three to `hockey.defense.load`."""

from collections.abc import Iterable, Mapping
from os.path import lexists, realpath
from pathlib import Path
from typing import Annotated

import typer

from hockey.errors import InputError, placed

Defense = Annotated[
    str,
    typer.Option(
        "--defense",
        metavar="D",
        help="static, crisp, fuzzy, elite, a TOML file of settings, module:Class, or module:Class+settings.toml.",
    ),
]
Offset = Annotated[
    str | None,
    typer.Option(
        "--offset",
        metavar="O",
        help="Swap the offset: fixed, crisp, fuzzy, skfuzzy, initial, final, a number, or a .toml or .fis file.",
    ),
]
Predictor = Annotated[
    str | None,
    typer.Option(
        "--predictor",
        metavar="P",
        help="Swap the predictor: frequency, ngram, combined, hierarchical, shannon, mindreader, mixture or none.",
    ),
]
Attacker = Annotated[
    str | None,
    typer.Option(
        "--attacker",
        metavar="A",
        help="A simulated player, or module:Class, in place of script or keyboard. In a match, the away team's.",
    ),
]
Profile = Annotated[
    str | None,
    typer.Option("--profile", metavar="NAME", help="Let the defense remember this player between runs."),
]
Difficulty = Annotated[
    str,
    typer.Option(
        "--difficulty",
        metavar="NAME",
        help="easy, normal, hard or auto; or a way to steer: staircase (as auto), rules, tree or random.",
    ),
]
Target = Annotated[
    float | None,
    typer.Option("--target", metavar="SHARE", help="Goals per attack that auto aims at; by default 0.2."),
]
Pretrain = Annotated[
    Path | None,
    typer.Option("--pretrain", metavar="TEAM.json", help="Start with a defense that has studied this team."),
]
Style = Annotated[
    Path | None,
    typer.Option(
        "--style", metavar="TEAM.json", help="Attack as this scouted team does; in a match, the away team."
    ),
]
Record = Annotated[Path | None, typer.Option("--record", metavar="FILE", help="Write a recording.")]
Events = Annotated[
    Path | None,
    typer.Option("--events", metavar="FILE.csv", help="Write the events in the 2021 Big Data Cup layout."),
]
Size = Annotated[str | None, typer.Option(metavar="WxH", help="The window's size, such as 1920x1080.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]

# Of `lab`, `exploit` and `tune`
Attackers = Annotated[
    list[str] | None,
    typer.Option(
        "--attacker",
        metavar="A",
        help="A simulated person, such as regular-deke or skilled-baiter; a scripted repeat, cycle, switch, random, "
        "bandit or reader; a TOML file; or module:Class. "
        "Repeatable; default: skilled-repeater, skilled-opportunist and skilled-varied.",
    ),
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Processes to use; default: one per core.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")]
Rounds = Annotated[int, typer.Option(min=1, max=10_000, help="The effort of the search.")]


def check_outputs(
    outputs: Mapping[str, str | Path | None], force: bool, inputs: Iterable[str | Path | None] = ()
) -> None:
    """Refuse, before any work is done, a file that should not or cannot be written.

    `outputs` maps each option to its path. Of `inputs`, those that are not files, such as built-in names, do not count.
    """
    from hockey import files

    taken = {realpath(path) for path in inputs if path and lexists(path)}
    for option, path in outputs.items():
        if path is None:
            continue
        if realpath(path) in taken:
            raise InputError(
                f"{option}: {path} is already read or written by this command; choose another name"
            )
        taken.add(realpath(path))
        with placed(option):
            files.check_writable(path)
        if lexists(path) and not force:
            raise InputError(f"{option}: {path} exists; choose another name, or add --force to replace it")
