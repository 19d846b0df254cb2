from itertools import combinations

import pytest

from hockey.game import replay, scenarios
from hockey.view.render.board import PANELS
from hockey.view.screens.live import Fixture


def begin(player, people=(1, 0), minutes=6, scenario="3v3"):
    me = player()
    me.top.play(Fixture(scenarios.load_match(scenario).lasting(minutes), people))
    me.tap("ENTER")
    return me


def until(me, condition):
    for _ in range(6000):
        me.wait(1 / 60)
        if condition(me.top.session.live.loop.state):
            return me.top.session.live.loop.state
    raise AssertionError("it never happened")


def test_the_menu_starts_the_chosen_match_with_the_chosen_sides(player):
    me = player()
    me.choose("Match", "RIGHT")
    assert "Five on five" in me.reads() and "YOU" in me.reads() and "Deke, check E Semicolon" in me.reads()
    me.tap("1")
    assert ("BLUE'S READ ON ORANGE", "ORANGE'S READ ON BLUE")[me.top.moment().defenders] in me.reads()
    me.tap("ESCAPE")
    me.choose("Sides", "RIGHT", "RIGHT")
    assert me.top.program.fixture.people == (1, 1) and "P2" in me.reads()


@pytest.mark.parametrize("period", [1, 2])
def test_keys_go_the_way_of_the_screen_at_either_end_for_both_players(player, period):
    me = begin(player, (1, 1), 0.3)
    until(
        me, lambda state: me.top.session.match.board.period == period and state.puck.vx and state.tick < 150
    )
    me.wait(0.25)
    before = [team[0].vy for team in me.top.session.live.loop.state.teams]
    me.stage.press("W")
    me.stage.press("DOWN")
    me.wait(0.2)
    home, away = me.top.session.live.loop.state.teams
    assert home[0].vy > before[0] + 2 and away[0].vy < before[1] - 2


def test_a_person_defends_with_poke_block_and_switch(player):
    me = begin(player)
    until(
        me,
        lambda state: (
            state.tick > 120
            and state.puck.team == 1
            and me.top.program.people[0].human._bench.phase == "defend"
        ),
    )
    loop, hand = me.top.session.live.loop, me.top.program.people[0].human.hands[0]
    first = hand.skater
    me.tap("Q")
    me.wait(1 / 60)
    assert hand.skater != first
    me.tap("SPACE")
    me.wait(1 / 60)
    assert loop.intents[hand.skater].poke
    me.stage.press("F")
    me.wait(0.2)
    assert loop.state.teams[0][hand.skater].block > 0.9


def test_a_person_gets_the_puck_and_passes_it(player):
    me = begin(player)
    state = until(me, lambda state: state.puck.team == 0 and state.puck.carrier is not None)
    me.tap("F")
    me.wait(2 / 60)
    sent = [event for event in me.top.session.live.loop.events if event.kind == "pass"][-1]
    assert (sent.team, sent.skater, sent.receiver) == (0, state.puck.carrier, me.top.moment().hands[0].skater)


def test_a_match_ends_in_the_box_score_and_all_of_it_verifies(player):
    me = begin(player, (0, 0), 0.2, "5v4")
    session = me.top.session
    me.wait(30, 0.1)
    assert session.match.over and session.match.result in me.reads() and "SHOT MAP" in me.reads()
    me.tap("R")
    assert "Period 1" in me.reads()
    me.tap("O")
    assert "ghosts" in me.reads()
    me.tap("ESCAPE", "ENTER")  # a rematch
    me.wait(2)
    me.tap("ESCAPE")
    assert "PAUSED" in me.reads()
    me.tap("ESCAPE")
    recording = me.session.recording()
    assert recording.stretches[-1].call == "abandoned" and replay.verify(recording) is None


@pytest.mark.parametrize("panels", ["", "I", "".join(PANELS)])
def test_no_text_overlaps_off_the_ice(player, panels):
    me = begin(player, (1, 1), scenario="5v5")
    me.wait(4)
    me.look()
    me.tap(*panels)
    me.wait(0.5)
    texts = [each for each in me.look() if not each.on_ice]
    assert [(a.text, b.text) for a, b in combinations(texts, 2) if a.box.overlaps(b.box)] == []


def test_the_cue_says_when_a_swipe_came_too_early(player):
    me = begin(player)
    until(me, lambda state: state.tick)
    assert "Space as the ring closes" in me.reads()
    me.tap("SPACE")
    me.wait(0.1)
    assert "Too early" in me.reads()
    until(me, lambda state: state.puck.carrier is not None)
    assert "ring closes" not in me.reads()


def test_the_defense_that_is_switched_is_named_whoever_has_the_puck(player):
    me = begin(player)
    me.tap("TAB")
    assert "elite Orange fuzzy Blue" in me.reads() and "Orange's defense is now elite" in me.reads()


def test_a_player_is_told_when_a_shootout_has_nothing_for_them_to_do(player):
    me = begin(player, minutes=0.05)
    for ours in (True, False):
        until(me, lambda state, ours=ours: tuple(map(len, state.teams)) == (ours, not ours) and state.tick)
        assert ("Your goalie plays without you" in me.reads()) != ours
