"""The paper's offset system, in each of the three engines."""

import copy
import json
import pickle
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from hockey import fuzzy

CENTROIDS = {"L": 0.09, "M": 0.5, "H": 0.92}


@pytest.mark.parametrize(
    ("distance", "heat", "offset"),
    [
        (0, 0, 0.09),
        (0.5, 0, 0.5),
        (1, 0, 0.92),
        (1, 1, 0.09),
        (0.25, 0.25, 0.340821),
        (0.75, 0.25, 0.6525),
        (0.9, 0.1, 0.756821),
    ],
)
def test_reference_offsets(paper, distance, heat, offset):
    assert paper(distance, heat) == pytest.approx(offset, abs=5e-7)


@pytest.mark.parametrize(("name", "rows"), [("final", "LLL LMM LMH"), ("initial", "LLM LMH MHH")])
def test_rule_tables_are_the_papers(table, name, rows):
    system = table(name)
    crisp = fuzzy.crisp(system)
    for heat, row in zip((1, 0.5, 0), rows.split(), strict=True):
        for distance, label in zip((0, 0.5, 1), row, strict=True):
            assert system(distance, heat) == pytest.approx(CENTROIDS[label])
            assert crisp(distance + 0.24, heat - 0.24) == pytest.approx(CENTROIDS[label])
    assert system.gaps == ()


@pytest.mark.parametrize("name", ["final", "initial"])
def test_agrees_with_scikit_fuzzy(table, name):
    system = table(name)
    inputs = np.random.default_rng(1).uniform(-0.05, 1.05, (2, 80))
    assert system(*inputs) == pytest.approx(fuzzy.skfuzzy_engine(system)(*inputs), abs=1e-9, rel=0)


def test_crisp_has_three_values_and_ties_go_to_the_earlier_set(paper):
    crisp = fuzzy.crisp(paper)
    grid = np.linspace(0, 1, 41)
    assert np.unique(crisp(grid, grid[:, None])) == pytest.approx([0.09, 0.5, 0.92])
    assert [crisp(0.25, 0), crisp(0.75, 0), crisp(1, 0.25)] == pytest.approx([0.09, 0.5, 0.92])


def test_crisp_explains_one_rule(paper):
    why = fuzzy.crisp(paper).explain(0.9, 0.4)
    assert why["inputs"][1]["memberships"] == {"low": 0, "medium": 1, "high": 0}
    assert [rule for rule in why["rules"] if rule["strength"]] == [
        {"rule": "if distance is far and heat is medium then offset is medium", "strength": 1}
    ]


def test_explanation_by_hand(paper):
    why = json.loads(json.dumps(paper.explain(0.9, 0.1)))
    assert why["inputs"][0]["memberships"] == pytest.approx({"near": 0, "medium": 0.2, "far": 0.8})
    assert [rule["strength"] for rule in why["rules"]] == pytest.approx([0, 0, 0, 0, 0.2, 0.2, 0, 0.2, 0.8])
    xs, ys = zip(*why["outputs"][0]["shape"], strict=True)
    assert np.interp([0.1, 0.32, 0.5, 0.88, 0.99], xs, ys) == pytest.approx([0, 0.1, 0.2, 0.5, 0.8])
    assert why["value"] == why["outputs"][0]["value"] == paper(0.9, 0.1)


def test_sets_can_be_drawn(paper):
    medium = paper.inputs[0].sets["medium"]
    assert medium.points == [(0, 0), (0.5, 1), (1, 0)]
    assert medium(0.125) == 0.25


@pytest.mark.parametrize("engine", [lambda system: system, fuzzy.crisp, fuzzy.skfuzzy_engine])
def test_can_be_sent_to_a_worker_process(paper, engine):
    original = engine(paper)
    assert pickle.loads(pickle.dumps(original))(0.6, 0.3) == original(0.6, 0.3)


@pytest.mark.parametrize("engine", [lambda system: system, fuzzy.crisp])
def test_a_deep_copy_shares_an_engine_that_keeps_no_state(paper, engine):
    original = engine(paper)
    assert copy.deepcopy([original])[0] is original


def test_a_deep_copy_has_a_scikit_fuzzy_simulation_of_its_own(paper):
    original = fuzzy.skfuzzy_engine(paper)
    assert original(1, 0) == pytest.approx(0.92)
    twin = copy.deepcopy(original)
    assert twin(0, 0) == pytest.approx(0.09)
    assert original.simulation.output["offset"] == pytest.approx(0.92)


def test_plain_use_loads_no_heavy_library():
    script = (
        "import sys, hockey.fuzzy as f; s = f.load(sys.argv[1]); s(1, .2); f.crisp(s)(.1, .2);"
        "print(sorted({'numpy', 'scipy', 'skfuzzy', 'pymunk', 'pyglet'} & set(sys.modules)))"
    )
    path = files("hockey.defense") / "data" / "final.toml"
    assert subprocess.check_output([sys.executable, "-c", script, str(path)], text=True) == "[]\n"
