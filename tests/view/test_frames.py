"""What keeps a frame short: garbage collection, imports and letters are seen to at moments of our choosing."""

import gc
import os
import subprocess
import sys
import weakref

from hockey.sim.figures import DT
from hockey.view.canvas import Canvas
from hockey.view.collector import Collector
from hockey.view.render.board import PANELS


class Knot:
    def __init__(self):
        self.end = self


def test_a_frames_garbage_goes_at_once_and_older_garbage_in_the_next_lull():
    collector = Collector()
    try:
        knot = Knot()
        young, old = weakref.ref(Knot()), weakref.ref(knot)
        collector.after_frame(10, lull=False)
        del knot
        collector.after_frame(10, lull=False)
        assert young() is None and old() is not None
        collector.after_frame(10, lull=True)
        assert old() is None
    finally:
        collector.close()
    assert gc.isenabled()


def test_the_lull_comes_once_a_whistle_is_saved_and_the_old_attack_is_freed_after_the_line_up(player):
    someone = player("drill")
    someone.tap("SPACE")
    while someone.session.running:
        assert not someone.top.lull
        someone.stage.update(DT)
    assert not someone.top.lull
    someone.wait(0.6)
    assert someone.top.lull
    old = weakref.ref(someone.session.live)
    someone.tap("SPACE", "RIGHT")
    someone.wait(DT)
    assert old() is not None and someone.session.frame().state.tick == 0
    someone.wait(3 * DT)
    assert old() is None and someone.session.frame().state.tick > 0


def test_the_rink_keeps_its_size_when_the_panel_changes_trees_in_a_match(player):
    someone, trees, rinks = player("5v5", players=0, defense="elite", seed=1), set(), set()
    someone.top.board.shown = set(PANELS)
    someone.top.session.switch("fuzzy")  # one team's, so that the panel goes from one tree to the other
    for _ in range(40):
        someone.wait(0.25)
        someone.look()
        trees.add(someone.top.moment().mind.design.tree)
        rinks.add(someone.top.board.rink)
    assert len(trees) > 1 and len(rinks) == 1


def test_expected_text_needs_no_new_letters_and_leaves_room_on_the_sheet():
    canvas = Canvas()
    for size in range(200, 18, -1):
        canvas.expect(size, "Regular")
    while canvas.glyphs.draw_one_ahead():
        pass
    glyphs = canvas.glyphs
    glyphs.fresh.clear()
    canvas.render(lambda _: canvas.text("Saved. They expected a shot, 3 times!", 10.3, 10, 19))
    assert not glyphs.fresh
    canvas.render(lambda _: canvas.text("GOAL", 10, 10, 90, weight="BlackIt"))
    assert canvas.glyphs is glyphs and len(glyphs.fresh) == 4


def test_the_menu_gets_the_next_screens_small_print_ready(player):
    someone, canvas = player(), Canvas()
    canvas.render(someone.stage.draw)
    canvas.expect(46, "BlackIt")
    canvas.glyphs.fresh.clear()
    canvas.glyphs.draw_one_ahead()
    assert canvas.glyphs.fresh[0].height > 20  # what was asked for last does not wait behind it
    while canvas.glyphs.draw_one_ahead():
        pass
    canvas.glyphs.fresh.clear()
    canvas.render(lambda _: canvas.text("HOW TO PLAY", 10, 10, 11, weight="Semibold"))
    assert not canvas.glyphs.fresh


TOUR = """
import sys
from hockey.game.session import Session
from hockey.view import app

window = app.open_game(Session(), size=(640, 360))
window.prepare(0.1)
at_first = set(sys.modules)
ladder = "ENTER DOWN DOWN ESCAPE"
drill = "DOWN DOWN ENTER ENTER 6 7 SPACE SPACE"
for key in f"{ladder} {drill}".split() + [""] * 80 + "TAB R ESCAPE O ESCAPE H ESCAPE".split():
    if key:
        window.stage.press(key)
    window.prepare(0.25)
assert window.stage.top.session.profile.summary().attacks
print(*sorted(set(sys.modules) - at_first))
"""


def test_no_frame_waits_for_an_import(display):
    env = os.environ | {"DISPLAY": display}
    done = subprocess.run([sys.executable, "-c", TOUR], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.split()) == (0, []), done.stderr


def test_a_guarded_spot_is_marked_on_the_ice_and_named_in_the_panel(player):
    someone, seen = player("one-trick", players=0, defense="elite", seed=1), set()
    someone.top.board.shown = set(PANELS)
    for _ in range(240):
        someone.wait(0.25)
        decision = someone.top.moment().decision
        if decision and decision.guarded and not decision.plan:
            seen |= {words for words in ("guarded", "came from the ring") if words in someone.reads()}
        if len(seen) == 2:
            break
    assert seen == {"guarded", "came from the ring"}
