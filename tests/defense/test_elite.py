"""`elite` gains by learning, and what it learns can be stored."""

import json
from math import dist
from pathlib import Path
from statistics import fmean, median

import pytest

from hockey import defense
from hockey.defense import coverage, tactics
from hockey.defense.answers import Answers
from hockey.defense.elite import Elite, shape
from hockey.defense.elite.buildups import Glimpse, Release, Releases
from hockey.defense.elite.favorite import favorite_spot
from hockey.defense.elite.notes import Look, Notes
from hockey.errors import InputError
from hockey.game import players, scenarios
from hockey.game.drill import Drill
from hockey.game.match import Match
from hockey.game.match.squad import Squad
from hockey.game.session import Session
from hockey.lab import games
from hockey.lab.runs import Job, play
from hockey.offense.human import Human, Pad
from hockey.offense.people.person import Person
from hockey.offense.people.reading import dodging
from hockey.sim import Event

PLAY = scenarios.load("give-and-go")
RUSH = scenarios.load("drill")


def test_it_stops_a_repeated_play_that_scores_once_its_memory_is_wiped():
    kept, wiped = (
        play(Job(defense.load("elite"), players.load("pass-and-shot"), 21, 50, wipe)).rate(5)
        for wipe in (False, True)
    )
    assert wiped > 0.2
    assert kept < wiped / 2


def test_it_foresees_the_lane_of_a_repeated_shot():
    drill, shot = Drill(defense.load("elite").build(), 22), scenarios.load("long-shot")
    for _ in range(4):
        drill.attack(shot)
    loop, plans = drill.begin(shot), []
    while not (shots := [event for event in loop.events if event.kind == "shot"]):
        loop.step()
        plans.append(drill.defense.decision().plan)
    assert plans[-60][0] == pytest.approx((shots[0].x, shots[0].y), abs=4)  # a second before the release
    assert drill.defense.evidence().method == "recall"


def hits(attack, seed):
    """Whether the carrier is checked, in a snipe's first attack and in its fourth as `attack` plays it."""
    person, drill = players.load("skilled-snipe").build(seed), Drill(defense.load("elite").build(), seed)
    attacks = [drill.attack(*person.next(RUSH)) for _ in range(3)]
    attacks.append(
        drill.attack(RUSH, Person(Human([Pad()]), person.level, lambda me: attack(me, person.habit)))
    )
    return [each.outcome == "stripped" for each in (attacks[0], attacks[-1])]


def test_it_steps_up_on_a_known_path_and_a_sidestep_is_the_counter():
    first, blind = map(
        sum, zip(*(hits(lambda me, habit: habit.play(me), seed) for seed in range(16)), strict=True)
    )
    dodged = sum(hits(lambda me, habit: dodging(me, habit.play(me)), seed)[1] for seed in range(16))
    assert first <= 4 and blind >= 10 and dodged < blind


def test_an_answer_survives_one_goal_but_not_two_and_only_for_its_own_threat():
    answers = Answers()
    for _ in range(4):
        assert answers.give("shot") == "step up"
    answers.beaten("shot", "step up")
    assert answers.give("shot") == "step up"
    answers.beaten("shot", "step up")
    assert [answers.give("shot"), answers.give("pass")] == ["press", "sag"]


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


def test_a_goal_on_a_first_attack_is_held_against_no_answer():
    scored = 0
    for seed in range(20):
        drill = Drill(defense.load("elite").build(), seed)
        attack = drill.attack(*players.load("skilled-cut").build(seed).next(RUSH))
        if attack.outcome == "goal" and attack.shots == 1:
            scored += 1
            assert drill.defense.export_memory()["answers"] == {"scores": {}}
    assert scored


def test_its_goalie_leans_for_the_tip_of_a_point_shot():
    slap = players.load("skilled-slap")
    assert fmean(play(Job(defense.load("elite"), slap, seed, 16)).rate(3) for seed in range(30, 38)) < 0.07


def test_in_a_match_it_concedes_far_less_to_a_set_play_at_the_net():
    matchup, rush = scenarios.load_match("3v3").lasting(3), players.load("net-drive")
    elite, static = (
        sum(games.play(defense.load(name), rush, matchup, seed).away.goals for seed in range(3))
        for name in ("elite", "static")
    )
    assert elite < 0.6 * static


def shot_from(x, y, rebound=False):
    return Release(
        action="S", start=(x, y), end=(89.0, 0.0), glimpses=[[0.0] * 9], waits=[0.0], rebound=rebound
    )


