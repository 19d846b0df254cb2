"""`situational`: predict a choice from the situation in which it is made, not from the choices before.

An optional prior, a small network fitted offline, reads the numbers in the context that it knows. Online
logistic regression corrects it from the rest: a weight for each other number, and for each label's value.
Two such corrections run side by side, a cautious and a hasty one, trusted by how well each has done lately.

>>> predictor = Situational(["attack", "flee"])
>>> for _ in range(3):
...     predictor.learn("attack", {"enemy": "rat"})
...     predictor.learn("flee", {"enemy": "dragon"})
>>> predictor.predict({"enemy": "rat"}), predictor.predict({"enemy": "dragon"})
('attack', 'flee')
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp, isfinite
from operator import add
from typing import Any

import numpy as np

from hockey.errors import InputError, listing
from hockey.predict.base import Context, Explanation, Predictor, check_range, require

CAUTIOUS = 0.05  # a new weight's variance, and so its first step; real teams' habits are faint
SWITCH = 0.001  # chance per choice that the other correction has become the right one
CAPACITY = 100_000  # features; later ones are ignored
ALWAYS = ""  # the feature that every situation has

Weights = list[float]  # a feature's evidence so far, then each symbol's cautious weight, then the hasty ones
Features = list[tuple[str, float]]


class Prior:
    """A network with one hidden layer of rectified units: named numbers in, log-odds of the symbols out."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.symbols: list[str] = data["symbols"]
        self.typical: dict[str, float] = data["inputs"]  # stands in for a number that the context lacks
        self._hidden = np.array(data["hidden"])  # a row for each input, then the biases
        self._output = np.array(data["output"])  # a row for each hidden unit
        self._floor = np.zeros(len(self._output))

    def __call__(self, context: Context) -> list[float]:
        inputs = [*map((context or {}).get, self.typical, self.typical.values()), 1.0]
        units = np.maximum(np.array(inputs, float).dot(self._hidden), self._floor)
        odds: list[float] = units.dot(self._output).tolist()
        return odds


@cache
def built_in(name: str) -> Prior:
    known = {file.name.removesuffix(".json"): file for file in files(__package__).joinpath("data").iterdir()}
    if name not in known:
        raise InputError(f'unknown prior "{name}": choose {listing(sorted(known), "or")}')
    return Prior(json.loads(known[name].read_text("utf-8")))


@dataclass
class SavedWeights:
    trust: float
    rows: dict[str, Weights]


