"""The engine against numerical integration and hand calculations."""

import math
from fractions import Fraction

import numpy as np
import pytest

from hockey import fuzzy
from hockey.errors import InputError
from hockey.fuzzy import engine

METHODS = [(i, a) for i in ("min", "prod") for a in ("max", "sum", "probor")]


@pytest.mark.parametrize(("implication", "aggregation"), METHODS)
def test_random_straight_systems_agree_with_integration(random_system, implication, aggregation):
    for seed in range(30):
        case = random_system(seed, implication=implication, aggregation=aggregation)
        points = case.points(2)
        expected = np.array([case.integrate(point) for point in points])
        one_by_one = np.array([np.atleast_1d(case.system(*point)) for point in points])
        assert one_by_one == pytest.approx(expected, abs=1e-6, rel=0), seed
        assert np.array_equal(np.atleast_2d(case.system(*np.transpose(points))).T, one_by_one), seed


@pytest.mark.parametrize(("implication", "aggregation"), METHODS)
def test_random_curved_systems_agree_with_integration(random_system, implication, aggregation):
    for seed in range(3):
        case = random_system(seed, ("gaussian", "triangle"), implication=implication, aggregation=aggregation)
        span = max(each.high - each.low for each in case.system.outputs)
        for point in case.points(2):
            assert np.atleast_1d(case.system(*point)) == pytest.approx(case.integrate(point), abs=1e-5 * span)


@pytest.mark.parametrize(("implication", "aggregation"), METHODS)
def test_explanations_match_the_definition(random_system, implication, aggregation):
    for seed in range(15):
        case = random_system(seed, implication=implication, aggregation=aggregation)
        [point] = case.points(1)
        why = case.system.explain(*point)
        assert why["value"] == case.system(*point)
        assert [rule["strength"] for rule in why["rules"]] == pytest.approx(case.strengths(point))
        xs, ys, _ = case.shape(point, 50)
        assert np.interp(xs, *np.transpose(why["outputs"][0]["shape"])) == pytest.approx(ys, abs=1e-3)


@pytest.mark.parametrize("implication", ["min", "prod"])
def test_a_system_too_intricate_for_tables_gives_the_same(random_system, monkeypatch, implication):
    tabulated = [random_system(seed, implication=implication) for seed in range(25)]
    monkeypatch.setattr(engine, "TABLE_STEPS", 0)
    for case in tabulated:
        points = np.transpose(case.points(4))
        untabulated = fuzzy.from_dict(case.system.to_dict())
        assert np.array(untabulated(*points)) == pytest.approx(np.array(case.system(*points)), abs=1e-10)


def test_hundreds_of_crossing_sets(small):
    sets = [{"name": f"s{i}", "triangle": [0, 12 * i / 255, 12]} for i in range(256)]
    small["outputs"][0]["sets"] = sets
    small["rules"] = [f"if x is low then y is s{i}" for i in range(256)]
    assert fuzzy.from_dict(small)(3.0) == pytest.approx(6)  # by symmetry


@pytest.mark.parametrize(
    ("method", "x", "expected"),
    [
        ("som", 2.5, 1.5),
        ("lom", 2.5, 2.5),
        ("mom", 2.5, 2),
        ("mom", 10, 9),
        ("mom", 5, (2 * 2 + 3 * 9) / 5),  # plateaus 2 and 3 wide
        ("bisector", 10, 9),
        ("bisector", 5, 7.5),  # areas 1.5 and 2.25; the second's slope holds the other 0.375
        ("bisector", 7.5, 8.25 + (1.84375 - 0.875 - 0.84375) / 0.75),
    ],
)
def test_rarer_defuzzifiers_by_hand(small, method, x, expected):
    assert fuzzy.from_dict(small | {"defuzzifier": method})(x) == pytest.approx(expected, abs=1e-6)


def test_bisector_halves_the_area(random_system):
    for seed in range(40):
        case = random_system(seed, defuzzifier="bisector")
        [point] = case.points(1)
        xs, _, mass = case.shape(point, 2000)
        middle = np.atleast_1d(case.system(*point))[0]
        assert mass[xs < middle].sum() == pytest.approx(mass.sum() / 2, rel=5e-3), seed


@pytest.mark.parametrize("foot", np.linspace(1, 6, 21).tolist())
def test_bisector_between_touching_equal_sets(small, foot):
    small["outputs"][0]["sets"] = [
        {"name": "small", "triangle": [0, foot / 2, foot]},
        {"name": "big", "triangle": [foot, 1.5 * foot, 2 * foot]},
    ]
    assert fuzzy.from_dict(small | {"defuzzifier": "bisector"})(5) == pytest.approx(foot, abs=1e-3)


