"""Turn a recorded attack into a play that retraces it, and save that as TOML."""

from itertools import chain, count, repeat
from math import hypot
from pathlib import Path
from statistics import fmean

import msgspec
from msgspec.structs import replace

from hockey import files
from hockey.defense import Recipe, Settings
from hockey.errors import InputError
from hockey.game.drill import Drill
from hockey.game.lineup import Memory, build
from hockey.game.recording import Recording
from hockey.game.recording.take import Setup
from hockey.game.replay import memory_before, setup_of
from hockey.game.session.sketch_legs import WINDUP, Tracer, receiver
from hockey.offense.scripted.play import AIMS, Play, Step
from hockey.sim import Event, Skater, State

_TOLERANCES = (2.0, 1.0, 1.5, 0.7)  # feet, for `Tracer`; the first gives the fewest steps
_CLOSE = 1.5  # an `_error` that ends the search
_MISSING = 50.0  # feet that a shot or pass counts for if it never comes


def trace(recording: Recording, number: int) -> Play:
    """The play that comes closest to an attack (a stretch, from 0). A scripted one is its own play.

    Drafts are rehearsed against the recorded defense; each second draft starts its legs from where the
    passes of the first were really received.
    """
    setup, stretch = setup_of(recording, number), recording.stretches[number]
    if setup.scripted:
        return setup.play
    states = [recording.frame(recording.starts[number] + tick).state for tick in range(stretch.ticks + 1)]
    releases, memory = _releases(recording, number, setup.play, states), memory_before(recording, number)
    description = f'Traced from an attack that ended as "{stretch.call}".'
    drafts = []
    for tolerance in _TOLERANCES:
        catches: list[list[tuple[Skater, int]]] = [[] for _ in releases]
        for _ in range(2):
            attackers = tuple(
                replace(each, steps=tuple(Tracer(states, n, tolerance).steps(releases[n], catches[n])[:1000]))
                for n, each in enumerate(setup.play.attackers)
            )
            play = replace(setup.play, name="My play", description=description, attackers=attackers)
            rehearsal = _rehearse(play, setup, memory)
            drafts.append((_error(states, rehearsal), play))
            if drafts[-1][0] < _CLOSE:
                return play
            catches = [_catches(rehearsal, n) for n in range(len(attackers))]
            if not any(catches):
                break
    return min(drafts, key=lambda draft: draft[0])[1]


def _releases(recording: Recording, number: int, play: Play, states: list[State]) -> list[dict[int, Step]]:
    """Each attacker's shots and passes, by the tick at which the step has to begin."""
    inputs = [intents or [] for (intents, _), _ in recording.inputs(number)]
    releases: list[dict[int, Step]] = [{} for _ in play.attackers]
    for event in _actions(states):
        if event.kind == "shot":
            aim, slap = round(inputs[event.tick][event.skater].shoot or 0.0, 1), event.detail == "slap"
            named = next((name for name, feet in AIMS.items() if feet == aim), min(max(aim, -10.0), 10.0))
            releases[event.skater][max(event.tick - 1 - slap * WINDUP, 0)] = Step(shoot=named, slap=slap)
        elif (to := receiver(event, states[event.tick])) is not None:
            releases[event.skater][event.tick - 1] = Step(pass_to=play.attackers[to].name)
    return releases


def _rehearse(play: Play, setup: Setup, memory: Memory | None) -> list[State]:
    recipe = (
        setup.recipe if setup.recipe.settings else Recipe("", Settings())
    )  # a named class is never imported
    loop = Drill(build(recipe, memory), setup.seed, setup.skills).begin(play, None, setup.number)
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
