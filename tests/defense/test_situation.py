import pytest

from hockey.defense.situation import shot_or_pass, situation


def shot_chance(*args, **known):
    return shot_or_pass().probabilities(situation(*args, **known))["S"]


def test_prior_expects_shots_in_front_of_the_net_and_passes_behind_it():
    assert shot_chance(75, 3, "entry", 2, (25, 10)) > 0.8
    assert shot_chance(96, 10, "recovery", 1, (95, 20)) < 0.05


def test_prior_treats_left_and_right_alike():
    left = shot_chance(60, 20, "pass", 1, (80, -30), (58, 22))
    assert left == pytest.approx(shot_chance(60, -20, "pass", 1, (80, 30), (58, -22)))


def test_an_odd_habit_overrules_the_prior_within_five_plays():
    predictor, context = shot_or_pass(trust=0.5), situation(75, 3, "entry", 2, (25, 10))
    assert predictor.predict(context) == "S"
    for _ in range(5):
        predictor.learn("P", context)
    assert predictor.predict(context) == "P"
