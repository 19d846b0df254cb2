"""The one model of a shot's chance, and the worth of a place on the ice."""

from collections.abc import Sequence
from math import exp, hypot

from hockey.sim import Skater
from hockey.sim.geometry import Mover, in_lane_terms
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH

POINT_BLANK = 0.4  # the chance of an open shot from the crease...
FADE = 17.0  # ...falls by e over this many feet
IN_ZONE = 0.03  # goals that having the puck in the attacking zone is worth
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
    chance = open_shot(x, y)
    if not chance:
        return 0.0
    if goalie is None:
        chance = chance**0.25
    else:
        chance *= 1 + min(in_lane_terms((x, y), _NET, goalie.x, goalie.y)[1], 2.0)
    for other_x, other_y, _, _ in them:
        along, off, length = in_lane_terms((x, y), _NET, other_x, other_y)
        if 0 < along < length and off < 1.5:
            chance *= 0.7
    return chance


def worth(x: float) -> float:
    """The goals that having the puck here is worth: more for each foot gained, until it is well into the zone."""
    if x < BLUE_LINE:
        return IN_ZONE * 0.85 * exp((x - BLUE_LINE) / 80)
    return IN_ZONE * min(0.85 + (x - BLUE_LINE) / 80, 1.0)


def danger(x: float) -> float:
    """The goals that losing the puck here costs."""
    return 0.002 + 0.006 * (HALF_LENGTH - x) / (2 * HALF_LENGTH)
