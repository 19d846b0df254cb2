"""`hockey run`: play scenarios with no window."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from math import ceil
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, Seed, progress
from hockey.errors import InputError

if TYPE_CHECKING:
    from hockey.game.drill import Drill
    from hockey.game.match import Match
    from hockey.game.session import Session
    from hockey.offense.player import Player
    from hockey.offense.scripted.play import Play

ROUNDS = 20  # attacks with each play, by default: enough to see the defense catch on
MOST_ATTACKS, MOST_MINUTES = 1_000_000, 100_000


def command(
    context: typer.Context,
    scenarios: Annotated[
        list[str],
        typer.Argument(
            metavar="SCENARIO...", help="Built-in names or TOML files: one match, or plays that take turns."
        ),
    ],
    defense: options.Defense = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
    attacker: options.Attacker = None,
    attacks: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_ATTACKS, metavar="N", help=f"Attacks in all; by default {ROUNDS} a play."
        ),
    ] = None,
    minutes: Annotated[float | None, typer.Option(metavar="M", help="Play for this much game time.")] = None,
    seed: Seed = 0,
    difficulty: options.Difficulty = "normal",
    target: options.Target = None,
    pretrain: options.Pretrain = None,
    style: options.Style = None,
    profile: options.Profile = None,
    record: options.Record = None,
    events: options.Events = None,
    force: options.Force = False,
    json: Json = False,
) -> None:
    """Play scenarios with no window. The defense, the home team's in a match, keeps its memory throughout."""
    from hockey.cli import sessions
    from hockey.game import scenarios as library
    from hockey.game.match.matchup import Matchup

    found = [library.load(scenario) for scenario in scenarios]
    plays = [each for each in found if not isinstance(each, Matchup)]
    matchup = next((each for each in found if isinstance(each, Matchup)), None)
    if matchup and len(found) > 1:
        raise InputError(f'"{matchup.name}" is a match: run it by itself')
    if matchup and attacks is not None:
        raise InputError(f"--attacks: goes with a play, and {scenarios[0]} is a match")
    if attacks is not None and minutes is not None:
        raise InputError("--attacks and --minutes: give one or the other")
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"--minutes: must be above 0 and at most {MOST_MINUTES:,}, not {minutes:g}")
    session, player, matchup = sessions.prepare(
        context, scenarios, matchup, team=0, watched=record is not None
    )
    for scenario, play in zip(scenarios, plays, strict=False):
        if not (play.scripted or player):
            print(f"{scenario}: no attacker has any steps; `hockey play` takes the keyboard", file=sys.stderr)
    if matchup:
        play_out(session, match_turns(session.open_match(matchup, (None, player), team=0)), None, json)
    else:
        play_out(session, _drill_turns(session.drill, plays, attacks, minutes), player, json)


def play_out(
    session: "Session", turns: "Iterable[Play | None]", player: "Player | None", as_json: bool
) -> None:
    """Whatever stops it early, the score so far is printed."""
    from hockey.cli.results import print_score
    from hockey.cli.sessions import keeping

    cut_short = True
    try:
        with keeping(session), _put_off_while_writing(session) as put_off:
            for play in turns:
                session.attack(play, player)
                if put_off:
                    raise KeyboardInterrupt
                if error := session.outputs.error:
                    raise InputError(error)
        cut_short = False
    finally:
        if session.match.ticks if session.match else session.drill.attacks:
            print_score(session, as_json, cut_short)
    if session.error:
        raise InputError(session.error)


@contextmanager
def _put_off_while_writing(session: "Session") -> Iterator[list[int]]:
    """Yield the signals that have been put off, so that the score, files and profile all end at one whistle."""
    put_off: list[int] = []

    def stop(number: int, _: object) -> None:
        if put_off or not session.writing:  # a second one gets out of a user's class that hangs
            raise KeyboardInterrupt
        put_off.append(number)

    stopping = [each for each in signal.Signals if signal.getsignal(each) is signal.default_int_handler]
    for each in stopping:
        signal.signal(each, stop)
    try:
        yield put_off
    finally:
        for each in stopping:
            signal.signal(each, signal.default_int_handler)


def match_turns(match: "Match") -> Iterator[None]:
    """One for each face-off."""
    from hockey.sim.figures import TICK_RATE

    minutes = ceil(match.matchup.minutes)
    for minute in progress(range(1, minutes + 1), "Playing"):
        while not match.over and (minute == minutes or match.ticks < minute * 60 * TICK_RATE):
            yield


def _drill_turns(
    drill: "Drill", plays: "list[Play]", attacks: int | None, minutes: float | None
) -> "Iterator[Play]":
    """An attack that is under way when the minutes run out is played to its end."""
    from hockey.sim.figures import TICK_RATE

    turns, ticks = cycle(plays), 0
    if minutes is None:
        for _ in progress(range(attacks or ROUNDS * len(plays)), "Attacking"):
            yield next(turns)
        return
    for second in progress(range(1, ceil(minutes * 60) + 1), "Attacking"):
        while ticks < min(second, minutes * 60) * TICK_RATE:
            yield next(turns)
            ticks += drill.attacks[-1].ticks
