"""Which corner of the net the next shot will go to, and so how the goalie should lean."""

from math import hypot
from typing import Any, Literal, get_args

from msgspec import Struct, to_builtins

from hockey import predict
from hockey.defense.answers import Amount
from hockey.defense.elite.buildups import Lane
from hockey.defense.reading import Reading
from hockey.files import convert
from hockey.sim import Event
from hockey.sim.rink import GOAL_LINE, Point

# People aim each of these in a way of its own.
ShotKind = Literal["carried", "off a pass", "second try"]

# The share of right guesses that a lean needs. A wrong side costs more than a right one saves, and a shooter who
# takes whichever is open makes every such lean wrong. Between the heights, either guess is better than none.
_SURE_OF_SIDE, _SURE_OF_HEIGHT = 0.7, 0.2
_SURE_OF_TIP = 0.4  # it is believed at first, and no longer after one shot that is left alone
_FADING = 0.9  # weight left to a record by each guess
_CAUGHT_OUT = 2.0  # guesses that a wrong one counts for, if the goalie leaned on it
_MIDDLE = 0.6  # feet from the middle of the net within which a lane points to neither side
_ENOUGH = 0.3  # evidence for a lane to have a say
_CROUCH = 0.6  # of a full lean, for a low shot: down at 25 ft, since any sooner is late across with a pass
_TIPPED_FROM = 30.0  # feet from the net beyond which it is the tip that scores...
_TIPPER_WITHIN = 25.0  # ...if an attacker will be this near it
_SIGNS = {"+": 1, "-": -1}


class Hits(Struct, forbid_unknown_fields=True):
    right: Amount = 0.0
    guesses: Amount = 0.0

    def add(self, right: bool, weight: float = 1.0) -> None:
        self.right = self.right * _FADING + right
        self.guesses = self.guesses * _FADING + weight

    @property
    def share(self) -> float:
        """Even odds, until there is more to go by."""
        return (self.right + 1) / (self.guesses + 2)


class _SavedAxis(Struct, forbid_unknown_fields=True):
    order: Any
    next: Literal[-1, 0, 1]
    records: tuple[Hits, Hits]


class _Saved(Struct, forbid_unknown_fields=True):
    axes: dict[ShotKind, tuple[Any, Any]]
    tips: Hits


class Axis:
    """Left or right, or high or low, as 1 or -1; 0 is no guess.

    Two things suggest which: the remembered lane, and the order of past shots, which catches a favorite or turns
    taken. The one with the better record is believed.
    """

    def __init__(self, sure: float) -> None:
        self._sure = sure
        self._order = predict.create("combined", list(_SIGNS))
        self._next = 0  # by that order
        self._records = Hits(), Hits()

    def guess(self, by_lane: int) -> int:
        guess, best = 0, self._sure
        for suggested, record in zip((by_lane, self._next), self._records, strict=True):
            if suggested and record.share > best:
                guess, best = suggested, record.share
        return guess

    def learn(self, went: int, by_lane: int) -> None:
        leaned = self.guess(by_lane)
        for suggested, record in zip((by_lane, self._next), self._records, strict=True):
            if suggested:
                record.add(suggested == went, _CAUGHT_OUT if suggested == leaned != went else 1.0)
        self._order.learn("+" if went > 0 else "-")
        self._next = _SIGNS.get(self._order.predict() or "", 0)

    def state(self) -> dict[str, Any]:
        return {"order": self._order.state(), "next": self._next, "records": to_builtins(list(self._records))}

    def restore(self, state: object, source: str) -> None:
        saved = convert(state, _SavedAxis, source)
        self._order.restore(saved.order, source)
        self._next, self._records = saved.next, saved.records


class Corners:
    def __init__(self) -> None:
        self._axes = {kind: (Axis(_SURE_OF_SIDE), Axis(_SURE_OF_HEIGHT)) for kind in get_args(ShotKind)}
        self.tips = Hits()  # of the shots that got through while a tip looked likely

    def learn(self, shot: Event, kind: ShotKind, lane: Lane | None) -> None:
        """`lane` is where this shot was expected to go."""
        assert shot.to
        went = 1 if shot.to[1] > 0 else -1, 1 if shot.lifted else -1
        for axis, each, by_lane in zip(self._axes[kind], went, _corner_of(lane), strict=True):
            axis.learn(each, by_lane)

    def lean(self, kind: ShotKind, lane: Lane | None, may_tip: bool) -> Point | None:
        """For `Intent.lean`. A shot that is tipped ends in the opposite corner."""
        (sides, heights), by_lane = self._axes[kind], _corner_of(lane)
        side, height = sides.guess(by_lane[0]), heights.guess(by_lane[1])
        if may_tip and self.tips.share > _SURE_OF_TIP:
            side, height = -side, -height
        return (float(side), max(float(height), -_CROUCH)) if side or height else None

    def state(self) -> dict[str, Any]:
        axes = {kind: [axis.state() for axis in axes] for kind, axes in self._axes.items()}
        return {"axes": axes, "tips": to_builtins(self.tips)}

    def restore(self, state: object, source: str) -> None:
        saved = convert(state, _Saved, source)
        for kind, axes in saved.axes.items():
            for axis, each in zip(self._axes[kind], axes, strict=True):
                axis.restore(each, f"{source}: {kind}")
        self.tips = saved.tips


def tip_likely(play: Reading) -> bool:
    if hypot(GOAL_LINE - play.ahead[0], play.ahead[1]) < _TIPPED_FROM:
        return False
    spots = (play.forecast(man) for man in play.them if man is not play.carrier)
    return any(hypot(GOAL_LINE - x, y) < _TIPPER_WITHIN for x, y in spots)


def _corner_of(lane: Lane | None) -> tuple[int, int]:
    if lane is None or lane.evidence < _ENOUGH:
        return 0, 0
    side = lane.end[1]
    return (side > _MIDDLE) - (side < -_MIDDLE), 1 if lane.lifted > 0.5 else -1
