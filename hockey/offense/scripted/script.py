"""Attackers who follow the steps of a play."""

from math import hypot
from random import Random

from msgspec.structs import replace

from hockey.offense.onside import stay_onside
from hockey.offense.scripted.play import AIMS, SIDES, Play, Step
from hockey.sim import Controller, Intent, Skater, Skill, View, steering
from hockey.sim.control import TICKS_A_DECISION
from hockey.sim.figures import TICK_RATE
from hockey.sim.referees import ENTRY, is_offside
from hockey.sim.rink import Point

_REACHED = 2.0  # feet
_STOP = (0.0, 0.0)


class _Part:
    """One attacker's place in their steps."""

    __slots__ = ("course", "index", "saw_shot", "since", "start", "step", "steps", "stops")

    def __init__(self, steps: tuple[Step, ...], start: Point) -> None:
        self.steps, self.index = steps, -1
        self.course: Point | None = None  # the latest stride
        self.advance(start, 0)

    def advance(self, start: Point, tick: int) -> None:
        self.index += 1
        self.start, self.since, self.saw_shot = start, tick, False
        self.step, following = self._at(self.index), self._at(self.index + 1)
        self.stops = following is None or following.wait is not None

    def _at(self, index: int) -> Step | None:
        return self.steps[index] if index < len(self.steps) else None


class Script(Controller):
    def __init__(self, play: Play) -> None:
        self.play = play
        self._numbers = {attacker.name: index for index, attacker in enumerate(play.attackers)}

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._parts = [_Part(attacker.steps, attacker.start) for attacker in self.play.attackers]
        self.receiver: int | None = None
        # Someone placed in the zone ahead of the puck is left there: the play asks for an offside.
        self._holds = [not is_offside([Skater(0, 0, *each.start)], None) for each in self.play.attackers]

    def act(self, view: View) -> list[Intent]:
        puck = view.puck
        if puck.carrier is not None:
            self.receiver = None
        intents = []
        for me in view.us:
            has_puck = puck.carrier == me.index and puck.team == me.team
            if me.index == self.receiver:
                skate = steering.meet(me, puck) if puck.flight == "pass" else steering.pursue(me, puck)
                intent = Intent(skate)
            else:
                intent = self._follow(self._parts[me.index], me, has_puck, view)
            if puck.x <= ENTRY and not has_puck and self._holds[me.index]:
                intent = replace(intent, skate=stay_onside(intent.skate or _STOP, me, puck))
            intents.append(intent)
        for intent in intents:
            if intent.pass_to is not None:
                self.receiver = intent.pass_to
        nothing_is_due = puck.carrier is not None and not puck.windup and intents[puck.carrier].skate
        if nothing_is_due:
            self.holds_until = view.tick + TICKS_A_DECISION
        return intents

    def _follow(self, part: _Part, me: Skater, has_puck: bool, view: View) -> Intent:
        while step := part.step:
            if step.skate:
                x, y = step.skate
                dx, dy = x - me.x, y - me.y
                # A point that has been overshot counts as reached; turning back for it would wreck the play.
                if hypot(dx, dy) > _REACHED and dx * (x - part.start[0]) + dy * (y - part.start[1]) > 0.0:
                    move = steering.arrive if part.stops and not has_puck else steering.seek
                    x, y = steering.around_net(me, x, y)
                    part.course = move(me, x, y, step.speed)
                    return Intent(part.course, burst=step.burst)
            elif step.check:
                part.advance((me.x, me.y), view.tick)
                return Intent(part.course, check=True)
            elif step.wait == "tip" and not has_puck:
                on_its_way = view.puck.flight == "shot"
                if on_its_way or not part.saw_shot:
                    part.saw_shot = on_its_way
                    return Intent(_STOP, tip=True)
            elif step.wait is not None and not isinstance(step.wait, str):
                if view.tick - part.since < step.wait * TICK_RATE:
                    break
            elif not has_puck:
                if step.wait and view.puck.flight == "loose":  # a rebound is the puck arriving too
                    return Intent(steering.pursue(me, view.puck))
                break
            elif step.wait is None:
                return self._release(part, step, me, view)
            part.advance((me.x, me.y), view.tick)
        return Intent(_STOP)

    def _release(self, part: _Part, step: Step, me: Skater, view: View) -> Intent:
        if step.slap and view.puck.windup < 1:
            return Intent(windup=True)
        part.advance((me.x, me.y), view.tick)
        if step.deke:
            return Intent(part.course, deke=SIDES[step.deke])
        if step.pass_to is not None:
            return Intent(pass_to=self._numbers[step.pass_to], lift=step.saucer)
        return Intent(shoot=AIMS[step.shoot] if isinstance(step.shoot, str) else step.shoot, lift=step.high)
