"""Whether verdicts tell the truth: python bench/verdicts.py [VERDICTS] [SEED] [--show N]

Simulated people play drills and matches tick by tick, as in the window. The judge in verdict_judge.py then reads each
verdict as text, against the recorded frames, and plays a what-if for each read that was credited.
"""

import argparse
from collections import Counter
from itertools import count, cycle, islice
from random import Random
from time import process_time

from verdict_judge import Judge

from hockey.game import players, scenarios
from hockey.game.session import Session
from hockey.offense.people.fingers import LEVELS
from hockey.offense.people.habits import WAYS

DEFENSES = "fuzzy", "elite", "static"
KINDS = [*WAYS, "varied", "baiter", "opportunist", "masher"]
ATTACKS, WHISTLES = 15, 8  # of one person in a drill, and in a match
MATCH_EVERY = 4  # persons


def sittings(seed, attacks=ATTACKS, whistles=WHISTLES):
    """Each whistle's recording, with the judge who has seen all before it and the CPU seconds of each tick."""
    rng = Random(seed)
    for number, defense in zip(count(), cycle(DEFENSES)):
        luck = rng.getrandbits(32)
        person = players.load(f"{rng.choice(list(LEVELS))}-{KINDS[number % len(KINDS)]}").build(luck)
        session, judge = Session(defense, seed=luck), Judge()
        for _ in range(attacks):
            session.begin(scenarios.load("drill"), person)
            yield judge, *played(session)
        if number % MATCH_EVERY == 0:  # against the defense that has learned from the drill
            person = players.load(f"skilled-{rng.choice(KINDS[:-1])}").build(luck)
            match = session.open_match(scenarios.load("3v3").lasting(3), (person, None))
            for _ in range(whistles):
                if not match.over:
                    session.begin()
                    yield judge, *played(session)


def played(session):
    costs = []
    while session.running:
        start = process_time()
        session.step()
        costs.append(process_time() - start)
    return session.last, costs


def main(verdicts, seed, show):
    lines, faults, totals, costs = [], [], Counter(), {"drill": [], "match": []}
    for judge, recording, ticks in islice(sittings(seed), verdicts):
        stretch = recording.stretches[0]
        kind = "match" if stretch.scoreboards else "drill"
        lines.append(f"{recording.frame(0).minds[1].design.name:7}{stretch.verdict}")
        faults += [f"{fault}: {stretch.verdict}" for fault in judge.faults(recording)]
        totals.update([f"verdicts of a {kind}", *(f"reads credited in a {kind}" for _ in stretch.reads)])
        costs[kind] += ticks[:-1]
    print(*Random(seed).sample(lines, min(show, len(lines))), *faults, sep="\n")
    print(f"{len(faults)} faults in {len(lines):,} verdicts")
    for name, total in sorted(totals.items()):
        print(f"  {total:,} {name}")
    for kind, times in costs.items():
        if times := sorted(times):
            median, worst = times[len(times) // 2], times[len(times) * 99 // 100]
            print(
                f"  a tick of a {kind}: {median * 1e3:.2f} ms, and {worst * 1e3:.2f} ms at the 99th percentile"
            )
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verdicts", type=int, nargs="?", default=1000)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--show", type=int, default=0, help="print this many of the verdicts")
    raise SystemExit(main(**vars(parser.parse_args())))
