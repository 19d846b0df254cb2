"""The paper's decision tree, with its questions and what each leaf does."""

from math import hypot

from hockey.defense.reading import HORIZON, Reading
from hockey.defense.tree import Branch
from hockey.sim import Intent, Skater, steering
from hockey.sim.figures import CARRY_DISTANCE, POKE_REACH, TOP_SPEED
from hockey.sim.geometry import between, in_lane, toward
from hockey.sim.handling import lead
from hockey.sim.rink import BLUE_LINE, CREASE_RADIUS, GOAL_LINE, Point

_PACE = 1 / (HORIZON * TOP_SPEED)
BACKING = 7.0  # ft/s² that a defender counts on when building up speed ahead of a rush
RUSH_GAIN = 5.0  # ft/s that a rush is expected to pick up meanwhile
LANE_SHARE = 0.9  # of the way to the receiver: time to see the pass coming, and near enough to spoil the shot
KNEEL_WITHIN = 2.5  # feet from the shooting line; from farther off, going down would block nothing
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
    x, y = goal_side(play.forecast(man), play.gap + cushion(man.vx + RUSH_GAIN - me.vx))
    # Stepping up at an oncoming rush would leave them flat-footed.
    return Intent(head_for(me, max(x, BLUE_LINE + 5, me.x if man.vx >= 0 else 0.0), y))


def chase_puck(play: Reading, me: Skater) -> Intent:
    return Intent(steering.pursue(me, play.puck, play.puck_delay))


def block_goal(play: Reading, me: Skater) -> Intent:
    """Stand on the line from carrier to goal, as far off as the offset says."""
    return Intent(head_for(me, *gap_spot(play, me)), poke=jab(play, me))


def block_shot(play: Reading, me: Skater) -> Intent:
    """Get on that line and go down."""
    skate = head_for(me, *gap_spot(play, me))
    return Intent(skate, block=in_shooting_lane(play, me))


def shade_to_pass(play: Reading, me: Skater) -> Intent:
    """Leave the shot to the goalie, and lean toward the receiver."""
    x, y = gap_spot(play, me)
    if play.marks:
        x, y = toward((x, y), play.forecast(play.them[next(iter(play.marks.values()))]), SHADE)
    return Intent(head_for(me, x, y), poke=jab(play, me))


def cover_pass(play: Reading, me: Skater) -> Intent:
    """Stand on the line between the two attackers."""
    receiver = play.forecast(play.them[play.marks[me.index]])
    return Intent(head_for(me, *between(play.ahead, receiver, LANE_SHARE)))


def jump_pass(play: Reading, me: Skater) -> Intent:
    """Stand where the pass will really go: ahead of a moving receiver."""
    receiver = play.them[play.marks[me.index]]
    x, y, _ = lead(*play.ahead, Skater(0, 0, *play.forecast(receiver), receiver.vx, receiver.vy))
    return Intent(head_for(me, *between(play.ahead, (min(x, GOAL_LINE - 3), y), LANE_SHARE)))


def help_on_shot(play: Reading, me: Skater) -> Intent:
    """Leave the receiver, and make a second wall behind the challenger."""
    skate = head_for(me, *goal_side(play.ahead, play.gap + 7))
    return Intent(skate, block=in_shooting_lane(play, me))


def guard_slot(play: Reading, me: Skater) -> Intent:
    """Between the net and the play, off the shooting line, each spare defender on a spot of their own."""
    side = -1.0 if play.y > 0 else 1.0
    x = max(GOAL_LINE - SLOT - 5 * (me.index // 2), min(play.ahead[0], GOAL_LINE - CREASE_RADIUS - 2))
    return Intent(head_for(me, x, play.y / 4 + side * (5 + 3 * (me.index // 2))))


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


def head_for(me: Skater, x: float, y: float) -> Point:
    """The stride that reaches a spot at the horizon."""
    if x > GOAL_LINE - 1 or me.x > GOAL_LINE - 1:
        x, y = steering.around_net(me, x, y)
    return (x - me.x) * _PACE, (y - me.y) * _PACE


def cushion(closing: float) -> float:
    """The room lost to a faster attacker while getting up to their speed."""
    return closing * closing / (2 * BACKING) if closing > 0 else 0.0


def gap_spot(play: Reading, me: Skater) -> Point:
    return goal_side(play.ahead, play.gap + cushion(play.carrier.vx - me.vx))


def goal_side(point: Point, gap: float) -> Point:
    """`gap` feet from a point toward the goal, but never deeper than the top of the crease."""
    x, y = point
    dx = x - GOAL_LINE if x < GOAL_LINE - 1 else -1.0  # from behind the net, wait at the post
    distance = hypot(dx, y)
    scale = (distance - gap if distance - gap > CREASE_RADIUS else CREASE_RADIUS) / distance
    return GOAL_LINE + dx * scale, y * scale


def in_shooting_lane(play: Reading, me: Skater, within: float = KNEEL_WITHIN) -> bool:
    return in_lane(me.x, me.y, (play.x, play.y), (GOAL_LINE, 0.0), within)


def jab(play: Reading, me: Skater) -> Point | None:
    """The carried puck's spot, if it is within a stick's length."""
    puck = play.puck
    if puck.carrier is None or abs(play.x - me.x) > POKE_REACH + CARRY_DISTANCE:
        return None
    x, y = puck.x + puck.vx * play.puck_delay, puck.y + puck.vy * play.puck_delay
    return (x, y) if hypot(x - me.x, y - me.y) < POKE_REACH - 1 else None
