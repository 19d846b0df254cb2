"""The basketball example's window, played through its key handlers a frame at a time."""

import os
import subprocess
import sys
from pathlib import Path

GAME = """
from pyglet.window import key
from examples.basketball.__main__ import Game

def hold(seconds, *symbols):
    for symbol in symbols:
        game.held.on_key_press(symbol, 0)
        game.on_key_press(symbol, 0)
    for _ in range(round(seconds * 10)):
        game.update(0.1)
    game.on_draw()
    for symbol in symbols:
        game.held.on_key_release(symbol, 0)

def drive():
    hold(0.8, key.UP, key.LEFT), hold(1, key.UP), hold(2, key.SPACE)

game = Game()
game.rng.seed(1)
hold(0.1, key.R), hold(1, key.SPACE)
assert game.left == 60, "the clock waits for the first step"
drive(), drive(), hold(0.8, key.UP, key.LEFT)
assert game.defense.jobs[0] == "meet_shot"
hold(0.1, key.M), drive()
assert game.left < 60 and not game.defense.shots.kept
game.left = 0.5
drive(), hold(2, key.UP)
assert game.play.result and game.left == 0, "the last shot ends the game"
"""


def test_it_learns_a_drive_forgets_it_and_ends(display):
    root, env = Path(__file__).parents[2], os.environ | {"DISPLAY": display}
    played = subprocess.run([sys.executable, "-c", GAME], cwd=root, env=env, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
