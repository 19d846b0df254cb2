"""Our own CPU time per frame with every panel on, and the time to the first frame. Needs a display or `xvfb-run`.

A frame is all of `Window.prepare`: the ticks that are due, drawing, and handing the marks to OpenGL. The
rasterizer's work comes after it. Simulated key presses drive the play, and no frame is left out as warm-up.
Frames during play, where a late one shows as a hitch, are reported apart from those in which play stops or has stopped:
the whistle, what follows it, and the next line-up.
"""

import argparse
import subprocess
import sys
from random import Random
from statistics import median, quantiles
from time import monotonic, thread_time

from hockey.game import scenarios
from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.view.lobby import Lobby
from hockey.view.render.board import PANELS, Board
from hockey.view.render.reel import Reel
from hockey.view.screen import Stage
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.screens.replay import ReplayScreen
from hockey.view.window import Window

KEYS = "UP", "DOWN", "SPACE", "F", "LSHIFT", "E"
BUDGET = 4.0  # ms of a frame's 16.7, which leaves the rest to the driver and to slower machines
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
    return f"{label:40}{len(times):8}{median(times):8.2f}{high:8.2f}{max(times):8.1f}{late:10}"


def report(name: str, window: Window, frames: int, session: Session | None) -> None:
    """Without a `session`, the window shows a replay."""
    rng, stage = Random(1), window.stage
    times: dict[str, list[float]] = {"play": [], "stoppages": [], "replay": []}
    for number in range(frames):
        if session and not number % 20:
            for key in KEYS:
                stage.top.release(key)
            stage.press("RIGHT")
            inside = stage.top.moment().frame.state.puck.x > 35
            stage.press(rng.choice(KEYS if inside else ["UP", "DOWN", "RIGHT"]))
        before = session and session.live and session.live.loop.state.tick
        start = thread_time()
        window.prepare(DT)
        spent = (thread_time() - start) * 1e3
        part = "replay" if not session else "play" if before and session.running else "stoppages"
        times[part].append(spent)
        stage.sounds.clear()
        if not number % 50:  # enough to keep the driver's queue honest; a software rasterizer is slow
            window.painter.paint()
            window.native.flip()
    for part, each in times.items():
        if each:
            print(summary(f"{part}, {name}", each), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=3600)
    frames = parser.parse_args().frames
    starts = [first_frame() for _ in range(5)]
    print(
        f"First frame, from starting Python: median {median(starts):.2f} s, slowest of five {max(starts):.2f} s"
    )
    print(f"{'CPU ms per frame':40}{'frames':>8}{'median':>8}{'99th':>8}{'worst':>8}{f'over {BUDGET:g}':>10}")
    small, large = (1280, 720), (2560, 1440)
    for scenario, defense, size in (
        ("drill", "fuzzy", small),
        ("drill", "fuzzy", large),
        ("drill", "elite", small),
        ("5v5", "elite", small),
        ("5v5", "elite", large),
    ):
        stage, session = Stage(), Session(defense, seed=1)
        window, name = Window(stage, size), f"{scenario}, {defense}, {size[0]}x{size[1]}"
        stage.push(live := LiveScreen(Lobby(session), Fixture(scenarios.load(scenario)), stage.keys))
        live.board.shown = set(PANELS)
        report(name, window, frames, session)
        if size == small:
            session.abandon()
            stage.push(ReplayScreen(Reel(session.recording()), Board(PANELS)))
            report(name, window, frames, None)
        window.native.close()
