"""The ladder's screens with no window, and then in the real one with real keys."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey.game.ladder import progress, rounds
from hockey.game.ladder.moves import Gambit
from hockey.game.ladder.progress import Progress
from hockey.game.ladder.report import Favorite
from hockey.game.profile import Profile
from hockey.sim.figures import DT
from hockey.view.render import widgets
from hockey.view.screens.ladder.playing import SLOW_MOTION

HOPELESS = "aim = { attacks = 1 }\ntime_limit = 0.1\nstarts = [{ attackers = [[0, 0]] }]"


def unlock():
    """Every round, with a report that has all its rows."""
    saved = Progress(progress.FIRST_PLAYER)
    for key in rounds.load():
        saved.award(key, 2, 3)
    for zone in (2, 4, 6, 9):
        saved.note(Gambit("wraparound", zone, ((40, 0),), (40 + 5 * zone, 9), (89, 0), "P", None, True))
    saved.save()


def on(me):
    return type(me.top).__name__


def wait_for(me, screen):
    for _ in range(300):
        if on(me) == screen:
            return me.wait(1.5, 0.5)
        me.wait(0.1, 0.1)
    raise AssertionError(f"still on {on(me)}")


def test_play_opens_the_first_lesson_and_the_rest_is_locked(player):
    me = player()
    me.tap("ENTER", "UP", "ENTER")
    assert on(me) == "LadderScreen" and "Clear Top corner first" in me.reads()
    assert not Path("home").exists()


def test_a_lessons_demo_stands_still_until_rehearsals_have_found_a_goal(player):
    me = player()
    me.tap("ENTER")
    me.wait(3 * DT)
    assert me.top._briefing._demo.session.frame().state.tick == 0
    while (shown := me.top._briefing._demo.session).running:
        me.wait(DT)
    assert shown.frame().call == "goal"


def test_a_lesson_prompts_with_the_players_own_keys_and_slows_down_for_the_move(player):
    me = player()
    me.stage.keys.bind("shoot", "J")
    me.tap("ENTER", "ENTER")
    me.stage.press("D")
    while not ((prompt := me.top.program.prompt) and prompt.slow):
        me.wait(0.05)
    assert "and tap J" in me.reads() and "Space" not in me.reads()
    before = me.top.moment().frame.state.tick
    me.wait(0.5)
    assert me.top.moment().frame.state.tick - before == pytest.approx(30 * SLOW_MOTION, abs=1)


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
def test_every_round_is_tidy_on_the_ladder_and_on_the_ice(player, size):
    unlock()
    me = player()
    me.tidy(size)
    me.tap("ENTER")
    for _ in rounds.load():
        me.tidy(size)
        me.tap("ENTER")
        me.tidy(size)
        me.tap("ESCAPE", "DOWN")


def test_the_keys_that_would_change_a_round_do_nothing(player):
    unlock()
    me = player()
    me.tap("ENTER", "ENTER")
    session, live = me.top.session, me.top.session.live
    me.tap("TAB", "N", "BACKSPACE")
    assert session.live is live and session.recipe.name == "elite" and not live.setup.changes


def test_a_move_is_announced_at_the_whistle_at_which_it_is_taken_away(player):
    Path("mine.toml").write_text(HOPELESS.replace("attacks = 1", "attacks = 9"))
    me = player()
    me.top.open_ladder(me.top.lobby.climb(rounds.load("mine.toml")))
    me.tap("ENTER")
    slap = Gambit("slap shot", 5, (), (60, 0), (89, 0), "S", None, True)
    me.top.attempt.report = lambda: [Favorite([slap], "taken away", "")]
    for is_news in (True, False):
        me.tap("ENTER")
        me.wait(1, 0.1)
        assert ("Taken away: your slap shot from the slot" in me.reads()) == is_news
        me.wait(3, 0.1)
    assert "TAKEN AWAY" in me.reads()


@pytest.mark.parametrize(
    ("wings", "depths", "aim", "offered"),
    [
        ((9,), (60,), "", False),
        ((9, -9), (60,), "", False),  # the other wing is no other move
        ((9,), (45, 60, 75), "", True),
        ((9,), (60,) * 20 + (30, 45, 75, 88), "", True),  # it has been given up
        ((9,), (60,), ', counts = "deke"', True),  # the round asks for one move
    ],
)
def test_the_second_line_is_withheld_from_a_player_with_one_move(player, wings, depths, aim, offered):
    Path("mine.toml").write_text(HOPELESS.replace("attacks = 1", f"attacks = 1{aim}"))
    me = player()
    climb = me.top.lobby.climb(rounds.load("mine.toml"))
    for x, y in [(x, y) for x in depths for y in wings] * 6:
        climb.progress.note(Gambit("deke", 5, (), (x, y), (89, 0), None, None, False))
    me.top.open_ladder(climb)
    for _ in range(3):
        me.tap("ENTER", "ENTER")
        wait_for(me, "ResultScreen")
        me.tidy()
    assert ("Face their second line" in me.reads(), "the same move" in me.reads()) == (offered, not offered)


def test_after_three_failed_tries_the_second_line_is_offered(player):
    Path("mine.toml").write_text(HOPELESS)
    me = player()
    me.top.open_ladder(me.top.lobby.climb(rounds.load("mine.toml")))
    for tries in (1, 2, 3):
        me.tap("ENTER", "ENTER")
        wait_for(me, "ResultScreen")
        me.tidy()
        assert "Not this time" in me.reads() and ("second line" in me.reads()) == (tries == 3)
    me.tap("DOWN", "ENTER")
    assert me.top.attempt.eased and len(me.stage.screens) == 3 and "against their second line" in me.reads()
    for choice, eased in ((["ENTER"], True), (["DOWN", "ENTER"], False)):  # try again; face their first line
        me.tap("ENTER")
        wait_for(me, "ResultScreen")
        me.tidy()
        me.tap(*choice)
        assert me.top.attempt.eased == eased


def on_the_ice(player, terms, eased=False):
    """Of a round of the test's own."""
    Path("mine.toml").write_text(terms)
    me = player()
    me.top.open_ladder(me.top.lobby.climb(rounds.load("mine.toml")))
    me.top.start(eased)
    me.tap("ENTER")
    return me


