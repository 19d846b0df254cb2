"""How often a blind study of simulated participants finds a difference: none that is there, and ones that are planted.

    python bench/study.py [SEED]

Each participant is a simulated person of any skill, plays every attack, and rates by lot. A class is judged by the report's
own analysis. Separate classes share nobody; redrawn ones are many more, drawn from the same participants.
"""

import sys
import tempfile
from copy import deepcopy
from pathlib import Path
from random import Random

from hockey import files
from hockey.lab import intervals
from hockey.study import analysis, protocol, simulated

SEED = int(sys.argv[1]) if len(sys.argv) > 1 else 0
CLASS, ATTACKS, REDRAWN = 12, 15, 4000
BALANCED, LOPSIDED = (6, 6), (10, 2)  # participants with each of the two orders
STANDING_STILL = "hockey.game.defenders:Idle"


def play(second, classes):
    with tempfile.TemporaryDirectory() as folder:
        keys = {"defenses": ["fuzzy", second], "attacks": ATTACKS, "warm_up": 0}
        keys["questions"] = [{"name": "rating", "text": "?"}]
        files.write(path := Path(folder) / "study.toml", files.toml_text(keys))
        study = protocol.load(path, allowed=[STANDING_STILL])
    return [simulated.sit(study, n, SEED, recorded=False).sitting for n in range(1, classes * CLASS + 1)]


def with_a_point_more(sittings, chosen):
    """On the rating of each block for which `chosen(sitting, place)`, as far as the scale goes."""
    sittings = deepcopy(sittings)
    for sitting in sittings:
        for place in (1, 2):
            ratings = sitting.blocks[place].ratings
            ratings[0] = min(ratings[0] + chosen(sitting, place), sitting.protocol.points)
    return sittings


def redrawn(sittings, sizes):
    rng = Random(SEED)
    return [
        rng.sample(sittings[::2], sizes[0]) + rng.sample(sittings[1::2], sizes[1]) for _ in range(REDRAWN)
    ]


def difference(name):
    return lambda group: (
        next(each for each in analysis.analyze(group) if each.name == name).contrasts[0].difference
    )


def order_effect(group):
    return analysis.analyze(group)[0].per_place


def uncorrected(group):
    ratings = analysis.grids(group)[0]["rating"]
    return intervals.estimate(ratings[:, 1] - ratings[:, 0])


def show(label, sittings, judge, sizes=BALANCED):
    """The size is that among all the participants."""
    many = sum(judge(group).beyond_chance for group in redrawn(sittings, sizes)) / REDRAWN
    line = f"{label:<58} size {judge(sittings).number('+', 3)}  found in {many:.1%} of {REDRAWN:,} redrawn"
    if sizes == BALANCED:
        found = [
            judge(sittings[start : start + CLASS]).beyond_chance for start in range(0, len(sittings), CLASS)
        ]
        line += f", {sum(found)} of {len(found)} separate"
    print(line, flush=True)


print(
    f"Classes of {CLASS} simulated participants, {ATTACKS} attacks against each of two defenses, seed {SEED}"
)
copies = play("fuzzy", classes=30)
show("two copies of fuzzy: goals", copies, difference("goals"))
show("two copies of fuzzy: rating", copies, difference("rating"))
show("two copies of fuzzy: order effect on the rating", copies, order_effect)
liked = with_a_point_more(copies, lambda sitting, place: sitting.blocks[place].defense != "fuzzy")
show("planted: a point more for one copy", liked, difference("rating"))
practiced = with_a_point_more(copies, lambda _, place: place == 2)
show("planted: a point more in second place; order effect", practiced, order_effect)
show("  false difference, orders 10 to 2", practiced, difference("rating"), LOPSIDED)
show("  the same by a plain paired t test", practiced, uncorrected, LOPSIDED)
show("planted: defenders who stand still; goals", play(STANDING_STILL, classes=5), difference("goals"))
