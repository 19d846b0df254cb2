"""Make screenshot.png from the real window, adapting.gif and match.png. With no display, run it under `xvfb-run`."""

import argparse
from pathlib import Path
from random import Random

from hockey.game import scenarios
from hockey.game.session import Session
from hockey.lab import runs
from hockey.lab.studies import benchmark
from hockey.lab.studies.benchmark import cast
from hockey.offense.scripted import designs
from hockey.sim.figures import DT, TICK_RATE
from hockey.view import export
from hockey.view.lobby import Lobby
from hockey.view.render.board import Board
from hockey.view.render.reel import Reel
from hockey.view.screen import Stage
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.window import Window

ATTACKS = 6
SOONEST = 2  # attacks before the one that ends the film
REPEATS = 30
GIF_LIMIT = 1_500_000  # bytes
STEP = TICK_RATE // export.FORMATS[".gif"][0]


def story(defense: str) -> Session:
    """The benchmark's first run in which a habit scores at once, and is later stopped by a read."""
    starts = scenarios.load_play(runs.STARTS)
    for way, entries in cast.choose({}, benchmark.STUDY.runs, seed=0).studied.items():
        for entrant, seed in entries:
            session, person, rng = Session(defense, seed=seed), entrant.build(seed), Random(f"starts/{seed}")
            for number in range(ATTACKS):
                session.attack(designs.varied(starts, rng), person)
                frame = session.frame()
                if number == 0 and frame.call != "goal":
                    break
                if frame.read and frame.call != "goal" and number >= SOONEST:
                    print(f"{way} against {defense}, attack {number + 1}: {frame.verdict}")
                    return session
    raise SystemExit("no run of the benchmark tells that story: try another --defense")


def gif(session: Session, path: Path) -> None:
    """The first and last attacks at full speed, and those between at three times that."""
    recording, shots = session.recording(), []
    last = len(recording.stretches) - 1
    for number, stretch in enumerate(recording.stretches):
        speed, hold = (1, 3.0) if number == last else (3, 0.7) if number else (1, 1.5)
        ticks = [
            *range(0, stretch.ticks, STEP * speed),
            *range(stretch.ticks, stretch.ticks + int(hold / DT), STEP),
        ]
        shots += [(number, tick) for tick in ticks]
    for width in (960, 880, 800, 720):
        export.film(Reel(recording), shots, path, (width, width * 9 // 16))
        if path.stat().st_size < GIF_LIMIT:
            return


def screenshot(path: Path) -> None:
    """The paper's defense in its fifth attack or later, once it has acted on a read for a moment."""
    stage, session, play = Stage(), Session("fuzzy"), scenarios.load_play("pass-and-shot")
    for _ in range(4):
        session.attack(play)
    window = Window(stage, (1920, 1080))
    stage.push(screen := LiveScreen(Lobby(session), Fixture(play), stage.keys, board=Board("1246")))
    reading = 0
    while reading < 12 and len(session.drill.attacks) < REPEATS:
        stage.update(DT)
        now = screen.moment()
        held = now.frame.state.puck.carrier is not None and not now.frame.call
        reading = reading + 1 if held and now.decision and now.decision.expected else 0
    window.screenshot().save(path, optimize=True)


def match(path: Path) -> None:
    """Five on five, half a second before the first goal."""
    session = Session()
    game = session.open_match(scenarios.load_match("5v5"))
    while not game.over:
        session.attack()
    recording = session.recording()
    goal = next(mark for mark in recording.marks() if mark.event.kind == "goal")
    export.film(Reel(recording), [recording.locate(goal.index - TICK_RATE // 2)], path, (1280, 720))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--defense", default="elite")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    arguments = parser.parse_args()
    gif(story(arguments.defense), arguments.out / "adapting.gif")
    screenshot(arguments.out / "screenshot.png")
    match(arguments.out / "match.png")
    for name in ("adapting.gif", "screenshot.png", "match.png"):
        print(f"{arguments.out / name}: {(arguments.out / name).stat().st_size / 1e6:.2f} MB")
