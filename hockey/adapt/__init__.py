"""The parts of an adaptive defense, for any game; docs/adapt.md describes them.

>>> court = Zones({"paint": Rectangle(-8, 0, 8, 19), "arc": Arc(0, 5, inner=23, outer=30)})
>>> habits = HotZones(court, actions=["shoot", "pass", "drive"])
>>> for _ in range(3):
...     habits.learn(court.at(0, 30), "drive")
>>> habits.expected
{'paint': None, 'arc': 'drive'}
"""

from hockey.adapt.buildups import BuildUp, BuildUps, Match, consensus
from hockey.adapt.heat import Heat, HotZones, Tally
from hockey.adapt.shapes import Arc, Circle, Polygon, Rectangle, Zones
from hockey.adapt.tree import Branch

__all__ = [
    "Arc",
    "Branch",
    "BuildUp",
    "BuildUps",
    "Circle",
    "Heat",
    "HotZones",
    "Match",
    "Polygon",
    "Rectangle",
    "Tally",
    "Zones",
    "consensus",
]
