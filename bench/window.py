"""Our own CPU time per frame, and the time to the first frame. Needs a display or `xvfb-run`.

A frame is its keys and all of `Window.prepare`: the ticks that are due, drawing, and handing marks to OpenGL. The
rasterizer's work comes after it. Simulated key presses drive the play. Each case has a new process, and no frame is left
out as warm-up. The player is new, or a veteran of whom the defense remembers all that it can, and who plays for longer.
A new player hurries through the menus, which leaves no time to draw letters ahead; a veteran reads each page.
Frames during play, where a late one shows as a hitch, are reported apart from those in which play stops or has stopped:
the whistle, what follows it, and the next line-up. So is the first frame of a new screen, with the key that builds it.
"""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic, thread_time
from typing import NamedTuple

from hockey.game import scenarios
from hockey.game.ladder import Climb, progress, rounds
from hockey.game.session import Session
from hockey.offense.people import PEOPLE
from hockey.sim.figures import DT
from hockey.view import app
from hockey.view.render.board import PANELS, Board
from hockey.view.render.reel import Reel
from hockey.view.screen import Stage
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.screens.replay import ReplayScreen
from hockey.view.window import Window

KEYS = "UP", "DOWN", "SPACE", "F", "LSHIFT", "E"
BUDGET = 4.0  # ms of a frame's 16.7, which leaves the rest to the driver and to slower machines
SMALL, LARGE = (1280, 720), (2560, 1440)
CAREER = 200  # a veteran's attacks so far; the memory is full after 50, and then grows by a few percent
LONGER = 4  # times the frames for a veteran: enough to reach the page after a round, and to try again
READING = 120  # frames that a veteran spends on a page


class Case(NamedTuple):
    name: str  # a round of the ladder, or a scenario
    defense: str
    size: tuple[int, int] = SMALL
    panels: bool = False  # whether every one is on
    veteran: bool = False

    def __str__(self) -> str:
        width, height = self.size
        return f"{self.name}, {self.defense}, {width}x{height}{', panels' * self.panels}{', veteran' * self.veteran}"


CASES = (
    Case("The film room", "elite"),
    Case("drill", "fuzzy"),
    Case("drill", "elite", panels=True),
    Case("5v5", "elite", LARGE),
    Case("5v5", "elite", panels=True),
    Case("The film room", "elite", veteran=True),
    Case("The final", "elite", veteran=True),
    Case("drill", "elite", veteran=True),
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
    return f"{label:56}{len(times):8}{median(times):8.2f}{high:8.2f}{max(times):8.1f}{late:10}"


def play_a_career(home: str, seed: int) -> None:
    os.environ["HOCKEY_HOME"] = home
    climb = Climb(rounds.load(), progress.FIRST_PLAYER, seed, watched=False)
    person, attempt = PEOPLE["skilled-varied"](Random(seed)), None
    for _ in range(CAREER):
        if attempt is None or attempt.over:
            attempt = climb.attempt(len(climb.rounds) - 1)
        attempt.begin(person)
        while attempt.session.running:
            attempt.session.step()


def play_scenario(case: Case, stage: Stage) -> None:
    stage.top.play(Fixture(scenarios.load(case.name), from_menu=case.veteran))  # which remembers the player
    if case.panels:
        stage.top.board.shown = set(PANELS)


def way_in(case: Case, stage: Stage) -> list[Callable[[], object]]:
    """From the menu: what opens each screen in turn."""
    ladder = rounds.load()
    names = [each.name for each in ladder.values()]
    if case.name not in names:
        return [partial(play_scenario, case, stage)]
    cleared = progress.Progress(progress.FIRST_PLAYER)
    for key in list(ladder)[: names.index(case.name)]:
        cleared.award(key, 1, 0)
    cleared.save()
    return [stage.top.open_ladder, partial(stage.press, "ENTER")]


def timed_frame(window: Window, number: int, keys: Callable[[], object] | None = None) -> float:
    """Milliseconds. The keys count, since one can bring on a line-up or build a screen."""
    start = thread_time()
    if keys:
        keys()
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


def measure(case: Case, home: str, frames: int, seed: int) -> None:
    os.environ["HOCKEY_HOME"] = home
    window, times = app.open_game(Session(case.defense, seed=seed), size=case.size), defaultdict(list)
    stage, fingers = window.stage, partial(press_keys, window, Random(seed))
    window.prepare(DT)
    for number, opening in enumerate(way_in(case, stage)):
        if case.veteran:
            times["menus"] += [timed_frame(window, each) for each in range(READING)]
        times["new screen"].append(timed_frame(window, number, opening))
    for number in range(1, frames * (LONGER if case.veteran else 1)):
        shown, before = stage.top, in_play(window)
        spent = timed_frame(window, number, fingers if number % 20 == 19 else None)
        part = "play" if before and in_play(window) else "stoppages"
        times[part if stage.top is shown else "new screen"].append(spent)
    if case.panels:
        session = stage.top.session
        session.abandon()
        times["new screen"].append(
            timed_frame(window, 0, lambda: stage.push(ReplayScreen(Reel(session.recording()), Board(PANELS))))
        )
        times["replay"] = [timed_frame(window, number) for number in range(frames // 3)]
    window.native.close()
    for part in sorted(times):
        print(summary(f"{case}: {part}", times[part]), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=3600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    starts = [first_frame() for _ in range(5)]
    print(
        f"First frame, from starting Python: median {median(starts):.2f} s, slowest of five {max(starts):.2f} s"
    )
    print(f"{'CPU ms per frame':56}{'frames':>8}{'median':>8}{'99th':>8}{'worst':>8}{f'over {BUDGET:g}':>10}")
    sys.stdout.flush()
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for case in CASES:
            with TemporaryDirectory() as home:
                if case.veteran:
                    fresh.submit(play_a_career, home, options.seed).result()
                fresh.submit(measure, case, home, options.frames, options.seed).result()
