"""The playbook study, after Narita et al.: mine a teacher's attacks in eight ways, and let each list play."""

from pathlib import Path
from random import Random

from msgspec import Struct

from hockey.defense import Recipe
from hockey.game import playbook
from hockey.game.attacks import VARIANTS, LoggedAttack, Move, attacks, describe
from hockey.game.drill import Drill
from hockey.game.recording.logbook import Logbook
from hockey.game.session import Session
from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.lab.runs import seed_for
from hockey.lab.workers import Progress, work_all
from hockey.mining import Pattern
from hockey.offense.scripted.simulated import Read

VERSION = 1  # of the results' JSON
TEACHER, RANDOM = "teacher", "random moves"
LESSONS = 2  # runs of the teacher's that are mined, for each run that is measured
MOST_PLAYERS = LESSONS + 2 + 2 * len(VARIANTS)


class Lesson(Struct, frozen=True):
    """A run of the teacher's, to be logged."""

    defense: Recipe
    seed: int
    attacks: int


class Logged(Struct):
    attacks: list[tuple[list[Move], bool]]  # the moves, and whether they scored


class Trial(Struct, frozen=True):
    defense: Recipe
    seed: int
    attacks: int
    player: str  # TEACHER, RANDOM or a variant's name
    patterns: list[Pattern[Move]] = []


class Entry(Struct):
    player: str
    discount: bool | None  # None for the teacher and for random moves
    goals: Estimate  # per attack
    difference: Estimate  # from the teacher's, run by run
    runs_won: float  # the share of runs with more goals than the teacher's
    best: str  # the first pattern on its list
    runs: list[int]  # the goals in each


class Results(Struct):
    seed: int
    runs: int
    attacks: int
    defense: str
    mined: int  # attacks with a shot or pass...
    mined_goals: int  # ...and those that scored
    entries: list[Entry]  # the teacher, random moves, then the variants
    version: int = VERSION


def teach(job: Lesson) -> Logged:
    session, teacher, book = (
        Session(job.defense, seed=job.seed, watched=False),
        Read(Random(job.seed)),
        Logbook(),
    )
    for _ in range(job.attacks):
        session.attack(*teacher.next())
        assert session.live and session.live.stretch
        game = book.add(session.live.stretch)
    return Logged([(each.moves, each.scored) for each in attacks(game) if each.team == game.home])


def play(job: Trial) -> int:
    """The goals of one run. Every player starts each attack from the teacher's places."""
    drill, teacher = Drill(job.defense.build(), job.seed), Read(Random(job.seed))
    variant = VARIANTS.get(job.player)
    pupil = playbook.MovePlayer(
        playbook.from_patterns(job.patterns, variant) if variant else playbook.at_random
    )
    for _ in range(job.attacks):
        start, offense = teacher.next()
        drill.attack(start, offense if job.player == TEACHER else pupil)
    return drill.goals


def run(
    defense: Recipe,
    runs: int,
    attacks: int,
    seed: int = 0,
    ablations: bool = True,
    store: Path | None = None,
    progress: Progress | None = None,
) -> Results:
    """With `ablations`, each variant is also mined as in the paper, without the discount."""
    lessons = [Lesson(defense, seed_for("lesson", seed, n), attacks) for n in range(LESSONS * runs)]
    logs = work_all(teach, Logged, lessons, store, progress)
    seen = [
        LoggedAttack(TEACHER, moves=moves, scored=scored) for log in logs for moves, scored in log.attacks
    ]
    lists: dict[tuple[str, bool | None], list[Pattern[Move]]] = {(TEACHER, None): [], (RANDOM, None): []}
    for discount in (True, False) if ablations else (True,):
        lists |= {(name, discount): variant.mine(seen, discount) for name, variant in VARIANTS.items()}
    trials = [
        Trial(defense, seed_for("playbook", seed, n), attacks, player, patterns)
        for (player, _), patterns in lists.items()
        for n in range(runs)
    ]
    done = work_all(play, int, trials, store, progress)
    entries, teacher = [], [goals / attacks for goals in done[:runs]]
    for index, ((player, discounted), patterns) in enumerate(lists.items()):
        goals = done[index * runs : (index + 1) * runs]
        rates = [each / attacks for each in goals]
        won = sum(ours > theirs for ours, theirs in zip(rates, teacher, strict=True)) / runs
        best = describe(patterns[0].moves) if patterns else ""
        rate, difference = intervals.rate(rates, attacks), intervals.paired(rates, teacher)
        entries.append(Entry(player, discounted, rate, difference, won, best, goals))
    return Results(seed, runs, attacks, defense.name, len(seen), sum(each.scored for each in seen), entries)
