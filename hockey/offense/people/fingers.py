"""A simulated person's eyes and fingers: what they see, late, and the keys with which they do one thing at a time.

A move is a generator that yields the buttons to hold in each tick.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from math import atan2, hypot, pi
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hockey.sim import Skater, View
from hockey.sim.figures import DT, GRIP, TICK_RATE
from hockey.sim.geometry import Mover, forecast

Keys = tuple[str, ...]  # the buttons of a `Pad`; "right" is toward the net being attacked
Move = Iterator[Keys]

LAG = 15  # ticks: a quarter of a second
_WAYS: tuple[Keys, ...] = (
    ("right",), ("right", "up"), ("up",), ("left", "up"), ("left",), ("left", "down"), ("down",), ("right", "down"),
)  # fmt: skip
_FEEL = 5  # ticks: the coarse steps in which people reckon what their keys have done
_SPEEDING_UP = 0.6  # ft/s in such a step
_THERE = 3.0  # feet
_DRIFT = 0.15  # seconds of their present speed that people allow for when they steer
_TOO_LATE = 1.0  # seconds after a pass
TAP = 0.07  # seconds


class Level(Struct, frozen=True):
    mistiming: float  # seconds: the standard deviation of every moment that they choose
    steering: int  # ticks between changes of direction
    fumbles: float  # share of shots at which they forget to aim or to lift, and of one-timers that they miss
    misreading: float  # log-normal error in how good a shot or a pass looks to them


LEVELS = {
    "beginner": Level(0.13, 16, 0.4, 0.7),
    "regular": Level(0.08, 10, 0.15, 0.35),
    "skilled": Level(0.045, 6, 0.03, 0.0),
}


class Fingers:
    view: View  # all of it LAG ticks old
    has_puck: bool  # their team, that is

    def __init__(self, level: Level, rng: Random) -> None:
        self.level, self.rng = level, rng
        self._views: deque[tuple[View, int]] = deque(maxlen=LAG + 1)
        self._pressed: deque[Keys] = deque(maxlen=LAG)
        self._lead = LAG * DT
        self._me: Skater | None = None

    def look(self, view: View, steered: int) -> None:
        """Opponents are late already, so they come from a later view than the rest."""
        views = self._views
        views.append((view, steered))
        old, index = views[0]
        theirs = views[min(round(view.delay * TICK_RATE), len(views) - 1)][0]
        puck = theirs.puck if theirs.puck_delay else old.puck
        self.view = replace(old, them=theirs.them, goalie=theirs.goalie, puck=puck)
        self._seen_me, self._me = old.us[index], None
        self.has_puck = puck.team == self._seen_me.team and puck.carrier is not None

    def felt(self, keys: Keys) -> None:
        self._pressed.append(keys)

    @property
    def me(self) -> Skater:
        """The skater who was marked as theirs, where the keys pressed since must have taken them."""
        if self._me is None:
            me = self._seen_me
            x, y, vx, vy = me.x, me.y, me.vx, me.vy
            for keys in islice(self._pressed, 0, None, _FEEL):
                want_x, want_y = ("right" in keys) - ("left" in keys), ("up" in keys) - ("down" in keys)
                if length := hypot(want_x, want_y):
                    pace = (hypot(vx, vy) + _SPEEDING_UP) / length
                    dx, dy = want_x * pace - vx, want_y * pace - vy
                    share = min(GRIP * _FEEL * DT / (hypot(dx, dy) or 1.0), 1.0)
                    vx, vy = vx + dx * share, vy + dy * share
                x, y = x + vx * _FEEL * DT, y + vy * _FEEL * DT
            early = self._lead - LAG * DT
            self._me = replace(me, x=x + vx * early, y=y + vy * early, vx=vx, vy=vy)
        return self._me

    @property
    def them(self) -> list[Mover]:
        return forecast(self.view.them, self._lead)

    def misjudge(self) -> None:
        """Until the next call, they are this much early or late in leading what they see."""
        self._lead = LAG * DT + self.rng.gauss(0, self.level.mistiming)

    def hold(self, seconds: float, *keys: str) -> Move:
        seconds += self.rng.gauss(0, min(self.level.mistiming, seconds / 4))
        for _ in range(max(round(seconds * TICK_RATE), 2)):
            yield keys

    def way_to(self, x: float, y: float) -> Keys:
        me = self.me
        dx, dy = x - me.x, y - me.y
        far = hypot(dx, dy) or 1.0
        sideways = (me.vy * dx - me.vx * dy) / far * _DRIFT
        return _WAYS[round(atan2(dy - sideways * dx / far, dx + sideways * dy / far) / (pi / 4)) % 8]

    def skate(self, x: float, y: float, *keys: str, until: Callable[[], object] = lambda: False) -> Move:
        """Through a spot, with `keys` held too. One that has been overshot counts as reached."""
        self.misjudge()
        from_x, from_y = x - self.me.x, y - self.me.y
        while True:
            way = self.way_to(x, y)
            for _ in range(self.level.steering):
                dx, dy = x - self.me.x, y - self.me.y
                if hypot(dx, dy) < _THERE or dx * from_x + dy * from_y < 0 or until():
                    return
                yield *way, *keys

    def aim(self, corner: int, high: bool) -> Keys:
        """`corner` is 1 for the left, -1 for the right, and 0 for whichever the game finds more open."""
        if self.rng.random() < self.level.fumbles:
            return ("right",)
        return ("right", *side(corner), *(("burst",) if high else ()))

    def shoot(self, corner: int, high: bool, seconds: float = TAP) -> Move:
        aim = self.aim(corner, high)
        yield from self.hold(seconds, "shoot", *aim)
        yield from self.hold(TAP, *aim)

    def feed(self, way: Keys, saucer: bool, corner: int, high: bool) -> Move:
        """Pass, and order the shot while the puck is on its way; or, too late for that, once it has come."""
        yield from self.hold(TAP, "pass", *way, *(("burst",) if saucer else ()))
        yield from self.hold(_TOO_LATE if self.rng.random() < self.level.fumbles else 0.1)
        aim = self.aim(corner, high)
        yield from self.hold(TAP, "shoot", *aim)
        yield from self.hold(0.9, *aim)


def side(sign: float) -> Keys:
    return ("up",) if sign > 0 else ("down",) if sign < 0 else ()
