"""The exact centroid of overlapping sets that are scaled by their strengths and joined by maximum.

The range is cut into stretches over which the ratio of any two sets only rises or only falls. There, however
they are scaled, two sets cross at most once: a search finds the place, and running totals give the rest.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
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
        self.low, self.span, self.fallback = output.low, output.high - output.low, output.default
        stretches: list[tuple[list[float], list[_Piece]]] = []
        xs, heights = common_grid(lines, budget)
        scaled = [(x - output.low) / (output.high - output.low) for x in xs]
        trends: list[int] | None = None
        before: list[int] = []
        for (x0, left), (x1, right) in pairwise(zip(scaled, heights, strict=True)):
            present = [i for i in range(len(lines)) if left[i] > 0 or right[i] > 0]
            budget.spend(4 + 2 * len(present) + len(present) ** 2 // 4)
            now = _trends(present, left, right)
            if present != before or trends is None or now is None or -1 in map(int.__mul__, trends, now):
                stretches.append(([x0], [_Piece(i, [left[i]], [(0.0, 0.0)]) for i in present]))
                before, trends = present, now
            else:
                trends = [old or new for old, new in zip(trends, now, strict=True)]
            points, pieces = stretches[-1]
            points.append(x1)
            for slot, ys, totals in pieces:
                area, moment = slab(x0, left[slot], x1, right[slot])
                ys.append(right[slot])
                totals.append((totals[-1][0] + area, totals[-1][1] + moment))
        self.overlapping = any(len(pieces) > 1 for _, pieces in stretches)

        # Laid out flat, so that the methods below are plain enough to translate into other languages.
        self.stretch_count = len(stretches)
        self.first_pieces = [0, *accumulate(len(pieces) for _, pieces in stretches)]
        every = [piece for _, pieces in stretches for piece in pieces]
        self.slots = [piece.slot for piece in every]
        self.first_points = [0, *accumulate(len(piece.ys) for piece in every)]
        self.xs = [x for points, pieces in stretches for _ in pieces for x in points]
        self.ys = [y for piece in every for y in piece.ys]
        self.areas = [area for piece in every for area, _ in piece.totals]
        self.moments = [moment for piece in every for _, moment in piece.totals]

    def centroid(self, *levels: float) -> float:
        """In each stretch, follows the highest of the scaled sets from left to right."""
        area = moment = 0.0
        for stretch in range(self.stretch_count):
            first, end = self.first_pieces[stretch], self.first_pieces[stretch + 1]
            top, level, fired = first, 0.0, 0
            for piece in range(first, end):
                scale = levels[self.slots[piece]]
                if scale > 0.0:
                    fired += 1
                    height = scale * self.ys[self.first_points[piece]]
                    if fired == 1 or height > level * self.ys[self.first_points[top]]:
                        top, level = piece, scale
            contested = fired > 1
            while contested:
                # Of the sets that end higher, find the first to overtake this one.
                height = level * self.ys[self.first_points[top + 1] - 1]
                rival, its_level, soonest = top, level, 0.0
                for piece in range(first, end):
                    scale = levels[self.slots[piece]]
                    if scale * self.ys[self.first_points[piece + 1] - 1] > height:
                        place = self._crossing(top, level, piece, scale)
                        if rival == top or place < soonest:
                            rival, its_level, soonest = piece, scale, place
                contested = rival != top
                if contested:
                    area += level * self._area(top, soonest) - its_level * self._area(rival, soonest)
                    moment += level * self._moment(top, soonest) - its_level * self._moment(rival, soonest)
                    top, level = rival, its_level
            if fired > 0:
                last = self.first_points[top + 1] - 1
                area += level * self.areas[last]
                moment += level * self.moments[last]
        return self.low + self.span * (moment / area) if area > 0.0 else self.fallback

    def _crossing(self, piece: int, level: float, rival: int, scale: float) -> float:
        """The place, in steps from the start of the stretch, at which a rival that ends higher gets ahead."""
        ours, theirs = self.first_points[piece], self.first_points[rival]
        low, high = 0, self.first_points[piece + 1] - 1 - ours
        while high - low > 1:
            middle = (low + high) >> 1
            if scale * self.ys[theirs + middle] > level * self.ys[ours + middle]:
                high = middle
            else:
                low = middle
        behind = level * self.ys[ours + low] - scale * self.ys[theirs + low]
        ahead = scale * self.ys[theirs + high] - level * self.ys[ours + high]
        return low + (behind / (behind + ahead) if behind > 0.0 else 0.0)

    def _area(self, piece: int, place: float) -> float:
        """Under a piece, up to a place."""
        i, t = self.first_points[piece] + int(place), place - int(place)
        if t == 0.0:
            return self.areas[i]
        y = self.ys[i]
        return self.areas[i] + t * (self.xs[i + 1] - self.xs[i]) * (y + t * (self.ys[i + 1] - y) / 2)

    def _moment(self, piece: int, place: float) -> float:
        i, t = self.first_points[piece] + int(place), place - int(place)
        if t == 0.0:
            return self.moments[i]
        x, y = self.xs[i], self.ys[i]
        run, rise = t * (self.xs[i + 1] - x), t * (self.ys[i + 1] - y)
        return self.moments[i] + run * (x * (y + rise / 2) + run * (y / 2 + rise / 3))


def _trends(present: list[int], left: Numbers, right: Numbers) -> list[int] | None:
    """Whether each pair's ratio rises or falls over a step; None if one is 0/0, and so has no trend."""
    if any(sum(end[i] == 0 for i in present) > 1 for end in (left, right)):
        return None
    products = [(left[i] * right[j], right[i] * left[j]) for i, j in combinations(present, 2)]
    return [(a > b) - (a < b) for a, b in products]
