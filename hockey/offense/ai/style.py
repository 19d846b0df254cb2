"""A team's style of attack: the habits that its opponent can learn."""

from typing import Annotated

from msgspec import Meta

from hockey.offense.scripted.play import Table

WINGS = {"left": 1, "right": -1, "both": 0}
Share = Annotated[float, Meta(ge=0, le=1)]
Spot = tuple[Annotated[float, Meta(ge=30, le=82)], Annotated[float, Meta(ge=-36, le=36)]]  # in the zone


class Routine(Table, frozen=True):
    """A set play: carry the puck to a spot, then shoot, or pass to another spot for a one-timer."""

    carry: Spot
    finish: Spot | None = None
    share: Share = 1.0  # of attacks


class Style(Table, frozen=True):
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
