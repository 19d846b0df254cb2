"""The goalie of `elite` leans toward a habit, and not into a shooter who is watching them."""

import json
from itertools import cycle
from random import Random

import pytest

from hockey.defense.elite.buildups import Lane
from hockey.defense.elite.corners import Corners
from hockey.errors import InputError
from hockey.sim import Event

LEFT, RIGHT = 1, -1


def shot(side, high):
    return Event(0, "shot", 0, 0, 65.0, 0.0, to=(89.0, 2.4 * side), lifted=high)


def lean(corners, kind="carried", lane=None, may_tip=False):
    return corners.lean(kind, lane, may_tip) or (0, 0)


def test_one_shot_teaches_the_height_and_three_the_side():
    corners, leans = Corners(), []
    for _ in range(4):
        leans.append(lean(corners))
        corners.learn(shot(RIGHT, True), "carried", None)
    assert leans == [(0, 0), (0, 1), (0, 1), (RIGHT, 1)]


def test_each_kind_of_shot_has_its_own_corner_and_a_tip_the_opposite():
    corners = Corners()
    for _ in range(4):
        corners.learn(shot(LEFT, False), "carried", None)
        corners.learn(shot(RIGHT, True), "off a pass", None)
    side, height = lean(corners)
    assert side == LEFT and height < 0
    assert lean(corners, "off a pass") == lean(corners, may_tip=True) == (RIGHT, 1)
    assert lean(corners, "second try") == (0, 0)


def test_it_seldom_leans_aside_for_a_shooter_who_takes_the_open_side():
    corners, rng, caught_out = Corners(), Random(1), 0
    for _ in range(200):
        side = lean(corners)[0]
        caught_out += side != 0
        corners.learn(shot(-side or rng.choice((LEFT, RIGHT)), True), "carried", None)
    assert caught_out < 10


def test_it_catches_corners_that_take_turns():
    corners, sides = Corners(), cycle((LEFT, RIGHT))
    for _ in range(16):
        corners.learn(shot(next(sides), True), "carried", None)
    for _ in range(4):
        side = next(sides)
        assert lean(corners)[0] == side
        corners.learn(shot(side, True), "carried", None)


def test_it_goes_by_the_lane_where_the_order_says_nothing():
    corners, rng = Corners(), Random(2)
    lanes = {
        side: Lane("S", (65.0, 0.0), (89.0, 2.4 * side), 1.0, 1.0, 0.0, 1.0, 1) for side in (LEFT, RIGHT)
    }
    for side in rng.choices((LEFT, RIGHT), k=12):
        corners.learn(shot(side, True), "carried", lanes[side])
    assert [lean(corners, lane=lane)[0] for lane in lanes.values()] == list(lanes)


def test_it_is_restored_from_json_and_refuses_an_unknown_kind():
    corners, restored = Corners(), Corners()
    for _ in range(3):
        corners.learn(shot(RIGHT, True), "second try", None)
    restored.restore(json.loads(json.dumps(corners.state())), "memory")
    assert lean(restored, "second try") == (RIGHT, 1)
    with pytest.raises(InputError, match="backhand"):
        restored.restore({"axes": {"backhand": [{}, {}]}, "tips": {}}, "memory")
