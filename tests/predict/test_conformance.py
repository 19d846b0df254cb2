"""What every predictor promises."""

import json
import math
import random
import subprocess
import sys
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hockey.errors import InputError
from hockey.predict import NAMES, blend, counting, create, load
from hockey.predict.scoring import score

every = pytest.mark.parametrize("name", NAMES)
contexts = st.none() | st.dictionaries(st.sampled_from("xy"), st.sampled_from(["A", "B", "far", 3, None]))
histories = st.lists(st.tuples(st.sampled_from("ABC"), contexts), max_size=25)
plain = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | st.text("ABz", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("AB", max_size=2), inner, max_size=2),
    max_leaves=4,
)


def trained(name, history="ABACABCCABAB", **options):
    predictor = create(name, "ABC", **options)
    score(predictor, [(symbol, {"x": "A"}) for symbol in history])
    return predictor


@every
@settings(max_examples=20)
@given(history=histories)
def test_answers_agree_and_asking_changes_nothing(name, history):
    asked, quiet = create(name, "ABC"), create(name, "ABC")
    for symbol, context in history:
        asked.predict({"x": "elsewhere", "new": 1})
        guess, chances, why = asked.predict(context), asked.probabilities(context), asked.explain(context)
        assert list(chances) == ["A", "B", "C"]
        assert math.isclose(sum(chances.values()), 1) and min(chances.values()) > 0
        assert guess is None or math.isclose(chances[guess], max(chances.values()))
        assert why.prediction == guess == asked.predict(context)
        assert json.loads(json.dumps(asdict(why)))["sentence"].endswith(".")
        asked.learn(symbol, context)
        quiet.learn(symbol, context)
    assert asked.state() == quiet.state()


@every
@settings(max_examples=15)
@given(before=histories, after=histories)
def test_a_restored_predictor_carries_on_identically(name, before, after):
    original, copy = create(name, "ABC"), trained(name)
    score(original, before)
    copy.restore(json.loads(json.dumps(original.state(), sort_keys=True)))
    assert score(copy, after) == score(original, after)
    assert copy.state() == original.state()


@every
def test_a_state_is_a_snapshot(name):
    predictor, copy = trained(name), create(name, "ABC")
    state = predictor.state()
    text = json.dumps(state)
    copy.restore(state)
    for learner in (predictor, copy):
        learner.learn("C")
    assert json.dumps(state) == text


@every
def test_save_and_load(name, tmp_path):
    original = trained(name, seed=5)
    original.save(tmp_path / "player.json")
    assert load(tmp_path / "player.json").state() == original.state()


@every
@given(data=st.data())
def test_a_damaged_state_is_refused_whole_or_works(name, data):
    predictor = trained(name, "ABAB")
    before, state = predictor.state(), predictor.state()
    holder, key = state, data.draw(st.sampled_from(["learned"] * 5 + list(state)))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = data.draw(plain)
    try:
        predictor.restore(state)
    except InputError:
        assert predictor.state() == before
    else:
        for symbol in "ABCABCABCABC":
            assert predictor.explain({"x": "A"}).sentence
            assert math.isclose(sum(predictor.probabilities({"x": "A"}).values()), 1)
            predictor.learn(symbol, {"x": "A"})


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 2}, "version: expected 1, found 2"), ({"symbols": ["A", "B"]}, "symbols: expected")],
)
def test_a_state_of_another_kind_is_named(change, message):
    with pytest.raises(InputError, match=message):
        create("ngram", "ABC").restore(trained("ngram").state() | change)


@pytest.mark.parametrize("text", [b"", b"[1]", b"\xff", b'{"predictor": "x", "symbols": [], "options": {}}'])
def test_a_damaged_file_is_named(text, tmp_path):
    (tmp_path / "player.json").write_bytes(text)
    with pytest.raises(InputError, match=r"player\.json: "):
        load(tmp_path / "player.json")


@every
@pytest.mark.parametrize("symbols", [["left", "right"], [10, 20, 30], [(0, 1), (1, 0)]])
def test_any_alphabet_and_a_constant_player(name, symbols):
    predictor = create(name, symbols)
    score(predictor, [(symbols[1], None)] * 20)
    assert score(predictor, [(symbols[1], None)] * 10).accuracy == 1


@every
def test_an_unknown_symbol_is_refused_and_not_learned(name):
    predictor = trained(name)
    before = predictor.state()
    with pytest.raises(InputError, match="""cannot learn 'Z': the symbols are "A", "B" and "C\""""):
        predictor.learn("Z")
    assert predictor.state() == before


@every
def test_chance_on_random_choices(name):
    choices = [(symbol, None) for symbol in random.Random(3).choices("AB", k=2_000)]
    result = score(create(name, "AB"), choices)
    assert result.right / result.answered == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("name", "options"),
    [("ngram", {"window": 12, "history": None}), ("hierarchical", {"window": 12}), ("mixture", {})],
)
def test_memory_is_bounded_and_strong_habits_survive(name, options, monkeypatch):
    monkeypatch.setattr(counting, "CAPACITY", 300)
    monkeypatch.setattr(blend, "CAPACITY", 300)
    predictor, rng = create(name, "ABC", **options), random.Random(0)
    score(predictor, [(symbol, None) for symbol in "ABC" * 40])
    score(predictor, [(rng.choice("ABC"), {"time": time}) for time in range(1_500)])
    learned = predictor.state()["learned"]
    assert len(learned.get("table") or learned["keys"]) <= 300
    score(predictor, [(symbol, None) for symbol in "ABC" * 4])
    assert predictor.predict() == "A"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("ngramm", {}, 'unknown predictor "ngramm"'),
        ("ngram", {"windw": 3}, 'unknown option "windw"'),
        ("ngram", {"window": 0}, "window: must be a whole number from 1"),
        ("ngram", {"window": 10}, "history .* from 11"),
        ("ngram", {"smoothing": math.nan}, "smoothing: must be a number"),
        ("shannon", {"symbols": "SS"}, "only once"),
        ("frequency", {"symbols": "S"}, "give 2 to"),
        ("mixture", {"symbols": range(101)}, "at most 100"),
    ],
)
def test_bad_options_are_named(name, options, message):
    with pytest.raises(InputError, match=message):
        create(name, **options)


def test_only_mixture_needs_numpy():
    code = """
import sys, hockey.predict as p
for name in p.NAMES:
    p.create(name).learn("S")
    print(name, *sorted({"numpy", "scipy", "pymunk", "pyglet"} & set(sys.modules)))
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert [line for line in lines if " " in line] == ["mixture numpy"]
