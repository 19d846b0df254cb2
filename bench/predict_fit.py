"""Fit the Tuning of `mixture`: python bench/predict_fit.py CHOICES.csv

Minimizes log loss on the first, third, fifth... person and on simulated players. bench/predict.py scores the
other people and other seeds. Takes about five minutes.
"""

import random
import sys
from dataclasses import asdict

import numpy as np
from predict_players import coin, switcher
from scipy.optimize import minimize

from hockey.predict import choices, create
from hockey.predict.mixture import Tuning
from hockey.predict.scoring import Score, score


def main(path: str) -> None:
    data, rng = choices.from_file(path), random.Random(0)
    groups = [  # weight, symbols, players
        (3, data.symbols, data.people[::2]),
        (1, "AB", [switcher("AB", rng) for _ in range(100)]),
        (1, "ABCDE", [switcher("ABCDE", rng) for _ in range(100)]),
        (0.5, "ABC", [coin("ABC", rng, 100) for _ in range(20)]),
    ]
    start = asdict(Tuning())

    def loss(logs: np.ndarray) -> float:
        tuning = dict(zip(start, np.exp(logs).tolist(), strict=True))
        total = 0.0
        for weight, symbols, players in groups:
            runs = (score(create("mixture", symbols, tuning=tuning), player) for player in players)
            total += weight * sum(runs, Score()).log_loss
        print(f"{total:.4f}", end=" ", file=sys.stderr, flush=True)
        return total

    first = np.log(list(start.values()))
    simplex = first + np.vstack([np.zeros(len(first)), 0.6 * np.eye(len(first))])
    bounds = [(np.log(0.002), np.log(0.99 if name.endswith("rate") else 19)) for name in start]
    options = {"maxfev": 120, "initial_simplex": simplex}
    best = minimize(loss, first, method="Nelder-Mead", bounds=bounds, options=options)
    for name, value in zip(start, np.exp(best.x), strict=True):
        print(f"\n{name} = {value:.2g}", end="")
    print()


if __name__ == "__main__":
    main(*sys.argv[1:])