def play_to_the_whistle(me):
    while not me.top.aftermath:
        me.wait(DT)


def end_a_match_at(player, score, aim, eased=False):
    me = on_the_ice(player, f"aim = {aim}\nmatch = {{ minutes = 0.05, overtime = false }}", eased)
    match = me.top.session.match
    match.board = replace(match.board, score=score)
    play_to_the_whistle(me)
    return me


def test_a_win_over_the_second_line_points_to_the_first_for_more_stars(player):
    me = end_a_match_at(player, (3, 0), "{ stars = [2, 3] }", eased=True)
    wait_for(me, "ResultScreen")
    me.tidy()
    assert me.top.climb.stars == 1 and "beat their first" in me.reads() and "Next star" not in me.reads()
    me.tap("ENTER")
    assert not me.top.attempt.eased


@pytest.mark.parametrize(
    ("score", "title", "winner"),
    [((2, 0), "YOU WIN", 0), ((1, 0), "NOT BY ENOUGH", None), ((1, 1), "A TIE", None), ((0, 1), "NOT THIS TIME", 1)],
)  # fmt: skip
def test_the_opponents_celebrate_a_match_only_if_they_won_it(player, score, title, winner):
    me = end_a_match_at(player, score, "{ goals = 2 }")
    assert (me.top.aftermath.result.title, me.top.aftermath.result.winner) == (title, winner)
    wait_for(me, "ResultScreen")
    assert ("It takes a win by 2" in me.reads()) == (winner is None)


def test_a_tie_ends_on_the_final_horn_and_asks_for_a_win(player):
    me = end_a_match_at(player, (1, 1), "{ goals = 1 }")
    assert "FINAL HORN" in me.reads() and "End of" not in me.reads()
    wait_for(me, "ResultScreen")
    assert "It takes a win." in me.reads()


@pytest.mark.parametrize(
    "then",
    [lambda me: me.stage.close(), lambda me: me.tap("ESCAPE", "ESCAPE"), lambda me: me.wait(0.5)],
    ids=["closing", "leaving", "waiting"],
)
@pytest.mark.parametrize("frames", range(14))
def test_a_whistle_is_saved_whatever_comes_in_the_next_frames(player, then, frames):
    me = on_the_ice(player, HOPELESS)
    play_to_the_whistle(me)
    me.wait(frames * DT)
    then(me)
    (key,) = rounds.load("mine.toml")
    assert Progress(progress.FIRST_PLAYER).result(key).tries == 1
    assert Profile(progress.FIRST_PLAYER).summary().attacks == 1
    assert "buildups" in Profile(progress.FIRST_PLAYER).memory


