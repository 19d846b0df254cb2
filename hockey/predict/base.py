"""The interface that every predictor shares: learn, predict, explain, save and restore."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, cast

from hockey.errors import InputError, listing

Context = Mapping[str, Any] | None  # what was known before the choice
VERSION = 1  # of the saved state
MAX_SYMBOLS = 10_000


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a predictor says what it says."""

    prediction: str | None
    method: str  # the part that answered: "ngram", "frequency", "coin", ...
    matched: tuple[str, ...]  # the latest choices that it looked up, oldest first
    counts: dict[str, float]  # what followed them
    sentence: str
    fallback: bool = False  # the first method had no answer, so another gave it


class Predictor(ABC):
    """Guesses the next of a fixed set of symbols. Only `learn`, `train` and `restore` change it."""

    name: ClassVar[str]

    def __init__(self, symbols: Iterable[str], **options: Any) -> None:
        self.symbols = tuple(symbols)
        self.options = options
        self._index = {symbol: index for index, symbol in enumerate(self.symbols)}
        if not 2 <= len(self.symbols) <= MAX_SYMBOLS:
            raise InputError(f"symbols: give 2 to {MAX_SYMBOLS:,}, not {len(self.symbols)}")
        if len(self._index) < len(self.symbols):
            raise InputError("symbols: each may appear only once")

    @abstractmethod
    def learn(self, symbol: str, context: Context = None) -> None:
        """Take in one choice, with the context that `predict` was given for it."""

    @abstractmethod
    def predict(self, context: Context = None) -> str | None:
        """The likeliest next choice, or None if the method has no answer."""

    @abstractmethod
    def probabilities(self, context: Context = None) -> dict[str, float]:
        """The chance of each symbol coming next."""

    @abstractmethod
    def explain(self, context: Context = None) -> Explanation:
        """The prediction with its evidence."""

    @abstractmethod
    def restart(self) -> None:
        """Begin a new sequence: keep what was learned, but forget which choices came last."""

    @abstractmethod
    def _dump(self) -> dict[str, Any]:
        """What was learned, as plain data."""

    @abstractmethod
    def _load(self, learned: object, source: str) -> None:
        """Check all of `_dump`'s data, and only then take it over."""

    def train(self, sequence: Iterable[str]) -> None:
        """Learn a recorded sequence offline, unconnected to the choices before and after it."""
        self.restart()
        for symbol in sequence:
            self.learn(symbol)
        self.restart()

    def state(self) -> dict[str, Any]:
        """Everything needed to carry on, as data that JSON can hold."""
        return {**self._header(), "options": dict(self.options), "learned": self._dump()}

    def restore(self, state: object, source: str = "predictor state") -> None:
        """Take over the `state()` of a predictor made like this one. A faulty state changes nothing."""
        from hockey.files import convert

        saved = convert(state, dict[str, Any], source)
        options = dict(convert(saved.get("options"), dict[str, Any], f"{source}: options"))
        if "seed" in self.options:  # the coin is no part of what was learned
            options["seed"] = self.options["seed"]
        for key, ours in {**self._header(), "options": self.options}.items():
            theirs = options if key == "options" else saved.get(key)
            if theirs != ours:
                raise InputError(f"{source}: {key}: expected {ours!r:.200}, found {theirs!r:.200}")
        self._load(saved.get("learned"), f"{source}: learned")

    def save(self, path: Any) -> None:
        """Write the state to a JSON file, which `hockey.predict.load` reads."""
        from hockey.files import write

        write(path, json.dumps(self.state(), separators=(",", ":")))

    def _header(self) -> dict[str, Any]:
        symbols = [symbol if isinstance(symbol, str | int) else str(symbol) for symbol in self.symbols]
        return {"version": VERSION, "predictor": self.name, "symbols": symbols}

    def _unknown(self, symbol: object) -> InputError:
        return InputError(f"cannot learn {symbol!r}: the symbols are {listing(self.symbols[:20])}")


def check_range(name: str, value: object, low: float, high: float, whole: bool = True) -> None:
    is_allowed = isinstance(value, int) or (isinstance(value, float) and not whole)
    if not (is_allowed and low <= cast(float, value) <= high):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{name}: must be {kind} from {low:,} to {high:,}, not {value!r}")


def require(condition: bool, source: str, cause: str) -> None:
    if not condition:
        raise InputError(f"{source}: {cause}")


def spell(symbols: Iterable[object]) -> str:
    """A run of choices for a sentence: `SSP`, or `red, blue`."""
    words = [str(symbol) for symbol in symbols]
    return ("" if all(len(word) == 1 for word in words) else ", ").join(words)
