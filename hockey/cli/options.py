"""Options that several commands share. Pass the first three to `hockey.defense.load`."""

import sys
from collections.abc import Iterable, Mapping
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


def check_outputs(
    outputs: Mapping[str, Path | None], force: bool, inputs: Iterable[str | Path | None] = ()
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
        try:
            files.check_writable(path)
        except InputError as error:
            raise InputError(f"{option}: {error}") from error
        if lexists(path) and not force:
            raise InputError(f"{option}: {path} exists; choose another name, or add --force to replace it")


def check_profile(name: str | None) -> None:
    if name is not None:
        from hockey.game.profile import Profile

        check_outputs({"--profile": Profile(name).path}, force=True)


def write_outputs(recording: "Recording", record: Path | None, events: Path | None) -> None:
    if record:
        recording.save(record)
        print(f"Wrote {record}", file=sys.stderr)
    if events:
        from hockey.game.log_csv import write_log
        from hockey.game.recording.logbook import games

        write_log(events, games(recording))
        print(f"Wrote {events}", file=sys.stderr)
