"""A memory of the seconds before each shot and pass, which says where and when the next one will come."""

from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct, to_builtins

from hockey.defense.settings import Recall, Share
from hockey.files import convert
from hockey.sim.rink import Point

CAPACITY = 48  # build-ups; the oldest makes room
LENGTH = 24  # glimpses kept of each: about three seconds
CONCEDED = 2.0  # a build-up that led to a goal counts this many times...
OTHER_WING = 0.7  # ...and one from the other wing this many
_SAME_LANE = 14.0  # feet between releases
_JUDGING = 0.25  # weight of the latest release in `misled`
_UNLIKE = 0.05  # a likeness below which a build-up has no say
_FAR = 1e9
_FOLLOW = 0.7  # seconds over which a difference from the remembered path is expected to last
_MOST_EARLY = (
    0.1  # seconds by which the present can be ahead of a glimpse, or behind, and still match it best
)


class Glimpse(NamedTuple):
    """The puck's carrier, their most dangerous teammate, and the seconds since the last pass or the zone entry."""

    x: float
    y: float
    vx: float
    vy: float
    mate_x: float
    mate_y: float
    mate_vx: float
    mate_vy: float
    since: float


_WEIGHTS = np.array(Glimpse(1, 1, 0.45, 0.45, 0.5, 0.5, 0.2, 0.2, 3.0))  # turn each difference into feet
_WINGS = np.array([Glimpse(*[1.0] * 9), Glimpse(1, -1, 1, -1, 1, -1, 1, -1, 1)])  # as it is, and mirrored

Number = Annotated[float, Meta(ge=-1e4, le=1e4)]
_Stored = Annotated[list[Number], Meta(min_length=len(_WEIGHTS), max_length=len(_WEIGHTS))]


class Finish(Struct, forbid_unknown_fields=True):
    """The shot that a pass led to, or the second try after a shot."""

    start: tuple[Number, Number]
    end: tuple[Number, Number]
    after: Number  # seconds from the first release
    lifted: bool = False


class BuildUp(Struct, forbid_unknown_fields=True):
    action: Literal["S", "P"]
    start: tuple[Number, Number]  # the puck, at its release
    end: tuple[Number, Number]
    glimpses: Annotated[list[_Stored], Meta(min_length=1, max_length=LENGTH)]
    waits: Annotated[list[Number], Meta(max_length=LENGTH)]  # seconds from each glimpse to the release
    conceded: bool = False
    finish: Finish | None = None
    lifted: bool = False  # a high shot, or a saucer
    deked: bool = False  # just before it

    def __post_init__(self) -> None:
        if len(self.waits) != len(self.glimpses):
            raise ValueError("needs one wait for each glimpse")


class _Saved(Struct):
    kept: Annotated[list[BuildUp], Meta(max_length=CAPACITY)]
    misled: Share


class Lane(Struct):
    """Where the puck is expected to travel, when, and how."""

    action: str  # "S", "P", or "F" for the shot that finishes that pass, or follows that shot
    start: Point
    end: Point
    wait: float  # seconds from the glimpse to the release
    lifted: float  # 0..1
    deked: float
    evidence: float  # how many remembered build-ups say so, discounted by age and unlikeness
    count: int  # the same, undiscounted


_Vote = tuple[
    float, float, float, float, float, float, bool, bool
]  # a weight, then a lane's start to `deked`


