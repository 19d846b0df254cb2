"""Systems saved as C, C# and GDScript compile without a warning, and give what the library gives."""

import itertools
import math

import numpy as np
import pytest

from hockey import fuzzy
from hockey.errors import InputError
from tests import compilers

METHODS = list(itertools.product(("min", "prod"), ("max", "sum", "probor")))
CURVES = ("gaussian", "triangle")


@pytest.fixture(params=compilers.TOOLS)
def suffix(request):
    compilers.need(*compilers.TOOLS[request.param])
    return request.param


def trials(system, count):
    """Points in and around the ranges, half of them on the sets' corners."""
    rng, columns = np.random.default_rng(1), []
    for each in system.inputs:
        margin = (each.high - each.low) / 10
        corners = [
            x for one in each.sets.values() if not one.curved for x, _ in one.points if x == round(x, 6)
        ]
        anywhere = rng.uniform(each.low - margin, each.high + margin, count)
        columns.append(np.where(rng.random(count) < 0.5, anywhere, rng.choice([each.low, *corners], count)))
    return np.transpose(columns)


def agree(folder, suffix, systems, names=None, count=60):
    names = names or [f"system{i}" for i in range(len(systems))]
    cases = [(each, name + suffix, trials(each, count)) for each, name in zip(systems, names, strict=True)]
    for (system, name, rows), found in zip(cases, compilers.evaluate(folder, cases), strict=True):
        ours = np.reshape([system(*row) for row in rows.tolist()], found.shape)
        spans = [each.high - each.low for each in system.outputs]
        assert (abs(found - ours) / spans).max() < 1e-9, name


def changed(data, sets=None, **settings):
    outputs = [data["outputs"][0] | {"sets": sets}] if sets else data["outputs"]
    return fuzzy.from_dict(data | settings | {"outputs": outputs})


def test_values_worked_out_by_hand(tmp_path, suffix, small):
    # At 5, both triangles are cut at half height, which leaves areas of 1.5 around 2 and of 2.25 around 9.
    rows = [[0], [10], [5], [-math.inf], [math.inf], [math.nan]]
    (found,) = compilers.evaluate(tmp_path, [(fuzzy.from_dict(small), "small" + suffix, rows)])
    assert found.ravel() == pytest.approx([2, 9, 6.2, 2, 9, 2], abs=1e-12)


def test_the_papers_systems(tmp_path, suffix, table):
    agree(tmp_path, suffix, [table("final"), table("initial"), fuzzy.crisp(table("final"))], count=500)


def test_random_straight_edged_systems(tmp_path, suffix, random_system):
    made = [
        random_system(seed, implication=implication, aggregation=aggregation).system
        for seed, (implication, aggregation) in enumerate(METHODS * 3, 1)
    ]
    agree(tmp_path, suffix, made)


def test_random_curved_systems(tmp_path, suffix, random_system):
    made = [
        random_system(seed, CURVES, implication=implication, aggregation=aggregation).system
        for seed, (implication, aggregation) in enumerate(METHODS, 1)
    ]
    agree(tmp_path, suffix, made, count=6)


def test_sugeno_spikes_and_sets_that_do_nothing(tmp_path, suffix, small):
    formulas = [{"name": "small", "constant": 0}, {"name": "big", "linear": [-0.5, 11]}]
    spike, wide = {"name": "small", "triangle": [2, 2, 2]}, small["outputs"][0]["sets"][1]
    outside = [{"name": name, "triangle": [20, 21, 22]} for name in ("small", "big")]
    twice = [*small["rules"], "if x is high then y is small with 0.5"]
    systems = [
        changed(small, formulas),
        changed(small, formulas, defuzzifier="weighted_sum", rules=twice),
        changed(small, [spike, {"name": "big", "triangle": [7, 7, 7]}]),
        changed(small, [spike, wide]),
        changed(small, [spike, wide], aggregation="probor", rules=twice),
        changed(small, outside),
        changed(small, rules=small["rules"][:1]),
    ]
    agree(tmp_path, suffix, systems)


def test_an_upright_edge_belongs_to_its_top(tmp_path, suffix, small):
    systems = []
    for edge in (0, 0.1, 0.3, 0.7, 3.3):
        sets = [
            {"name": "low", "trapezoid": [-1, -1, edge, edge]},
            {"name": "high", "trapezoid": [edge, edge, 9, 9]},
        ]
        systems.append(changed(small, inputs=[{"name": "x", "range": [-1, 10], "sets": sets}]))
    agree(tmp_path, suffix, systems)


