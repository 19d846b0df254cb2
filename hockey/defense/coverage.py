"""The tree for a whole team on the whole rink. In the zone, the two nearest the danger keep the paper's."""

from math import hypot

from hockey.defense import tactics
from hockey.defense.reading import Reading
from hockey.defense.tactics import between, cushion, goal_side, guard_slot, head_for, jab
from hockey.defense.tree import Branch
from hockey.sim import Intent, Skater
from hockey.sim.figures import REACH, TOP_SPEED
from hockey.sim.rink import BLUE_LINE, GOAL_LINE

NEAR_NET = 36.0  # feet within which an attacker is marked tightly
ONE_PASS = 50.0  # feet from the carrier within which a lane is worth covering
MARKING_GAP = 4.0
SLOT_DEPTH = 24.0  # feet from the net at which the far side's defender waits
PRESSURE = 2.0  # feet off the carrier, on the forecheck
TRACKING_GAP = 9.0
LUNGE = 14.0  # ft/s that a defender counts on when stepping into a pass
DEEPEST = -45.0  # only the forechecker goes farther into the other end


def one_of_the_pair(play: Reading, me: Skater) -> bool:
    """The challenger, and whoever has the most dangerous attacker."""
    return me.index == play.challenger or me.index == next(iter(play.marks), -1)


def pass_within_reach(play: Reading, me: Skater) -> bool:
    puck = play.puck
    if puck.flight != "pass":
        return False
    x, y, time = _crossing(play, me)
    before_receiver = (play.x - x) * puck.vx + (play.y - y) * puck.vy > 0
    return time > 0 and before_receiver and hypot(x - me.x, y - me.y) < REACH + LUNGE * time


def _crossing(play: Reading, me: Skater) -> tuple[float, float, float]:
    """Where and when the puck comes nearest."""
    puck = play.puck
    time = ((me.x - puck.x) * puck.vx + (me.y - puck.y) * puck.vy) / (puck.vx**2 + puck.vy**2 or 1.0)
    return puck.x + puck.vx * time, puck.y + puck.vy * time, time - play.delay


def step_into_pass(play: Reading, me: Skater) -> Intent:
    x, y, time = _crossing(play, me)
    pace = 2 / (max(time, 0.15) * TOP_SPEED)
    return Intent(((x - me.x) * pace, (y - me.y) * pace))


def has_a_man(play: Reading, me: Skater) -> bool:
    return me.index in play.marks


def man_near_net(play: Reading, me: Skater) -> bool:
    man = play.them[play.marks[me.index]]
    return hypot(GOAL_LINE - man.x, man.y) < NEAR_NET


def man_one_pass_away(play: Reading, me: Skater) -> bool:
    man = play.them[play.marks[me.index]]
    return man.x > BLUE_LINE and hypot(play.x - man.x, play.y - man.y) < ONE_PASS


def mark_man(play: Reading, me: Skater) -> Intent:
    return Intent(head_for(me, *goal_side(play.forecast(play.them[play.marks[me.index]]), MARKING_GAP)))


def cover_lane(play: Reading, me: Skater) -> Intent:
    """Between the man and the net, and a step toward the pass."""
    spot = goal_side(play.forecast(play.them[play.marks[me.index]]), TRACKING_GAP)
    return Intent(head_for(me, *between(spot, play.ahead, 0.15)))


def sag_to_slot(play: Reading, me: Skater) -> Intent:
    x, y = man = play.forecast(play.them[play.marks[me.index]])
    return Intent(head_for(me, *goal_side(man, hypot(GOAL_LINE - x, y) - SLOT_DEPTH)))


def forecheck(play: Reading, me: Skater) -> Intent:
    """Close on the carrier from the side of our net, with more respect the nearer and faster they come."""
    gap = play.gap if play.x > 0 else PRESSURE
    spot = goal_side(play.ahead, gap + cushion(play.carrier.vx - me.vx) / 2)
    return Intent(head_for(me, *spot), poke=jab(play, me))


def track_man(play: Reading, me: Skater) -> Intent:
    """Stay between the man and our net. The last one back leaves room for a rush."""
    man = play.them[play.marks[me.index]]
    last = me.index == next(iter(play.marks))
    x, y = goal_side(play.forecast(man), TRACKING_GAP * (1 + last) + cushion(man.vx - me.vx) / 2)
    return Intent(head_for(me, max(x, play.ahead[0] + (25 if last else 5), DEEPEST), y * 0.85))


def fall_back(play: Reading, me: Skater) -> Intent:
    return Intent(head_for(me, max(play.ahead[0] + 35, -BLUE_LINE), play.y / 3 + 6 * (me.index - 2)))


COVER = Branch(
    has_a_man,
    yes=Branch(man_near_net, yes=mark_man, no=Branch(man_one_pass_away, yes=cover_lane, no=sag_to_slot)),
    no=guard_slot,
)
UP_ICE = Branch(tactics.nearest_to_puck, yes=forecheck, no=Branch(has_a_man, yes=track_man, no=fall_back))


def for_team(tree: Branch) -> Branch:
    return Branch(pass_within_reach, yes=step_into_pass, no=_extended(tree))


def _extended(tree: Branch) -> Branch:
    """A two-defender tree, grown at the place where it asks whether the puck is in the zone."""
    if tree.question is tactics.puck_in_zone:
        return Branch(tree.question, yes=Branch(one_of_the_pair, yes=tree.yes, no=COVER), no=UP_ICE)
    yes, no = (_extended(child) if isinstance(child, Branch) else child for child in (tree.yes, tree.no))
    return Branch(tree.question, yes, no)
