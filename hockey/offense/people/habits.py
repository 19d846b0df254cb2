"""The ways in which people try to score, each with the numbers that make it one person's own habit."""

from collections.abc import Callable
from math import hypot
from random import Random

from msgspec import Struct

from hockey.offense.people.fingers import TAP, Fingers, Move, side
from hockey.sim.rink import GOAL_LINE

_SWITCH_BEFORE = 15.0  # the x up to which they pass to the other wing, rather than skate there
_PASS_ACROSS = 0.6  # seconds
_GO_BY = 6.0  # feet from a defender at which a move on them has to be made...
_MOVE_TIME = 0.5  # ...and the seconds that it takes


class Habit(Struct, frozen=True):
    """The numbers run from 0 to 1, over whatever is sensible for the `way`."""

    way: str
    wing: int  # 1 for the left, -1 for the right
    lane: float  # how wide they come in
    depth: float  # how far they go before the move...
    width: float  # ...and how wide they are then
    timing: float
    far_side: bool  # the corner that they aim for

    @staticmethod
    def draw(rng: Random, way: str | None = None) -> "Habit":
        way, wing = way or rng.choice(list(WAYS)), rng.choice((1, -1))
        return Habit(way, wing, rng.random(), rng.random(), rng.random(), rng.random(), rng.random() < 0.5)

    @property
    def corner(self) -> int:
        return -self.wing if self.far_side else self.wing

    def entry(self, narrow: float, wide: float) -> tuple[float, float]:
        return 42.0, self.wing * _within(self.lane, narrow, wide)

    def spot(self, x: tuple[float, float], y: tuple[float, float]) -> tuple[float, float]:
        return _within(self.depth, *x), self.wing * _within(self.width, *y)

    def play(self, me: Fingers) -> Move:
        here = me.me
        on_that_wing = [mate for mate in me.view.us if mate.y * self.wing > 8 and abs(mate.x - here.x) < 15]
        if on_that_wing and here.y * self.wing < -8 and here.x < _SWITCH_BEFORE:
            yield from me.hold(TAP, "pass", *me.way_to(on_that_wing[0].x, on_that_wing[0].y))
            yield from me.hold(_PASS_ACROSS, "right")
        yield from WAYS[self.way](me, self)


def _within(share: float, low: float, high: float) -> float:
    return low + (high - low) * share


def _come_in(me: Fingers, x: float, y: float, *keys: str) -> Move:
    """Unless they are past that already."""
    if me.me.x < x - 6:
        yield from me.skate(x, y, *keys)


def snipe(me: Fingers, habit: Habit) -> Move:
    """A wrist shot to a top corner, from the top of the circles."""
    yield from _come_in(me, *habit.entry(8, 20))
    yield from me.skate(*habit.spot((60, 67), (5, 13)))
    yield from me.shoot(habit.corner, high=True)


def slap(me: Fingers, habit: Habit) -> Move:
    """Pull up inside the line, let the teammate get in front, and wind up for them to screen or tip."""
    yield from me.skate(*habit.spot((30, 36), (4, 16)))
    yield from me.hold(0.5, "left")
    yield from me.hold(_within(habit.timing, 0.8, 1.1), *side(-habit.wing))
    yield from me.shoot(habit.corner, high=habit.lane > 0.5, seconds=0.8)


def deke(me: Fingers, habit: Habit) -> Move:
    """Go at the defender and pull the puck past them, then do the same to the goalie."""
    wing = habit.wing
    yield from _come_in(me, 30.0, wing * _within(habit.lane, 6, 16))
    yield from me.skate(74.0, wing * 6.0, until=lambda: _in_the_way(me))
    past = wing if habit.far_side else -wing
    yield from me.hold(TAP, "right", "deke", "burst", *side(past))
    yield from me.hold(_within(habit.width, 0.25, 0.4), "right", "burst", *side(past))
    yield from _finish(me, habit)


def _in_the_way(me: Fingers) -> bool:
    here = me.me
    return any(
        x > here.x and hypot(x - here.x, y - here.y) < _GO_BY + max(here.vx - vx, 0.0) * _MOVE_TIME
        for x, y, vx, _ in me.them
    )


