"""Which patterns win more often than the rest, beyond what chance explains?

>>> cases = [({"feint", "jab"}, True)] * 15 + [({"jab"}, True)] * 5 + [({"jab"}, False)] * 40
>>> [(found.pattern, found.wins, found.cases) for found in winning_patterns(cases)]
[('feint', 15, 15)]
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from hockey.mining.significance import adjusted, check_rate, surprise

T = TypeVar("T", bound=Hashable)

NOVELTY = 0.001  # the p at which a pattern adds to a stronger one; strict, since many are compared


@dataclass(frozen=True, slots=True)
class Finding(Generic[T]):
    pattern: T
    wins: int
    cases: int
    overall: float  # the share of all cases that were won
    p: float  # Fisher's exact test, one-sided, against the cases without the pattern
    q: float  # p, adjusted for the number of patterns tried

    @property
    def rate(self) -> float:
        return self.wins / self.cases


def winning_patterns(
    cases: Iterable[tuple[Iterable[T], bool]],
    *,
    false_discovery_rate: float = 0.05,
    least: int = 8,
    keep: int = 10,
) -> list[Finding[T]]:
    """Each case is the patterns that it shows, such as its `ngrams`, and whether it was won.

    Every pattern seen in `least` cases is tested. The surest come first, and one that only restates a
    surer one is left out.
    """
    check_rate(false_discovery_rate)
    holders: dict[T, list[int]] = defaultdict(list)
    outcomes = []
    for index, (patterns, outcome) in enumerate(cases):
        outcomes.append(outcome)
        for pattern in dict.fromkeys(patterns):
            holders[pattern].append(index)
    won = np.array(outcomes, bool)
    tested = [(pattern, np.array(held)) for pattern, held in holders.items() if len(held) >= least]
    if not tested or not won.any():
        return []
    wins = [int(won[held].sum()) for _, held in tested]
    p = surprise(wins, [len(held) for _, held in tested], won.sum(), len(won))
    q = adjusted(p)
    found: list[Finding[T]] = []
    waiting = [
        index for index in np.argsort(p, kind="stable") if q[index] <= false_discovery_rate and p[index] < 1
    ]
    while waiting and len(found) < keep:
        best = waiting.pop(0)
        pattern, held = tested[best]
        found.append(
            Finding(pattern, wins[best], len(held), float(won.mean()), float(p[best]), float(q[best]))
        )
        novel = _adds_to(held, [tested[index][1] for index in waiting], won)
        waiting = [index for index, adds in zip(waiting, novel, strict=True) if adds]
    return found


def _adds_to(known: NDArray[np.int_], others: list[NDArray[np.int_]], won: NDArray[np.bool_]) -> list[bool]:
    """Whether each other pattern still wins more among the cases with the known one, or those without."""
    group = won.astype(int)  # 0 and 1: lost and won without the known pattern; 2 and 3: with it
    group[known] += 2
    totals = np.bincount(group, minlength=4).reshape(2, 2)
    counts = np.array([np.bincount(group[held], minlength=4) for held in others]).reshape(-1, 2, 2)
    p = surprise(counts[:, :, 1], counts.sum(2), totals[:, 1], totals.sum(1))
    return [bool(adds) for adds in p.min(1) <= NOVELTY]
