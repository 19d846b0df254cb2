"""What `hockey run` and `hockey play` do with a match."""

import sys
from collections.abc import Callable
from math import ceil
from pathlib import Path

import typer
from msgspec.structs import replace

from hockey import defense
from hockey.cli import options
from hockey.cli.output import print_json, print_table, progress
from hockey.errors import InputError, listing
from hockey.game.difficulty import FIXED, Difficulty
from hockey.game.log_csv import write_log
from hockey.game.match import Match, Skills, squads
from hockey.game.match.matchup import Matchup
from hockey.game.recording.match_session import MatchSession, MatchSetup
from hockey.sim.figures import DT, TICK_RATE


def prepare(context: typer.Context, scenario: str, matchup: Matchup, team: int) -> MatchSetup:
    """Check a command's options against a match. --defense and its parts go to `team`."""
    given = context.params
    for name in ("attacks", "target", "profile"):
        if given.get(name) is not None:
            raise InputError(f"--{name}: goes with a play, and {scenario} is a match")
    level = Difficulty(given.get("difficulty") or "normal")
    if level.steers:
        raise InputError(f"--difficulty: a match takes {listing(FIXED, 'or')}")
    matchup = matchup.lasting(given.get("minutes"), "--minutes")
    if style := given.get("style"):
        from hockey.game.team import load_team

        matchup = replace(matchup, away=replace(matchup.away, style=load_team(style).style()))
    source = context.get_parameter_source("defense")
    name = given["defense"] if source and source.name != "DEFAULT" else matchup.teams[team].defense
    chosen = defense.load(name, given["offset"], given["predictor"])
    setup = MatchSetup.of(matchup, *((None, chosen) if team else (chosen, None)))
    outputs = {f"--{key}": Path(given[key]) for key in ("record", "events") if given.get(key)}
    read = (*setup.recipes[0].sources, *setup.recipes[1].sources, scenario, given.get("pretrain"), style)
    options.check_outputs(outputs, given["force"], read)
    memory = options.pretrained(given.get("pretrain"), chosen)
    setup = replace(setup, memories=(None, memory) if team else (memory, None))
    return replace(setup, seed=given["seed"], skills=Skills.against(level.skills()))


def for_people(
    context: typer.Context, scenario: str, matchup: Matchup, players: int, versus: bool
) -> MatchSetup:
    """People play at home, and --defense is the one that they face."""
    if versus and not players:
        raise InputError("--versus and --players 0: give one or the other")
    people = (1, 1) if versus else (players, 0)
    if people[0] > matchup.home.skaters:
        raise InputError(f"--players: the home team of {scenario} has only one skater")
    return replace(prepare(context, scenario, matchup, team=int(any(people))), people=people)


def run(setup: MatchSetup, record: Path | None, events: Path | None, as_json: bool) -> None:
    matchup = setup.matchup
    if record:
        session = MatchSession(setup)
        _play(match := session.match, session.play_stretch)
        session.recording().save(record)
        print(f"Wrote {record}", file=sys.stderr)
    else:
        match = Match(matchup, squads(matchup, *setup.recipes, setup.memories), setup.seed, setup.skills)
        _play(match, lambda: match.finish(match.begin()))
    if events:
        write_log(events, [match.game])
        print(f"Wrote {events}", file=sys.stderr)
    if as_json:
        print_json(match.summary())
    else:
        _print(match, setup)


def _play(match: Match, stretch: Callable[[], None]) -> None:
    minutes = ceil(match.matchup.minutes)
    for minute in progress(range(1, minutes + 1), "Playing"):
        while not match.over and (minute == minutes or match.ticks < minute * 60 * TICK_RATE):
            stretch()


def _print(match: Match, setup: MatchSetup) -> None:
    rows = [["Defense", *(recipe.name for recipe in setup.recipes)], *match.rows()]
    print_table(match.matchup.name, ["", match.game.home, match.game.away], rows)
    print(
        f"{match.result}{match.ending}, in {match.ticks * DT:,.0f} s of play. "
        f"Seed {match.seed}, checksum {match.checksum:08x}."
    )
