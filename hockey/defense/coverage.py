"""The tree for a whole team on the whole rink. In the zone, two defenders keep the tree that they came with."""

from functools import lru_cache
from math import copysign, hypot

from hockey.adapt import Branch
from hockey.defense import tactics
from hockey.defense.footwork import challenge, cushion, goal_side, in_shooting_lane, stay_with, watch_from
from hockey.defense.reading import Reading
from hockey.defense.tactics import guard_slot
from hockey.sim import Intent, Skater
from hockey.sim.figures import REACH, TOP_SPEED
from hockey.sim.geometry import crossing, toward
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point

NEAR_NET = 38.0  # feet within which an attacker is marked tightly
ONE_PASS = 45.0  # feet from the carrier within which a lane is worth covering
MARKING_GAP = 3.0  # feet to the net's side of a marked attacker...
FRONTING = 1.0  # ...and to the puck's side, so as to get to a pass first
TRACKING_GAP = 9.0  # the same two, farther out
IN_LANE = 4.0
SLOT_DEPTH = 18.0  # feet from the net at which the far side's defender waits
PRESSURE = 10.0  # feet off the carrier, on the forecheck
SAFETY = 16.0  # feet that the last one back gives their attacker
LUNGE = 14.0  # ft/s that a defender counts on when stepping into a pass
APART = 15.0  # feet that teammates keep between them, away from the net
DEEPEST = -60.0  # only the forechecker goes farther into the other end


def pass_within_reach(play: Reading, me: Skater) -> bool:
    puck = play.puck
    if puck.flight != "pass":
        return False
    x, y, time = crossing(play.puck, me)
    time -= play.puck_delay
    before_receiver = (play.x - x) * puck.vx + (play.y - y) * puck.vy > 0
    return time > 0 and before_receiver and hypot(x - me.x, y - me.y) < REACH + LUNGE * time


def slap_shot_coming(play: Reading, me: Skater) -> bool:
    """The carrier is winding up, and this defender is near enough to the lane to get into it."""
    return play.puck.windup > 0 and in_shooting_lane(play, me, 6.0)


def has_own_job(play: Reading, me: Skater) -> bool:
    """In the zone, the challenger and one helper.

    The most dangerous attacker is never left, so their marker helps only against a pass, and else the next does.
    """
    markers = list(play.marks)
    helpers = markers[:1] if play.expected == "P" else markers[1:2] or markers
    one_of_the_pair = me.index == play.challenger or me.index in helpers
    return one_of_the_pair and tactics.puck_in_zone(play, me)


def has_a_man(play: Reading, me: Skater) -> bool:
    return me.index in play.marks


def man_near_net(play: Reading, me: Skater) -> bool:
    man = play.them[play.marks[me.index]]
    return hypot(GOAL_LINE - man.x, man.y) < NEAR_NET


def man_one_pass_away(play: Reading, me: Skater) -> bool:
    man = play.them[play.marks[me.index]]
    return man.x > BLUE_LINE and hypot(play.x - man.x, play.y - man.y) < ONE_PASS


def sure_of_pass(play: Reading, me: Skater) -> bool:
    """A pass is expected on good grounds, and I have the second most dangerous attacker."""
    return play.expected == "P" and play.trust >= tactics.TRUSTED and me.index in list(play.marks)[1:2]


def last_one_back(play: Reading, me: Skater) -> bool:
    return me.index == next(iter(play.marks), None)


def step_into_pass(play: Reading, me: Skater) -> Intent:
    x, y, time = crossing(play.puck, me)
    time -= play.puck_delay
    pace = 2 / (max(time, 0.15) * TOP_SPEED)
    return Intent(((x - me.x) * pace, (y - me.y) * pace))


def lie_in_lane(play: Reading, me: Skater) -> Intent:
    x, y = goal_side(play.ahead, max(hypot(me.x - play.ahead[0], me.y - play.ahead[1]), 5.0))
    return watch_from(play, me, x, y, block=in_shooting_lane(play, me))


