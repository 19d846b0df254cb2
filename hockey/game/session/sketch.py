"""Turn a recorded attack into a play that retraces it, and save that as TOML."""

from itertools import chain, count, dropwhile, repeat
from math import hypot
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec
from msgspec.structs import replace

from hockey import files
from hockey.defense import Recipe, Settings
from hockey.errors import InputError
from hockey.game.defenders import Defenders
from hockey.game.drill import start_of
from hockey.game.loop import Loop
from hockey.game.recording import Recording
from hockey.game.recording.possessions import possessions
from hockey.game.recording.setup import Setup
from hockey.game.replay import standalone
from hockey.game.session.sketch_legs import WINDUP, Tracer, receiver
from hockey.game.start import Skills
from hockey.offense.scripted.play import AIMS, Attacker, Defender, Play, Step
from hockey.offense.scripted.script import Script
from hockey.sim import Event, Intent, Skater, State
from hockey.sim.figures import DT, TICK_RATE

_TOLERANCES = (2.0, 1.0, 1.5, 0.7)  # feet, for `Tracer`; the first gives the fewest steps
_CLOSE = 1.5  # an `_error` that ends the search
_MISSING = 50.0  # feet that a shot or pass counts for if it never comes
_LONGEST = 8 * TICK_RATE  # of an attack in a match: its end is what is worth keeping
_RUN_UP = 4.0  # seconds added to its time limit, since a play starts from rest


def trace(recording: Recording, number: int) -> Play:
    """The play that comes closest to an attack (a stretch, from 0). A scripted one is its own play.

    Drafts are rehearsed against the recorded defense; each second draft starts its legs from where the
    passes of the first were really received.
    """
    setup, stretch = standalone(recording, number), recording.stretches[number]
    team = 1 - setup.chosen
    if setup.play and not setup.rosters[team].steered:
        return setup.play
    if not (attacks := possessions(stretch, team)):
        raise InputError("There was no attack to keep before this whistle")
    first, attack = attacks[-1]
    last, turned = first + attack.ticks, team != stretch.flipped
    ticks = range(first if setup.play else max(first, last - _LONGEST), last + 1)
    seen = [
        _attacking(recording.frame(recording.starts[number] + tick).state, team, turned) for tick in ticks
    ]
    states = _from_zero(list(dropwhile(lambda state: state.puck.carrier is None, seen)) or seen)
    base = setup.play or _line_up(states)
    kept = [inputs[team] for inputs, _ in recording.inputs(number)][last + 1 - len(states) :]
    releases = _releases(base, states, kept)
    description = f'Traced from an attack that ended as "{attack.outcome}".'
    drafts = []
    for tolerance in _TOLERANCES:
        catches: list[list[tuple[Skater, int]]] = [[] for _ in releases]
        for _ in range(2):
            attackers = tuple(
                replace(each, steps=tuple(Tracer(states, n, tolerance).steps(releases[n], catches[n])[:1000]))
                for n, each in enumerate(base.attackers)
            )
            play = replace(base, name="My play", description=description, attackers=attackers)
            rehearsal = _rehearse(play, setup)
            drafts.append((_error(states, rehearsal), play))
            if drafts[-1][0] < _CLOSE:
                return play
            catches = [_catches(rehearsal, n) for n in range(len(attackers))]
            if not any(catches):
                break
    return min(drafts, key=lambda draft: draft[0])[1]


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
    """Each attacker's shots and passes, by the tick at which the step has to begin."""
    releases: list[dict[int, Step]] = [{} for _ in play.attackers]
    for event in _actions(states):
        if event.kind == "shot":
            intents = inputs[event.tick]  # the AI's are not kept: where its shot went has to do
            aim = intents[event.skater].shoot if intents else event.to and event.to[1]
            aim, slap = round(aim or 0.0, 1), event.detail == "slap"
            named = next((name for name, feet in AIMS.items() if feet == aim), min(max(aim, -10.0), 10.0))
            releases[event.skater][max(event.tick - 1 - slap * WINDUP, 0)] = Step(shoot=named, slap=slap)
        elif (to := receiver(event, states[event.tick])) is not None:
            releases[event.skater][event.tick - 1] = Step(pass_to=play.attackers[to].name)
    return releases


def _rehearse(play: Play, setup: Setup) -> list[State]:
    roster, sides = setup.rosters[setup.chosen], setup.start.sides
    us, them = sides[1 - setup.chosen], sides[setup.chosen]
    skills = Skills((us.skill, them.skill), (us.skill, them.goalie or them.skill))
    # A named class is never imported.
    recipe = roster.recipe if roster.recipe and roster.recipe.settings else Recipe("", Settings())
    loop = Loop(start_of(play, setup.start.seed, skills), (Script(play), Defenders(recipe, roster.memory)))
    states = [loop.state]
    while not loop.call:
        states.append(loop.step())
    return states


def _actions(states: list[State]) -> list[Event]:
    return [e for state in states for e in state.events if e.team == 0 and e.kind in ("shot", "pass")]


def _catches(states: list[State], index: int) -> list[tuple[Skater, int]]:
    return [
        (state.teams[0][index], state.tick)
        for state in states
        for event in state.events
        if (event.kind, event.team, event.skater) == ("received", 0, index)
    ]


def _error(original: list[State], rehearsal: list[State]) -> float:
    """In feet: the attackers' mean distance from their paths, plus that of each shot or pass from its place."""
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
    """One step to a line, as a person would write it."""
    data = msgspec.to_builtins(play)
    tables = [(key, table) for key in ("attackers", "defenders") for table in data.get(key) or ()]
    top = {key: value for key, value in data.items() if not (isinstance(value, tuple | list) and value)}
    lines = _pairs({"version": play.version, **top})
    for key, table in tables:
        steps = [f"    {{ {', '.join(_pairs(step))} }}," for step in table.pop("steps", ())]
        lines += ["", f"[[{key}]]", *_pairs(table), *(["steps = [", *steps, "]"] if steps else [])]
    return "\n".join(lines) + "\n"


def _pairs(table: dict[str, object]) -> list[str]:
    # JSON's numbers, arrays and strings are TOML's too, but for one character.
    values = (msgspec.json.format(msgspec.json.encode(each), indent=0).decode() for each in table.values())
    return [f"{key} = {value}".replace("\x7f", r"\u007f") for key, value in zip(table, values, strict=True)]


def save(play: Play, folder: files.PathLike) -> Path:
    """Write `my-play-1.toml`, or the first such name that is free."""
    for number in count(1):
        path = Path(folder) / f"my-play-{number}.toml"
        try:
            path.touch(exist_ok=False)  # claims the name, also against another copy of the game
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"{path}: cannot write it: {error.strerror}") from error
    try:
        files.write(path, to_toml(play))
    except BaseException:
        path.unlink(missing_ok=True)  # the claim, which is still empty
        raise
    return path
