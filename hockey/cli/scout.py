"""`hockey scout`: tendencies, predictability and desirable moves from real or simulated games."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, print_json, print_table, progress
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.game.log import Game
    from hockey.lab.scouting import Scouting

REPORT = Path("scout.html")
ZONE_COLUMNS = ["team", "zone", "name", "shots", "passes", "goals", "completed", "usual_target"]


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Recordings, or event logs in a Big Data Cup layout."),
    ],
    team: Annotated[str | None, typer.Option(help="Only this team: its name, or a part of it.")] = None,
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
    from msgspec.structs import astuple

    from hockey import tables
    from hockey.game.attacks import VARIANTS
    from hockey.lab import scouting

    if variant.upper() not in VARIANTS:
        raise InputError(f'--variant: unknown "{variant}": choose {listing(VARIANTS, "or")}')
    page, kept = None if no_report else report, {"--csv": csv, "--save": save}
    options.check_outputs({"--report": page, **kept}, True, files)
    # A report is replaced each time, so it must not be mistaken for anything else.
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report: {page} should end in .html")
    options.check_outputs(kept, force)
    games = _read(files)
    notes = scouting.observe(games, team, lambda games: progress(games, "Scouting"))
    if save and len(notes) > 1:
        raise InputError(
            f"--save: choose one team with --team: {listing([n.name for n in notes[:40]], 'or')}"
        )
    played = len(games)
    del games  # a large log's events are most of the memory
    result = scouting.summarize(
        notes, played, VARIANTS[variant.upper()], lambda teams: progress(teams, "Mining")
    )
    if save:
        notes[0].scouted_team().save(save, force)
    if csv:
        tables.write(
            csv, ZONE_COLUMNS, ([t.team, *astuple(zone)] for t in result.teams for zone in t.zones), force
        )
    if page:
        from hockey.lab.scout_report import write_scouting

        write_scouting(
            report, result, [path.name for path in files], lambda teams: progress(teams, "Drawing")
        )
    (print_json if json else _print_summary)(result)
    for path in filter(None, (page, csv, save)):
        print(f"Wrote {path}", file=sys.stderr)


def _read(files: list[Path]) -> "list[Game]":
    """A game that an earlier file already held counts once."""
    games: list[Game] = []
    earlier: dict[tuple[str, str, str], list[Game]] = {}
    for path in progress(files, "Reading"):
        new = [
            game for game in _games(path) if game not in earlier.get((game.date, game.home, game.away), ())
        ]
        for game in new:
            earlier.setdefault((game.date, game.home, game.away), []).append(game)
        games += new
    return games


def _games(path: Path) -> "list[Game]":
    from hockey.game import recording
    from hockey.game.log_csv import read_log
    from hockey.game.recording import logbook

    return logbook.games(recording.load(path)) if recording.is_recording(path) else read_log(path)


def _print_summary(result: "Scouting") -> None:
    compared = ("always_pass", "combined", "situational")
    print_table(
        f"Offensive-zone shots and passes in {result.games:,} game{'s' * (result.games != 1)}",
        [
            "Team",
            "Games",
            "Actions",
            "Shots",
            "Goals",
            *(name.replace("_", " ").capitalize() for name in compared),
        ],
        (
            [
                t.team or "All",
                t.games,
                t.actions,
                t.shots,
                t.goals,
                *(f"{t.predictors[n].accuracy:.1%}" for n in compared),
            ]
            for t in ([*result.teams, result] if len(result.teams) > 1 else result.teams)
        ),
    )
    print_table(
        "Shot or pass, predicted before it is learned",
        ["Predictor", "Actions", "Accuracy", "Answers", "Log loss", "Calibration error"],
        (
            [
                name.replace("_", " "),
                s.actions,
                f"{s.accuracy:.1%}",
                f"{s.coverage:.0%}",
                f"{s.log_loss:.3f}",
                f"{s.calibration_error:.1%}",
            ]
            for name, s in result.predictors.items()
        ),
    )
    print_table(
        "Habits by zone",
        ["Zone", "Shots", "Goals", "Passes", "Completed", "Top outlet"],
        ([z.name, z.shots, z.goals, z.passes, z.completed, z.usual_target or "-"] for z in result.zones),
    )
    for tip in result.tips:
        print(f"Tip: {tip.text}.")
    if not result.tips:
        print("No tip: no way of scoring stands out from chance.")
    for rule in result.rules or ():
        print(f"{rule.text}.")