class BuildUps:
    def __init__(self) -> None:
        self.kept: list[BuildUp] = []  # newest first
        self.misled = 0.3  # the recent share of recalled lanes that did not come true
        self._table = np.zeros((CAPACITY, LENGTH, len(_WEIGHTS)))
        self._norms = np.full((CAPACITY, LENGTH), _FAR)

    def add(self, buildup: BuildUp) -> None:
        self.kept = [buildup, *self.kept[: CAPACITY - 1]]
        self._table[1:], self._norms[1:] = self._table[:-1].copy(), self._norms[:-1].copy()
        rows = np.array(buildup.glimpses) * _WEIGHTS
        self._table[0, : len(rows)] = -2 * _WEIGHTS * rows
        self._norms[0] = _FAR
        self._norms[0, : len(rows)] = (rows * rows).sum(axis=1)

    def judge(self, came_true: bool) -> None:
        self.misled += _JUDGING * ((not came_true) - self.misled)

    def lanes(self, now: Glimpse, recall: Recall) -> dict[str, Lane]:
        """For each action, the lane that the build-ups most like this moment led to, on either wing."""
        if not (count := len(self.kept)):
            return {}
        both = _WINGS * now
        scaled = both[0] * _WEIGHTS
        # |a - b|² without the subtraction, which would take most of the time. By wing, build-up and glimpse.
        apart = (both @ self._table[:count].reshape(-1, len(now)).T).reshape(2, count, LENGTH) + self._norms[
            :count
        ]
        likeness = np.exp((apart.min(axis=2) + scaled @ scaled) / -(recall.likeness**2))
        votes: dict[str, list[_Vote]] = {}
        fading, wings = 1.0, both.tolist()
        for index, (same, other) in enumerate(likeness.T.tolist()):
            wing, alike = (0, same) if same >= other * OTHER_WING else (1, other * OTHER_WING)
            if alike < _UNLIKE:
                continue
            buildup, flip = self.kept[index], -1 if wing else 1
            weight = alike * fading * (CONCEDED if buildup.conceded else 1.0)
            x, y, end_x, end_y, wait = _carry_over(
                buildup, int(apart[wing, index].argmin()), Glimpse(*wings[wing])
            )
            vote = weight, x, y * flip, end_x, end_y * flip, wait, buildup.lifted, buildup.deked
            votes.setdefault(buildup.action, []).append(vote)
            if finish := buildup.finish:
                (x, y), (end_x, end_y) = finish.start, finish.end
                vote = weight, x, y * flip, end_x, end_y * flip, wait + finish.after, finish.lifted, False
                votes.setdefault("F", []).append(vote)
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


def _consensus(action: str, votes: list[_Vote]) -> Lane:
    """The weighted mean of the lanes near the strongest. One between two different lanes would block neither."""
    _, best_x, best_y, *_ = max(votes)
    total = near = x = y = end_x = end_y = wait = lifted = deked = 0.0
    for weight, own_x, own_y, own_end_x, own_end_y, own_wait, own_lifted, own_deked in votes:
        total += weight
        if abs(own_x - best_x) + abs(own_y - best_y) < _SAME_LANE:
            near += weight
            x, y = x + weight * own_x, y + weight * own_y
            end_x, end_y = end_x + weight * own_end_x, end_y + weight * own_end_y
            wait, lifted, deked = (
                wait + weight * own_wait,
                lifted + weight * own_lifted,
                deked + weight * own_deked,
            )
    start, end = (x / near, y / near), (end_x / near, end_y / near)
    return Lane(action, start, end, wait / near, lifted / near, deked / near, total, len(votes))


def _carry_over(buildup: BuildUp, moment: int, now: Glimpse) -> tuple[float, float, float, float, float]:
    """A remembered lane and wait, moved by how the present differs from the matching glimpse."""
    then = Glimpse(*buildup.glimpses[moment])
    dx, dy = now.x - then.x, now.y - then.y
    early = (dx * then.vx + dy * then.vy) / (
        then.vx**2 + then.vy**2 + 25
    )  # further along the path: less time to go
    early = min(max(early, -_MOST_EARLY), _MOST_EARLY)
    wait = buildup.waits[moment] - early
    soon, keep = (_FOLLOW, _FOLLOW / wait) if wait > _FOLLOW else (wait, 1.0)
    x = buildup.start[0] + keep * (dx - then.vx * early + (now.vx - then.vx) * soon / 2)
    y = buildup.start[1] + keep * (dy - then.vy * early + (now.vy - then.vy) * soon / 2)
    end_x, end_y = buildup.end
    if buildup.action == "P":
        end_x += keep * (
            now.mate_x - then.mate_x - then.mate_vx * early + (now.mate_vx - then.mate_vx) * soon
        )
        end_y += keep * (
            now.mate_y - then.mate_y - then.mate_vy * early + (now.mate_vy - then.mate_vy) * soon
        )
    return x, y, end_x, end_y, wait
