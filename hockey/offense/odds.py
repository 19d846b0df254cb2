"""The one model of a shot's chance, and from it the worth of having the puck anywhere on the ice."""

from collections.abc import Sequence
from math import exp, hypot

from hockey.sim import Skater
from hockey.sim.figures import CORNER_AIM
from hockey.sim.geometry import Mover, in_lane_terms, room
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH

POINT_BLANK = 0.65  # the chance of an open shot at a set goalie, from the crease...
FADE = 19.0  # ...falls by e over this many feet
OFF_ANGLE = 0.9  # share that is added for each foot by which the goalie is out of the lane
ONE_TIMER = 1.7  # times the chance, off a pass across the net
BODY = 0.6  # share left by each opponent in the lane
SURE = 0.8  # no shot is surer
IN_ZONE = 0.09  # goals that having the puck anywhere in the attacking zone is worth
CHECKED = 0.8  # the chance of losing the puck right beside an opponent...
BREATHING = 5.0  # ...falls by e over this many feet
_IN_LANE = 1.5  # feet
_NET = (GOAL_LINE, 0.0)


def open_shot(x: float, y: float) -> float:
    """The chance of scoring with only the goalie to beat."""
    depth = GOAL_LINE - x
    if depth < 1.0 or x < BLUE_LINE:
        return 0.0
    distance = hypot(depth, y)
    return POINT_BLANK * exp(-distance / FADE) * depth / distance


def shot_chance(x: float, y: float, them: Sequence[Mover], goalie: Skater | None) -> float:
    """`open_shot`, less for each body in the lane and more for a goalie who is out of it."""
    if not (chance := open_shot(x, y)):
        return 0.0
    if goalie is None:
        chance = chance**0.25
    else:
        chance *= 1 + OFF_ANGLE * min(in_lane_terms((x, y), _NET, goalie.x, goalie.y)[1], 3.0)
    return min(chance, SURE) * _past_bodies(x, y, them)


def one_timer_chance(from_y: float, x: float, y: float, them: Sequence[Mover]) -> float:
    """Of a shot straight off a pass, which is better the farther the goalie has to move with it."""
    crossing = min(abs(from_y - y) / 20, 1.0)
    return min(open_shot(x, y) * (1 + (ONE_TIMER - 1) * crossing), SURE) * _past_bodies(x, y, them)


def _past_bodies(x: float, y: float, them: Sequence[Mover]) -> float:
    share = 1.0
    for other_x, other_y, _, _ in them:
        along, off, length = in_lane_terms((x, y), _NET, other_x, other_y)
        if 0 < along < length and off < _IN_LANE:
            share *= BODY
    return share


def open_corner(x: float, y: float, goalie: Skater | None, loyalty: float = 0.0) -> float:
    """The aim that the goalie leaves more room for. `loyalty`, in feet, favors the left if it is positive."""
    if goalie is None:
        return 0.0
    left, right = (
        in_lane_terms((x, y), (GOAL_LINE, aim), goalie.x, goalie.y)[1] for aim in (CORNER_AIM, -CORNER_AIM)
    )
    return CORNER_AIM if left + loyalty > right else -CORNER_AIM


def worth(x: float, y: float) -> float:
    """The goals that having the puck here is worth: more for each foot gained, and for a place to shoot from."""
    if x < BLUE_LINE:
        return IN_ZONE * exp((x - BLUE_LINE) / 70)
    return IN_ZONE + 0.6 * open_shot(x, y)


def kept(x: float, y: float, them: Sequence[Mover]) -> float:
    """The chance of not being checked on getting here."""
    return 1 - CHECKED * exp(-room(x, y, them, 0.4) / BREATHING)


def danger(x: float) -> float:
    """The goals that losing the puck here costs."""
    return 0.01 + 0.04 * ((HALF_LENGTH - x) / (2 * HALF_LENGTH)) ** 2
