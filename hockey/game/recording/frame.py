"""All that it takes to draw and explain one tick. `Session.frame` and `Recording.frame` both give a `Frame`.

A recording keeps states to 0.01 and decisions to a millionth; in all else its frames equal the live ones.
Parts that have not changed since the last frame are usually the same objects, and always compare equal.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hockey import fuzzy, predict
from hockey.defense import Decision, Settings, offsets
from hockey.defense.memory import Count, Zone
from hockey.sim import State
from hockey.sim.zones import ZONES

_EACH_ZONE = Meta(min_length=len(ZONES) + 1, max_length=len(ZONES) + 1)


class Design(Struct, frozen=True, dict=True):
    """The defense in force. A user's own `Controller` has only a name."""

    name: str
    settings: Settings | None = None
    tree: tuple[
        tuple[tuple[bool, ...], str], ...
    ] = ()  # `Branch.outline`: the answers that lead to each label

    @cached_property
    def system(self) -> fuzzy.Controller | None:
        """The offset system, crisp or fuzzy as it is applied; None for a fixed offset.

        Give it `offsets.in_units(system, decision.distance, decision.heat)`.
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
    evidence: (
        predict.Explanation | None
    )  # for the zone of the decision; refreshed five times a second at least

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


class Tally(Struct, frozen=True):
    """Of a drill. The last frame of an attack counts it."""

    attacks: Count = 0
    goals: Count = 0


class Scoreboard(Struct, frozen=True):
    """Of a match."""

    score: tuple[Count, Count]
    period: Count
    clock: float  # seconds left in the period
    names: tuple[str, str] = ("Home", "Away")
    stage: Literal["regulation", "overtime", "shootout"] = "regulation"
    shootout: tuple[bool, ...] = ()  # whether each attempt scored, the home team's first
    stretch: Count = 0  # face-offs and shootout attempts before this one


class Frame(Struct, frozen=True):
    state: State  # `state.tick` counts from the start of this stretch of play
    minds: tuple[Mind | None, Mind | None]  # by team; in a drill only team 1 has one
    title: str  # the play's name
    tally: Tally | None = None
    scoreboard: Scoreboard | None = None
    flipped: bool = False  # team 0 attacks -x
    call: str | None = None  # the referee's, on the last frame of a stretch
    verdict: str = ""  # with the call: one line on what happened and why

    @property
    def mind(self) -> Mind | None:
        """The defense that faces the puck: the only one, or that of the team without it."""
        return self.minds[1 - self.state.puck.team] or self.minds[self.state.puck.team]