@pytest.mark.parametrize(
    ("shots", "spot"),
    [
        ([], None),
        ([shot_from(70, 4)], (70, 4)),
        ([shot_from(70, 4), shot_from(72, -12)], None),
        ([shot_from(70, 4), shot_from(72, -12), shot_from(72, 2), shot_from(74, 0)], (72, 2)),
        ([shot_from(-60, 0), shot_from(70, 4)], (70, 4)),  # a clear
        ([shot_from(40, 4)] * 3, None),  # too far out
        ([shot_from(84, -5, rebound=True), shot_from(70, 4)], (70, 4)),
        ([shot_from(70, 4)] * 5 + [shot_from(72, -12)] * 20, (70, 4)),  # a changed habit
    ],
)
def test_a_favorite_spot_is_where_most_of_the_latest_shots_came_from(shots, spot):
    assert favorite_spot(shots, doubt=0.2) == spot
    assert favorite_spot(shots, doubt=10) is None


@pytest.mark.parametrize(("play", "spot"), [("net-drive", (74, -4)), ("pass-and-shot", (78, -9))])
def test_in_a_match_one_defender_is_waiting_where_a_set_play_ends(play, spot):
    matchup, elite = scenarios.load_match("3v3").lasting(3), defense.load("elite").build()
    team = players.load(play).build(3).join(Squad(defense.load().build()))
    game, labels = Match(matchup, (Squad(elite), team), seed=3), dict(shape.TREE.outline())
    guarded, feet_away = [], []
    while not game.over:
        loop = game.begin()
        while loop.call is None:
            loop.step()
            decision = elite.explain().decision if loop.state.tick % 12 == 0 else None
            if decision and decision.guarded and 25 < elite.play.x < 60:  # as the rush comes in
                (guard,) = (n for n, path in enumerate(decision.paths) if labels[path] == "guard favorite")
                guarded.append(dist(decision.guarded, spot))
                feet_away.append(dist((elite.play.us[guard].x, elite.play.us[guard].y), decision.guarded))
        game.finish(loop)
    assert median(guarded) < 10 and median(feet_away) < 16


@pytest.mark.parametrize(
    ("first", "seconds", "rebound"), [("shot", 2, True), ("shot", 3, False), ("pass", 1, False)]
)
def test_a_shot_soon_after_another_is_remembered_as_a_rebound(first, seconds, rebound):
    notes, memory = Notes(), Releases()
    for kind, tick in (first, 60), ("shot", 60 + 60 * seconds):
        notes.looks.append(Look(tick, Glimpse(*[0.0] * 9), {}))
        notes.released(Event(tick, kind, 0, 0, 70.0, 0.0, to=(89.0, 0.0)), memory, doubt=0.2)
    assert [each.rebound for each in memory.kept] == [rebound, False]


def test_a_subclass_keeps_its_own_tree_in_a_match():
    class Mine(Elite):
        tree = tactics.TREE

    mine = Mine(defense.load("elite").settings)
    loop = Match(scenarios.load_match("3v3"), (Squad(mine), Squad(defense.load().build())), seed=3).begin()
    loop.run()
    assert mine.explain().design.tree == tuple(coverage.for_team(tactics.TREE).outline())


def test_the_tree_of_a_match_shows_from_the_face_off():
    session = Session("elite", seed=3)
    session.open_match(scenarios.load_match("3v3"), (None, None), team=0)
    session.begin()
    assert session.defenders.mind().design.tree == tuple(shape.TREE.outline())


def test_in_a_match_only_one_of_five_sweeps():
    matchup, elite = scenarios.load_match("5v5"), defense.load("elite").build()
    labels, sweeping = dict(shape.TREE.outline()), set()
    loop = Match(matchup, (Squad(elite), Squad(defense.load().build())), seed=3).begin()
    while loop.call is None:
        loop.step()
        if decision := elite.explain().decision:
            sweeping.add(sum(labels[path].startswith("sweep") for path in decision.paths))
    assert max(sweeping) == 1


def test_its_goalie_stops_leaning_for_a_tip_that_never_comes():
    decoy = scenarios.load(Path(__file__).parent / "idle-tipper.toml")
    assert play(Job(defense.load("elite"), players.load(decoy), 1, 30)).rate(5) < 0.1


def test_in_a_match_it_calls_nothing_that_it_does_not_act_on():
    matchup, elite = scenarios.load_match("3v3").lasting(3), defense.load("elite").build()
    repeater = players.load("skilled-snipe").build(3).join(Squad(defense.load().build()))
    game, calls = Match(matchup, (Squad(elite), repeater), seed=3), set()
    while not game.over:
        loop = game.begin()
        while loop.call is None:
            loop.step()
            if loop.state.tick % 12 == 0 and (decision := elite.explain().decision):
                calls.add((decision.expected is not None, decision.answer))
        game.finish(loop)
    assert calls == {(False, None), (True, "block")}
