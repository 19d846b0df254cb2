"""Turn a recorded attack into a play that retraces it, and save that as TOML."""

from itertools import chain, count, dropwhile, repeat
from math import hypot
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec
from msgspec.structs import replace

from hockey import files
from hockey.errors import InputError
from hockey.game.recording import Recording
from hockey.game.recording.possessions import possessions
from hockey.game.recording.setup import Setup
from hockey.game.replay import standalone
from hockey.game.session.sketch_legs import WINDUP, Tracer, receiver
from hockey.game.session.sketch_luck import reaimed, rehearse, scoring
from hockey.offense.scripted.play import AIMS, Attacker, Defender, Play, Step
from hockey.sim import Event, Intent, Skater, State
from hockey.sim.figures import DT, TICK_RATE

_TOLERANCES = (2.0, 1.0, 1.5, 0.7)  # feet, for `Tracer`; the first gives the fewest steps
_CLOSE = 1.5  # an `_error` that ends the search
_MISSING = 50.0  # feet that an action counts for if it never comes
_ACTIONS = "shot", "pass", "deke", "check", "tipped"
# Seconds that are kept of a match's attack, and ever fewer of any attack until its goal scores again from rest.
_ENDINGS = (8, 4, 2, 0.5)
_RUN_UP = 4.0  # seconds added to its time limit, since a play starts from rest


def trace(recording: Recording, number: int) -> Play:
    """The play that comes closest to an attack (a stretch, from 0). A scripted one is its own play.

    Drafts are rehearsed against the recorded defense; each second draft starts its legs from where the
    passes of the first were really received. The play has the attack's seed or, if a goal needs that, another.
    """
    setup, stretch = standalone(recording, number), recording.stretches[number]
    team = 1 - setup.chosen
    if setup.play and not setup.rosters[team].steered:
        play = replace(setup.play, seed=setup.start.seed)
        return (stretch.call == "goal" and scoring([play], setup)) or play
    if not (attacks := possessions(stretch, team)):
        raise InputError("Your team made no attack to keep before this whistle")
    first, attack = attacks[-1]
    last, turned = first + attack.ticks, team != stretch.flipped
    starts = sorted({max(first, last - round(each * TICK_RATE)) for each in _ENDINGS})
    starts = sorted({first, *starts}) if setup.play else starts
    frames = (recording.frame(recording.starts[number] + tick) for tick in range(starts[0], last + 1))
    seen = [_attacking(frame.state, team, turned) for frame in frames]
    inputs = [each[team] for each, _ in recording.inputs(number)]
    description = f'Traced from an attack that ended as "{attack.outcome}".'
    closest = None
    for start in starts:
        ending = seen[start - starts[0] :]
        states = _from_zero(list(dropwhile(lambda state: state.puck.carrier is None, ending)) or ending)
        base = setup.play if setup.play and start == first else _line_up(states)
        base = replace(base, name="My play", description=description, seed=setup.start.seed)
        drafts = _drafts(base, states, _releases(base, states, inputs[last + 1 - len(states) :]), setup)
        closest = closest or drafts[0]
        if attack.outcome != "goal":
            break
        if kept := scoring(drafts, setup) or scoring(reaimed(drafts[0]), setup):
            return kept
    assert closest
    return closest


def _drafts(base: Play, states: list[State], releases: list[dict[int, Step]], setup: Setup) -> list[Play]:
    """The closest first."""
    errors: dict[Play, float] = {}
    for tolerance in _TOLERANCES:
        catches: list[list[tuple[Skater, int]]] = [[] for _ in releases]
        for _ in range(2):
            attackers = tuple(
                replace(each, steps=tuple(Tracer(states, n, tolerance).steps(releases[n], catches[n])[:1000]))
                for n, each in enumerate(base.attackers)
            )
            play = replace(base, attackers=attackers)
            rehearsal = rehearse(play, setup)
            errors[play] = _error(states, rehearsal)
            catches = [_catches(rehearsal, n) for n in range(len(attackers))]
            if errors[play] < _CLOSE or not any(catches):
                break
        if errors[play] < _CLOSE:
            break
    return sorted(errors, key=errors.__getitem__)


