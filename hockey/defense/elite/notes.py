"""What `elite` notes during one possession, and how that becomes a remembered build-up."""

from collections import deque
from math import dist, hypot
from typing import NamedTuple

from hockey.defense.elite.buildups import LENGTH, Finish, Glimpse, Lane, Release, Releases
from hockey.defense.elite.corners import ShotKind
from hockey.defense.reading import Reading
from hockey.defense.situation import situation
from hockey.sim import Event
from hockey.sim.figures import CORNER_AIM, DT
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

BETWEEN_LOOKS = 12  # ticks
_BUILD_UP = 216  # ticks before a release that are remembered with it
_NOTICE = 1.0  # seconds before a release at which the memory is put to the test...
_FORESEEN = 6.0  # ...and the feet within which it has to have placed it
_AFTER_DEKE = 45  # ticks within which a shot comes off a deke
_FOLLOWS_WITHIN = 1.0  # seconds after a pass or a shot within which a shot comes off it
_SCRAMBLE = 2.5  # seconds after a shot within which the next is off its rebound
_LONGEST_WAIT = 8.0  # seconds with the puck, beyond which all are alike


class Look(NamedTuple):
    tick: int
    seen: Glimpse
    lanes: dict[str, Lane]  # what the memory made of it


class Notes:
    def __init__(self) -> None:
        self.looks: deque[Look] = deque(maxlen=LENGTH)  # since the last release
        self.previous: Event | None = None  # that release
        self._added: list[tuple[int, Release]] = []  # the latest few, each with its tick
        self._entry = 0, (BLUE_LINE, 0.0)
        self._received: Point | None = None
        self._stick = 0.0, 0.0  # the puck, from its carrier
        self._deked = -_AFTER_DEKE

    def observe(self, event: Event, by_attackers: bool) -> None:
        if event.kind == "received":
            self._received = event.x, event.y
        elif event.kind == "deke" and by_attackers:
            self._deked = event.tick
        elif event.kind == "goal" and by_attackers:
            for _, release in self._added:
                release.conceded = True

    def glimpse(self, play: Reading, tick: int) -> Glimpse:
        man, puck = play.carrier, play.puck
        if man.x < BLUE_LINE:
            self._entry = tick, (BLUE_LINE, man.y)
        self._stick = (puck.x - man.x, puck.y - man.y) if puck.carrier is not None else (0.0, 0.0)
        mates = (each for each in play.them if each is not man)
        mate = min(mates, key=lambda each: hypot(GOAL_LINE - each.x, each.y), default=man)
        since = (tick - max(self._entry[0], self.previous.tick if self.previous else 0)) * DT
        return Glimpse(
            man.x, man.y, man.vx, man.vy, mate.x, mate.y, mate.vx, mate.vy, min(since, _LONGEST_WAIT)
        )

    def situation(self, x: float, y: float, tick: int) -> dict[str, float | str]:
        if last := self.previous:
            return situation(x, y, last.kind, (tick - last.tick) * DT, (last.x, last.y), self._received)
        return situation(x, y, "entry", (tick - self._entry[0]) * DT, self._entry[1])

    def shot_kind(self, tick: int) -> ShotKind:
        """Of one that is taken then."""
        if not self.previous or (tick - self.previous.tick) * DT > _FOLLOWS_WITHIN:
            return "carried"
        return "off a pass" if self.previous.kind == "pass" else "second try"

    def released(self, event: Event, memory: Releases, doubt: float) -> None:
        """A shot or pass ends a build-up. Only one into the zone is remembered."""
        recent = [each for each in self.looks if event.tick - each.tick <= _BUILD_UP]
        if recent and event.to and event.to[0] > BLUE_LINE:
            release = self._release(event, event.to, recent)
            # Judge the memory by what it said while there was still time to act on it.
            if foreseen := min(recent, key=lambda each: abs((event.tick - each.tick) * DT - _NOTICE)).lanes:
                lane = foreseen.get(release.action) or foreseen.get("S") or foreseen["P"]
                memory.judge(dist(lane.start, release.start) < _FORESEEN)
            self._link_finish(release, event.tick, doubt)
            self._added = [*self._added[-2:], (event.tick, release)]
            memory.add(release)
        self.previous, self._received = event, None
        self.looks.clear()

    def _release(self, event: Event, end: Point, recent: list[Look]) -> Release:
        if event.kind == "shot":  # one that went wide was meant for the near corner
            end = GOAL_LINE, min(max(end[1], -CORNER_AIM), CORNER_AIM)
        last = self.previous
        return Release(
            action="S" if event.kind == "shot" else "P",
            start=(event.x + self._stick[0], event.y + self._stick[1]),
            end=end,
            glimpses=[list(each.seen) for each in recent],
            waits=[(event.tick - each.tick) * DT for each in recent],
            lifted=event.lifted,
            deked=event.tick - self._deked < _AFTER_DEKE,
            rebound=last is not None and last.kind == "shot" and (event.tick - last.tick) * DT < _SCRAMBLE,
        )

    def _link_finish(self, release: Release, tick: int, doubt: float) -> None:
        lanes = self.looks[-1].lanes
        if release.action == "S":
            for then, earlier in self._added:
                if earlier.action == "P" or not earlier.finish:
                    earlier.finish = Finish(release.start, release.end, (tick - then) * DT, release.lifted)
        elif "P" in lanes and (finish := lanes.get("F")) and finish.evidence > doubt:
            # Kept in mind although the pass may be cut out, and the finish never seen again.
            release.finish = Finish(
                finish.start, finish.end, finish.wait - lanes["P"].wait, finish.lifted > 0.5
            )
