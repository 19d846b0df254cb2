"""Ways to turn a goal into the `skate` of an intent, shared by every controller."""

from math import hypot, sqrt

from hockey.sim.figures import GRIP, SKATER_RADIUS, TOP_SPEED
from hockey.sim.rink import GOAL_LINE, NET_DEPTH, NET_HALF_WIDTH, Point, keep_inside
from hockey.sim.state import Puck, Skater

BRAKING = 0.75 * GRIP  # planned gentler than possible, so that there is grip left to steer with
_SETTLE = 4.0  # 1/s: speed per foot still to go...
_EASING = 2 * BRAKING / _SETTLE**2  # ...within this distance, where full braking would overshoot
_CLEAR_OF_NETS = GOAL_LINE - 1.0  # feet from center ice
_NET_X = GOAL_LINE + NET_DEPTH / 2
_NET_BERTH = NET_HALF_WIDTH + SKATER_RADIUS + 0.5


def seek(skater: Skater, x: float, y: float, speed: float = 1.0) -> Point:
    """Skate through a point."""
    dx, dy = x - skater.x, y - skater.y
    scale = speed / (hypot(dx, dy) or 1.0)
    return dx * scale, dy * scale


def arrive(skater: Skater, x: float, y: float, speed: float = 1.0) -> Point:
    """Skate to a point and stop on it."""
    dx, dy = x - skater.x, y - skater.y
    distance = hypot(dx, dy) or 1.0
    safe = (sqrt(2.0 * BRAKING * distance) if distance > _EASING else _SETTLE * distance) / TOP_SPEED
    scale = (safe if safe < speed else speed) / distance
    return dx * scale, dy * scale


def pursue(skater: Skater, puck: Puck, age: float = 0.0) -> Point:
    """Cut off a free puck that was seen `age` seconds ago."""
    lead = age + min(hypot(puck.x - skater.x, puck.y - skater.y) / TOP_SPEED, 1.0)
    x, y = keep_inside(puck.x + puck.vx * lead, puck.y + puck.vy * lead, SKATER_RADIUS)
    return arrive(skater, *around_net(skater, x, y))


def meet(skater: Skater, puck: Puck) -> Point:
    """Take a pass in stride: change velocity just enough to be where the puck comes by."""
    dx, dy = puck.x - skater.x, puck.y - skater.y
    vx, vy = puck.vx - skater.vx, puck.vy - skater.vy
    time = -(dx * vx + dy * vy) / (vx * vx + vy * vy or 1.0)
    if not 0 < time < 3:
        return pursue(skater, puck)
    gain = 2 / max(time, 0.25)
    wanted_vx, wanted_vy = skater.vx + (dx + vx * time) * gain, skater.vy + (dy + vy * time) * gain
    return wanted_vx / TOP_SPEED, wanted_vy / TOP_SPEED


def around_net(skater: Skater, x: float, y: float) -> Point:
    """The point itself or, if a net stands in the way, a spot beside that net."""
    if abs(x) < _CLEAR_OF_NETS and abs(skater.x) < _CLEAR_OF_NETS:
        return x, y
    net = _NET_X if max(x, skater.x, key=abs) > 0 else -_NET_X
    dx, dy = x - skater.x, y - skater.y
    along = ((net - skater.x) * dx - skater.y * dy) / (dx * dx + dy * dy or 1.0)
    off_x, off_y = skater.x + dx * along - net, skater.y + dy * along
    off = hypot(off_x, off_y)
    if not 0 < along < 1 or off > _NET_BERTH:
        return x, y
    if off < 1e-6:
        off_x, off_y, off = -dy, dx, hypot(dx, dy)
    scale = (_NET_BERTH + 2) / off
    return net + off_x * scale, off_y * scale
