"""Simulated people on the ladder: python bench/ladder.py [PEOPLE] [SEED] [PART ...]

They play through the same `Climb` and attempts as the window, scout and saved files included. A part is lessons,
one-move, or a simulated person's name, such as skilled-varied, who then climbs to the top. With --second-line, they
take a team's second line whenever it is offered.
"""

import os
import sys
from collections import Counter, defaultdict
from itertools import count
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from hockey.game.ladder import Climb, aims, rounds
from hockey.game.ladder.attempt import DuelAttempt
from hockey.offense.people import LEVELS, PEOPLE, Baiter
from hockey.offense.people.habits import WAYS
from hockey.sim.figures import DT

PATIENCE = 10  # failed tries at one round, after which a player counts as stopped there
GIVES_UP = 60  # the same, for those who are timed to the top
# Seconds that the window adds to the puck's own time, for a player who skips nothing and never dawdles.
WHISTLE, FACE_OFF, PICK, BETWEEN_TRIES = 2.1, 2.3, 1.5, 10.0
GOAL = 3.5  # more than another whistle, for its replay
LADDER = rounds.load()
FIRST_ADAPTIVE = [number for number, each in enumerate(LADDER.values()) if each.opponent.defense != "static"][
    :2
]
UP_TO_THEM = [
    number for number, each in enumerate(LADDER.values()) if not each.lesson and number <= FIRST_ADAPTIVE[-1]
]
SECOND_LINE = "--second-line" in sys.argv
_names = count()


def new_climb(seed):
    return Climb(LADDER, f"simulated {next(_names)}", seed, watched=False)


def play(attempt, person, rng, memory=True):
    """One try to its end. Returns its seconds. In a duel, everyone picks at random.

    Without `memory`, there is no scout, and the team forgets everything before each attack.
    """
    seconds = BETWEEN_TRIES
    while not attempt.over:
        if isinstance(attempt, DuelAttempt):
            attempt.duel.play(rng.choice(attempt.duel.rules.choices))
            attempt.settle()
            seconds += PICK
            continue
        if not memory:
            attempt.scout = None
            attempt.session.wipe()
        attempt.begin(person)
        session = attempt.session
        while session.running:
            session.step()
        stretch = session.live.stretch
        seconds += (
            stretch.ticks * DT + (FACE_OFF if session.match else WHISTLE) + GOAL * (stretch.call == "goal")
        )
    return seconds


def clear(climb, number, name, rng, most, person=None, memory=True):
    """Try a round until it is cleared, or `most` times. Returns the attempts and their seconds.

    Everyone follows a lesson's prompts, and baits where a round asks for it unless they have only the one move.
    """
    round, (level, _, kind) = climb.rounds[number], name.partition("-")
    attempts, seconds = [], 0.0
    while len(attempts) < most and not climb.result(number).stars:
        if round.lesson:
            player = PEOPLE[f"{level}-{round.lesson.demo}"](rng)
        elif round.aim.counts == aims.SWITCH and kind not in WAYS:
            player = Baiter(LEVELS[level], rng, between=0)
        else:
            player = person or PEOPLE[name](rng)
        eased = SECOND_LINE and climb.second_line(number) == "offered"
        attempts.append(climb.attempt(number, eased))
        seconds += play(attempts[-1], player, rng, memory)
    return attempts, seconds


def lessons(seeds):
    print(f"Tries that each of {len(seeds)} beginners needs")
    for number, round in enumerate(LADDER.values()):
        if round.lesson:
            tries = [len(clear(new_climb(s), number, "beginner", Random(s), PATIENCE)[0]) for s in seeds]
            within = sum(each <= 3 for each in tries)
            print(f"  {round.name:16} mean {mean(tries):.2f}, most {max(tries)}; within three: {within}")


