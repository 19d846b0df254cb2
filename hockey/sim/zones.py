"""The nine zones of the +x end: 1-3 along the blue line from the attacker's left (+y), 7-9 at the end boards."""

from math import hypot

from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH, HALF_WIDTH

ZONES = range(1, 10)
DEPTH = (HALF_LENGTH - BLUE_LINE) / 3
WIDTH = 2 * HALF_WIDTH / 3
LONGEST_SHOT = hypot(GOAL_LINE - BLUE_LINE, HALF_WIDTH)  # scales distance to 0..1

NAMES = {
    1: "left point",
    2: "center point",
    3: "right point",
    4: "left circle",
    5: "slot",
    6: "right circle",
    7: "left corner",
    8: "net front",
    9: "right corner",
}


def zone_at(x: float, y: float) -> int:
    """The zone that holds a point, or 0 outside the blue line."""
    if x < BLUE_LINE:
        return 0
    row = 1 if x < BLUE_LINE + DEPTH else 4 if x < BLUE_LINE + 2 * DEPTH else 7
    return row + (0 if y > WIDTH / 2 else 2 if y < -WIDTH / 2 else 1)


def scaled_distance(x: float, y: float) -> float:
    """Distance to the goal as a share of the longest in the zone, at most 1."""
    distance = hypot(GOAL_LINE - x, y) / LONGEST_SHOT
    return distance if distance < 1.0 else 1.0


def bounds(zone: int) -> tuple[float, float, float, float]:
    """Lowest x, lowest y, highest x, highest y."""
    row, column = divmod(zone - 1, 3)
    x, y = BLUE_LINE + row * DEPTH, HALF_WIDTH - column * WIDTH
    return x, y - WIDTH, x + DEPTH, y
