"""Difficulty and the coach in the window."""

import pytest

from hockey.game import replay, scenarios
from hockey.game.coach.sideline import PATIENCE
from hockey.game.difficulty import FIXED, Difficulty, skills_at
from hockey.game.playbook import MovePlayer, at_random
from hockey.offense.player import Own
from hockey.sim import Puck, Skater, State
from hockey.view.canvas import Canvas, Rect
from hockey.view.panels import notes
from hockey.view.render.labels import Labels
from hockey.view.rink import Camera
from hockey.view.screens.live import Fixture


def fail(me):
    """Shoot from center ice, and wait for the next line-up."""
    me.tap("ENTER")
    me.wait(0.1)
    me.tap("SPACE")
    me.wait(0.1)
    me.tap("SPACE")
    me.finish()
    assert me.session.drill.attacks[-1].outcome != "goal"
    me.wait(1.7, 0.1)


def test_the_menu_sets_the_difficulty(player):
    me = player()
    me.choose("Difficulty")
    me.choose("Drill")
    assert me.session.drill.skills == skills_at(FIXED["hard"]) and "hard" in me.reads()


def test_auto_eases_off_and_says_why_and_the_coach_steps_in(player):
    me = player()
    me.choose("Difficulty", "RIGHT")
    me.choose("Drill")
    for _ in range(PATIENCE):
        assert "Coach" not in me.reads()
        fail(me)
    assert me.session.drill.skills == skills_at(-2)
    assert "Easier, level -2.0: no goal" in me.reads() and "Coach: try something else" in me.reads()
    assert replay.verify(me.session.recording()) is None


def test_attacks_that_are_only_watched_leave_the_level_alone(player):
    me = player()
    me.choose("Difficulty", "RIGHT")
    me.top.play(Fixture(scenarios.load_play("drill"), attacker=Own(MovePlayer(at_random))))
    me.finish(2)
    assert me.session.difficulty.adjustments == [] and "WATCHING" in me.reads()


@pytest.mark.parametrize(("y", "solid"), [(30, True), (-30, False)])
def test_a_card_lets_a_skater_show_through(y, solid):
    state = State(0, ((Skater(0, 0, 40, y),), ()), (None, None), Puck(0, 0))
    labels, canvas, colors = Labels(Camera(Rect(0, 0, 900, 600), 450, 300, 8), state), Canvas(), []
    canvas.box = lambda rect, color, *_: colors.append(color)
    notes.draw_notes(canvas, labels, Difficulty(), ("Coach", "Pass across."))
    [ground] = colors
    assert (ground & 0xFF > 127) == solid
