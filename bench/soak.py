"""Random input, through drills and matches: every body must stay in the rink, no puck may get through a
net's mesh or stay in the air, and memory must stay flat.

python bench/soak.py [TICKS]; it exits with 1 if any of that fails. It reads peak memory, and so needs Linux or macOS.
"""

import resource
import sys
from collections import Counter
from itertools import count
from math import hypot, inf
from random import Random

from hockey import defense
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.match import Match
from hockey.game.match.squad import Squad
from hockey.sim import Controller, Intent, rink
from hockey.sim.figures import DT

GROWTH = 5.0  # MB that the peak may rise after the first quarter
LONGEST_FLIGHT = 3.0  # seconds that a puck may be off the ice, a face-off's wait included
REPORTS = 8


class Masher(Controller):
    """Each skater holds a random intent for a while; half the time it makes for the puck, so that piles form."""

    def start(self, team, rng, skill):
        super().start(team, rng, skill)
        self._held = {}

    def act(self, view):
        for me in view.us:
            if me.index not in self._held or self.rng.random() < 0.02:
                self._held[me.index] = self._draw(me, view)
        return list(self._held.values())

    def _draw(self, me, view):
        rng, puck = self.rng, view.puck

        def sometimes(value, share=0.1):
            return value if rng.random() < share else None

        def spot():
            return rng.uniform(-130, 130), rng.uniform(-70, 70)  # also beyond the boards

        return Intent(
            skate=sometimes((puck.x - me.x, puck.y - me.y), 0.5) or sometimes(spot(), 0.9),
            pass_to=sometimes(rng.randrange(len(view.us))),
            shoot=sometimes(rng.uniform(-40, 40)) or sometimes(rng.uniform(-3, 3)),
            windup=rng.random() < 0.2,
            block=rng.random() < 0.1,
            poke=sometimes((puck.x, puck.y)),
            pass_at=sometimes(spot()),
            lift=rng.random() < 0.5,
            burst=rng.random() < 0.3,
            deke=sometimes(rng.uniform(-2, 2), 0.3),
            check=rng.random() < 0.15,
            tip=rng.random() < 0.5,
            face=sometimes((puck.x, puck.y)) or sometimes(spot()) or sometimes((me.x, me.y)),
            lean=sometimes((rng.uniform(-2, 2), rng.uniform(-2, 2)), 0.5),
        )


def loops():
    """Stretches of play without end. The defenses are kept throughout, so that their memories fill."""
    plays, matches = list(scenarios.scripted().values()), list(scenarios.matches().values())
    defenses = [defense.load(name).build() for name in defense.NAMES]
    squads = [Squad(defense.load(name).build()) for name in defense.NAMES]
    for seed in count():
        rng = Random(seed)
        for _ in range(10):
            yield Drill(rng.choice(defenses), seed).begin(rng.choice(plays), Masher())
        match = Match(
            rng.choice(matches).lasting(1), (Masher(), rng.choice([Masher(), rng.choice(squads)])), seed
        )
        while not match.over:
            yield (loop := match.begin())
            match.finish(loop)


def through_the_mesh(before, after):
    def inside(puck):
        return rink.in_net(puck.x, puck.y) and puck.z < rink.NET_HEIGHT

    outside = after if inside(before) else before
    return inside(before) != inside(after) and abs(outside.x) > rink.GOAL_LINE


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(total):
    ticks, outside, peaks, calls = 0, 0, [], Counter()
    nearest, fastest = {"player": inf, "puck": inf}, 0.0
    tunneled, flight = 0, 0.0
    for loop in loops():
        landed = 0
        while not loop.call:
            before, state = loop.state, loop.step()
            tunneled += through_the_mesh(before.puck, state.puck)
            landed = landed if state.puck.z else state.tick
            flight = max(flight, (state.tick - landed) * DT)
            players = [*state.teams[0], *state.teams[1], *filter(None, state.goalies)]
            for kind, bodies in (("player", players), ("puck", [state.puck])):
                gaps = [rink.clearance(body.x, body.y) for body in bodies]
                outside += sum(not gap >= 0 for gap in gaps)  # NaN counts too
                nearest[kind] = min(nearest[kind], *gaps)
            fastest = max(fastest, *(hypot(body.vx, body.vy) for body in players))
        ticks += loop.state.tick
        calls[loop.call] += 1
        if ticks >= total * (len(peaks) + 1) / REPORTS:
            peaks.append(peak())
            print(f"{ticks:>10,} ticks: peak {peaks[-1]:.1f} MB, {outside} outside", flush=True)
        if len(peaks) == REPORTS:
            break
    growth = peaks[-1] - peaks[REPORTS // 4 - 1]
    print(
        f"Nearest to the boards: a player's center {nearest['player']:.2f} ft, the puck's {nearest['puck']:.2f} ft."
    )
    print(f"Fastest player: {fastest:.0f} ft/s. Growth after the first quarter: {growth:.1f} MB.")
    print(f"Pucks through the mesh: {tunneled}. Longest flight: {flight:.1f} s.")
    print("Calls:", ", ".join(f"{n:,} {call}" for call, n in calls.most_common()))
    return int(outside > 0 or tunneled > 0 or flight > LONGEST_FLIGHT or growth > GROWTH)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2_000_000))
