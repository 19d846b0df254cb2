"""Fit the tunings of the blend in `mixture`, and write them to hockey/predict/tuning.json.

    python bench/predict_fit.py CHOICES.csv [--swap]

Minimizes log loss on the first, third, fifth... person and on simulated players, and scores the other
people. With --swap the halves change places and nothing is written.
"""

import json
import random
import sys
from dataclasses import asdict, replace
from statistics import fmean

import numpy as np
from predict_players import coin, switcher

from hockey import files
from hockey.cli.output import progress
from hockey.predict import choices, tuning
from hockey.predict.blend import KEEP, Blend
from hockey.predict.count_tables import JOINT, PER_ENTRY
from hockey.predict.scoring import Choice, Score, score
from hockey.predict.tuning import Tuning, Tunings

Group = tuple[float, str | list[str], list[list[Choice]]]  # its weight in the loss, symbols, players

OWN_VOTES, ENTRY_VOTES = (JOINT + 1) * len(KEEP), len(PER_ENTRY) * len(KEEP)
EVEN_WEIGHT = 0.04
RIDGE = 0.003  # the pull of each starting weight toward EVEN_WEIGHT
RATES = {"rate": 0.015, "settling": 0.05, "form_rate": 0.4, "sharpness": 6, "bonus": 0.4, "trust_rate": 0.05}
START = Tuning(**RATES, own=[EVEN_WEIGHT] * OWN_VOTES, entry=[EVEN_WEIGHT] * ENTRY_VOTES)


def blend(symbols: str | list[str], tunings: Tunings) -> Blend:
    predictor = Blend(symbols)
    predictor._tunings = tunings
    return predictor


def loss(groups: list[Group], one: Tuning) -> float:
    return sum(
        weight
        * sum((score(blend(symbols, Tunings(one, one)), player) for player in players), Score()).log_loss
        for weight, symbols, players in groups
    )


def newton_step(groups: list[Group], one: Tuning) -> Tuning:
    """Move the starting weights, holding still what is learned online."""
    weights = np.array(one.own + one.entry)
    gradient, curvature = RIDGE * (EVEN_WEIGHT - weights), RIDGE * np.eye(len(weights))
    for weight, symbols, players in groups:
        share = weight / sum(group[0] for group in groups) / sum(map(len, players))
        for player in players:
            predictor = blend(symbols, Tunings(one, one))
            for symbol, context in player:
                poll = predictor._poll(context)
                entries = poll.votes[OWN_VOTES:].reshape(-1, ENTRY_VOTES, len(symbols)).sum(0)
                votes = np.vstack([poll.votes[:OWN_VOTES], entries])
                votes -= votes @ poll.chances[:, None]
                gradient += share * votes[:, symbols.index(symbol)]
                curvature += share * (votes * poll.chances) @ votes.T
                predictor.learn(symbol, context)
    moved = (weights + np.linalg.solve(curvature, gradient)).round(3).tolist()
    return replace(one, own=moved[:OWN_VOTES], entry=moved[OWN_VOTES:])


def fit(groups: list[Group], label: str) -> Tuning:
    best = START
    for factor in progress([2, 1.5], label, 2):
        best = newton_step(groups, newton_step(groups, best))
        least = loss(groups, best)
        for name in RATES:
            for change in (factor, 1 / factor):
                value = float(f"{getattr(best, name) * change:.2g}")
                trial = replace(best, **{name: min(value, 1) if name.endswith("rate") else value})
                if (tried := loss(groups, trial)) < least:
                    best, least = trial, tried
                    break
    return newton_step(groups, best)


def main(path: str, swap: str = "") -> None:
    data, rng = choices.from_file(path), random.Random(0)
    people, others = data.people[bool(swap) :: 2], data.people[not swap :: 2]
    alone: list[Group] = [
        *((1, symbols, [switcher(symbols, rng) for _ in range(150)]) for symbols in ("AB", "ABCDE")),
        (1, data.symbols, [[(symbol, None) for symbol, _ in person[:150]] for person in people]),
        (0.5, "ABC", [coin("ABC", rng, opposed=False) for _ in range(10)]),
    ]
    opposed: list[Group] = [(1, data.symbols, people), (0.1, "ABC", [coin("ABC", rng) for _ in range(10)])]
    tunings = Tunings(fit(alone, "Alone"), fit(opposed, "Opposed"))
    scores = [score(blend(data.symbols, tunings), person) for person in others]
    print(f"The blend alone on the other {len(others)} people: {fmean(each.accuracy for each in scores):.4f}")
    if not swap:
        lines = [f' "{name}": {json.dumps(asdict(one))}' for name, one in tunings._asdict().items()]
        files.write(tuning.FILE, "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
