"""The attacking AI: it thinks a few times a second, and steers in between."""

from collections.abc import Callable
from math import copysign, dist, hypot
from random import Random

from hockey.offense import odds
from hockey.offense.ai.carrier import Carrier
from hockey.offense.ai.style import Routine, Style
from hockey.offense.onside import stay_onside
from hockey.offense.support import Support
from hockey.sim import Controller, Event, Intent, Skater, Skill, View, steering
from hockey.sim.figures import DT, TICK_RATE, TOP_SPEED
from hockey.sim.geometry import nearest
from hockey.sim.referees import ENTRY, is_offside
from hockey.sim.rink import Point

THINK = 8  # ticks
_THERE = 6.0  # feet from its spot at which a set play's puck is released
_BERTH = 14.0  # feet that the others keep from its finish
_STUBBORN = 8 * TICK_RATE  # a carrier who cannot get there gives up on it


class Offense(Controller):
    """Attacks +x with one to five skaters, in a drill or as half of a team."""

    _finisher: int  # who shoots at once on getting the set play's pass

    def __init__(self, style: Style | None = None, routines: Callable[[], Routine] | None = None) -> None:
        """`routines` gives each attack's set play, in place of the style's."""
        self.style, self._routines = style or Style(), routines

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._carrier = Carrier(self.style, rng)
        self._support = Support(self.style.wing)
        self.regroup()

    def observe(self, event: Event) -> None:
        if self._routines and event.kind in ("intercepted", "recovered") and event.team != self.team:
            self.regroup()

    def regroup(self) -> None:
        """Begin a new attack."""
        self._holder = self._receiver = -1
        self._since = self._next = 0
        self._carry = Intent()
        self._draw_routine()

    def act(self, view: View) -> list[Intent]:
        puck, us = view.puck, view.us
        has_puck = puck.carrier is not None and puck.team == self.team
        if has_puck:
            assert puck.carrier is not None
            if puck.carrier != self._holder:
                self._holder, self._since, self._next = puck.carrier, view.tick, 0
            lead, self._receiver = puck.carrier, -1
        else:
            self._holder = -1
            lead = self._receiver
            if lead < 0 or puck.flight != "pass":
                lead = nearest(us, puck.x, puck.y).index
        if self._support.plan(view, lead) and self._routine and us[lead].x > 0:
            self._make_way(self._routine, us)
        if not has_puck:
            intent = Intent(self._fetch(view, us[lead]), tip=True)
        elif view.tick < self._next:
            intent = self._carry
        else:
            self._next, intent = view.tick + THINK, self._decide(view, us[lead])
            self._carry = Intent(intent.skate, windup=intent.windup, burst=intent.burst)
            if intent.pass_to is not None:
                self._receiver = intent.pass_to
        return [intent if me.index == lead else self._support.intent(me, view) for me in us]

    def passed(self, receiver: int) -> None:
        """Someone else, such as a person at the keyboard, has sent the puck to this skater."""
        self._receiver = receiver

    def _fetch(self, view: View, me: Skater) -> Point:
        puck = view.puck
        skate = steering.meet(me, puck) if me.index == self._receiver else steering.pursue(me, puck)
        return stay_onside(skate, me, puck)

    def _make_way(self, routine: Routine, us: tuple[Skater, ...]) -> None:
        """Clear the spot that the set play ends on, and send the finisher there."""
        (x, y), spots = routine.finish or routine.carry, self._support.spots
        for index, (sx, sy) in spots.items():
            if hypot(sx - x, sy - y) < _BERTH:
                spots[index] = sx, y - copysign(_BERTH + 6, routine.carry[1])
        if routine.finish and spots:
            self._finisher = min(
                spots, key=lambda n: hypot(us[n].x - x, us[n].y - y) - _BERTH * (n == self._finisher)
            )
            spots[self._finisher] = x, y

    def _draw_routine(self) -> None:
        routine = self._routines() if self._routines else self.style.routine
        self._routine = routine if routine and self.rng.random() < routine.share else None
        self._finisher = -1

    def _decide(self, view: View, me: Skater) -> Intent:
        if self._finisher >= 0 and not self._routine:  # the set play's pass has been made
            finishes = me.index == self._finisher and odds.open_shot(me.x, me.y)
            self._draw_routine()
            if finishes:
                return self._carrier.shoot(view)
        onside = view.puck.x > ENTRY or not is_offside(view.us, me.index)
        if self._routine and me.x > 0 and onside and view.tick - self._since < _STUBBORN:
            return self._run(self._routine, view, me)
        return self._carrier.choose(view, me, (view.tick - self._since) * DT)

    def _run(self, routine: Routine, view: View, me: Skater) -> Intent:
        """Whoever stands in the way: that is what makes it a habit."""
        x, y = routine.carry
        if hypot(x - me.x, y - me.y) < _THERE:
            if not routine.finish or self._finisher not in self._support.spots:
                self._draw_routine()
                return self._carrier.shoot(view)
            finisher = view.us[self._finisher]
            if dist(routine.finish, (finisher.x, finisher.y)) < _BERTH:
                self._routine = None
                return Intent((me.vx / TOP_SPEED, me.vy / TOP_SPEED), pass_to=finisher.index)
        return Intent(steering.seek(me, *steering.around_net(me, x, y)))
