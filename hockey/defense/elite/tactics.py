"""The tree of `elite` in a drill: take away a remembered lane when one is due, and otherwise play the paper's way."""

from collections.abc import Sequence
from itertools import permutations
from math import dist, hypot

from hockey.adapt import Branch
from hockey.defense import tactics
from hockey.defense.elite.buildups import Lane
from hockey.defense.footwork import facing_if_slow, goal_side, head_for, stay_with, tackle
from hockey.defense.reading import HORIZON, Reading
from hockey.defense.stepping import step_up
from hockey.sim import Intent, Skater
from hockey.sim.figures import DT, PASS_SPEED, WRIST_SHOT
from hockey.sim.geometry import between, in_lane, toward
from hockey.sim.rink import GOAL_LINE, Point

KNEEL_AHEAD = 0.35  # seconds before the release: time to get down, and some for a misjudged moment
KNEEL_FOR_HIGH = 7.0  # feet from the shooter
SOONEST = 0.2  # seconds; steering for any shorter time only jitters
LINGER = 0.5  # seconds that a defender keeps to a lane whose release is overdue
BLOCK_FROM = (5.0, 11.0)  # feet from the shooter: clear of their body, and before the shot has risen
POINT_BLANK = 9.0  # feet; a shorter shot leaves no room in its lane, so the shooter is met...
HEAD_OFF = 4.0  # ...this far before they get there
SECOND_BLOCK = 5.0  # feet behind the first
SECOND_TRY = 30.0  # feet from the net within which a teammate of the shooter is tied up instead
TIE_UP = 2.5  # feet to the net's side of such an attacker...
FRONT = 1.8  # ...and to the puck's
FINISH_DUE = 1.0  # seconds before a finish at which its spot is left for the attacker themselves
CUT_FROM = 20.0  # feet from the passer; any nearer, there is no time to get a stick out
# Ft/s² that a defender is willing to spend on a pass; more, and missing it leaves them beaten
REACHABLE = 9.0
SHORT_OF_END = 3.0  # feet
LOYALTY = 0.7  # a job already held seems this much easier; stops dithering
COAST = 0.7  # share of the time for which a defender's present speed decides where in a lane to go
TURNS_WITHIN = 1.2  # seconds before a release from which the carrier is expected to head for its spot...
TURN_SHARE = 0.7  # ...this much, and to keep going for the rest
GUARD_FROM = 3  # skaters; with fewer, none can be spared for a spot
GUARD_LOYALTY = 8.0  # feet by which a teammate must be deeper to take it over
HURRY = 1.3  # aim to be early, since skates answer late


class Foresight(Reading):
    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[int, tuple[Lane, bool]] = {}  # by defender: a lane, and whether as the second in it
        self.stepper = -1  # the defender who steps up, if any
        self.age = 0  # ticks since the glimpse that the lanes came from
        self.favorite: Point | None = None  # in a match, a spot to guard...
        self.guard = -1  # ...and the defender who does

    @property
    def guarded(self) -> Point | None:
        return self.favorite if self.guard >= 0 else None

    def share_out(self, us: Sequence[Skater]) -> None:
        """A favorite spot comes first, and goes to the deepest: whoever trails the play would never get there."""

        def depth(me: Skater) -> float:
            away = hypot(GOAL_LINE - me.x - me.vx * HORIZON, me.y)
            return away - GUARD_LOYALTY if me.index == self.guard else away

        self.guard = min(us, key=depth).index if self.favorite and len(us) >= GUARD_FROM else -1
        super().share_out([me for me in us if me.index != self.guard])

    def time_to(self, lane: Lane) -> float:
        return lane.wait - self.delay - self.age * DT

    def head_for_release(self, lane: Lane) -> None:
        """Expect the carrier to turn toward where they released the puck before, rather than to keep going."""
        if SOONEST < (due := self.time_to(lane)) < TURNS_WITHIN:
            on_the_way = between((self.x, self.y), lane.start, HORIZON / due)
            self.ahead = between(self.ahead, on_the_way, TURN_SHARE)

    def spot(self, me: Skater, lane: Lane, second: bool) -> tuple[Point, float]:
        """The handiest spot in a lane, and when the puck gets there."""
        (x, y), (end_x, end_y) = lane.start, lane.end
        length = hypot(end_x - x, end_y - y) or 1.0
        ux, uy = (end_x - x) / length, (end_y - y) / length
        due = self.time_to(lane)
        if lane.action != "P" and length < POINT_BLANK:
            shooter = min(self.them, key=lambda man: dist(self.forecast(man), lane.start))
            return toward(lane.start, (shooter.x, shooter.y), HEAD_OFF), max(due, SOONEST)
        coast = due * COAST if due > 0 else 0.0
        along = (me.x + me.vx * coast - x) * ux + (me.y + me.vy * coast - y) * uy
        if lane.action == "P":  # a saucer can only be had where it comes down
            along, speed = length if lane.lifted > 0.5 else max(along, CUT_FROM), PASS_SPEED
        else:
            back = SECOND_BLOCK * second
            along, speed = min(max(along, BLOCK_FROM[0] + back), BLOCK_FROM[1] + back), WRIST_SHOT
        along = max(min(along, length - SHORT_OF_END), 2.5)
        return (x + ux * along, y + uy * along), max(due + along / speed, SOONEST)

    def _effort(self, me: Skater, lane: Lane) -> float:
        """The steady push, in ft/s², that would get a defender into a lane in time, give or take a stick."""
        spot, time = self.spot(me, lane, False)
        effort = 2 * max(dist(spot, (me.x + me.vx * time, me.y + me.vy * time)) - 2.0, 0.0) / (time * time)
        held = self.jobs.get(me.index)
        return effort * LOYALTY if held and (held[0].action == "P") == (lane.action == "P") else effort

    def assign(self, us: Sequence[Skater], lanes: list[Lane]) -> None:
        """Give the first two lanes worth trying for to the defenders who can best get there.

        One that falls to the guard counts as covered: sending a second defender there gains nothing.
        """
        us = [me for me in us if me.index != self.stepper]
        chosen: list[tuple[Lane, list[float]]] = []
        for lane in lanes:
            if len(chosen) < min(len(us), 2):
                efforts = [self._effort(me, lane) for me in us]
                if lane.action != "P" or min(efforts) < REACHABLE:
                    chosen.append((lane, efforts))
        takers = min(
            permutations(range(len(us)), len(chosen)),
            key=lambda order: sum([each[index] for index, (_, each) in zip(order, chosen, strict=True)]),
        )
        jobs = {us[n].index: (lane, False) for n, (lane, _) in zip(takers, chosen, strict=True)}
        if len(chosen) == 2 and chosen[0][0] is chosen[1][0]:
            lane = chosen[0][0]
            deepest = min((us[n] for n in takers), key=lambda me: dist((me.x, me.y), lane.end))
            jobs[deepest.index] = lane, True
        self.jobs = jobs


