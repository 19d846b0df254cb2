"""A memory of the moments before each action, which finds those most like the present."""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct, to_builtins

from hockey.adapt.heat import Share
from hockey.errors import InputError
from hockey.files import convert

CAPACITY = 48  # build-ups; the oldest makes room
LENGTH = 24  # glimpses kept of each
CONCEDED = 2.0  # a build-up that led to a score counts this many times...
MIRRORED = 0.7  # ...and one that matches only in the mirror this many
_JUDGING = 0.25  # weight of the latest verdict in `misled`
_UNLIKE = 0.05  # a likeness below which a build-up has no say
_FADED = 0.1  # once newer build-ups leave only this much weight, older ones are not asked
_LARGEST = 1e9  # of a feature or a wait; squares of larger ones would drown the differences
_FAR = 1e30  # the squared distance to a place in the table that holds no glimpse

Number = Annotated[float, Meta(ge=-_LARGEST, le=_LARGEST)]


class BuildUp(Struct, kw_only=True, forbid_unknown_fields=True):
    """What was seen before an action. Subclass it to add what the action was, and where."""

    glimpses: Sequence[Sequence[Number]]  # the features at each look, oldest first
    waits: Sequence[Number]  # the time from each glimpse to the action
    conceded: bool = False  # may be set later, once the result is known

    def __post_init__(self) -> None:
        if not self.glimpses or len(self.waits) != len(self.glimpses):
            raise InputError("needs a glimpse or more, and one wait for each glimpse")


Kind = TypeVar("Kind", bound=BuildUp)


class Match(Struct, Generic[Kind]):
    buildup: Kind
    weight: float  # 1 for an exact repeat of the latest build-up; less for older and less alike ones
    moment: int  # which of its glimpses is most like the present
    side: int  # -1 if it matches in the mirror, else 1: multiply what it says of left and right by this


class _Saved(Struct):
    kept: list[Any]
    misled: Share