def mark_man(play: Reading, me: Skater) -> Intent:
    return _get_to(play, me, *toward(goal_side(_man(play, me), MARKING_GAP), play.ahead, FRONTING))


def double_team(play: Reading, me: Skater) -> Intent:
    """Leave a man who is far from the net, and take the other side of the likeliest receiver."""
    receiver = play.them[next(iter(play.marks.values()))]
    spot = toward(tactics.takes_pass_at(play, receiver), (me.x, me.y), MARKING_GAP)
    return stay_with(play, me, receiver, *spot)


def cover_lane(play: Reading, me: Skater) -> Intent:
    """On the net's side of the man, and a few steps toward the pass."""
    x, y = toward(goal_side(_man(play, me), TRACKING_GAP), play.ahead, IN_LANE)
    return _get_to(play, me, max(x, play.ahead[0] + TRACKING_GAP, DEEPEST) if play.x < BLUE_LINE else x, y)


def sag_to_slot(play: Reading, me: Skater) -> Intent:
    """Leave a man who is far from the puck, and stand between the puck and the net."""
    x, y = play.ahead
    x, y = goal_side(play.ahead, max(hypot(GOAL_LINE - x, y) - SLOT_DEPTH, play.gap + 6))
    return _get_to(play, me, *toward((x, y), _man(play, me), 3.0))


def forecheck(play: Reading, me: Skater) -> Intent:
    """Close on the carrier from the side of our net, with more respect the nearer and faster they come."""
    gap = play.gap if play.x > 0 else PRESSURE
    spot = goal_side(play.ahead, gap + cushion(play.carrier.vx - me.vx))
    return challenge(play, me, *spot)


def stay_back(play: Reading, me: Skater) -> Intent:
    man = play.them[play.marks[me.index]]
    x, y = goal_side(play.forecast(man), SAFETY + cushion(man.vx - me.vx) / 2)
    return _get_to(play, me, max(x, play.ahead[0] + 2 * SAFETY), y / 2)


def fall_back(play: Reading, me: Skater) -> Intent:
    return _get_to(play, me, max(play.ahead[0] + 2 * SAFETY, -BLUE_LINE), play.y / 3 + 6 * (me.index - 2))


def _get_to(play: Reading, me: Skater, x: float, y: float) -> Intent:
    man = play.them[play.marks[me.index]] if me.index in play.marks else play.carrier
    if hypot(GOAL_LINE - x, y) > NEAR_NET:
        y += _elbow_room(play, me)
    return stay_with(play, me, man, x, y)


def _elbow_room(play: Reading, me: Skater) -> float:
    """Feet to step aside from teammates: those whose men trail the play would all come back down one lane."""
    step = 0.0
    for mate in play.us:
        if (
            -APART < me.x - mate.x < APART
            and -APART < (dy := me.y - mate.y) < APART
            and mate.index != me.index
        ):
            step += copysign(APART - abs(dy), dy)
    return step


def _man(play: Reading, me: Skater) -> Point:
    return play.forecast(play.them[play.marks[me.index]])


FAR_MAN = Branch(sure_of_pass, yes=double_team, no=Branch(man_one_pass_away, yes=cover_lane, no=sag_to_slot))
COVER = Branch(has_a_man, yes=Branch(man_near_net, yes=mark_man, no=FAR_MAN), no=guard_slot)
UP_ICE = Branch(
    tactics.nearest_to_puck,
    yes=forecheck,
    no=Branch(has_a_man, yes=Branch(last_one_back, yes=stay_back, no=cover_lane), no=fall_back),
)


def with_reflexes(tree: Branch) -> Branch:
    return Branch(
        pass_within_reach, yes=step_into_pass, no=Branch(slap_shot_coming, yes=lie_in_lane, no=tree)
    )


@lru_cache(maxsize=32)
def for_team(tree: Branch) -> Branch:
    """A defense's own tree for those who have a job in it, and coverage for the others."""
    return with_reflexes(Branch(has_own_job, yes=tree, no=Branch(tactics.puck_in_zone, yes=COVER, no=UP_ICE)))
