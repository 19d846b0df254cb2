"""Time a tick of the two-on-two drill through Gymnasium, against bare pymunk, and a copy: python bench/env.py"""

from copy import deepcopy
from statistics import median
from time import process_time

import gymnasium

import hockey.env  # noqa: F401
from hockey.sim.baseline import bare_loop

TICKS, ROUNDS = 10_000, 7
COPIED_AT = 180  # ticks into an attack: a copy plays them again

for opponent in ("fuzzy", "elite"):
    env = gymnasium.make("AdaptiveHockey-v0", opponent=opponent)
    env.reset(seed=0)
    env.action_space.seed(0)
    # A rush at the net, and now and then something random, so that the defense has work to do.
    actions = [env.action_space.sample() if tick % 150 > 140 else [1, 0, 0, 0] for tick in range(TICKS)]
    ratios, rates = [], []
    for _ in range(ROUNDS):
        start = process_time()
        bare_loop(6, TICKS)
        middle = process_time()
        for action in actions:
            _, _, ended, _, _ = env.step(action)
            if ended:
                env.reset()
        spent = process_time() - middle
        ratios.append(spent / (middle - start))
        rates.append(TICKS / spent)
    print(
        f"{opponent}: {median(rates):,.0f} ticks/s with resets, {median(ratios):.1f}x the bare six-body loop"
    )
    env.reset()
    for _ in range(COPIED_AT):
        env.step([0, 0, 0, 0])
    start = process_time()
    for _ in range(ROUNDS):
        deepcopy(env)
    print(f"{opponent}: {(process_time() - start) / ROUNDS * 1000:.0f} ms for a copy at tick {COPIED_AT}")
