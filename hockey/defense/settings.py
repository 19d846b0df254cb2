"""What a defense's TOML file may say. The defaults are the paper's system, with our values where it is silent."""

from typing import Annotated, Any

from msgspec import Meta

from hockey.adapt.heat import Heat, Share
from hockey.files import Section

Feet = Annotated[float, Meta(ge=0, le=60)]
VERSION = 1


class Gap(Section, frozen=True):
    """The defender stands `least` + offset x `range` feet off the carrier."""

    least: Feet = 3.0
    range: Feet = 24.0

    def feet(self, offset: float) -> float:
        return self.least + offset * self.range


class Recall(Section, frozen=True):
    """How `elite` uses the build-ups that it remembers."""

    likeness: Annotated[float, Meta(ge=1, le=60)] = 6.5  # feet within which two build-ups count as the same
    fading: Share = 0.7  # weight left to a memory by each newer one like it
    lead: Annotated[float, Meta(ge=0, le=6)] = 2.4  # seconds before the release at which a defender commits
    sure: Share = 0.8  # above about this chance of one action, the other is left uncovered
    # The evidence needed to act at all; one exact repeat is 1
    doubt: Annotated[float, Meta(ge=0, le=10)] = 0.3
    wariness: Annotated[float, Meta(ge=0, le=10)] = 1.2  # more evidence needed, if memories keep misleading
    lean: bool = True  # whether the goalie favors the corner that is expected


class Settings(Section, frozen=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    offset: Share | str = "fuzzy"  # a fixed number, or what evaluates the rules: fuzzy, crisp or skfuzzy
    rules: str | dict[str, Any] = "final"  # final, initial, a fuzzy system's file, or that system in place
    predictor: str = "combined"  # or "none"
    position_error: Annotated[float, Meta(ge=0, le=10)] = 2.0  # feet, at most, along each axis
    # Seconds before a carrier gets to a hot zone that it counts
    foresight: Annotated[float, Meta(ge=0, le=3)] = 1.6
    heat: Heat = Heat()
    gap: Gap = Gap()
    recall: Recall | None = None  # with this table, the defense is of the `elite` kind
