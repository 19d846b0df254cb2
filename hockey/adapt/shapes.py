"""Zones of any shape. A shape is a function that says whether it holds (x, y); those here can be drawn too."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from math import atan2, ceil, cos, degrees, hypot, radians, sin
from typing import TypeVar

from hockey.errors import InputError

Point = tuple[float, float]
Shape = Callable[[float, float], bool]
Name = TypeVar("Name", str, int)
_OUTLINE_STEP = 5.0  # degrees between the points of a curve: within 0.1% of its radius


class Zones(dict[Name, Shape]):
    """Shapes by name. Where they overlap the first counts, so a later one may be "all the rest"."""

    def at(self, x: float, y: float) -> Name | None:
        for name, holds in self.items():
            try:
                if holds(x, y):
                    return name
            except TypeError as error:
                raise InputError(
                    f'Zones: "{name}": cannot ask {holds!r:.80} about ({x!r}, {y!r}): {error}. '
                    "A zone is a shape, such as Rectangle(0, 0, 5, 5), or a function of x and y"
                ) from error
        return None


@dataclass(frozen=True, slots=True)
class Rectangle:
    left: float
    bottom: float
    right: float
    top: float

    def __post_init__(self) -> None:
        if not (self.left < self.right and self.bottom < self.top):
            raise InputError(f"{self}: left must be less than right, and bottom less than top")

    def __call__(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def outline(self) -> list[Point]:
        left, bottom, right, top = self.left, self.bottom, self.right, self.top
        return [(left, bottom), (right, bottom), (right, top), (left, top)]


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float

    def __post_init__(self) -> None:
        if not self.radius > 0:
            raise InputError(f"{self}: the radius must be above 0")

    def __call__(self, x: float, y: float) -> bool:
        return hypot(x - self.x, y - self.y) <= self.radius

    def outline(self) -> list[Point]:
        return _curve(self.x, self.y, self.radius, 0, 360)[:-1]


@dataclass(frozen=True, slots=True)
class Arc:
    """The part of a ring from `start` counterclockwise to `end`, in degrees from +x. With `inner` 0, a slice."""

    x: float
    y: float
    inner: float
    outer: float
    start: float = 0.0
    end: float = 360.0

    def __post_init__(self) -> None:
        if not 0 <= self.inner < self.outer:
            raise InputError(f"{self}: inner must be at least 0, and less than outer")
        if not 0 < self.end - self.start <= 360:
            raise InputError(f"{self}: end must be above start, by at most 360; across +x, write -30 to 30")

    def __call__(self, x: float, y: float) -> bool:
        dx, dy = x - self.x, y - self.y
        turn = (degrees(atan2(dy, dx)) - self.start) % 360
        return self.inner <= hypot(dx, dy) <= self.outer and turn <= self.end - self.start

    def outline(self) -> list[Point]:
        outside = _curve(self.x, self.y, self.outer, self.start, self.end)
        if not self.inner:
            return [*outside, (self.x, self.y)]
        return outside + _curve(self.x, self.y, self.inner, self.end, self.start)


@dataclass(frozen=True, slots=True)
class Polygon:
    """Convex or not, with its corners in either order. A point on an edge shared by two is in one of them."""

    corners: Sequence[Point]

    def __post_init__(self) -> None:
        are_pairs = all(isinstance(each, Sized) and len(each) == 2 for each in self.corners)
        if len(self.corners) < 3 or not are_pairs:
            raise InputError(f"{self}: give at least three corners, each as (x, y)")

    def __call__(self, x: float, y: float) -> bool:
        """A ray from a point inside crosses the edges an odd number of times."""
        inside, previous = False, self.corners[-1]
        for corner in self.corners:
            # Lower end first, so that two neighbors round their shared edge alike.
            (x0, y0), (x1, y1) = (previous, corner) if previous[1] < corner[1] else (corner, previous)
            if y0 <= y < y1 and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0):
                inside = not inside
            previous = corner
        return inside

    def outline(self) -> list[Point]:
        return list(self.corners)


def _curve(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    steps = ceil(abs(end - start) / _OUTLINE_STEP)
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
