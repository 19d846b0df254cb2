"""The defense's reading of the play: who has the puck, where they are heading, and who takes whom."""

from collections.abc import Sequence
from math import hypot, inf

from hockey.defense.answers import Answer
from hockey.sim import Puck, Skater, View
from hockey.sim.geometry import nearest, toward
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

HORIZON = 0.5  # seconds: defenders head for where they should be by then, which also matches the rush's speed
_REVIEW = 10  # ticks between second thoughts about who takes whom
_COMING = 11.0  # ft/s toward the net; a slower carrier is stalling...
_PATIENCE = 45  # ...and after this many ticks of that...
_CLOSING = 50  # ...the challenger closes the whole gap in this many more
_GOAL_SIDE = 6.0  # feet in front of the carrier: the challenger is whoever is nearest to there
_LOYALTY = 5.0  # feet by which a teammate must be nearer to take over a job; stops dithering
_MARKING_LOYALTY = 12.0  # the same for a mark, which also outlasts a pass


class Reading:
    """Positions are brought forward over the reaction delay, assuming that everyone kept going."""

    puck: Puck
    carrier: Skater  # or whoever a pass is on its way to, or is nearest to a loose puck
    x: float  # the carrier, now
    y: float
    range: float  # feet from there to the net
    ahead: Point  # the carrier, at the horizon

    def __init__(self) -> None:
        self.delay = self.puck_delay = 0.0
        self.intended: int | None = None  # the receiver of the last pass seen
        self.challenger = -1  # the defender who takes the carrier
        self.marks: dict[int, int] = {}  # defender to attacker
        self.us: tuple[Skater, ...] = ()
        self.them: tuple[Skater, ...] = ()
        self.zone = 0
        self.distance = self.heat = self.offset = self.gap = 0.0
        self.expected: str | None = None
        self.trust = 1.0  # 0..1: how often what was expected has lately come
        self.answer: Answer | None = None  # to what is expected
        self.pressure = 0.0  # 0..1: the share of the gap that is closed on a carrier who is not coming on
        self.stalled = 0  # ticks for which the carrier has not come on
        self._assigned_for = self._review = self._seen = -1

    def update(self, view: View) -> None:
        self.puck = puck = view.puck
        self.us = view.us
        self.them = them = view.them
        self.delay = delay = view.delay
        self.puck_delay = view.puck_delay
        if puck.team == them[0].team and puck.carrier is not None:
            carrier = them[puck.carrier]
        elif puck.flight == "pass" and self.intended is not None:
            carrier = them[self.intended]
        else:
            carrier = nearest(them, puck.x, puck.y)
        self.carrier = carrier
        self.x, self.y = carrier.x + carrier.vx * delay, carrier.y + carrier.vy * delay
        self.ahead = self.forecast(carrier)
        self.range = hypot(GOAL_LINE - self.x, self.y)
        coming = (GOAL_LINE - self.x) * carrier.vx - self.y * carrier.vy > _COMING * self.range
        kept = puck.carrier == self._assigned_for and view.tick - self._seen < _REVIEW
        self.stalled = self.stalled + view.tick - self._seen if kept and not coming else 0
        self.pressure = min((self.stalled - _PATIENCE) / _CLOSING, 1.0) if self.stalled > _PATIENCE else 0.0
        self._seen = view.tick
        if carrier.index != self._assigned_for or view.tick >= self._review:
            self._review = view.tick + _REVIEW
            self.share_out(view.us)

    def forecast(self, skater: Skater) -> Point:
        # Behind the net, they could come out either way.
        time = self.delay + HORIZON if skater.x < GOAL_LINE else 0.0
        x = skater.x + skater.vx * time
        # Nobody is chased behind the net on a guess.
        return x if x < GOAL_LINE - 2 or skater.x > GOAL_LINE else GOAL_LINE - 2, skater.y + skater.vy * time

    def share_out(self, us: Sequence[Skater]) -> None:
        """Choose the challenger from these defenders, and give the rest their marks."""
        carrier, puck = self.carrier, self.puck
        loyalty = _LOYALTY if carrier.index == self._assigned_for else 0.0
        self._assigned_for = carrier.index
        x, y = toward(self.ahead, (GOAL_LINE, 0.0), _GOAL_SIDE)
        if puck.flight == "loose":
            x, y = puck.x + puck.vx / 2, puck.y + puck.vy / 2
        free = list(us)
        self.challenger = _claim(free, x, y, self.challenger, loyalty)
        before = {attacker: defender for defender, attacker in self.marks.items()}
        self.marks = {}
        others = [skater for skater in self.them if skater is not carrier]
        if len(others) > 1:
            rank = list(before)  # the order of danger is kept unless it has clearly changed
            others.sort(
                key=lambda man: (
                    hypot(GOAL_LINE - man.x, man.y)
                    + _LOYALTY * (rank.index(man.index) if man.index in before else len(rank) / 2)
                )
            )
        for other in others[: len(free)]:
            x, y = max(other.x, BLUE_LINE), other.y
            self.marks[_claim(free, x, y, before.get(other.index, -1), _MARKING_LOYALTY)] = other.index


def _claim(free: list[Skater], x: float, y: float, holder: int, loyalty: float) -> int:
    """Take the nearest defender out of `free`."""
    best, least = free[0], inf
    for me in free:
        if (away := hypot(me.x - x, me.y - y) - (loyalty if me.index == holder else 0.0)) < least:
            best, least = me, away
    free.remove(best)
    return best.index