def _attacking(state: State, team: int, turned: bool) -> State:
    """As in a drill: the attackers are team 0, and go toward +x."""

    def shown(thing: Any) -> Any:
        return thing and replace(thing.turned() if turned else thing, team=int(thing.team != team))

    us, them = (tuple(map(shown, state.teams[each])) for each in (team, 1 - team))
    goalies = None, shown(state.goalies[1 - team])
    return State(state.tick, (us, them), goalies, shown(state.puck), tuple(map(shown, state.events)))


def _from_zero(states: list[State]) -> list[State]:
    return [
        replace(state, tick=tick, events=tuple(replace(event, tick=tick) for event in state.events if tick))
        for tick, state in enumerate(states)
    ]


def _line_up(states: list[State]) -> Play:
    (us, them), puck = states[0].teams, states[0].puck
    carrier = min(us, key=lambda me: (me.index != puck.carrier, hypot(me.x - puck.x, me.y - puck.y)))
    return Play(
        tuple(Attacker(str(me.index + 1), (round(me.x, 1), round(me.y, 1)), me is carrier) for me in us),
        goalie=states[0].goalies[1] is not None,
        time_limit=round(len(states) * DT + _RUN_UP),
        defenders=tuple(Defender((round(me.x, 1), round(me.y, 1))) for me in them),
    )


def _releases(play: Play, states: list[State], inputs: list[list[Intent] | None]) -> list[dict[int, Step]]:
    """Each attacker's steps but skating and waiting, by the tick at which the step has to begin."""
    releases: list[dict[int, Step]] = [{} for _ in play.attackers]
    shot = 0  # the tick of the latest
    for event in _actions(states):
        tick, mine = event.tick - 1, releases[event.skater]
        if event.kind == "shot":
            intents = inputs[event.tick]  # the AI's are not kept: where its shot went has to do
            aim = intents[event.skater].shoot if intents else event.to and event.to[1]
            aim, slap, shot = round(aim or 0.0, 1), event.detail == "slap", tick
            named = next((name for name, feet in AIMS.items() if feet == aim), min(max(aim, -10.0), 10.0))
            mine[max(tick - slap * WINDUP, 0)] = Step(shoot=named, slap=slap, high=event.lifted)
        elif event.kind == "deke":
            mine[tick] = Step(deke=event.detail)
        elif event.kind == "check":
            mine[tick] = Step(check=True)
        elif event.kind == "tipped":
            mine[shot] = Step(wait="tip")
        elif (to := receiver(event, states[event.tick])) is not None:
            mine[tick] = Step(pass_to=play.attackers[to].name, saucer=event.lifted)
    return releases


def _actions(states: list[State]) -> list[Event]:
    return [e for state in states for e in state.events if e.team == 0 and e.kind in _ACTIONS]


def _catches(states: list[State], index: int) -> list[tuple[Skater, int]]:
    return [
        (state.teams[0][index], state.tick)
        for state in states
        for event in state.events
        if event.kind in ("received", "recovered") and (event.team, event.skater) == (0, index)
    ]


def _error(original: list[State], rehearsal: list[State]) -> float:
    """In feet: the attackers' mean distance from their paths, plus that of each action from its place."""
    gaps = [
        hypot(a.x - b.x, a.y - b.y)
        for old, new in zip(original, rehearsal, strict=False)
        for a, b in zip(old.teams[0], new.teams[0], strict=True)
    ]
    misses = [
        hypot(a.x - b.x, a.y - b.y) if b and (a.kind, a.skater) == (b.kind, b.skater) else _MISSING
        for a, b in zip(_actions(original), chain(_actions(rehearsal), repeat(None)), strict=False)
    ]
    return fmean(gaps) + fmean(misses or [0.0])


def to_toml(play: Play) -> str:
    return files.toml_text({"version": play.version, **msgspec.to_builtins(play)})


def save(play: Play, folder: files.PathLike) -> Path:
    """Write `my-play-1.toml`, or the first such name that is free."""
    try:
        path = files.claim(Path(folder, f"my-play-{number}.toml") for number in count(1))
    except OSError as error:
        raise InputError(f"{error.filename}: cannot write it: {error.strerror}") from error
    try:
        files.write(path, to_toml(play))
    except BaseException:
        path.unlink(missing_ok=True)  # the claim, which is still empty
        raise
    return path
