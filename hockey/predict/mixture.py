"""`mixture`: count tables of several lengths and ages, blended by weights that follow the player.

Each table votes with the log of its counts, once with counts that fade fast and once slowly. A vote's weight
is a fitted start, plus what gradient descent (AdaGrad) has learned about this player, plus a bonus for the
votes that were right in the last few rounds. The softmax of the sum is then pulled toward chance by as much
as chance has lately been the better forecast.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hockey.errors import InputError
from hockey.predict.base import Context, Explanation, Predictor, require
from hockey.predict.tuning import Tuning, fitted
from hockey.predict.views import CONTEXT_DEPTH, DEPTH, OWN, PER_ENTRY, Key, Value, look

Array = NDArray[np.float64]

KEEP = np.array([[0.5], [0.97]])  # of a row's counts at each visit: a memory of about 2 and of about 30
MAX_SYMBOLS = 100
MAX_ENTRIES = 8  # names in the context
CAPACITY = 20_000  # rows in all tables; at that size the rarer half is dropped
FIRST_TRUST = 0.8  # in the blend as against chance
JOINT = len(OWN)  # the number of the table that looks at the whole context at once


class Blend(NamedTuple):
    values: tuple[Value, ...]  # of the context entries
    tuning: Tuning
    keys: list[Key]
    slots: list[int]
    steps: NDArray[np.intp]  # table, symbol: where the symbol is counted in the table's row
    votes: Array  # (table, age), symbol
    weights: Array
    chances: Array


@dataclass
class Saved:
    recent: list[int | None]
    entries: list[tuple[str, list[Value]]]
    keys: list[list[Value]]
    counts: list[float]
    weights: list[float]
    evidence: list[float]
    form: list[float]
    trust: float


class Mixture(Predictor):
    """Our best predictor, and the only one that reads the context."""

    name = "mixture"

    def __init__(self, symbols: Iterable[str]) -> None:
        super().__init__(symbols)
        size = len(self.symbols)
        require(size <= MAX_SYMBOLS, "symbols", f"mixture takes at most {MAX_SYMBOLS}, not {size:,}")
        self._tunings = fitted()
        self._spelled = {str(symbol): index for symbol, index in self._index.items()}
        self._rotations = (np.arange(size) - np.arange(size)[:, None]) % size
        self._recent: tuple[int | None, ...] = (None,) * DEPTH  # newest first
        self._entries: dict[str, tuple[Value, ...]] = {}  # each one's earlier values, newest first
        self._slots: dict[Key, int] = {(): 0}  # row 0 stays empty, for every key that is not here
        self._counts = np.zeros((64, len(KEEP), size))
        self._weights = np.zeros((JOINT + 1) * len(KEEP))  # what was learned on top of the starting ones
        self._evidence = np.zeros_like(self._weights)  # each vote's summed squared gradient
        self._form = np.zeros_like(self._weights)  # each vote's recent record
        self._trust = FIRST_TRUST
        self._cached: Blend | None = None  # predicting and then learning blend only once

    def _blend(self, context: Context) -> Blend:
        values = tuple([self._value(context, name) for name in self._entries])
        if self._cached and self._cached.values == values:
            return self._cached
        size, tuning = len(self.symbols), self._tunings[any(isinstance(value, int) for value in values)]
        keys: list[Key] = []
        shifts: list[int] = []
        look(OWN, self._recent, size, keys, shifts)
        keys.append((JOINT, *values) if len(values) > 1 else ())
        shifts.append(0)
        for value, earlier in zip(values, self._entries.values(), strict=True):
            if value is None:
                keys += [()] * len(PER_ENTRY)
                shifts += [0] * len(PER_ENTRY)
            else:
                look(PER_ENTRY, (*self._recent, value, *earlier), size, keys, shifts)
        slots = [self._slots.get(key, 0) for key in keys]
        steps = self._rotations.take(shifts, 0)
        rows = self._counts[np.array(slots)[:, None, None], np.arange(len(KEEP))[:, None], steps[:, None]]
        votes = np.log1p(rows).reshape(-1, size)
        shares = np.exp(tuning.sharpness * self._form)
        weights = (
            self._weights + (tuning.own + tuning.entry * len(values)) + shares * (tuning.bonus / shares.sum())
        )
        scores = weights @ votes
        odds = np.exp(scores - scores.max())
        self._cached = Blend(values, tuning, keys, slots, steps, votes, weights, odds / odds.sum())
        return self._cached

    def _value(self, context: Context, name: str) -> Value:
        value = context.get(name) if context else None
        return None if value is None else self._spelled.get(text := str(value), text)

    def predict(self, context: Context = None) -> str | None:
        return self.symbols[self._blend(context).chances.argmax()]

    def probabilities(self, context: Context = None) -> dict[str, float]:
        # Trust is never quite 1, so no symbol is ever ruled out.
        chances = self._blend(context).chances * self._trust + (1 - self._trust) / len(self.symbols)
        return dict(zip(self.symbols, chances.tolist(), strict=True))

    def learn(self, symbol: str, context: Context = None) -> None:
        if symbol not in self.symbols:
            raise self._unknown(symbol)
        if context and not context.keys() <= self._entries.keys():
            self._add_entries(context)
        blend = self._blend(context)
        choice, size, tuning = self._index[symbol], len(self.symbols), blend.tuning
        for_choice = blend.votes[:, choice]
        gradient = for_choice - blend.votes @ blend.chances
        self._evidence += gradient * gradient
        self._weights += tuning.rate * gradient / np.sqrt(1 + tuning.settling * self._evidence)
        # The record is a running mean, so it stays below log(1 + the largest count) and exp cannot overflow.
        self._form += tuning.form_rate * (for_choice - blend.votes.sum(1) / size - self._form)
        believed = self._trust * float(blend.chances[choice])
        trust = believed / (believed + (1 - self._trust) / size)
        self._trust = trust + tuning.trust_rate * (FIRST_TRUST - trust)
        self._count(blend, choice)
        self._recent = (choice, *self._recent[:-1])
        for (name, earlier), value in zip(self._entries.items(), blend.values, strict=True):
            self._entries[name] = (value, *earlier[:-1])
        self._cached = None

    def _add_entries(self, context: Mapping[str, Any]) -> None:
        new = context.keys() - self._entries.keys()
        if not all(isinstance(name, str) for name in new):
            raise InputError("context: its keys must be strings")
        require(len(self._entries) + len(new) <= MAX_ENTRIES, "context", f"more than {MAX_ENTRIES} names")
        self._entries |= dict.fromkeys(sorted(new), (None,) * (CONTEXT_DEPTH - 1))
        zeros = np.zeros(len(new) * len(PER_ENTRY) * len(KEEP))
        self._weights = np.append(self._weights, zeros)
        self._evidence = np.append(self._evidence, zeros)
        self._form = np.append(self._form, zeros)
        self._cached = None

    def _count(self, blend: Blend, choice: int) -> None:
        known = self._slots
        slots = np.array(
            [
                slot or known.setdefault(key, len(known))
                for key, slot in zip(blend.keys, blend.slots, strict=True)
            ]
        )
        if len(known) > len(self._counts):
            self._counts = np.pad(self._counts, [(0, len(known)), (0, 0), (0, 0)])
        rows = self._counts.take(slots, 0) * KEEP
        rows[np.arange(len(slots)), :, blend.steps[:, choice]] += 1
        self._counts[slots] = rows
        self._counts[0] = 0
        if len(known) >= CAPACITY:
            ranked = np.argsort(self._counts[1 : len(known), -1].sum(1), kind="stable") + 1
            kept = [0, *np.sort(ranked[CAPACITY // 2 :]).tolist()]
            keys = list(known)
            self._slots = {keys[old]: new for new, old in enumerate(kept)}
            self._counts = self._counts[kept]

    def explain(self, context: Context = None) -> Explanation:
        """Names the table that did most for the prediction; the counts are its slowly fading ones."""
        blend = self._blend(context)
        best = int(blend.chances.argmax())
        guess = self.symbols[best]
        support = (blend.weights.clip(0) * (blend.votes[:, best] - blend.votes.mean(1))).reshape(
            -1, len(KEEP)
        )
        table = int(support.sum(1).argmax())
        chance = f"{self.probabilities(context)[guess]:.0%}"
        if support[table].sum() < 1e-9:
            return Explanation(guess, self.name, (), {}, f"No habit points to {guess} yet ({chance}).")
        row = self._counts[blend.slots[table], -1, blend.steps[table]].round(2).tolist()
        matched: tuple[str, ...] = ()
        reason = f"In this situation, the habit is {guess}"
        if table != JOINT:
            entry, number = divmod(table - JOINT - 1, len(PER_ENTRY))
            view, name = (
                (OWN[table], "") if table < JOINT else (PER_ENTRY[number], list(self._entries)[entry])
            )
            matched = tuple(self.symbols[i] for i in reversed(self._recent[: view.depth]) if i is not None)
            reason = view.describe(matched, name, (context or {}).get(name), guess)
        counts = dict(zip(self.symbols, row, strict=True))
        return Explanation(guess, self.name, matched, counts, f"{reason} ({chance}).")

    def restart(self) -> None:
        self._recent = (None,) * DEPTH
        self._entries = dict.fromkeys(self._entries, (None,) * (CONTEXT_DEPTH - 1))
        self._cached = None

    def _dump(self) -> dict[str, Any]:
        return {
            "recent": list(self._recent),
            # Pairs, since their order matters and a JSON object's may not survive.
            "entries": [[name, list(earlier)] for name, earlier in self._entries.items()],
            "keys": [list(key) for key in self._slots][1:],
            "counts": self._counts[1 : len(self._slots)].ravel().tolist(),
            "weights": self._weights.tolist(),
            "evidence": self._evidence.tolist(),
            "form": self._form.tolist(),
            "trust": self._trust,
        }

    def _load(self, learned: object, source: str) -> None:
        from hockey.files import convert

        saved, size = convert(learned, Saved, source), len(self.symbols)
        entries = {name: tuple(earlier) for name, earlier in saved.entries}
        slots = {tuple(key): slot for slot, key in enumerate([[], *saved.keys])}
        votes = (JOINT + 1 + len(entries) * len(PER_ENTRY)) * len(KEEP)
        sizes_fit = (
            len(saved.recent) == DEPTH
            and len(entries) <= MAX_ENTRIES
            and all(len(earlier) == CONTEXT_DEPTH - 1 for earlier in entries.values())
            and len(slots) == len(saved.keys) + 1 <= CAPACITY
            and len(saved.counts) == len(saved.keys) * len(KEEP) * size
            and len(saved.weights) == len(saved.evidence) == len(saved.form) == votes
        )
        require(sizes_fit, source, "its lists have the wrong lengths")
        choices = [v for values in (saved.recent, *entries.values()) for v in values if isinstance(v, int)]
        require(all(0 <= choice < size for choice in choices), source, "holds a choice that is not a symbol")
        limits = [(saved.counts, 0, 100), (saved.weights, -1e6, 1e6), (saved.evidence, 0, 1e18)]
        for numbers, low, high in [*limits, (saved.form, -5, 5), ([saved.trust], 0, 1 - 1e-9)]:
            require(all(low <= number <= high for number in numbers), source, "holds an impossible number")
        self._recent, self._entries, self._slots = tuple(saved.recent), entries, slots
        self._counts = np.pad(np.reshape(saved.counts, (-1, len(KEEP), size)), [(1, 0), (0, 0), (0, 0)])
        self._weights, self._evidence, self._form = map(np.array, (saved.weights, saved.evidence, saved.form))
        self._trust, self._cached = saved.trust, None
