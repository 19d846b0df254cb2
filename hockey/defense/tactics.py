"""The paper's decision tree, with its questions and what each leaf does."""

from math import copysign

from hockey.adapt import Branch
from hockey.defense.footwork import (
    challenge,
    goal_side,
    in_shooting_lane,
    stay_with,
    watch_from,
)
from hockey.defense.reading import Reading
from hockey.defense.stepping import can_step_up, step_up
from hockey.sim import Intent, Skater, steering
from hockey.sim.figures import SKATER_RADIUS
from hockey.sim.geometry import between, in_lane_terms, nearest, toward
from hockey.sim.rink import BLUE_LINE, CREASE_RADIUS, GOAL_LINE, Point

# Covering a pass that is not expected
LANE_SHARE = 0.6  # of the way to the receiver: still near enough to help against the carrier
SAG = 4.0  # feet to the net's side of the passing lane
CLEAR_SIGHT = 4.0  # feet off the shooting lane, so as not to screen the goalie
SLOT = 16.0  # feet in front of the net, for a defender with nobody to cover
# Against an expected pass
JUMP_GAP = 1.2  # feet short of the receiver: first to the puck, and near enough to tie up their stick
BACK_DOOR = 79.0  # the x at which a receiver who is driving the net is expected to pull up...
BRAKING = 36.0  # ...if they can, at this many ft/s²
GOING_BY = 18.0  # ft/s from which a passer is marked like a receiver, since they will be one next
SHADE = 3.0  # feet that the challenger gives up toward the passing lane...
SHADE_SHARE = 0.4  # ...at this share of its length
# Against an expected shot
TRUSTED = 0.85  # with less trust in the prediction, the receiver is not left open for it
SECOND_WALL = 8.0  # feet behind the challenger...
FIRST_WALL = 6.0  # ...who is taken to be no farther off than this
POINT_RANGE = 35.0  # feet from the net beyond which a carrier...
POINT_SPEED = 15.0  # ...who comes on slower than this is shooting from the point
POINT_GAP = 16.0  # feet from such a shooter; any nearer, one step to the side takes them past the block
POINT_PATIENCE = 200  # ticks for which they are left to wind up, before the challenger closes in
NO_ANGLE = 1.7  # feet out to the side for each foot from the goal line: from wider, only a rebound scores
AROUND_THE_NET = 22.0  # feet to its side within which a carrier below the goal line may wrap it around
FAR_POST = (GOAL_LINE - 1.5, 5.0)


def puck_in_zone(play: Reading, me: Skater) -> bool:
    """Whether the puck is inside our blue line."""
    return play.puck.x + play.puck.vx * play.puck_delay > BLUE_LINE


def nearest_to_puck(play: Reading, me: Skater) -> bool:
    """Whether I am the challenger: the one defender who takes the puck."""
    return me.index == play.challenger


def puck_loose(play: Reading, me: Skater) -> bool:
    """Whether nobody has the puck, and it is neither a pass nor a shot."""
    return play.puck.flight == "loose"


def receiver_in_zone(play: Reading, me: Skater) -> bool:
    """Whether I have an attacker to mark, who is inside our blue line."""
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
    x, y = gap_spot(play, me) if mark is None else goal_side(play.forecast(man), SAG)
    # Stepping up at an oncoming rush would leave them flat-footed.
    x = max(x, BLUE_LINE + 5, me.x if man.vx >= 0 else 0.0)
    if mark is None and (play.expected != "P" or play.answer == "press"):
        return watch_from(play, me, x, y)
    return stay_with(play, me, man, x, y)


def chase_puck(play: Reading, me: Skater) -> Intent:
    """Skate to where the puck is going."""
    return Intent(steering.pursue(me, play.puck, play.puck_delay))


def block_goal(play: Reading, me: Skater) -> Intent:
    """Stand on the line from carrier to goal, as far off as the gap."""
    return challenge(play, me, *gap_spot(play, me))


