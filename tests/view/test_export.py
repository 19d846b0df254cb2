"""Pictures and films, with no display."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from hockey import defense
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.session import Session
from hockey.sim import Puck, Skater, State
from hockey.view import scene
from hockey.view.canvas import Rect
from hockey.view.export import export
from hockey.view.raster import Raster
from hockey.view.render import theme
from hockey.view.render.board import Board
from hockey.view.render.reel import Reel
from hockey.view.rink import Camera

SMALL = (480, 270)


@pytest.fixture(scope="module")
def recording():
    session = Session()
    session.attack(scenarios.load_play("pass-and-shot"))
    return session.recording()


def test_the_command_writes_a_png_without_loading_pyglet(recording):
    recording.save("a.rec")
    code = "import sys; sys.modules['pyglet'] = None; from hockey.cli import main; main()"
    subprocess.run([sys.executable, "-c", code, "replay", "a.rec", "--export", "a.PNG"], check=True)
    assert Image.open("a.PNG").size == (1920, 1080)


def test_a_gif_lasts_as_long_as_the_part_chosen(recording):
    export(recording, "a.gif", start=0.5, end=1.5, size=SMALL)
    with Image.open("a.gif") as film:
        assert (film.n_frames, film.info["duration"]) == (21, 50)
        film.seek(20)
        export(recording, "a.png", start=1.5, size=SMALL)
        assert abs(np.asarray(film.convert("RGB"), int) - np.asarray(Image.open("a.png"))).max() < 48


def test_an_mp4_can_be_read_back(recording):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    export(recording, "a.mp4", end=0.5, size=SMALL)
    _, *frames = ffmpeg.read_frames("a.mp4")
    export(recording, "a.png", start=0.5, size=SMALL)
    drawn = np.asarray(Image.open("a.png"), int)
    assert len(frames) == 16
    assert abs(np.frombuffer(frames[-1], np.uint8).reshape(drawn.shape) - drawn).mean() < 4


def test_an_mp4_that_cannot_be_finished_leaves_the_old_one(recording):
    pytest.importorskip("imageio_ffmpeg")
    resource = pytest.importorskip("resource")
    Path("a.mp4").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"a\.mp4: cannot write it: ffmpeg failed"):
            export(recording, "a.mp4", end=0.5, size=SMALL)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert Path("a.mp4").read_text() == "old"


def test_ghosts_are_drawn_only_on_request(recording):
    def purple(against):
        export(recording, "a.png", against, start=1, size=(1280, 720))
        return (np.asarray(Image.open("a.png")) == list(theme.GHOST.to_bytes(4)[:3])).all(axis=2).sum()

    assert purple(None) == 0 < purple(defense.load("crisp"))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.jpg", {}, "must end in"),
        ("a.gif", {"start": 99}, "not in the recording"),
        ("a.png", {"start": float("nan")}, "not in the recording"),
        ("a.gif", {"start": 1, "end": 1}, "not after the start"),
        ("a.mp4", {}, "needs the video extra"),
    ],
)
def test_a_wrong_request_writes_nothing(recording, monkeypatch, name, options, cause):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(InputError, match=cause):
        export(recording, name, **options)
    assert not list(Path().iterdir())


def test_the_scene_puts_any_number_of_skaters_where_the_camera_says():
    teams = tuple(tuple(Skater(team, n, 30 * n - 70, 40 * team - 20) for n in range(5)) for team in (0, 1))
    state, camera = State(0, teams, (None, None), Puck(0, 0)), Camera.fit(Rect(0, 0, 1280, 720))
    picture = Raster(1280, 720).picture(lambda canvas: scene.draw_play(canvas, camera, state))
    for me in (*teams[0], *teams[1]):
        x, y = map(round, camera.at(me.x, me.y))
        colors = [color for _, color in picture.crop((x - 9, y - 9, x + 9, y + 9)).getcolors(999)]
        assert tuple(theme.JERSEYS[me.team].to_bytes(4)[:3]) in colors


def test_a_picture_that_follows_others_is_the_same_as_one_drawn_afresh(recording):
    reel, board, raster = Reel(recording), Board("1234"), Raster(645, 363)
    for tick in (*range(0, len(recording) + 40, 9), 20):
        draw = partial(board.draw, moment=reel.moment(0, tick))
        assert raster.picture(draw).tobytes() == Raster(645, 363).picture(draw).tobytes(), tick


DISCS = st.tuples(st.sampled_from([20, 40, 300]), st.sampled_from([0xFF000080, 0x00FF00FF, 0x0000FF40]))


@settings(max_examples=30)
@given(st.lists(st.lists(DISCS, max_size=5), min_size=2, max_size=4))
def test_marks_that_swap_places_or_come_twice_are_painted_again(frames):
    def draw(discs, canvas):
        for x, color in discs:
            canvas.disc(x, 40, 30, color)

    raster = Raster(320, 180)
    for discs in frames:
        assert raster.picture(partial(draw, discs)) == Raster(320, 180).picture(partial(draw, discs))
