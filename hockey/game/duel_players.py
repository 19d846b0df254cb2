"""The AI players of a duel. Each sees only the rounds that are over."""

from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

from hockey import predict
from hockey.errors import one_of
from hockey.game.duel_rules import Pair, Rules
from hockey.mining.significance import log_binomial_tail

HUMAN = "human"
PLAYERS = (HUMAN, "random", "pattern", *predict.NAMES)
_DEPTH = 3  # picks in the longest run that a habit is told by
_LATELY = 10  # picks


class Pick(NamedTuple):
    pick: str
    guess: str | None = None  # what it expects of the other side
    why: str = ""


class Player:
    """Picks at random. A player of your own overrides `move`, and `observe` if it learns."""

    name = "random"

    def __init__(self, rules: Rules, side: int, rng: Random) -> None:
        self.rules, self.side, self.rng = rules, side, rng
        self.previous: Pair | None = None  # both picks of the last round

    def move(self) -> Pick:
        return Pick(self.rng.choice(self.rules.choices))

    def observe(self, picks: Pair) -> None:
        self.previous = picks


class Cycler(Player):
    """Walks through the choices in order."""

    name = "pattern"

    def move(self) -> Pick:
        if self.previous is None:
            return super().move()
        choices = self.rules.choices
        return Pick(choices[(choices.index(self.previous[self.side]) + 1) % len(choices)])


class Guesser(Player):
    """Counters what a predictor expects and ignores combos, like the thesis's n-gram player."""

    def __init__(self, rules: Rules, side: int, rng: Random, name: str) -> None:
        super().__init__(rules, side, rng)
        self.name = name
        options = {"history": None} if name in ("ngram", "combined") else {}
        self.predictor = predict.create(name, rules.choices, seed=rng.getrandbits(63), **options)

    @property
    def context(self) -> predict.Context:
        return self.previous and {f"{self.rules.roles[self.side]}'s last pick": self.previous[self.side]}

    def move(self) -> Pick:
        explanation = self.predictor.explain(self.context)
        guess = explanation.prediction or self.best(self.predictor.probabilities(self.context))
        pick = self.best({mine: self.margin(mine, guess, None) for mine in self.rules.choices})
        return Pick(
            pick, guess, explanation.sentence + ("" if explanation.prediction else " A coin decided.")
        )

    def observe(self, picks: Pair) -> None:
        self.predictor.learn(picks[1 - self.side], self.context)
        super().observe(picks)

    def margin(self, mine: str, theirs: str, previous: Pair | None) -> int:
        points = self.rules.score((theirs, mine) if self.side else (mine, theirs), previous)
        return points[self.side] - points[1 - self.side]

    def best(self, values: dict[str, float]) -> str:
        """Ties go to a coin: a fixed order would be a habit for the other side to find."""
        top = max(values.values()) - 1e-9
        return self.rng.choice([choice for choice, value in values.items() if value >= top])


class _Habits:
    """Plain counts of the other side's picks. The predictor's own fade and blend, so a player could not check them."""

    def __init__(self, choices: int) -> None:
        self._chance, self._picks = 1 / choices, list[str]()
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by the words for a situation
        self._situations = [""]  # those that hold now

    def learn(self, pick: str, answer: str) -> None:
        for situation in self._situations:
            self._counts[situation][pick] += 1
        self._picks.append(pick)
        runs = (self._picks[-depth:] for depth in range(1, min(len(self._picks), _DEPTH) + 1))
        self._situations = [
            "",
            *(f"after {' then '.join(run)}, " for run in runs),
            f"after the AI's {answer}, ",
        ]

    def behind(self, guess: str) -> str:
        """The count that speaks most for a guess."""
        counts = {situation: self._counts[situation] for situation in self._situations}
        counts["lately, "] = Counter(self._picks[-_LATELY:])
        shares = [(seen[guess], seen.total(), situation) for situation, seen in counts.items()]
        times, total, situation = min(
            shares, key=lambda each: log_binomial_tail(each[0], each[1], self._chance)
        )
        if times < 2 or times <= total * self._chance:
            return "No habit stands out yet."
        line = f"{situation}the pick had been {guess} {times} of {total} times ({times / total:.0%})."
        return line[0].upper() + line[1:]


class Strategist(Guesser):
    """Plays for the best expected margin over all that the other side may do, both sides' combos included."""

    def __init__(self, rules: Rules, side: int, rng: Random, name: str) -> None:
        super().__init__(rules, side, rng, name)
        self._habits = _Habits(len(rules.choices))

    def observe(self, picks: Pair) -> None:
        self._habits.learn(picks[1 - self.side], picks[self.side])
        super().observe(picks)

    def move(self) -> Pick:
        chances = self.predictor.probabilities(self.context)
        is_even = max(chances.values()) - min(chances.values()) < 1e-9
        guess = None if is_even else self.predictor.predict(self.context)
        why = self._habits.behind(guess) if guess else "Nothing to go on yet."
        values = {
            mine: sum(chance * self.margin(mine, theirs, self.previous) for theirs, chance in chances.items())
            for mine in chances
        }
        return Pick(self.best(values), guess, why)


def create(name: str, rules: Rules, side: int, rng: Random) -> Player | None:
    """The AI of that name, or None for a human."""
    name = one_of(name, PLAYERS, kind="player")
    if name in predict.NAMES:
        return (Strategist if name == "mixture" else Guesser)(rules, side, rng, name)
    return None if name == HUMAN else (Cycler if name == "pattern" else Player)(rules, side, rng)
