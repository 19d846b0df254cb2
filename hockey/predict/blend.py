"""The core of `mixture`: count tables of several lengths and ages, blended by weights that follow the player.

Each table votes with the log of its counts, once with counts that fade fast and once slowly. A vote's weight
is a fitted start, plus what gradient descent (AdaGrad) has learned about this player, plus a bonus for the
votes that were right in the last few rounds. The softmax of the sum is then pulled toward chance by as much
as chance has lately been the better forecast.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hockey.errors import InputError
from hockey.predict.base import Context, Explanation, Predictor, require
from hockey.predict.count_tables import (
    CONTEXT_DEPTH,
    DEPTH,
    JOINT,
    NO_ROW,
    OWN,
    OWN_LOOKUP,
    PER_ENTRY,
    Key,
    Value,
    entry_lookup,
)
from hockey.predict.tuning import Tuning, fitted, starting_weights

Floats = NDArray[np.float64]

KEEP = np.array([[0.5], [0.97]])  # of a row's counts at each visit: a memory of about 2 and of about 30
SLOW = 1  # the age with the longer memory
MAX_SYMBOLS = 100
MAX_ENTRIES = 8  # names in the context
CAPACITY = 20_000  # rows in all tables; at that size the rarer half is dropped
FIRST_TRUST = 0.8  # in the blend as against chance
FAINTEST_SUPPORT = 1e-9  # less than this for a prediction is rounding error


class Poll(NamedTuple):
    """What all tables say about the next choice."""

    values: tuple[Value, ...]  # of the context entries
    tuning: Tuning
    keys: list[Key]
    slots: list[int]
    rows: Floats  # table, age, step: a copy of the counts in those slots
    places: NDArray[np.intp]  # (table, age), symbol: where in `rows`, flattened, the symbol is counted
    votes: Floats  # (table, age), symbol
    weights: Floats
    chances: Floats


@dataclass
class SavedTables:
    recent: list[int | None]
    entries: list[tuple[str, list[Value]]]
    keys: list[list[Value]]
    counts: list[float]
    weights: list[float]
    evidence: list[float]
    form: list[float]
    trust: float


@lru_cache(maxsize=16)
def _layout(tables: int, size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The steps from each symbol to each other, and where each table's counts of each age begin."""
    steps = (np.arange(size) - np.arange(size)[:, None]) % size
    return steps[:, None], np.arange(tables * len(KEEP)).reshape(tables, len(KEEP), 1) * size


@cache
def even_chances(size: int) -> Floats:
    """Equal chances. A product with these takes a mean in a fifth of the time of `mean`."""
    return np.full(size, 1 / size)


