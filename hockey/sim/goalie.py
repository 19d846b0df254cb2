"""The goalie, the same for every defense: plays the angle, drops or reaches for any puck that is heading in."""

from collections import deque
from collections.abc import Sequence
from math import exp, hypot
from random import Random

from hockey.sim import figures
from hockey.sim.figures import DROP_RANGE, DT, GOALIE_DEPTH, GOALIE_POST_DEPTH, GOALIE_PUSH, GOALIE_SPEED
from hockey.sim.geometry import in_lane_terms
from hockey.sim.puck import LivePuck, height, is_heading_in
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, Point
from hockey.sim.state import Puck, PuckFields, Skater, Skill

_PUSH = GOALIE_PUSH * DT
_HOMING = 9.0  # 1/s: as quick as the push allows without sliding past the spot
_SQUARE = 0.3  # cosine of the sharpest angle followed; beyond it the goalie hugs the post
_NEAR_MISS = 0.5  # feet: a puck that will pass this near the frame is played too
_PEEK = 1.5  # feet beside the net from which a puck behind it can be seen
_OFF_THE_LINE = 0.5  # feet that the goalie always keeps in front of the goal line
_SOON = 0.6  # seconds: for a puck that takes longer to come, there is no need to drop yet


def screen(puck: PuckFields, goalie: Skater, skaters: Sequence[Skater]) -> float:
    """Feet that a puck has to go before the last body is out of the goalie's sight of it; 0 if there is none."""
    hidden = 0.0
    for me in skaters:
        along, off, length = in_lane_terms((puck.x, puck.y), (goalie.x, goalie.y), me.x, me.y)
        if (
            off < figures.SCREEN_WIDTH
            and max(hidden, 3.0) < along < length
            and me.block < 0.5
            and me.index >= 0
        ):
            hidden = along
    return hidden


