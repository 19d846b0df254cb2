"""Every screen, driven by key names, with no window."""

from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hockey import defense
from hockey.adapt import Branch
from hockey.defense import offsets, tactics
from hockey.game import replay, scenarios
from hockey.game.boards import Tally
from hockey.game.drill import Drill
from hockey.game.duel import Duel
from hockey.game.duel_rules import GAMES
from hockey.game.session import sketch_apart
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas
from hockey.view.keys import ACTIONS, RESERVED
from hockey.view.screens.duel import DuelScreen


@pytest.mark.parametrize("name", defense.NAMES)
def test_play_and_replay_are_tidy_with_every_panel(player, name):
    me = player("pass-and-shot", defense=name)
    me.tidy()
    me.finish(4)
    me.tap("I")
    for _ in range(5):
        me.wait(1, 0.1)
        me.tidy()
    for _, label in me.top.moment().mind.design.tree:
        assert label in me.reads()
    assert ("does not predict" in me.reads()) == (name == "static")
    me.finish()
    me.tap("O", "END")
    me.tidy()


@pytest.mark.parametrize("size", [(2560, 1440), (800, 900), (2100, 700)])
def test_every_page_is_tidy_in_other_windows(player, size):
    me = player("solo-shot", profile="Ana")
    me.finish(2)
    me.tap("ESCAPE")
    me.tidy(size)
    for label in ("Replay", "Your habits", "Keys", "Duel", "Two players"):
        me.choose(label)
        me.tidy(size)
        me.tap("ESCAPE")


@pytest.mark.parametrize("step", [DT, 1 / 144, 0.07])
def test_the_frame_rate_and_panels_leave_the_checksum_as_it_is_headless(player, step):
    me, headless, canvas = player("give-and-go", seed=5), Drill(defense.load().build(), 5), Canvas()
    me.tap("I")
    while len(me.session.drill.attacks) < 3:
        me.wait(0.7, step)
        canvas.render(me.stage.draw)
    for _ in range(3):
        headless.attack(scenarios.load_play("give-and-go"))
    assert me.session.drill.checksum == headless.checksum


def test_the_picture_moves_between_ticks(player):
    me = player("drill")
    me.stage.press("D")
    me.wait(1)
    seen = []
    for _ in range(8):
        me.stage.update(DT / 4)
        seen.append((me.top.moment().frame.state.tick, me.top.moment().picture.puck.x))
    assert len({tick for tick, _ in seen}) <= 3
    assert all(a[1] < b[1] for a, b in combinations(seen, 2))


def test_the_verdict_is_shown_and_stays_into_the_next_attack(player):
    me = player("solo-shot")
    me.finish()
    line = me.session.frame().verdict.split()
    assert " ".join(line) in " ".join(me.reads().split())
    me.wait(2.5)
    assert me.session.running and " ".join(line) in " ".join(me.reads().split())


def test_the_read_appears_and_wiping_removes_it(player):
    me = player("long-shot")
    me.finish(4)
    assert "expects shot" in me.reads()
    me.tap("BACKSPACE")
    assert "expects shot" not in me.reads().lower() and "Expects a" not in me.reads()


def test_the_read_says_when_a_shot_came_from_just_across_a_line(player):
    me = player("drill")
    me.stage.press("D")
    while me.top.moment().carrier_zone != 5:
        me.wait(DT)
    assert "a moment late" not in me.reads()
    me.tap("SPACE")
    me.wait(0.35)
    assert "Center point" in me.reads() and "missed the step into the slot" in me.reads()


def test_a_hot_zone_that_they_look_ahead_to_is_not_called_a_late_look(player):
    me = player("drill")
    for _ in range(4):
        me.session.defenders.defense.memory.learn(5, "S", None)
    me.stage.press("D")
    while me.session.live.loop.state.puck.x < 40:
        me.wait(DT)
    me.tap("SPACE")
    me.wait(0.35)
    assert "Expects a shot" in me.reads() and "Block" in me.reads() and "a moment late" not in me.reads()


