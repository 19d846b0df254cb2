"""Turn a recorded attack into a play: a few steps for each attacker that retrace what they did."""

from collections.abc import Iterator
from itertools import count, pairwise
from math import dist, hypot
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from hockey import files
from hockey.errors import InputError
from hockey.game.recording import Recording
from hockey.game.replay import setup_of
from hockey.offense.play import AIMS, Attacker, Play, Step
from hockey.offense.script import Script
from hockey.sim import Event, Puck, Skater, Skill, State, View, rink
from hockey.sim.figures import CARRY_SPEED, DT, SKATER_RADIUS, TICK_RATE, TOP_SPEED, WINDUP_GRIP, WINDUP_TIME
from hockey.sim.skating import stride

_TOLERANCE = 1.0  # feet from steady skating in a straight line, before a leg is cut in two
_STANDING = 3.0  # feet; a leg that covers less is a wait
_FORESIGHT = 0.5  # seconds: an error in velocity counts as the distance that it adds in this time
_WINDUP = round(WINDUP_TIME * TICK_RATE) + 1
_LATE = 30  # ticks past its time after which a leg is given up
_ONWARD = Step(skate=(0.0, 0.0))  # stands for whatever step follows without a stop


def trace(recording: Recording, number: int) -> Play:
    """The play that comes closest to an attack (a stretch, from 0). A scripted one is its own play."""
    setup, stretch = setup_of(recording, number), recording.stretches[number]
    if setup.scripted:
        return setup.play
    states = [recording.frame(recording.starts[number] + tick).state for tick in range(stretch.ticks + 1)]
    inputs = [intents or [] for (intents, _), _ in recording.inputs(number)]
    names = [attacker.name for attacker in setup.play.attackers]
    attackers = []
    for index, attacker in enumerate(setup.play.attackers):
        releases = {}
        for event in stretch.events:
            if (event.team, event.skater) != (0, index):
                continue
            if event.kind == "shot":
                aim, slap = round(inputs[event.tick][index].shoot or 0.0, 1), event.detail == "slap"
                named = next((name for name, feet in AIMS.items() if feet == aim), min(max(aim, -10.0), 10.0))
                releases[max(event.tick - 1 - slap * _WINDUP, 0)] = Step(shoot=named, slap=slap)
            elif event.kind == "pass" and len(names) > 1:
                releases[event.tick - 1] = Step(pass_to=names[_receiver(event, states[event.tick])])
        steps = _Tracer(states, index, names).steps(releases)
        attackers.append(replace(attacker, steps=tuple(steps[:1000])))
    description = f'Traced from an attack that ended as "{stretch.call}".'
    return replace(setup.play, name="My play", description=description, attackers=tuple(attackers))


def _receiver(event: Event, state: State) -> int:
    if event.receiver is not None and event.receiver != event.skater:
        return event.receiver
    mates = (mate for mate in state.teams[0] if mate.index != event.skater)
    return min(mates, key=lambda mate: dist((mate.x, mate.y), event.to or (event.x, event.y))).index


class _Leg(Script):
    """The real script, running one attacker's next step."""

    @property
    def done(self) -> bool:
        return self._parts[0].index > 0


