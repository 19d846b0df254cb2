"""A move made of reactions: at every glance, the keys follow from where the defenders and the goalie seem to be."""

from math import dist, inf
from typing import Annotated, Literal

from msgspec import Meta

from hockey.files import Section
from hockey.offense.people.fingers import TAP, Fingers, Keys, Move, side
from hockey.offense.people.reading import openings
from hockey.sim import geometry
from hockey.sim.figures import DT
from hockey.sim.referees import ENTRY
from hockey.sim.rink import GOAL_LINE, Point

Feet = Annotated[float, Meta(ge=0, le=100)]
Spot = tuple[Annotated[float, Meta(ge=-100, le=100)], Annotated[float, Meta(ge=-42.5, le=42.5)]]
_NET = (GOAL_LINE, 0.0)
_PAST = 4.0  # feet short of a spot's x at which they make for the next
_TOO_DEEP = GOAL_LINE - 6  # from here on there is nothing to wait for
_LOOK_AHEAD = 15.0  # feet
_KNEELING = 0.5  # of `Skater.block`


class Policy(Section, frozen=True, tag="policy", tag_field="kind"):
    route: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=100)]  # and from its end, to the net
    avoid_within: Feet  # of the nearest defender ahead, they veer away...
    veer: Feet  # ...by up to this much in the next 15 feet
    burst_within: Feet  # of that defender too
    deke_within: Feet
    shoot_within: Feet  # of the net, they shoot if the goalie is down, or...
    clear_lane: Feet  # ...no defender is this near the lane
    shoot_anyway_within: Feet
    pass_above: Annotated[float, Meta(ge=0, le=1)]  # the chance of a goal at which they set up a one-timer
    corner: Literal[-1, 0, 1]  # as for `Fingers.aim`
    high: bool

    def play(self, me: Fingers) -> Move:
        me.misjudge()
        while (release := self._release(me)) is None:
            yield from self._carry(me)
        yield from release

    def _release(self, me: Fingers) -> Move | None:
        here, goalie = (me.me.x, me.me.y), me.view.goalie
        if me.view.puck.x <= ENTRY:
            return None
        passes = [(chance, move) for chance, button, move in openings(me) if button == "pass"]
        chance, feed = max(passes, key=lambda option: option[0], default=(0.0, None))
        if chance > self.pass_above:
            return feed
        away, goalie_down = dist(here, _NET), goalie is None or goalie.block > _KNEELING
        tempted = goalie_down or geometry.lane_width(here, _NET, me.them) > self.clear_lane
        if (tempted and away < self.shoot_within) or away < self.shoot_anyway_within or here[0] > _TOO_DEEP:
            return me.shoot(self.corner, self.high)
        return None

    def _carry(self, me: Fingers) -> Move:
        here = me.me.x, me.me.y
        spot: Point = next((each for each in self.route if each[0] - _PAST > here[0]), _NET)
        x, y = geometry.toward(here, spot, _LOOK_AHEAD)
        ahead = ((dist(here, man[:2]), man[1]) for man in me.them if man[0] > here[0])
        near, their_y = min(ahead, default=(inf, 0.0))
        aside = 1 if here[1] > their_y else -1
        if near < self.avoid_within:
            y += aside * self.veer * (1 - near / self.avoid_within)
        burst: Keys = ("burst",) if near < self.burst_within else ()
        if near < self.deke_within:
            yield from me.hold(TAP, "right", "deke", *side(aside), *burst)
        yield from me.hold(me.level.steering * DT, *me.way_to(x, y), *burst)