AWKWARD = [
    *("int", "class", "func", "self", "inputs", "area", "t", "x0", "m0_1", "zero", "lesser", "NAN", "2 fast"),
    *(
        "a b",
        "a_b",
        "A-B",
        "aB",
        "a b 2",
        "größe",
        "距离",
        "热度",
        "*/ oops /*",
        "ends in \\",
        "what??/",
        "'0'",
        "</summary>",
    ),
    *("{x} %s", "# no", "x" * 200, "x" * 199),
]


def awkward_system():
    sets = [{"name": name, "triangle": [i - 2, i, i + 2]} for i, name in enumerate(AWKWARD)]
    inputs = [
        {"name": name, "range": [i - 3, i + 3], "sets": sets[i : i + 1]}
        for i, name in enumerate(AWKWARD[2:], 2)
    ]
    outputs = [{"name": name, "range": [0, len(sets)], "sets": sets} for name in AWKWARD[:2]]
    rules = [
        f'if "{name}" is "{name}" then "{AWKWARD[i % 2]}" is "{name}"' for i, name in enumerate(AWKWARD[2:])
    ]
    name = "*/ int main() {} \\"
    return fuzzy.from_dict(
        {"name": name, "inputs": inputs, "outputs": outputs, "rules": rules, "implication": "prod"}
    )


def test_any_name_stays_a_name(tmp_path, suffix):
    agree(tmp_path, suffix, [awkward_system()], ["in"])


def test_any_file_name_gives_a_function(tmp_path, suffix, small):
    names = [
        "int",
        "main",
        "sinf",
        "y1",
        "free",
        "2 fast",
        "tank-level.v2",
        "距离",
        "Evaluate",
        "RowAt",
        "Math",
        "area",
    ]
    names += ["a\u2028b\u202e", "c\nint d;"] * (suffix == ".c")
    agree(tmp_path, suffix, [fuzzy.from_dict(small)] * len(names), names, count=5)
    if suffix == ".c":
        called = [compilers.called(tmp_path / f"{name}.c") for name in ("int", "tank-level.v2", "RowAt")]
        assert called == ["fuzzy_int", "tank_level_v2", "RowAt"]


def test_the_c_needs_no_library_and_is_cpp_too(tmp_path, paper):
    compilers.need("gcc", "g++", "nm")
    fuzzy.save(paper, tmp_path / "offset.c")
    fuzzy.save(awkward_system(), tmp_path / "new.c")
    (tmp_path / "both.cpp").write_text('#include "offset.c"\n#include "new.c"\n')
    compilers.run(tmp_path, "g++", "-Wall", "-Werror", "-fsyntax-only", "both.cpp")
    compilers.run(tmp_path, *compilers.GCC, "-O2", "-c", "offset.c")
    assert compilers.run(tmp_path, "nm", "--extern-only", "offset.o").split()[1:] == ["T", "offset"]


def test_the_gdscript_is_version_4_too(tmp_path, random_system, paper):
    made = [random_system(1, implication=a, aggregation=b).system for a, b in METHODS]
    for system in [*made, fuzzy.crisp(paper), awkward_system()]:
        fuzzy.save(system, tmp_path / "system.gd")
        assert "evaluate" in compilers.functions_in_gdscript_4(tmp_path / "system.gd")


@pytest.mark.parametrize("defuzzifier", ["bisector", "mom", "som", "lom"])
def test_other_defuzzifiers_are_refused_by_name(tmp_path, small, defuzzifier):
    (tmp_path / "y.c").write_text("kept")
    with pytest.raises(InputError, match=rf'y\.c: cannot export the defuzzifier "{defuzzifier}"'):
        fuzzy.save(changed(small, defuzzifier=defuzzifier), tmp_path / "y.c")
    assert (tmp_path / "y.c").read_text() == "kept"


@pytest.mark.parametrize(
    ("budget", "cause"),
    [("CODE_STEPS", "too large to compile"), ("TABLE_STEPS", '"y", whose sets are too tangled')],
)
def test_what_the_library_does_not_compile_is_refused(tmp_path, small, monkeypatch, budget, cause):
    monkeypatch.setattr(f"hockey.fuzzy.engine.{budget}", 0)
    with pytest.raises(InputError, match=cause):
        fuzzy.save(fuzzy.from_dict(small), tmp_path / "y.cs")


def test_probor_over_too_many_rules_is_refused(tmp_path, small):
    with pytest.raises(InputError, match='"probor" over 252 rules on the output "y": the most is 250'):
        fuzzy.save(changed(small, aggregation="probor", rules=small["rules"] * 126), tmp_path / "y.gd")
