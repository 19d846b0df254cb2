"""`hockey scout`: tendencies, predictability and desirable moves from real or simulated games."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, print_result, progress
from hockey.errors import InputError

REPORT = Path("scout.html")


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Event logs in a Big Data Cup layout, recordings, or folders of them."
        ),
    ],
    team: Annotated[str | None, typer.Option(help="Only this team: its name, or a part of it.")] = None,
    player: Annotated[
        str | None, typer.Option(help="Only this player: a name, a part of it, or a number.")
    ] = None,
    strength: Annotated[
        str | None,
        typer.Option(
            help="Only even, power-play, short-handed or goalie-pulled; or all, to pool them.",
            show_default="each apart",
        ),
    ] = None,
    report: Annotated[Path, typer.Option(help="Where to write the HTML report.")] = REPORT,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no HTML report.")] = False,
    csv: Annotated[Path | None, typer.Option(help="Write each team's habits by zone as CSV.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the team chosen by --team as JSON.")] = None,
    variant: Annotated[
        str, typer.Option(help="How to mine moves: F or NF, then S or D, then 1 or 2.")
    ] = "FS2",
    force: Annotated[bool, typer.Option("--force", help="Let --csv and --save replace a file.")] = False,
    json: Json = False,
) -> None:
    """Find teams' habits, how predictable they are, and what scores."""
    from hockey import lab

    page, kept = None if no_report else report, {"--csv": csv, "--save": save}
    options.check_outputs({"--report": page, **kept}, True, files)
    # A report is replaced each time, so it must not be mistaken for anything else.
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report: {page} should end in .html")
    options.check_outputs(kept, force)
    result = lab.scout(files, team, player=player, strength=strength, variant=variant, progress=progress)
    options.check_outputs(kept, force, result.files)  # those in folders too
    if save:
        result.team().save(save, force)
    if csv:
        result.save_csv(csv, force)
    if page:
        result.save_report(page, progress)
    print_result(result, json)
    if len(result.sections) > 1 and not json:
        print("The report has the other strengths in full; --strength prints one of them, or all together.")
    for path in filter(None, (page, csv, save)):
        print(f"Wrote {path}", file=sys.stderr)
