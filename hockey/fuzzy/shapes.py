"""Every membership shape as one kind of thing: straight lines between points."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hockey.errors import InputError
from hockey.fuzzy.budget import Budget

Numbers = tuple[float, ...]


class Shape(NamedTuple):
    matlab: str  # also the name of scikit-fuzzy's function
    parameters: str  # in MATLAB's order
    skfuzzy_order: tuple[int, ...] = ()  # empty for a shape that is straight already


SHAPES = {
    "triangle": Shape("trimf", "left peak right"),
    "trapezoid": Shape("trapmf", "left top_left top_right right"),
    "ramp_up": Shape("linsmf", "left right"),
    "ramp_down": Shape("linzmf", "left right"),
    "gaussian": Shape("gaussmf", "width center", (1, 0)),
    "gaussian2": Shape("gauss2mf", "width left width right", (1, 0, 3, 2)),
    "bell": Shape("gbellmf", "width slope center", (0, 1, 2)),
    "sigmoid": Shape("sigmf", "slope center", (1, 0)),
    "sigmoid_difference": Shape("dsigmf", "slope center slope center", (1, 0, 3, 2)),
    "sigmoid_product": Shape("psigmf", "slope center slope center", (1, 0, 3, 2)),
    "s": Shape("smf", "left right", (0, 1)),
    "z": Shape("zmf", "left right", (0, 1)),
    "pi": Shape("pimf", "left top_left top_right right", (0, 1, 2, 3)),
}
CORNER_HEIGHTS = {
    "triangle": (0.0, 1.0, 0.0),
    "trapezoid": (0.0, 1.0, 1.0, 0.0),
    "ramp_up": (0.0, 1.0),
    "ramp_down": (1.0, 0.0),
}
FORMULAS = ("constant", "linear")  # what a Sugeno output has in place of shapes

NOTHING = 1e-300  # a total strength or area below this has lost its digits, and counts as no rule firing
FAINTEST = 1e-200  # a set no higher than this anywhere in its range lies outside it
NARROWEST = 1e-9  # of a range beside its ends, or of an output set beside its range: less is rounding noise
SPIKE_FOOT = 1e-6  # of the range: room for the tails of a curve that is narrower than NARROWEST

CURVE_STEPS = 1024  # even steps keep the ratios between far tails, on which a barely fired rule depends
CURVE_ERROR = 4e-6  # a step is halved until its middle is this close to the curve


class Line(NamedTuple):
    """A function given by points with rising x; it is level before the first and after the last."""

    xs: Numbers
    ys: Numbers

    def at(self, x: float) -> float:
        xs, ys = self
        i = bisect_right(xs, x)
        if i in (0, len(xs)):
            return ys[max(i - 1, 0)]
        return ys[i - 1] + (ys[i] - ys[i - 1]) * ((x - xs[i - 1]) / (xs[i] - xs[i - 1]))

    def complement(self) -> "Line":
        return Line(self.xs, tuple(1.0 - y for y in self.ys))

    def narrow(self) -> bool:
        """Whether it is, for its height, too narrow to have an area."""
        xs, ys = self
        peak = ys.index(max(ys))
        around = xs[max(peak - 1, 0) : peak + 2]
        if around[-1] - around[0] >= 2 * NARROWEST * (xs[-1] - xs[0]):  # the peak alone has area enough
            return False
        return self.integrals()[0] < NARROWEST * ys[peak]

    def spike(self) -> float | None:
        """Its place, if it is 1 at a single place and 0 elsewhere."""
        if max(self.ys) < 1 or not self.narrow():
            return None
        raised = [x for x, y in zip(*self, strict=True) if y > NARROWEST]
        single = raised[-1] - raised[0] < SPIKE_FOOT * (self.xs[-1] - self.xs[0])
        return self.xs[self.ys.index(1.0)] if single else None

    def integrals(self) -> tuple[float, float]:
        """Area and moment, on an x axis scaled to 0..1."""
        low, span = self.xs[0], self.xs[-1] - self.xs[0]
        points = zip([(x - low) / span for x in self.xs], self.ys, strict=True)
        areas, moments = zip(*(slab(*a, *b) for a, b in pairwise(points)), strict=True)
        return sum(areas), sum(moments)


def slab(x0: float, y0: float, x1: float, y1: float) -> tuple[float, float]:
    """The area under a straight line, and its moment about x = 0."""
    return (x1 - x0) * (y0 + y1) / 2, (x1 - x0) * (y0 * (2 * x0 + x1) + y1 * (x0 + 2 * x1)) / 6


def common_grid(lines: Sequence[Line], budget: Budget) -> tuple[list[float], list[Numbers]]:
    """Every x at which a line bends, and all the lines' heights there."""
    budget.spend(sum(len(line.xs) for line in lines) // 4)
    xs = sorted({x for line in lines for x in line.xs})
    budget.spend(len(xs) * (len(lines) + 2))
    return xs, list(zip(*(map(line.at, xs) for line in lines), strict=True))


def trace(shape: str, numbers: Numbers, low: float, high: float) -> Line:
    """The part of a shape from `low` to `high`."""
    if shape == "points":
        whole = _join(numbers[::2], numbers[1::2])
    else:
        _check(shape, numbers)
        if shape not in CORNER_HEIGHTS:
            return _sample(SHAPES[shape], numbers, low, high)
        whole = _join(numbers, CORNER_HEIGHTS[shape])
    xs = (low, *(x for x in whole.xs if low < x < high), high)
    return Line(xs, tuple(map(whole.at, xs)))


def _check(shape: str, numbers: Numbers) -> None:
    names = SHAPES[shape].parameters.split()
    if len(numbers) != len(names):
        raise InputError(f'"{shape}" takes {len(names)} numbers ({", ".join(names)}), not {len(numbers)}')
    named = list(zip(names, numbers, strict=True))
    if any(name == "width" and number == 0 for name, number in named):
        raise InputError("the width cannot be 0")
    corners = [number for name, number in named if name not in ("width", "slope", "center")]
    if shape != "gaussian2" and corners != sorted(corners):
        raise InputError(f"the corners must run from left to right, not {corners}")


def _join(xs: Numbers, ys: Numbers) -> Line:
    """Join corners. An upright edge gets the least width a float can hold, and its x belongs to the top."""
    if not xs or list(xs) != sorted(xs) or not all(0 <= y <= 1 for y in ys):
        raise InputError("points must run from left to right, with memberships from 0 to 1")
    stacks: dict[float, list[float]] = {}
    for x, y in zip(xs, ys, strict=True):
        stacks.setdefault(x, []).append(y)
    points = {x: max(stack) for x, stack in stacks.items()}
    for x, stack in stacks.items():
        for side, y in ((-math.inf, stack[0]), (math.inf, stack[-1])):
            if y != points[x]:
                points.setdefault(math.nextafter(x, side), y)
    return Line(*zip(*sorted(points.items()), strict=True))


def _sample(shape: Shape, numbers: Numbers, low: float, high: float) -> Line:
    import numpy as np
    from skfuzzy import membership

    def curve(xs: "np.ndarray") -> "np.ndarray":
        function = getattr(membership, shape.matlab)
        given = [numbers[i] for i in shape.skfuzzy_order]
        with np.errstate(all="ignore"):  # steep curves overflow to the right limit
            if shape.matlab == "gauss2mf":  # MATLAB lets the halves overlap, and multiplies them
                left, right = given[:2], given[2:]
                ys = membership.gaussmf(np.minimum(xs, left[0]), *left)
                ys *= membership.gaussmf(np.maximum(xs, right[0]), *right)
            else:
                ys = function(xs, *given)
        # A difference of sigmoids counts by its size, as in fuzzylite. fmin makes 1 of an upright edge's 0/0.
        return np.asarray(np.fmin(abs(ys), 1.0))

    # Starting from the parameters too means that no narrow peak falls between two steps.
    xs = np.union1d(np.linspace(low, high, CURVE_STEPS + 1), np.clip(numbers, low, high))
    found = [(xs, curve(xs))]
    steps = np.array([xs[:-1], found[0][1][:-1], xs[1:], found[0][1][1:]])
    for _ in range(40):  # an upright edge never gets close, but by now it is 1e-15 of the range wide
        x0, y0, x1, y1 = steps
        middles = (x0 + x1) / 2
        heights = curve(middles)
        coarse = (abs(heights - (y0 + y1) / 2) > CURVE_ERROR) & (x0 < middles) & (middles < x1)
        if not coarse.any():
            break
        found.append((middles[coarse], heights[coarse]))
        halves = np.array([[x0, y0, middles, heights], [middles, heights, x1, y1]])
        steps = np.concatenate(halves[:, :, coarse], axis=1)
    xs, ys = np.concatenate(found, axis=1)
    order = xs.argsort()
    return Line(tuple(xs[order].tolist()), tuple(ys[order].tolist()))