def test_keys_switch_defense_and_play(player):
    me = player("drill")
    me.tap("TAB", "N")
    assert me.session.recipe.name == defense.NAMES[(defense.NAMES.index("fuzzy") + 1) % len(defense.NAMES)]
    assert me.top.program.play.scripted and me.top.program.play.name in me.reads()


def test_a_saved_file_is_taken_over_and_a_broken_one_shown(player):
    Path("mine.toml").write_text("offset = 0.2")
    me = player("solo-shot", defense="mine.toml")
    Path("mine.toml").write_text("offset = 0.75")
    me.wait(1)
    assert me.session.frame().mind.decision.offset == 0.75 and "Reloaded mine" in me.reads()
    Path("mine.toml").write_text("ofset = 0.1234")
    me.wait(0.5)
    assert me.session.frame().mind.decision.offset == 0.75 and 'unknown key "ofset"' in me.reads()


def test_rules_that_are_no_table_are_listed_by_strength(player):
    text = (offsets.DATA / "final.toml").read_text()
    Path("rules.toml").write_text(text.replace("near and heat is high", "near or heat is high"))
    Path("mine.toml").write_text('rules = "rules.toml"')
    me = player("solo-shot", defense="mine.toml")
    me.tap("6", "7")
    me.wait(1)
    assert "if distance is far and heat is low" in me.reads()


def test_a_tree_of_31_nodes_is_shown_whole(player, monkeypatch):
    def grow(depth):
        return (
            Branch(tactics.receiver_in_zone, grow(depth - 1), grow(depth - 1))
            if depth
            else tactics.guard_slot
        )

    monkeypatch.setattr(defense.Defense, "tree", grow(4))
    me = player("solo-shot")
    me.tap("I")
    me.wait(1)
    me.tidy()
    assert [each.text for each in me.look()].count("guard slot") == 16


