"""What `hockey run` and `hockey play` share: from their options to a session, and from that to its files."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import typer
from msgspec.structs import replace

from hockey import defense as defenses
from hockey.cli import options
from hockey.errors import InputError
from hockey.game import players
from hockey.game.difficulty import Difficulty
from hockey.game.match.matchup import Matchup
from hockey.game.profile import Profile
from hockey.game.session import Outputs, Session
from hockey.offense.player import Own, Player


class Prepared(NamedTuple):
    session: Session
    attacker: Player | None  # of a drill, or of the away team
    matchup: Matchup | None  # as the options have changed it


def prepare(
    context: typer.Context, scenarios: Sequence[str], matchup: Matchup | None, team: int, watched: bool
) -> Prepared:
    """Check a command's options, and refuse before any play what could not be written. --defense goes to `team`."""
    given = context.params
    defense, style, pretrain, profile = given["defense"], given["style"], given["pretrain"], given["profile"]
    if given["attacker"] and style:
        raise InputError("--attacker and --style: each says who attacks; give one or the other")
    if pretrain and profile is not None:
        raise InputError("--pretrain and --profile: each sets the defense's memory; give one or the other")
    attacker = players.load(given["attacker"]).build(given["seed"]) if given["attacker"] else None
    read = [*scenarios, pretrain, style, given["attacker"]]
    if style or pretrain:
        from hockey.game.team import load_team
    if matchup:
        matchup = matchup.lasting(given["minutes"], "--minutes")
        read += defenses.load(matchup.teams[1 - team].defense).sources
        if (source := context.get_parameter_source("defense")) and source.name == "DEFAULT":
            defense = matchup.teams[team].defense
        if style:
            matchup = replace(matchup, away=replace(matchup.away, style=load_team(style).style()))
    elif style:
        attacker = Own(load_team(style).attacker())
    recipe = defenses.load(defense, given["offset"], given["predictor"])
    if team and matchup and recipe.whole_team and (attacker or given.get("versus")):
        raise InputError(f"{recipe.name} plays the away team by itself, so nobody else can")
    record, events = given["record"], given["events"]
    session = Session(
        defense,
        given["offset"],
        given["predictor"],
        seed=given["seed"],
        difficulty=Difficulty(given["difficulty"], given["target"], given["seed"]),
        profile=profile,
        memory=load_team(pretrain).memory(recipe) if pretrain else None,
        outputs=Outputs(record, events, given["force"]),
        watched=watched,
    )
    options.check_outputs({"--record": record, "--events": events}, given["force"], [*read, *recipe.sources])
    if profile is not None:
        options.check_outputs({"--profile": Profile(profile).path}, force=True)
    return Prepared(session, attacker, matchup)


@contextmanager
def keeping(session: Session) -> Iterator[None]:
    """Close the session's files, however the block ends, and say what they hold."""
    complete = False
    try:
        yield
        complete = True
    finally:
        session.outputs.close(complete)
        for file in session.outputs.named:
            if file.entries:
                short = "" if complete and not file.error else f", cut short after whistle {file.entries:,}"
                print(f"Wrote {file.path}{short}", file=sys.stderr)
            elif not file.error:
                print(f"No attack was played, so {file.path} was not written.", file=sys.stderr)
