"""Time every command and public call, small and at ten times the usual size: `python bench/commands.py [WORD]`.

Each runs in a new process, so start-up is included. Memory is the peak of the largest process. POSIX only.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from hockey.cli.output import print_table, progress

FUZZY = """
import sys, numpy
from hockey import fuzzy
from hockey.defense.offsets import DATA
system, points = fuzzy.load(DATA / "final.toml"), numpy.random.default_rng(5).random((2, int(sys.argv[1])))
system(*points), [system(x, y) for x, y in points[:, ::10].T.tolist()]
"""
PREDICT = """
import random, sys
from hockey import predict
for name in predict.NAMES:
    predictor, rng = predict.create(name, "abc"), random.Random(5)
    for _ in range(int(sys.argv[1])):
        predictor.predict(), predictor.learn(rng.choice("abc"))
"""
ENV = """
import sys, hockey
env = hockey.env.parallel_env("3v3")
env.reset(seed=5)
for _ in range(int(sys.argv[1])):
    env.step({agent: env.action_space(agent).sample() for agent in env.agents}) if env.agents else env.reset()
"""
RUN = "run drop-pass net-drive --seed 77 --attacks {n}"
# What is timed, with {n} for its size; the unit; a small size and a large one. Later rows read earlier rows' files.
CASES = [
    ("--help", "", 0, None),
    (RUN, "attacks", 4, 400),
    (RUN + " --defense elite --record {n}.rec --events {n}.csv --profile p{n}", "attacks", 4, 400),
    ("run 5v5 --seed 77 --minutes {n}", "minutes", 1, 60),
    ("replay {n}.rec --verify", "attacks", 4, 400),
    ("replay {n}.rec --export {n}.png", "attacks", 4, 400),
    ("replay 400.rec --export {n}.gif --end {n}", "seconds", 2, 50),
    ("profile p{n}", "attacks", 4, 400),
    ("scout {n}.rec {n}.csv", "attacks", 4, 400),
    ("predict {n}.txt", "choices", 30, 30_000),
    ("duel blocky --first ngram --second mixture --games {n}", "games", 1, 100),
    ("compare", "", 0, None),
    ("bench --samples {n}", "samples", 100, 100_000),
    ("lab --seed 77 --attacker repeat --no-ablations --runs {n}", "runs", 2, 120),
    ("exploit --seed 77 --save x{n}.toml --rounds {n}", "rounds", 1, 45),
    ("tune --seed 77 --attacker repeat --save t{n}.toml --rounds {n}", "rounds", 1, 30),
    (FUZZY, "inputs", 10, 1_000_000),
    (PREDICT, "choices", 10, 30_000),
    (ENV, "steps", 10, 10_000),
]  # fmt: skip
CALLS = {FUZZY: "hockey.fuzzy", PREDICT: "hockey.predict, all seven", ENV: "hockey.env, 3v3"}


def measure(case: str, size: int, folder: str) -> str:
    arguments = ["-c", case, str(size)] if case in CALLS else ["-m", "hockey", *case.format(n=size).split()]
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        environment = {**os.environ, "HOCKEY_HOME": folder}
        process = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, env=environment, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            sys.exit(f"{case} failed:\n{log.read().decode()}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{time.perf_counter() - start:.2f} s, {megabytes:.0f} MB"


def main(word: str) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for size in (30, 30_000):
            Path(folder, f"{size}.txt").write_text("\n".join(Random(size).choices("RPS", k=size)))
        for case, unit, *sizes in progress([each for each in CASES if word in each[0]], "Timing"):
            cells = [
                "" if n is None else f"{n:,} {unit}: " * bool(unit) + measure(case, n, folder) for n in sizes
            ]
            rows.append([CALLS.get(case) or case.format(n="N"), *cells])
    print_table("Wall time and peak memory", ["Command", "Small", "Large"], rows)


if __name__ == "__main__":
    main("".join(sys.argv[1:2]))