class Blend(Predictor):
    """Quick to find a pattern, and as quick to see one in noise: `Mixture` adds the caution."""

    name = "mixture"

    def __init__(self, symbols: Iterable[str]) -> None:
        super().__init__(symbols)
        size = len(self.symbols)
        require(size <= MAX_SYMBOLS, "symbols", f"mixture takes at most {MAX_SYMBOLS}, not {size:,}")
        self._tunings = fitted()
        self._spelled = {str(symbol): index for symbol, index in self._index.items()}
        self._recent: tuple[int | None, ...] = (None,) * DEPTH  # newest first
        self._entries: dict[str, tuple[Value, ...]] = {}  # each one's earlier values, newest first
        self._slots: dict[Key, int] = {NO_ROW: 0}  # row 0 stays empty, for every key that is not here
        self._counts = np.zeros((64, len(KEEP), size))
        self._weights = np.zeros((JOINT + 1) * len(KEEP))  # what was learned on top of the starting ones
        self._evidence = np.zeros_like(self._weights)  # each vote's summed squared gradient
        self._form = np.zeros_like(self._weights)  # each vote's recent record
        self._trust = FIRST_TRUST
        self._cached: Poll | None = None  # predicting and then learning poll only once

    def _poll(self, context: Context) -> Poll:
        values = tuple([self._value(context, name) for name in self._entries])
        if self._cached and self._cached.values == values:
            return self._cached
        size = len(self.symbols)
        tuning = self._tunings.opposed if int in map(type, values) else self._tunings.alone
        keys, origins = self._keys(values)
        slots = list(map(self._slots.get, keys, repeat(0)))
        rows = self._counts.take(slots, 0)
        steps, starts = _layout(len(keys), size)
        places = (steps.take(origins, 0) + starts).reshape(-1, size)
        votes = np.log1p(rows.take(places))
        shares = np.exp(tuning.sharpness * self._form)
        bonus = shares * (tuning.bonus / shares.sum())
        weights = self._weights + starting_weights(tuning, len(values)) + bonus
        scores = weights.dot(votes)
        odds = np.exp(scores - scores[scores.argmax()])
        self._cached = Poll(values, tuning, keys, slots, rows, places, votes, weights, odds / odds.sum())
        return self._cached

    def _keys(self, values: tuple[Value, ...]) -> tuple[list[Key], list[int]]:
        """The row that each table reads, and the symbol that its steps start from."""
        size = len(self.symbols)
        keys: list[Key] = []
        origins: list[int] = []
        OWN_LOOKUP.find(self._recent, size, keys, origins)
        keys.append((JOINT, *values) if len(values) > 1 else NO_ROW)
        origins.append(0)
        for entry, (value, earlier) in enumerate(zip(values, self._entries.values(), strict=True)):
            if value is None:
                keys += [NO_ROW] * len(PER_ENTRY)
                origins += [0] * len(PER_ENTRY)
            else:
                entry_lookup(entry).find((*self._recent, value, *earlier), size, keys, origins)
        return keys, origins

    def _value(self, context: Context, name: str) -> Value:
        value = context.get(name) if context else None
        if value is None:
            return None
        return self._spelled.get(str(value), str(value))

    def predict(self, context: Context = None) -> str | None:
        return self.symbols[self._poll(context).chances.argmax()]

    def probabilities(self, context: Context = None) -> dict[str, float]:
        return dict(zip(self.symbols, self._chances(self._poll(context)).tolist(), strict=True))

    def _chances(self, poll: Poll) -> Floats:
        # Trust is never quite 1, so no symbol is ever ruled out.
        return poll.chances * self._trust + (1 - self._trust) / len(self.symbols)

    def learn(self, symbol: str, context: Context = None) -> None:
        if symbol not in self.symbols:
            raise self._unknown(symbol)
        if context and not context.keys() <= self._entries.keys():
            self._add_entries(context)
        self._update(self._index[symbol], context)

    def _update(self, choice: int, context: Context) -> None:
        self._learn_from(self._poll(context), choice)

    def _learn_from(self, poll: Poll, choice: int) -> None:
        size, tuning = len(self.symbols), poll.tuning
        for_choice = poll.votes[:, choice]
        gradient = for_choice - poll.votes.dot(poll.chances)
        self._evidence += gradient * gradient
        self._weights += tuning.rate * gradient / np.sqrt(1 + tuning.settling * self._evidence)
        # The record is a running mean, so it stays below log(1 + the largest count) and exp cannot overflow.
        self._form += tuning.form_rate * (for_choice - poll.votes.dot(even_chances(size)) - self._form)
        believed = self._trust * float(poll.chances[choice])
        trust = believed / (believed + (1 - self._trust) / size)
        self._trust = trust + tuning.trust_rate * (FIRST_TRUST - trust)
        self._count(poll, choice)
        self._recent = (choice, *self._recent[:-1])
        for (name, earlier), value in zip(self._entries.items(), poll.values, strict=True):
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

    def _count(self, poll: Poll, choice: int) -> None:
        known = self._slots
        slots = [
            slot or known.setdefault(key, len(known)) for key, slot in zip(poll.keys, poll.slots, strict=True)
        ]
        if len(known) > len(self._counts):
            self._counts = np.pad(self._counts, [(0, len(known)), (0, 0), (0, 0)])
        rows = poll.rows * KEEP
        rows.ravel()[poll.places[:, choice]] += 1
        self._counts[slots] = rows
        self._counts[0] = 0
        if len(known) >= CAPACITY:
            self._drop_rare_rows()

    def _drop_rare_rows(self) -> None:
        keys = list(self._slots)
        visits = self._counts[1 : len(keys), SLOW].sum(1)
        ranked = np.argsort(visits, kind="stable") + 1
        kept = [0, *np.sort(ranked[CAPACITY // 2 :]).tolist()]
        self._slots = {keys[old]: new for new, old in enumerate(kept)}
        self._counts = self._counts[kept]

    def explain(self, context: Context = None) -> Explanation:
        best = int(self._poll(context).chances.argmax())
        return self._explain(best, self.probabilities(context)[self.symbols[best]], context)

    def _explain(self, best: int, chance: float, context: Context) -> Explanation:
        """Names the table that did most for the symbol `best`; the counts are its slowly fading ones."""
        poll, guess = self._poll(context), self.symbols[best]
        for_best = poll.weights.clip(0) * (poll.votes[:, best] - poll.votes.mean(1))
        support = for_best.reshape(-1, len(KEEP)).sum(1)
        number = int(support.argmax())
        if support[number] < FAINTEST_SUPPORT:
            return Explanation(guess, self.name, (), {}, f"No habit points to {guess} yet ({chance:.0%}).")
        matched, reason = self._reason(number, guess, context or {})
        row = poll.rows.take(poll.places[number * len(KEEP) + SLOW]).round(2).tolist()
        counts = dict(zip(self.symbols, row, strict=True))
        return Explanation(guess, self.name, matched, counts, f"{reason} ({chance:.0%}).")

    def _reason(self, number: int, guess: str, context: Mapping[str, Any]) -> tuple[tuple[str, ...], str]:
        """The choices that the table with this number looked up, and what it found, in words."""
        if number == JOINT:
            return (), f"In this situation, the habit is {guess}"
        if number < JOINT:
            table, name = OWN[number], ""
        else:
            entry, place = divmod(number - JOINT - 1, len(PER_ENTRY))
            table, name = PER_ENTRY[place], list(self._entries)[entry]
        latest = reversed(self._recent[: table.depth])
        matched = tuple(self.symbols[choice] for choice in latest if choice is not None)
        return matched, table.describe(matched, name, context.get(name), guess)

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

        saved, size = convert(learned, SavedTables, source), len(self.symbols)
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
        limits = [
            (saved.counts, 0, 100),
            (saved.weights, -1e6, 1e6),
            (saved.evidence, 0, 1e18),
            (saved.form, -5, 5),
            ([saved.trust], 0, 1 - 1e-9),
        ]
        for numbers, low, high in limits:
            require(all(low <= number <= high for number in numbers), source, "holds an impossible number")
        self._recent, self._entries, self._slots = tuple(saved.recent), entries, slots
        self._counts = np.pad(np.reshape(saved.counts, (-1, len(KEEP), size)), [(1, 0), (0, 0), (0, 0)])
        self._weights, self._evidence, self._form = map(np.array, (saved.weights, saved.evidence, saved.form))
        self._trust, self._cached = saved.trust, None
