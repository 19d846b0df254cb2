"""A camera that follows the play. It keeps nothing between frames, so a replay can be scrubbed either way."""

from math import hypot, tanh
from typing import NamedTuple

from hockey.sim import State
from hockey.sim.figures import DT
from hockey.sim.rink import HALF_LENGTH, HALF_WIDTH, Point
from hockey.view.canvas import Rect
from hockey.view.render.moment import Moment
from hockey.view.rink import MARGIN, Camera


class Lens(NamedTuple):
    length: float  # feet of ice to show, at least
    width: float
    ahead: float  # feet to look toward the net that the carrier attacks
    across: float  # share of the puck's way to the side boards that the camera goes along


MATCH = Lens(84, 61, 13, 0.65)
DRILL = Lens(100, 66, 40, 0.3)  # the net stays in view from the blue line, and so does the far wing
CLOSE_UP = Lens(64, 45, 18, 0.5)

STANDS = 4.0  # feet of them that come into view
_MEMORY = 72  # ticks over which the aim is smoothed
_STRIDE = 4  # ticks from one sample of those to the next
_LEAD = 0.6  # seconds of the puck's travel; the smoothing takes about half a second of it back
_LEAD_ACROSS = 0.7  # share of that across the rink, where the boards soon end a pass
_LONGEST_LEAD = 26.0  # feet, or a shot would fling the camera
# Shares of the way to the view's edge at which the puck starts to drag the camera, and beyond which it never gets.
_AIMED = 0.45, 0.7  # for the aim, which is then smoothed
_SHOWN = 0.78, 0.95  # for the camera itself: only the fastest pucks come so far


def camera(view: Rect, moment: Moment, lens: Lens) -> Camera:
    zoom = min(view.w / lens.length, view.h / lens.width)
    half_x, half_y = view.w / zoom / 2, view.h / zoom / 2
    limit_x = max(HALF_LENGTH + MARGIN + STANDS - half_x, 0.0)
    limit_y = max(HALF_WIDTH + MARGIN + STANDS - half_y, 0.0)
    x, y = _smoothed(moment, lens, (limit_x, limit_y), half_y)
    puck = moment.picture.puck
    x = _within(_dragged(x, puck.x, half_x, _SHOWN), limit_x) + moment.shake[0]
    y = _within(_dragged(y, puck.y, half_y, _SHOWN), limit_y) + moment.shake[1]
    return Camera(view, view.center[0] - x * zoom, view.center[1] + y * zoom, zoom)


def _smoothed(moment: Moment, lens: Lens, limits: Point, half_y: float) -> Point:
    """A weighted mean of where the camera has wanted to be. The weights rise from nothing and fall to nothing."""
    now, last = moment.seconds / DT, moment.frame.state.tick
    newest = int(now // _STRIDE) * _STRIDE
    x = y = total = 0.0
    for tick in range(newest, newest - _MEMORY, -_STRIDE):
        age = (now - tick) / _MEMORY
        weight = (age * (1 - age) ** 2) ** 2
        state = moment.earlier(min(max(tick, 0), last)).state
        aim_x, aim_y = _aim(state, lens.ahead * moment.end(state.puck.team), playing=tick <= last)
        if not moment.frame.scoreboard:  # a drill has one net, whoever has the puck
            aim_x = state.puck.x + lens.ahead
        aim_y = _dragged(aim_y * lens.across, aim_y, half_y, _AIMED)
        x, y = x + weight * _within(aim_x, limits[0]), y + weight * _within(aim_y, limits[1])
        total += weight
    return x / total, y / total


def _aim(state: State, ahead: float, playing: bool) -> Point:
    puck = state.puck
    if not playing:
        return puck.x, puck.y
    # A carried puck goes from side to side on the stick; its carrier holds a course.
    mover = puck if puck.carrier is None else state.teams[puck.team][puck.carrier]
    lead = min(_LEAD, _LONGEST_LEAD / (hypot(mover.vx, mover.vy) or 1.0))
    ahead *= puck.flight != "loose"
    return mover.x + mover.vx * lead + ahead, mover.y + mover.vy * lead * _LEAD_ACROSS


def _dragged(middle: float, puck: float, half: float, shares: tuple[float, float]) -> float:
    """The middle of the view, moved as little as keeps the puck in it, and with no jerk."""
    free, furthest = shares
    beyond, give = abs(puck - middle) - free * half, (furthest - free) * half
    if beyond <= 0:
        return middle
    pull = beyond - give * tanh(beyond / give)
    return middle + (pull if puck > middle else -pull)


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
