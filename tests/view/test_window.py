"""The real window, under Xvfb, with real key and mouse events."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hockey.game import recording, replay


def test_menu_skate_pause_pass_shoot_replay_and_quit(launch):
    game = launch("play", "--size", "640x360", "--defense", "static", "--record", "mine.rec")
    assert game.until(lambda now: True).screen == "MenuScreen"
    game.x("key", "Return")
    start = game.until(lambda now: now.screen == "LiveScreen")
    assert game.frames_later().tick == 0

    game.x("keydown", "Right")
    game.until(lambda now: now.x > start.x + 2)
    game.x("key", "p", "keyup", "Right")
    paused = game.until(lambda now: now.paused and not now.held)
    assert game.frames_later().tick == paused.tick

    game.x("key", "p", "key", "f")
    game.until(lambda now: "received" in now.events)
    game.x("key", "space")
    game.until(lambda now: "shot" in now.events)
    game.until(lambda now: now.attacks == 1)

    game.x("key", "r")
    game.until(lambda now: now.screen == "ReplayScreen" and now.index > 5)
    game.x("key", "space", "Home", "Right", "Right", "Left")
    game.until(lambda now: (now.index, now.playing) == (1, False))
    game.x("key", "Escape", "Escape")
    game.until(lambda now: now.screen == "MenuScreen")
    game.x("key", "Escape", "Escape", "Return")
    game.ended()

    played = recording.load("mine.rec")
    kinds = [mark.event.kind for mark in played.marks() if mark.event.kind in ("pass", "received", "shot")]
    assert kinds[:3] == ["pass", "received", "shot"]
    assert replay.verify(played) is None


@pytest.fixture
def slow_motion(monkeypatch):
    """Half a tick a frame, so that a busy machine does not play on while a key is on its way."""
    monkeypatch.setenv("SLOW_MOTION", "1")


def test_burst_deke_saucer_and_a_high_shot(launch, slow_motion):
    game = launch("play", "drill", "--size", "640x360", "--defense", "static")
    game.x("keydown", "Shift_L", "keydown", "Up", "key", "e")
    game.until(lambda now: {"burst", "deke"} <= set(now.events))
    game.x("keyup", "Up", "key", "f")
    game.until(lambda now: "pass lifted" in now.events)
    game.x("key", "space")
    game.until(lambda now: "shot lifted" in now.events)
    game.x("keyup", "Shift_L")


def test_a_face_off_is_lost_by_an_early_swipe_and_won_on_the_cue_and_then_a_check(launch, slow_motion):
    game = launch("play", "3v3", "--versus", "--size", "640x360")
    game.x("key", "Return")
    assert game.until(lambda now: now.tick).cue == "Space or Period as the ring closes"
    game.x("key", "space")
    game.until(lambda now: now.cue == "Now: Space or Period" and "poke" in now.events)
    game.x("key", "period")
    won = game.until(lambda now: now.carrier == [1, 0]).tick
    game.until(lambda now: now.tick > won + 40)  # back in balance
    game.x("key", "e")
    game.until(lambda now: "check" in now.events)


def test_losing_focus_pauses_and_releases_the_keys_and_the_window_resizes(launch):
    game = launch("play", "drill", "--size", "640x360")
    game.x("keydown", "w")
    game.until(lambda now: now.tick > 3 and now.held)
    game.x("windowfocus", "0")
    game.until(lambda now: now.paused and not now.held)
    game.x("keyup", "w", "windowsize", game.id, 900, 400)
    game.until(lambda now: now.pixels == [900, 400])


def test_a_watched_play_runs_in_a_window_that_opens_under_the_pointer(launch):
    game = launch("play", "long-shot", "--size", "1280x720")
    assert not game.until(lambda now: now.paused or now.tick > 10).paused


def test_the_window_gives_the_headless_checksum_and_its_recording_can_be_scrubbed(launch, hockey):
    game = launch("play", "long-shot", "--seed", 7, "--size", "640x360", "--record", "seen.rec")
    game.until(lambda now: now.attacks == 1)
    game.process.terminate()
    assert "Scored on" in game.ended(130)
    with pytest.warns(match="cut short"):
        *_, (_, checksum) = recording.load("seen.rec").inputs(0)
    headless = hockey("run", "long-shot", "--seed", 7, "--attacks", 1, "--json")
    assert f"{checksum:08x}" == json.loads(headless.out)["checksum"]

    viewer = launch("replay", "seen.rec")
    viewer.x("mousemove", "--window", viewer.id, 585, 667, "click", 1)
    now = viewer.until(lambda now: not now.playing)
    assert abs(now.index - now.length / 2) <= 2
    viewer.x("key", "Escape")
    viewer.ended()


def test_a_duel_in_the_window(launch):
    game = launch("duel", "mindreader", "--window", "--seed", 1)
    game.x("key", "Left", "Right", "a")
    game.until(lambda now: now.rounds == 3)
    game.x("key", "Escape")
    game.until(lambda now: now.ended)
    game.x("key", "Escape")
    assert "after 3 rounds" in game.ended()


PAINT_BOTH = """
import numpy as np, pyglet
from hockey.game import scenarios
from hockey.game.session import Session
from hockey.view import sound
from hockey.view.render.board import PANELS, Board
from hockey.view.lobby import Lobby
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.raster import Raster
from hockey.view.screen import Stage
from hockey.view.window import Window

stage = Stage()
window = Window(stage, (960, 540))
stage.push(drill := LiveScreen(Lobby(Session()), Fixture(scenarios.load_play("drill")), stage.keys, board=Board(PANELS)))

class Gamepad(pyglet.event.EventDispatcher):
    event_types = pyglet.input.Controller.event_types
    def open(self): pass
window.gamepads.plug(pad := Gamepad())
pad.dispatch_event("on_stick_motion", pad, "leftstick", pyglet.math.Vec2(1, 0))
for _ in range(22): stage.update(0.1)
pad.dispatch_event("on_button_press", pad, "a")
stage.update(0.1)
puck = drill.moment().frame.state.puck
assert puck.x > 20 and puck.flight == "pass", puck
for name in stage.sounds: sound.play(name)

seen = np.asarray(window.screenshot(), int)
drawn = np.asarray(Raster(960, 540).picture(stage.draw), int)
print(seen.std(), (abs(seen - drawn).max(axis=2) > 12).mean())
"""


def test_a_simulated_gamepad_plays_and_opengl_paints_what_export_does(display):
    env = os.environ | {"DISPLAY": display}
    done = subprocess.run([sys.executable, "-c", PAINT_BOTH], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    contrast, differing = map(float, done.stdout.split())
    assert contrast > 50 and differing < 0.001


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can the display be taken away")
def test_with_no_display_the_scripted_plays_are_run():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    stand_in = "import hockey.cli.tour as t, hockey.cli as c; t.tour = lambda: print('toured'); c.main([])"
    done = subprocess.run([sys.executable, "-c", stand_in], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "toured\n")
    assert done.stderr.startswith("No window can be opened") and done.stderr.count("\n") == 1
    assert not list(Path().iterdir())
