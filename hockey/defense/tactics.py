"""The paper's decision tree, with its questions and what each leaf does."""

from hockey.defense.footwork import (
    challenge,
    goal_side,
    in_shooting_lane,
    watch_from,
)
from hockey.defense.reading import Reading
from hockey.defense.tree import Branch
from hockey.sim import Intent, Skater, steering
from hockey.sim.geometry import between, in_lane_terms, toward
from hockey.sim.handling import lead
from hockey.sim.rink import BLUE_LINE, CREASE_RADIUS, GOAL_LINE, Point

RUSH_GAIN = 5.0  # ft/s that a rush is expected to pick up while a defender gets going
LANE_SHARE = 0.6  # of the way to the receiver
SAG = 4.0  # feet to the net's side of the passing lane, so as not to be left behind by either attacker
CLEAR_SIGHT = 4.0  # feet off the shooting lane, so as not to screen the goalie
JUMP_SHARE = 0.9  # time to see the pass coming, and near enough to spoil the shot
SHADE = 7.0  # feet that the challenger gives up toward an expected pass
SLOT = 16.0  # feet in front of the net


def puck_in_zone(play: Reading, me: Skater) -> bool:
    return play.puck.x + play.puck.vx * play.puck_delay > BLUE_LINE


def nearest_to_puck(play: Reading, me: Skater) -> bool:
    return me.index == play.challenger


def puck_loose(play: Reading, me: Skater) -> bool:
    return play.puck.flight == "loose"


def receiver_in_zone(play: Reading, me: Skater) -> bool:
    return me.index in play.marks and play.them[play.marks[me.index]].zones != 0


def shot_expected(play: Reading, me: Skater) -> bool:
    return play.expected == "S"


def pass_expected(play: Reading, me: Skater) -> bool:
    return play.expected == "P"


def hold_blue_line(play: Reading, me: Skater) -> Intent:
    """Wait inside the line, and start backing in early enough to meet the rush at its own speed."""
    mark = play.marks.get(me.index)
    if mark is None and me.index != play.challenger:
        return guard_slot(play, me)
    man = play.carrier if mark is None else play.them[mark]
    x, y = goal_side(play.forecast(man), play.gap)
    # Stepping up at an oncoming rush would leave them flat-footed.
    return watch_from(play, me, max(x, BLUE_LINE + 5, me.x if man.vx >= 0 else 0.0), y)


def chase_puck(play: Reading, me: Skater) -> Intent:
    return Intent(steering.pursue(me, play.puck, play.puck_delay))


def block_goal(play: Reading, me: Skater) -> Intent:
    """Stand on the line from carrier to goal, as far off as the offset says."""
    return challenge(play, me, *gap_spot(play, me))


def block_shot(play: Reading, me: Skater) -> Intent:
    """Get on that line and go down."""
    return watch_from(play, me, *gap_spot(play, me), block=in_shooting_lane(play, me))


def shade_to_pass(play: Reading, me: Skater) -> Intent:
    """Leave the shot to the goalie, and lean toward the receiver."""
    x, y = gap_spot(play, me)
    if play.marks:
        x, y = toward((x, y), play.forecast(play.them[next(iter(play.marks.values()))]), SHADE)
    return challenge(play, me, x, y)


def cover_pass(play: Reading, me: Skater) -> Intent:
    """Stand by the line between the two attackers."""
    receiver = play.forecast(play.them[play.marks[me.index]])
    x, y = goal_side(between(play.ahead, receiver, LANE_SHARE), SAG)
    if (off := in_lane_terms(play.ahead, (GOAL_LINE, 0.0), x, y)[1]) < CLEAR_SIGHT:
        y += (CLEAR_SIGHT - off) * (-1 if play.y > 0 else 1)
    return watch_from(play, me, x, y)


def jump_pass(play: Reading, me: Skater) -> Intent:
    """Stand where the pass will really go: ahead of a moving receiver."""
    receiver = play.them[play.marks[me.index]]
    x, y, _ = lead(*play.ahead, Skater(0, 0, *play.forecast(receiver), receiver.vx, receiver.vy))
    return watch_from(play, me, *between(play.ahead, (min(x, GOAL_LINE - 3), y), JUMP_SHARE))


def help_on_shot(play: Reading, me: Skater) -> Intent:
    """Leave the receiver, and make a second wall behind the challenger."""
    return watch_from(play, me, *goal_side(play.ahead, play.gap + 7), block=in_shooting_lane(play, me))


def guard_slot(play: Reading, me: Skater) -> Intent:
    """Between the net and the play, off the shooting line, each spare defender on a spot of their own."""
    side = -1.0 if play.y > 0 else 1.0
    x = max(GOAL_LINE - SLOT - 5 * (me.index // 2), min(play.ahead[0], GOAL_LINE - CREASE_RADIUS - 2))
    return watch_from(play, me, x, play.y / 4 + side * (5 + 3 * (me.index // 2)))


def gap_spot(play: Reading, me: Skater) -> Point:
    return goal_side(play.ahead, play.gap)


CHALLENGE = Branch(
    puck_loose,
    yes=chase_puck,
    no=Branch(shot_expected, yes=block_shot, no=Branch(pass_expected, yes=shade_to_pass, no=block_goal)),
)
SUPPORT = Branch(
    shot_expected,
    yes=help_on_shot,
    no=Branch(receiver_in_zone, yes=Branch(pass_expected, yes=jump_pass, no=cover_pass), no=guard_slot),
)
TREE = Branch(puck_in_zone, yes=Branch(nearest_to_puck, yes=CHALLENGE, no=SUPPORT), no=hold_blue_line)
