"""Variables without sets, sets outside their range, and spikes. Each system runs every way that one can."""

import numpy as np
import pytest

from hockey import fuzzy
from hockey.errors import InputError
from hockey.fuzzy import engine

pytestmark = pytest.mark.filterwarnings("ignore::hockey.fuzzy.GapWarning", "error::RuntimeWarning")

METHODS = [{"implication": i, "aggregation": a} for i in ("min", "prod") for a in ("max", "sum", "probor")]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The result, once calls, arrays, explanations, saved copies and the interpreter have agreed on it."""

    def run(data, *inputs):
        systems = [fuzzy.from_dict(data)]
        for name in ("copy.toml", "copy.fis"):
            fuzzy.save(systems[0], tmp_path / name)
            systems.append(fuzzy.load(tmp_path / name))
        with monkeypatch.context() as patch:
            patch.setattr(engine, "CODE_STEPS", 0)
            systems.append(fuzzy.from_dict(data))
        result = systems[0](*inputs)
        for system in systems:
            assert system(*inputs) == system.explain(*inputs)["value"] == pytest.approx(result)
            assert np.ravel(system(*([x] for x in inputs))) == pytest.approx(np.ravel(result))
        return result

    return run


def with_output(data, small, big):
    data["outputs"][0]["sets"] = [{"name": "small", "triangle": small}, {"name": "big", "triangle": big}]
    return data


def test_an_input_that_only_formulas_use(small, run):
    small["inputs"].append({"name": "load", "range": [0, 50]})
    small["outputs"][0]["sets"] = [{"name": "small", "linear": [0, 2, 1]}, {"name": "big", "constant": 5}]
    assert run(small, 2.5, 20) == pytest.approx(0.75 * 41 + 0.25 * 5)
    system = fuzzy.from_dict(small)
    assert fuzzy.crisp(system)(2.5, 20) == 41
    assert system.explain(2.5, 20)["inputs"][1]["memberships"] == {}
    assert system.gaps == ()


def test_an_output_without_sets_takes_its_default(small, run):
    small["outputs"][0]["sets"] = [{"name": "small", "constant": 1}, {"name": "big", "constant": 5}]
    small["outputs"].insert(0, {"name": "unused", "range": [0, 4], "sets": []})
    assert run(small, 5) == (2, 3)


@pytest.mark.parametrize("methods", METHODS)
@pytest.mark.parametrize("outside", [[20, 25, 30], [12, 14, 16], [-5, -5, -5]])
def test_a_set_outside_the_range_adds_nothing(small, run, methods, outside):
    data = with_output(small, [0, 2, 4], outside) | methods
    assert run(data, 9) == pytest.approx(2)
    assert run(data, 10) == 6
    system = fuzzy.from_dict(data)
    assert system.gaps == (fuzzy.Gap("y", {"x": (10, 10)}, 6),)
    why = system.explain(10)
    assert (why["rules"][1]["strength"], why["outputs"][0]["fired"]) == (1, False)


def test_every_set_outside_the_range(small, run):
    data = with_output(small, [-9, -8, -7], [20, 25, 30])
    assert run(data, 3) == 6
    assert fuzzy.from_dict(data).gaps[0].where == {"x": (0, 10)}


def test_the_tail_of_a_curve_outside_the_range_counts(small, run):
    small["outputs"][0]["sets"][1] = {"name": "big", "gaussian": [1, 22]}
    xs = np.linspace(0, 12, 200_001)
    assert run(small, 10) == pytest.approx(np.average(xs, weights=np.exp(-((xs - 22) ** 2) / 2)), abs=1e-3)


@pytest.mark.parametrize("methods", METHODS)
@pytest.mark.parametrize(("left", "right"), [(1, 9), (0, 12)])
def test_spikes_give_their_weighted_mean(small, run, methods, left, right):
    data = with_output(small, [left] * 3, [right] * 3) | methods
    assert run(data, 2.5) == pytest.approx(0.75 * left + 0.25 * right)
    assert fuzzy.crisp(fuzzy.from_dict(data))(2.5) == left


@pytest.mark.parametrize(("aggregation", "height"), [("max", 0.5), ("sum", 0.75), ("probor", 0.625)])
def test_spikes_in_one_place_are_aggregated(small, run, aggregation, height):
    data = with_output(small, [1, 1, 1], [9, 9, 9]) | {"aggregation": aggregation}
    data["outputs"][0]["sets"].append({"name": "large", "trapezoid": [9, 9, 9, 9]})
    data["rules"].append("if x is high then y is large with 0.5")
    assert run(data, 5) == pytest.approx((0.5 * 1 + height * 9) / (0.5 + height))


@pytest.mark.parametrize(
    ("method", "x", "expected"),
    [
        ("bisector", 4, 0),
        ("bisector", 6, 9),
        ("mom", 4, 0),
        ("mom", 6, 9),
        ("mom", 5, 4.5),
        ("som", 5, 0),
        ("lom", 5, 9),
    ],
)
def test_spikes_under_the_rarer_defuzzifiers(small, run, method, x, expected):
    data = with_output(small, [0, 0, 0], [9, 9, 9]) | {"defuzzifier": method}
    assert run(data, x) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("methods", METHODS)
def test_a_spike_counts_only_where_no_wider_set_fires(small, run, methods):
    data = with_output(small, [1, 1, 1], [6, 9, 12]) | methods
    assert [run(data, 0), run(data, 1)] == pytest.approx([1, 9])


def test_spikes_are_explained_and_not_left_to_scikit_fuzzy(small):
    system = fuzzy.from_dict(with_output(small, [1, 1, 1], [9, 9, 9]))
    [output] = system.explain(2.5)["outputs"]
    assert np.interp([1, 5, 9], *np.transpose(output["shape"])) == pytest.approx([0.75, 0, 0.25])
    with pytest.raises(InputError, match="cannot run output sets that are spikes"):
        fuzzy.skfuzzy_engine(system)
