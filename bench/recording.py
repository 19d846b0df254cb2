"""Measure recordings: `python bench/recording.py [size] [seek] [verify] [tick] [--defense D]`."""

import argparse
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from recording_keys import SimulatedKeys

from hockey import defense as defenses
from hockey.game import recording, replay, scenarios
from hockey.game.drill import Drill
from hockey.game.session import Session

MINUTE = 3600  # ticks
NAMES = ["solo-shot", "pass-and-shot", "give-and-go", "long-shot", "net-drive", "drop-pass", "behind-the-net"]
PLAYS, DRILL = [scenarios.load(name) for name in NAMES], scenarios.load("drill")


def play(session, ticks, keyboard):
    number = 0
    while ticks > 0:
        if keyboard:
            session.attack(DRILL, SimulatedKeys(f"{session.drill.seed}/{number}"))
        else:
            session.attack(PLAYS[number % len(PLAYS)])
        ticks, number = ticks - session.drill.attacks[-1].ticks, number + 1
    return session.recording()


def size(path, defense):
    for name in defenses.NAMES:
        for predictor in (None, "mixture") if name == defense else (None,):
            for keyboard in (False, True):
                made = play(Session(name, predictor=predictor, seed=1), 3 * MINUTE, keyboard)
                made.save(path)
                rate = path.stat().st_size / 1000 / (len(made) / MINUTE)
                print(
                    f"size: {name}, {predictor or 'own predictor'}, keyboard {keyboard}: {rate:.0f} kB a minute"
                )


def seek(path, defense):
    play(Session(defense, seed=2), 60 * MINUTE, False).save(path)
    start = process_time()
    hour = recording.load(path)
    opened, times, rng = process_time() - start, [], Random(0)
    for _ in range(1000):
        start = process_time()
        hour.frame(rng.randrange(len(hour)))
        times.append((process_time() - start) * 1000)
    print(f"seek: {len(hour):,} frames, {path.stat().st_size / 1e6:.1f} MB, opened in {opened * 1000:.0f} ms")
    print(f"seek: median {median(times):.2f} ms, worst of {len(times):,} {max(times):.1f} ms")


def verify(path, defense):
    """Half are played by keyboard. All switch, wipe and break off in mid-attack, at random."""
    good = ticks = spent = 0
    for seed in range(100):
        rng = Random(seed)
        session = Session(rng.choice(defenses.NAMES), seed=seed)
        for number in range(5):
            session.begin(*((DRILL, SimulatedKeys(seed * 5 + number)) if seed % 2 else (rng.choice(PLAYS),)))
            while session.running:
                session.step()
                if (luck := rng.random()) < 0.002:
                    session.switch(rng.choice(defenses.NAMES), None, rng.choice([None, "mixture", "shannon"]))
                elif luck < 0.003:
                    rng.choice([session.wipe, session.abandon])()
        session.recording().save(path)
        start, loaded = process_time(), recording.load(path)
        if difference := replay.verify(loaded):
            print(f"verify: seed {seed}: {difference}")
        good, ticks, spent = good + (not difference), ticks + len(loaded), spent + process_time() - start
    print(f"verify: {good} of 100 recordings, at {ticks / spent:,.0f} ticks a second")


def tick(path, defense):
    def cost(make):
        best = 1e9
        for _ in range(3):
            runner, start = make(), process_time()
            for each in PLAYS * 3:
                runner.attack(each)
            ticks = sum(attack.ticks for attack in getattr(runner, "drill", runner).attacks)
            best = min(best, (process_time() - start) / ticks * 1e6)
        return best

    bare, kept = cost(lambda: Drill(defenses.load(defense).build())), cost(lambda: Session(defense))
    print(f"tick: {bare:.0f} µs, or {kept:.0f} µs while recording")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (size, seek, verify, tick)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--defense", default="fuzzy")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in args.parts or parts:
            parts[name](Path(folder) / "scratch.rec", args.defense)
