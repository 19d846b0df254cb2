"""Keep a skater without the puck from crossing the blue line first."""

from math import sqrt

from hockey.sim import Puck, Skater
from hockey.sim.figures import TOP_SPEED
from hockey.sim.referees import ENTRY
from hockey.sim.rink import BLUE_LINE, Point
from hockey.sim.steering import BRAKING

_HOLD = BLUE_LINE - 0.5


def stay_onside(skate: Point, me: Skater, puck: Puck) -> Point:
    """Cut a stride's forward part, so as to reach the line with the puck or stop short of it."""
    if puck.x > ENTRY:
        return skate
    room = _HOLD - me.x
    if room < 0.0:
        return max(room / 4.0, -1.0), skate[1]
    fastest = sqrt(BRAKING * room)
    if puck.vx > 5.0:
        fastest = max(fastest, room * puck.vx / (ENTRY - puck.x + 1.0))
    return min(skate[0], fastest / TOP_SPEED), skate[1]
