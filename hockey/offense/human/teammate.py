"""A human's teammate: gets open for a pass, within range of the net, and stays onside."""

from math import dist, hypot

from hockey.offense.onside import stay_onside
from hockey.sim import Intent, Skater, View, steering
from hockey.sim.geometry import lane_width
from hockey.sim.referees import ENTRY
from hockey.sim.rink import GOAL_LINE, Point

SPOTS = [(float(x), float(y)) for x in (36, 48, 58, 66, 73, 80) for y in (-26, -17, -9, 0, 9, 17, 26)]
OPEN_LANE = 7.0  # feet between an opponent and the pass; more adds nothing
ELBOW_ROOM = 10.0  # feet between an opponent and the spot; more adds nothing
SPACING = 20.0  # feet from the puck and from other teammates; any nearer, one defender covers both
LEAD = 20.0  # feet ahead of the puck; any deeper, and the pass has to go through everybody
RANGE = 13.0  # feet nearer the net that are worth as much as an open lane
_LOOK_AHEAD = 0.6  # seconds
_REVIEW = 12  # ticks between second thoughts
_LOYALTY = 0.25  # by which another spot must be better; stops dithering


class Teammates:
    """Steers those of a team whom nobody else does. Make a new one for each attack."""

    def __init__(self) -> None:
        self._spots: dict[int, Point] = {}

    def act(self, me: Skater, view: View) -> Intent:
        if me.index not in self._spots or not view.tick % _REVIEW:
            self._spots[me.index] = self._choose(me, view)
        x, y = self._spots[me.index]
        if view.puck.x <= ENTRY:  # come up the wing abreast of the puck
            x = min(x, view.puck.x + view.puck.vx + 8)
        return Intent(stay_onside(steering.arrive(me, *steering.around_net(me, x, y)), me, view.puck))

    def release(self, index: int) -> None:
        """Someone else steers this skater now."""
        self._spots.pop(index, None)

    def _choose(self, me: Skater, view: View) -> Point:
        puck, held = view.puck, self._spots.get(me.index)
        source = puck.x + puck.vx * _LOOK_AHEAD, puck.y + puck.vy * _LOOK_AHEAD
        if puck.carrier is None:
            source = puck.x, puck.y
        them = [(each.x + each.vx * _LOOK_AHEAD, each.y + each.vy * _LOOK_AHEAD) for each in view.them]
        taken = [source, *(spot for index, spot in self._spots.items() if index != me.index)]

        def worth(spot: Point) -> float:
            room = min((dist(spot, each) for each in them), default=ELBOW_ROOM)
            return (
                min(lane_width(source, spot, them) / OPEN_LANE, 1.0)
                + 0.5 * min(room / ELBOW_ROOM, 1.0)
                + 2.0 * min(min(dist(spot, each) for each in taken) / SPACING, 1.0)
                - hypot(GOAL_LINE - spot[0], 1.3 * spot[1]) / RANGE
                - max(spot[0] - max(source[0], ENTRY) - LEAD, 0.0) / 15
                - dist(spot, (me.x + me.vx * _LOOK_AHEAD, me.y)) / 50
                + _LOYALTY * (spot == held)
            )

        return max(SPOTS, key=worth)
