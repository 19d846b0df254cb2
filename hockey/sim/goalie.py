"""The goalie, the same for every defense: plays the angle, slides at a limited speed, and reaches once a shot is seen."""

from collections import deque
from math import exp, hypot
from random import Random

from hockey.sim import figures
from hockey.sim.figures import DT, GOALIE_DEPTH, GOALIE_POST_DEPTH, GOALIE_PUSH, GOALIE_SPEED
from hockey.sim.rink import GOAL_LINE, Point
from hockey.sim.state import Puck, Skater, Skill

_PUSH = GOALIE_PUSH * DT
_HOMING = 9.0  # 1/s: as quick as the push allows without sliding past the spot
_NEAR, _FAR = figures.BUTTERFLY_RANGE
_SQUARE = 0.3  # cosine of the sharpest angle followed; beyond it the goalie hugs the post


class Goalie:
    def __init__(self, end: int, skill: Skill, puck: Puck, rng: Random) -> None:
        self._end, self._skill, self._rng = end, skill, rng
        self._seen = deque([puck], maxlen=round(skill.reaction / DT) + 1)
        self._lead = skill.reaction * figures.GOALIE_ANTICIPATION
        self._top = GOALIE_SPEED * skill.speed
        self._until_seen: float | None = None
        self.spot = self._angle(puck)
        self.reach = 0.0  # 0..1

    def _angle(self, puck: Puck) -> Point:
        """The spot on the line from the middle of the net to the puck."""
        out = GOAL_LINE - self._end * (puck.x + puck.vx * self._lead)
        y = puck.y + puck.vy * self._lead
        if out < _SQUARE * abs(y) + 0.1:
            out = _SQUARE * abs(y) + 0.1
        self._distance = distance = hypot(out, y)
        depth = (GOALIE_POST_DEPTH + (GOALIE_DEPTH - GOALIE_POST_DEPTH) * out / distance) / distance
        return self._end * (GOAL_LINE - out * depth), y * depth

    def move(self, body: Skater, puck: Puck) -> Point:
        """The velocity for this tick."""
        self._seen.append(puck)
        seen = self._seen[0]
        if seen.flight != "shot":
            self.spot = self._angle(seen)
        if puck.flight == "shot" or self.reach or self._distance < _FAR:
            self._stretch(puck)
        x, y = self.spot
        vx, vy = (x - body.x) * _HOMING, (y - body.y) * _HOMING
        speed = hypot(vx, vy)
        if speed > self._top:
            vx, vy = vx * self._top / speed, vy * self._top / speed
        dx, dy = vx - body.vx, vy - body.vy
        change = hypot(dx, dy)
        if change > _PUSH:
            return body.vx + dx * _PUSH / change, body.vy + dy * _PUSH / change
        return vx, vy

    def face_shot(self, on_target: bool, windup: float) -> None:
        late = exp(self._rng.gauss(0, figures.GOALIE_REACTION_SPREAD * self._skill.error))
        ready = figures.GOALIE_SET * (1 - figures.GOALIE_WARNING * windup)
        self._until_seen = self._skill.reaction * ready * late if on_target else None

    def _stretch(self, puck: Puck) -> None:
        step = figures.GOALIE_LIMB_SPEED * self._skill.speed * DT / figures.GOALIE_REACH
        if puck.flight != "shot" or self._until_seen is None:
            rest = figures.BUTTERFLY * min(max((_FAR - self._distance) / (_FAR - _NEAR), 0.0), 1.0)
            self.reach += min(max(rest - self.reach, -step / 2), step)
            return
        self._until_seen -= DT
        if self._until_seen < 0:
            self.reach = min(self.reach + step, 1.0)