@pytest.mark.parametrize(("method", "expected"), [("weighted_average", 4.25 / 0.875), ("weighted_sum", 4.25)])
def test_sugeno_by_hand(small, method, expected):
    small["outputs"][0]["sets"] = [{"name": "small", "constant": 4}, {"name": "big", "linear": [2, 5]}]
    small["rules"][1] += " with 0.5"
    system = fuzzy.from_dict(small | {"defuzzifier": method})
    assert system(2.5) == system([2.5])[0] == pytest.approx(expected)
    assert system.explain(2.5)["outputs"][0]["shape"] == [(4, 0.75), (10, 0.125)]


@pytest.mark.parametrize(
    ("shape", "numbers", "x", "expected"),
    [
        ("gaussian", [2, 5], 7, math.exp(-0.5)),
        ("gaussian", [1e-4, 5.0123], 5.0124, math.exp(-0.5)),
        ("gaussian2", [1, 3, 2, 6], 8, math.exp(-0.5)),
        ("gaussian2", [1, 6, 2, 3], 5, math.exp(-1)),
        ("bell", [2, 3, 5], 8, 1 / (1 + 1.5**6)),
        ("sigmoid", [2, 4], 5, 1 / (1 + math.exp(-2))),
        ("sigmoid_difference", [5, 2, 1, 7], 7, 0.5),
        ("sigmoid_product", [2, 3, -1, 3], 3, 0.25),
        ("s", [2, 6], 3, 0.125),
        ("s", [2, 2], 2.001, 1),
        ("z", [2, 6], 3, 0.875),
        ("pi", [1, 3, 5, 9], 8, 0.125),
        ("trapezoid", [2, 2, 6, 6], 2, 1),
        ("trapezoid", [2, 2, 6, 6], 6, 1),
        ("trapezoid", [2, 2, 6, 6], math.nextafter(6, 7), 0),
        ("triangle", [4, 4, 4], 4, 1),
        ("points", [[2, 0.5], [4, 1]], 1, 0.5),
    ],
)
def test_shapes(small, shape, numbers, x, expected):
    small["inputs"][0]["sets"][0] = {"name": "low", shape: numbers}
    why = fuzzy.from_dict(small).explain(x)
    assert why["inputs"][0]["memberships"]["low"] == pytest.approx(expected, abs=1e-5)


def test_far_tails_keep_their_ratio(small):
    small["inputs"][0]["sets"] = [
        {"name": "low", "gaussian": [0.5, 0]},
        {"name": "high", "gaussian": [0.5, 10]},
    ]
    small["outputs"][0]["sets"] = [{"name": "small", "constant": 0}, {"name": "big", "constant": 1}]
    assert fuzzy.from_dict(small)(5.025) == pytest.approx(1 / (1 + math.exp(-1)), abs=1e-3)


def test_an_output_that_no_rule_mentions_takes_its_default(small):
    small["outputs"].append(small["outputs"][0] | {"name": "z", "default": 7})
    system = fuzzy.from_dict(small)
    assert system(0) == pytest.approx((2, 7))
    assert system([0, 10])[1].tolist() == [7, 7]


def test_inputs_are_clamped(paper):
    assert paper(7.0, -math.inf) == paper(10**400, -3) == paper([math.inf], [-1])[0] == paper(1.0, 0.0)


def test_any_kind_of_number_by_position_or_name(paper):
    expected = paper(0.75, 0.25)
    for result in (
        paper(np.float32(0.75), Fraction(1, 4)),
        paper(np.array(0.75), np.float64(0.25)),
        paper(0.75, heat=0.25),
        paper(heat=0.25, distance=0.75),
    ):
        assert type(result) is float
        assert result == expected


def test_arrays_broadcast(paper):
    distances, heats = np.linspace(0, 1, 101), np.linspace(0, 1, 53)
    assert paper(distances, heats[:, None]).tolist() == [[paper(d, h) for d in distances] for h in heats]
    assert paper([], 0.5).shape == (0,)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ((0.5, math.nan), '"heat" is NaN'),
        (([0, math.nan], 1), r'"distance" is NaN at \[1\]'),
        ((0.5,), 'one value each for "distance" and "heat"; got 1'),
        ((0.5, 0.5, 0.5), "got 3"),
        (("0.5", 0.5), '"distance" must be a number'),
        ((0.5, None), '"heat" must be a number'),
        ((1j, 0.5), "must be a number"),
        (([[1], [1, 2]], 0.5), "different lengths"),
        (([1, 2], [1, 2, 3]), "do not fit"),
    ],
)
def test_bad_calls(paper, inputs, message):
    with pytest.raises(InputError, match=message):
        paper(*inputs)


def test_an_edge_too_steep_for_a_float(small):
    small["outputs"][0]["sets"][0]["triangle"] = [0, 1e-311, 3]
    assert fuzzy.from_dict(small | {"aggregation": "probor"})(0) == pytest.approx(1)