def block_shot(play: Reading, me: Skater) -> Intent:
    """Close on the shooter along the line to the goal, or stand off and go down for a shot from afar."""
    if post := post_to_guard(play, me):
        return challenge(play, me, *post)
    if play.answer == "step up" and can_step_up(play, me):
        return step_up(play, me)
    if _at_the_point(play) and play.stalled < POINT_PATIENCE:
        winding_up = play.puck.windup > 0
        x, y = goal_side(play.ahead, POINT_GAP)
        return watch_from(play, me, x, y, block=winding_up and in_shooting_lane(play, me))
    if play.answer == "collapse" and play.range > SLOT + 2 * SKATER_RADIUS:
        soon = between((play.x, play.y), play.ahead, 0.5)  # a swerve would send a longer look the wrong way
        return challenge(play, me, *toward((GOAL_LINE, 0.0), soon, SLOT))
    return challenge(play, me, *gap_spot(play, me))


def shade_to_pass(play: Reading, me: Skater) -> Intent:
    """Leave the shot to the goalie, and lean into the passing lane."""
    if play.answer in ("collapse", "press"):
        return block_goal(play, me)
    x, y = gap_spot(play, me)
    if play.marks:
        receiver = play.forecast(play.them[next(iter(play.marks.values()))])
        x, y = toward((x, y), between(play.ahead, receiver, SHADE_SHARE), SHADE)
    if play.carrier.vx > GOING_BY:
        return stay_with(play, me, play.carrier, x, y)
    return challenge(play, me, x, y)


def cover_pass(play: Reading, me: Skater) -> Intent:
    """Stand by the line between the two attackers."""
    receiver = play.them[play.marks[me.index]]
    x, y = goal_side(between(play.ahead, play.forecast(receiver), LANE_SHARE), SAG)
    if (off := in_lane_terms(play.ahead, (GOAL_LINE, 0.0), x, y)[1]) < CLEAR_SIGHT:
        y += (CLEAR_SIGHT - off) * (-1 if play.y > 0 else 1)
    return stay_with(play, me, receiver, x, y)


def jump_pass(play: Reading, me: Skater) -> Intent:
    """Stand where the pass will really go: just short of a moving receiver."""
    if play.answer == "collapse":
        return cover_pass(play, me)
    receiver = play.them[play.marks[me.index]]
    return stay_with(play, me, receiver, *toward(takes_pass_at(play, receiver), play.ahead, JUMP_GAP))


def takes_pass_at(play: Reading, receiver: Skater) -> Point:
    """One who drives the net pulls up in front of it, unless they are too fast for that."""
    x, y = play.forecast(receiver)
    vx = max(receiver.vx, 0.0)
    soonest_stop = receiver.x + vx * play.delay + vx * vx / (2 * BRAKING)
    return min(x, max(soonest_stop, BACK_DOOR)), y


def help_on_shot(play: Reading, me: Skater) -> Intent:
    """Leave the receiver for a second wall behind the challenger, or the far post, unless the receiver is the danger."""
    if post := post_to_guard(play, me):
        return challenge(play, me, *post)
    if play.trust < TRUSTED and me.index in play.marks:
        return cover_pass(play, me)
    has_no_angle = abs(play.ahead[1]) > NO_ANGLE * (GOAL_LINE - play.ahead[0])
    if (_at_the_point(play) or has_no_angle) and me.index in play.marks:  # for a tip, or a rebound
        return jump_pass(play, me)
    return challenge(play, me, *goal_side(play.ahead, min(play.gap, FIRST_WALL) + SECOND_WALL))


def guard_slot(play: Reading, me: Skater) -> Intent:
    """Between the net and the play, off the shooting line, each spare defender on a spot of their own."""
    side = -1.0 if play.y > 0 else 1.0
    x = max(GOAL_LINE - SLOT - 5 * (me.index // 2), min(play.ahead[0], GOAL_LINE - CREASE_RADIUS - 2))
    return watch_from(play, me, x, play.y / 4 + side * (5 + 3 * (me.index // 2)))


def post_to_guard(play: Reading, me: Skater) -> Point | None:
    """The one that a carrier who is going around the net will come out at, if I am the nearest to it."""
    if play.x < GOAL_LINE - 1 or abs(play.y) > AROUND_THE_NET:
        return None
    post = FAR_POST[0], copysign(FAR_POST[1], play.carrier.vy)
    return post if nearest(play.us, *post).index == me.index else None


def _at_the_point(play: Reading) -> bool:
    return play.range > POINT_RANGE and play.carrier.vx < POINT_SPEED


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
