"""Where skaters line up for a face-off, and how the puck is dropped."""

from math import cos, sin, tau
from random import Random

from hockey.sim.figures import REACH
from hockey.sim.rink import BLUE_LINE, Point, keep_inside
from hockey.sim.state import Puck

_DRAW = REACH + 1.0  # the centers start just out of reach
_WOBBLE = 2.0  # ft/s: the dropped puck rolls a little, which is what decides an even draw

# Feet toward the team's own net and toward the middle of the ice, from the spot. The first takes the draw.
_OPEN_ICE = ((_DRAW, 0.0), (24.0, 11.0), (3.0, -16.0), (3.0, 16.0), (24.0, -11.0))
_ATTACKING = ((_DRAW, 0.0), (36.0, 26.0), (3.0, 16.0), (36.0, -8.0), (3.0, -16.0))
_DEFENDING = ((_DRAW, 0.0), (12.0, 14.0), (3.0, 16.0), (3.0, -16.0), (4.0, 23.0))


def lineup(spot: Point, skaters: int, end: int) -> tuple[Point, ...]:
    """The places of a team that attacks `end`."""
    x, y = spot
    inward = -1 if y > 0 else 1 if y < 0 else end
    places = _ATTACKING if x * end > BLUE_LINE else _DEFENDING if x * end < -BLUE_LINE else _OPEN_ICE
    return tuple(keep_inside(x - end * back, y + inward * across, 3.0) for back, across in places[:skaters])


def drop(spot: Point, rng: Random) -> Puck:
    angle = rng.uniform(0, tau)
    return Puck(*spot, _WOBBLE * cos(angle), _WOBBLE * sin(angle), "loose", rng.randrange(2))
