"""`mixture`: count tables of several lengths and ages, blended by weights that are learned online."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from hockey.predict.base import Context, Explanation, Predictor

DECAYS = np.array([[0.5], [0.95]])


class Mixture(Predictor):
    name = "mixture"

    def __init__(self, symbols: Iterable[str]) -> None:
        super().__init__(symbols)
        self._recent: list[int] = []
        self._counts: dict[str, Any] = {}
        self._weights: dict[str, Any] = {}

    def _blend(self, context: Context) -> tuple[Any, list[tuple[str, str, Any]]]:
        views = {str(n): f"{n}{self._recent[-n:] if n else ''}" for n in range(5)}
        views |= {f"={name}": f"={name}={value}" for name, value in (context or {}).items()}
        size = len(self.symbols)
        logits, votes = np.zeros(size), []
        for view, key in views.items():
            counts = self._counts.get(key, np.zeros((2, size)))
            vote = counts / (counts.sum(1, keepdims=True) + 1)
            logits += self._weights.get(view, np.full(2, 0.4)) @ vote
            votes.append((view, key, vote))
        odds = np.exp(logits - logits.max())
        return odds / odds.sum(), votes

    def learn(self, symbol: str, context: Context = None) -> None:
        if symbol not in self.symbols:
            raise self._unknown(symbol)
        chances, votes = self._blend(context)
        actual = np.eye(len(self.symbols))[self._index[symbol]]
        for view, key, vote in votes:
            self._weights[view] = self._weights.get(view, 0.4) + 0.3 * vote @ (actual - chances)
            self._counts[key] = self._counts.get(key, 0) * DECAYS + actual
        self._recent = [*self._recent[-3:], self._index[symbol]]

    def predict(self, context: Context = None) -> str | None:
        return self.symbols[int(self._blend(context)[0].argmax())]

    def probabilities(self, context: Context = None) -> dict[str, float]:
        return dict(zip(self.symbols, self._blend(context)[0].tolist(), strict=True))

    def explain(self, context: Context = None) -> Explanation:
        guess = self.predict(context)
        return Explanation(guess, self.name, (), {}, f"The blend favors {guess}.")

    def restart(self) -> None:
        self._recent = []

    def _dump(self) -> dict[str, Any]:
        tables = [{key: row.tolist() for key, row in t.items()} for t in (self._counts, self._weights)]
        return {"recent": list(self._recent), "tables": tables}

    def _load(self, learned: Any, source: str) -> None:
        self._recent = list(learned["recent"])
        self._counts, self._weights = ({k: np.array(row) for k, row in t.items()} for t in learned["tables"])
