"""Simulated people have a person's keys, eyes and faults, and nothing more."""

from random import Random
from statistics import pstdev

import pytest
from msgspec.structs import replace

from hockey import defense
from hockey.game import players, scenarios
from hockey.game.drill import Drill
from hockey.offense import amateur, people
from hockey.offense.human import BUTTONS, Human, Pad
from hockey.offense.people import baiting
from hockey.offense.people.fingers import LEVELS, Fingers
from hockey.offense.people.habits import Habit
from hockey.sim import Puck, Skater, View

DRILL = scenarios.load_play("drill")


def played(name, seed, attacks=1, play=DRILL):
    drill, person = Drill(defense.load("static").build(), 1), players.load(name).build(seed)
    for _ in range(attacks):
        person.learn(drill.attack(*person.next(play)).outcome == "goal")
    return drill


@pytest.mark.parametrize("kind", people.KINDS)
def test_their_keys_alone_play_the_same_attack_again(kind, monkeypatch):
    typed = []
    with monkeypatch.context() as patch:
        for name in ("press", "release"):
            method = getattr(Pad, name)
            patch.setattr(
                Pad,
                name,
                lambda pad, key, do=method: (typed.append((loop.state.tick, do, key)), do(pad, key)),
            )
        loop = Drill(defense.load().build()).begin(*players.load(f"regular-{kind}").build(3).next(DRILL))
        loop.run()
    assert typed and {key for _, _, key in typed} <= set(BUTTONS)
    pad = Pad()
    again = Drill(defense.load().build()).begin(DRILL, Human([pad]))
    while again.call is None:
        for tick, do, key in typed:
            if tick == again.state.tick:
                do(pad, key)
        again.step()
    assert again.checksum == loop.checksum


def test_they_see_everything_a_quarter_of_a_second_late():
    me = Fingers(LEVELS["skilled"], Random(0))
    for tick in range(100):  # everybody's x is the tick at which they were there
        us, them = (Skater(0, 0, tick, 0),), (Skater(1, 0, tick - 12, 0),)
        me.look(View(tick, us, them, Puck(tick, 0, flight="carried", carrier=0), them[0], 0.2), 0)
    assert [me.view.us[0].x, me.view.them[0].x, me.view.goalie.x, me.view.puck.x] == [99 - 15] * 4


def test_better_levels_mistime_less():
    def spread(level):
        me = Fingers(level, Random(0))
        return pstdev(len(list(me.hold(1.0))) for _ in range(300))

    assert spread(LEVELS["beginner"]) > spread(LEVELS["regular"]) > spread(LEVELS["skilled"]) > 0


@pytest.mark.parametrize("kind", ["repeater", "opportunist", "varied", "baiter"])
def test_level_and_seed_decide_a_person(kind):
    cases = ("skilled", 1), ("skilled", 1), ("skilled", 2), ("beginner", 1)
    first, *others = (played(f"{level}-{kind}", seed).checksum for level, seed in cases)
    assert [each == first for each in others] == [True, False, False]


@pytest.mark.parametrize(
    ("way", "taught", "bait"), [("snipe", "shot", "pass"), ("one-timer", "pass", "shot")]
)
def test_a_baiter_does_the_opposite_from_the_same_spot(monkeypatch, way, taught, bait):
    monkeypatch.setattr(baiting, "BAITS", (way,))
    monkeypatch.setattr(baiting, "HOPELESS", 0.0)
    attacks = played("skilled-baiter", 1, 9, replace(DRILL, defenders=())).attacks
    del attacks[5:8]  # the varied ones
    firsts = [next(e for e in each.events if e.kind in ("shot", "pass") and e.x > 30) for each in attacks]
    assert [event.kind for event in firsts] == [taught] * 3 + [bait] * 2 + [taught]
    assert (firsts[3].x, firsts[3].y) == pytest.approx((firsts[2].x, firsts[2].y), abs=10)


def test_a_baiter_keeps_the_puck_where_the_opposite_is_hopeless(monkeypatch):
    monkeypatch.setattr(baiting, "BAITS", ("one-timer",))

    def first_shot_from(hopeless):
        monkeypatch.setattr(baiting, "HOPELESS", hopeless)
        alone = replace(DRILL, defenders=())
        surprise = played("skilled-baiter", 1, 4, alone).attacks[-1]
        return next(event.x for event in surprise.events if event.kind == "shot")

    assert first_shot_from(1.0) > first_shot_from(0.0) + 5


def test_every_bait_is_a_way():
    assert set(baiting.BAITS) <= {Habit.draw(Random(seed)).way for seed in range(200)}


def test_an_amateurs_fingers_run_from_beginner_to_skilled():
    assert amateur.fingers(0) == LEVELS["beginner"]
    assert amateur.fingers(1).mistiming == pytest.approx(LEVELS["skilled"].mistiming)
