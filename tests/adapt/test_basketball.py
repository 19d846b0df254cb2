"""The example of another sport stands on the libraries alone, and its defense gains only by learning."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from bench.basketball import attempt, points, rate
from examples.basketball.defense import Defense

DRIVE, PULL_UP = "up-left:0.9 up:1.1 shoot", "up-right:1.7 shoot"


@pytest.mark.parametrize("play", [DRIVE, PULL_UP])
def test_a_repeated_play_scores_half_as_often_against_the_learning_defense(play):
    without, learning = (rate([play], learns, seed=7, games=3) for learns in (False, True))
    assert without > 0.35
    assert learning <= without / 2


def test_the_two_defenses_are_the_same_until_there_is_something_to_remember():
    first = [points([DRIVE, PULL_UP], learns, seed=7, games=12, possessions=1) for learns in (False, True)]
    assert first[0] == first[1] and len(set(first[0])) > 1


def test_what_it_learned_can_be_stored():
    first, second = Defense(), Defense()
    for seed in range(4):
        attempt(DRIVE, first, Random(seed))
    second.shots.restore(json.loads(json.dumps(first.shots.state())))
    second.zones.restore(json.loads(json.dumps(first.zones.state())))
    for defense in first, second:
        attempt(DRIVE, defense, Random(4))
    assert first.plan is not None and first.plan.spot == pytest.approx(second.plan.spot)


def test_it_loads_none_of_the_hockey_game():
    code = "import sys, examples.basketball.defense; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=Path(__file__).parents[2])
    parts = {name.split(".")[1] for name in loaded.split() if name.startswith("hockey.")}
    assert parts <= {"adapt", "fuzzy", "predict", "files", "errors", "streams"}
