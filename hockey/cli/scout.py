"""`hockey scout`: tendencies, predictability and desirable moves from real or simulated games."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, print_json, print_table, progress
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.lab.scouting import Findings, Scouting

REPORT = Path("scout.html")
ZONE_COLUMNS = ["team", "zone", "name", "shots", "passes", "goals", "completed", "usual_target"]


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
    from msgspec.structs import astuple

    from hockey import tables
    from hockey.game.attacks import VARIANTS
    from hockey.game.log import sources
    from hockey.game.log.strength import ALL, find_strength
    from hockey.lab import scouting

    if variant.upper() not in VARIANTS:
        raise InputError(f'--variant: unknown "{variant}": choose {listing(VARIANTS, "or")}')
    chosen = find_strength(strength) if strength is not None else ALL
    pooled = strength is not None and chosen == ALL
    page, kept = None if no_report else report, {"--csv": csv, "--save": save}
    options.check_outputs({"--report": page, **kept}, True, files)
    # A report is replaced each time, so it must not be mistaken for anything else.
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report: {page} should end in .html")
    options.check_outputs(kept, force)
    games, read = sources.gather(files, lambda paths: progress(paths, "Reading"))
    options.check_outputs(kept, force, read)  # those in folders too
    notes = scouting.observe(games, team, lambda games: progress(games, "Scouting"), player, chosen)
    active = [each.name for each in notes if each.actions]
    if save and len(active) > 1:
        raise InputError(f"--save: choose one team with --team: {listing(active[:40], 'or')}")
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

        names = [path.name for path in read]
        write_scouting(report, result, names, pooled, lambda teams: progress(teams, "Drawing"))
    if json:
        print_json(result)
    else:
        _print_summary(result, pooled)
    for path in filter(None, (page, csv, save)):
        print(f"Wrote {path}", file=sys.stderr)


def _print_summary(result: "Scouting", pooled: bool) -> None:
    sections = result.sections(pooled)
    whose = f" of {result.player}" if result.player else ""
    print(f"Offensive-zone shots and passes{whose} in {result.games:,} game{'s' * (result.games != 1)}")
    print(f"{result.left_out}\n" if result.left_out else "")
    for title in sections:
        _print_teams(result, title, pooled)
    busiest = max(sections, key=lambda title: sections[title].actions)
    _print_findings(sections[busiest], busiest)
    if len(sections) > 1:
        print("The report has the other strengths in full; --strength prints one of them, or all together.")


def _print_teams(result: "Scouting", title: str, pooled: bool) -> None:
    compared = ("always_pass", "combined", "situational")
    rows = []
    for team in [*result.teams, result] if len(result.teams) > 1 else result.teams:
        if part := team.sections(pooled).get(title):
            accuracies = (f"{part.predictors[name].accuracy:.1%}" for name in compared)
            rows.append([team.team or "All", team.games, part.actions, part.shots, part.goals, *accuracies])
    predictors = (name.replace("_", " ").capitalize() for name in compared)
    print_table(title, ["Team", "Games", "Actions", "Shots", "Goals", *predictors], rows)


def _print_findings(result: "Findings", title: str) -> None:
    print_table(
        f"{title}: shot or pass, predicted before it is learned",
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
        f"{title}: habits by zone",
        ["Zone", "Shots", "Goals", "Passes", "Completed", "Top outlet"],
        ([z.name, z.shots, z.goals, z.passes, z.completed, z.usual_target or "-"] for z in result.zones),
    )
    for tip in result.tips:
        print(f"Tip: {tip.text}.")
    if not result.tips:
        print("No tip: no way of scoring stands out from chance.")
    for rule in result.rules or ():
        print(f"{rule.text}.")