def one_move(seeds):
    for title, numbers, memory in (
        (f"Where a skilled player with one move fails {PATIENCE} tries running", UP_TO_THEM, True),
        ("The same players against the first two adaptive teams, with no memory", FIRST_ADAPTIVE, False),
    ):
        print(title)
        stops, rates = Counter(), []
        for way in WAYS:
            climbs = [_until_stopped(way, seed, numbers, memory) for seed in seeds]
            stops.update(where for where, _ in climbs)
            rates += [mean(goals) for _, goals in climbs if goals]
            print(f"  {way:12}", ", ".join(f"{where} ({sum(goals)}/{len(goals)})" for where, goals in climbs))
        print("  in all:", ", ".join(f"{n} at {where}" for where, n in sorted(stops.items())))
        # Each player counts once: pooling would favor the weak, who need more tries.
        print(f"  goals per attack on the first two adaptive teams, mean of {len(rates)}: {mean(rates):.0%}")


def _until_stopped(way, seed, numbers, memory):
    """Where that was, and whether each attack on the first two adaptive teams scored."""
    rng, name, climb = Random(f"{way} {seed}"), f"skilled-{way}", new_climb(seed)
    person, goals = PEOPLE[name](rng), []
    for number in numbers:
        attempts, _ = clear(climb, number, name, rng, PATIENCE, person, memory)
        if number in FIRST_ADAPTIVE:
            goals += _goals(attempts)
        if not climb.result(number).stars:
            return f"{number + 1} {climb.rounds[number].opponent.name}", goals
    return "none of them", goals


def _goals(attempts):
    return [mark.goal is not None for each in attempts for mark in getattr(each, "marks", ())]


def to_the_top(name, seeds):
    print(f"{name}, {len(seeds)} times from the first lesson to the top")
    rows, totals, runs = defaultdict(list), [], []
    for seed in seeds:
        rng, climb, total = Random(seed), new_climb(seed), 0.0
        person = PEOPLE[name](rng)
        for number, round in enumerate(climb.rounds):
            if round.endless:
                play(run := climb.attempt(number), person, rng)
                runs.append(run.score)
                continue
            attempts, seconds = clear(climb, number, name, rng, GIVES_UP, person)
            rows[round.name].append((attempts, seconds / 60, climb.result(number).stars))
            total += seconds / 60
        totals.append(total if climb.finished else float("inf"))
    print(f"  {'Round':16} {'tries':>6} {'most':>5} {'minutes':>8} {'scores on':>10}  1, 2 and 3 stars")
    for title, row in rows.items():
        attempts, minutes, stars = zip(*row, strict=True)
        tries, goals = [len(each) for each in attempts], [goal for each in attempts for goal in _goals(each)]
        share = f"{mean(goals):.0%}" if goals else ""
        earned = ", ".join(str(stars.count(number)) for number in (1, 2, 3))
        print(f"  {title:16} {mean(tries):6.1f} {max(tries):5} {mean(minutes):8.1f} {share:>10}  {earned}")
    within = sum(25 <= each <= 50 for each in totals)
    print(
        f"  minutes: median {median(totals):.0f}, {min(totals):.0f} to {max(totals):.0f}; 25 to 50: {within}"
    )
    print(f"  goals in an endless run: median {median(runs):g}, most {max(runs)}")


if __name__ == "__main__":
    words = [each for each in sys.argv if each != "--second-line"]
    people, seed = (int(words[n]) if len(words) > n else default for n, default in ((1, 10), (2, 0)))
    first = 1000 * (seed + 1)  # so that two seeds share no player
    with TemporaryDirectory() as os.environ["HOCKEY_HOME"]:
        for part in words[3:] or ("lessons", "one-move", "skilled-varied"):
            if part == "lessons":
                lessons(range(first, first + 2 * people))
            elif part == "one-move":
                one_move(range(first, first + max(people // 5, 1)))
            else:
                to_the_top(part, range(first, first + people))
    print(f"{process_time():.0f} s of CPU")