class _Tracer:
    """Fits one attacker's steps leg by leg, each from where the steps before it really lead."""

    def __init__(self, states: list[State], index: int, names: list[str]) -> None:
        self._states, self._index = states, index
        self._path = [state.teams[0][index] for state in states]
        self._pucks = [
            replace(state.puck, carrier=0 if (state.puck.team, state.puck.carrier) == (0, index) else None)
            for state in states
        ]
        self._last = len(states) - 1
        # While a pass is on its way, the script leaves its steps and goes to meet it.
        self._catches: dict[int, int] = {}
        for state in states:
            for event in state.events:
                if event.kind == "pass" and event.team == 0 and len(names) > 1:
                    later = range(event.tick, len(states))
                    end = next((t for t in later if states[t].puck.carrier is not None), self._last)
                    if _receiver(event, state) == index:
                        self._catches[event.tick] = end

    def steps(self, releases: dict[int, Step]) -> list[Step]:
        fixed = sorted({0, self._last, *releases, *self._catches, *self._catches.values()})
        steps: list[Step] = []
        me, now = replace(self._path[0], index=0), 0
        for start, end in pairwise([*fixed, self._last]):
            if release := releases.pop(start, None):
                steps.append(release)
                for tick in range(_WINDUP + 1 if release.slap else 1):
                    me, now = _skate(me, None if tick else (0, 0), True, WINDUP_GRIP if tick else 1), now + 1
            if start in self._catches:
                steps.append(Step(wait="puck"))
                me, now = replace(self._path[end], index=0), end
            if now >= end:
                continue
            legs = list(pairwise([now, *self._cuts(min(now, end), end)]))
            for (_, until), following in zip(legs, [*legs[1:], None], strict=True):
                stops = self._stands(*following) if following else end in self._catches or end == self._last
                if until > now:
                    step, me, now = self._fit(me, now, until, stops)
                    steps.append(step)
        return _joined(steps)

    def _cuts(self, start: int, end: int) -> Iterator[int]:
        """Douglas and Peucker's simplification, with distances taken at equal times."""
        pending, path = [end], self._path
        while pending:
            a, b, span = path[start], path[pending[-1]], pending[-1] - start
            off, worst = max(
                (hypot(a.x + (b.x - a.x) * n / span - at.x, a.y + (b.y - a.y) * n / span - at.y), start + n)
                for n, at in enumerate(path[start : start + span])
            )
            if off > _TOLERANCE:
                pending.append(worst)
            else:
                yield (start := pending.pop())

    def _stands(self, start: int, end: int) -> bool:
        a, b = self._path[start], self._path[end]
        return hypot(a.x - b.x, a.y - b.y) < _STANDING and hypot(b.vx, b.vy) < 2 * _STANDING

    def _fit(self, me: Skater, now: int, until: int, stops: bool) -> tuple[Step, Skater, int]:
        if self._stands(now, until):
            step = Step(wait=int((until - now) * DT * 100) / 100)
            return step, *self._try(step, me, now, until, stops)[1:]
        goal = self._path[until]
        speed = hypot(goal.vx, goal.vy)
        ahead = 2 / (speed or 1.0)  # a point counts as reached two feet early
        best = [goal.x + goal.vx * ahead, goal.y + goal.vy * ahead, max(speed / TOP_SPEED / CARRY_SPEED, 0.1)]
        result = self._try(_step(*best), me, now, until, stops)
        for size in (4.0, 2.0, 1.0, 0.5, 0.2):  # a compass search; the cost is too rough for a gradient
            for axis, change in (
                (2, size / 20),
                (2, -size / 20),
                (0, size),
                (0, -size),
                (1, size),
                (1, -size),
            ):
                for _ in range(4):
                    trial = best.copy()
                    trial[axis] += change
                    tried = self._try(_step(*trial), me, now, until, stops)
                    if tried[0] >= result[0]:
                        break
                    best, result = trial, tried
        return _step(*best), *result[1:]

    def _try(self, step: Step, me: Skater, now: int, until: int, stops: bool) -> tuple[float, Skater, int]:
        """How far off a step leaves the skater; and where, and when, it ends."""
        script = _Leg(Play((Attacker("me", (me.x, me.y), steps=(step,) if stops else (step, _ONWARD)),)))
        script.start(0, _UNUSED, Skill())
        tick, catching = now, until in self._catches or until == self._last
        while tick < until + (0 if catching else _LATE):
            puck: Puck = self._pucks[min(tick, self._last)]
            (intent,) = script.act(View(tick - now, (me,), (), puck, None, 0.0))
            if script.done and not catching:
                break
            me, tick = _skate(me, intent.skate, puck.carrier == 0), tick + 1
        real = self._path[min(tick, self._last)]
        cost = hypot(me.x - real.x, me.y - real.y) + _FORESIGHT * hypot(me.vx - real.vx, me.vy - real.vy)
        return cost + abs(tick - until) * DT * TOP_SPEED / 2, me, tick


_UNUSED = Random(0)  # a script draws no random numbers


def _skate(me: Skater, skate: rink.Point | None, carrying: bool, grip: float = 1.0) -> Skater:
    vx, vy = stride(me.vx, me.vy, skate, TOP_SPEED * (CARRY_SPEED if carrying else 1.0), grip)
    return Skater(0, 0, *rink.keep_inside(me.x + vx * DT, me.y + vy * DT, SKATER_RADIUS), vx, vy)


def _step(x: float, y: float, speed: float) -> Step:
    x, y = rink.keep_inside(x, y, 0.5)
    if rink.in_net(x, y, 0.1):
        x = (rink.GOAL_LINE - 0.5) * (1 if x > 0 else -1)
    return Step(skate=(round(x, 1), round(y, 1)), speed=round(min(max(speed, 0.05), 1.0), 2))


def _joined(steps: list[Step]) -> list[Step]:
    """Waits in a row become one, and one at the end says nothing."""
    joined: list[Step] = []
    for step in steps:
        if joined and isinstance(step.wait, float) and isinstance(before := joined[-1].wait, float):
            joined[-1] = Step(wait=round(before + step.wait, 2))
        else:
            joined.append(step)
    return joined[:-1] if joined and isinstance(joined[-1].wait, float) else joined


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
    files.write(path, to_toml(play))
    return path
