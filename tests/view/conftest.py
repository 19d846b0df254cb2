"""Screens with no window, and the real window on an X server of the tests' own."""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

from hockey.game import scenarios
from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.lobby import Lobby
from hockey.view.screen import Stage
from hockey.view.screens.live import Fixture
from hockey.view.screens.menu import MenuScreen

PATIENCE = 30  # seconds; only a failing test waits this long


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path / "home"))


class Notebook(Canvas):
    """Notes each text with its box; that on the ice, where the camera clips, is marked as such."""

    def keep(self, key, draw):
        draw()

    def text(self, text, x, y, size=14, color=0, weight="Regular", align=0, room=1e9):
        width = super().text(text, x, y, size, color, weight, align, room)
        if text.strip():
            box = Rect(x - align * width, y - 0.38 * size, width, 0.76 * size)
            cut = measure(text, size, weight) > room
            self.texts.append(SimpleNamespace(text=text, box=box, cut=cut, on_ice=self._clip[0] > -1e4))
        return width


class Player:
    """Someone at the menu, with no window."""

    def __init__(self, scenario=None, players=1, defense="fuzzy", **options):
        self.session, self.stage = Session(defense, **options), Stage()
        self.stage.push(menu := MenuScreen(Lobby(self.session)))
        if scenario:
            menu.play(Fixture(scenarios.load(scenario), (players, 0)))

    @property
    def top(self):
        return self.stage.top

    def tap(self, *keys):
        for key in keys:
            self.stage.press(key)
            if self.stage.screens:
                self.top.release(key)

    def tap_and_draw(self, keys):
        """Something has to be drawn after each key, until the last screen has closed."""
        canvas = Canvas()
        for key in keys:
            self.tap(key)
            if not self.stage.screens:
                break
            self.stage.update(0.2)
            assert canvas.render(self.stage.draw)

    def choose(self, label, *keys):
        """From the page that the menu is on, or else from the other of its first page and its workbench."""
        if label not in (labels := [each.label for each in self.top.entries()]):
            self.choose("Workbench" if "Workbench" in labels else "Back")
        while self.top.entries()[self.top.chosen].label != label:
            self.tap("DOWN")
        self.tap(*keys, "ENTER")

    def wait(self, seconds, step=DT):
        for _ in range(round(seconds / step)):
            self.stage.update(step)

    def finish(self, attacks=1):
        goal = len(self.session.drill.attacks) + attacks
        for _ in range(1000 * attacks):
            self.stage.update(0.05)
            if len(self.session.drill.attacks) == goal:
                return
        raise AssertionError("the attack never ended")

    def look(self, size=(1280, 720)):
        self.canvas = canvas = Notebook(*size)
        canvas.texts = []
        canvas.render(self.stage.draw)
        return canvas.texts

    def reads(self):
        return " ".join(each.text for each in self.look())

    def tidy(self, size=(1280, 720)):
        """No text off the ice is cut short, off the window, or on top of another."""
        texts = [each for each in self.look(size) if not each.on_ice]
        assert texts
        for each in texts:
            assert not each.cut, each.text
            assert 0 <= each.box.x <= each.box.right <= self.canvas.width, each.text
            assert 0 <= each.box.y <= each.box.bottom <= self.canvas.height, each.text
        for a, b in combinations(texts, 2):
            across = min(a.box.right, b.box.right) - max(a.box.x, b.box.x)
            down = min(a.box.bottom, b.box.bottom) - max(a.box.y, b.box.y)
            assert across < 0.5 or down < 0.5, (a.text, b.text)


@pytest.fixture
def player():
    return Player


def _missing(reason):
    (pytest.fail if os.environ.get("HOCKEY_REQUIRE_WINDOW") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def display():
    for tool in ("Xvfb", "xdotool"):
        if not shutil.which(tool):
            _missing(f"window tests need {tool}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            name = ":" + server.stdout.readline().strip()
            probe = "import pyglet; pyglet.window.Window(config=pyglet.gl.Config(major_version=3, minor_version=3))"
            env = os.environ | {"DISPLAY": name}
            tried = subprocess.run([sys.executable, "-c", probe], env=env, capture_output=True, text=True)
            if tried.returncode:
                _missing(f"no OpenGL 3.3 under Xvfb: {tried.stderr.splitlines()[-1]}")
            yield name
        finally:
            server.terminate()


class Running:
    """The real command in a process of its own, which `watched.py` lets the test look into."""

    def __init__(self, display, args):
        self.env, self.status = os.environ | {"DISPLAY": display}, Path("status.json")
        self.status.unlink(missing_ok=True)
        command = [sys.executable, str(Path(__file__).with_name("watched.py")), *map(str, args)]
        self.process = subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def focus(self):
        self.until(lambda now: True)
        self.id = self.x("search", "--name", "Adaptive Hockey").split()[0]
        self.x("windowfocus", "--sync", self.id)
        return self

    def x(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def until(self, condition):
        deadline, now = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            assert self.process.poll() is None, self.process.stderr.read()
            if self.status.exists():
                now = SimpleNamespace(**json.loads(self.status.read_text()))
                if condition(now):
                    return now
            time.sleep(0.01)
        raise AssertionError(f"still {now}")

    def frames_later(self, count=4):
        first = self.until(lambda now: True).frames
        return self.until(lambda now: now.frames >= first + count)

    def ended(self, status=0):
        out, err = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == status and "Traceback" not in err, err
        return out


@pytest.fixture
def launch(display):
    started = []

    def start(*args):
        started.append(Running(display, args))
        return started[-1].focus()

    yield start
    for each in started:
        each.process.kill()
        each.process.communicate()
