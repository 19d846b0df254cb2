"""Kinds of goal, aims and the scouting report, from attacks written out by hand."""

import pytest
from msgspec.structs import replace

from hockey import defense
from hockey.game import log
from hockey.game.boards import Tally
from hockey.game.defenders import Defenders
from hockey.game.drill import Attack
from hockey.game.ladder import aims, moves
from hockey.game.ladder.aims import Aim
from hockey.game.ladder.moves import Gambit
from hockey.game.ladder.report import report
from hockey.game.recording.stretch import Read
from hockey.game.recording.verdict import verdict
from hockey.game.scorer import Scorer
from hockey.sim import Event, Puck, State

OPEN_ICE = [(50.0, 0.0)] * 400
SLOT, LEFT_CIRCLE = 5, 4


def did(tick, kind, team=0, x=65.0, y=0.0, by=0, **more):
    return Event(tick, kind, team, by, x, y, (89.0, 2.0), **more)


def passed(tick, **more):
    return did(tick, "pass", by=1, **more)


def attack(*events, outcome="goal"):
    ending = [did(399, "goal")] if outcome == "goal" else []
    return Attack.of("", outcome, 399, [*events, *ending, did(399, "whistle", detail=outcome)])


SAVED = did(140, "shot"), did(160, "saved", 1), did(190, "recovered")


@pytest.mark.parametrize(
    ("events", "kinds"),
    [
        ([did(200, "shot")], "wrist shot"),
        ([did(200, "shot", lifted=True)], "wrist shot, high shot"),
        ([did(200, "shot", detail="slap")], "slap shot"),
        ([did(180, "deke"), did(200, "shot")], "deke"),
        ([did(60, "deke"), did(200, "shot")], "wrist shot"),
        ([did(150, "deke", by=1), passed(160), did(175, "received"), did(200, "shot")], "wrist shot"),
        ([passed(160), did(195, "received"), did(200, "shot")], "one-timer"),
        ([passed(60), did(90, "received"), did(200, "shot")], "wrist shot"),
        ([passed(140, lifted=True), did(195, "received"), did(200, "shot")], "saucer, one-timer"),
        ([passed(120, lifted=True), did(160, "received"), did(200, "shot")], "saucer, wrist shot"),
        ([*SAVED, did(200, "shot")], "rebound, wrist shot"),
        ([did(200, "shot", detail="slap"), did(215, "tipped")], "tip, slap shot"),
        ([did(200, "pass")], "bounce"),
        (SAVED, "bounce"),  # carried in: the shot did not score
    ],
)
def test_kinds_of_goal(events, kinds):
    assert ", ".join(moves.goal_kinds(attack(*events), OPEN_ICE)) == kinds
    assert moves.goal_kinds(attack(*events, outcome="saved"), OPEN_ICE) == []


@pytest.mark.parametrize("saucer", [False, True])
@pytest.mark.parametrize(
    ("passer", "taken", "held", "one_timer"),
    [
        (1, "received", 15, True),
        (1, "received", 16, False),
        (1, "recovered", 2, False),
        (0, "received", 2, False),
    ],
)
def test_the_ladder_the_verdict_and_the_log_agree_on_a_one_timer(passer, taken, held, one_timer, saucer):
    goal = attack(
        did(100, "pass", by=passer, receiver=1 - passer, lifted=saucer),
        did(200 - held, taken),
        did(200, "shot"),
    )
    game = log.Game("H", "A", [])
    Scorer(game, State(0, ((), ()), (None, None), Puck(0, 0)), False, 1, 60).write(goal.events, [], "goal")
    assert game.events[-1].one_timer == one_timer
    assert ("one-timer" in verdict("goal", list(goal.events), Tally(), False)) == one_timer
    assert aims.mark(Aim(counts="one-timer"), [], moves.goal_kinds(goal, OPEN_ICE), None).counted == one_timer


def test_a_shot_from_just_behind_the_net_is_a_wraparound():
    track = [*OPEN_ICE[:160], (93.0, 0.0), *OPEN_ICE[161:]]
    assert moves.goal_kinds(attack(did(200, "shot", x=86.0)), track) == ["wraparound"]
    assert moves.goal_kinds(attack(did(200, "shot", x=30.0)), track) == ["wrist shot"]


