"""Long matches between AI teams, for faults and speed: python bench/matches.py [faults|speed|memory] [COUNT]"""

import gc
import resource
import sys
from collections import Counter
from math import dist, hypot
from statistics import mean, median
from time import process_time

from hockey.game import scenarios
from hockey.game.match import Match
from hockey.lab.runs import seed_for
from hockey.sim import rink
from hockey.sim.baseline import bare_loop
from hockey.sim.figures import DT, TICK_RATE

REGULATION = scenarios.load_match("5v5").lasting(60)
SAMPLE = 30  # ticks between looks at the skaters


class Watch:
    """What a spectator would complain about."""

    def __init__(self):
        self.off_ice = self.unplayed = self.held = self.stuck = 0  # the last three are the longest, in ticks
        self.crowds = Counter()  # by the number of skaters within 10 ft of the puck
        self.spacing = []  # feet to the nearest teammate
        self.swaps = self.defended = 0  # challengers replaced while the carrier stayed the same; ticks

    def stretch(self, loop, teams):
        played, free, roles = 0, 0, [None, None]
        anchors = [(0, (0.0, 0.0))] * 10
        while loop.call is None:
            state = loop.step()
            puck, tick = state.puck, state.tick
            self.off_ice += rink.clearance(puck.x, puck.y) < 0
            if puck.carrier is not None:
                played = tick
                self.held = max(self.held, tick - free)
            else:
                free = tick
            self.unplayed = max(self.unplayed, tick - played)
            for number, team in enumerate(teams):
                role = None
                if team.phase == "defend":
                    role = team.defense.play.carrier.index, team.defense.play.challenger
                    self.defended += 1
                    self.swaps += roles[number] not in (None, role) and roles[number][0] == role[0]
                roles[number] = role
            if tick % SAMPLE:
                continue
            skaters = [*state.teams[0], *state.teams[1]]
            self.crowds[sum(hypot(s.x - puck.x, s.y - puck.y) < 10 for s in skaters)] += 1
            me, *mates = state.teams[tick // SAMPLE % 2]
            self.spacing.append(min(hypot(me.x - s.x, me.y - s.y) for s in mates))
            for number, (s, intent) in enumerate(zip(skaters, loop.intents, strict=True)):
                since, spot = anchors[number]
                # Stuck: trying to skate, and getting nowhere.
                if dist(spot, (s.x, s.y)) > 2 or hypot(*(intent.skate or (0, 0))) < 0.2:
                    anchors[number] = tick, (s.x, s.y)
                else:
                    self.stuck = max(self.stuck, tick - since)


def faults(count=10):
    watch = Watch()
    for number in range(count):
        match = Match(REGULATION, seed=seed_for("matches", number))
        while not match.over:
            loop = match.begin()
            if match.board.stage != "shootout":
                watch.stretch(loop, match.teams)
            match.finish(loop)
    print(f"ticks with the puck off the ice: {watch.off_ice}")
    print(
        f"longest without a carrier: {watch.unplayed * DT:.1f} s, with the same one: {watch.held * DT:.1f} s"
    )
    print(f"longest stuck: {watch.stuck * DT:.1f} s")
    looks = watch.crowds.total()
    print(
        f"skaters within 10 ft of the puck: {sum(k * n for k, n in watch.crowds.items()) / looks:.1f}, "
        f"five or more {sum(n for k, n in watch.crowds.items() if k >= 5) / looks:.1%} of the time; "
        f"nearest teammate: median {median(watch.spacing):.0f} ft"
    )
    print(f"a carrier's challenger is replaced once in {watch.defended / watch.swaps / TICK_RATE:.1f} s")


def speed(rounds=7):
    ratios, rates = [], []
    for number in range(rounds):
        start = process_time()
        bare_loop(13, 20_000)
        bare = (process_time() - start) / 20_000
        start = process_time()
        match = Match(REGULATION.lasting(5), seed=seed_for("match speed", number)).play()
        tick = (process_time() - start) / match.ticks
        ratios.append(tick / bare)
        rates.append(1 / tick)
    print(f"5v5: {mean(rates):,.0f} ticks/s, {median(ratios):.2f}x the bare loop of 13 bodies")


def memory(count=10):
    for number in range(count):
        Match(REGULATION, seed=seed_for("match memory", number)).play()
        gc.collect()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"after game {number + 1}: peak {peak:.1f} MB, {len(gc.get_objects()):,} objects")


if __name__ == "__main__":
    name, *count = sys.argv[1:] or ["faults"]
    {"faults": faults, "speed": speed, "memory": memory}[name](*map(int, count))
