"""The mind-reading machines: Shannon's, and the variant in a blog post's code (after Alastair Aitchison).

Both remember what the player did in each situation, bet on it once it has happened twice running, and flip
a coin otherwise. They were built for two choices; with more, a coin has that many sides.
"""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from typing import Any

from hockey.predict.base import Context, Explanation, Predictor, check_range, require, spell


@dataclass
class MachineMemory:
    rounds: list[tuple[int, bool]] = field(default_factory=list)  # the last two: (choice, the player won)
    habits: dict[str, tuple[int, bool]] = field(default_factory=dict)  # situation: (last response, repeated)
    played: int = 0
    bets: int = 0  # rounds without a coin
    hits: int = 0  # bets that were right


class Machine(Predictor):
    _assumed = -1  # the response that an unseen situation is taken to have had

    def __init__(self, symbols: Iterable[str], seed: int = 0) -> None:
        check_range("seed", seed, 0, 2**64)
        super().__init__(symbols, seed=seed)
        self._memory = MachineMemory()

    @abstractmethod
    def _situation(self) -> str:
        """The key under which the player's next response is remembered; empty if there is none yet."""

    @abstractmethod
    def _response(self, choice: int) -> int:
        """What to remember of a choice."""

    @abstractmethod
    def _words(self, response: int) -> tuple[str, str]:
        """The situation and a response, for a sentence."""

    def _habit(self) -> int | None:
        """The response to bet on, if any."""
        response, repeated = self._memory.habits.get(self._situation(), (0, False))
        return response if repeated else None

    def _candidates(self) -> list[int]:
        """The choices that fit the habit; empty if only a coin can decide."""
        habit = self._habit()
        return [] if habit is None else [i for i in range(len(self.symbols)) if self._response(i) == habit]

    def _guess(self) -> int:
        # The coin depends on the seed and the round alone, so asking twice gives the same guess.
        coin = blake2b(b"%d %d" % (self.options["seed"], self._memory.played), digest_size=8).digest()
        sides = self._candidates() or range(len(self.symbols))
        return sides[int.from_bytes(coin) % len(sides)]

    def learn(self, symbol: str, context: Context = None) -> None:
        if symbol not in self.symbols:
            raise self._unknown(symbol)
        choice, memory, guess = self._index[symbol], self._memory, self._guess()
        if candidates := self._candidates():
            memory.bets += 1
            memory.hits += choice in candidates
        if situation := self._situation():
            response = self._response(choice)
            before = memory.habits.get(situation, (self._assumed, False))[0]
            memory.habits[situation] = (response, response == before)
        memory.rounds = [*memory.rounds[-1:], (choice, choice != guess)]
        memory.played += 1

    def predict(self, context: Context = None) -> str | None:
        return self.symbols[self._guess()]

    def probabilities(self, context: Context = None) -> dict[str, float]:
        """A bet is trusted as far as earlier bets came true."""
        size, candidates = len(self.symbols), set(self._candidates())
        if not candidates:
            return dict.fromkeys(self.symbols, 1 / size)
        trust = max((self._memory.hits + 2) / (self._memory.bets + 3), len(candidates) / size)
        inside, outside = trust / len(candidates), (1 - trust) / (size - len(candidates))
        return {symbol: inside if index in candidates else outside for symbol, index in self._index.items()}

    def explain(self, context: Context = None) -> Explanation:
        guess, habit = self.symbols[self._guess()], self._habit()
        matched = tuple(self.symbols[choice] for choice, _ in self._memory.rounds)
        if habit is None:
            return Explanation(guess, "coin", matched, {}, f"No habit to bet on: a coin says {guess}.", True)
        situation, response = self._words(habit)
        sentence = f"After {situation}, the memory has {response} twice running."
        return Explanation(guess, self.name, matched, {guess: 2}, sentence)

    def restart(self) -> None:
        self._memory.rounds = []

    def _dump(self) -> dict[str, Any]:
        memory = self._memory
        habits = {situation: list(habit) for situation, habit in memory.habits.items()}
        return {**asdict(memory), "rounds": [list(pair) for pair in memory.rounds], "habits": habits}

    def _load(self, learned: object, source: str) -> None:
        from hockey.files import convert

        memory = convert(learned, MachineMemory, source)
        choices = [choice for choice, _ in [*memory.rounds, *memory.habits.values()]]
        require(
            all(0 <= c < len(self.symbols) for c in choices), source, "holds a choice that is not a symbol"
        )
        require("" not in memory.habits, source, "holds a habit without a situation")
        require(len(memory.rounds) <= 2, source, "holds more than two rounds")
        require(0 <= memory.hits <= memory.bets <= memory.played < 2**53, source, "holds an impossible count")
        self._memory = memory


class Shannon(Machine):
    """Eight situations (won or lost, stayed or changed, won or lost), each followed by a stay or a change."""

    name = "shannon"

    def _situation(self) -> str:
        if len(self._memory.rounds) < 2:
            return ""
        (first, won_first), (second, won_second) = self._memory.rounds
        result = ("a loss", "a win")
        between = "a stay" if first == second else "a change"
        return f"{result[won_first]}, {between} and {result[won_second]}"

    def _response(self, choice: int) -> int:
        return int(choice != self._memory.rounds[-1][0])

    def _words(self, response: int) -> tuple[str, str]:
        return self._situation(), "a change" if response else "a stay"


class MindReader(Machine):
    """The situation is the last two choices, and two wrong guesses in a row bring back the coin."""

    name = "mindreader"
    _assumed = 0  # the post's memory starts as zeros: as if the player had always chosen the first symbol

    def _last_two(self) -> list[int]:
        return [0, 0, *(choice for choice, _ in self._memory.rounds)][-2:]

    def _situation(self) -> str:
        return "{} {}".format(*self._last_two())

    def _response(self, choice: int) -> int:
        return choice

    def _habit(self) -> int | None:
        misses = sum(player_won for _, player_won in self._memory.rounds)
        return None if misses == 2 else super()._habit()

    def _words(self, response: int) -> tuple[str, str]:
        return spell(self.symbols[choice] for choice in self._last_two()), self.symbols[response]
