import json
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.errors import InputError
from hockey.game import recording, replay
from hockey.game.difficulty import Difficulty, describe_change, skills_at
from hockey.game.difficulty.balancing import EASIEST, HARDEST, METHODS
from hockey.game.drill import Attack
from hockey.game.start import Skills


def attack(scored, passes=0):
    return Attack("play", "goal" if scored else "saved", 100, 1, passes, [])


def late_rate(difficulty, ability, rng, attacks):
    """A stand-in player, whose odds of scoring fall by a quarter with each level."""
    scored = []
    for _ in range(attacks):
        odds = ability * 0.75**difficulty.level
        scored.append(rng.random() < odds / (1 + odds))
        difficulty.learn(attack(scored[-1]))
    return fmean(scored[30:])


def test_normal_is_the_default_and_each_level_is_harder_in_every_way():
    assert Difficulty().skills() == Skills()
    for easier, harder in pairwise(map(skills_at, range(int(EASIEST), int(HARDEST) + 1))):
        assert easier.skaters[0] == harder.skaters[0]
        for a, b in (easier.skaters[1], harder.skaters[1]), (easier.goalies[1], harder.goalies[1]):
            assert a.reaction > b.reaction and a.speed < b.speed and a.error > b.error


@pytest.mark.parametrize("target", [0.1, 0.2, 0.4])
@pytest.mark.parametrize("ability", [0.08, 0.8])
def test_auto_finds_the_target(target, ability):
    assert late_rate(Difficulty("auto", target), ability, Random(1), 500) == pytest.approx(target, abs=0.02)


@pytest.mark.parametrize("method", ["rules", "tree"])
def test_the_learning_methods_help_the_weak_and_press_the_strong(method):
    weak, strong = Difficulty(method), Difficulty(method)
    late_rate(weak, 0.02, Random(1), 50)
    late_rate(strong, 2.0, Random(1), 50)
    assert weak.level < -3 and strong.level > 3


def test_a_planted_rule_steers_the_next_attack_and_is_named():
    difficulty, rng, passed = Difficulty("rules"), Random(2), False
    for _ in range(60):
        scored, passed = passed, rng.random() < 0.2  # a goal always follows an attack with a pass
        difficulty.learn(attack(scored, passed))
    assert {each.level for each in difficulty.adjustments[:9]} == {0}
    difficulty.learn(attack(passed, 1))
    last = difficulty.adjustments[-1]
    assert last.level > last.before and '"passes: some" 1 back' in last.reason


@given(st.lists(st.booleans(), max_size=80))
def test_auto_takes_small_steps_the_right_way_and_stays_on_the_scale(results):
    difficulty = Difficulty("auto")
    for scored in results:
        before = difficulty.level
        difficulty.learn(attack(scored))
        change = round(difficulty.level - before, 2)
        assert 0 <= change <= 1.6 if scored else -0.4 <= change <= 0
        assert EASIEST <= difficulty.level <= HARDEST


def test_a_change_is_told_in_words():
    difficulty = Difficulty("AUTO")
    difficulty.learn(attack(False))
    assert difficulty.adjustments[0].headline == "Easier, level -0.4: no goal, with a target of 20%"
    assert describe_change(0, EASIEST).startswith("defenders' reaction 0.20 to 0.70 s, speed 100% to 15%")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("medium",), "choose"),
        (("auto", 20), "not from"),
        (("auto", float("nan")), "not from"),
        (("easy", 0.3), "fixed"),
    ],
)
def test_bad_choices_are_named(args, message):
    with pytest.raises(InputError, match=message):
        Difficulty(*args)


@pytest.mark.parametrize("name", ["easy", "hard", *METHODS])
def test_recordings_verify_and_equal_plain_runs(hockey, name):
    args = "run", "solo-shot", "--attacks", 12 if name == "rules" else 4, "--json"
    result = json.loads(hockey(*args, "--difficulty", name, "--record", "a.rec").out)
    assert result == json.loads(hockey(*args, "--difficulty", name).out)
    assert result["checksum"] != json.loads(hockey(*args).out)["checksum"]
    assert len(result["difficulty"]["adjustments"]) == len(result["attacks"]) * (name in METHODS)
    assert replay.verify(recording.load("a.rec")) is None
