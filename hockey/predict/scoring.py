"""Score a predictor on recorded choices, always predicting before learning."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from hockey.predict.base import Context, Predictor

Choice = tuple[str, Context]  # with what was known before it
FLOOR = 1e-9  # an unsmoothed count can rule out what then happens; that costs 21 nats, not infinity


@dataclass
class Score:
    """Totals that can be added up over people."""

    choices: int = 0
    answered: int = 0
    right: int = 0
    loss: float = 0.0

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.choices + other.choices,
            self.answered + other.answered,
            self.right + other.right,
            self.loss + other.loss,
        )

    def test(self, predictor: Predictor, symbol: str, context: Context = None) -> dict[str, float]:
        """Ask the predictor, count its answer, and let it learn. Returns the chances that it gave."""
        guess, chances = predictor.predict(context), predictor.probabilities(context)
        predictor.learn(symbol, context)
        self.choices += 1
        self.answered += guess is not None
        self.right += guess == symbol
        self.loss -= math.log(max(chances[symbol], FLOOR))
        return chances

    @property
    def accuracy(self) -> float:
        """The share of all choices that were predicted; no answer counts as a miss."""
        return self.right / (self.choices or 1)

    @property
    def coverage(self) -> float:
        return self.answered / (self.choices or 1)

    @property
    def log_loss(self) -> float:
        """In nats per choice."""
        return self.loss / (self.choices or 1)


def score(predictor: Predictor, choices: Iterable[Choice]) -> Score:
    """Teach the predictor these choices, and count how well it saw each coming."""
    result = Score()
    for symbol, context in choices:
        result.test(predictor, symbol, context)
    return result
