"""The playbook study, after Narita et al.: mine a teacher's attacks in eight ways, and let each list play."""

from functools import partial
from itertools import chain
from random import Random

from matplotlib.ticker import PercentFormatter
from msgspec import Struct

from hockey.defense import Recipe
from hockey.game import playbook
from hockey.game.attacks import VARIANTS, LoggedAttack, Move, attacks, describe
from hockey.game.drill import Drill
from hockey.game.recording.logbook import Logbook
from hockey.game.session import Session
from hockey.lab import intervals, plots
from hockey.lab.report import COLORS
from hockey.lab.runs import seed_for
from hockey.lab.study import Plan, Study
from hockey.lab.study_report import Page, Report, ResultTable, marked
from hockey.lab.workers import Runner
from hockey.mining import Pattern
from hockey.offense.scripted.simulated import ReadAndReact

TEACHER, RANDOM = "teacher", "random moves"
LESSONS = 2  # runs of the teacher's that are mined, for each run that is measured
NOTES = (
    "F is plain frequency and NF normalized; D mines both sides' moves and S the attackers' alone; 1 is the fine "
    "encoding and 2 the coarse. The discount takes away what failed attacks did too; without it, the method is that "
    "of Narita et al. A run is won by scoring more than the teacher did from the same starts.",
    "The teacher is the simulated reader, which skates random routes and takes the open option. Random moves and the "
    "variants share one way of skating, timing and aiming a move, so they differ only in which they choose.",
)


class Contender(Struct):
    player: str  # TEACHER, RANDOM or a variant's name
    discount: bool | None  # None for the teacher and for random moves
    goals: intervals.Estimate  # per attack
    difference: intervals.Estimate  # from the teacher's, run by run
    runs_won: float  # the share of runs with more goals than the teacher's
    best: str  # the first pattern on its list
    runs: list[int]  # the goals in each

    @property
    def label(self) -> str:
        return self.player + (", no discount" if self.discount is False else "")


class PlaybookResults(Struct):
    seed: int
    runs: int
    attacks: int
    defense: str
    mined: int  # attacks with a shot or pass...
    mined_goals: int  # ...and those that scored
    entries: list[Contender]  # the teacher, random moves, then the variants
    version: int = 1


def teach(defense: Recipe, count: int, seed: int) -> list[tuple[list[Move], bool]]:
    """The moves of each of the teacher's attacks, and whether they scored."""
    session, teacher, book = Session(defense, seed=seed, watched=False), ReadAndReact(Random(seed)), Logbook()
    for _ in range(count):
        session.attack(*teacher.next())
        assert session.live and session.live.stretch
        game = book.add(session.live.stretch)
    return [(each.moves, each.scored) for each in attacks(game) if each.team == game.home]


def play(defense: Recipe, count: int, player: str, patterns: list[Pattern[Move]], seed: int) -> int:
    """The goals of one run. Every player starts each attack from the teacher's places."""
    drill, teacher, variant = Drill(defense.build(), seed), ReadAndReact(Random(seed)), VARIANTS.get(player)
    pupil = playbook.MovePlayer(playbook.from_patterns(patterns, variant) if variant else playbook.at_random)
    for _ in range(count):
        start, offense = teacher.next()
        drill.attack(start, offense if player == TEACHER else pupil)
    return drill.goals


def conduct(plan: Plan, runner: Runner) -> Report:
    """With ablations, each variant is also mined as in the paper, without the discount."""
    defense, count = plan.only_defense(), plan.attacks
    plan.check_size(LESSONS + len((TEACHER, RANDOM)) + 2 * len(VARIANTS))
    seeds = [seed_for("lesson", plan.seed, n) for n in range(LESSONS * plan.runs)]
    logs = runner.play({TEACHER: [partial(teach, defense, count, seed) for seed in seeds]})[TEACHER]
    seen = [LoggedAttack(TEACHER, moves=moves, scored=scored) for moves, scored in chain(*logs)]

    lists: dict[tuple[str, bool | None], list[Pattern[Move]]] = {(TEACHER, None): [], (RANDOM, None): []}
    for discount in (True, False) if plan.ablations else (True,):
        lists |= {(name, discount): variant.mine(seen, discount) for name, variant in VARIANTS.items()}
    seeds = [seed_for("playbook", plan.seed, n) for n in range(plan.runs)]
    tasks = {
        (player, discounted): [partial(play, defense, count, player, patterns, seed) for seed in seeds]
        for (player, discounted), patterns in lists.items()
    }
    played = runner.play(tasks)

    entries, teacher = [], [goals / count for goals in played[TEACHER, None]]
    for key, goals in played.items():
        rates = [each / count for each in goals]
        won = sum(ours > theirs for ours, theirs in zip(rates, teacher, strict=True)) / plan.runs
        best = describe(lists[key][0].moves) if lists[key] else ""
        rate, difference = intervals.rate(rates, count), intervals.paired(rates, teacher)
        entries.append(Contender(*key, rate, difference, won, best, goals))
    scored = sum(each.scored for each in seen)
    return _report(PlaybookResults(plan.seed, plan.runs, count, defense.name, len(seen), scored, entries))


def _report(results: PlaybookResults) -> Report:
    teacher, *others = entries = results.entries
    rows = [[teacher.label, teacher.goals.percent(), "", "", ""]]
    for entry in others:
        difference = marked(entry.difference, entry.difference.percent("+"))
        rows.append([entry.label, entry.goals.percent(), difference, f"{entry.runs_won:.0%}", entry.best])
    table = ResultTable(
        f"Goals per attack against {results.defense}, with 95% intervals",
        ["Player", "Goals", "Difference from teacher", "Runs won", "First on its list"],
        rows,
    )
    csv: list[list[object]] = [["player", "run", "attacks", "goals"]]
    csv += [[e.label, n, results.attacks, goals] for e in entries for n, goals in enumerate(e.runs, 1)]
    colors = {None: COLORS[6], True: COLORS[0], False: COLORS[1]}  # by discount
    figure, axes = plots.interval_rows(
        [(e.label, e.goals, colors[e.discount]) for e in entries], "Goals per attack"
    )
    axes.axvline(teacher.goals.mean, color=plots.GRAY, linewidth=1, zorder=0)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    mined = f"Mined from {results.mined:,} other attacks of the teacher's, of which {results.mined_goals:,} scored."
    size = f"{results.runs} runs of {results.attacks} attacks for each simulated player against {results.defense}"
    page: Page = {"Goals per attack": [mined, figure, table, *NOTES]}
    return Report("Playbook attackers and their teacher", size, results, table, page, csv)


STUDY = Study(conduct, "playbook", runs=12, attacks=30)
