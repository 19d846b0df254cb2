"""An attacker's estimates: the chance of a shot, the race for a pass, and the worth of a place on the ice."""

from collections.abc import Sequence
from math import exp, hypot

from hockey.sim import Puck, Skater, obstacles
from hockey.sim.figures import LEGS_RADIUS, PASS_ERROR, PASS_SPEED, PUCK_FRICTION, REACH, REACH_TIME, REACTION
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, Point, keep_inside

Mover = tuple[float, float, float, float]  # x, y, vx, vy

POINT_BLANK = 0.4  # the chance of an open shot from the crease...
FADE = 17.0  # ...falls by e over this many feet
LUNGE = 3.0  # ft/s² with which an opponent is expected to close on a passing lane
IN_ZONE = 0.03  # goals that having the puck in the attacking zone is worth
CHASE_SPEED = 24.0  # ft/s, on average, in a race for a loose puck
_LOOKS = (0.0, 0.25, 0.5, 0.8, 1.1, 1.4, 1.8, 2.2, 2.6, 3.0, 3.5, 4.0, 4.6)  # seconds ahead


def forecast(skaters: Sequence[Skater], delay: float) -> list[Mover]:
    """Where skaters who were seen `delay` seconds ago are now."""
    return [(s.x + s.vx * delay, s.y + s.vy * delay, s.vx, s.vy) for s in skaters]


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
    distance = hypot(GOAL_LINE - x, y)
    ux, uy = (GOAL_LINE - x) / distance, -y / distance
    if goalie is None:
        chance = chance**0.25
    else:
        chance *= 1 + min(abs((goalie.x - x) * uy - (goalie.y - y) * ux), 2.0)
    for ox, oy, _, _ in them:
        if 0 < (ox - x) * ux + (oy - y) * uy < distance and abs((ox - x) * uy - (oy - y) * ux) < 1.5:
            chance *= 0.7
    return chance


def pass_chance(x: float, y: float, to_x: float, to_y: float, them: Sequence[Mover]) -> float:
    """A race: for each opponent, can a stick reach the lane before the puck has gone by?"""
    dx, dy = to_x - x, to_y - y
    length = hypot(dx, dy) or 1.0
    ux, uy = dx / length, dy / length
    if x < -60 or to_x < -60:  # never across the mouth of our own net
        along = min(max((3 - GOAL_LINE - x) * ux - y * uy, 0.0), length)
        if hypot(x + ux * along + GOAL_LINE - 3, y + uy * along) < 7:
            return 0.0
    if (x > GOAL_LINE - 2 or to_x > GOAL_LINE - 2) and obstacles.first_hit(x, y, dx, dy):
        return 0.0
    chance = 1 / (1 + (length / 110) ** 3)
    for ox, oy, vx, vy in them:
        along = (ox - x) * ux + (oy - y) * uy
        if along < 0:
            continue
        time = along / max(PASS_SPEED - vx * ux - vy * uy, 20.0)
        if time * PASS_SPEED > length + REACH:
            continue
        off = abs((ox + vx * time - x) * uy - (oy + vy * time - y) * ux)
        spare = time - REACTION
        cover = LEGS_RADIUS
        if spare > 0:
            cover += (REACH - LEGS_RADIUS) * min(spare / REACH_TIME, 1.0) + LUNGE * spare * spare / 2
        if off < cover + 12:
            chance /= 1 + exp((cover - off) / (0.6 + PASS_ERROR * along))
    return chance


def room(x: float, y: float, them: Sequence[Mover], time: float) -> float:
    """Feet to the nearest opponent, `time` seconds from now."""
    least = 50.0
    for ox, oy, vx, vy in them:
        gap = hypot(ox + vx * time - x, oy + vy * time - y)
        if gap < least:
            least = gap
    return least


def worth(x: float) -> float:
    """The goals that having the puck here is worth: more for each foot gained, until it is well into the zone."""
    if x < BLUE_LINE:
        return IN_ZONE * 0.85 * exp((x - BLUE_LINE) / 80)
    return IN_ZONE * min(0.85 + (x - BLUE_LINE) / 80, 1.0)


def danger(x: float) -> float:
    """The goals that losing the puck here costs."""
    return 0.002 + 0.006 * (HALF_LENGTH - x) / (2 * HALF_LENGTH)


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
