"""Build an output's whole shape: for drawing, and for the methods that have no closed form."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hockey.fuzzy.model import Definition, Variable
from hockey.fuzzy.shapes import Line

Array = NDArray[np.float64]

PROBOR_STEPS = 1024  # "probor" bends straight lines into curves, which are then sampled
MAX_NODES = 4  # Gauss nodes a step: exact for six overlapping rules; for more, the short steps suffice
PLATEAU = 1 - 1e-12  # heights this close to the greatest are equal to it but for rounding


class Outline:
    """The union of an output's `lines`, each clipped or scaled to its level."""

    def __init__(self, system: Definition, output: Variable, lines: Sequence[Line]) -> None:
        self.system, self.output = system, output
        arrays = {id(line): line for line in lines}  # many rules may share a long line
        shared = {key: np.array(line) for key, line in arrays.items()}
        self.lines = [shared[id(line)] for line in lines]
        steps = PROBOR_STEPS if system.aggregation == "probor" else 1
        grids = [np.linspace(output.low, output.high, steps + 1), *(xs for xs, _ in shared.values())]
        self.grid = np.unique(np.concatenate(grids))

    def points(self, *levels: float) -> tuple[Array, Array]:
        fired = self._fired(levels)
        xs = self._bends(fired)
        return xs, self._heights(fired, xs)

    def value(self, *levels: float) -> float:
        fired = self._fired(levels)
        if not fired:
            return self.output.default
        xs = self._bends(fired)
        if self.system.defuzzifier != "centroid":
            return _defuzzify(xs, self._heights(fired, xs), self.system.defuzzifier, self.output.default)
        # Between bends the shape is a polynomial, which Gauss's rule integrates exactly.
        degree = len(fired) if self.system.aggregation == "probor" else 1
        nodes, weights = _gauss(min(degree // 2 + 2, MAX_NODES))
        widths = np.diff(xs)[:, None]
        places = (xs[:-1, None] + widths * nodes).ravel()
        mass = self._heights(fired, places) * (widths * weights).ravel()
        area = mass.sum()
        return float((mass * places).sum() / area) if area > 0 else self.output.default

    def _fired(self, levels: Sequence[float]) -> list[tuple[Array, float]]:
        return [(line, level) for line, level in zip(self.lines, levels, strict=True) if level > 0]

    def _implied(self, line: Array, level: float, xs: Array) -> Array:
        heights: Array = np.interp(xs, line[0], line[1]).clip(0, 1)  # the steepest slopes overflow
        return np.minimum(heights, level) if self.system.implication == "min" else heights * level

    def _heights(self, fired: list[tuple[Array, float]], xs: Array) -> Array:
        total = np.zeros(len(xs))
        for line, level in fired:
            ys = self._implied(line, level, xs)
            if self.system.aggregation == "max":
                total = np.maximum(total, ys)
            else:
                total += ys if self.system.aggregation == "sum" else ys - ys * total
        return total

    def _bends(self, fired: list[tuple[Array, float]]) -> Array:
        """The sets' corners, the places where they are clipped, and those where one overtakes another."""
        xs = self.grid
        if self.system.implication == "min":
            cuts = [_zeros(x[:-1], x[1:], y[:-1] - level, y[1:] - level) for (x, y), level in fired]
            xs = np.unique(np.concatenate([xs, *cuts]))
        for _ in range(len(fired) - 1 if self.system.aggregation == "max" else 0):
            ys = np.array([self._implied(line, level, xs) for line, level in fired])
            top = ys.argmax(axis=0)
            i = np.flatnonzero(top[:-1] != top[1:])
            old, new = top[i], top[i + 1]
            cut = _zeros(xs[i], xs[i + 1], ys[old, i] - ys[new, i], ys[old, i + 1] - ys[new, i + 1])
            before, xs = len(xs), np.union1d(xs, cut)
            if len(xs) == before:
                break
        return xs


def _zeros(x0: Array, x1: Array, y0: Array, y1: Array) -> Array:
    """Where those of some line segments that change sign are zero."""
    i = np.flatnonzero(np.sign(y0) * np.sign(y1) < 0)
    return x0[i] + (x1[i] - x0[i]) * (y0[i] / (y0[i] - y1[i]))


@cache
def _gauss(count: int) -> tuple[Array, Array]:
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (nodes + 1) / 2, weights / 2


def _defuzzify(xs: Array, ys: Array, method: str, default: float) -> float:
    """scikit-fuzzy's defuzzifiers, given a shape in the form that each gets right."""
    from skfuzzy import defuzz

    if not ys.max() > 0:
        return default
    ys = ys / ys.max()
    if method == "bisector":
        # It loses its running total after a stretch of zeros, and divides by slopes that are only noise.
        ys = ys.round(9) + 1e-9
        with np.errstate(invalid="ignore"):
            middle = float(defuzz(xs, ys, method))
        if np.isnan(middle):  # the halves meet where the shape touches zero
            areas = np.cumsum(np.diff(xs) * (ys[:-1] + ys[1:]))
            middle = float(xs[1 + abs(areas - areas[-1] / 2).argmin()])
        return middle
    top = ys >= PLATEAU
    flats = np.diff(xs) * (top[:-1] & top[1:])
    if method == "mom" and flats.sum() > 1e-9 * (xs[-1] - xs[0]):
        # Its mean is of points, which is right only if they are evenly spaced.
        return float(np.average((xs[:-1] + xs[1:]) / 2, weights=flats))
    if method == "mom":
        top[1:] &= flats == 0  # count each peak once
    return float(defuzz(xs, top.astype(float), method))
