"""Fit a script's steps to the path that one attacker skated."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import dist, hypot
from random import Random

from msgspec.structs import replace

from hockey.offense.scripted.play import Attacker, Play, Step
from hockey.offense.scripted.script import Script
from hockey.sim import Event, Intent, Puck, Skater, Skill, State, View, checking, rink
from hockey.sim.figures import CARRY_SPEED, DT, SKATER_RADIUS, TICK_RATE, TOP_SPEED, WINDUP_GRIP, WINDUP_TIME
from hockey.sim.puck import LivePuck
from hockey.sim.skating import stride
from hockey.sim.stance import next_stance

_STANDING = 3.0  # feet; a leg that covers less is a wait
_FORESIGHT = 0.5  # seconds: an error in velocity counts as the distance that it adds in this time
WINDUP = round(WINDUP_TIME * TICK_RATE) + 1
_AT_ONCE = 10  # ticks; a pass or shot this soon after a catch gets no skating in between
_ASTRAY = 20.0  # feet that a step counts for if the skater would have to turn back for it
_LATE = 30  # ticks past its time after which a leg is given up
_CHASE = 20  # ticks before picking up a loose puck from which the script is left to go for it
_SHORTEST_BURST = 8  # ticks; a shorter one is only the key that lifts a shot
_TIP = Step(wait="tip")
_ONWARD = Step(skate=(0.0, 0.0))  # stands for whatever step follows without a stop


def receiver(event: Event, state: State) -> int | None:
    """Of a pass; of one to a spot, the teammate nearest to it."""
    if event.receiver is not None and event.receiver != event.skater:
        return event.receiver
    spot, team = event.to or (event.x, event.y), state.teams[0]
    mates = (mate.index for mate in team if mate.index != event.skater)
    return min(mates, key=lambda index: dist((team[index].x, team[index].y), spot), default=None)


class _Leg(Script):
    """The real script, running one attacker's next step."""

    @property
    def done(self) -> bool:
        return self._parts[0].index > 0


