"""`hockey run`: play scenarios with no window."""

import sys
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, Seed, print_json, print_table, progress
from hockey.errors import InputError

if TYPE_CHECKING:
    from hockey.game.difficulty import Difficulty
    from hockey.game.drill import Drill
    from hockey.game.session import Session
    from hockey.offense.scripted.play import Play
    from hockey.sim import Controller

ROUNDS = 20  # attacks with each play, by default: enough to see the defense catch on
MOST_ATTACKS, MOST_MINUTES = 1_000_000, 100_000
SHOWN_CHANGES = 5
KEPT_ATTACKS, KEPT_MINUTES = 20_000, 1500  # what is kept in memory for --record, --events and --profile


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
    from hockey import defense as defenses
    from hockey.game import lineup
    from hockey.game import scenarios as library
    from hockey.game.difficulty import Difficulty
    from hockey.game.drill import Drill
    from hockey.game.match.matchup import Matchup

    found = [library.load(scenario) for scenario in scenarios]
    if matchup := next((each for each in found if isinstance(each, Matchup)), None):
        from hockey.cli import matches

        if len(found) > 1:
            raise InputError(f'"{matchup.name}" is a match: run it by itself')
        setup = matches.prepare(context, scenarios[0], matchup, team=0)
        return matches.run(setup, record, events, json)
    kept = bool(record or events) or profile is not None
    _check_length(attacks, minutes, kept)
    plays = [each for each in found if not isinstance(each, Matchup)]
    recipe = defenses.load(defense, offset, predictor)
    level, memory = Difficulty(difficulty, target, seed), options.pretrained(pretrain, recipe, profile)
    offense = options.styled(style)
    read = (*recipe.sources, *scenarios, pretrain, style)
    options.check_outputs({"--record": record, "--events": events}, force, read)
    options.check_profile(profile)
    for scenario, play in zip(scenarios, plays, strict=True):
        if not (play.scripted or offense):
            print(f"{scenario}: no attacker has any steps; `hockey play` takes the keyboard", file=sys.stderr)
    attacks = attacks or ROUNDS * len(plays)
    problem = None
    if kept:
        from hockey.game.session import Session

        session = Session(defense, offset, predictor, seed=seed, profile=profile, memory=memory)
        drill = session.drill
        _play(_attack(session, drill, level, offense), drill, plays, attacks, minutes)
        options.write_outputs(session.recording(), record, events)
        problem = session.error
    else:
        drill = Drill(lineup.build(recipe, memory), seed)
        _play(_attack(drill, drill, level, offense), drill, plays, attacks, minutes)
    if json:
        print_json(drill.summary() | ({} if level.name == "normal" else {"difficulty": level.summary()}))
    else:
        _print_drill(drill, recipe.name)
        _print_difficulty(level)
    if problem:
        raise InputError(problem)


def _check_length(attacks: int | None, minutes: float | None, kept: bool) -> None:
    if attacks is not None and minutes is not None:
        raise InputError("--attacks and --minutes: give one or the other")
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"--minutes: must be above 0 and at most {MOST_MINUTES:,}, not {minutes:g}")
    if kept and ((attacks or 0) > KEPT_ATTACKS or (minutes or 0) > KEPT_MINUTES):
        raise InputError(
            f"--record, --events and --profile hold at most {KEPT_ATTACKS:,} attacks "
            f"or {KEPT_MINUTES:,} minutes: split the run"
        )


def _attack(
    host: "Drill | Session", drill: "Drill", difficulty: "Difficulty", offense: "Controller | None"
) -> "Callable[[Play], None]":
    def attack(play: "Play") -> None:
        host.skills = difficulty.skills()
        host.attack(play, offense)
        difficulty.learn(drill.attacks[-1])

    return attack


def _print_difficulty(difficulty: "Difficulty") -> None:
    from hockey.game.difficulty import describe_change

    if changes := difficulty.adjustments:
        print("\nThe difficulty's last changes (--json has all; 0 is normal):")
        for number in range(max(len(changes) - SHOWN_CHANGES, 0), len(changes)):
            print(f"After attack {number + 1}. {changes[number].headline}.")
        print(f"In all: {describe_change(0, difficulty.level)}.")


def _play(
    attack: "Callable[[Play], object]",
    drill: "Drill",
    plays: "list[Play]",
    attacks: int,
    minutes: float | None,
) -> None:
    """An attack that is under way when the minutes run out is played to its end."""
    from math import ceil

    from hockey.sim.figures import TICK_RATE

    turns, ticks = cycle(plays), 0
    if minutes is None:
        for _ in progress(range(attacks), "Attacking"):
            attack(next(turns))
        return
    for second in progress(range(1, ceil(minutes * 60) + 1), "Attacking"):
        while ticks < min(second, minutes * 60) * TICK_RATE:
            attack(next(turns))
            ticks += drill.attacks[-1].ticks


def _print_drill(drill: "Drill", defense: str) -> None:
    from hockey.sim.figures import DT
    from hockey.sim.referee import OUTCOMES

    by_play: dict[str, list[str]] = {}
    for attack in drill.attacks:
        by_play.setdefault(attack.play, []).append(attack.outcome)
    every = [attack.outcome for attack in drill.attacks]
    shown = [outcome for outcome in OUTCOMES if outcome == "goal" or outcome in every]
    rows = []
    for name, outcomes in [*by_play.items(), *([("All", every)] if len(by_play) > 1 else [])]:
        counts, half = Counter(outcomes), (len(outcomes) + 1) // 2
        trend = f"{outcomes[:half].count('goal')}, {outcomes[half:].count('goal')}"
        rows.append([name, len(outcomes), *(counts[outcome] for outcome in shown), trend])
    print_table(f"Against {defense}", ["Play", "Attacks", *map(str.capitalize, shown), "Goals by half"], rows)
    seconds = sum(attack.ticks for attack in drill.attacks) * DT
    print(
        f"Scored on {drill.goals:,} of {len(every):,} ({drill.goals / len(every):.0%}) in {seconds:,.0f} s of play. "
        f"Seed {drill.seed}, checksum {drill.checksum:08x}."
    )
