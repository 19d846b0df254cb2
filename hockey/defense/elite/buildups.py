"""Hockey's build-ups: what is noted before each shot and pass, and the lanes that the like of it led to."""

from operator import mul
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from hockey import adapt
from hockey.defense.settings import Recall
from hockey.sim.rink import Point

LENGTH = 24  # glimpses kept of each build-up, at most
_SAME_LANE = 14.0  # feet between releases
_FOLLOW = 0.7  # seconds over which a difference from the remembered path is expected to last
_MOST_EARLY = 0.1  # seconds by which the present can be ahead of a glimpse, or behind, and match it best
_STANDING = 5.0  # ft/s; of a slower carrier, the place says little about the time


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


_WEIGHTS = Glimpse(1, 1, 0.45, 0.45, 0.5, 0.5, 0.2, 0.2, 3.0)  # turn each difference into feet
_OTHER_WING = Glimpse(1, -1, 1, -1, 1, -1, 1, -1, 1)

Number = Annotated[float, Meta(ge=-1e4, le=1e4)]


class Finish(Struct, forbid_unknown_fields=True):
    """The shot that a pass led to, or the second try after a shot."""

    start: tuple[Number, Number]
    end: tuple[Number, Number]
    after: Number  # seconds from the first release
    lifted: bool = False


class Release(adapt.BuildUp, kw_only=True):
    """A shot or pass, with its build-up."""

    action: Literal["S", "P"]
    start: tuple[Number, Number]  # the puck, at its release
    end: tuple[Number, Number]
    glimpses: list[list[Number]]  # within hockey's narrower bounds
    waits: list[Number]
    finish: Finish | None = None
    lifted: bool = False  # a high shot, or a saucer
    deked: bool = False  # just before it
    rebound: bool = False  # it came in the scramble after another shot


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


class Releases(adapt.BuildUps[Release]):
    def __init__(self) -> None:
        super().__init__(Release, _WEIGHTS, _OTHER_WING, length=LENGTH)

    def lanes(self, now: Glimpse, recall: Recall) -> dict[str, Lane]:
        """For each action, the lane that the build-ups most like this moment led to, on either wing."""
        votes: dict[str, list[tuple[float, ...]]] = {}  # a weight, then a lane from `start` to `deked`
        for match in self.recall(now, recall.likeness, recall.fading):
            release, weight, side = match.buildup, match.weight, match.side
            x, y, end_x, end_y, wait = _carry_over(release, match.moment, now, side)
            vote = weight, x, y * side, end_x, end_y * side, wait, release.lifted, release.deked
            votes.setdefault(release.action, []).append(vote)
            if finish := release.finish:
                (x, y), (end_x, end_y) = finish.start, finish.end
                vote = weight, x, y * side, end_x, end_y * side, wait + finish.after, finish.lifted, False
                votes.setdefault("F", []).append(vote)
        return {action: _lane(action, each) for action, each in votes.items()}


def _lane(action: str, votes: list[tuple[float, ...]]) -> Lane:
    x, y, end_x, end_y, wait, lifted, deked = adapt.consensus(votes, _SAME_LANE)
    evidence = sum([vote[0] for vote in votes])
    return Lane(action, (x, y), (end_x, end_y), wait, float(lifted), float(deked), evidence, len(votes))


def _carry_over(
    buildup: Release, moment: int, now: Glimpse, side: int
) -> tuple[float, float, float, float, float]:
    """A remembered lane and wait, moved by how the present differs from the matching glimpse."""
    then = Glimpse._make(buildup.glimpses[moment])
    if side < 0:
        now = Glimpse._make(map(mul, now, _OTHER_WING))
    dx, dy = now.x - then.x, now.y - then.y
    # Farther along the path, there is less time to go.
    early = (dx * then.vx + dy * then.vy) / (then.vx**2 + then.vy**2 + _STANDING**2)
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