class Tracer:
    """Fits one attacker's steps leg by leg, each from where the steps before it really lead."""

    def __init__(self, states: list[State], index: int, tolerance: float) -> None:
        """A leg is cut in two where the path strays `tolerance` feet from steady skating in a straight line."""
        self._tolerance = tolerance
        self._path = [state.teams[0][index] for state in states]
        self._pucks = [
            replace(state.puck, carrier=0 if (state.puck.team, state.puck.carrier) == (0, index) else None)
            for state in states
        ]
        self._last = len(states) - 1
        # While a pass is on its way, the script leaves its steps and goes to meet it. It chases a loose puck too.
        self._catches: dict[int, int] = {}
        for state in states:
            for event in state.events:
                if event.kind == "pass" and event.team == 0:
                    later = range(event.tick, len(states))
                    end = next((t for t in later if states[t].puck.carrier is not None), self._last)
                    if receiver(event, state) == index:
                        self._catches[event.tick] = end
                elif (event.kind, event.team, event.skater) == ("recovered", 0, index):
                    chase = range(max(event.tick - _CHASE, 0), event.tick)
                    loose = next((t for t in chase if states[t].puck.flight == "loose"), event.tick - 1)
                    if event.tick not in self._catches.values():
                        self._catches[loose] = event.tick
        self._bursts = _bursts(self._path)

    def steps(self, releases: dict[int, Step], catches: list[tuple[Skater, int]]) -> list[Step]:
        """`catches` says, as far as it is known, where and when the script will take each pass."""
        releases, known = dict(releases), iter(catches)
        fixed = sorted({0, self._last, *releases, *self._catches, *self._catches.values()})
        steps: list[Step] = []
        me, now = replace(self._path[0], index=0, vx=0.0, vy=0.0), 0
        for start, end in pairwise([*fixed, self._last]):
            if release := releases.pop(start, None):
                steps.append(release)
                me, now = self._perform(release, me, now)
            if start in self._catches:
                steps.append(Step(wait="puck"))
                me, now = next(known, (self._path[end], end))
                me = replace(me, index=0)
            if now >= end or (end in releases and end - now < _AT_ONCE and steps[-1:] == [Step(wait="puck")]):
                continue
            legs = list(pairwise([now, *self._cuts(now, end)]))
            waits = end in self._catches or end == self._last or releases.get(end) == _TIP
            for (_, until), following in zip(legs, [*legs[1:], None], strict=True):
                stops = self._stands(*following) if following else waits
                if until > now:
                    step, me, now = self._fit(me, now, until, stops)
                    steps.append(step)
        return _joined(steps)

    def _perform(self, step: Step, me: Skater, now: int) -> tuple[Skater, int]:
        """Where, and when, a step that is not skating leaves the skater."""
        if step == _TIP:
            while now < self._last and "shot" in (self._pucks[now].flight, self._pucks[now + 1].flight):
                me, now = _skate(me, Intent((0.0, 0.0)), False), now + 1
        elif step.check:
            lunging = checking.lunge(LivePuck(0.0, 0.0), me, Intent())
            me, now = _skate(lunging, Intent(check=True), False), now + 1
        else:
            for tick in range(WINDUP + 1 if step.slap else 1):
                me, now = _skate(me, Intent(), True, WINDUP_GRIP if tick else 1), now + 1
        return me, now

    def _cuts(self, start: int, end: int) -> Iterator[int]:
        """Where bursts begin and end; then Douglas and Peucker's simplification, with distances at equal times."""
        edges = (tick for burst in self._bursts for tick in (burst.start, burst.stop))
        inner = [tick for tick in edges if start + _SHORTEST_BURST <= tick <= end - _SHORTEST_BURST]
        pending, path = [end, *reversed(inner)], self._path
        while pending:
            a, b, span = path[start], path[pending[-1]], pending[-1] - start
            off, worst = max(
                (hypot(a.x + (b.x - a.x) * n / span - at.x, a.y + (b.y - a.y) * n / span - at.y), start + n)
                for n, at in enumerate(path[start : start + span])
            )
            if off > self._tolerance:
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
        burst = any((now + until) // 2 in each for each in self._bursts)
        result = self._try(_step(best, burst), me, now, until, stops)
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
                    tried = self._try(_step(trial, burst), me, now, until, stops)
                    if tried[0] >= result[0]:
                        break
                    best, result = trial, tried
        return _step(best, burst), *result[1:]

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
            me, tick = _skate(me, intent, puck.carrier == 0), tick + 1
        real = self._path[min(tick, self._last)]
        cost = hypot(me.x - real.x, me.y - real.y) + _FORESIGHT * hypot(me.vx - real.vx, me.vy - real.vy)
        if step.skate and until in self._catches:  # the step must be over once the pass has been met
            met = replace(self._path[self._catches[until]], index=0)
            script.act(View(tick - now, (met,), (), self._pucks[until], None, 0.0))
            cost += 0 if script.done else _ASTRAY
        return cost + abs(tick - until) * DT * TOP_SPEED / 2, me, tick


_UNUSED = Random(0)  # a script draws no random numbers


def _skate(me: Skater, intent: Intent, carrying: bool, grip: float = 1.0) -> Skater:
    _, recovery, breath, lunge, top, push, footing = next_stance(me, intent, carrying)
    top *= TOP_SPEED * (CARRY_SPEED if carrying else 1.0)
    vx, vy, facing_x, facing_y = stride(me, intent, top, push * grip, footing * grip)
    x, y = rink.keep_inside(me.x + vx * DT, me.y + vy * DT, SKATER_RADIUS)
    return Skater(0, 0, x, y, vx, vy, 0.0, recovery, 0, facing_x, facing_y, breath, lunge)


def _bursts(path: list[Skater]) -> list[range]:
    """The ticks in which breath was spent, other than on a check."""

    def spends(tick: int) -> bool:
        return path[tick + 1].breath < path[tick].breath and not path[tick + 1].lunge

    runs = [list(ticks) for spent, ticks in groupby(range(len(path) - 1), spends) if spent]
    return [range(ticks[0], ticks[-1] + 1) for ticks in runs if len(ticks) >= _SHORTEST_BURST]


def _step(values: list[float], burst: bool) -> Step:
    x, y, speed = values
    x, y = rink.keep_inside(x, y, 0.5)
    if rink.in_net(x, y, 0.1):
        x = (rink.GOAL_LINE - 0.5) * (1 if x > 0 else -1)
    return Step(skate=(round(x, 1), round(y, 1)), speed=round(min(max(speed, 0.05), 1.0), 2), burst=burst)


def _joined(steps: list[Step]) -> list[Step]:
    """Waits in a row become one, and one at the end says nothing."""
    joined: list[Step] = []
    for step in steps:
        if joined and isinstance(step.wait, float) and isinstance(before := joined[-1].wait, float):
            joined[-1] = Step(wait=round(before + step.wait, 2))
        else:
            joined.append(step)
    return joined[:-1] if joined and isinstance(joined[-1].wait, float) else joined
