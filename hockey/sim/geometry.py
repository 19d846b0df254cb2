"""Lanes, and races for the puck: the geometry that attackers and defenders both go by."""

from collections.abc import Iterable, Sequence
from math import exp, hypot, inf

from hockey.sim import obstacles
from hockey.sim.figures import LEGS_RADIUS, PASS_ERROR, PASS_SPEED, PUCK_FRICTION, REACH, REACH_TIME, REACTION
from hockey.sim.handling import SAUCER_TIME, saucer_speed
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point, keep_inside
from hockey.sim.state import Puck, Skater

Mover = tuple[float, float, float, float]  # x, y, vx, vy

LUNGE = 3.0  # ft/s² with which an opponent is expected to close on a passing lane
CHASE_SPEED = 24.0  # ft/s, on average, in a race for a loose puck
_OUR_CREASE = (3 - GOAL_LINE, 0.0)
_CREASE_BERTH = 7.0  # feet: no pass goes across the mouth of our own net
_LOOKS = (0.0, 0.25, 0.5, 0.8, 1.1, 1.4, 1.8, 2.2, 2.6, 3.0, 3.5, 4.0, 4.6)  # seconds ahead


def forecast(skaters: Sequence[Skater], delay: float) -> list[Mover]:
    """Where skaters who were seen `delay` seconds ago are now."""
    return [(s.x + s.vx * delay, s.y + s.vy * delay, s.vx, s.vy) for s in skaters]


def nearest(skaters: Iterable[Skater], x: float, y: float) -> Skater:
    return min(skaters, key=lambda me: hypot(me.x - x, me.y - y))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def toward(start: Point, end: Point, feet: float) -> Point:
    return between(start, end, feet / max(hypot(end[0] - start[0], end[1] - start[1]), feet, 1e-9))


def in_lane_terms(start: Point, end: Point, x: float, y: float) -> tuple[float, float, float]:
    """How far a point is along a lane and off it, and the lane's length, in feet."""
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], x - start[0], y - start[1]
    length = hypot(dx, dy) or 1.0
    return (dx * x + dy * y) / length, abs(dx * y - dy * x) / length, length


def in_lane(x: float, y: float, start: Point, end: Point, within: float) -> bool:
    along, off, _ = in_lane_terms(start, end, x, y)
    return along > 0 and off < within


def lane_width(start: Point, end: Point, bodies: Iterable[Sequence[float]]) -> float:
    """How near the nearest body, given by its x and y first, is to a pass or shot."""
    least = inf
    for body in bodies:
        along, off, length = in_lane_terms(start, end, body[0], body[1])
        least = min(least, hypot(off, max(-along, along - length, 0.0)))
    return least


def crossing(puck: Puck, me: Skater) -> tuple[float, float, float]:
    """Where a free puck comes nearest to a skater, and in how many seconds."""
    time = ((me.x - puck.x) * puck.vx + (me.y - puck.y) * puck.vy) / (puck.vx**2 + puck.vy**2 or 1.0)
    return puck.x + puck.vx * time, puck.y + puck.vy * time, time


def pass_chance(
    x: float, y: float, to_x: float, to_y: float, them: Sequence[Mover], saucer: bool = False
) -> float:
    """A race: for each opponent, can a stick reach the lane before the puck has gone by? A saucer clears some."""
    dx, dy = to_x - x, to_y - y
    length = hypot(dx, dy) or 1.0
    ux, uy = dx / length, dy / length
    if min(x, to_x) < -BLUE_LINE and lane_width((x, y), (to_x, to_y), [_OUR_CREASE]) < _CREASE_BERTH:
        return 0.0
    if (x > GOAL_LINE - 2 or to_x > GOAL_LINE - 2) and obstacles.first_hit(x, y, dx, dy):
        return 0.0
    chance, speed = 1.0 / (1.0 + (length / 110.0) ** 3), saucer_speed(length) if saucer else PASS_SPEED
    lands = speed * SAUCER_TIME * 0.9 if saucer else 0.0  # feet along, from where a stick can have it
    for ox, oy, vx, vy in them:
        along = (ox - x) * ux + (oy - y) * uy
        if along < 0.0:
            continue
        time = along / max(speed - vx * ux - vy * uy, 20.0)
        if time * speed > length + REACH:
            continue
        off = abs((ox + vx * time - x) * uy - (oy + vy * time - y) * ux)
        spare = time - REACTION
        cover = LEGS_RADIUS
        if spare > 0.0 and along + REACH > min(lands, length):
            cover += (REACH - LEGS_RADIUS) * min(spare / REACH_TIME, 1.0) + LUNGE * spare * spare / 2.0
        if off < cover + 12.0:
            chance /= 1.0 + exp((cover - off) / (0.6 + PASS_ERROR * along))
    return chance


def room(x: float, y: float, them: Sequence[Mover], time: float) -> float:
    """Feet to the nearest opponent, `time` seconds from now."""
    least = 50.0
    for ox, oy, vx, vy in them:
        gap = hypot(ox + vx * time - x, oy + vy * time - y)
        if gap < least:
            least = gap
    return least


def course(puck: Puck, age: float) -> list[tuple[float, float, float]]:
    """Time, x and y along the way of a free puck that was seen `age` seconds ago, bounces and all."""
    x, y, vx, vy = puck.x, puck.y, puck.vx, puck.vy
    points, before = [], -age
    for time in _LOOKS:
        left, before = time - before, time
        keep = max(1 - PUCK_FRICTION * left / (hypot(vx, vy) or 1.0), 0.0)
        for _ in range(6):  # around a corner, it touches again and again
            hit = obstacles.first_hit(x, y, vx * left, vy * left) if left and (vx or vy) else None
            if hit is None:
                x, y = x + vx * left, y + vy * left
                break
            nx, ny = hit.normal
            x, y, left = hit.point.x + nx * 0.01, hit.point.y + ny * 0.01, left * (1 - hit.alpha)
            push = (1 + hit.shape.elasticity) * (vx * nx + vy * ny)
            vx, vy = vx - push * nx, vy - push * ny
        vx, vy = vx * keep, vy * keep
        points.append((time, *keep_inside(x, y, 1.5)))
    return points


def race(skater: Mover, way: Sequence[tuple[float, float, float]]) -> tuple[float, Point]:
    """When and where a skater can first get a stick on a puck's `course`."""
    sx, sy, vx, vy = skater
    for time, x, y in way:
        drift = time / 2 if time < 1 else 0.5  # momentum counts for a while
        needed = (hypot(x - sx - vx * drift, y - sy - vy * drift) - REACH) / CHASE_SPEED + drift
        if needed <= time:
            break
    return max(needed, time - 0.2), (x, y)
