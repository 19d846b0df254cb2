"""Find the patterns that gave a player away, and leave out those that chance would explain."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hockey.mining.significance import log_binomial_tail

FALSE_ALARMS = 0.1  # at most this share of random players is shown a pattern
MOST_TELLS = 4
LONGEST_CYCLE = 6
OVERLAP = 0.7  # a pattern is left out if stronger ones account for this share of its rounds


@dataclass(frozen=True, slots=True)
class Tell:
    habit: str  # such as "After left, chose right"
    times: int
    out_of: int
    chance: float  # the share that random play would give

    @property
    def sentence(self) -> str:
        return f"{self.habit}: {self.times} of {self.out_of} times (chance: {self.chance:.0%})."


def find(
    choices: Sequence[str], own: Sequence[str], other: Sequence[str], results: Sequence[int]
) -> list[Tell]:
    """The strongest habits in `own` picks. A result is positive for a round won and negative for one lost."""
    size = len(choices)
    rounds: dict[str, int] = defaultdict(int)  # by situation
    hits: dict[tuple[str, str, float], set[int]] = defaultdict(set)
    for index, pick in enumerate(own):
        for situation in _situations(own, other, index):
            rounds[situation] += 1
            hits[f"{situation}chose {pick}", situation, 1 / size].add(index)
        for length in range(2, min(index, LONGEST_CYCLE) + 1):
            rounds[f"cycle {length}"] += 1
            if pick == own[index - length]:
                hits[f"repeated the pick of {length} rounds before", f"cycle {length}", 1 / size].add(index)
        if not index:
            continue
        step = (choices.index(pick) - choices.index(own[index - 1])) % size
        responses = [("switched", 1 - 1 / size) if step else ("repeated the last pick", 1 / size)]
        if size > 2 and step in (1, size - 1):
            responses.append((f"took the {'next' if step == 1 else 'previous'} choice in the list", 1 / size))
        if pick == other[index - 1]:
            responses.append(("copied the other side's last pick", 1 / size))
        result = "a win" if results[index - 1] > 0 else "a loss" if results[index - 1] else "a draw"
        for situation, words in [("any round", ""), (result, f"after {result}, ")]:
            rounds[situation] += 1
            for response, chance in responses:
                hits[words + response, situation, chance].add(index)

    # Any situation could have shown any response, and each is one more chance of a fluke (Bonferroni).
    threshold = math.log(FALSE_ALARMS / (len(rounds) * size or 1))
    ranked = sorted((log_binomial_tail(len(hits[key]), rounds[key[1]], key[2]), key) for key in hits)
    tells: list[Tell] = []
    explained: set[int] = set()
    for log_p, (habit, situation, chance) in ranked:
        found = hits[habit, situation, chance]
        if log_p < threshold and len(found & explained) < OVERLAP * len(found):
            tells.append(Tell(habit[0].upper() + habit[1:], len(found), rounds[situation], chance))
            explained |= found
    return tells[:MOST_TELLS]


def _situations(own: Sequence[str], other: Sequence[str], index: int) -> Iterator[str]:
    yield ""
    for depth in range(1, min(index, 3) + 1):
        yield f"after {' then '.join(own[index - depth : index])}, "
    if index:
        yield f"after the other side's {other[index - 1]}, "
