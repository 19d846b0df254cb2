"""Attackers who play coarse moves: from a mined playbook, from a scouted team's habits, or at random."""

from collections.abc import Callable, Sequence
from functools import cache
from math import dist
from random import Random
from typing import NamedTuple

from hockey.game.attacks import NUMBERS, Move, Variant, place
from hockey.mining import Pattern, Playbook
from hockey.offense import odds
from hockey.offense.onside import stay_onside
from hockey.offense.support import Support
from hockey.sim import Controller, Event, Intent, Skater, Skill, View, geometry, rink, steering, zones
from hockey.sim.figures import TICK_RATE
from hockey.sim.geometry import lane_width
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY, is_offside
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

Chooser = Callable[[Sequence[Move], Sequence[Move], Random], Move]  # from the moves so far and the legal ones

AHEAD = 3  # moves chosen in advance, so that a receiver can be on the way
SETTLE = round(0.5 * TICK_RATE)  # with the puck, before a move that is not made at once
PATIENCE = 2 * TICK_RATE  # in waiting for a lane to open, or a receiver to get there
OPEN = 2.5  # feet between a lane and the nearest defender
_INSET = 4.0  # feet from a zone's edges
_THERE = 6.0  # feet
_SOON = 0.1  # seconds
_ANSWERS = {"blocked": "block", "saved": "save"}


@cache
def legal_moves(zone: str, fresh: bool, alone: bool = False) -> tuple[Move, ...]:
    """All that a log can hold. Only a `fresh` puck, just received or won, can be played at once or carried."""
    timings = (False, True) if fresh else (False,)
    return (
        *(Move("shoot", zone, "", at_once) for at_once in timings),
        *(Move("pass", zone, target, at_once) for target in NUMBERS for at_once in timings if not alone),
        *(Move("carry", zone, target) for target in NUMBERS if fresh and target != zone),
    )


def at_random(history: Sequence[Move], legal: Sequence[Move], rng: Random) -> Move:
    """Carry, pass and shoot are equally likely: drawn move by move, hardly one in ten would be a shot."""
    action = rng.choice(list(dict.fromkeys(move.action for move in legal)))
    return rng.choice([move for move in legal if move.action == action])


def from_patterns(patterns: Sequence[Pattern[Move]], variant: Variant) -> Chooser:
    """Narita's player: the legal move that serves the best-ranked pattern, else a random one."""
    playbook = Playbook(patterns)

    def choose(history: Sequence[Move], legal: Sequence[Move], rng: Random) -> Move:
        codes = variant.encode(legal)
        best = set(playbook.best(variant.encode(history), codes))
        return at_random(
            history, [move for move, code in zip(legal, codes, strict=True) if code in best], rng
        )

    return choose


class _Call(NamedTuple):
    move: Move
    spot: Point  # where in its target zone the move ends


