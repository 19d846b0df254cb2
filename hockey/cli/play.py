"""`hockey play`: the window."""

import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Seed
from hockey.errors import InputError

if TYPE_CHECKING:
    from hockey.game.session import Session
    from hockey.view.window import Window

# Options that only a drill or a match takes: each round of a ladder sets its own.
_WORKBENCH = (
    *("defense", "offset", "predictor", "attacker", "difficulty", "target", "pretrain", "style"),
    *("players", "versus", "minutes"),
)


def command(
    context: typer.Context,
    scenario: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO]",
            help="A built-in name such as ladder, a TOML file, or a folder. Without it, the menu.",
        ),
    ] = None,
    defense: options.Defense = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
    attacker: options.Attacker = None,
    difficulty: options.Difficulty = "normal",
    target: options.Target = None,
    pretrain: options.Pretrain = None,
    style: options.Style = None,
    profile: options.Profile = None,
    seed: Seed = 0,
    players: Annotated[
        int, typer.Option(min=0, max=2, help="People who play; 2 skips the menu, and 0 watches a match.")
    ] = 1,
    versus: Annotated[
        bool, typer.Option("--versus", help="Two people, against each other in a match.")
    ] = False,
    minutes: Annotated[float | None, typer.Option(metavar="M", help="A match's length, in all.")] = None,
    size: options.Size = None,
    record: options.Record = None,
    events: options.Events = None,
    force: options.Force = False,
) -> None:
    """Open the game: climb the ladder, or play or watch a drill or a match. --defense is the one that you face."""
    from hockey.cli import run, sessions
    from hockey.game import scenarios
    from hockey.game.ladder import rounds
    from hockey.game.match.matchup import Matchup
    from hockey.view import app
    from hockey.view.screens.live import Fixture

    window_size = pixels(size) if size else None
    asked = [
        name for name in _WORKBENCH if getattr(context.get_parameter_source(name), "name", "") != "DEFAULT"
    ]
    if scenario and rounds.is_ladder(scenario):
        if asked:
            raise InputError(
                f"--{asked[0]}: goes with a drill or a match; on a ladder, each round's file decides"
            )
        ladder = rounds.load(scenario)
        session = sessions.prepare(context, rounds.sources(scenario), None, 1, watched=True).session
        return _run(app.open_game(session, ladder, window_size), session)
    for_match = versus or not players or minutes is not None
    name = scenario or ("3v3" if for_match else "drill")
    found = scenarios.load(name) if scenario or style or attacker or for_match or players > 1 else None
    matchup = found if isinstance(found, Matchup) else None
    if for_match and not matchup:
        raise InputError(f"--versus, --minutes and --players 0 go with a match, and {name} is a play")
    if versus and (attacker or not players):
        raise InputError(f"--versus and {'--attacker' if attacker else '--players 0'}: give one or the other")
    people = (1, 1) if versus else (players, 0)
    if matchup and people[0] > matchup.home.skaters:
        raise InputError(f"--players: the home team of {name} has only one skater")
    team = int(any(people))  # people play at home, and --defense is the one that they face
    session, player, matchup = sessions.prepare(context, [name], matchup, team, watched=True)
    fixture = Fixture(matchup or found, people, player, team, seed) if found else None
    try:
        window = app.open_game(session, fixture, window_size, workbench=bool(asked))
    except app.NoDisplay as error:
        if matchup:
            print(f"{error}, so the AI plays both teams.", file=sys.stderr)
            return run.play_out(
                session, run.match_turns(session.open_match(matchup, (None, player), team)), None, False
            )
        from hockey.cli.tour import tour

        print(f"{error}, so here are the scripted plays against each defense.", file=sys.stderr)
        with sessions.keeping(session):
            return tour()
    _run(window, session)


def _run(window: "Window", session: "Session") -> None:
    from hockey.cli import sessions

    try:
        with sessions.keeping(session):
            window.run()
    except BaseException:  # the score was on the screen, which has gone
        from hockey.cli.results import print_score

        print_score(session)
        raise
    if session.error:
        print(session.error, file=sys.stderr)


def pixels(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×,*]\s*(\d{1,5})\s*", size)
    if not match or not (640 <= int(match[1]) <= 7680 and 360 <= int(match[2]) <= 4320):
        raise InputError(f'--size: "{size}" is not a size from 640x360 to 7680x4320')
    return int(match[1]), int(match[2])
