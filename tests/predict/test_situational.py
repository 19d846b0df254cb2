import json
import math
import random

import pytest

from hockey.errors import InputError
from hockey.predict.situational import Prior, Situational


def test_learns_a_choice_for_each_label_among_three_symbols():
    habit, rng = {"rat": "a", "orc": "b", "dragon": "c"}, random.Random(1)
    predictor = Situational("abc")
    for _ in range(60):
        enemy = rng.choice(list(habit))
        predictor.learn(habit[enemy], {"enemy": enemy, "weather": rng.choice("xy")})
    assert all(predictor.probabilities({"enemy": enemy})[move] > 0.8 for enemy, move in habit.items())
    assert predictor.explain({"enemy": "orc", "weather": "x"}).matched == ("enemy: orc",)


def test_learns_from_a_number():
    predictor, rng = Situational("ab"), random.Random(2)
    for _ in range(200):
        health = rng.uniform(-1, 1)
        predictor.learn("a" if health > 0 else "b", {"health": health})
    assert [predictor.predict({"health": health}) for health in (0.5, -0.5)] == ["a", "b"]


def test_stays_calibrated_on_a_coin():
    predictor, rng, loss = Situational("ab"), random.Random(3), 0
    for _ in range(2000):
        symbol, context = rng.choice("ab"), {"label": rng.choice("uvwxyz")}
        loss -= math.log(predictor.probabilities(context)[symbol]) / 2000
        predictor.learn(symbol, context)
    assert loss < math.log(2) + 0.015


def test_follows_a_switch_of_habit():
    predictor = Situational("ab")
    for symbol in "a" * 200 + "b" * 5:
        predictor.learn(symbol, {"spot": "here"})
    assert predictor.predict({"spot": "here"}) == "b"


def test_prior_is_a_rectified_network_and_fills_in_missing_numbers():
    prior = Prior({"symbols": ["a", "b"], "inputs": {"v": 2}, "hidden": [[1], [-1]], "output": [[1, 0]]})
    predictor = Situational("ab", prior)
    assert predictor.probabilities({"v": 1 + math.log(3)})["a"] == pytest.approx(0.75)
    assert predictor.probabilities({"v": -5})["a"] == pytest.approx(0.5)
    assert predictor.probabilities()["a"] == pytest.approx(1 / (1 + math.exp(-1)))


def test_a_context_changed_in_place_is_read_afresh():
    predictor, context = Situational("ab"), {"spot": "here"}
    predictor.learn("a", context)
    here = predictor.probabilities(context)
    context["spot"] = "there"
    assert predictor.probabilities(context)["a"] < here["a"]


def test_state_survives_json():
    first, second = Situational("SP", "shot_or_pass"), Situational("SP", "shot_or_pass")
    for symbol in "SSPS":
        first.learn(symbol, {"zone": "slot"})
    second.restore(json.loads(json.dumps(first.state())))
    assert second.probabilities({"zone": "slot"}) == first.probabilities({"zone": "slot"})


@pytest.mark.parametrize("context", [{"x": math.nan}, {"x": "far"}, {"other": math.inf}, {"other": [1]}])
def test_bad_contexts_are_refused(context):
    with pytest.raises(InputError, match="context"):
        Situational("SP", "shot_or_pass").learn("S", context)


def test_prior_must_exist_and_fit_the_symbols():
    with pytest.raises(InputError, match="unknown prior"):
        Situational("SP", "chess")
    with pytest.raises(InputError, match="the prior needs"):
        Situational("RPS", "shot_or_pass")