class MovePlayer(Controller):
    """Skates what `choose` calls. The defenders affect only a move's moment and aim, never which it is."""

    def __init__(self, choose: Chooser) -> None:
        self.choose = choose

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.history: list[Move] = []  # of this attack, with the defense's answers
        self._calls: list[_Call] = []
        self._mates = Support()
        self._holder: int | None = None
        self._receiver: int | None = None
        self._since = 0

    def observe(self, event: Event) -> None:
        if event.kind in _ANSWERS:
            self.history.append(Move(_ANSWERS[event.kind]))

    def act(self, view: View) -> list[Intent]:
        puck = view.puck
        if puck.carrier is not None and puck.team == self.team:
            main = view.us[puck.carrier]
            if puck.carrier != self._holder or not self._calls:
                self._take(main, view)
            intent = self._carry(main, view) if puck.x > ENTRY else self._enter(main, view)
        else:
            self._holder = None
            if self._receiver is not None and puck.flight == "pass":
                main = view.us[self._receiver]
                skate = steering.meet(main, puck)
            else:
                main = geometry.nearest(view.us, puck.x, puck.y)
                skate = steering.pursue(main, puck)
            intent = Intent(stay_onside(skate, main, puck))
        target = self._next_receiver(main, view)
        self._mates.plan(view, main.index)
        return [intent if me is main else self._support(me, view, target) for me in view.us]

    def _take(self, me: Skater, view: View) -> None:
        """The calls stand if the puck has arrived where they expected it."""
        self._holder, self._receiver, self._since = me.index, None, view.tick
        zone = place(me.x, me.y)
        if self._calls and self._calls[0].move.origin != zone:
            self._calls = []
            if self.history and self.history[-1].action == "pass":
                self.history[-1] = self.history[-1]._replace(target=zone)
        self._plan(zone, len(view.us) == 1)

    def _plan(self, zone: str, alone: bool) -> None:
        while len(self._calls) < AHEAD:
            planned = [call.move for call in self._calls]
            if planned and planned[-1].action == "shoot":
                return
            fresh = not planned or planned[-1].action == "pass"
            legal = legal_moves(planned[-1].target if planned else zone, fresh, alone)
            move = self.choose([*self.history, *planned], legal, self.rng)
            self._calls.append(_Call(move, self._spot(move.target or move.origin)))

    def _spot(self, zone: str) -> Point:
        """Anywhere in the zone from which the net can be hit."""
        left, low, right, high = zones.bounds(NUMBERS[zone])
        x = self.rng.uniform(left + _INSET, min(right, GOAL_LINE - _INSET) - _INSET)
        return rink.keep_inside(x, self.rng.uniform(low + _INSET, high - _INSET), _INSET)

    def _enter(self, me: Skater, view: View) -> Intent:
        """Straight ahead, so as to cross the line in the zone that the first call starts from."""
        self._since = view.tick
        return Intent((0.0, 0.0) if is_offside(view.us, me.index) else steering.seek(me, GOAL_LINE, me.y))

    def _carry(self, me: Skater, view: View) -> Intent:
        move, spot = self._calls[0]
        held = view.tick - self._since
        if move.action == "carry":
            if dist((me.x, me.y), spot) > _THERE or place(me.x, me.y) != move.target:
                return Intent(steering.seek(me, *steering.around_net(me, *spot)))
            self._made()
            self._plan(move.target, len(view.us) == 1)
            self._since = view.tick - SETTLE
            return self._carry(me, view)
        puck, mate = view.puck, self._next_receiver(me, view)
        them = [(x, y) for x, y, _, _ in geometry.forecast(view.them, view.delay)]
        if move.action == "pass" and mate:
            end = lead(puck.x, puck.y, mate[0])[:2]
            release, ready = Intent(pass_to=mate[0].index), end[0] > BLUE_LINE and place(*end) == move.target
        else:
            aim = odds.open_corner(puck.x, puck.y, view.goalie)
            end, release, ready = (GOAL_LINE, aim), Intent(shoot=aim, lift=True), True
        ready = ready and held >= SETTLE and lane_width((puck.x, puck.y), end, them) > OPEN
        leaving = place(me.x + me.vx * _SOON, me.y + me.vy * _SOON) != move.origin == place(me.x, me.y)
        if move.at_once or ready or leaving or held >= PATIENCE:
            self._made()
            self._receiver = release.pass_to
            return release
        _, low, right, high = zones.bounds(NUMBERS[move.origin])
        x = min(right, GOAL_LINE - _INSET) - _INSET / 2
        return Intent(steering.arrive(me, x, min(max(me.y, low + _INSET), high - _INSET)))

    def _made(self) -> None:
        self.history.append(self._calls.pop(0).move)

    def _next_receiver(self, main: Skater, view: View) -> tuple[Skater, Point] | None:
        """Who is to take the next pass, and where."""
        for move, spot in self._calls:
            if move.action == "pass":
                mates = (me for me in view.us if me is not main)
                return geometry.nearest(mates, *spot), spot
        return None

    def _support(self, me: Skater, view: View, receiver: tuple[Skater, Point] | None) -> Intent:
        if receiver is None or receiver[0] is not me:
            return self._mates.intent(me, view)
        return Intent(stay_onside(steering.arrive(me, *steering.around_net(me, *receiver[1])), me, view.puck))
