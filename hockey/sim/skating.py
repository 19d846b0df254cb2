"""How a skater's velocity and facing answer an intent."""

from math import cos, hypot, pi, sin

from hockey.sim.figures import ACCELERATION, BACKWARD, DT, FADE_SPEED, GLIDE_DRAG, GRIP, PIVOT_TIME
from hockey.sim.state import Intent, Skater

_GLIDE = 1 - GLIDE_DRAG * DT
_GRIP = GRIP * DT
_PUSH = ACCELERATION * DT
_COS, _SIN = cos(pi * DT / PIVOT_TIME), sin(pi * DT / PIVOT_TIME)  # of the most that a body turns in a tick
_FORWARD = 0.7  # cosine of the widest angle from the facing at which a stride has all its power
_DRIFT = 0.1  # share of top speed; a smaller stride is a shuffle, for which nobody turns


def stride(
    me: Skater, intent: Intent, top: float, push: float, grip: float
) -> tuple[float, float, float, float]:
    """The velocity and the facing one tick on.

    Edges turn and stop better than legs push, the push fades with speed, and it is weaker backward.
    """
    vx, vy, skate = me.vx, me.vy, intent.skate
    facing_x, facing_y = me.facing_x, me.facing_y
    x, y = skate or (0.0, 0.0)
    length = hypot(x, y)
    if (face := intent.face) or length > _DRIFT:
        if face:
            to_x, to_y = face[0] - me.x, face[1] - me.y
            far = hypot(to_x, to_y)
        else:
            to_x, to_y, far = x, y, length
        if facing_x * to_x + facing_y * to_y > _COS * far:
            facing_x, facing_y = to_x / far, to_y / far
        elif far:
            if vx * facing_x + vy * facing_y < 0.0:  # skates that are being turned around do not push
                push = 0.0
            turn = _SIN if facing_x * to_y > facing_y * to_x else -_SIN
            facing_x, facing_y = facing_x * _COS - facing_y * turn, facing_y * _COS + facing_x * turn
    if skate is None:
        return vx * _GLIDE, vy * _GLIDE, facing_x, facing_y

    fastest, forward = 1.0, facing_x * x + facing_y * y
    if forward < _FORWARD * length:
        fastest = BACKWARD + (1.0 - BACKWARD) * forward / (_FORWARD * length) if forward > 0.0 else BACKWARD
    if length > fastest:
        top *= fastest / length
    dx, dy = x * top - vx, y * top - vy
    change, limit = hypot(dx, dy), _GRIP * grip
    if change > limit:
        dx, dy = dx * limit / change, dy * limit / change
    before = hypot(vx, vy)
    vx, vy = vx + dx, vy + dy
    speed, limit = hypot(vx, vy), before + _PUSH * push * fastest * (1.0 - before / FADE_SPEED)
    if speed > limit:
        return vx * limit / speed, vy * limit / speed, facing_x, facing_y
    return vx, vy, facing_x, facing_y
