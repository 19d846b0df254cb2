"""What kind of attack a remembered build-up leads to."""

from collections import Counter
from collections.abc import Sequence
from math import hypot

from hockey.defense.answers import Threat
from hockey.defense.elite.buildups import Lane, Release
from hockey.sim.rink import GOAL_LINE

RUSH_WITHIN = 13.0  # feet from the net; a shot from any nearer is a rush...
POINT_BEYOND = 38.0  # ...and one from beyond this a point shot
LATELY = 8  # shots and passes, of which...
USUAL_SHOTS = 5  # ...this many of a kind make a habit...
USUAL_PASSES = 4  # ...or this many passes, since each may add its shot


def threat_of(lane: Lane | Release) -> Threat:
    if lane.action == "P":
        return "pass"
    distance = hypot(GOAL_LINE - lane.start[0], lane.start[1])
    if distance < RUSH_WITHIN or lane.deked > 0.5:
        return "rush"
    return "point shot" if distance > POINT_BEYOND else "shot"


def usual_threat(newest_first: Sequence[Release]) -> Threat | None:
    """What this opponent keeps coming to, by whatever path."""
    counts = Counter(map(threat_of, newest_first[:LATELY]))
    if counts["pass"] >= USUAL_PASSES:
        return "pass"
    return next((threat for threat, count in counts.items() if count >= USUAL_SHOTS), None)
