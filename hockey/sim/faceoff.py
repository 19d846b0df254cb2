"""Where skaters line up for a face-off, and how the draw is won."""

from collections.abc import Sequence
from math import cos, hypot, sin, tau
from random import Random

from hockey.sim.figures import DROP_HEIGHT, DT, GRAVITY, POKE_REACH, REACH, SWIPE_BELOW, TICK_RATE
from hockey.sim.puck import LivePuck, height
from hockey.sim.rink import BLUE_LINE, Point, keep_inside
from hockey.sim.state import Puck, Skater

_DRAW = REACH + 1.0  # the centers start just out of reach
_WOBBLE = 2.0  # ft/s
_UNCLAIMED = round(0.8 * TICK_RATE)  # from the drop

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


def held(spot: Point, rng: Random) -> Puck:
    """The puck in the referee's hand."""
    return Puck(*spot, team=rng.randrange(2), z=DROP_HEIGHT)


def draw(puck: LivePuck, swipers: Sequence[Skater], rng: Random) -> None:
    """One tick of a face-off. The first swipe that finds the puck on or just above the ice wins it."""
    if puck.tick == puck.drop:
        puck.report("dropped")
    if puck.tick >= puck.drop:
        puck.z, puck.vz = height(puck, DT), puck.vz - GRAVITY * DT
    near = [me for me in swipers if hypot(me.x - puck.x, me.y - puck.y) < POKE_REACH]
    if near and puck.z < SWIPE_BELOW:
        puck.take(rng.choice(near))
    elif puck.tick > puck.drop + _UNCLAIMED:  # it rolls, and is anyone's
        angle = rng.uniform(0, tau)
        puck.vx, puck.vy, puck.vz = _WOBBLE * cos(angle), _WOBBLE * sin(angle), 0.0
        puck.drop, puck.since = 0, puck.tick
