"""Refuse what no game could have recorded, before it reaches the physics or the screen. Each raises ValueError."""

from itertools import chain
from math import isfinite

from hockey import predict
from hockey.defense import Decision, Settings, offsets
from hockey.defense.mind import Design
from hockey.game.recording.stretch import CHUNK, Stretch, require
from hockey.sim import Event, Puck, Skill, State
from hockey.sim.zones import ZONES

_FAR = 1000.0  # feet, or feet per second
_ANYWHERE = 1e7  # a pass may be aimed far off the ice


def check_settings(settings: Settings | None) -> None:
    """A recording holds its rules. It may not send the reader to some other file for them."""
    if settings is None:
        return
    require(settings.predictor in (*predict.NAMES, "none"), f"unknown predictor {settings.predictor!r}")
    if isinstance(settings.rules, str):
        require(settings.rules in offsets.TABLES, "the rules are not in the recording")


def check_skill(skill: Skill) -> None:
    sane = 0 <= skill.reaction <= 10 and 0 < skill.speed <= 10 and 0 <= skill.error <= 100
    require(sane, "the skills are impossible")


def check_stretch(stretch: Stretch) -> None:
    require(len(stretch.chunks) == stretch.ticks // CHUNK + 1, "chunks are missing")
    require(all(isfinite(board.clock) for board in stretch.scoreboards or ()), "the clock is not a number")
    check_state(stretch.start)
    for event in stretch.events:
        require(0 <= event.tick <= stretch.ticks, "an event is outside its stretch")
        _check_event(event, stretch.start)
    for read in stretch.reads:
        require(0 <= read.tick <= stretch.ticks and sum(map(abs, read.spot)) < _FAR, "a read is impossible")
    for tick, puck in stretch.entries:
        require(0 <= tick <= stretch.ticks, "an entry is outside its stretch")
        check_puck(puck, stretch.start)


def check_state(state: State) -> None:
    check_puck(state.puck, state)
    for team in (0, 1):
        goalie = state.goalies[team]
        for index, body in enumerate((goalie, *state.teams[team]), -1):
            if body:
                size = abs(body.x) + abs(body.y) + abs(body.vx) + abs(body.vy) + abs(body.block)
                require((body.team, body.index) == (team, index) and size < _FAR, "a skater is impossible")
    for event in state.events:
        _check_event(event, state)


def check_decision(decision: Decision, design: Design, skaters: int) -> None:
    numbers = decision.distance, decision.heat, decision.offset, decision.gap, *decision.measured
    numbers += tuple(chain(*decision.plan or (), decision.guarded or ()))
    named = 0 <= decision.zone <= len(ZONES) and decision.expected in (None, "S", "P")
    challenger_plays, paths_fit = -1 <= decision.challenger < skaters, len(decision.paths) <= skaters
    require(
        named and challenger_plays and paths_fit and sum(map(abs, numbers)) < _ANYWHERE,
        "a decision is impossible",
    )
    fits = design.rules is None or len(decision.inputs) == len(design.rules.inputs)
    require(fits, "a decision does not fit its rules")


def check_puck(puck: Puck, state: State) -> None:
    size = abs(puck.x) + abs(puck.y) + abs(puck.vx) + abs(puck.vy) + abs(puck.windup)
    require(size < _FAR and _plays(puck.team, puck.carrier, state), "the puck is impossible")


def _check_event(event: Event, state: State) -> None:
    size = sum(map(abs, (event.x, event.y, *(event.to or ()))))
    people = None if event.skater == -1 else event.skater, event.receiver
    known = all(_plays(event.team, each, state) for each in people)
    require(size < _ANYWHERE and known, "an event is impossible")


def _plays(team: int, index: int | None, state: State) -> bool:
    return team in (0, 1) and (index is None or 0 <= index < len(state.teams[team]))
