"""`hockey replay`: view, check or export a recording."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hockey.cli import options
from hockey.cli.output import Json, print_json, progress
from hockey.errors import InputError

if TYPE_CHECKING:
    from hockey.defense import Recipe
    from hockey.game.recording import Recording, Stretch


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording, as --record writes it.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Re-simulate it; if a tick differs, name it and exit with 1.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a .png, .gif or .mp4; needs no display.")
    ] = None,
    start: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="Where the export starts; a .png shows this."),
    ] = None,
    end: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Where the export ends.")
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="DEFENSE", help="Show the same attacks against this defense, as ghosts."),
    ] = None,
    force: options.Force = False,
    json: Json = False,
) -> None:
    """View, check or export a recording. With --json, describe it and open no window."""
    from hockey import defense
    from hockey.game import recording as recordings
    from hockey.game import replay

    if not export and (start is not None or end is not None):
        raise InputError("--start and --end go with --export")
    options.check_outputs({"--export": export}, force, (file,))
    recording = recordings.load(file)
    recipe = defense.load(against) if against else None
    if recipe and not json:
        replay.what_if(recording, 0, recipe)  # what cannot be played again is refused before the window opens
    difference = replay.verify(recording, lambda each: progress(each, "Verifying")) if verify else None
    if export:
        from hockey.view.export import export as write

        write(
            recording,
            export,
            recipe,
            start,
            end,
            force=force,
            progress=lambda each: progress(each, "Drawing"),
        )
        print(f"Wrote {export}", file=sys.stderr)
    if json:
        checked = {"verified": difference is None, "difference": difference} if verify else {}
        print_json({**checked, **_describe(recording, recipe)})
    elif difference:
        print(f"{file}: differs at {difference}")
    elif verify:
        print(f"{file}: verified: all {sum(each.ticks for each in recording.stretches):,} ticks are the same")
    elif not export:
        from hockey.view.app import watch

        watch(recording, recipe)
    if difference:
        raise typer.Exit(1)


def _ending(stretch: "Stretch") -> dict[str, Any]:
    return {"call": stretch.call, "ticks": stretch.ticks, "verdict": stretch.verdict}


def _describe(recording: "Recording", against: "Recipe | None") -> dict[str, Any]:
    from hockey.game.replay import what_if

    stretches = [{"title": each.title, **_ending(each)} for each in recording.stretches]
    if against:
        for number in progress(range(len(stretches)), f"Against {against.name}"):
            ghost = what_if(recording, number, against).stretches[0]
            stretches[number]["against"] = _ending(ghost)
    return {
        "goals": sum(each.call == "goal" for each in recording.stretches),
        "ticks": sum(each.ticks for each in recording.stretches),
        "cut_short": recording.cut_short,
        "stretches": stretches,
    }
