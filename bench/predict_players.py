"""Simulated players for fitting and measuring the predictors."""

import random

from hockey.predict.scoring import Choice


def switcher(symbols: str, rng: random.Random, length: int = 50) -> list[Choice]:
    """Keeps a habit for 8 to 30 choices, with some slips, and then takes up another."""
    choices: list[Choice] = []
    while len(choices) < length:
        habit = rng.choice(["cycle"] * 4 + ["cue", "favorite", "random"])
        slips = {"favorite": 0.5, "random": 1.0}.get(habit, rng.choice([0, 0, 0.1, 0.2]))
        cycle = rng.choices(symbols, k=rng.choice([1, 1, 2, 3, 4]) if habit == "cycle" else 1)
        answers = {cue: rng.choice(symbols) for cue in ("near", "mid", "far")}
        for step in range(rng.randint(8, 30)):
            cue = rng.choice(list(answers))
            meant = answers[cue] if habit == "cue" else cycle[step % len(cycle)]
            choices.append((rng.choice(symbols) if rng.random() < slips else meant, {"cue": cue}))
    return choices[:length]


def coin(symbols: str, rng: random.Random, length: int = 300) -> list[Choice]:
    """Chooses at random, against an opponent who does too."""
    return [(rng.choice(symbols), {"opponent": rng.choice(symbols)}) for _ in range(length)]
