"""The NHL rink, in feet from center ice. Each x is given for the +x end; the other end mirrors it."""

from math import cos, hypot, pi, sin

Point = tuple[float, float]

HALF_LENGTH = 100.0
HALF_WIDTH = 42.5
CORNER_RADIUS = 28.0
GOAL_LINE = 89.0
BLUE_LINE = 25.0
NET_HALF_WIDTH = 3.0
NET_HEIGHT = 4.0
NET_DEPTH = 3.33
POST_RADIUS = 0.1
CREASE_HALF_WIDTH = 4.0
CREASE_RADIUS = 6.0
CIRCLE_RADIUS = 15.0
END_SPOT = (69.0, 22.0)  # the face-off spots are these two, mirrored in x and y, and center ice
NEUTRAL_SPOT = (20.0, 22.0)

_CORNER_X = HALF_LENGTH - CORNER_RADIUS
_CORNER_Y = HALF_WIDTH - CORNER_RADIUS


def outline(steps: int = 12, outset: float = 0.0) -> list[Point]:
    """The boards, counterclockwise, with `steps` chords to a corner, pushed outward by `outset`."""
    radius = CORNER_RADIUS + outset
    angles = [pi / 2 * step / steps for step in range(steps + 1)]
    corner = [(_CORNER_X + radius * cos(a), _CORNER_Y + radius * sin(a)) for a in angles]
    half = corner + [(-x, y) for x, y in reversed(corner)]
    return half + [(-x, -y) for x, y in half]


def clearance(x: float, y: float) -> float:
    """Distance to the boards; negative off the ice."""
    dx, dy = abs(x) - _CORNER_X, abs(y) - _CORNER_Y
    return CORNER_RADIUS - (hypot(dx, dy) if dx > 0 and dy > 0 else max(dx, dy))


def keep_inside(x: float, y: float, margin: float) -> Point:
    """The nearest point at least `margin` from the boards."""
    if abs(x) <= _CORNER_X and abs(y) - _CORNER_Y <= CORNER_RADIUS - margin:  # most points, and soon told
        return x, y
    core_x, core_y = min(max(x, -_CORNER_X), _CORNER_X), min(max(y, -_CORNER_Y), _CORNER_Y)
    out = hypot(x - core_x, y - core_y)
    if out <= CORNER_RADIUS - margin:
        return x, y
    scale = (CORNER_RADIUS - margin) / out
    return core_x + (x - core_x) * scale, core_y + (y - core_y) * scale


def in_net(x: float, y: float, margin: float = 0.0) -> bool:
    """Whether the point is within either net, grown by `margin`."""
    return GOAL_LINE - margin < abs(x) < GOAL_LINE + NET_DEPTH + margin and abs(y) < NET_HALF_WIDTH + margin
