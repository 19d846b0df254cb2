"""The tree of `elite` in a match: a favorite spot, a remembered lane, and else a shape that keeps two behind the puck.

There, attacks come from anywhere and at full speed, so that giving ground or stepping up costs more than it saves.
"""

from math import hypot

from hockey.adapt import Branch
from hockey.defense import coverage
from hockey.defense.coverage import has_a_man, last_one_back
from hockey.defense.elite.favorite import guard_favorite, spot_to_guard
from hockey.defense.elite.tactics import IN_A_LANE, lane_to_take, tie_up
from hockey.defense.footwork import challenge, cushion, goal_side, tackle, watch_from
from hockey.defense.reading import Reading
from hockey.defense.tactics import (
    chase_puck,
    guard_slot,
    nearest_to_puck,
    post_to_guard,
    puck_in_zone,
    puck_loose,
)
from hockey.sim import Intent, Skater
from hockey.sim.geometry import between, toward
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

TIGHT_GAP = 4.0  # feet, in the zone
# Shares of the usual look ahead: from this near, a swerve would send a full one the wrong way
CHALLENGER_LOOKS, SWEEPER_LOOKS = 0.7, 0.5
SWEEP_BEHIND = 14.0  # feet from the carrier...
SWEEP_WITHIN = (9.0, 20.0)  # ...but between these from the net
OFF_THE_LINE = 3.0  # feet that the sweeper takes a carrier behind the net to be in front of it
# Up the ice
MARKER_ROOM = 11.0  # feet to the net's side of their attacker...
MARKER_BEHIND = 22.0  # ...and of the puck
SWEEPER_ROOM = 38.0  # feet to the net's side of the carrier
MARKER_FROM, SWEEPER_FROM = -17.0, -9.0  # the x beyond which neither goes up the ice...
BACK_TO = 72.0  # ...and that at which they stop giving ground
MIDDLE = 0.7  # share of the play's width that they follow


def attack_in_zone(play: Reading, me: Skater) -> bool:
    """The puck is, or whoever it is on its way to."""
    return play.x > BLUE_LINE or puck_in_zone(play, me)


def man_is_dangerous(play: Reading, me: Skater) -> bool:
    return has_a_man(play, me) and (last_one_back(play, me) or coverage.man_near_net(play, me))


def sweeper(play: Reading, me: Skater) -> bool:
    """Whether I am the one who can be spared: with nobody to mark, or else with the least dangerous attacker."""
    for mate in play.us:
        if mate.index != play.challenger and mate.index not in play.marks:
            return mate.index == me.index
    return me.index == next(reversed(play.marks), None)


def take_carrier(play: Reading, me: Skater) -> Intent:
    spot = post_to_guard(play, me) or goal_side(_soon(play, CHALLENGER_LOOKS), play.gap)
    return challenge(play, me, *spot)


def tie_up_man(play: Reading, me: Skater) -> Intent:
    return tie_up(play, me, play.them[play.marks[me.index]])


def sweep(play: Reading, me: Skater) -> Intent:
    """Wait on the line from net to carrier, for whoever gets past the challenger."""
    if post := post_to_guard(play, me):
        return challenge(play, me, *post)
    x, y = _soon(play, SWEEPER_LOOKS)
    depth = min(max(hypot(GOAL_LINE - x, y) - SWEEP_BEHIND, SWEEP_WITHIN[0]), SWEEP_WITHIN[1])
    spot = toward((GOAL_LINE, 0.0), (min(x, GOAL_LINE - OFF_THE_LINE), y), depth)
    return tackle(play, me) or watch_from(play, me, *spot)


def mark_from_deep(play: Reading, me: Skater) -> Intent:
    man = play.them[play.marks[me.index]]
    return _stay_deep(play, me, man, MARKER_ROOM, max(MARKER_FROM, play.ahead[0] + MARKER_BEHIND))


def sweep_from_deep(play: Reading, me: Skater) -> Intent:
    return _stay_deep(play, me, play.carrier, SWEEPER_ROOM, SWEEPER_FROM)


def _stay_deep(play: Reading, me: Skater, man: Skater, room: float, least_x: float) -> Intent:
    """Turn and skate for it if need be: backward, nobody keeps ahead of a burst."""
    x, y = goal_side(play.forecast(man), room + cushion(man.vx - max(me.vx, 0.0)))
    return watch_from(play, me, min(max(x, least_x), BACK_TO), y * MIDDLE, stay_square=False)


def _soon(play: Reading, share: float) -> Point:
    return between((play.x, play.y), play.ahead, share)


COVER = Branch(has_a_man, yes=coverage.FAR_MAN, no=guard_slot)
IN_ZONE = Branch(
    nearest_to_puck,
    yes=Branch(puck_loose, yes=chase_puck, no=take_carrier),
    no=Branch(man_is_dangerous, yes=tie_up_man, no=Branch(sweeper, yes=sweep, no=COVER)),
)
TRACK_BACK = Branch(
    sweeper, yes=sweep_from_deep, no=Branch(has_a_man, yes=coverage.cover_lane, no=coverage.fall_back)
)
UP_ICE = Branch(
    nearest_to_puck, yes=coverage.forecheck, no=Branch(last_one_back, yes=mark_from_deep, no=TRACK_BACK)
)
SHAPE = Branch(attack_in_zone, yes=IN_ZONE, no=UP_ICE)
TREE = coverage.with_reflexes(
    Branch(spot_to_guard, yes=guard_favorite, no=Branch(lane_to_take, yes=IN_A_LANE, no=SHAPE))
)