SIGNAL_AT_THE_WHISTLE = """
import signal, sys
from hockey.cli import main
from hockey.view.window import Window

def frame(window, *args, frame=Window.frame):
    frame(window, *args)
    if not getattr(window.stage.top, "aftermath", None):
        window.stage.press("ENTER")
    elif not window.stage.top.session.outputs.errands.done:
        signal.raise_signal(getattr(signal, sys.argv[1]))

Window.frame = frame
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
main(["play", "mine.toml", "--size", "640x360"])
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_whistle_is_saved_when_a_signal_comes_before_its_errands(display, name):
    Path("mine.toml").write_text(HOPELESS)
    command, env = [sys.executable, "-c", SIGNAL_AT_THE_WHISTLE, name], os.environ | {"DISPLAY": display}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 130, done.stderr
    (key,) = rounds.load("mine.toml")
    assert Progress(progress.FIRST_PLAYER).result(key).tries == 1
    assert Profile(progress.FIRST_PLAYER).summary().attacks == 1


@pytest.mark.parametrize(
    ("terms", "keys", "shown"),
    [("duel = { points = 20 }", ["S"] * 12, "Chose five-hole"), ("match = { minutes = 0.05, overtime = false }", ["ENTER"], "You 0, Orange 0")],
)  # fmt: skip
def test_a_duel_and_a_match_end_on_the_ladders_page(player, terms, keys, shown):
    Path("mine.toml").write_text(f"aim = {{}}\n{terms}")
    me = player()
    me.top.open_ladder(me.top.lobby.climb(rounds.load("mine.toml")))
    me.tap("ENTER", *keys)
    wait_for(me, "ResultScreen")
    me.tidy()
    assert shown in me.reads() and me.top.climb.result(0).tries == 1


def test_the_menu_adds_picks_and_forgets_a_player(player):
    unlock()
    me = player()
    me.tap("DOWN", "ENTER", "DOWN", "ENTER")
    for sign in "\r An/n":
        me.top.write(sign)
    me.tap("BACKSPACE")
    me.top.write("a")
    me.tap("ENTER")
    assert "Ana" in player().reads() and "Top corner" in me.reads()
    me.tap("DOWN", "RIGHT")
    assert "Rookie" in me.reads() and "Champion" in me.reads()
    me.tap("ENTER", "DOWN", "DOWN", "ENTER", "ENTER")
    assert progress.players() == ["ana", "rookie"]
    me.tap("DOWN", "ENTER", "DOWN", "DOWN", "ENTER", "DOWN", "ENTER")
    assert progress.players() == ["ana"] and me.top.lobby.player == "ana"


@pytest.mark.parametrize("name", ["O'Neil", "Anne-Marie", "Jo Ng", "Sa'id", "Élodie", "राहुल"])
def test_a_name_gets_its_capitals_back(name):
    assert widgets.shown_name(name.lower()) == name


def test_a_damaged_file_is_told_of_and_the_rest_of_the_game_goes_on(player):
    unlock()
    (path := Progress("rookie").path).write_text("{")
    me = player()
    me.tap("ENTER")
    assert on(me) == "MenuScreen" and "left as it is" in me.reads() and path.read_text() == "{"
    me.choose("Drill")
    assert on(me) == "LiveScreen"


KEYS = ["ENTER", "ENTER", "ESCAPE", "UP", "DOWN", "D", "SPACE", "F", "R", "O", "H", "I", "1", "F1", "PAD0_A"]


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 12), st.lists(st.sampled_from(KEYS), min_size=20, max_size=20))
def test_no_run_of_keys_breaks_a_round(player, rung, keys):
    unlock()
    me = player()
    me.tap("ENTER", *["DOWN"] * rung, "ENTER")
    me.tap_and_draw(keys)


def test_from_the_first_start_to_a_cleared_round_that_is_still_there_after_a_restart(launch):
    game = launch("--size", "640x360")
    game.x("key", "Return")
    now = game.until(lambda now: now.screen == "LadderScreen")
    assert (now.chosen, now.stars) == ("Top corner", 0)
    for _ in range(3000):  # looks at the screen; a shot can miss, and a round be lost
        if now.screen != "RoundScreen":
            if now.stars:
                break
            game.x("key", "Return")
        elif not now.running:
            game.x("key", "f")  # past the replay
        elif not now.held:
            game.x("keyup", "d", "keydown", "d", "keydown", "Shift_L")
        elif "tap Space" in now.cue:
            game.x("key", "space")
        now = game.frames_later(2)
    game.x("keyup", "d", "keyup", "Shift_L")
    assert (now.screen, now.chosen) == ("ResultScreen", "Next: One-timer")
    game.process.kill()  # with no chance to save anything
    game.process.wait()

    again = launch("play", "ladder", "--size", "640x360").until(lambda now: True)
    assert (again.screen, again.chosen, again.stars) == ("LadderScreen", "One-timer", now.stars)
