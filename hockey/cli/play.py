"""`hockey play`: the window."""

import re
import sys
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Seed
from hockey.errors import InputError


def command(
    context: typer.Context,
    scenario: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO]", help="A built-in name or a TOML file. Without it, the menu."),
    ] = None,
    defense: options.Defense = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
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
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The window's size, such as 1920x1080.")
    ] = None,
    record: options.Record = None,
    events: options.Events = None,
    force: options.Force = False,
) -> None:
    """Open the game: play or watch a drill or a match. --defense is the one that you face."""
    from hockey import defense as defenses
    from hockey.cli import matches
    from hockey.game import scenarios
    from hockey.game.difficulty import Difficulty
    from hockey.game.match.matchup import Matchup
    from hockey.game.recording.match_session import MatchSetup
    from hockey.game.session import Session
    from hockey.view import app
    from hockey.view.screens.drill import Rivals

    pixels = _pixels(size) if size else None
    for_match = versus or not players or minutes is not None
    name = scenario or ("3v3" if for_match else "drill")
    found = scenarios.load(name) if scenario or style or for_match or players > 1 else None
    if for_match and not isinstance(found, Matchup):
        raise InputError(f"--versus, --minutes and --players 0 go with a match, and {name} is a play")
    play = matches.for_people(context, name, found, players, versus) if isinstance(found, Matchup) else found
    level, offense = Difficulty(difficulty, target, seed), options.styled(style)
    memory = options.pretrained(pretrain, defenses.load(defense, offset, predictor), profile)
    session = Session(defense, offset, predictor, seed=seed, profile=profile, memory=memory)
    read = (*session.recipe.sources, scenario, pretrain, style)
    options.check_outputs({"--record": record, "--events": events}, force, read)
    options.check_profile(profile)
    rivals = Rivals(session, (defense, offset, predictor), level)
    try:
        app.play(rivals, play, players, pixels, offense)
    except app.NoDisplay as error:
        from hockey.cli.tour import tour

        if isinstance(play, MatchSetup):
            print(f"{error}, so the AI plays both teams.", file=sys.stderr)
            outputs, record, events = (record, events), None, None  # the match writes them itself
            matches.run(play, *outputs, as_json=False)
        else:
            print(f"{error}, so here are the scripted plays against each defense.", file=sys.stderr)
            tour()
    finally:
        if len(recording := rivals.recording()):
            options.write_outputs(recording, record, events)
        else:
            for path in filter(None, (record, events)):
                print(f"No attack was played, so {path} was not written.", file=sys.stderr)
    if session.error:
        print(session.error, file=sys.stderr)


def _pixels(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×,*]\s*(\d{1,5})\s*", size)
    if not match or not (640 <= int(match[1]) <= 7680 and 360 <= int(match[2]) <= 4320):
        raise InputError(f'--size: "{size}" is not a size from 640x360 to 7680x4320')
    return int(match[1]), int(match[2])
