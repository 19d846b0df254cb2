"""Time `hockey scout`, report included, on a large log made by repeating a small one.

    python bench/scout_scale.py FILE [--events 1000000] [--leagues 5]

Each repeat gets its own dates; the teams are renamed so that there are `leagues` times as many.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from hockey.game.log import Game
from hockey.game.log_csv import read_log, write_log


def repeated(games, events, leagues):
    for number in count():
        game, league = games[number % len(games)], f" {number // len(games) % leagues + 1}"
        if events <= 0:
            return
        played = [replace(event, team=event.team + league) for event in game.events[:events]]
        events -= len(played)
        yield Game(game.home + league, game.away + league, played, f"day {number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--leagues", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "large.csv")
        write_log(log, repeated(read_log(args.file), args.events, args.leagues))
        start = time.perf_counter()
        run = subprocess.run(
            [sys.executable, "-m", "hockey", "scout", log, "--json"],
            cwd=folder,
            check=True,
            stdout=subprocess.PIPE,
        )
        wall, result = time.perf_counter() - start, json.loads(run.stdout)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{args.events:,} events ({log.stat().st_size / 1e6:.0f} MB, {len(result['teams'])} teams, "
            f"{result['actions']:,} actions): {wall:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU, "
            f"{used.ru_maxrss / (1e6 if sys.platform == 'darwin' else 1e6 / 1024):.0f} MB at most"
        )


if __name__ == "__main__":
    main()
