"""Simulated players for fitting and measuring the predictors."""

import math
import random
from itertools import product

from hockey.predict.scoring import Choice

CUES = {"distance": ("near", "middle", "far"), "side": ("left", "right")}


def switcher(symbols: str, rng: random.Random, length: int = 50) -> list[Choice]:
    """Keeps a habit for 8 to 30 choices, with some slips, and then takes up another. Sees up to two cues."""
    cues = rng.sample(list(CUES), rng.randint(0, 2))
    choices: list[Choice] = []
    while len(choices) < length:
        habit = rng.choice(["cycle"] * 4 + ["cue", "cue", "favorite", "random"])
        slips = {"favorite": 0.5, "random": 1.0}.get(habit, rng.choice([0, 0, 0.1, 0.2]))
        cycle = rng.choices(symbols, k=rng.choice([1, 1, 2, 3, 4]) if habit == "cycle" else 1)
        heeded = rng.sample(cues, min(len(cues), rng.choice([1, 1, 2])))
        answers = {seen: rng.choice(symbols) for seen in product(*(CUES[cue] for cue in heeded))}
        for step in range(rng.randint(8, 30)):
            context = {cue: rng.choice(CUES[cue]) for cue in cues}
            answer = answers[tuple(context[cue] for cue in heeded)]
            meant = answer if habit == "cue" else cycle[step % len(cycle)]
            choices.append((rng.choice(symbols) if rng.random() < slips else meant, context))
    return choices[:length]


def coin(symbols: str, rng: random.Random, length: int = 300, opposed: bool = True) -> list[Choice]:
    """Chooses at random, alone or against an opponent who does too."""
    return [
        (rng.choice(symbols), {"opponent": rng.choice(symbols)} if opposed else None) for _ in range(length)
    ]


def biased(symbols: str, rng: random.Random, length: int) -> list[str]:
    """Draws every choice from fixed shares, from nearly even to lopsided. `frequency` is the best reply."""
    evenness = rng.choice([1, 3, 10])
    return rng.choices(symbols, [rng.gammavariate(evenness, 1) for _ in symbols], k=length)


def loyal(symbols: str, rng: random.Random, length: int) -> list[str]:
    """Takes one favorite 10% to 50% of the time, and otherwise any choice."""
    favorite, share = rng.choice(symbols), rng.uniform(0.1, 0.5)
    return [favorite if rng.random() < share else rng.choice(symbols) for _ in range(length)]


def sticky(symbols: str, rng: random.Random, length: int) -> list[str]:
    """Is biased, but just repeats the last choice up to 60% of the time."""
    picks, share = biased(symbols, rng, length), rng.uniform(0, 0.6)
    for index in range(1, length):
        if rng.random() < share:
            picks[index] = picks[index - 1]
    return picks


def drifting(symbols: str, rng: random.Random, length: int) -> list[str]:
    """Has a liking for each symbol, in log-odds, that takes a small random step each round."""
    likings, step = [rng.gauss(0, 0.5) for _ in symbols], rng.uniform(0.02, 0.15)
    picks = []
    for _ in range(length):
        picks += rng.choices(symbols, [math.exp(liking) for liking in likings])
        likings = [rng.gauss(liking, step) for liking in likings]
    return picks


PLAIN_PLAYERS = [biased, loyal, sticky, drifting]
