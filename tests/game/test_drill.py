"""The loop, the referee and what a controller may see."""

import json
import subprocess
import sys
from math import nan

import pytest
from msgspec.structs import replace

from hockey import defense
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.start import Skills
from hockey.offense.scripted.play import parse
from hockey.sim import Controller, Intent, Skill

PLAYS = scenarios.scripted()


def play(*attackers, **more):
    players = [
        {"name": name, "puck": name == "a", **each} for name, each in zip("ab", attackers, strict=False)
    ]
    return parse({"attackers": players, **more}, "test")


def outcome(*attackers, **more):
    exact = Skill(error=0)
    return (
        Drill(defense.load("static").build(), 0, Skills((exact, exact), (exact, exact)))
        .attack(play(*attackers, **more))
        .outcome
    )


EMPTY = {"defenders": [], "goalie": False}
SHOOTER = {"start": [50, 0], "steps": [{"shoot": "center"}]}


@pytest.mark.parametrize(
    ("expected", "attackers", "more"),
    [
        ("goal", [SHOOTER], EMPTY),
        ("goal", [{"start": [70, 0], "steps": [{"skate": [88.5, 0]}]}], EMPTY),
        ("saved", [SHOOTER], {"defenders": []}),
        ("blocked", [SHOOTER], {"defenders": [{"start": [58, 0]}]}),
        ("missed", [{"start": [50, 0], "steps": [{"shoot": 6}]}], EMPTY),
        ("intercepted", [{"start": [60, 20], "steps": [{"pass": "b"}]}, {"start": [60, -20]}], {"defenders": [{"start": [61, -8]}, {"start": [80, 0]}]}),
        ("stripped", [{"start": [60, 0]}], {}),
        ("cleared", [{"start": [35, 0], "steps": [{"skate": [0, 0]}]}], EMPTY),
        ("offside", [{"start": [10, 0], "steps": [{"skate": [60, 0]}]}, {"start": [40, 20]}], EMPTY),
        ("own goal", [{"start": [-70, 0], "steps": [{"pass": "b"}]}, {"start": [-97, 0]}], EMPTY),
        ("timeout", [{"start": [10, 0], "steps": [{"wait": 999}]}, {"start": [0, 9], "steps": [{"wait": "puck"}]}], EMPTY),
    ],
)  # fmt: skip
def test_the_referee_names_each_ending(expected, attackers, more):
    assert outcome(*attackers, **more) == expected


def test_a_scripted_teammate_who_is_ahead_holds_the_blue_line():
    slow = {"start": [-30, 0], "steps": [{"skate": [50, 0], "speed": 0.4}, {"pass": "b"}]}
    eager = {"start": [10, 20], "steps": [{"skate": [70, 10]}, {"wait": "puck"}, {"shoot": "center"}]}
    assert outcome(slow, eager, **EMPTY) == "goal"


@pytest.mark.parametrize("name", PLAYS)
def test_every_built_in_play_scores_when_nobody_is_in_the_way(name):
    bare = replace(PLAYS[name], defenders=(), goalie=False)
    assert Drill(defense.load().build(), 0, Skills((Skill(error=0), Skill()))).attack(bare).outcome == "goal"


@pytest.mark.parametrize("name", PLAYS)
@pytest.mark.parametrize("kind", ["fuzzy", "elite"])
def test_mirrored_plays_give_mirrored_results(name, kind):
    exact = Skill(error=0)
    left, right = (
        Drill(defense.load(kind).build(), 0, Skills((exact, exact), (exact, exact))) for _ in range(2)
    )
    for _ in range(4):  # the fourth meets a defense that has learned
        one, other = left.attack(PLAYS[name]), right.attack(PLAYS[name].mirrored())
        assert [(e.tick, e.kind) for e in one.events] == [(e.tick, e.kind) for e in other.events]
        for a, b in zip(one.events, other.events, strict=True):
            assert (a.x, a.y) == pytest.approx((b.x, -b.y), abs=1e-5)


@pytest.mark.parametrize("kind", ["fuzzy", "elite"])
def test_the_same_seed_gives_the_same_checksum_in_another_process(kind):
    def checksum(seed):
        drill = Drill(defense.load(kind).build(), seed)
        for _ in range(5):
            drill.attack(PLAYS["give-and-go"])
        return drill.summary()["checksum"]

    command = ["run", "give-and-go", "--defense", kind, "--attacks", "5", "--seed", "7", "--json"]
    there = json.loads(subprocess.check_output([sys.executable, "-m", "hockey", *command]))["checksum"]
    assert there == checksum(7) != checksum(8)


class Watcher(Controller):
    defends = True

    def __init__(self, answer=lambda view: [Intent()] * len(view.us)):
        self.answer, self.views, self.heard = answer, [], []

    def observe(self, event):
        self.heard.append((len(self.views), event))

    def act(self, view):
        self.views.append(view)
        return self.answer(view)


def test_a_defense_sees_opponents_and_events_a_fifth_of_a_second_late():
    watcher = Watcher()
    loop = Drill(watcher).begin(PLAYS["give-and-go"])
    states = [loop.state]
    while loop.call is None:
        states.append(loop.step())
    for view in watcher.views[12:]:
        assert (view.them, view.us) == (states[view.tick - 12].teams[0], states[view.tick].teams[1])
    assert [event for _, event in watcher.heard] == loop.events
    assert watcher.heard[0][0] == watcher.heard[0][1].tick + 12


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: [Intent((nan, 0))] * 2, "nan is not a usable number"),
        (lambda view: [Intent()], "list of 2 intents"),
        (lambda view: [(1, 0), (1, 0)], "cannot use"),
    ],
)
def test_a_users_faulty_controller_is_reported_by_name(answer, cause):
    with pytest.raises(InputError, match=f"Watcher: act.*{cause}"):
        Drill(Watcher(answer)).attack(PLAYS["solo-shot"])
