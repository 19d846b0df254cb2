"""The tree of `elite`: take away a remembered lane when one is due, and otherwise play the paper's way."""

from collections.abc import Sequence
from itertools import permutations
from math import dist, hypot

from hockey.adapt import Branch
from hockey.defense import tactics
from hockey.defense.elite.buildups import Lane
from hockey.defense.footwork import head_for, tackle
from hockey.defense.reading import HORIZON, Reading
from hockey.sim import Intent, Skater
from hockey.sim.figures import BACKWARD, DT, PASS_SPEED, WRIST_SHOT
from hockey.sim.geometry import in_lane, toward
from hockey.sim.rink import Point

KNEEL_AHEAD = 0.35  # seconds before the release: time to get down, and some for a misjudged moment
KNEEL_FOR_HIGH = 7.0  # feet from the shooter
SOONEST = 0.2  # seconds; steering for any shorter time only jitters
LINGER = 0.5  # seconds that a defender keeps to a lane whose release is overdue
BLOCK_FROM = (5.0, 11.0)  # feet from the shooter: clear of their body, and before the shot has risen
POINT_BLANK = 9.0  # feet; a shorter shot leaves no room in its lane, so the shooter is met...
HEAD_OFF = 4.0  # ...this far before they get there
SECOND_BLOCK = 5.0  # feet behind the first
CUT_FROM = 20.0  # feet from the passer; any nearer, there is no time to get a stick out
REACHABLE = (
    9.0  # ft/s² that a defender is willing to spend on a pass; more, and missing it leaves them beaten
)
SHORT_OF_END = 3.0  # feet
LOYALTY = 0.7  # a job already held seems this much easier; stops dithering
COAST = 0.7  # share of the time for which a defender's present speed decides where in a lane to go
HURRY = 1.3  # aim to be early, since skates answer late


class Foresight(Reading):
    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[int, tuple[Lane, bool]] = {}  # by defender: a lane, and whether as the second in it
        self.age = 0  # ticks since the glimpse that the lanes came from

    def is_sent(self, me: Skater) -> bool:
        return me.index in self.jobs and self.puck.flight != "loose"

    def time_to(self, lane: Lane) -> float:
        return lane.wait - self.delay - self.age * DT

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
        """Give the first two lanes worth trying for to the defenders who can best get there."""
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
        jobs = {index: (lane, False) for index, (lane, _) in zip(takers, chosen, strict=True)}
        if len(chosen) == 2 and chosen[0][0] is chosen[1][0]:
            lane = chosen[0][0]
            jobs[min(takers, key=lambda index: dist((us[index].x, us[index].y), lane.end))] = lane, True
        self.jobs = jobs


def lane_to_take(play: Foresight, me: Skater) -> bool:
    return play.is_sent(me)


def pass_lane(play: Foresight, me: Skater) -> bool:
    return play.jobs[me.index][0].action == "P"


def pass_comes_first(play: Foresight, me: Skater) -> bool:
    return play.jobs[me.index][0].action == "F"


def cut_out_pass(play: Foresight, me: Skater) -> Intent:
    """Get there with the puck, and stay up: off a kneeling body it would bounce back into play."""
    return _take(play, me)


def wait_for_finish(play: Foresight, me: Skater) -> Intent:
    """Ignore the pass, and be in the way of the shot that it led to before."""
    return _take(play, me)


def meet_shot(play: Foresight, me: Skater) -> Intent:
    """Be down in the lane, close to the shooter, as the shot goes."""
    return _take(play, me)


def _take(play: Foresight, me: Skater) -> Intent:
    lane, second = play.jobs[me.index]
    spot, time = play.spot(me, lane, second)
    x, y = head_for(me, *spot)
    hurry = HURRY * HORIZON / time
    skate = x * hurry, y * hurry
    if lane.action == "P":
        return Intent(skate, face=(play.x, play.y) if hypot(*skate) < BACKWARD else None)
    # A high shot clears a kneeling body unless that is close, and a deke goes around it.
    stays_up = lane.deked > 0.5 or (lane.lifted > 0.5 and dist(spot, lane.start) > KNEEL_FOR_HIGH)
    will_be = me.x + me.vx * time, me.y + me.vy * time
    if not stays_up and play.time_to(lane) < KNEEL_AHEAD and in_lane(*will_be, lane.start, lane.end, 3.0):
        return Intent(skate, block=True)
    return tackle(play, me) or Intent(skate, face=(play.x, play.y) if hypot(*skate) < BACKWARD else None)


TREE = Branch(
    lane_to_take,
    yes=Branch(pass_lane, yes=cut_out_pass, no=Branch(pass_comes_first, yes=wait_for_finish, no=meet_shot)),
    no=tactics.TREE,
)