class Situational(Predictor):
    """The context maps names to labels (strings) and to numbers, which are best of about unit size.

    `prior` is the name of a built-in one, or a `Prior`. `haste` is the hasty correction's step, and
    `trust` its share at the start: raise it against someone likely to repeat a few plays. `memory` bounds
    the evidence behind a cautious weight, so that it can always change.
    """

    name = "situational"

    def __init__(
        self,
        symbols: Iterable[str],
        prior: str | Prior | None = None,
        haste: float = 1.5,
        trust: float = 0.05,
        memory: float = 30.0,
    ) -> None:
        check_range("haste", haste, 0.01, 100, whole=False)
        check_range("trust", trust, SWITCH, 1 - SWITCH, whole=False)
        check_range("memory", memory, 0, 1e9, whole=False)
        super().__init__(
            symbols,
            prior="own" if isinstance(prior, Prior) else prior,
            haste=haste,
            trust=trust,
            memory=memory,
        )
        self._prior = prior if prior is None or isinstance(prior, Prior) else built_in(str(prior))
        if self._prior and list(self.symbols) != self._prior.symbols:
            raise InputError(f"symbols: the prior needs {listing(self._prior.symbols)}, in that order")
        self._known = self._prior.typical if self._prior else {}
        self._haste, self._memory = haste, memory
        self._trust = trust
        self._rows: dict[str, Weights] = {}
        self._asked: Context = None  # `learn` usually follows a question about the same context
        self._answer: tuple[Features, list[float], list[float]] | None = None

    def _evaluate(self, context: Context) -> tuple[Features, list[float], list[float]]:
        """The features, and each symbol's chance by the cautious and by the hasty correction."""
        if self._answer and context == self._asked:
            return self._answer
        size, known = len(self.symbols), self._known
        features = [(ALWAYS, 1.0)]
        try:
            start = self._prior(context) if self._prior else [0.0] * size
            odds = [0.0, *start, *start]  # laid out as a feature's weights are, so that those add to it
            total = sum(odds)
            for name, value in context.items() if context else ():
                if name not in known and value is not None:
                    features.append((f"{name}: {value}", 1.0) if isinstance(value, str) else (name, value))
            for name, value in features:
                total += value * value
                if row := self._rows.get(name):
                    pulls = row if value == 1 else [weight * value for weight in row]
                    odds = list(map(add, odds, pulls))
        except (TypeError, ValueError) as error:
            raise InputError(f"context: expected labels and numbers, found {context!r:.200}") from error
        if not isfinite(total):
            raise InputError(f"context: every number must be finite, found {context!r:.200}")
        self._asked = context and dict(context)
        self._answer = features, _softmax(odds[1 : size + 1]), _softmax(odds[size + 1 :])
        return self._answer

    def probabilities(self, context: Context = None) -> dict[str, float]:
        _, cautious, hasty = self._evaluate(context)
        trust = self._trust
        both = zip(self.symbols, cautious, hasty, strict=True)
        return {symbol: slow + trust * (fast - slow) for symbol, slow, fast in both}

    def predict(self, context: Context = None) -> str:
        chances = self.probabilities(context)
        return max(chances, key=chances.__getitem__)

    def learn(self, symbol: str, context: Context = None) -> None:
        if symbol not in self.symbols:
            raise self._unknown(symbol)
        features, cautious, hasty = self._evaluate(context)
        chosen, size = self._index[symbol], len(cautious)
        earned = self._trust * hasty[chosen] + 1e-12
        self._trust = SWITCH + (1 - 2 * SWITCH) * earned / (earned + (1 - self._trust) * cautious[chosen])
        # A feature's steps shrink as its evidence grows; the hasty ones never do.
        slow, fast = [-p / 2 for p in cautious], [-p * self._haste / 2 for p in hasty]
        slow[chosen] += 0.5
        fast[chosen] += self._haste / 2
        information = cautious[chosen] * (1 - cautious[chosen])
        for name, value in features:
            row = self._rows.get(name)
            if row is None:
                if len(self._rows) >= CAPACITY:
                    continue
                row = self._rows[name] = [0.0] * (1 + 2 * size)
            value /= max(1.0, value * value)  # a large number must not take large steps
            row[0] = min(row[0] + information, self._memory)
            step = value / (1 / CAUTIOUS + row[0])
            for index in range(size):
                row[1 + index] += step * slow[index]
                row[1 + size + index] += value * fast[index]
        self._answer = None

    def explain(self, context: Context = None) -> Explanation:
        """`counts` holds each symbol's chance, and `matched` the learned feature that favors it most."""
        chances, guess = self.probabilities(context), self.predict(context)
        chosen, size = self._index[guess], len(self.symbols)
        pulls = {
            name: value * ((1 - self._trust) * row[1 + chosen] + self._trust * row[1 + size + chosen])
            for name, value in self._evaluate(context)[0]
            if name != ALWAYS and (row := self._rows.get(name))
        }
        strongest = sorted(pulls, key=pulls.__getitem__)[-1:]
        matched = tuple(name for name in strongest if pulls[name] > 0)
        sentence = f"{guess} is {chances[guess]:.0%} likely here"
        if self._prior:
            sentence += f", against {_softmax(self._prior(context))[chosen]:.0%} before any learning"
        sentence += f"; the strongest habit is with {matched[0]}." if matched else "."
        return Explanation(guess, self.name, matched, chances, sentence)

    def restart(self) -> None:
        """Nothing to forget: the order of choices plays no part."""

    def _dump(self) -> dict[str, Any]:
        return {"trust": self._trust, "rows": {name: list(row) for name, row in self._rows.items()}}

    def _load(self, learned: object, source: str) -> None:
        from hockey.files import convert

        saved = convert(learned, SavedWeights, source)
        require(0 < saved.trust < 1, source, "the trust must lie between 0 and 1")
        for name, row in saved.rows.items():
            sound = len(row) == 1 + 2 * len(self.symbols) and row[0] >= 0 and all(abs(w) < 1e12 for w in row)
            require(sound, source, f"holds impossible weights for {name!r:.60}")
        self._trust, self._rows, self._answer = saved.trust, saved.rows, None


def _softmax(odds: list[float]) -> list[float]:
    top = max(odds)
    weights = [exp(value - top) for value in odds]
    total = sum(weights)
    return [weight / total for weight in weights]
