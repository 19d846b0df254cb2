"""Two-on-two half-court basketball, with no learning in it. Feet and seconds; the hoop is at (0, 0)."""

from collections import deque
from math import copysign, exp, inf, tau
from random import Random
from typing import Any, NamedTuple

import pymunk
from pymunk import Vec2d

DT = 1 / 60
HOOP = STILL = Vec2d(0, 0)
SIDELINE, BASELINE, HALFWAY, THREE = 25.0, 5.0, -36.0, 22.0
RADIUS, PUSH = 1.2, 50.0  # of every player: ft and ft/s²
RUN, SLIDE = 18.0, 13.5  # ft/s; a defender moves sideways, so has to be early to be in time
REACTION = 0.25  # seconds by which the defense sees the play late
SHOT_CLOCK, GATHER = 8.0, 0.25  # seconds in which to shoot, and from the key to the release
BALL_SPEED = {"pass": 65.0, "shoot": 24.0}  # ft/s over the floor
CATCH, STEAL = (
    2.2,
    1.7,
)  # a pass comes down this many feet from its receiver, and a defender this near takes it
RANGE = 28.0  # feet; an open shot drops 95% of the time at the rim, 60% at the arc and 35% from here
SPOIL = 2.5  # a defender touching the shooter, in front, leaves exp(-this) of the chance
CONTEST = 5.5  # feet within which a defender starts to spoil a shot


class Seen(NamedTuple):
    """All that the defense is told."""

    clock: float
    places: list[Vec2d]  # of both attackers
    velocities: list[Vec2d]
    holder: int  # who has the ball, or is being passed it
    doing: str  # "dribble", "gather", "shoot" or "pass"


def steer(body: pymunk.Body, wanted: Vec2d, top_speed: float) -> None:
    change = wanted * (top_speed / max(wanted.length, top_speed)) - body.velocity
    body.velocity += change * (PUSH * DT / max(change.length, PUSH * DT))


class Possession:
    def __init__(self, defense: Any, rng: Random) -> None:
        self.defense, self.rng, self.space = defense, rng, pymunk.Space()
        corners = [(-SIDELINE, BASELINE), (SIDELINE, BASELINE), (SIDELINE, HALFWAY), (-SIDELINE, HALFWAY)]
        for n in range(4):
            self.space.add(pymunk.Segment(self.space.static_body, corners[n - 1], corners[n], 0.1))
        x = rng.uniform(-2, 2)
        self.attackers = [self._player(x, -32), self._player(0, 3)]
        self.defenders = [self._player(x, -25), self._player(0, -3)]
        self.ball = self.target = self.attackers[0].position
        self.holder, self.doing, self.result, self.points = 0, "dribble", "", 0
        self.clock = self.release = self.corner = 0.0
        self.unseen: deque[Seen] = deque()
        defense.start()

    def _player(self, x: float, y: float) -> pymunk.Body:
        body = pymunk.Body(1, inf)
        body.position = x, y
        self.space.add(body, pymunk.Circle(body, RADIUS))
        return body

    def chance(self) -> float:
        """Of a shot now: it depends only on where everybody stands."""
        place, pressure = self.attackers[self.holder].position, 0.0
        for defender in self.defenders:
            way = defender.position - place
            in_front = 0.6 - 0.4 * way.normalized().dot(place.normalized())  # 1 in front, 0.2 behind
            pressure += in_front * max(CONTEST - way.length, 0) / (CONTEST - 2 * RADIUS)
        return 0.95 * exp(-((place.length / RANGE) ** 4) - SPOIL * pressure)

    def step(self, keys: Vec2d, button: str = "") -> None:
        """`keys` is the way to run; `button` is "shoot", "pass" or nothing."""
        self.clock += DT
        holder, mate = self.attackers[self.holder], self.attackers[1 - self.holder]
        steer(holder, keys.normalized() * RUN if self.doing == "dribble" else STILL, RUN)
        # Once the ball has picked a side, the other attacker runs the baseline, to the far corner first.
        if not self.corner and abs(holder.position.x) > 4:
            self.corner = -copysign(THREE + 1.5, holder.position.x)
        elif abs(mate.position.x - self.corner) < 0.5:
            self.corner = -self.corner
        steer(mate, (Vec2d(self.corner, -2 if self.corner else 3) - mate.position) * 4, RUN)
        places, velocities = [a.position for a in self.attackers], [a.velocity for a in self.attackers]
        self.unseen.append(Seen(self.clock, places, velocities, self.holder, self.doing))
        self.defense.see(self.unseen.popleft() if self.clock > REACTION else self.unseen[0])
        for index, defender in enumerate(self.defenders):
            steer(defender, self.defense.run(index, defender.position), SLIDE)
        self.space.step(DT)
        if self.doing in BALL_SPEED:
            self._fly(holder.position if self.doing == "pass" else self.target)
        else:
            self.ball = holder.position
            self._handle(button)
        while self.result and self.unseen:  # it learns from the last moments too
            self.defense.see(self.unseen.popleft())

    def _handle(self, button: str) -> None:
        if self.doing == "gather":
            if self.clock >= self.release:
                self.doing, self.target = "shoot", Vec2d.from_polar(1, self.rng.uniform(0, tau))  # the rim
                if self.rng.random() < self.chance():
                    self.target, self.points = HOOP, 3 if self.ball.length > THREE else 2
        elif button == "shoot":
            self.doing, self.release = "gather", self.clock + GATHER
        elif button == "pass":
            self.doing, self.holder = "pass", 1 - self.holder
        elif self.clock > SHOT_CLOCK:
            self.result = "Shot clock"

    def _fly(self, target: Vec2d) -> None:
        way, stride = target - self.ball, BALL_SPEED[self.doing] * DT
        self.ball += way.normalized() * min(stride, way.length)
        if self.doing == "shoot" and way.length < stride:
            self.result = f"{self.points} points!" if self.points else "Off the rim"
        elif self.doing == "pass" and way.length < CATCH:
            self.doing = "dribble"
            if any(self.ball.get_distance(each.position) < STEAL for each in self.defenders):
                self.result = "Stolen"