def test_a_pass_that_is_cut_out_is_the_same_move_as_one_that_scores():
    across, cut_out = passed(160, y=20.0), did(170, "intercepted", 1)
    scored = moves.gambit(attack(across, did(195, "received"), did(200, "shot")), OPEN_ICE, {160: "S"}, [])
    read = Read(cut_out, (0, 0), "", "")
    lost = moves.gambit(attack(across, cut_out, outcome="intercepted"), OPEN_ICE, {160: "P"}, [read])
    assert (scored.opening, scored.zone) == (lost.opening, lost.zone) == ("pass", LEFT_CIRCLE)
    assert (scored.switched, scored.denied, lost.switched, lost.denied) == (True, False, False, True)


def shot(goal=None, expected=None, read_paid=False):
    return Gambit("wrist shot", SLOT, (), (65.0, 0.0), (89.0, 2.0), expected, goal, read_paid)


def test_a_strip_by_a_read_counts_against_the_latest_move_that_came_that_way():
    favorite = Gambit(
        "deke", SLOT, ((40.0, 15.0), (55.0, 9.0)), (70.0, 2.0), (89.0, 2.0), None, "deke", False
    )
    elsewhere = replace(favorite, approach=((40.0, -25.0),), release=(60.0, -20.0))
    strip = did(150, "stripped", 1, x=52.0, y=11.0)
    lost, read = attack(strip, outcome="stripped"), Read(strip, (0, 0), "", "")
    counted = moves.cut_short(lost, [read], [favorite, elsewhere])
    assert (counted.release, counted.goal, counted.denied) == (favorite.release, None, True)
    assert moves.cut_short(lost, [read], [elsewhere]) is None
    assert moves.cut_short(lost, [], [favorite]) is None


def card(aim, *goals):
    marks = []
    for goal in goals:
        assert not aims.is_over(aim, marks)
        marks.append(aims.mark(aim, marks, [goal] if goal else [], shot(goal)))
    return aims.counted(marks), aims.is_over(aim, marks)


def test_a_round_ends_once_its_aim_is_met_or_out_of_reach():
    assert card(Aim(2, attacks=4), "tip", None, "tip") == (2, True)
    assert card(Aim(2, attacks=4), None, None, None) == (0, True)
    assert card(Aim(2, attacks=4, counts="different"), "tip", "tip", "deke") == (2, True)
    assert card(Aim(1, attacks=4, counts="deke"), "tip") == (0, False)
    assert card(Aim(1, stops=2), None, "tip", None, "tip", None, None) == (2, True)


@pytest.mark.parametrize(("expected", "counts"), [("P", True), ("S", False), (None, False)])
def test_a_switch_needs_them_to_expect_the_other_move(expected, counts):
    assert aims.mark(Aim(counts="switch"), [], ["tip"], shot("tip", expected)).counted == counts


def team(name, *actions):
    """One that has seen these from the slot."""
    seen = defense.load("fuzzy").build()
    for action in actions:
        seen.learn(did(0, "shot"), action)
    return Defenders(defense.load(name), seen.export_memory())


GOAL, DRY, DENIED = shot("wrist shot"), shot(expected="S"), shot(expected="S", read_paid=True)


@pytest.mark.parametrize(
    ("book", "name", "seen", "status"),
    [
        ([GOAL, DRY, DENIED], "fuzzy", "SSS", "taken away"),
        ([GOAL, DRY, DRY], "fuzzy", "SSS", "expected"),  # no read made a difference
        ([DRY, DENIED, DENIED], "fuzzy", "SSS", "expected"),  # it never scored
        ([GOAL, DENIED, DENIED, GOAL], "fuzzy", "SSS", "expected"),  # it has been won back
        ([GOAL, DRY, DENIED], "fuzzy", "S", "open"),  # the zone is cold
        ([GOAL, DRY, DENIED], "fuzzy", "PPP", "open"),
        ([GOAL, DRY, DENIED], "static", "SSS", "open"),
    ],
)
def test_the_report_needs_both_the_memory_and_the_events(book, name, seen, status):
    (favorite,) = report(book, team(name, *seen))
    assert (favorite.name, favorite.status) == ("Wrist shot from the slot", status)


def test_the_most_played_moves_come_first():
    book = [replace(DRY, zone=zone) for zone in (1, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5)]
    assert [each.tries[0].zone for each in report(book, team("static"))] == [5, 4, 2, 3]


@pytest.mark.parametrize(
    ("kinds", "why_not"),
    [
        (["wrist shot", "high shot"], ""),
        (["wrist shot"], "That shot was low"),
        (["bounce"], "It went in without a shot"),
    ],
)
def test_an_aim_of_high_shots_says_why_another_goal_does_not_count(kinds, why_not):
    mark = aims.mark(Aim(counts="high shot"), [], kinds, None)
    assert (mark.counted, mark.why_not) == (not why_not, why_not)
