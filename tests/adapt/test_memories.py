"""Hot zones over any actions, and build-ups over any features."""

import json
from math import dist, exp, nan
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.adapt import BuildUp, BuildUps, Heat, HotZones, consensus
from hockey.errors import InputError


def taught(*actions, predictor="combined"):
    zones = HotZones(["box", "wing"], ["cross", "shoot", "cut back"], Heat(), predictor)
    for action in actions:
        zones.learn("wing", action, zones.expected["wing"])
    return zones


def through_json(state):
    return json.loads(json.dumps(state))


def test_a_hot_zone_learns_a_cycle_of_three_actions():
    zones = taught(*["cross", "shoot", "cut back"] * 4)
    assert (zones.hot, zones.expected) == ({"wing"}, {"box": None, "wing": "cross"})
    assert zones.tallies["wing"].totals == {"cross": 4, "shoot": 4, "cut back": 4}
    assert len(zones.tallies["wing"].history) == 10


@pytest.mark.parametrize("predictor", ["combined", "frequency", "mixture"])
def test_zones_are_restored_under_any_predictor(predictor):
    first, second = taught(*["shoot"] * 5), taught(predictor=predictor)
    second.restore(through_json(first.state()))
    assert (second.tallies, second.expected["wing"]) == (first.tallies, "shoot")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda zones: zones.learn("wing", "lob"), "the actions are"),
        (lambda zones: zones.learn("goal", "cross"), "the zones are"),
        (lambda zones: zones.configure(Heat(threshold=1), "oracle"), "unknown predictor"),
        (lambda zones: zones.restore(HotZones(["box"], "ab").state(), "a.json"), "a.json: zones: expected"),
        (lambda zones: zones.restore({"zones": {"box": {"history": ["lob"]}, "wing": {}}, "predictors": {}}), "zones.box: found 'lob'"),
    ],
)  # fmt: skip
def test_a_fault_leaves_the_zones_as_they_were(fault, cause):
    zones, twin = taught(*["cross"] * 3), taught(*["cross"] * 3)
    with pytest.raises(InputError, match=cause):
        fault(zones)
    zones.learn("box", "shoot")
    twin.learn("box", "shoot")
    assert (zones.state(), zones.expected) == (twin.state(), twin.expected)


class Kick(BuildUp):
    name: str


def kick(name, *glimpses, conceded=False):
    return Kick(name, glimpses=glimpses, waits=[*range(len(glimpses), 0, -1)], conceded=conceded)


def recalled(memory, now):
    return [(m.buildup.name, pytest.approx(m.weight), m.moment, m.side) for m in memory.recall(now, 2, 0.5)]


def test_newer_build_ups_fade_older_ones_and_a_score_counts_double():
    memory = BuildUps(Kick, [1, 1])
    memory.add(kick("scored", [0, 9], [3, 4], conceded=True))
    memory.add(kick("unlike", [30, 30]))
    memory.add(kick("plain", [3, 4]))
    memory.add(kick("newest", [3, 4]))
    assert recalled(memory, [3, 4]) == [("newest", 1, 0, 1), ("plain", 0.5, 0, 1), ("scored", 0.5, 1, 1)]


@pytest.mark.parametrize(("mirror", "matches"), [(None, []), ([-1, 1], [("left", 0.7, 0, -1)])])
def test_the_other_side_is_recalled_only_with_a_mirror(mirror, matches):
    memory = BuildUps(Kick, [1, 1], mirror)
    memory.add(kick("left", [-8, 5]))
    assert recalled(memory, [8, 5]) == matches


@given(st.integers(0, 1000), st.integers(1, 5), st.integers(1, 12))
def test_recall_agrees_with_a_plain_search_however_often_the_memory_has_filled(seed, features, added):
    rng = Random(seed)

    def point():
        return [rng.uniform(-2, 2) for _ in range(features)]

    def scaled(glimpse):
        return [value * weight for value, weight in zip(glimpse, weights, strict=True)]

    weights, now, runs = point(), point(), [[point() for _ in range(rng.randint(1, 5))] for _ in range(added)]
    memory, copy = (BuildUps(Kick, weights, capacity=4, length=3) for _ in range(2))
    for number, run in enumerate(runs):
        memory.add(kick(str(number), *run))
    alike = {
        str(number): max(exp(-(dist(scaled(now), scaled(each)) ** 2) / 4) for each in runs[number][-3:])
        for number in range(added)[-4:]
    }
    copy.restore(through_json(memory.state()))
    for each in memory, copy:
        found = {match.buildup.name: match.weight for match in each.recall(now, 2, fading=1)}
        assert found == pytest.approx({name: share for name, share in alike.items() if share >= 0.05})


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda memory: memory.add(kick("short", [1])), "2 features"),
        (lambda memory: memory.add(kick("lost", [1, nan])), "must be a number"),
        (lambda memory: memory.add(kick("unseen")), "a glimpse or more"),
        (lambda memory: memory.recall([1, 2, 3], 2, 0.5), "2 features, not 3"),
        (lambda memory: memory.recall([1, 2], 0, 0.5), "likeness"),
        (lambda memory: memory.restore({"misled": 0, "kept": [{"name": "a", "glimpses": [[1]], "waits": [1]}]}), r"kept\[0\]"),
        (lambda memory: BuildUps(Kick, [1, 1], [0, 1]), "1 or -1"),
    ],
)  # fmt: skip
def test_a_fault_leaves_the_build_ups_as_they_were(fault, cause):
    memory = BuildUps(Kick, [1, 1])
    memory.add(kick("good", [1, 2]))
    with pytest.raises(InputError, match=cause):
        fault(memory)
    assert recalled(memory, [1, 2]) == [("good", 1, 0, 1)]


def test_consensus_does_not_fall_between_two_places():
    assert consensus([(3, 0, 0, 1), (1, 4, 0, 5), (2, 40, 0, 9)], within=5) == [1, 0, 2]
