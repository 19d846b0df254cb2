"""The predictors that count: frequency, n-gram and combined (King and Edwards 2015), and hierarchical
n-gram (Webersdorfer 2012).

A run of choices is kept as a string with one character per choice, which Python slices and hashes faster
than a tuple at any length.
"""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hockey.predict.base import Context, Explanation, Predictor, check_range, require, spell

Followers = dict[str, int]  # how often each choice followed one run
MAX_WINDOW = 1_000
MAX_HISTORY = 1_000_000
CAPACITY = 100_000  # runs in a table; at that size the rarer half is dropped
FIRST_CODE = ord("A")


@dataclass
class SavedCounts:
    recent: str
    table: dict[str, Followers]
    expiring: list[tuple[str, str]]


def leader(row: Followers | None) -> str | None:
    """The choice counted most often; None if there is none, or on a tie."""
    best, most = None, 0
    if row:
        for code, count in row.items():
            if count > most:
                best, most = code, count
            elif count == most:
                best = None
    return best


class Counting(Predictor):
    """A table of what followed each run of choices. Subclasses say what to count and which row answers."""

    def __init__(self, symbols: Iterable[str], smoothing: float, **options: Any) -> None:
        check_range("smoothing", smoothing, 0, 1_000, whole=False)
        super().__init__(symbols, smoothing=smoothing, **options)
        self._window: int = options.get("window", 0)
        self._codes = {symbol: chr(FIRST_CODE + index) for symbol, index in self._index.items()}
        self._symbol: dict[str | None, str] = {code: symbol for symbol, code in self._codes.items()}
        self._recent = ""  # the last `window` choices
        self._table: dict[str, Followers] = {}  # the empty run holds the totals
        self._expiring: deque[tuple[str, str]] = deque()  # counts that leave with the history, oldest first

    @abstractmethod
    def _decide(self) -> tuple[str, str | None]:
        """The run whose row answers, and the answer."""

    def predict(self, context: Context = None) -> str | None:
        return self._symbol.get(self._decide()[1])

    def probabilities(self, context: Context = None) -> dict[str, float]:
        row = self._table.get(self._decide()[0], {})
        extra = self.options["smoothing"] if row else 1
        total = sum(row.values()) + extra * len(self.symbols)
        return {symbol: (row.get(code, 0) + extra) / total for symbol, code in self._codes.items()}

    def explain(self, context: Context = None) -> Explanation:
        run, answer = self._decide()
        row = self._table.get(run, {})
        total = sum(row.values())
        prediction = self._symbol.get(answer)
        matched = tuple(self._symbol[code] for code in run)
        method = "ngram" if run or self.name == "ngram" else "frequency"
        if method == "ngram":
            sentence = self._ngram_sentence(run, answer)
        elif answer is None:
            sentence = "No choice stands out yet."
        elif leader(row):
            sentence = f"{prediction} was chosen most: {row[answer]} of {total}."
        else:
            sentence = f"The totals are equal, so {prediction}, which is listed first."
        fallback = answer is not None and len(run) < self._window
        if fallback and self.name == "combined":
            sentence = f"{self._ngram_sentence(self._recent, None)} {sentence}"
        counts: dict[str, float] = {symbol: row.get(code, 0) for symbol, code in self._codes.items()}
        return Explanation(prediction, method, matched, counts, sentence, fallback)

    def _ngram_sentence(self, run: str, answer: str | None) -> str:
        row = self._table.get(run)
        name = spell(self._symbol[code] for code in run)
        if answer and row:
            return f"After {name} came {self._symbol[answer]}, {row[answer]} of {sum(row.values())} times."
        if len(run) < self._window:
            return "Too few choices to look up."
        return f"After {name} it is a tie." if row else f"Nothing has followed {name}."

    def restart(self) -> None:
        self._recent = ""

    def _code(self, symbol: str) -> str:
        try:
            return self._codes[symbol]
        except (KeyError, TypeError):
            raise self._unknown(symbol) from None

    def _count(self, run: str, code: str) -> None:
        row = self._table.get(run)
        if row is not None:
            row[code] = row.get(code, 0) + 1
            return
        if len(self._table) >= CAPACITY:
            self._prune()
        self._table[run] = {code: 1}

    def _prune(self) -> None:
        """Keep the half of the table that was seen most, and of equals the newer."""
        ranked = sorted(self._table, key=lambda run: (not run, sum(self._table[run].values())))
        for run in ranked[: len(ranked) // 2]:
            del self._table[run]

    def _most_frequent(self) -> str:
        totals = self._table.get("", {})
        return max(self._codes.values(), key=lambda code: totals.get(code, 0))

    def _dump(self) -> dict[str, Any]:
        table = {run: dict(row) for run, row in self._table.items()}
        return {"recent": self._recent, "table": table, "expiring": [list(pair) for pair in self._expiring]}

    def _load(self, learned: object, source: str) -> None:
        from hockey.files import convert

        saved = convert(learned, SavedCounts, source)
        runs = [saved.recent, *saved.table, *(run for run, _ in saved.expiring)]
        codes = {code for row in saved.table.values() for code in row} | {code for _, code in saved.expiring}
        counts = [count for row in saved.table.values() for count in row.values()]
        require(codes.union(*runs) <= self._symbol.keys(), source, "holds a choice that is not a symbol")
        require(max(map(len, runs)) <= self._window, source, "holds a run longer than the window")
        require(all(0 < count < 2**53 for count in counts), source, "holds an impossible count")
        self._recent, self._table, self._expiring = saved.recent, saved.table, deque(saved.expiring)


class Frequency(Counting):
    """The choice made most often; equal totals go to the first symbol."""

    name = "frequency"

    def __init__(self, symbols: Iterable[str], smoothing: float = 1.0) -> None:
        super().__init__(symbols, smoothing)

    def learn(self, symbol: str, context: Context = None) -> None:
        self._count("", self._code(symbol))

    def _decide(self) -> tuple[str, str | None]:
        return "", self._most_frequent()


class NGram(Counting):
    """What most often followed the last `window` choices, within the last `history` (None: all of them).

    Counts from `train` are kept whatever the history. `smoothing` is added to each count for probabilities.
    """

    name = "ngram"

    def __init__(
        self, symbols: Iterable[str], window: int = 2, history: int | None = 10, smoothing: float = 1.0
    ) -> None:
        check_range("window", window, 1, MAX_WINDOW)
        if history is not None:
            check_range("history (None keeps everything)", history, window + 1, MAX_HISTORY)
        super().__init__(symbols, smoothing, window=window, history=history)
        self._span = history - window if history else 0  # how many n-grams fit in the history

    def learn(self, symbol: str, context: Context = None) -> None:
        code, run = self._code(symbol), self._recent
        if len(run) < self._window:
            self._recent = run + code
            return
        self._recent = run[1:] + code
        self._count(run, code)
        if self._span:
            self._expiring.append((run, code))
            if len(self._expiring) > self._span:
                run, code = self._expiring.popleft()
                row = self._table.get(run, {})
                count = row.pop(code, 0)
                if count > 1:
                    row[code] = count - 1
                elif not row:
                    self._table.pop(run, None)

    def train(self, sequence: Iterable[str]) -> None:
        span, self._span = self._span, 0
        try:
            super().train(sequence)
        finally:
            self._span = span

    def _decide(self) -> tuple[str, str | None]:
        run = self._recent
        return run, leader(self._table.get(run))


class Combined(NGram):
    """The n-gram's answer, else the most frequent choice."""

    name = "combined"

    def learn(self, symbol: str, context: Context = None) -> None:
        super().learn(symbol)
        self._count("", self._codes[symbol])

    def _decide(self) -> tuple[str, str | None]:
        run, answer = super()._decide()
        return (run, answer) if answer else ("", self._most_frequent())


class Hierarchical(Counting):
    """Asks the longest run of up to `window` choices that was seen `threshold` times, then shorter ones."""

    name = "hierarchical"

    def __init__(
        self, symbols: Iterable[str], window: int = 4, threshold: int = 3, smoothing: float = 1.0
    ) -> None:
        check_range("window", window, 1, MAX_WINDOW)
        check_range("threshold", threshold, 1, MAX_HISTORY)
        super().__init__(symbols, smoothing, window=window, threshold=threshold)
        self._threshold = threshold

    def learn(self, symbol: str, context: Context = None) -> None:
        code, recent = self._code(symbol), self._recent
        for start in range(len(recent) + 1):
            self._count(recent[start:], code)
        self._recent = (recent + code)[-self._window :]

    def _decide(self) -> tuple[str, str | None]:
        for start in range(len(self._recent) + 1):
            run = self._recent[start:]
            row = self._table.get(run)
            if row and sum(row.values()) >= self._threshold and (answer := leader(row)):
                return run, answer
        return "", None
