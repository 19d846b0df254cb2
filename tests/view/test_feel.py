"""The camera, the weight of a blow, goal replays, endings, and labels that keep off the skaters."""

import dataclasses
from itertools import pairwise
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey.game import scenarios
from hockey.game.session import Session
from hockey.offense.human import Hand, Pad
from hockey.sim import Event, Puck, Skater, State
from hockey.sim.figures import DT, SKATER_RADIUS
from hockey.view.canvas import Canvas, Rect
from hockey.view.keys import Keys
from hockey.view.raster import Raster
from hockey.view.render import follow, notices
from hockey.view.render.board import Board, draw_calls
from hockey.view.render.jolt import Jolt
from hockey.view.render.labels import Labels
from hockey.view.render.reel import Reel
from hockey.view.rink import Camera, draw_markings
from hockey.view.screens.live import Fixture

from .conftest import Notebook

VIEW = Rect(0, 54, 1280, 588)


@pytest.fixture(scope="module")
def reel():
    """A match, up to its first goal after at least half a minute."""
    session = Session(seed=1)
    match = session.open_match(scenarios.load_match("3v3").lasting(60))
    while match.ticks < 1800 or session.frame().call != "goal":
        session.attack()
    return Reel(session.recording())


def moments(reel, step):
    for number, stretch in enumerate(reel.recording.stretches[:8]):
        yield [reel.moment(number, tick) for tick in range(0, min(stretch.ticks, 600), step)]


def texts(draw):
    (canvas := Notebook()).texts = []
    canvas.render(draw)
    return canvas.texts


def test_the_camera_keeps_the_puck_in_view_looks_ahead_and_never_jumps(reel):
    leads = []
    for stretch in moments(reel, 1):
        cameras = [follow.camera(VIEW, moment, follow.MATCH) for moment in stretch]
        for moment, camera in zip(stretch, cameras, strict=True):
            puck = moment.picture.puck
            assert VIEW.holds(*camera.at(puck.x, puck.y))
            if puck.carrier is not None and abs(puck.x) < 30 and puck.vx * moment.end(puck.team) > 15:
                leads.append((VIEW.center[0] - camera.at(puck.x, 0)[0]) * moment.end(puck.team))
        assert all(dist(a.at(0, 0), b.at(0, 0)) < 2.5 * a.zoom for a, b in pairwise(cameras))
    assert sum(lead > 0 for lead in leads) > 0.9 * len(leads) > 0


def test_every_mate_is_on_screen_or_pointed_to(reel):
    board, beyond = Board(()), 0
    board.follows = True
    for moment in (each for stretch in moments(reel, 30) for each in stretch):
        moment.hands = [Hand(Pad(), 0)]
        seen = {
            each.text
            for each in texts(lambda c, m=moment: board.draw(c, m))
            if board.rink.holds(*each.box.center)
        }
        for me in moment.picture.teams[0]:
            if not board.rink.inset(-20, -20).holds(*board.camera.at(me.x, me.y)):
                beyond += 1
                assert ("YOU", "2", "3")[me.index] in seen
    assert beyond


@pytest.mark.parametrize(("panels", "follows"), [("", True), ("134", False)])
def test_no_label_is_on_a_skater(reel, panels, follows):
    board = Board(panels)
    board.follows = follows
    for moment in (each for stretch in moments(reel, 50) for each in stretch):
        labels = [
            each for each in texts(lambda c, m=moment: board.draw(c, m)) if each.on_ice and len(each.text) > 1
        ]
        reach = SKATER_RADIUS * board.camera.zoom
        for me in (*moment.picture.teams[0], *moment.picture.teams[1]):
            body = Rect(*board.camera.at(me.x, me.y), 0, 0).inset(-reach, -reach)
            assert [each.text for each in labels if each.box.overlaps(body)] == []


@pytest.mark.parametrize("follows", [True, False])
def test_the_call_covers_no_skater_and_stays_where_it_is(reel, follows):
    board = Board(())
    board.follows = follows
    for moment in (each for stretch in moments(reel, 90) for each in stretch):  # as if the whistle went here
        moment.frame, boxes = replace(moment.frame, call="period", verdict="End of overtime."), set()
        for stopped in (0.1, 0.3, 0.6, 1.5):
            later = dataclasses.replace(moment, stopped=stopped)
            shown = texts(lambda c, m=later: board.draw(c, m, notice=notices.of_call(m)))
            boxes.add(box := next(each.box for each in shown if each.text == "END OF OVERTIME"))
            reach = SKATER_RADIUS * board.camera.zoom
            for me in (*later.picture.teams[0], *later.picture.teams[1]):
                assert not box.inset(-reach, -reach).holds(*board.camera.at(me.x, me.y))
        assert len(boxes) == 1


