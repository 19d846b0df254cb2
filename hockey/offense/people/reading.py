"""A person who looks before they shoot: the same approach as a habit, finished by what the defense leaves open."""

from itertools import chain
from math import cos, exp, hypot, pi, sin

from msgspec.structs import replace

from hockey.offense import odds
from hockey.offense.people.fingers import LAG, TAP, Fingers, Move, side
from hockey.offense.people.habits import Habit
from hockey.sim import geometry
from hockey.sim.figures import DT, TIED_UP
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY
from hockey.sim.rink import GOAL_LINE, Point, clearance, in_net

TEMPTING = 0.4  # a chance worth leaving the plan for...
TEMPTING_IN_TRAFFIC = 0.28  # ...and the same against a whole team, which gives up fewer
CLEARLY = 1.8  # times the chance of the planned shot or pass that the other must have, to be taken instead
_HANDS_UP = 0.45  # of a goalie who is waiting for a high shot
WORTH_IT = 0.24  # with no better chance than this, they keep the puck...
WORTH_WAITING_FOR = 0.3  # ...until there is one this good
_SAUCER_TAKEN = 0.75  # a slow, bouncing pass is lost more often than its lane suggests
_CLOSES = 2.0  # feet that a marker gains while a pass is on its way
_GLANCE = 6  # ticks
_SOON = 0.3  # seconds
_STRIDE = 9.0  # feet
_CROWDED = 4.5  # feet from an opponent
_RUSHING = 12.0  # ft/s
_MEETING = 9.0  # ft/s at which they close on a defender who is not giving ground...
_IN_THE_WAY = 4.0  # ...this near their line...
_WARNING = 0.7  # ...and so many seconds away
_SIDESTEP = 0.4  # seconds
_TOO_DEEP = 62.0  # the x from which they would rather shoot than dodge
_SAFE_PASS = 0.9
_ONSIDE = ENTRY + 4
_SLOT = (60.0, 0.0)


def read(me: Fingers, habit: Habit) -> Move:
    in_traffic = len(me.view.them) > 2
    tempting = TEMPTING_IN_TRAFFIC if in_traffic else TEMPTING
    for tick, keys in enumerate(dodging(me, habit.play(me))):
        planned = "shoot" if "shoot" in keys else "pass" if "pass" in keys else None
        if me.has_puck and me.view.puck.x > ENTRY and (planned or not tick % _GLANCE):
            options = openings(me)
            chance, best, move = max(options, key=lambda option: option[0])
            plan = max((each for each, button, _ in options if button == planned), default=tempting / CLEARLY)
            if planned and chance < WORTH_IT:
                yield from keep_it(me)
                return
            if best != planned and chance > CLEARLY * plan:
                yield from move
                return
            if in_traffic and not planned and is_pressed(me, _CROWDED):  # no plan gets through all of them
                yield from keep_it(me)
                return
        yield keys


def dodging(me: Fingers, move: Move) -> Move:
    """The move, with a step around any defender who stands up to meet them."""
    for tick, keys in enumerate(move):
        if not tick % me.level.steering and me.has_puck and (way := _way_around(me)):
            yield from me.hold(TAP, "right", "deke", "burst", *side(way))
            yield from me.hold(_SIDESTEP, "right", "burst", *side(way))
        yield keys


def _way_around(me: Fingers) -> int:
    """Up or down, past an opponent whom they are about to run into; or 0."""
    here = me.me
    speed = hypot(here.vx, here.vy)
    if here.vx < _RUSHING or here.x > _TOO_DEEP:
        return 0
    for x, y, vx, vy in me.them:
        along, off, _ = geometry.in_lane_terms((here.x, here.y), (here.x + here.vx, here.y + here.vy), x, y)
        closing = speed - (vx * here.vx + vy * here.vy) / speed
        if closing > _MEETING and off < _IN_THE_WAY and 0 < along < closing * _WARNING:
            return -1 if here.y > 0 else 1
    return 0


def keep_it(me: Fingers) -> Move:
    """Hold on to the puck, on the move or from stick to stick, until something opens."""
    while me.view.puck.x > ENTRY:
        if not me.has_puck:
            yield ()
            continue
        chance, _, move = max(openings(me), key=lambda option: option[0])
        pressed = is_pressed(me, _CROWDED)
        if chance > (WORTH_IT if pressed else WORTH_WAITING_FOR):
            yield from move
            return
        if pressed and (pass_away := outlet(me, _ONSIDE, GOAL_LINE)):
            yield from pass_away
        else:
            yield from me.hold(
                me.level.steering * DT, *me.way_to(*_open_ice(me)), *(("burst",) if pressed else ())
            )


def _open_ice(me: Fingers) -> Point:
    """The best spot in the zone that is a stride away."""
    here, them = me.me, me.them
    x, y = here.x + here.vx * _SOON, here.y + here.vy * _SOON
    around = ((x + _STRIDE * cos(n * pi / 4), y + _STRIDE * sin(n * pi / 4)) for n in range(8))
    spots = (spot for spot in around if spot[0] > _ONSIDE and clearance(*spot) > 2 and not in_net(*spot, 4))
    return max(spots, key=lambda spot: odds.worth(*spot) * odds.kept(spot[0], spot[1], them), default=_SLOT)


def is_pressed(me: Fingers, within: float) -> bool:
    here = me.me
    return geometry.room(here.x + here.vx * _SOON, here.y + here.vy * _SOON, me.them, _SOON) < within


def outlet(me: Fingers, from_x: float, to_x: float) -> Move | None:
    """A safe pass to the most forward teammate who would take it on that part of the ice."""
    here = me.me
    for mate in sorted(me.view.us, key=lambda mate: -mate.x):
        mate = replace(mate, x=mate.x + mate.vx * LAG * DT, y=mate.y + mate.vy * LAG * DT)
        x, y, _ = lead(here.x, here.y, mate)
        is_there = mate.index != here.index and from_x < x < to_x
        if is_there and geometry.pass_chance(here.x, here.y, x, y, me.them) > _SAFE_PASS:
            return chain(me.hold(TAP, "pass", *me.way_to(mate.x, mate.y)), me.hold(0.5))
    return None


def openings(me: Fingers) -> list[tuple[float, str, Move]]:
    here, them = me.me, me.them
    options = [
        (odds.shot_chance(here.x, here.y, them, me.view.goalie), "shoot", me.shoot(0, _high_is_open(me)))
    ]
    for mate in me.view.us:
        for saucer in (False, True) if mate.index != here.index else ():
            x, y, speed = lead(here.x, here.y, mate, saucer)
            seconds = hypot(x - here.x, y - here.y) / speed
            x, y = min(x + mate.vx / 4, 84.0), y + mate.vy / 4
            arrives = geometry.pass_chance(here.x, here.y, x, y, them, saucer)
            arrives *= _stick_free(geometry.room(x, y, them, seconds)) * (_SAUCER_TAKEN if saucer else 1.0)
            feed = me.feed(me.way_to(x, y), saucer, 1 if y > 0 else -1, high=True)
            options.append((arrives * odds.one_timer_chance(here.y, x, y, them), "pass", feed))
    return [
        (chance * exp(me.rng.gauss(0, me.level.misreading)), button, move) for chance, button, move in options
    ]


def _stick_free(room: float) -> float:
    """The chance that a receiver is not tied up by a marker who seems to be `room` feet off."""
    return min(room / (TIED_UP[1] + _CLOSES), 1.0) ** 2


def _high_is_open(me: Fingers) -> bool:
    goalie = me.view.goalie
    return goalie is not None and goalie.hands < _HANDS_UP
