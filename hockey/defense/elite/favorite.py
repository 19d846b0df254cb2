"""The spot near the net that an opponent keeps shooting from, by whatever path they come, and how it is guarded.

In a match the paths vary too much for a lane to be known early, and a defender who is still backing up is outskated.
So one goes back at once, and is standing there when they come. That leaves one fewer for any other attack.
"""

from collections.abc import Sequence
from math import dist
from statistics import fmean

from hockey.defense.elite.buildups import Release
from hockey.defense.elite.tactics import Foresight
from hockey.defense.footwork import challenge, goal_side, tackle, watch_from
from hockey.defense.tactics import post_to_guard
from hockey.sim import Intent, Skater
from hockey.sim.geometry import between, in_lane_terms, toward
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

LATEST = 6  # shots that are looked at...
USUAL = 0.7  # ...and the share of them that makes a spot a favorite
SAME_SPOT = 8.0  # feet
DANGEROUS = 32.0  # feet from the net; guarding a spot any farther out would open the way to it
# Feet from the spot toward the puck: a carrier is met before they can shoot, and a pass where it ends
BEFORE_CARRIER, BEFORE_PASS = 14.0, 2.0
ON_COURSE = 10.0  # feet by which a carrier's course may miss the spot...
SPREAD = 0.1  # ...plus this for each foot still to go
HOLD_GROUND = 2.0  # feet from the carrier at which the guard gives way
BEHIND_PUCK = 70.0  # feet at which the guard follows the play up the ice...
FARTHEST = 70.0  # ...until this far from the spot
LOOKS = 0.5  # share of the usual look ahead
_NET = GOAL_LINE, 0.0


def favorite_spot(newest_first: Sequence[Release], doubt: float) -> Point | None:
    """It takes more shots than `doubt`: by default just one, since a match has few.

    Rebounds and clears do not count, as they are taken from wherever the puck fell.
    """
    chosen = (each.start for each in newest_first if each.action == "S" and not each.rebound)
    shots = [(x, y) for x, y in chosen if x > BLUE_LINE][:LATEST]
    close = [each for each in shots if dist(each, _NET) < DANGEROUS]
    groups = ([other for other in close if dist(each, other) < SAME_SPOT] for each in close)
    most = max(groups, key=len, default=[])
    if len(most) <= doubt or len(most) < USUAL * len(shots):
        return None
    return fmean(x for x, _ in most), fmean(y for _, y in most)


def spot_to_guard(play: Foresight, me: Skater) -> bool:
    return me.index == play.guard and play.favorite is not None


def guard_favorite(play: Foresight, me: Skater) -> Intent:
    assert play.favorite
    if post := post_to_guard(play, me):
        return challenge(play, me, *post)
    spot, carrier = play.favorite, between((play.x, play.y), play.ahead, LOOKS)
    away, coming = dist(spot, carrier), _heads_for(play, spot)
    has_got_there = coming and dist(carrier, _NET) < dist(spot, _NET) + HOLD_GROUND
    if has_got_there:
        place = goal_side(carrier, HOLD_GROUND)
    else:
        before = min(BEFORE_CARRIER, away - HOLD_GROUND) if coming else BEFORE_PASS
        up_the_ice = min(away - BEHIND_PUCK, FARTHEST)
        place = toward(spot, carrier, max(before, up_the_ice))
    return tackle(play, me) or watch_from(play, me, *place, stay_square=False)


def _heads_for(play: Foresight, spot: Point) -> bool:
    """Whether the carrier's present course goes by a spot."""
    in_a_second = play.x + play.carrier.vx, play.y + play.carrier.vy
    along, off, _ = in_lane_terms((play.x, play.y), in_a_second, *spot)
    return along > 0 and off < ON_COURSE + SPREAD * along