@given(st.lists(st.tuples(st.floats(-12, 12), st.floats(-12, 12)), max_size=5))
def test_a_label_finds_room_in_a_scrum(spots):
    skaters = tuple(Skater(0, index, *spot) for index, spot in enumerate(spots))
    labels = Labels(Camera(VIEW, 640, 348, 6), State(0, (skaters, ()), (None, None), Puck(0, 0)))
    bodies = list(labels.taken)
    assert not any(map(labels.place((640, 348), 20, 90, 20).overlaps, bodies))


@settings(max_examples=10, deadline=None)
@given(st.integers(-300, 900), st.integers(0, 600))
def test_scenery_that_is_kept_and_moved_is_as_if_drawn_there(x, y):
    def draw(canvas, camera):
        camera.keep(canvas, "spot", lambda own: canvas.disc(*own.at(10, 5), 300, 0xFF0000FF))

    def plain(canvas):
        canvas.clip(VIEW)
        canvas.disc(x + 80, y - 40, 300, 0xFF0000FF)

    raster = Raster(320, 180)
    raster.picture(
        lambda canvas: draw_markings(canvas, Camera(VIEW, 0, 0, 8)) or draw(canvas, Camera(VIEW, 0, 0, 8))
    )
    assert raster.picture(lambda canvas: draw(canvas, Camera(VIEW, x, y, 8))) == Raster(320, 180).picture(
        plain
    )


def test_a_goals_row_has_the_score_that_it_made(reel):
    recording, card = reel.recording, Rect(0, 0, 330, 100)
    last = len(recording.stretches) - 1
    before, after = (board.score for board in recording.stretches[last].scoreboards)
    assert sum(after) == sum(before) + 1
    for over, (home, away) in ((False, before), (True, after)):
        row = texts(lambda canvas, over=over: draw_calls(canvas, card, recording, last, over))[-1]
        assert row.text.endswith(f"{home}–{away}")


@pytest.mark.parametrize("step", [DT, 1 / 144, 0.25])
def test_a_check_holds_the_play_for_a_tenth_of_a_second_at_any_frame_rate(step):
    (jolt := Jolt()).feel([Event(1, "hit", 0, 0, 0, 0), Event(1, "stripped", 0, 0, 0, 0, detail="check")])
    assert jolt.holds and any(jolt.shake)
    assert sum(jolt.spend(step) for _ in range(round(1 / step))) == pytest.approx(0.9)
    assert not jolt.holds and not any(jolt.shake)


def score(me):
    while me.session.frame().call != "goal":
        me.wait(0.05, 0.05)
    return me.session.frame()


def test_a_goal_is_replayed_slowly_at_the_end_and_play_goes_on(player):
    me = player("give-and-go", defense="static")
    goal, ticks = score(me), []
    checksum = me.session.drill.checksum
    while not me.session.running:
        if me.top.aftermath.part == "replay":
            ticks.append(me.top.moment().frame.state.tick)
            assert me.top.moment().frame.tally == goal.tally
        me.wait(0.1, 0.1)
    steps = [b - a for a, b in pairwise(ticks) if b > a]
    assert ticks[-1] == goal.state.tick and steps[0] == 6 and steps[-2] <= 3
    assert me.session.drill.checksum == checksum


def test_shoot_skips_a_replay_and_a_skating_key_does_not(player):
    me = player("give-and-go", defense="static")
    score(me)
    me.tap("SPACE")  # too soon to be meant
    me.wait(2)
    me.tap("D")
    assert "REPLAY" in me.reads()
    me.tidy()
    me.tap("SPACE")
    assert me.session.running and "REPLAY" not in me.reads()


@pytest.mark.parametrize(
    ("people", "goals", "title", "sound"),
    [
        ((1, 0), (2, 0), "YOU WIN", "win"),
        ((1, 0), (0, 2), "YOU LOSE", "lose"),
        ((1, 1), (0, 2), "ORANGE WINS", "win"),
    ],
)
def test_a_match_ends_on_the_ice_before_the_box_score(player, people, goals, title, sound):
    me = player()
    me.top.play(Fixture(replace(scenarios.load_match("3v3").lasting(0.05), periods=1), people))
    me.session.match.board = replace(me.session.match.board, score=goals)
    me.tap("ENTER")
    me.wait(8, 0.1)
    assert title in me.reads() and f"Blue {goals[0]}, Orange {goals[1]}" in me.reads()
    assert me.stage.sounds[-1] == sound
    me.tap("ENTER" if sound == "win" else "ESCAPE")
    assert "SHOT MAP" in me.reads()


def test_the_whole_rink_is_a_key_away_and_the_choice_is_kept(player):
    me = player()
    me.stage.keys = Keys.of_user()
    me.top.play(Fixture(scenarios.load("5v5")))

    def sees_both_nets():
        Canvas().render(me.stage.draw)
        return all(me.top.board.rink.holds(*me.top.board.camera.at(x, 0)) for x in (-95, 95))

    assert not sees_both_nets()
    me.tap("C")
    assert sees_both_nets() and Keys.of_user().whole_rink