class BuildUps(Generic[Kind]):
    """`weights` turn a difference in each feature into one unit, such as feet.

    `mirror` has -1 for each feature that changes sign on the other side of the field, and 1 for the rest.
    """

    def __init__(
        self,
        kind: type[Kind],
        weights: Sequence[float],
        mirror: Sequence[float] | None = None,
        capacity: int = CAPACITY,
        length: int = LENGTH,
    ) -> None:
        import numpy as np  # here, so that a defense with only zones and a tree starts without it

        if mirror is not None and (len(mirror) != len(weights) or not set(mirror) <= {1, -1}):
            raise InputError(f"mirror: give 1 or -1 for each of the {len(weights)} features, not {mirror}")
        if min(len(weights), capacity, length) < 1:
            raise InputError("build-ups need a feature, a capacity and a length of at least 1")
        self.kept: list[Kind] = []  # newest first
        self.misled = 0.3  # the recent share of recalled build-ups that did not come true
        self._kind, self._capacity, self._length = kind, capacity, length
        self._squares = [float(weight) ** 2 for weight in weights]
        self._signs = np.array([[1.0] * len(weights)] + ([] if mirror is None else [list(mirror)]))
        # |a - b|² = -2ab + |a|² + |b|², so one product with this table measures the present against every
        # glimpse. It has a column for each, and rows for -2a, |a|², and whether the glimpse is a mirror image.
        self._width = len(self._signs) * length  # the columns of one build-up
        self._table = np.zeros((len(weights) + 2, capacity * self._width))
        self._firsts = np.arange(capacity) * self._width
        self._newest = -1  # the table is a ring, so that adding moves nothing

    def add(self, buildup: Kind) -> None:
        """Keeps `buildup` itself, cut to its latest glimpses."""
        features, length = len(self._squares), self._length
        buildup.glimpses, buildup.waits = buildup.glimpses[-length:], buildup.waits[-length:]
        if set(map(len, buildup.glimpses)) != {features}:
            raise InputError(f"each glimpse needs {features} features, one for each weight")
        seen = self._signs[:, None] * buildup.glimpses  # by side, glimpse and feature
        if not abs(seen).max() <= _LARGEST:
            raise InputError(f"each feature must be a number within {_LARGEST:g} of 0")
        self.kept = [buildup, *self.kept[: self._capacity - 1]]
        self._newest = (self._newest + 1) % self._capacity
        for side, rows in enumerate(seen):
            first = self._newest * self._width + side * length
            columns, weighted = self._table[:, first : first + length], rows * self._squares
            columns[:features, : len(rows)] = -2 * weighted.T
            columns[-2], columns[-1] = _FAR, side
            columns[-2, : len(rows)] = (weighted * rows).sum(axis=1)

    def recall(self, now: Sequence[float], likeness: float, fading: float) -> list[Match[Kind]]:
        """The build-ups that came within about `likeness` of the present, newest first.

        Each leaves `fading` of their weight to older ones like it, so that a changed habit soon wins.
        """
        if len(now) != len(self._squares):
            raise InputError(f"a glimpse needs {len(self._squares)} features, not {len(now)}")
        if not (likeness > 0 and 0 <= fading <= 1):
            raise InputError(f"likeness must be above 0 and fading from 0 to 1, not {likeness} and {fading}")
        if not (count := len(self.kept)):
            return []
        scale = likeness * likeness
        apart = (*now, 1.0, -log(MIRRORED) * scale) @ self._table[:, : count * self._width]
        nearest = apart.reshape(count, -1).argmin(axis=1)
        distances = apart.take(nearest + self._firsts[:count]).tolist()
        own = sum(map(mul, map(mul, now, now), self._squares))
        limit = -log(_UNLIKE) * scale - own
        matches, left = [], 1.0
        for age, buildup in enumerate(self.kept):
            slot = self._newest - age  # below 0, it counts from the end of the ring
            if distances[slot] <= limit:
                alike = exp(-max(distances[slot] + own, 0.0) / scale)
                mirrored, moment = divmod(nearest.item(slot), self._length)
                weight = alike * left * (CONCEDED if buildup.conceded else 1.0)
                matches.append(Match(buildup, weight, moment, -1 if mirrored else 1))
                left *= 1 - alike * (1 - fading)
                if left < _FADED:
                    break
        return matches

    def judge(self, came_true: bool) -> None:
        """Say whether what was recalled then happened. `misled` keeps the score."""
        self.misled += _JUDGING * ((not came_true) - self.misled)

    def state(self) -> dict[str, Any]:
        """All that was learned, as data that JSON can hold."""
        return {"kept": to_builtins(self.kept), "misled": self.misled}

    def restore(self, state: object, source: str = "memory") -> None:
        """Take over a `state()`. A faulty one changes nothing."""
        saved = convert(state, _Saved, source)
        if len(saved.kept) > self._capacity:
            raise InputError(f"{source}: kept: {len(saved.kept)} build-ups, but room for {self._capacity}")
        kept = [convert(each, self._kind, f"{source}: kept[{n}]") for n, each in enumerate(saved.kept)]
        for n, buildup in enumerate(kept):
            widths = set(map(len, buildup.glimpses))
            if len(buildup.glimpses) > self._length or widths != {len(self._squares)}:
                raise InputError(
                    f"{source}: kept[{n}]: expected up to {self._length} glimpses of {len(self._squares)} features"
                )
        self.kept, self.misled, self._newest = [], saved.misled, -1
        for buildup in reversed(kept):
            self.add(buildup)


def consensus(votes: Sequence[tuple[float, ...]], within: float) -> Sequence[float]:
    """Of votes (weight, x, y, more...), the weighted mean (x, y, more...) of those `within` reach of the strongest.

    A mean between two different places would defend neither. Reach is measured along x plus along y.
    """
    strongest = max(votes)
    x, y = strongest[1:3]
    near = [vote for vote in votes if abs(vote[1] - x) + abs(vote[2] - y) < within]
    if len(near) <= 1:
        return strongest[1:]
    weights, *columns = zip(*near, strict=True)
    total = sum(weights)
    return [sum(map(mul, weights, column)) / total for column in columns]
