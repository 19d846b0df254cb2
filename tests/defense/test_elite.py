"""`elite` gains by learning, and what it learns can be stored."""

import json
from pathlib import Path

import pytest

from hockey import defense
from hockey.errors import InputError
from hockey.game import players, scenarios
from hockey.game.drill import Drill
from hockey.lab.runs import Job, play

PLAY = scenarios.load("give-and-go")


def test_it_stops_a_repeated_play_that_scores_once_its_memory_is_wiped():
    kept, wiped = (
        play(Job(defense.load("elite"), players.load(PLAY), 21, 50, wipe)).rate(5) for wipe in (False, True)
    )
    assert wiped > 0.25
    assert kept < wiped / 2


def test_it_foresees_the_lane_of_a_repeated_shot():
    drill, shot = Drill(defense.load("elite").build(), 22), scenarios.load("solo-shot")
    for _ in range(4):
        drill.attack(shot)
    loop, plans = drill.begin(shot), []
    while not loop.events:
        loop.step()
        plans.append(drill.defense.decision().plan)
    (x, y), (_, aim) = plans[-60]  # a second before the release
    assert (x, y) == pytest.approx((loop.events[0].x, loop.events[0].y), abs=4)
    assert aim < 0
    assert drill.defense.evidence().method == "recall"


def test_a_restored_memory_plays_on_exactly_like_the_original():
    first = Drill(defense.load("elite").build(), 23)
    for _ in range(6):
        first.attack(PLAY)
    second = Drill(defense.load("elite").build(), 23)
    second.defense.import_memory(json.loads(json.dumps(first.defense.export_memory())))
    second.attacks = list(first.attacks)
    assert [first.attack(PLAY) for _ in range(3)] == [second.attack(PLAY) for _ in range(3)]


def test_a_damaged_memory_is_refused_and_changes_nothing():
    drill = Drill(defense.load("elite").build())
    drill.attack(PLAY)
    good, bad = drill.defense.export_memory(), drill.defense.export_memory()
    bad["buildups"]["kept"][0]["waits"].pop()
    with pytest.raises(InputError, match="one wait for each glimpse"):
        drill.defense.import_memory(bad)
    assert drill.defense.export_memory() == good


def test_it_sets_off_in_time_for_a_finish_that_is_two_passes_away():
    deep = scenarios.load(Path(__file__).parent / "tic-tac-toe.toml")
    assert play(Job(defense.load("elite"), players.load(deep), 24, 30)).rate(5) < 0.2
