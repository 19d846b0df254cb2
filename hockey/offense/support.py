"""The one search for support spots: where the skaters without the puck go, for people and for the AI alike."""

from collections.abc import Sequence
from math import dist, hypot

from hockey.offense import odds
from hockey.offense.onside import stay_onside
from hockey.sim import Intent, Skater, View, geometry, steering
from hockey.sim.geometry import Mover, toward
from hockey.sim.referees import ENTRY
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point, keep_inside

REVIEW = 12  # ticks between second thoughts
_AHEAD = 0.7  # seconds: spots are chosen for where the puck will be by then
_SWITCH = 5.0  # feet past the middle at which the shape flips to the other side
_LOYALTY = 12.0  # feet by which a teammate must be nearer to take over a post
_ELBOW_ROOM = 16.0  # feet between teammates, below which a spot loses its appeal
_SETTLED = 8.0  # feet from their spot within which a skater turns to the puck
_POINT = 54.0  # a carrier this far out...
_SLOW = 16.0  # ...and this slow wants a screen
_SCREEN = 10.0  # feet from the net
_IN_FRONT = 20.0  # feet from the net within which a windup calls a skater into the screen
_REAR_GUARD = 24.0  # feet behind the puck
_ON_THE_LINE = 32.0
_DEEPEST = 81.0  # out of the crease
_STAY = (0.0, 0.0)
_SHIFTS = (_STAY, (4.0, 2.0), (-6.0, -2.0), (-3.0, 5.0), (1.0, -5.0))
_NET = (GOAL_LINE, 0.0)


class Support:
    """Make a new one for each stretch of play. `spots` says where each supporter is heading."""

    def __init__(self, side: int = 0) -> None:
        self._side, self._lead, self._next, self._turn = side, -1, 0, 0
        self._jobs: dict[int, int] = {}  # each supporter's post
        self._shifts: dict[int, Point] = {}
        self.spots: dict[int, Point] = {}

    def plan(self, view: View, lead: int) -> bool:
        """Now and then, hand out the posts around the skater who has the puck or is next to. True if it did."""
        if view.tick < self._next and lead == self._lead:
            return False
        self._next, self._lead = view.tick + REVIEW, lead
        me, inside = view.us[lead], view.puck.x > ENTRY
        x, y = keep_inside(me.x + me.vx * _AHEAD, me.y + me.vy * _AHEAD, 2.0)
        if not self._side or y * self._side < -_SWITCH:
            self._side = 1 if y >= 0 else -1
        wants_screen = inside and me.x < _POINT and me.vx < _SLOW
        posts = _posts(len(view.us) - 1, (max(x, ENTRY) if inside else x, y), self._side, wants_screen)
        self._jobs = jobs = _assign([each for each in view.us if each is not me], posts, self._jobs)
        if jobs:  # one at a time looks for a better spot near their post
            self._turn += 1
            looking = list(jobs)[self._turn % len(jobs)]
            mates = [(x, y), *(spot for index, spot in self.spots.items() if index not in (looking, lead))]
            them = geometry.forecast(view.them, view.delay + _AHEAD / 2)
            held = self._shifts.get(looking, _STAY)
            self._shifts[looking] = _best_shift(posts[jobs[looking]], held, (x, y), mates, them)
        self.spots = {
            index: posts[0] if wants_screen and not job else _spot(posts[job], self._shifts.get(index, _STAY))
            for index, job in jobs.items()
        }
        return True

    def intent(self, me: Skater, view: View) -> Intent:
        puck = view.puck
        x, y = self.spots.get(me.index) or (me.x, me.y)
        if puck.windup and hypot(GOAL_LINE - me.x, me.y) < _IN_FRONT:
            x, y = toward(_NET, (puck.x, puck.y), _SCREEN)
        skate = steering.arrive(me, *steering.around_net(me, x, y))
        if puck.x <= ENTRY:
            return Intent(stay_onside(skate, me, puck))
        settled = hypot(x - me.x, y - me.y) < _SETTLED
        return Intent(skate, tip=True, face=(puck.x, puck.y) if settled else None)


def _posts(count: int, puck: Point, side: int, wants_screen: bool) -> list[Point]:
    """One for each supporter, the most forward first, with the puck on the given side."""
    x, y = puck
    if x > BLUE_LINE - 12:
        drive = min(x + 8, _DEEPEST), -side * (15 - min(max(x - 55, 0) / 4, 6))  # to the far post
        if wants_screen:
            drive = toward(_NET, puck, _SCREEN)
        elif x > GOAL_LINE - 1:  # behind the net
            drive = 76.0, -side * 6.0
        # They follow the puck in, so that a turnover is no breakaway.
        guard = min(x - _REAR_GUARD, _ON_THE_LINE)
        if count < 3:
            return [drive, (max(guard, x - 2 * _REAR_GUARD), side * 2.0)][:count]
        trailer = min(x + 8, max(x - 24, 56)), -side * 8.0 if x < 60 else side * 2.0
        return [drive, trailer, (guard, side * 20.0), (guard, -side * 16.0)][:count]
    if x < -BLUE_LINE - 10:  # the breakout: far wing, near boards, a partner, and the center low
        posts = [(x + 44, -20.0), (x + 30, 32.0), (max(x - 6, -84), -14.0), (x + 18, 2.0)]
    else:  # lanes abreast, and a pair behind
        posts = [(x + 18, -22.0), (x - 18, -4.0), (x + 14, 28.0 if abs(y) < 14 else 0.0), (x - 20, 18.0)]
    return [(px, py * side) for px, py in posts[:count]]


def _assign(free: list[Skater], posts: Sequence[Point], held: dict[int, int]) -> dict[int, int]:
    """`held` is the last answer, which stands unless a swap is clearly better."""
    jobs = {}
    for job, (x, y) in enumerate(posts):
        best = min(free, key=lambda me: hypot(me.x - x, me.y - y) - _LOYALTY * (held.get(me.index) == job))
        free.remove(best)
        jobs[best.index] = job
    return jobs


def _best_shift(
    post: Point, held: Point, puck: Point, mates: Sequence[Point], them: Sequence[Mover]
) -> Point:
    """The step off a post that is most open to a pass, best to shoot from, and clear of teammates."""

    def score(shift: Point) -> float:
        x, y = spot = _spot(post, shift)
        crowding = min(min([dist(mate, spot) for mate in mates]) / _ELBOW_ROOM, 1.0)
        value = (1.0 + geometry.pass_chance(*puck, x, y, them)) * odds.worth(x, y) * crowding
        return value * 1.15 if shift == held else value

    return max(_SHIFTS, key=score)


def _spot(post: Point, shift: Point) -> Point:
    x = post[0] + shift[0]
    if post[0] > BLUE_LINE + 4:
        x = min(max(x, BLUE_LINE + 4), _DEEPEST)
    return keep_inside(x, post[1] + (shift[1] if post[1] > 0 else -shift[1]), 4.0)