class Goalie:
    def __init__(self, end: int, skill: Skill, puck: Puck, rng: Random) -> None:
        self._end, self._skill, self._rng = float(end), skill, rng
        self._seen = deque([puck], maxlen=round(skill.reaction / DT) + 1)
        self._lead = skill.reaction * figures.GOALIE_ANTICIPATION
        self._top = GOALIE_SPEED * skill.speed
        self._course = -1  # the puck's, when it was last looked at
        self._threat = False  # it is heading in...
        self._until_seen = 0.0  # ...which the goalie will know in so many seconds
        self._down_for = 0.0  # seconds
        self.lean(None)
        self.spot = self._angle(puck)
        self.down = self.hands = 0.0  # 0..1

    def _angle(self, puck: Puck) -> Point:
        """The spot on the line from the middle of the net to the puck."""
        out = GOAL_LINE - self._end * (puck.x + puck.vx * self._lead)
        y = puck.y + puck.vy * self._lead
        self._distance = distance = hypot(out, y)
        if out < (least := _SQUARE * abs(y) + 0.1):
            out, distance = least, hypot(least, y)
        depth = (GOALIE_POST_DEPTH + (GOALIE_DEPTH - GOALIE_POST_DEPTH) * out / distance) / distance
        shift = self._end * self._side * figures.LEAN / distance  # square to that line
        ahead = out * depth - y * shift
        if ahead < _OFF_THE_LINE:
            ahead = _OFF_THE_LINE
        return self._end * (GOAL_LINE - ahead), y * depth + out * shift

    def lean(self, lean: Point | None) -> None:
        self.asked = lean
        side, high = lean or (0.0, 0.0)
        self._side, self._height = min(max(side, -1.0), 1.0), min(max(high, -1.0), 1.0)
        farthest = DROP_RANGE if self._height > 0.0 else figures.LEAN_DROP_RANGE - DROP_RANGE
        self._drop_range = DROP_RANGE - self._height * farthest  # for a carrier; feet from the net

    def move(self, body: Skater, shown: Puck, puck: LivePuck, skaters: Sequence[Skater]) -> Point:
        """The velocity for this tick. `shown` is the puck as it was after the last one."""
        self._seen.append(shown)
        if puck.carrier is not None:
            self._threat = False
        elif puck.courses != self._course:
            self._face(body, puck, shown.windup, skaters)
        reaching = False
        if self._threat and self._until_seen <= 0.0:
            reaching = self._play(body, puck)
        elif puck.tick & 1 and (seen := self._seen[0]).flight != "shot":  # every other tick is quick enough
            # Behind the net the puck is out of sight, and the goalie keeps to their post until it comes out.
            if seen.x * self._end < GOAL_LINE or abs(seen.y) > NET_HALF_WIDTH + _PEEK:
                self.spot = self._angle(seen)
            if self._distance < self._drop_range and seen.carrier is not None and seen.team != body.team:
                self._down_for = figures.STAYS_DOWN
        self._until_seen -= DT
        top = self._top
        if (
            reaching
            or self._distance < figures.HANDS_READY_RANGE
            or self._height
            or self.hands
            or self.down
            or self._down_for > 0.0
        ):
            self._stretch(reaching)
            top *= 1.0 - (1.0 - figures.GOALIE_DOWN_SPEED) * self.down

        x, y = self.spot
        vx, vy = (x - body.x) * _HOMING, (y - body.y) * _HOMING
        if (speed := hypot(vx, vy)) > top:
            vx, vy = vx * top / speed, vy * top / speed
        dx, dy = vx - body.vx, vy - body.vy
        if (change := hypot(dx, dy)) > _PUSH:
            return body.vx + dx * _PUSH / change, body.vy + dy * _PUSH / change
        return vx, vy

    def _face(self, body: Skater, puck: LivePuck, windup: float, skaters: Sequence[Skater]) -> None:
        """The puck has set off in a new direction, which takes a moment to see, and longer through a screen."""
        self._course, self._threat = puck.courses, is_heading_in(puck, self._end, _NEAR_MISS)
        if self._threat:
            late = exp(self._rng.gauss(0, figures.GOALIE_REACTION_SPREAD * self._skill.error))
            ready = figures.GOALIE_SET * (1 - figures.GOALIE_WARNING * windup)
            hidden = screen(puck, body, skaters) / hypot(puck.vx, puck.vy)
            delay = min(hidden * figures.SCREEN_DELAY, figures.LONGEST_SCREEN)
            self._until_seen = self._skill.reaction * ready * late + delay

    def _play(self, body: Skater, puck: LivePuck) -> bool:
        """Get behind a puck that has been seen heading in, and drop if it is low. Returns whether it is high."""
        speed = hypot(puck.vx, puck.vy)
        if speed < 1.0:
            self._threat = False
            return False
        time = max((body.x - puck.x) * puck.vx + (body.y - puck.y) * puck.vy, 0.0) / (speed * speed)
        x, y = self._end * (puck.x + puck.vx * time), puck.y + puck.vy * time
        x = min(max(x, GOAL_LINE - GOALIE_DEPTH), GOAL_LINE - _OFF_THE_LINE)
        self.spot = self._end * x, min(max(y, -NET_HALF_WIDTH), NET_HALF_WIDTH)
        high = height(puck, time) > figures.PAD_HEIGHT
        if not high and time < _SOON:
            self._down_for = figures.STAYS_DOWN
        return high

    def _stretch(self, reaching: bool) -> None:
        step = DT * self._skill.speed
        self._down_for -= DT
        drop_time = figures.DROP_TIME * (1 + figures.LEAN_COST * max(self._height, 0.0))
        hand_time = figures.HAND_TIME * (1 + figures.LEAN_COST * max(-self._height, 0.0))
        down = self.down + (step / drop_time if self._down_for > 0.0 else -step / figures.GET_UP_TIME)
        self.down = min(max(down, 0.0), 1.0)
        ready = figures.HANDS_READY * (self._distance < figures.HANDS_READY_RANGE)
        wanted = 1.0 if reaching else max(ready + figures.LEAN_HANDS * self._height, 0.0)
        self.hands += min(max(wanted - self.hands, -step / 2 / hand_time), step / hand_time)