def _finish(me: Fingers, habit: Habit) -> Move:
    near = _within(habit.depth, 17, 21)
    yield from me.skate(82.0, 0.0, until=lambda: hypot(GOAL_LINE - me.me.x, me.me.y) < near)
    across = -1 if me.me.y > 0 else 1
    yield from me.hold(TAP, "right", "deke", *side(across))
    yield from me.hold(_within(habit.timing, 0.15, 0.25), "right")
    yield from me.shoot(across, high=True)


def drive(me: Fingers, habit: Habit) -> Move:
    """Burst around the outside of the defender, and cut to the net."""
    x, y = habit.entry(12, 20)
    yield from _come_in(me, x - 12, y)
    yield from me.skate(70.0, y, until=lambda: _in_the_way(me))
    yield from me.hold(_within(habit.width, 0.2, 0.35), "right", "burst", *side(habit.wing))
    yield from _come_in(me, _within(habit.depth, 54, 62), me.me.y, "burst")
    near = _within(habit.timing, 14, 18)
    yield from me.skate(80.0, -habit.wing * 2.0, until=lambda: hypot(GOAL_LINE - me.me.x, me.me.y) < near)
    yield from me.shoot(-habit.wing, high=True)


def cut(me: Fingers, habit: Habit) -> Move:
    """Cut across the slot, and shoot while the goalie is on the move."""
    yield from _come_in(me, *habit.entry(12, 22))
    yield from me.skate(*habit.spot((58, 66), (11, 16)))
    yield from me.hold(_within(habit.timing, 0.5, 0.75), *side(-habit.wing))
    yield from me.shoot(habit.corner, high=True)


def one_timer(me: Fingers, habit: Habit) -> Move:
    """A flat pass across, shot at once."""
    yield from _come_in(me, *habit.entry(14, 26))
    yield from me.skate(*habit.spot((56, 66), (13, 20)))
    yield from _feed(me, habit, saucer=False)


def saucer(me: Fingers, habit: Habit) -> Move:
    """Go deep on the wing, and float it over the defender's stick to the back door."""
    yield from _come_in(me, *habit.entry(18, 28))
    yield from me.skate(*habit.spot((68, 76), (15, 22)))
    yield from _feed(me, habit, saucer=True)


def _feed(me: Fingers, habit: Habit, saucer: bool) -> Move:
    return me.feed(("right", *side(-habit.wing)), saucer, -habit.wing, high=habit.far_side)


def pass_out(me: Fingers, habit: Habit) -> Move:
    """Take it to the goal line, draw the goalie to the post, and pass back out in front."""
    yield from _come_in(me, *habit.entry(22, 30))
    yield from me.skate(78.0, habit.wing * 22.0, "burst")
    yield from me.skate(*habit.spot((88, 92), (10, 15)))
    yield from _feed(me, habit, saucer=habit.timing > 0.5)


def rebound(me: Fingers, habit: Habit) -> Move:
    """Shoot low at the far pad, for the teammate who is driving the net."""
    yield from _come_in(me, *habit.entry(14, 24))
    yield from me.skate(*habit.spot((59, 66), (13, 19)))
    yield from me.shoot(-habit.wing, high=False)
    yield from me.hold(0.1)
    yield from me.hold(1.2, "shoot", "burst")


def wraparound(me: Fingers, habit: Habit) -> Move:
    """Around the back of the net, and in at the far post before the goalie gets there."""
    wing = habit.wing
    yield from _come_in(me, *habit.entry(22, 30))
    yield from me.skate(*habit.spot((80, 84), (17, 21)), "burst")
    yield from me.skate(95.0, wing * 4.0, until=lambda: me.me.y * wing < 7)
    yield from me.hold(0.25, "left", *side(-wing))
    yield from me.skate(84.0, -wing * 4.5, until=lambda: me.me.x < _within(habit.timing, 86.5, 88))
    yield from me.hold(TAP, "shoot", "left", "burst", *side(-wing))
    yield from me.hold(TAP, "left", "burst", *side(-wing))


WAYS: dict[str, Callable[[Fingers, Habit], Move]] = {
    way.__name__.replace("_", "-"): way
    for way in (snipe, slap, deke, drive, cut, one_timer, saucer, pass_out, rebound, wraparound)
}
