"""A memory of the seconds before each shot and pass, which says where and when the next one will come."""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, to_builtins

from hockey.defense.settings import Recall, Share
from hockey.files import convert
from hockey.sim.rink import Point

CAPACITY = 48  # build-ups; the oldest makes room
LENGTH = 24  # glimpses kept of each: about three seconds
# A glimpse: the puck's carrier and their most dangerous teammate (x, y, vx, vy each), and seconds since the
# last pass or the zone entry. The weights turn each difference into feet.
WEIGHTS = np.array([1, 1, 0.45, 0.45, 0.5, 0.5, 0.2, 0.2, 3.0])
CONCEDED = 2.0  # a build-up that led to a goal counts this many times
_SAME_LANE = 14.0  # feet between releases
_JUDGING = 0.25  # weight of the latest release in `misled`
_FAR = 1e9
_FOLLOW = 0.7  # seconds over which a difference from the remembered path is expected to last

Number = Annotated[float, Meta(ge=-1e4, le=1e4)]
Glimpse = Annotated[list[Number], Meta(min_length=len(WEIGHTS), max_length=len(WEIGHTS))]


class Finish(Struct, forbid_unknown_fields=True):
    """The shot that a pass led to."""

    start: tuple[Number, Number]
    end: tuple[Number, Number]
    after: Number  # seconds from the pass


class BuildUp(Struct, forbid_unknown_fields=True):
    action: Literal["S", "P"]
    start: tuple[Number, Number]  # the puck, at its release
    end: tuple[Number, Number]
    glimpses: Annotated[list[Glimpse], Meta(min_length=1, max_length=LENGTH)]
    waits: Annotated[list[Number], Meta(max_length=LENGTH)]  # seconds from each glimpse to the release
    conceded: bool = False
    finish: Finish | None = None

    def __post_init__(self) -> None:
        if len(self.waits) != len(self.glimpses):
            raise ValueError("needs one wait for each glimpse")


class _Saved(Struct):
    kept: Annotated[list[BuildUp], Meta(max_length=CAPACITY)]
    misled: Share


class Lane(Struct):
    """Where the puck is expected to travel, and when."""

    action: str  # "S", "P", or "F" for the shot that finishes that pass
    start: Point
    end: Point
    wait: float  # seconds from the glimpse to the release
    evidence: float  # how many remembered build-ups say so, discounted by age and unlikeness
    count: int  # the same, undiscounted


class BuildUps:
    def __init__(self) -> None:
        self.kept: list[BuildUp] = []  # newest first
        self.misled = 0.3  # the recent share of recalled lanes that did not come true
        self._table = np.zeros((CAPACITY, LENGTH, len(WEIGHTS)))
        self._norms = np.full((CAPACITY, LENGTH), _FAR)

    def add(self, buildup: BuildUp) -> None:
        self.kept = [buildup, *self.kept[: CAPACITY - 1]]
        self._table[1:], self._norms[1:] = self._table[:-1].copy(), self._norms[:-1].copy()
        rows = np.array(buildup.glimpses) * WEIGHTS
        self._table[0, : len(rows)] = -2 * WEIGHTS * rows
        self._norms[0] = _FAR
        self._norms[0, : len(rows)] = (rows * rows).sum(axis=1)

    def judge(self, came_true: bool) -> None:
        self.misled += _JUDGING * ((not came_true) - self.misled)

    def lanes(self, now: list[float], recall: Recall) -> dict[str, Lane]:
        """For each action, the lane that the build-ups most like this moment led to, if any are alike."""
        count = len(self.kept)
        if not count:
            return {}
        glimpse = np.array(now)
        scaled = glimpse * WEIGHTS
        # |a - b|² without the subtraction, which would take most of the time.
        apart = self._norms[:count] + (self._table[:count].reshape(-1, len(now)) @ glimpse).reshape(count, -1)
        likeness = np.exp((apart.min(axis=1) + scaled @ scaled) / -(recall.likeness**2))
        votes: dict[str, list[tuple[float, ...]]] = {}
        fading = 1.0
        for index in np.flatnonzero(likeness > 0.05).tolist():
            buildup, alike = self.kept[index], float(likeness[index])
            weight = alike * fading * (CONCEDED if buildup.conceded else 1.0)
            lane = _carry_over(buildup, int(apart[index].argmin()), now)
            votes.setdefault(buildup.action, []).append((weight, *lane))
            if finish := buildup.finish:
                votes.setdefault("F", []).append(
                    (weight, *finish.start, *finish.end, lane[-1] + finish.after)
                )
            fading *= 1 - alike * (1 - recall.fading)
            if fading < 0.1:
                break
        return {action: _consensus(action, each) for action, each in votes.items()}

    def state(self) -> dict[str, Any]:
        return to_builtins(_Saved(self.kept, self.misled))  # type: ignore[no-any-return]

    @classmethod
    def restored(cls, state: object, source: str) -> "BuildUps":
        saved, memory = convert(state, _Saved, source), cls()
        memory.misled = saved.misled
        for buildup in reversed(saved.kept):
            memory.add(buildup)
        return memory


def _consensus(action: str, votes: list[tuple[float, ...]]) -> Lane:
    """The weighted mean of the lanes near the strongest. One between two different lanes would block neither."""
    best = max(votes)
    total = near = x = y = end_x = end_y = wait = 0.0
    for weight, a, b, c, d, e in votes:
        total += weight
        if abs(a - best[1]) + abs(b - best[2]) < _SAME_LANE:
            near += weight
            x, y, end_x, end_y, wait = (
                x + weight * a,
                y + weight * b,
                end_x + weight * c,
                end_y + weight * d,
                wait + weight * e,
            )
    return Lane(action, (x / near, y / near), (end_x / near, end_y / near), wait / near, total, len(votes))


def _carry_over(buildup: BuildUp, moment: int, now: list[float]) -> tuple[float, float, float, float, float]:
    """A remembered lane and wait, moved by how the present differs from the matching glimpse."""
    then = buildup.glimpses[moment]
    vx, vy = then[2], then[3]
    dx, dy = now[0] - then[0], now[1] - then[1]
    early = (dx * vx + dy * vy) / (vx * vx + vy * vy + 25)  # further along the same path: less time to go
    early = 0.1 if early > 0.1 else -0.1 if early < -0.1 else early
    wait = buildup.waits[moment] - early
    soon = wait if wait < _FOLLOW else _FOLLOW
    keep = _FOLLOW / wait if wait > _FOLLOW else 1.0
    x = buildup.start[0] + keep * (dx - vx * early + (now[2] - vx) * soon / 2)
    y = buildup.start[1] + keep * (dy - vy * early + (now[3] - vy) * soon / 2)
    end_x, end_y = buildup.end
    if buildup.action == "P":
        end_x += keep * (now[4] - then[4] - then[6] * early + (now[6] - then[6]) * soon)
        end_y += keep * (now[5] - then[5] - then[7] * early + (now[7] - then[7]) * soon)
    return x, y, end_x, end_y, wait
