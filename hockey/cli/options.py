"""Options that several commands share. Pass the first three to `hockey.defense.load`."""

import sys
from os.path import lexists, realpath
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hockey.errors import InputError

if TYPE_CHECKING:
    from hockey.defense import Recipe
    from hockey.game.recording import Recording
    from hockey.sim import Controller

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
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]


def pretrained(team: Path | None, recipe: "Recipe", profile: str | None = None) -> dict[str, Any] | None:
    """The memory that --pretrain asks for."""
    if team is None:
        return None
    if profile is not None:
        raise InputError("--pretrain and --profile: each sets the defense's memory; give one or the other")
    from hockey.game.team import load_team

    return load_team(team).memory(recipe)


def styled(team: Path | None) -> "Controller | None":
    """The attackers of a drill that --style asks for."""
    if team is None:
        return None
    from hockey.game.team import load_team

    return load_team(team).attacker()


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


def write_outputs(recording: "Recording", record: Path | None, events: Path | None) -> None:
    if record:
        recording.save(record)
        print(f"Wrote {record}", file=sys.stderr)
    if events:
        from hockey.game.log_csv import write_log
        from hockey.game.recording_log import games

        write_log(events, games(recording))
        print(f"Wrote {events}", file=sys.stderr)
