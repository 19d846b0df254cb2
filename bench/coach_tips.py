"""Mine the tips that the window gives a player who has too few goals for tips of their own.

    python bench/coach_tips.py [--write]

The attackers make random moves, so that every way to a shot is tried. Tips are mined from one set of seeds
and checked on another; --write stores those that both support.
"""

import json
import sys
from random import Random

from hockey import files
from hockey.game import coach, scenarios
from hockey.game.attacks import attacks
from hockey.game.coach.sideline import STOCK
from hockey.game.playbook import MovePlayer, at_random
from hockey.game.recording import logbook
from hockey.game.session import Session

RUNS, ATTACKS = 70, 30
DRILL = scenarios.load_play("drill")


def logged(seeds):
    for seed in seeds:
        session, rng = Session(seed=seed), Random(seed)
        for _ in range(ATTACKS):
            session.attack(rng.choice((DRILL, DRILL.mirrored())), MovePlayer(at_random))
        yield from attacks(logbook.game(session.recording()))


mined = coach.tips(logged(range(RUNS)), keep=8)
checked = coach.tips(logged(range(RUNS, 2 * RUNS)), keep=8)
for name, tips in ("Mined", mined), ("From other seeds", checked):
    print(name, *(tip.text for tip in tips), sep="\n  ")
if "--write" in sys.argv:
    again = {tip.moves[start:] for tip in checked for start in range(len(tip.moves))}  # or a longer way to it
    files.write(STOCK, json.dumps([tip.text for tip in mined if tip.moves in again], indent=2) + "\n")
