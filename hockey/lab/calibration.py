"""Add calibration to `hockey.predict.scoring`, for predictions of shot or pass."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from msgspec import Struct

from hockey.predict import Context, Predictor, scoring

BINS = 10


class Bin(Struct):
    predicted: float  # mean chance given to a shot
    observed: float  # share that were shots
    actions: int


class Grade(Struct):
    """How well one predictor did."""

    actions: int
    accuracy: float  # of all actions: having no answer counts as wrong
    coverage: float  # share of actions with an answer
    log_loss: float  # nats
    calibration_error: float  # mean gap between predicted and observed, over the bins
    calibration: list[Bin]


@dataclass
class Forecasts:
    """What one predictor expected of each action, and what came."""

    chances: list[float] = field(default_factory=list)  # of a shot
    shots: list[bool] = field(default_factory=list)
    totals: scoring.Score = field(default_factory=scoring.Score)

    def test(self, predictor: Predictor, symbol: str, context: Context = None) -> None:
        """Ask the predictor, then let it learn."""
        self.chances.append(self.totals.test(predictor, symbol, context)["S"])
        self.shots.append(symbol == "S")

    def __iadd__(self, other: Self) -> Self:
        self.chances += other.chances
        self.shots += other.shots
        self.totals += other.totals
        return self

    def grade(self) -> Grade:
        chances, shots, totals = np.array(self.chances), np.array(self.shots), self.totals
        bins = (chances * BINS).astype(int).clip(0, BINS - 1)
        sums = zip(*(np.bincount(bins, weights).tolist() for weights in (chances, shots, None)), strict=True)
        curve = [Bin(predicted / size, observed / size, size) for predicted, observed, size in sums if size]
        error = sum(abs(step.predicted - step.observed) * step.actions for step in curve) / totals.choices
        return Grade(totals.choices, totals.accuracy, totals.coverage, totals.log_loss, error, curve)


def always_pass(symbols: str) -> Forecasts:
    """The baseline. It guesses pass; its chance of a shot is the share so far, with one of each added."""
    shots = np.array([symbol == "S" for symbol in symbols])
    chances = (shots.cumsum() - shots + 1) / (np.arange(len(shots)) + 2)
    loss = float(-np.log(np.where(shots, chances, 1 - chances)).sum())
    totals = scoring.Score(len(symbols), len(symbols), symbols.count("P"), loss)
    return Forecasts(chances.tolist(), shots.tolist(), totals)
