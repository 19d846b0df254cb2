"""The exact centroid of overlapping sets that are scaled by their strengths and joined by maximum.

The range is cut into stretches over which the ratio of any two sets only rises or only falls. There, however
they are scaled, two sets cross at most once: a search finds the place, and running totals give the rest.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from hockey.fuzzy.budget import Budget
from hockey.fuzzy.model import Variable
from hockey.fuzzy.shapes import Line, Numbers, common_grid, slab


class _Piece(NamedTuple):
    """One set over one stretch."""

    slot: int
    ys: list[float]
    totals: list[tuple[float, float]]  # area and moment up to each point


class Envelope:
    def __init__(self, output: Variable, lines: Sequence[Line], budget: Budget) -> None:
        self.output = output
        self.stretches: list[tuple[list[float], list[_Piece]]] = []
        xs, heights = common_grid(lines, budget)
        scaled = [(x - output.low) / (output.high - output.low) for x in xs]
        trends: list[int] | None = None
        before: list[int] = []
        for (x0, left), (x1, right) in pairwise(zip(scaled, heights, strict=True)):
            present = [i for i in range(len(lines)) if left[i] > 0 or right[i] > 0]
            budget.spend(4 + 2 * len(present) + len(present) ** 2 // 4)
            now = _trends(present, left, right)
            if present != before or trends is None or now is None or -1 in map(int.__mul__, trends, now):
                self.stretches.append(([x0], [_Piece(i, [left[i]], [(0.0, 0.0)]) for i in present]))
                before, trends = present, now
            else:
                trends = [old or new for old, new in zip(trends, now, strict=True)]
            points, pieces = self.stretches[-1]
            points.append(x1)
            for slot, ys, totals in pieces:
                area, moment = slab(x0, left[slot], x1, right[slot])
                ys.append(right[slot])
                totals.append((totals[-1][0] + area, totals[-1][1] + moment))
        self.overlapping = any(len(pieces) > 1 for _, pieces in self.stretches)

    def value(self, *levels: float) -> float:
        area = moment = 0.0
        for xs, pieces in self.stretches:
            fired = [(levels[slot], ys, totals) for slot, ys, totals in pieces if levels[slot] > 0]
            if not fired:
                continue
            level, ys, totals = fired[0] if len(fired) == 1 else max(fired, key=lambda f: f[0] * f[1][0])
            # Follow the highest set from left to right, until another overtakes it.
            while rivals := [f for f in fired if f[0] * f[1][-1] > level * ys[-1]]:
                (i, t), rival = min((_crossing(level, ys, f[0], f[1]), f) for f in rivals)
                x = xs[i] + t * (xs[i + 1] - xs[i])
                for sign, (scale, heights, sums) in ((1, (level, ys, totals)), (-1, rival)):
                    part = slab(xs[i], heights[i], x, heights[i] + t * (heights[i + 1] - heights[i]))
                    area += sign * scale * (sums[i][0] + part[0])
                    moment += sign * scale * (sums[i][1] + part[1])
                level, ys, totals = rival
            area += level * totals[-1][0]
            moment += level * totals[-1][1]
        low, high = self.output.low, self.output.high
        return low + (high - low) * (moment / area) if area > 0 else self.output.default


def _trends(present: list[int], left: Numbers, right: Numbers) -> list[int] | None:
    """Whether each pair's ratio rises or falls over a step; None if one is 0/0, and so has no trend."""
    if any(sum(end[i] == 0 for i in present) > 1 for end in (left, right)):
        return None
    products = [(left[i] * right[j], right[i] * left[j]) for i, j in combinations(present, 2)]
    return [(a > b) - (a < b) for a, b in products]


def _crossing(level: float, ys: list[float], other: float, others: list[float]) -> tuple[int, float]:
    """The step, and the fraction of it, at which a set that ends higher gets ahead."""
    last = len(ys) - 1
    i = bisect_left(range(last), True, 1, key=lambda i: other * others[i] > level * ys[i]) - 1
    behind, ahead = level * ys[i] - other * others[i], other * others[i + 1] - level * ys[i + 1]
    return i, behind / (behind + ahead) if behind > 0 else 0.0
