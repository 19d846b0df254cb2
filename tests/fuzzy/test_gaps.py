"""Regions in which no rule fires."""

import numpy as np
import pytest

from hockey import fuzzy


def test_a_gap_is_reported_at_load_and_gives_the_default(small, tmp_path):
    small["inputs"][0]["sets"] = [{"name": "low", "ramp_down": [0, 4]}, {"name": "high", "ramp_up": [7, 10]}]
    small["outputs"][0]["default"] = 11
    fuzzy.save(fuzzy.from_dict(small), tmp_path / "gap.toml")
    with pytest.warns(
        fuzzy.GapWarning, match='gap.toml: no rule sets "y" where x is between 4 and 7; it is 11'
    ):
        system = fuzzy.load(tmp_path / "gap.toml")
    assert system(5) == system([5])[0] == fuzzy.crisp(system)(5) == fuzzy.skfuzzy_engine(system)(5) == 11
    assert not system.explain(5)["outputs"][0]["fired"]


def test_a_gap_of_a_single_point(small):
    small["inputs"][0]["sets"] = [{"name": "low", "ramp_down": [0, 3]}, {"name": "high", "ramp_up": [3, 10]}]
    assert fuzzy.from_dict(small).gaps == (fuzzy.Gap("y", {"x": (3, 3)}, 6),)


def test_sets_that_meet_at_upright_edges_leave_none(small):
    small["inputs"][0]["sets"] = [{"name": "low", "ramp_down": [3, 3]}, {"name": "high", "ramp_up": [3, 3]}]
    assert fuzzy.from_dict(small).gaps == ()


def test_a_rule_of_weight_zero_covers_nothing(small):
    small["rules"][1] += " with 0"
    assert fuzzy.from_dict(small).gaps[0].where == {"x": (10, 10)}


def test_gaps_are_real_and_none_is_missed(random_system):
    verdicts = []
    for seed in range(120):
        case = random_system(seed)
        data = case.system.to_dict()
        for output in data["outputs"]:
            output["default"] = 999
        system = fuzzy.from_dict(data)
        gaps = {gap.output: gap for gap in system.gaps}
        sampled = np.atleast_2d(system(*np.transpose(case.points(200))))
        for i, output in enumerate(system.outputs):
            verdicts.append(output.name in gaps)
            if output.name in gaps:
                middle = [(low + high) / 2 for low, high in gaps[output.name].where.values()]
                assert np.atleast_1d(system(*middle))[i] == 999, seed
            else:
                assert 999 not in sampled[i], seed
    assert 0.1 < np.mean(verdicts) < 0.9


def test_a_gap_among_many_inputs(small):
    small["inputs"] = [small["inputs"][0] | {"name": f"x{i}"} for i in range(30)]
    small["rules"] = ["if x0 is low or x29 is high then y is big"]
    [gap] = fuzzy.from_dict(small).gaps
    assert (gap.where["x0"], gap.where["x29"]) == ((10, 10), (0, 0))
