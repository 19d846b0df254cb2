"""Where the skaters without the puck go: a shape for each part of the rink, and the best spot near each post."""

from collections.abc import Sequence
from math import hypot

from hockey.offense import odds
from hockey.sim import Skater, geometry
from hockey.sim.geometry import Mover
from hockey.sim.rink import BLUE_LINE, Point, keep_inside

_LOYALTY = 12.0  # feet by which a teammate must be nearer to take over a post
_ELBOW_ROOM = 16.0  # feet between teammates, below which a spot loses its appeal
_SHOOTING = 0.03  # share of an open shot's chance that is added to a spot's worth
_SHIFTS = ((0.0, 0.0), (7.0, 3.0), (-7.0, -3.0), (-3.0, 8.0), (3.0, -8.0))

# In the attacking zone, by the number of skaters, with the puck at +y. The carrier stands in for the nearest.
_ZONE: dict[int, tuple[Point, ...]] = {
    1: ((65, 20),),
    2: ((65, 25), (72, -12)),
    3: ((37, 2), (68, 28), (72, -14)),
    4: ((33, 22), (35, -16), (72, 30), (76, -8)),
    5: ((32, 26), (34, -16), (73, -3), (74, 32), (64, -24)),
}


def shape(skaters: int, x: float, side: int) -> list[Point]:
    """One post for each skater, rear guard first, when the puck is at `x` on the given side."""
    if x > BLUE_LINE:
        return [(px, py * side) for px, py in _ZONE[skaters]]
    if (
        x < -BLUE_LINE - 10
    ):  # the breakout: a partner, the near boards, the far wing, and the center swinging low
        posts = [(max(x - 6, -84), -14), (x + 32, 34), (x + 48, -24), (x, 20), (x + 24, 2)]
    else:  # three lanes abreast, and a pair behind
        posts = [(x - 20, -12), (x + 22, 28), (x + 26, -26), (x - 20, 16), (x + 18, 0)]
    chosen = posts[1:3] if skaters == 2 else posts[:skaters]
    return [(px, py * side) for px, py in sorted(chosen)]


def assign(
    us: Sequence[Skater], carrier: int, posts: Sequence[Point], held: dict[int, int]
) -> dict[int, int]:
    """Each supporter's post. `held` is the last answer, which stands unless a swap is clearly better."""
    me = us[carrier]
    skipped = min(
        range(len(posts)),
        key=lambda n: hypot(posts[n][0] - me.x, posts[n][1] - me.y) + (_LOYALTY if n in held.values() else 0),
    )
    free = [skater for skater in us if skater is not me]
    jobs = {}
    for number, (x, y) in enumerate(posts):
        if number != skipped:
            best = min(free, key=lambda s: hypot(s.x - x, s.y - y) - _LOYALTY * (held.get(s.index) == number))
            free.remove(best)
            jobs[best.index] = number
    return jobs


def best_shift(post: Point, held: Point, puck: Point, mates: Sequence[Point], them: Sequence[Mover]) -> Point:
    """The step off a post that is most open to a pass, best to shoot from, and clear of teammates."""

    def score(shift: Point) -> float:
        x, y = spot(post, shift)
        crowding = min(min((hypot(mx - x, my - y) for mx, my in mates), default=50.0) / _ELBOW_ROOM, 1.0)
        value = (
            (0.3 + geometry.pass_chance(*puck, x, y, them))
            * (odds.worth(x) + _SHOOTING * odds.open_shot(x, y))
            * crowding
        )
        return value * 1.15 if shift == held else value

    return max(_SHIFTS, key=score)


def spot(post: Point, shift: Point) -> Point:
    x = post[0] + shift[0]
    if post[0] > BLUE_LINE + 4:
        x = min(max(x, BLUE_LINE + 4), 77.0)  # inside the line, and out of the crease
    return keep_inside(x, post[1] + shift[1], 4.0)
