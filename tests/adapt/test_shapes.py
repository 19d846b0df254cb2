"""Shapes hold what school geometry says, and their outlines enclose the same points."""

from math import pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.adapt import Arc, Circle, Polygon, Rectangle, Zones
from hockey.errors import InputError

L_SHAPE = [(0, 0), (4, 0), (4, 1), (1, 1), (1, 3), (0, 3)]
GRID = [(x / 10 + 0.053, y / 10 + 0.047) for x in range(-50, 50) for y in range(-50, 50)]


@pytest.mark.parametrize(
    ("shape", "area", "inside", "outside"),
    [
        (Rectangle(-1, 0, 3, 2), 8, (2, 1), (1, -1)),
        (Circle(1, -1, 2), 4 * pi, (2, -2), (-1, 1)),
        (Arc(0, 0, 2, 4), 12 * pi, (0, -3), (1, 1)),
        (Arc(0, 1, 0, 3, -35, 55), 9 * pi / 4, (2, 0), (-2, 1)),
        (Arc(0, 0, 1, 4, 170, 440), 15 * pi * 3 / 4, (2, 2), (-2, 2)),
        (Polygon(L_SHAPE), 6, (0.5, 2), (2, 2)),
        (Polygon(L_SHAPE[::-1]), 6, (3, 0.5), (-1, 1)),
    ],
)
def test_a_shape_and_its_outline_have_the_right_area(shape, area, inside, outside):
    for holds in shape, Polygon(shape.outline()):
        assert (holds(*inside), holds(*outside)) == (True, False)
        assert sum(holds(*point) for point in GRID) / 100 == pytest.approx(area, rel=0.02)


@given(st.floats(0.01, 0.99))
def test_a_point_on_a_shared_edge_is_in_exactly_one_polygon(along):
    below, above = Polygon([(0.1, 0.2), (7, 0.2), (7, 3.3)]), Polygon([(0.1, 0.2), (7, 3.3), (0.1, 3.3)])
    point = 0.1 + 6.9 * along, 0.2 + 3.1 * along
    assert below(*point) != above(*point)


def test_the_first_zone_counts_and_any_function_is_a_shape():
    zones = Zones({"spot": Circle(0, 0, 1), "left": lambda x, y: x < 0})
    assert [zones.at(x, 0) for x in (-0.5, -5, 5)] == ["spot", "left", None]


@pytest.mark.parametrize(
    ("shape", "arguments", "cause"),
    [
        (Rectangle, (5, 0, 1, 1), "left must be less than right"),
        (Circle, (0, 0, float("nan")), "radius"),
        (Arc, (0, 0, 5, 2), "less than outer"),
        (Arc, (0, 0, 1, 2, 330, 30), "-30 to 30"),
        (Polygon, ([(0, 0), (1, 1)],), "three corners"),
        (Polygon, ([0, 0, 5, 0, 5, 5],), "each as"),
    ],
)
def test_a_shape_that_could_hold_nothing_is_refused(shape, arguments, cause):
    with pytest.raises(InputError, match=cause):
        shape(*arguments)


@pytest.mark.parametrize("shape", [(0, 0, 5, 5), "paint", Rectangle, lambda point: True])
def test_a_zone_that_is_no_shape_is_named(shape):
    with pytest.raises(InputError, match=r'Zones: "b": .* such as Rectangle'):
        Zones({"a": Circle(9, 9, 1), "b": shape}).at(1, 1)
