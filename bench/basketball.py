"""What memory is worth in the basketball example: python -m bench.basketball [SEED] [GAMES]

A simulated player presses the keys, and mistimes each. The repeated plays are those of many random ones that score
most against the defense with no memory. Every game starts with an empty memory, and its first attempts count.
"""

import sys
from random import Random
from statistics import mean
from unittest.mock import patch

from pymunk import Vec2d

from examples.basketball import defense
from examples.basketball.court import DT, STILL, Possession

WAYS = {"up": Vec2d(0, 1), "down": Vec2d(0, -1), "left": Vec2d(-1, 0), "right": Vec2d(1, 0)}
FORWARD = ["up", "up-left", "up-right"]
ASIDE = ["left", "right", "down-left", "down-right"]
MISTIMING = 0.06  # seconds: the standard deviation of each hold of the keys
POSSESSIONS = 20  # about a minute's game
CANDIDATES, TRIALS, KEPT = 150, 4, 12


def invent(rng):
    """A play such as "up:0.8 pass left:0.5 shoot": keys held for so many seconds, and buttons."""

    def runs(count, ways):
        return [f"{rng.choice(ways)}:{rng.uniform(0.3, 1.2):.2f}" for _ in range(count)]

    steps = runs(1, FORWARD) + runs(rng.randint(0, 2), FORWARD * 2 + ASIDE)
    while rng.random() < 0.4 and len(steps) < 6:
        steps += ["pass", *runs(rng.randint(0, 1), ["up", *ASIDE])]
    return " ".join([*steps, "shoot"])


def attempt(play, defenders, rng):
    """The points of one possession."""
    possession = Possession(defenders, rng)
    for step in play.split():
        keys, _, seconds = step.partition(":")
        if seconds:
            way = sum((WAYS[key] for key in keys.split("-")), STILL)
            until = possession.clock + rng.gauss(float(seconds), MISTIMING) - DT / 2
            while possession.clock < until and not possession.result:
                possession.step(way)
        elif not possession.result:
            possession.step(STILL, step)
            while possession.doing != "dribble" and not possession.result:
                possession.step(STILL)
    return possession.points


def points(plays, learns, seed, games, possessions=POSSESSIONS):
    """Of each possession, with one of the plays at random. Both defenses face the same luck."""
    scored = []
    for game in range(games):
        defenders = defense.Defense(learns)
        for number in range(possessions):
            rng = Random(f"{seed} {game} {number}")
            scored.append(attempt(rng.choice(plays), defenders, rng))
    return scored


def rate(plays, learns, seed, games, possessions=POSSESSIONS):
    return mean(map(bool, points(plays, learns, seed, games, possessions)))


def best_plays(candidates, seed):
    """In two rounds, on other luck than they are then measured with."""
    for kept, trials in (3 * KEPT, TRIALS), (KEPT, 3 * TRIALS):
        worth = {play: sum(points([play], False, f"{seed} {play} {kept}", 1, trials)) for play in candidates}
        candidates = sorted(worth, key=worth.get, reverse=True)[:kept]
    return candidates


def main(seed=0, games=8):
    rng = Random(seed)
    candidates = [invent(rng) for _ in range(CANDIDATES)]
    best = best_plays(candidates, seed)

    def row(name, without, learning):
        print(f"{without:9.0%} {learning:8.0%} {learning / (without or 1):6.2f}  {name}", flush=True)

    print(f"Possessions that score, of {games * POSSESSIONS} a play\nNo memory Learning  Ratio")
    rates = []
    for play in best:
        rates.append([rate([play], learns, f"{seed} {play}", games) for learns in (False, True)])
        row(play, *rates[-1])
    row("all of those, each repeated", *map(mean, zip(*rates, strict=True)))
    for name, plays in ("those mixed at random", best), ("any random play", candidates):
        row(name, *(rate(plays, learns, seed, 3 * games) for learns in (False, True)))
    with patch.object(defense, "DOUBT", float("inf")):
        print(
            f"Repeated, against hot zones alone: {mean(rate([play], True, f'{seed} {play}', 2) for play in best):.0%}"
        )
    print("Would other settings serve the defense with no memory better? The mixed plays score:")
    gap = defense.GAP
    others = {"as it is": {"GAP": gap}}
    others |= {f"gap x {n}": {"GAP": lambda *inputs, n=n: gap(*inputs) * n} for n in (0.5, 2)}
    others |= {f"ANTICIPATE {n}": {"ANTICIPATE": n} for n in (0, 0.4)}
    others |= {f"RESPONSE {n}": {"RESPONSE": n} for n in (0.2, 0.6)}
    for name, settings in others.items():
        with patch.multiple(defense, **settings):
            print(f"{rate(best, False, seed, games):9.0%}  {name}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
