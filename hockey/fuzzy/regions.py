"""Tables that give the exact centroid of clipped, overlapping sets in a few multiplications.

Draw all of an output's sets on one chart. Their outlines cut it into regions, each under one particular
group of sets, as in a Venn diagram. Clipping each set at its strength and taking the maximum fills every
region up to the greatest strength in its group, like water in a vessel. The area and moment below a water
level are piecewise polynomials in that level, so they are worked out once, here.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from hockey.fuzzy.budget import Budget
from hockey.fuzzy.shapes import Line, Numbers, common_grid

Point = tuple[float, float]
Group = tuple[int, ...]

THINNING_ERROR = 1e-6  # of the whole area; less than that of sampling the curve in the first place
STEPS_A_REGION = 400  # more than it takes to build: past 10,000 regions, drawing the outline is quicker


class Piecewise(NamedTuple):
    """Rows of (start, length, *coefficients) for a polynomial in t = (x - start) / length."""

    rows: list[Numbers]

    @property
    def breaks(self) -> list[float]:
        return [row[0] for row in self.rows[1:]]


def fill_tables(lines: Sequence[Line], budget: Budget) -> dict[Group, Piecewise]:
    """For each region, its area (3 coefficients) and moment (4) by level, on an x axis scaled to 0..1."""
    # A piece of a region is an upper and a lower chain of points over the same stretch of x.
    pieces: dict[Group, list[tuple[list[Point], list[Point]]]] = defaultdict(list)
    for (x0, left), (x1, right) in pairwise(_uncrossed(lines, budget)):
        present = [i for i in range(len(lines)) if left[i] > 0 or right[i] > 0]
        present.sort(key=lambda i: -left[i] - right[i])
        budget.spend(len(lines) // 4 + len(present) * (2 + len(present) // 16))
        for depth, top in enumerate(present, 1):
            floor = (left[present[depth]], right[present[depth]]) if depth < len(present) else (0.0, 0.0)
            if floor == (left[top], right[top]):
                continue
            chains = pieces[tuple(sorted(present[:depth]))]
            if not chains or chains[-1][0][-1] != (x0, left[top]) or chains[-1][1][-1] != (x0, floor[0]):
                chains.append(([(x0, left[top])], [(x0, floor[0])]))
            chains[-1][0].append((x1, right[top]))
            chains[-1][1].append((x1, floor[1]))
    return {
        group: _fill([upper + lower[::-1] + upper[:1] for upper, lower in chains], budget)
        for group, chains in sorted(pieces.items(), key=lambda item: (len(item[0]), item[0]))
    }


def _uncrossed(lines: Sequence[Line], budget: Budget) -> Iterator[tuple[float, Numbers]]:
    """Scaled x and every line's height, at enough places that no two lines cross between them."""
    xs, heights = common_grid(lines, budget)
    scaled = [(x - xs[0]) / (xs[-1] - xs[0]) for x in xs]
    for (x0, left), (x1, right) in pairwise(zip(scaled, heights, strict=True)):
        yield x0, left
        ends = sorted(pair for pair in zip(left, right, strict=True) if pair != (0.0, 0.0))
        if any(a[1] > b[1] for a, b in pairwise(ends)):
            budget.spend(len(ends) ** 2 // 16)
            crossing = [(b0 - a0, a1 - b1) for (a0, a1), (b0, b1) in combinations(ends, 2) if a1 > b1]
            for t in sorted({before / (before + after) for before, after in crossing}):
                yield x0 + t * (x1 - x0), tuple(a + t * (b - a) for a, b in zip(left, right, strict=True))
    yield 1.0, heights[-1]


def _fill(polygons: list[list[Point]], budget: Budget) -> Piecewise:
    """Integrate clockwise polygons by bands of height: falling edges add, and rising ones subtract."""
    levels = sorted({0.0} | {y for polygon in polygons for _, y in polygon})
    budget.spend(STEPS_A_REGION + 2 * len(levels))
    index = {level: i for i, level in enumerate(levels)}
    bands = [[0.0] * 5 for _ in levels[1:]]
    for polygon in polygons:
        for start, end in pairwise(polygon):
            sign, (x0, y0), (x1, y1) = (1, end, start) if start[1] > end[1] else (-1, start, end)
            budget.spend(1 + index[y1] - index[y0])
            x = x0
            for i in range(index[y0], index[y1]):
                step = x0 + (x1 - x0) * ((levels[i + 1] - y0) / (y1 - y0)) - x
                band = bands[i]
                band[0] += sign * x
                band[1] += sign * step / 2
                band[2] += sign * x * x / 2
                band[3] += sign * x * step / 2
                band[4] += sign * step * step / 6
                x += step
    rows: list[Numbers] = []
    area = moment = 0.0
    for (low, high), band in zip(pairwise(levels), bands, strict=True):
        a1, a2, m1, m2, m3 = (value * (high - low) for value in band)
        rows.append((low, high - low, area, a1, a2, moment, m1, m2, m3))
        area, moment = area + a1 + a2, moment + m1 + m2 + m3
    if levels[-1] < 1 or len(rows) > 1:  # a single row needs no search, so it is worth keeping single
        rows.append((levels[-1], 1.0, area, 0.0, 0.0, moment, 0.0, 0.0, 0.0))
    return Piecewise(rows)


def filled(table: Piecewise, level: float) -> Point:
    """A region's area and moment up to a level."""
    row = bisect_right(table.rows, (level, math.inf), lo=1) - 1
    start, length, a0, a1, a2, m0, m1, m2, m3 = table.rows[row]
    t = (level - start) / length
    return a0 + t * (a1 + t * a2), m0 + t * (m1 + t * (m2 + t * m3))


def thin(table: Piecewise, least_area: float, budget: Budget) -> Piecewise:
    """Merge the thousands of rows of a sampled curve into few enough to stay in the processor's cache.

    `least_area` is that of the smallest set; times a level, it is the least that the whole shape can have.
    """
    rows = table.rows

    def merged(first: int, end: int) -> list[Numbers]:
        budget.spend(10)
        start, length = rows[first][0], rows[end][0] - rows[first][0]
        ends = zip(*(filled(table, start + t * length) for t in (0.0, 0.5, 1.0)), strict=True)
        area, moment = parabolas = [(a, 4 * b - 3 * a - c, 2 * (a + c) - 4 * b) for a, b, c in ends]
        for t in (0.2, 0.8, 0.05, 0.95, 0.35, 0.65):
            level = start + t * length
            for (a, b, c), value in zip(parabolas, filled(table, level), strict=True):
                if abs(a + t * (b + t * c) - value) > THINNING_ERROR * level * least_area:
                    middle = (first + end) // 2
                    return merged(first, middle) + merged(middle, end) if middle > first else [rows[first]]
        return [(start, length, *area, *moment, 0.0)]

    return Piecewise(merged(0, len(rows) - 1) + rows[-1:]) if len(rows) > 1 else table
