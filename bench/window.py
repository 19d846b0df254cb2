"""Our own CPU time per frame, and the time to the first frame. Needs a display or `xvfb-run`.

A frame is its keys and all of `Window.prepare`: the ticks that are due, drawing, and handing marks to OpenGL. The
rasterizer's work comes after it. Simulated key presses drive the play. Each case has a new process and a new player,
who is saved at every whistle, and no frame is left out as warm-up.
Frames during play, where a late one shows as a hitch, are reported apart from those in which play stops or has stopped:
the whistle, what follows it, and the next line-up. So is the first frame of a new screen, which draws its scenery.
"""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, thread_time

from hockey.game import scenarios
from hockey.game.ladder import progress, rounds
from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.view import app
from hockey.view.render.board import PANELS, Board
from hockey.view.render.reel import Reel
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.screens.replay import ReplayScreen
from hockey.view.window import Window

KEYS = "UP", "DOWN", "SPACE", "F", "LSHIFT", "E"
BUDGET = 4.0  # ms of a frame's 16.7, which leaves the rest to the driver and to slower machines
SMALL, LARGE = (1280, 720), (2560, 1440)
CASES = (  # a round of the ladder or a scenario; the defense; the window; whether every panel is on
    ("The film room", "elite", SMALL, False),
    ("drill", "fuzzy", SMALL, False),
    ("drill", "elite", SMALL, True),
    ("5v5", "elite", LARGE, False),
    ("5v5", "elite", SMALL, True),
)
FIRST_FRAME = """
import os, time
from hockey.view.window import Window
frame = Window.frame
Window.frame = lambda self: (frame(self), print(time.monotonic(), flush=True), os._exit(0))
from hockey.cli import main
main(["play", "--size", "1280x720"])
"""


def first_frame() -> float:
    start = monotonic()
    return float(subprocess.check_output([sys.executable, "-c", FIRST_FRAME])) - start


def summary(label: str, times: list[float]) -> str:
    high = quantiles(times, n=100, method="inclusive")[98] if len(times) > 1 else times[0]
    late = sum(each > BUDGET for each in times)
    return f"{label:48}{len(times):8}{median(times):8.2f}{high:8.2f}{max(times):8.1f}{late:10}"


def open_from_the_menu(name: str, defense: str, size: tuple[int, int], seed: int) -> Window:
    window, ladder = app.open_game(Session(defense, seed=seed), size=size), rounds.load()
    window.prepare(DT)
    menu, names = window.stage.top, [each.name for each in ladder.values()]
    if name in names:
        cleared = progress.Progress(progress.FIRST_PLAYER)
        for key in list(ladder)[: names.index(name)]:
            cleared.award(key, 1, 0)
        cleared.save()
        menu.open_ladder()
        window.prepare(DT)
        window.stage.press("ENTER")
    else:
        menu.play(Fixture(scenarios.load(name)))
    return window


def timed_frame(window: Window, number: int, fingers: Random | None = None) -> float:
    """Milliseconds. The keys count, since one can bring on a line-up or build a screen."""
    start = thread_time()
    if fingers and number % 20 == 19:
        press_keys(window, fingers)
    window.prepare(DT)
    spent = thread_time() - start
    window.stage.sounds.clear()
    if not number % 50:  # enough to keep the driver's queue honest; a software rasterizer is slow
        window.painter.paint()
        window.native.flip()
    return spent * 1e3


def press_keys(window: Window, rng: Random) -> None:
    stage = window.stage
    if not isinstance(stage.top, LiveScreen):  # the page after a round
        stage.top.chosen = [each.label for each in stage.top.entries()].index("Try again")
        stage.press("ENTER")
        return
    for key in KEYS:
        stage.top.release(key)
    stage.press("RIGHT")
    inside = stage.top.moment().frame.state.puck.x > 35
    stage.press(rng.choice(KEYS if inside else ["UP", "DOWN", "RIGHT"]))


def in_play(window: Window) -> bool:
    top = window.stage.top
    return isinstance(top, LiveScreen) and top.session.running and top.session.live.loop.state.tick > 0


def measure(name: str, defense: str, size: tuple[int, int], panels: bool, frames: int, seed: int) -> None:
    with TemporaryDirectory() as os.environ["HOCKEY_HOME"]:
        window, rng, times = open_from_the_menu(name, defense, size, seed), Random(seed), defaultdict(list)
        session, shown = window.stage.top.session, None
        if panels:
            window.stage.top.board.shown = set(PANELS)
        for number in range(frames):
            before, spent = in_play(window), timed_frame(window, number, rng)
            part = "play" if before and in_play(window) else "stoppages"
            times[part if window.stage.top is shown else "new screen"].append(spent)
            shown = window.stage.top
        if panels:
            session.abandon()
            window.stage.push(ReplayScreen(Reel(session.recording()), Board(PANELS)))
            times["new screen"].append(timed_frame(window, 0))
            times["replay"] = [timed_frame(window, number) for number in range(frames // 3)]
        window.native.close()
    for part in sorted(times):
        print(
            summary(f"{name}, {defense}, {size[0]}x{size[1]}{', panels' * panels}: {part}", times[part]),
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=3600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    starts = [first_frame() for _ in range(5)]
    print(
        f"First frame, from starting Python: median {median(starts):.2f} s, slowest of five {max(starts):.2f} s"
    )
    print(f"{'CPU ms per frame':48}{'frames':>8}{'median':>8}{'99th':>8}{'worst':>8}{f'over {BUDGET:g}':>10}")
    sys.stdout.flush()
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for case in CASES:
            fresh.submit(measure, *case, options.frames, options.seed).result()
