"""A man-to-man defense that learns. Its basketball is here; its learning is hockey.adapt's."""

from pathlib import Path
from typing import NamedTuple

from pymunk import Vec2d

from hockey import fuzzy
from hockey.adapt import Arc, Branch, BuildUp, BuildUps, HotZones, Match, Rectangle, Zones, consensus

from .court import BASELINE, REACTION, THREE, Seen

OUTSIDE = ["left corner", "left wing", "top", "right wing", "right corner"]  # 44 degrees each
ZONES = Zones(
    {"paint": Rectangle(-6, -14, 6, BASELINE)}
    | {"left post": Arc(0, 0, 0, THREE, 90, 270), "right post": Arc(0, 0, 0, THREE, -90, 90)}
    | {name: Arc(0, 0, THREE, 45, 160 + 44 * n, 204 + 44 * n) for n, name in enumerate(OUTSIDE)}
)
GAP = fuzzy.load(Path(__file__).with_name("gap.toml"))
ANTICIPATE = 0.2  # seconds beyond the present to which an attacker's run is extended
RESPONSE, HURRY = 0.4, 0.15  # seconds in which to get to a place: as a rule, and to a remembered shot
CLOSE = 1.6  # feet from an attacker: a lean on them, since bodies touch at 2.4
PACE = 8.0  # ft/s at which a defender counts on getting to a remembered shot

# A glimpse is the ball handler's x, y, vx and vy, the same of the other attacker, and which has the ball.
WEIGHTS = (1, 1, 0.25, 0.25, 0.3, 0.3, 0.1, 0.1, 10)  # turn each difference into feet
MIRROR = (-1, 1, -1, 1, -1, 1, -1, 1, 1)
LOOK, GLIMPSES = 0.1, 40  # seconds between glimpses, and how many of them a shot keeps
LIKENESS = 8.0  # feet within which two build-ups count as the same, and two shots
FADING = 0.7  # weight left to a memory by each newer one like it
FOLLOW = 0.7  # share of the difference from a remembered run that is expected to last until the shot
DOUBT, WARINESS = 0.4, 4.0  # evidence needed to act (one exact repeat is 1), and more if memories mislead
NOTICE, FORESEEN = 8, 4.0  # a memory was right if, this many glimpses ahead, it was within this many feet


class Shot(BuildUp):
    shooter: int
    spot: tuple[float, float]


class Plan(NamedTuple):
    spot: Vec2d
    wait: float  # seconds until the shot
    evidence: float
    match: Match[Shot]  # the strongest memory behind it


class Defense:
    """Defender 0 guards attacker 0, and 1 guards 1."""

    def __init__(self, learns: bool = True) -> None:
        self.learns = learns
        self.zones = HotZones(ZONES, ["shoot", "pass"])
        self.shots = BuildUps(Shot, WEIGHTS, MIRROR, length=GLIMPSES)

    def start(self) -> None:
        self.looks: list[tuple[float, list[float], Plan | None]] = []  # when, what, and what it recalled
        self.plan: Plan | None = None
        self.doing, self.jobs = "dribble", ["", ""]

    def see(self, seen: Seen) -> None:
        self.holder = holder = seen.holder
        self.men = [
            p + v * (REACTION + ANTICIPATE) for p, v in zip(seen.places, seen.velocities, strict=True)
        ]
        self.zone = ZONES.at(*self.men[holder])
        if self.learns and seen.doing != self.doing and seen.doing in self.zones.actions:
            self.learn(seen)
        self.doing = seen.doing
        if seen.doing != "shoot" and (not self.looks or seen.clock - self.looks[-1][0] >= LOOK):
            glimpse = [n for i in (holder, 1 - holder) for n in (*seen.places[i], *seen.velocities[i])]
            glimpse.append(holder)
            plan = self.recall(glimpse)
            self.looks.append((seen.clock, glimpse, plan))
            self.plan = plan if plan and plan.evidence > DOUBT + WARINESS * self.shots.misled**2 else None

    def learn(self, seen: Seen) -> None:
        spot = seen.places[seen.holder if seen.doing == "shoot" else 1 - seen.holder]
        self.zones.learn(ZONES.at(*spot), seen.doing)
        if seen.doing == "shoot":
            clocks, glimpses, plans = zip(*self.looks, strict=True)
            if foreseen := plans[-NOTICE:][0]:
                self.shots.judge(foreseen.spot.get_distance(spot) < FORESEEN)
            waits = [seen.clock - clock for clock in clocks]
            self.shots.add(Shot(seen.holder, (spot.x, spot.y), glimpses=glimpses, waits=waits))

    def recall(self, now: list[float]) -> Plan | None:
        """The shot that moments like this one led to."""
        if not (matches := self.shots.recall(now, LIKENESS, FADING)):
            return None
        best, votes = max(matches, key=lambda match: match.weight), []
        for match in matches:
            shot, side = match.buildup, match.side
            if shot.shooter == best.buildup.shooter:
                then, follow = shot.glimpses[match.moment], FOLLOW if shot.shooter == self.holder else 0
                x = shot.spot[0] * side + follow * (now[0] - then[0] * side)
                y = shot.spot[1] + follow * (now[1] - then[1])
                votes.append((match.weight, x, y, shot.waits[match.moment]))
        x, y, wait = consensus(votes, LIKENESS)
        return Plan(Vec2d(x, y), wait - REACTION, sum(vote[0] for vote in votes), best)

    def run(self, me: int, place: Vec2d) -> Vec2d:
        """The velocity that a defender wants."""
        leaf = TREE.choose(self, me)
        self.jobs[me] = leaf.__name__
        return (leaf(self, me) - place) / (HURRY if leaf is meet_shot else RESPONSE)


def hoop_side(place: Vec2d, feet: float) -> Vec2d:
    return place - place.normalized() * min(feet, place.length)


def shot_recalled(play: Defense, me: int) -> bool:
    return play.plan is not None and play.plan.match.buildup.shooter == me


def on_the_ball(play: Defense, me: int) -> bool:
    return play.holder == me


def pass_expected(play: Defense, me: int) -> bool:
    return play.zones.expected.get(play.zone) == "pass"


def meet_shot(play: Defense, me: int) -> Vec2d:
    """Guard as usual, but never farther from the remembered spot than can be run in the time left."""
    spot = hoop_side(play.plan.spot, CLOSE)
    way = USUAL.choose(play, me)(play, me) - spot
    return spot + way.normalized() * min(way.length, PACE * max(play.plan.wait, 0))


def stay_in_front(play: Defense, me: int) -> Vec2d:
    heat = play.zones.tallies[play.zone].heat if play.zones.expected.get(play.zone) == "shoot" else 0.0
    return hoop_side(play.men[me], GAP(play.men[me].length, heat))


def deny_pass(play: Defense, me: int) -> Vec2d:
    return play.men[me] + (play.men[1 - me] - play.men[me]).normalized() * CLOSE


def shadow(play: Defense, me: int) -> Vec2d:
    return hoop_side(play.men[me], CLOSE)


USUAL = Branch(on_the_ball, yes=stay_in_front, no=Branch(pass_expected, yes=deny_pass, no=shadow))
TREE = Branch(shot_recalled, yes=meet_shot, no=USUAL)