def test_a_users_own_controller_shows_no_reasons(player, monkeypatch):
    Path("idle.py").write_text(
        "from hockey.sim import *\nclass Idle(Controller):\n def act(self, view): return [Intent()] * len(view.us)"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    me = player("solo-shot", defense="idle:Idle")
    me.tap("I")
    me.finish()
    assert "does not show its reasons" in me.reads()
    me.tap("H")
    assert "of 1 attack " in me.reads()


def test_a_users_own_words_fit_their_panels(player, monkeypatch):
    Path("wordy.py").write_text(
        "from hockey.sim import *\nclass Wordy(Controller):\n def act(self, view): return [Intent()] * len(view.us)\n"
        " def explain(self): return ['wait and see ' * 30, 'mind the gap']"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    me = player("pass-and-shot", defense="wordy:Wordy")
    me.tap("4")
    me.wait(1)
    assert me.reads().count("2: mind the gap") == 2 and "does not show" not in me.reads()


@pytest.mark.parametrize(
    ("name", "title"),
    [("O\u2019Neil", "The book on O'Neil"), ("Анна", "The book on Анна"), ("राहुल", "The book on राहुल")],
)
def test_a_profile_is_named_in_any_script(player, name, title):
    me = player("solo-shot", profile=name)
    me.finish()
    me.stage.close()
    me = player(profile=name.replace("\u2019", "'"))
    me.choose("Your habits")
    assert title in me.reads() and "of 1 attack over all runs" in me.reads()


def test_an_attack_by_hand_is_kept_as_a_play_and_verifies(player):
    me = player("drill")
    me.tap("K")
    assert "Nothing to keep" in me.reads()
    me.stage.press("RIGHT")
    me.wait(2)
    me.tap("SPACE")
    me.finish()
    me.tap("K")
    assert "Keeping" in me.reads()
    sketch_apart._IN_TURN.submit(int).result()  # its turn comes once the play is kept
    (path,) = Path().glob("*.toml")
    assert scenarios.load_play(path).scripted and path.name in me.reads()
    assert replay.verify(me.session.recording()) is None
    assert "shot" in me.stage.sounds


def test_two_players_have_their_own_keys(player):
    me = player("drill", players=2)
    for key in ("W", "DOWN"):
        me.stage.press(key)
    me.wait(0.3)
    first, second = me.session.frame().state.teams[0]
    assert first.vy > 0 > second.vy


def test_a_rebound_key_works_and_the_old_one_does_not(player):
    me = player("drill")
    me.tap("F1", "ENTER", "U", "ESCAPE")
    me.stage.press("W")
    assert me.top.controls.pads[0].direction is None
    me.stage.press("U")
    assert me.top.controls.pads[0].direction == (0, 1)


def test_a_replay_steps_jumps_changes_speed_and_shows_ghosts(player):
    me = player("long-shot")
    me.finish()
    me.tap("R", "RIGHT", "RIGHT", "RIGHT", "LEFT")
    assert me.top.index == 2
    me.tap("PERIOD")
    assert me.top.reel.frame(me.top.index).state.events[0].kind == "shot"
    me.tap("HOME", "DOWN", "SPACE")
    me.wait(1)
    assert me.top.index == pytest.approx(30, abs=1)
    me.tap("O", "UP")
    me.wait(12, 0.1)
    assert "Against " in me.reads() and not me.top.playing


def test_a_read_shows_on_the_ice_as_it_pays_and_the_first_ghosts_have_no_memory(player):
    me = player("pass-and-shot", defense="elite")
    for _ in range(20):
        me.finish()
        if (read := me.session.frame().read) and read.line in me.session.frame().verdict:
            break
    assert read.phrase in [each.text for each in me.look() if each.on_ice]
    me.tidy()
    me.tap("O")
    me.wait(15, 0.1)
    assert "With no memory: " in me.reads()


@pytest.mark.parametrize("game", GAMES)
def test_a_duel_shows_the_guess_only_afterward_and_ends_with_the_tells(player, game):
    me, rules = player(), GAMES[game]
    me.stage.push(DuelScreen(duel := Duel(rules, ("human", "ngram"), target=60)))
    assert "They expected" not in me.reads()
    me.tap(*"1" * 12)
    me.wait(0.3)
    assert f"They expected {rules.choices[0]}" in me.reads()
    me.tidy()
    me.tap(*"1" * 200)
    me.wait(2)
    assert duel.over and f"Chose {rules.choices[0]}" in me.reads()
    me.tidy()


def test_two_ais_duel_by_themselves(player):
    me = player()
    me.stage.push(DuelScreen(duel := Duel(GAMES["blocky"], ("pattern", "mixture"))))
    me.wait(3, 0.1)
    assert len(duel.rounds) > 2
    me.tap("ENTER")
    me.wait(2, 0.1)
    assert "WHAT GAVE PATTERN AWAY" in me.reads()
    me.tidy()


KEYS = [key for _, key in ACTIONS.values()] + [
    *RESERVED,
    "HOME",
    "END",
    "PAGEUP",
    "PAD0_A",
    "PAD1_X",
    "LSHIFT",
]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 7), st.lists(st.sampled_from(KEYS), min_size=25, max_size=25))
def test_no_run_of_keys_breaks_a_screen(player, entry, keys):
    me = player("long-shot")
    me.finish()
    me.tap("ESCAPE")
    me.choose("Workbench")
    me.tap(*["DOWN"] * entry, "ENTER")
    me.tap_and_draw(keys)
    me.stage.close()
    assert replay.verify(me.session.recording()) is None


@pytest.mark.parametrize("through_the_menu", [True, False])
def test_another_game_or_play_has_its_own_tally_and_the_run_keeps_its_goals(player, through_the_menu):
    Path("empty.toml").write_text(
        'goalie = false\ndefenders = []\n[[attackers]]\nname = "a"\nstart = [70, 0]\npuck = true\n'
        'steps = [{ shoot = "center" }]'
    )
    me = player("empty.toml")
    me.finish()
    assert me.top.moment().frame.tally == Tally(attacks=1, goals=1)
    if through_the_menu:
        me.tap("ESCAPE")
        me.choose("Watch")
    else:
        me.tap("N")
    assert me.top.moment().frame.tally == Tally() and me.session.drill.goals == 1
