"""What a defense shows of itself: how it is made, what it has learned, and why it did what it did."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from hockey import fuzzy, predict
from hockey.defense import offsets
from hockey.defense.answers import Answer
from hockey.defense.memory import Zone
from hockey.defense.settings import Settings
from hockey.sim.rink import Point
from hockey.sim.state import Record
from hockey.sim.zones import ZONES

Outline = tuple[tuple[tuple[bool, ...], str], ...]  # `Branch.outline`: the answers that lead to each label
_EACH_ZONE = Meta(min_length=len(ZONES) + 1, max_length=len(ZONES) + 1)


class Decision(Record, frozen=True):
    """Why the defenders did what they did in one tick."""

    zone: int
    distance: float  # 0..1
    heat: float
    offset: float
    gap: float  # feet
    expected: str | None  # "S" or "P", if the defense is acting on a prediction
    challenger: int
    paths: tuple[tuple[bool, ...], ...]  # each defender's answers, as in `Branch.outline`
    plan: tuple[Point, Point] | None = None  # the lane that `elite` expects the puck to take
    measured: tuple[float, ...] = ()  # the rules' inputs, unless they are just distance and heat
    answer: Answer | None = None  # what it is doing about the expected action
    guarded: Point | None = None  # the opponent's favorite spot, while `elite` keeps a defender for it

    @property
    def inputs(self) -> tuple[float, ...]:
        """What the rules were given, each from 0 to 1, in their order."""
        return self.measured or (self.distance, self.heat)


class Design(Struct, frozen=True, dict=True):
    """The defense in force. A user's own `Controller` has only a name."""

    name: str
    settings: Settings | None = None
    tree: Outline = ()

    @cached_property
    def system(self) -> fuzzy.Engine | None:
        """The offset system, crisp or fuzzy as it is applied; None for a fixed offset.

        Give it `offsets.in_units(system, *decision.inputs)`.
        """
        return offsets.explainer(self.settings) if self.settings else None

    @cached_property
    def rules(self) -> fuzzy.System | None:
        """The fuzzy rules, even if they are applied crisply or not at all: for plotting one against the other."""
        return offsets.rules_of(self.settings) if self.settings else None


class Knowledge(Struct, frozen=True):
    """What a defense has learned. Both tuples are indexed by zone; 0 is the ice outside the blue line."""

    zones: Annotated[tuple[Zone, ...], _EACH_ZONE]  # heat, totals, history, and the running accuracy
    expected: Annotated[tuple[str | None, ...], _EACH_ZONE]  # "S" or "P" where the zone is hot enough
    evidence: predict.Explanation | None  # for the zone of the decision

    @property
    def guessed(self) -> int:
        """Actions for which the defense had a prediction."""
        return sum(zone.guessed for zone in self.zones)

    @property
    def right(self) -> int:
        return sum(zone.right for zone in self.zones)


class Mind(Struct, frozen=True):
    """One team's defense. Zones and points are those of the end it defends, turned to +x."""

    design: Design
    knowledge: Knowledge | None  # None for a user's own `Controller`
    decision: Decision | None  # what led to this state; None at tick 0 and whenever the defense did not act
    reasons: tuple[str, ...] = ()  # in a user's own words: for each skater, or one for all