def path_known(play: Foresight, me: Skater) -> bool:
    return me.index == play.stepper


def lane_to_take(play: Foresight, me: Skater) -> bool:
    return me.index in play.jobs and play.puck.flight != "loose"


def pass_lane(play: Foresight, me: Skater) -> bool:
    return play.jobs[me.index][0].action == "P"


def pass_comes_first(play: Foresight, me: Skater) -> bool:
    return play.jobs[me.index][0].action == "F"


def cut_out_pass(play: Foresight, me: Skater) -> Intent:
    """Get there with the puck, and stay up: off a kneeling body it would bounce back into play."""
    return _take(play, me)


def wait_for_finish(play: Foresight, me: Skater) -> Intent:
    """Ignore the pass, and be in the way of the shot that it led to before."""
    lane = play.jobs[me.index][0]
    if play.time_to(lane) < FINISH_DUE and (finisher := _nearest_mate(play, lane.start)):
        return tie_up(play, me, finisher)
    return _take(play, me)


def meet_shot(play: Foresight, me: Skater) -> Intent:
    """Be down in the lane, close to the shooter, as the shot goes. A second defender prevents the second try."""
    net, is_second = (GOAL_LINE, 0.0), play.jobs[me.index][1]
    if is_second and (mate := _nearest_mate(play, net)) and dist(play.forecast(mate), net) < SECOND_TRY:
        return tie_up(play, me, mate)
    return _take(play, me)


def _nearest_mate(play: Foresight, spot: Point) -> Skater | None:
    """Of the attackers without the puck."""
    mates = (man for man in play.them if man is not play.carrier)
    return min(mates, key=lambda man: dist(play.forecast(man), spot), default=None)


def tie_up(play: Reading, me: Skater, man: Skater) -> Intent:
    spot = goal_side(tactics.takes_pass_at(play, man), TIE_UP)
    return stay_with(play, me, man, *toward(spot, play.ahead, FRONT))


def _take(play: Foresight, me: Skater) -> Intent:
    lane, second = play.jobs[me.index]
    spot, time = play.spot(me, lane, second)
    x, y = head_for(me, *spot)
    hurry = HURRY * HORIZON / time
    skate = x * hurry, y * hurry
    if lane.action == "P":
        return facing_if_slow(play, skate)
    # A high shot clears a kneeling body unless that is close, a deke goes around it, and a rebound needs a stick.
    stays_up = second or lane.deked > 0.5 or (lane.lifted > 0.5 and dist(spot, lane.start) > KNEEL_FOR_HIGH)
    will_be = me.x + me.vx * time, me.y + me.vy * time
    if not stays_up and play.time_to(lane) < KNEEL_AHEAD and in_lane(*will_be, lane.start, lane.end, 3.0):
        return Intent(skate, block=True)
    return tackle(play, me) or facing_if_slow(play, skate)


IN_A_LANE = Branch(
    pass_lane, yes=cut_out_pass, no=Branch(pass_comes_first, yes=wait_for_finish, no=meet_shot)
)
TREE = Branch(path_known, yes=step_up, no=Branch(lane_to_take, yes=IN_A_LANE, no=tactics.TREE))
