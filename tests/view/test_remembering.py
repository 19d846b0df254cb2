"""Whom the menu's drills and matches remember, and what they leave alone."""

from functools import cache

import pytest

from hockey.game import profile, scenarios
from hockey.game.coach.sideline import PATIENCE
from hockey.game.difficulty import Difficulty
from hockey.game.ladder.progress import Progress
from hockey.game.profile import Profile
from hockey.game.session import Session
from hockey.sim.figures import DT


@cache
def memory_of_14_shots():
    session = Session("elite", watched=False)
    for _ in range(14):
        session.attack(scenarios.load("long-shot"))
    return session.defenders.export_memory()


@pytest.fixture
def ana():
    """The latest player, with more shots to her name than a zone's history holds."""
    Profile("ana").save(memory_of_14_shots(), None)
    Progress("ana").save()
    return Profile("ana")


def shots(memory):
    return sum(zone["shots"] for zone in memory["zones"])


def shoot_from_the_zone(me):
    me.stage.press("D")
    while me.top.moment().frame.state.puck.x < 33:
        me.wait(0.05)
    me.tap("D", "SPACE")
    me.finish()


def test_a_drill_from_the_menu_starts_from_the_picked_players_memory_and_adds_to_it(player, ana):
    me = player()
    me.choose("Drill")
    assert shots(me.session.defenders.memory) == shots(ana.memory) > 10
    shoot_from_the_zone(me)
    me.tap("ESCAPE")
    assert Profile("ana").summary().attacks == 1 and shots(Profile("ana").memory) == shots(ana.memory) + 1
    me.top.lobby.pick("bo")
    me.choose("Drill")
    shoot_from_the_zone(me)
    me.tap("ESCAPE")
    assert shots(Profile("bo").memory) == 1 and Profile("ana").summary().attacks == 1


def test_a_match_from_the_menu_remembers_too(player, ana):
    me = player()
    me.choose("Match")
    assert shots(me.session.defenders.memory) == shots(ana.memory)
    me.tap("ENTER")
    me.wait(2, 0.1)
    me.tap("ESCAPE", "ESCAPE")
    assert Profile("ana")._saved.saves == ana._saved.saves + 1


@pytest.mark.parametrize(
    ("entry", "turns", "keys"),
    [
        ("Watch", (), ()),
        ("Two players", (), ("ENTER", "SPACE")),
        ("Drill", (), ("N", "N", "N", "N")),  # on to the scripted plays
        ("Drill", (), ("BACKSPACE", "ENTER", "SPACE")),
        ("Sides", ("RIGHT",), ("ENTER",)),
        ("Sides", ("RIGHT", "RIGHT"), ("ENTER",)),
        ("Sides", ("LEFT",), ()),
    ],
)
def test_watching_other_people_and_wiping_leave_the_file_as_it_is(player, ana, entry, turns, keys):
    before, me = ana.path.read_bytes(), player()
    me.choose("Your habits")
    assert "The book on Ana" in me.reads()
    me.tap("ESCAPE")
    me.choose(entry, *turns)
    me.tap(*keys)
    me.wait(5, 0.1)
    me.stage.close()
    assert me.session.recording().stretches and ana.path.read_bytes() == before


def test_a_drill_from_the_command_line_remembers_nobody(player, ana):
    before, me = ana.path.read_bytes(), player("drill")
    assert not me.session.defenders.memory
    shoot_from_the_zone(me)
    me.stage.close()
    assert ana.path.read_bytes() == before and profile.names() == ["ana"]


def test_a_defense_that_keeps_less_costs_the_profile_nothing(player, ana):
    me = player(defense="static")
    me.choose("Drill")
    me.tap("ENTER")
    me.wait(0.2)
    me.tap("ESCAPE")
    after = Profile("ana")
    assert after._saved.saves > ana._saved.saves and after.memory == ana.memory


def test_the_command_lines_profile_and_pretraining_still_hold_in_the_menu(player, ana):
    me = player(profile="bo")
    me.choose("Watch")
    me.finish()
    me.stage.close()
    assert Profile("bo").summary().attacks == 1
    me = player(memory=Profile("bo").memory)
    me.choose("Drill")
    assert me.session.profile is None and shots(me.session.defenders.memory) == shots(Profile("bo").memory)


def test_a_damaged_profile_is_told_of_and_left_alone(player, ana):
    ana.path.write_text("{")
    me = player()
    me.choose("Drill")
    me.wait(0.1)
    assert "will not be remembered" in me.reads()
    shoot_from_the_zone(me)
    me.stage.close()
    assert ana.path.read_text() == "{"


def test_a_drill_from_the_menu_keeps_which_answers_were_beaten(player, ana):
    me = player()
    me.choose("Drill")
    learned = me.session.defenders.defense.memory
    learned.answers.beaten("P", "jump")
    learned.judge(False)
    me.tap("ENTER")
    me.wait(0.2)
    me.tap("ESCAPE")
    saved = Profile("ana").memory
    assert saved["answers"]["scores"]["P"]["jump"]["goals"] == 1 and saved["trust"] == learned.trust


def test_the_coach_starts_afresh_with_another_player(player, ana):
    me = player()
    lobby = me.top.lobby
    me.session.attack(scenarios.load("long-shot"))
    assert me.session.drill.goals == 0
    for _ in range(PATIENCE):
        lobby.sideline.watch(me.session.live.stretch)
    lobby.pick("ana")
    assert lobby.sideline.tip
    lobby.pick("bo")
    assert lobby.sideline.tip is None


def play_one_attack(me):
    me.choose("Drill")
    shoot_from_the_zone(me)
    me.tap("ESCAPE")


@pytest.mark.parametrize("method", ["auto", "random"])
def test_each_player_has_a_level_of_their_own_until_forgotten(player, ana, method):
    me = player(difficulty=Difficulty(method))
    lobby = me.top.lobby
    play_one_attack(me)
    hers = me.session.difficulty.level
    lobby.pick("bo")
    his = me.session.difficulty
    assert hers != 0 and (his.name, his.level, his.adjustments) == (method, 0, [])
    lobby.pick("ana")
    assert me.session.difficulty.level == hers
    lobby.forget_player()
    lobby.pick("ana")
    assert me.session.difficulty.level == 0


def test_a_level_that_is_not_chosen_just_now_is_not_handed_on_either(player, ana):
    me = player(difficulty=Difficulty("auto"))
    lobby = me.top.lobby
    play_one_attack(me)
    lobby.turn_difficulty(-1)
    lobby.pick("bo")
    assert me.session.difficulty.name == "hard"
    lobby.turn_difficulty(1)
    assert (me.session.difficulty.name, me.session.difficulty.level) == ("auto", 0)


def test_the_next_player_gets_neither_the_last_attack_nor_what_a_pretrained_defense_learned(player, ana):
    me = player(memory=ana.memory)
    play_one_attack(me)
    assert me.session.last and shots(me.session.defenders.memory) == shots(ana.memory) + 1
    me.top.lobby.pick("bo")
    me.choose("Drill")
    me.tap("R")
    assert "Nothing to replay" in me.reads() and me.session.defenders.memory == ana.memory


def test_a_whistle_is_saved_though_another_screen_covers_the_game_at_once(player, ana):
    me = player()
    me.choose("Drill")
    me.stage.press("D")
    while not me.top.aftermath:
        me.wait(DT)
    me.tap("F1")
    assert Profile("ana").summary().attacks == 1
