"""Each move can be seen and heard."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from hockey.sim import Event, Puck, Skater, State, faceoff, figures
from hockey.sim.puck import LivePuck
from hockey.view import scene
from hockey.view.canvas import Rect
from hockey.view.panels import learning
from hockey.view.raster import Raster
from hockey.view.render import bodies, motion
from hockey.view.rink import Camera, draw_ice
from hockey.view.screen import Stage

from .conftest import Notebook

ME, GOALIE, PUCK = Skater(0, 0, 60, 0, 20, 0, facing_x=1.0), Skater(1, -1, 86, 0), Puck(70, 0)
CAMERA = Camera(Rect(0, 0, 1280, 720), -1400, 360, 28)


def state(me=ME, goalie=GOALIE, puck=PUCK, tick=1, events=()):
    return State(tick, ((me,), ()), (None, goalie), puck, events)


def seen(now, draw=scene.draw_play, **options):
    def both(canvas):
        draw_ice(canvas, CAMERA)
        draw(canvas, CAMERA, now, **options)

    return np.asarray(Raster(640, 360).picture(both), int)


def differing(first, second):
    return (abs(first - second).max(axis=2) > 40).sum()


def event(kind, **details):
    return Event(1, kind, 0, 0, 62, 0, **details)


STANCES = {
    "facing": state(replace(ME, facing_x=0.0, facing_y=1.0)),
    "lunge": state(replace(ME, lunge=0.1)),
    "off balance": state(replace(ME, recovery=0.6)),
    "kneeling": state(replace(ME, block=1.0)),
    "height": state(puck=replace(PUCK, z=1.5)),
}
MOVES = {
    **STANCES,
    "backward": state(replace(ME, vx=-20)),
    "burst": state(replace(ME, breath=0.9)),
    "goalie down": state(goalie=replace(GOALIE, block=1.0)),
    "hands": state(goalie=replace(GOALIE, hands=1.0)),
    "deke": state(events=(event("deke", detail="left"),)),
    "hit": state(events=(event("hit"),)),
    "tip": state(events=(event("tipped"),)),
    "crossbar": state(events=(event("post", detail="crossbar"),)),
}


@pytest.mark.parametrize("move", MOVES)
def test_each_move_changes_the_picture(move):
    plain, now = state(), MOVES[move]
    assert differing(*(seen(each, past=[state(tick=0), each]) for each in (plain, now))) > 60


@pytest.mark.parametrize("stance", STANCES)
def test_ghosts_show_it_too(stance):
    assert differing(*(seen(each, scene.draw_ghosts, team=0) for each in (state(), STANCES[stance]))) > 30


def test_a_skater_whose_facing_is_not_known_watches_the_puck():
    me = Skater(1, 0, 60, 0)
    assert bodies.heading(me, Puck(60, 10)) == pytest.approx(np.pi / 2)
    between = motion.between(state(me, tick=0), state(me), 0.5).teams[0][0]
    assert (between.facing_x, between.facing_y) == (0, 0)


def test_a_goalie_off_the_angle_is_to_the_shooters_left_at_either_end():
    assert bodies.off_angle(replace(GOALIE, y=0.9), PUCK) == pytest.approx(0.9)
    assert bodies.off_angle(replace(GOALIE, y=0.9).turned(), PUCK.turned()) == pytest.approx(0.9)


def test_between_two_ticks_the_new_fields_are_halfway():
    me, goalie = replace(ME, facing_x=0.0, facing_y=1.0, breath=0.5), replace(GOALIE, block=1.0, hands=0.4)
    half = motion.between(state(tick=0), state(me, goalie, replace(PUCK, z=2)), 0.5)
    me, goalie = half.teams[0][0], half.goalies[1]
    assert (me.facing_x, me.facing_y, me.breath) == pytest.approx((0.5**0.5, 0.5**0.5, 0.75))
    assert (goalie.block, goalie.hands, half.puck.z) == pytest.approx((0.5, 0.2, 1))


def test_after_the_whistle_the_puck_falls_and_balance_comes_back():
    whistled = state(replace(ME, recovery=0.8, lunge=0.1), puck=replace(PUCK, z=3, vz=20))
    assert motion.coasted(whistled, 0.25).puck.z == pytest.approx(3 - figures.GRAVITY / 32)
    later = motion.coasted(whistled, 1)
    assert (later.puck.z, later.teams[0][0].recovery, later.teams[0][0].lunge) == (0, 0, 0)


def test_after_the_whistle_nobody_slides_into_the_goalie():
    goalie = replace(GOALIE, x=84.0, y=0.0)
    later = motion.coasted(state(replace(ME, x=81.0, y=0.0, vx=15.0, vy=0.0), goalie), 1)
    assert later.teams[0][0].x == pytest.approx(84 - figures.SKATER_RADIUS - figures.GOALIE_RADIUS)


def test_each_move_has_a_sound_of_its_own():
    from hockey.view.sound import samples

    kinds = "pass", "shot", "post", "poke", "deke", "burst", "check", "hit", "tipped", "dropped"
    kindred = event("pass", lifted=True), event("post", detail="crossbar"), event("shot", detail="slap")
    (stage := Stage()).hear([*map(event, kinds), *kindred])
    waves = set(map(samples, stage.sounds))
    assert len(waves) == 13 and all(np.frombuffer(wave, "<i2").max() > 1000 for wave in waves)


@pytest.mark.parametrize("above", [-0.05, 0.05])
def test_the_face_offs_ring_closes_at_the_height_from_which_a_swipe_wins(above):
    puck = LivePuck(62, 0, z=figures.SWIPE_BELOW + above, tick=11, drop=10)
    faceoff.draw(puck, [ME], Random(0))
    assert (puck.carrier is not None) == (above < 0)


def test_the_aim_is_shown_high_while_burst_is_held(player):
    me = player("drill")
    me.stage.press("D")
    while me.top.moment().frame.state.puck.x < 27:
        me.wait(0.05)
    assert "LOW" in me.reads() and "HIGH" not in me.reads()
    me.stage.press("LSHIFT")
    assert "HIGH" in me.reads() and "LOW" not in me.reads()


def test_a_long_tree_folds_the_branches_that_nobody_is_in():
    def grow(path):
        below = [*grow((*path, True)), *grow((*path, False))] if len(path) < 5 else []
        return [(path, "node " + "".join("ny"[answer] for answer in path)), *below]

    mind = SimpleNamespace(design=SimpleNamespace(tree=tuple(grow(()))))
    moment = SimpleNamespace(mind=mind, decision=SimpleNamespace(paths=((False,) * 5,)))
    (canvas := Notebook()).texts = []
    learning.tree(canvas, Rect(0, 0, 300, 500), moment)
    labels = {each.text: each.box.h / 0.76 for each in canvas.texts if each.text.startswith("node")}
    assert {"node y  +30", "node nnnnn", "node nyyyy"} <= set(labels) and min(labels.values()) > 11.5
