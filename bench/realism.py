"""How simulated shots end, by distance, beside real ones: `python bench/realism.py [ATTACKS]`."""

import sys
from collections import Counter
from math import hypot
from random import Random

from hockey import defense
from hockey.cli.output import print_table
from hockey.lab import workers
from hockey.lab.runs import Job, seed_for
from hockey.offense.scripted import designs
from hockey.sim.rink import GOAL_LINE

# Shares blocked, missed, and goals per shot on net, per ten feet, in 35 games tracked by Stathletes.
REAL = [
    (0.04, 0.22, 0.19),
    (0.10, 0.29, 0.13),
    (0.22, 0.26, 0.11),
    (0.31, 0.23, 0.04),
    (0.33, 0.26, 0.03),
    (0.37, 0.31, 0.02),
]


def shares(count: Counter[str]) -> tuple[float, float, float]:
    on_net = count["goal"] + count["saved"]
    return count["blocked"] / count.total(), count["missed"] / count.total(), count["goal"] / on_net


def main(attacks: int) -> None:
    rng, recipe = Random("realism"), defense.load("fuzzy")
    # A new defense for each play: with no habit to learn, it stands at the paper's ordinary gap.
    jobs = [Job(recipe, designs.design(designs.draw(rng)), seed_for("realism", n), 1) for n in range(attacks)]
    with workers.workers():
        shots = [shot for run in workers.play_all(jobs) for shot in run.shots]
    bands = [Counter[str]() for _ in REAL]
    for shot in shots:
        if (band := int(hypot(GOAL_LINE - shot.x, shot.y) // 10)) < len(REAL):
            bands[band][shot.result] += 1
    rows = [
        [
            f"{10 * n}-{10 * n + 10}",
            count.total(),
            *(f"{a:.2f} ({b:.2f})" for a, b in zip(shares(count), real, strict=True)),
        ]
        for n, (count, real) in enumerate(zip(bands, REAL, strict=True))
    ]
    rows.append(["all", len(shots), *(f"{share:.3f}" for share in shares(sum(bands, Counter())))])
    print_table("Simulated (real)", ["Feet", "Shots", "Blocked", "Missed", "Goals per shot on net"], rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 12_000)
