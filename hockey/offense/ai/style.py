"""A team's style of attack: the habits that its opponent can learn."""

from typing import Annotated

from msgspec import Meta

from hockey.files import Section
from hockey.offense.scripted.play import Attacker, Play
from hockey.sim.rink import Point

WINGS = {"left": 1, "right": -1, "both": 0}
Share = Annotated[float, Meta(ge=0, le=1)]
Spot = tuple[Annotated[float, Meta(ge=30, le=82)], Annotated[float, Meta(ge=-36, le=36)]]  # in the zone


class Routine(Section, frozen=True):
    """A set play: carry the puck to a spot, then shoot, or pass to another spot for a one-timer."""

    carry: Spot
    finish: Spot | None = None
    share: Share = 1.0  # of attacks

    @staticmethod
    def of(play: Play) -> "Routine":
        """Where a play's carrier lets the puck go and, after a pass, where the receiver does."""

        def release(attacker: Attacker) -> tuple[Point, str | None]:
            spot = attacker.start
            for step in attacker.steps:
                if step.pass_to or step.shoot is not None:
                    return spot, step.pass_to
                spot = step.skate or spot
            return spot, None

        carry, to = release(play.attackers[play.carrier])
        return Routine(carry, next((release(each)[0] for each in play.attackers if each.name == to), None))


class Style(Section, frozen=True):
    shoot: Share = 0.5  # 0 passes first, 1 shoots first
    side: str = "both"  # the wing that the team likes to attack along
    routine: Routine | None = None

    @property
    def wing(self) -> int:
        """The sign of y on the favorite side, or 0."""
        return WINGS[self.side]


STYLES = {
    "balanced": Style(),
    "shoot-first": Style(shoot=0.9),
    "pass-first": Style(shoot=0.15),
    "left-side": Style(side="left"),
    "right-side": Style(side="right"),
}
