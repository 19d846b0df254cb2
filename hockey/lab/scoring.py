"""Score predictions of shot or pass, each made before the action was learned."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from msgspec import Struct

from hockey.predict import Context, Predictor

BINS = 10
SMALLEST = 1e-6  # a certain prediction that fails costs 14 nats rather than infinitely many


class Bin(Struct):
    predicted: float  # mean chance given to a shot
    observed: float  # share that were shots
    actions: int


class Score(Struct):
    actions: int
    accuracy: float  # of all actions: having no answer counts as wrong
    coverage: float  # share of actions with an answer
    log_loss: float  # nats
    calibration_error: float  # mean gap between predicted and observed, over the bins
    calibration: list[Bin]


@dataclass
class Tally:
    chances: list[float] = field(default_factory=list)  # of a shot
    shots: list[bool] = field(default_factory=list)
    right: int = 0
    silent: int = 0

    def test(self, predictor: Predictor, symbol: str, context: Context = None) -> None:
        """Ask the predictor, then let it learn."""
        guess = predictor.predict(context)
        self.right += guess == symbol
        self.silent += guess is None
        self.chances.append(predictor.probabilities(context)["S"])
        self.shots.append(symbol == "S")
        predictor.learn(symbol, context)

    def __iadd__(self, other: Self) -> Self:
        self.chances += other.chances
        self.shots += other.shots
        self.right += other.right
        self.silent += other.silent
        return self

    def score(self) -> Score:
        chances, shots, count = np.array(self.chances), np.array(self.shots), len(self.shots)
        loss = -np.log(np.where(shots, chances, 1 - chances).clip(SMALLEST)).mean()
        bins = (chances * BINS).astype(int).clip(0, BINS - 1)
        sums = zip(*(np.bincount(bins, weights).tolist() for weights in (chances, shots, None)), strict=True)
        curve = [Bin(predicted / size, observed / size, size) for predicted, observed, size in sums if size]
        error = sum(abs(step.predicted - step.observed) * step.actions for step in curve) / count
        return Score(count, self.right / count, 1 - self.silent / count, float(loss), error, curve)


def always_pass(symbols: str) -> Tally:
    """The baseline. It guesses pass; its chance of a shot is the share so far, with one of each added."""
    shots = np.array([symbol == "S" for symbol in symbols])
    chances = (shots.cumsum() - shots + 1) / (np.arange(len(shots)) + 2)
    return Tally(chances.tolist(), shots.tolist(), symbols.count("P"))
