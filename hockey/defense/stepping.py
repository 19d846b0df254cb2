"""Stepping up: stop giving ground to a carrier whose path is known, and meet them with the body."""

from math import hypot, sqrt

from hockey.defense.footwork import facing_if_slow
from hockey.defense.reading import Reading
from hockey.sim import Intent, Skater
from hockey.sim.figures import HIT_SPEED, LUNGE_BREATH, LUNGE_SPEED, SKATER_RADIUS, TOP_SPEED

FROM_X = 10.0  # any farther up the ice, a miss would be a breakaway
RUSH = 12.0  # ft/s; a slower carrier can turn away too easily
CLOSING = 16.0  # ft/s at which they are let come: enough for a hit, and slow enough to line it up
LINE_UP = 0.14  # seconds in which to get back on their line
HIT_IN = 0.16  # seconds before the bodies meet at which the lunge begins
HIT_WIDTH = 3.5  # feet off their line from which it can still land
_MOST_ACROSS = 0.95  # sine of the widest angle of a lunge


def can_step_up(play: Reading, me: Skater) -> bool:
    """Whether I am in balance, in front of a carrier who is rushing."""
    carrier = play.carrier
    in_front = (me.x - play.x) * carrier.vx + (me.y - play.y) * carrier.vy > 0
    rushing = play.puck.carrier is not None and play.x > FROM_X and hypot(carrier.vx, carrier.vy) > RUSH
    return in_front and rushing and not me.recovery


def step_up(play: Reading, me: Skater) -> Intent:
    """Get on the carrier's line, let them come, and check them."""
    carrier = play.carrier
    speed = hypot(carrier.vx, carrier.vy)
    ux, uy = carrier.vx / speed, carrier.vy / speed

    def in_their_terms(x: float, y: float) -> tuple[float, float]:
        """Along the carrier's way, and to its left."""
        return x * ux + y * uy, y * ux - x * uy

    def on_the_ice(along: float, left: float) -> tuple[float, float]:
        return ux * along - uy * left, uy * along + ux * left

    ahead, off = in_their_terms(me.x - play.x, me.y - play.y)
    backing, drift = in_their_terms(me.vx, me.vy)
    closing, room = speed - backing, max(ahead - 2 * SKATER_RADIUS, 0.0)
    lands = closing + LUNGE_SPEED > HIT_SPEED and room < closing * HIT_IN and abs(off) < HIT_WIDTH
    if lands and me.breath >= LUNGE_BREATH:
        time = (room + SKATER_RADIUS) / (closing + LUNGE_SPEED)
        across = min(max(-(off + drift * time) / (LUNGE_SPEED * time), -_MOST_ACROSS), _MOST_ACROSS)
        return Intent(on_the_ice(-sqrt(1 - across * across), across), check=True)
    skate = on_the_ice((speed - CLOSING) / TOP_SPEED, -off / LINE_UP / TOP_SPEED)
    return facing_if_slow(play, skate)
