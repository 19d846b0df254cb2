"""Systems too large to compile, and those past the limits."""

import pickle
import random
import tracemalloc

import numpy as np
import pytest

from hockey import fuzzy
from hockey.errors import InputError
from hockey.fuzzy import engine, layout


@pytest.mark.parametrize("implication", ["min", "prod"])
@pytest.mark.parametrize("aggregation", ["max", "sum", "probor"])
def test_the_interpreter_agrees_with_compiled_code(random_system, monkeypatch, implication, aggregation):
    cases = [
        random_system(seed, depth=3, implication=implication, aggregation=aggregation) for seed in range(20)
    ]
    compiled = [(case.system, fuzzy.crisp(case.system)) for case in cases]
    monkeypatch.setattr(engine, "CODE_STEPS", 0)
    for case, (system, crisp) in zip(cases, compiled, strict=True):
        interpreted = fuzzy.from_dict(system.to_dict())
        points = case.points(3)
        columns = np.transpose(points)
        assert np.array(interpreted(*columns)) == pytest.approx(np.array(system(*columns)), abs=1e-10)
        assert np.array(fuzzy.crisp(interpreted)(*columns)) == pytest.approx(np.array(crisp(*columns)))
        why = interpreted.explain(*points[0])
        assert why["value"] == interpreted(*points[0])
        assert [rule["strength"] for rule in why["rules"]] == pytest.approx(case.strengths(points[0]))


def test_thousands_of_long_rules_load_in_little_memory(small):
    draw = random.Random(0)
    picks = np.array([draw.choices([0, 1], k=30) for _ in range(3000)])
    small["inputs"] = [small["inputs"][0] | {"name": f"x{i}"} for i in range(30)]
    small["outputs"][0]["sets"] = [{"name": "y0", "constant": 0}, {"name": "y1", "constant": 1}]
    conditions = [" and ".join(f"x{i} is {['low', 'high'][k]}" for i, k in enumerate(row)) for row in picks]
    small["rules"] = [f"if {text} then y is y{row[0]}" for text, row in zip(conditions, picks, strict=True)]
    tracemalloc.start()
    try:
        system = fuzzy.from_dict(small)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50e6  # compiling these takes ten times as much
    point = np.array([draw.uniform(0, 10) for _ in range(30)])
    strengths = np.where(picks, point / 10, 1 - point / 10).min(axis=1)
    expected = np.average(picks[:, 0], weights=strengths)
    assert system(*point) == pickle.loads(pickle.dumps(system))(*point) == pytest.approx(expected)
    with pytest.raises(InputError, match='"x0" is NaN'):
        system(np.nan, *point[1:])


@pytest.mark.parametrize(
    ("limit", "taken", "unit"),
    [
        ("WORDS", 16, "words"),
        ("TEXT", 53, "characters"),
        ("SETS", 4, "sets"),
        ("NUMBERS", 10, "numbers"),
        ("POINTS", 12, "points"),
    ],
)
def test_limits_on_the_whole_system(small, monkeypatch, limit, taken, unit):
    monkeypatch.setattr(layout, f"MAX_{limit}", taken)
    assert fuzzy.from_dict(small)(0) == pytest.approx(2)
    monkeypatch.setattr(layout, f"MAX_{limit}", taken - 1)
    with pytest.raises(InputError, match=f"more than the limit of {taken - 1} {unit} in all$"):
        fuzzy.from_dict(small)
