"""How a skater's velocity answers an intent."""

from math import hypot

from hockey.sim.figures import ACCELERATION, DT, FADE_SPEED, GLIDE_DRAG, GRIP
from hockey.sim.rink import Point

_GLIDE = 1 - GLIDE_DRAG * DT
_GRIP = GRIP * DT
_PUSH = ACCELERATION * DT


def stride(vx: float, vy: float, skate: Point | None, top: float, grip: float) -> Point:
    """The velocity one tick on. Edges turn and stop better than legs push, and the push fades with speed."""
    if skate is None:
        return vx * _GLIDE, vy * _GLIDE
    x, y = skate
    length = hypot(x, y)
    if length > 1.0:
        top /= length
    dx, dy = x * top - vx, y * top - vy
    change, limit = hypot(dx, dy), _GRIP * grip
    if change > limit:
        dx, dy = dx * limit / change, dy * limit / change
    before = hypot(vx, vy)
    vx, vy = vx + dx, vy + dy
    speed, limit = hypot(vx, vy), before + _PUSH * grip * (1.0 - before / FADE_SPEED)
    if speed > limit:
        return vx * limit / speed, vy * limit / speed
    return vx, vy
