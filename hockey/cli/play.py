"""`hockey play`: the window."""

import os
import re
import sys
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Seed
from hockey.errors import InputError


def command(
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
    players: Annotated[int, typer.Option(min=1, max=2, help="People who play; 2 skips the menu.")] = 1,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The window's size, such as 1920x1080.")
    ] = None,
    record: options.Record = None,
    force: options.Force = False,
) -> None:
    """Open the game: play, or watch a scripted play."""
    from hockey import defense as defenses
    from hockey.game import scenarios
    from hockey.game.difficulty import Difficulty
    from hockey.game.session import Session
    from hockey.view import app
    from hockey.view.drill import Rivals

    pixels = _pixels(size) if size else None
    play = scenarios.load_play(scenario or "drill") if scenario or style or players > 1 else None
    level, offense = Difficulty(difficulty, target, seed), options.styled(style)
    memory = options.pretrained(pretrain, defenses.load(defense, offset, predictor), profile)
    session = Session(defense, offset, predictor, seed=seed, profile=profile, memory=memory)
    read = [str(each) for each in (*session.recipe.sources, scenario, pretrain, style) if each]
    options.check_outputs({"--record": record}, force, tuple(read))
    # An hour of play should not end in finding that it cannot be saved.
    if record and not os.access(next(each for each in record.absolute().parents if each.exists()), os.W_OK):
        raise InputError(f"--record: {record}: its folder cannot be written to")
    try:
        app.play(Rivals(session, (defense, offset, predictor), level), play, players, pixels, offense)
    except app.NoDisplay as error:
        from hockey.cli.tour import tour

        print(f"{error}, so here are the scripted plays against each defense.", file=sys.stderr)
        tour(as_json=False)
    finally:
        if record and len(recording := session.recording()):
            recording.save(record)
            print(f"Wrote {record}", file=sys.stderr)
        elif record:
            print(f"No attack was played, so {record} was not written.", file=sys.stderr)
    if session.error:
        print(session.error, file=sys.stderr)


def _pixels(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,5})\s*[xX×,*]\s*(\d{1,5})\s*", size)
    if not match or not (640 <= int(match[1]) <= 7680 and 360 <= int(match[2]) <= 4320):
        raise InputError(f'--size: "{size}" is not a size from 640x360 to 7680x4320')
    return int(match[1]), int(match[2])
