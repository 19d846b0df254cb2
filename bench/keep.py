"""How well a kept attack plays back: python bench/keep.py [GOALS] [FIRST_SEED]

Simulated people attack until they have scored. Each goal is kept, and played by a new session that knows nothing.
"""

import sys
from collections import Counter
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from hockey.game import players, scenarios
from hockey.game.recording.possessions import possessions
from hockey.game.session import Session
from hockey.offense.people.habits import WAYS
from hockey.offense.scripted.play import Play

KINDS = [*WAYS, "varied"]
TRIES = 12  # attacks or face-offs for one person, before the next takes over


def goals(scenario, first):
    """Sessions whose last attack scored, each with that attack."""
    for seed in count(first):
        session, person = Session(seed=seed), players.load(f"skilled-{KINDS[seed % len(KINDS)]}").build(seed)
        match = None if isinstance(scenario, Play) else session.open_match(scenario, (person, None))
        for _ in range(TRIES):
            session.attack(*(() if match else (scenario, person)))
            attacks = possessions(session.last.stretches[0], 0)
            if attacks and attacks[-1].attack.outcome == "goal":
                yield session, attacks[-1].attack
                break
            if match and match.over:
                break


def moves(attack):
    named = {("shot", True): "high shot", ("pass", True): "saucer"}
    kinds = "shot", "pass", "deke", "burst", "check", "tipped"
    return [named.get((e.kind, e.lifted), e.kind) for e in attack.events if e.team == 0 and e.kind in kinds]


def measure(scenario, number, first, folder):
    made, repeated, scored, seconds = Counter(), Counter(), Counter(), []
    for _, (session, attack) in zip(range(number), goals(scenarios.load(scenario), first), strict=False):
        start = process_time()
        play = scenarios.load(session.save_play(folder))
        seconds.append(process_time() - start)
        again = Session(watched=False)
        for playback in ("first", "second"):
            again.attack(play)
            scored[playback] += again.drill.attacks[-1].outcome == "goal"
        made.update(set(moves(attack)))
        repeated.update(set(moves(attack)) & set(moves(again.drill.attacks[0])))
    print(
        f"{scenario}: of {number} goals, {scored['first']} score on the first playback, {scored['second']} on the second"
    )
    print(
        "  moves made again:", ", ".join(f"{move} {repeated[move]} of {n}" for move, n in made.most_common())
    )
    print(f"  in the background, keeping takes {median(seconds):.1f} s, at worst {max(seconds):.1f} s")


if __name__ == "__main__":
    number, first = [*map(int, sys.argv[1:]), *(30, 5000)[len(sys.argv) - 1 :]]
    with TemporaryDirectory() as folder:
        for scenario in ("drill", "3v3"):
            measure(scenario, number, first, folder)
