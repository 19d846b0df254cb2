"""Whatever the readers are given, they return a working system or raise InputError.

Set FUZZ_EXAMPLES for a longer run.
"""

import os
import re
import string

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hockey import fuzzy
from hockey.errors import InputError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::hockey.fuzzy.GapWarning")
fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 80)))

WORDS = "if then is not and or with ( ) , distance heat offset low medium high near far very 0.5 \" ' 2"
PIECES = (
    "0 1 -1 2 0.3 1e30 -1e30 1e-320 1e999 nan inf [ ] { } , = ' \" % # gaussmf gaussian points sugeno prod"
)
pieces = st.sampled_from([*PIECES.split(), *WORDS.split(), "", "\n"]) | st.text(max_size=4)
numbers = st.floats(-2, 2) | st.sampled_from([0, 1, 0.5, 5e-324, 1e-300, 1e30, -1e30]) | st.floats()


def works_or_is_refused(build):
    try:
        system = build()
    except InputError:
        return
    for share in (0, 0.37, 1):
        point = [each.low + share * (each.high - each.low) for each in system.inputs]
        values = np.atleast_1d(system(*point))
        assert system.explain(*point)["value"] == system(*point)
        assert np.array_equal(np.ravel(system(*([x] for x in point))), values)
        for value, output in zip(values, system.outputs, strict=True):
            slack = 1e-6 * (output.high - output.low)
            assert output.low - slack <= value <= output.high + slack
    assert all(map(str, system.gaps))
    assert fuzzy.from_dict(system.to_dict()).definition == system.definition


@pytest.mark.parametrize("suffix", [".toml", ".fis"])
@fuzz
@given(edits=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 2), pieces), min_size=1, max_size=3))
def test_edited_files(paper, tmp_path_factory, suffix, edits):
    path = tmp_path_factory.getbasetemp() / f"edited{suffix}"
    fuzzy.save(paper, path)
    tokens = re.findall(r"[\w.]+|\W", path.read_text())
    for place, length, new in edits:
        place %= len(tokens)
        tokens[place : place + length] = [new]
    path.write_text("".join(tokens), encoding="utf-8")
    works_or_is_refused(lambda: fuzzy.load(path))


conditions = st.recursive(
    st.sampled_from(["distance is near", "heat is not low", "HEAT is 'high'"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} and {}", "({} or {})", "not ({})"]), inner, inner
    ),
)


@fuzz
@given(condition=conditions, edits=st.lists(st.tuples(st.integers(0, 99), pieces), max_size=2))
def test_sentences(paper, condition, edits):
    words = f"if {condition} then offset is low with 0.5".split()
    for place, new in edits:
        words[place % len(words)] = new
    works_or_is_refused(lambda: fuzzy.from_dict(paper.to_dict() | {"rules": [" ".join(words)]}))


@fuzz
@given(
    side=st.sampled_from(["inputs", "outputs"]),
    shape=st.sampled_from([("triangle", 3), ("trapezoid", 4), ("ramp_up", 2), ("bell", 3), ("pi", 4)]),
    values=st.lists(numbers, min_size=4, max_size=4).map(sorted),
    ends=st.just([0, 1]) | st.lists(numbers, min_size=2, max_size=2).map(sorted),
    implication=st.sampled_from(["min", "prod"]),
    aggregation=st.sampled_from(["max", "sum", "probor"]),
    defuzzifier=st.sampled_from(["centroid", "centroid", "centroid", "bisector", "mom"]),
)
def test_extreme_numbers(paper, side, shape, values, ends, implication, aggregation, defuzzifier):
    data = paper.to_dict() | {
        "implication": implication,
        "aggregation": aggregation,
        "defuzzifier": defuzzifier,
    }
    data[side][0]["sets"][1] = {"name": "medium", shape[0]: values[: shape[1]]}
    data[side][0]["range"] = ends
    works_or_is_refused(lambda: fuzzy.from_dict(data))


@fuzz
@given(
    name=st.sampled_from(["if", "x0", "self", "{x}", "'); import os #", '"', "a\\", "(", "1/0"])
    | st.text(string.punctuation + " aA0", min_size=1).filter(str.strip)
)
def test_any_name_stays_a_name(paper, tmp_path_factory, name):
    data = paper.to_dict()
    data["inputs"][0]["name"] = data["outputs"][0]["sets"][2]["name"] = name
    quoted = '"' + name.replace('"', '""') + '"'
    data["rules"] = [f"if {quoted} is far then offset is {quoted}"]
    path = tmp_path_factory.getbasetemp() / "named.toml"
    fuzzy.save(fuzzy.from_dict(data), path)
    assert fuzzy.load(path)(**{name: 1, "heat": 0}) == pytest.approx(0.92)
