"""Options that several commands share. Pass the first three to `hockey.defense.load`."""

from os.path import lexists, realpath
from pathlib import Path
from typing import Annotated

import typer

from hockey.errors import InputError

Defense = Annotated[
    str,
    typer.Option(
        "--defense",
        metavar="D",
        help="static, crisp, fuzzy, elite, a TOML file of settings, or module:Class.",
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
Profile = Annotated[
    str | None,
    typer.Option("--profile", metavar="NAME", help="Let the defense remember this player between runs."),
]
Record = Annotated[Path | None, typer.Option("--record", metavar="FILE", help="Write a recording.")]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]


def check_outputs(outputs: dict[str, Path | None], force: bool, inputs: tuple[str | Path, ...] = ()) -> None:
    """Refuse, before any work is done, to write over a file. `outputs` maps each option to its path."""
    taken = {realpath(path) for path in inputs}
    for option, path in outputs.items():
        if path is None:
            continue
        if realpath(path) in taken:
            raise InputError(
                f"{option}: {path} is already read or written by this command; choose another name"
            )
        taken.add(realpath(path))
        if path.is_dir():
            raise InputError(f"{option}: {path} is a folder; give the name of a file")
        if not (parent := next(each for each in path.absolute().parents if lexists(each))).is_dir():
            raise InputError(f"{option}: {parent} is not a folder")
        if lexists(path) and not force:
            raise InputError(f"{option}: {path} exists; choose another name, or add --force to replace it")
