"""Desirable moves (Narita et al. 2013): the runs of moves that winners make most, and their playbook.

>>> wins, losses = ["wait jab hook".split()] * 3, ["wait wait jab".split()] * 3
>>> desirable_moves(wins, losses)[0].moves
('wait', 'jab', 'hook')
>>> Playbook(desirable_moves(wins, losses)).best(["wait", "jab"], legal=["wait", "hook"])
['hook']
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from hockey.errors import InputError

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Pattern(Generic[T]):
    moves: tuple[T, ...]
    score: float
    in_wins: int  # times it occurred
    in_losses: int


def ngrams(moves: Sequence[T], longest: int) -> Iterator[tuple[T, ...]]:
    """Every run of 1 to `longest` consecutive moves."""
    for length in range(1, min(longest, len(moves)) + 1):
        yield from zip(*[moves[start:] for start in range(length)], strict=False)


def desirable_moves(
    wins: Iterable[Sequence[T]],
    losses: Iterable[Sequence[T]] = (),
    *,
    normalized: bool = False,
    longest: int = 4,
    keep: int = 1000,
) -> list[Pattern[T]]:
    """The best `keep` runs of moves in `wins`, best first. A run removes its lower-ranked substrings.

    The score is the frequency f or, if `normalized`, (f - 1) times the number of distinct runs up to that
    length. Given `losses`, f is what is left after taking away what as many losers' moves would have held.
    """
    if longest < 1 or keep < 0:
        raise InputError(f"longest must be at least 1 and keep at least 0, not {longest} and {keep}")
    won, moves_won = _count(wins, longest)
    lost, moves_lost = _count(losses, longest)
    distinct = Counter(map(len, won))
    weights = list(accumulate(distinct[length] for length in range(max(distinct, default=0) + 1)))
    scores = {}
    for run, count in won.items():
        excess = count - lost[run] * moves_won / max(moves_lost, 1)
        scores[run] = (excess - 1) * weights[len(run)] if normalized else excess
    ranked: list[Pattern[T]] = []
    covered: set[tuple[T, ...]] = set()
    for run in sorted(scores, key=lambda run: (-scores[run], -len(run))):
        if len(ranked) == keep or scores[run] <= 0:
            break
        if run not in covered:
            ranked.append(Pattern(run, scores[run], won[run], lost[run]))
            covered.update(ngrams(run, longest))
    return ranked


def _count(logs: Iterable[Sequence[T]], longest: int) -> tuple[Counter[tuple[T, ...]], int]:
    counts: Counter[tuple[T, ...]] = Counter()
    total = 0
    for moves in logs:
        counts.update(ngrams(moves, longest))
        total += len(moves)
    return counts, total


class Playbook(Generic[T]):
    """Picks the legal move that starts or continues the best-ranked pattern."""

    def __init__(self, patterns: Iterable[Pattern[T]]) -> None:
        self.patterns = list(patterns)
        self._longest = max((len(pattern.moves) for pattern in self.patterns), default=0)
        self._ranks: dict[tuple[T, ...], int] = {}  # of the best pattern that opens with these moves
        for rank, pattern in enumerate(self.patterns):
            for length in range(1, len(pattern.moves) + 1):
                self._ranks.setdefault(pattern.moves[:length], rank)

    def match(self, history: Sequence[T], move: T) -> tuple[int, int] | None:
        """The index of the best pattern that `move` serves, and how many of its moves are then made."""
        run = (*history[max(0, len(history) - self._longest) :], move)
        found = [(self._ranks[run[-n:]], n) for n in range(len(run), 0, -1) if run[-n:] in self._ranks]
        return min(found, key=_merit, default=None)

    def best(self, history: Sequence[T], legal: Iterable[T]) -> list[T]:
        """The legal moves that serve the best pattern; all of them if none serves any."""
        merits = {move: _merit(self.match(history, move) or (len(self.patterns), 0)) for move in legal}
        top = min(merits.values(), default=None)
        return [move for move, merit in merits.items() if merit == top]

    def choose(self, history: Sequence[T], legal: Iterable[T], random: Random) -> T:
        return random.choice(self.best(history, legal))


def _merit(match: tuple[int, int]) -> tuple[int, int]:
    """Lower is better: within one pattern, going on beats starting over."""
    return match[0], -match[1]
