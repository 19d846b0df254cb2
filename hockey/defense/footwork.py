"""Plain good defending, which every tree's leaves share: stay on the net's side, face the puck, use stick and body."""

from math import hypot

from hockey.defense.reading import HORIZON, Reading
from hockey.sim import Intent, Skater, steering
from hockey.sim.figures import (
    BACKWARD,
    HIT_SPEED,
    LUNGE_BREATH,
    LUNGE_SPEED,
    POKE_REACH,
    SHIELD_SPEED,
    SKATER_RADIUS,
    TOP_SPEED,
)
from hockey.sim.geometry import in_lane
from hockey.sim.rink import CREASE_RADIUS, GOAL_LINE, Point

BACKING = 9.0  # ft/s² that a defender counts on when building up speed ahead of a rush
STAND = 13.0  # feet from the net at which even the loosest gap stops giving ground
CUSHION_TO = 74.0  # the x beyond which no more ground is given to a rush, which has to stop soon
RUSHING = 8.0  # ft/s toward the net, from which an attacker is expected...
RUSH_GAIN = 8.0  # ...to pick up this much more
KNEEL_WITHIN = 2.5  # feet from the shooting line; from farther off, going down would block nothing
LEVEL = 2.0  # feet; a carrier who is no farther from the net than this beyond a defender has drawn level
HURRIED = 1.3  # times top speed: a stride that it would take to be in time, and which calls for a burst
JAB_WITHIN = POKE_REACH - 0.8
JAB_BELOW = 11.0  # ft/s; a jab at a puck that goes by any faster would mostly miss, and lose the lane
CHECK_TIME = 0.2  # seconds into a lunge at which it should land
CHECK_WITHIN = 2 * SKATER_RADIUS - 0.8  # feet between the centers then, with some to spare for a swerve
_BY_A_NET = GOAL_LINE - 1
_PACE = 1 / (HORIZON * TOP_SPEED)


def head_for(me: Skater, x: float, y: float) -> Point:
    """The stride that reaches a spot at the horizon."""
    if not (-_BY_A_NET <= x <= _BY_A_NET and -_BY_A_NET <= me.x <= _BY_A_NET):
        x, y = steering.around_net(me, x, y)
    return (x - me.x) * _PACE, (y - me.y) * _PACE


def facing_if_slow(play: Reading, skate: Point) -> Intent:
    """A stride, taken facing the puck if skating backward is fast enough for it."""
    return Intent(skate, face=(play.x, play.y) if hypot(*skate) < BACKWARD else None)


def watch_from(
    play: Reading, me: Skater, x: float, y: float, block: bool = False, stay_square: bool = True
) -> Intent:
    """Get to a spot facing the puck, unless that is too slow and, if they `stay_square`, the play has gone by."""
    skate = head_for(me, x, y)
    need = hypot(*skate)
    if need < BACKWARD or (
        stay_square and skate[0] > 0 and hypot(GOAL_LINE - me.x, me.y) + LEVEL < play.range
    ):
        return Intent(skate, block=block, face=(play.x, play.y))
    return Intent(skate, block=block, burst=need > HURRIED and skate[0] > 0 and me.breath > LUNGE_BREATH)


def stay_with(play: Reading, me: Skater, man: Skater, x: float, y: float) -> Intent:
    """Get to a spot by an attacker without the puck, leaving early enough not to be outskated to the net."""
    if man.vx > RUSHING and x < CUSHION_TO:
        x = min(x + cushion(min(man.vx + RUSH_GAIN, TOP_SPEED) - me.vx), CUSHION_TO)
    return watch_from(play, me, x, y, stay_square=False)


def challenge(play: Reading, me: Skater, x: float, y: float) -> Intent:
    """Keep to a spot in front of the carrier, and take the puck when it comes near, or when they stall."""
    carrier = play.carrier
    if play.pressure:
        near_x, near_y = play.x + carrier.vx * HORIZON, play.y + carrier.vy * HORIZON
        x, y = x + (near_x - x) * play.pressure, y + (near_y - y) * play.pressure
    return tackle(play, me) or watch_from(play, me, x, y)


def tackle(play: Reading, me: Skater) -> Intent | None:
    """A poke or a body check, if either is likely to take the puck."""
    if play.puck.carrier is not None and abs(play.x - me.x) < 2 * POKE_REACH and not me.recovery:
        if spot := _jab(play, me):
            return Intent((me.vx / TOP_SPEED, me.vy / TOP_SPEED), poke=spot, face=spot)
        if way := _lunge(play, me):
            return Intent(way, check=True)
    return None


def _jab(play: Reading, me: Skater) -> Point | None:
    """The carried puck's spot, if it is in front, within a stick's length, and not shielded."""
    puck = play.puck
    x, y = puck.x + puck.vx * play.puck_delay, puck.y + puck.vy * play.puck_delay
    away = hypot(x - me.x, y - me.y)
    if hypot(puck.vx - me.vx, puck.vy - me.vy) > JAB_BELOW:
        return None
    in_front = (x - me.x) * me.facing_x + (y - me.y) * me.facing_y > 0
    shielded = away > hypot(play.x - me.x, play.y - me.y) + 0.5 and hypot(puck.vx, puck.vy) > SHIELD_SPEED
    return (x, y) if away < JAB_WITHIN and in_front and not shielded else None


def _lunge(play: Reading, me: Skater) -> Point | None:
    """The way to throw a body check, if it would land on a carrier who keeps going."""
    carrier = play.carrier
    dx = play.x - me.x + (carrier.vx - me.vx) * CHECK_TIME
    dy = play.y - me.y + (carrier.vy - me.vy) * CHECK_TIME
    away = hypot(dx, dy)
    if me.breath < LUNGE_BREATH or not 0 < away < CHECK_WITHIN + LUNGE_SPEED * CHECK_TIME:
        return None
    closing = ((me.vx - carrier.vx) * dx + (me.vy - carrier.vy) * dy) / away
    return (dx / away, dy / away) if closing + LUNGE_SPEED > HIT_SPEED else None


def cushion(closing: float) -> float:
    """The room lost to a faster attacker while getting up to their speed."""
    return closing * closing / (2 * BACKING) if closing > 0 else 0.0


def goal_side(point: Point, gap: float) -> Point:
    """`gap` feet from a point toward the goal, but never backing onto the goalie."""
    x, y = point
    dx = x - GOAL_LINE if x < GOAL_LINE - 1 else -1.0  # from behind the net, wait at the post
    distance = hypot(dx, y)
    left = distance - gap
    if left < STAND:
        left = max(left, min(STAND, distance - 2 * SKATER_RADIUS), CREASE_RADIUS)
    scale = left / distance
    return GOAL_LINE + dx * scale, y * scale


def in_shooting_lane(play: Reading, me: Skater, within: float = KNEEL_WITHIN) -> bool:
    return in_lane(me.x, me.y, (play.x, play.y), (GOAL_LINE, 0.0), within)
