"""The benchmark's figures. Each sets one defense beside another, run by run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import inf
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from hockey.game.recording.stretch import PHYSICS
from hockey.lab import intervals
from hockey.lab.games import Played
from hockey.lab.intervals import Estimate
from hockey.lab.runs import Run
from hockey.lab.studies.benchmark.cast import BASELINE, HABITS, NO_LEAN, RIVAL, VERSION, WIPED
from hockey.lab.study import Plan
from hockey.offense.people.habits import WAYS

EARLY = slice(2, 5)  # the fourth attack with its neighbors: one attack alone is too noisy
GOALS, EARLY_GOALS = "goals per attack", "goals per attack around the fourth"
JERK, REVERSALS = "jerk, ft/s³", "reversals a minute"
GAME_GOALS, WINS, LOSSES = "goals a game", "games won", "games lost"  # by the attacker
SHARES = GOALS, EARLY_GOALS, WINS, LOSSES

T = TypeVar("T")
Pair = tuple[str, str]  # a defense and an attacker


class Contrast(Struct):
    measure: str
    attacker: str
    defense: str
    baseline: str  # another defense against that attacker; in `rivals`, another attacker against that defense
    value: Estimate
    difference: Estimate  # from the baseline's
    ratio: Estimate | None  # to the baseline's; None if that may be zero


class Gain(Struct):
    """The share of a defense's final gain over the baseline that is there around the fourth attack."""

    attacker: str
    defense: str
    share: Estimate | None  # None if there is no clear gain in the end


class Curve(Struct):
    attacker: str
    defense: str
    goals: list[float]  # per attack, by the attack's place in the run


class BenchmarkResults(Struct):
    benchmark: int  # its version; results compare only if this and `physics` are the same...
    physics: int
    standard: bool  # ...and the size and seed were left alone
    seed: int
    runs: int
    attacks: int
    skip: int  # attacks at the start of each run that "goals per attack" leaves out
    minutes: float
    defenses: list[str]
    studied: list[str]  # the attackers for which there is `early` and `movement`
    drills: list[Contrast]
    memory: list[Contrast]  # each defense beside itself, wiped after every attack
    lean: list[Contrast]  # each that has a lean beside itself without
    early: list[Contrast]
    gains: list[Gain]
    movement: list[Contrast]
    matches: list[Contrast]
    fuzzy_against_crisp: list[Contrast]
    rivals: list[Contrast]  # a user's attackers beside a simulated person
    curves: list[Curve]
    version: int = 1  # of this layout


class _Measure(NamedTuple, Generic[T]):
    name: str
    played: Mapping[Pair, Sequence[T]]
    read: Callable[[T], float]
    interval: Callable[[Sequence[float]], Estimate]

    def values(self, pair: Pair) -> list[float]:
        return [float(self.read(each)) for each in self.played[pair]]

    def contrast(self, pair: Pair, other: Pair, baseline: str) -> Contrast:
        values, base = self.values(pair), self.values(other)
        difference = intervals.paired(values, base, 1.0 if self.name in SHARES else inf)
        ratio = intervals.ratio(values, base)
        return Contrast(self.name, pair[1], pair[0], baseline, self.interval(values), difference, ratio)

    def beside(self, baseline: Callable[[str], str], pairs: Iterable[Pair]) -> list[Contrast]:
        """For each of the pairs that has been played with its defense's `baseline` too."""
        others = {pair: (baseline(pair[0]), pair[1]) for pair in pairs}
        return [
            self.contrast(pair, other, other[0]) for pair, other in others.items() if other in self.played
        ]


def measure(
    plan: Plan, standard: bool, drills: dict[Pair, list[Run]], games: dict[Pair, list[Played]]
) -> BenchmarkResults:
    defenses, studied = list(dict.fromkeys(name for name, _ in games)), list(plan.attackers) or [HABITS]
    if not plan.attackers:
        versions = [name for name, attacker in drills if attacker == next(iter(WAYS))]
        drills = {
            (name, HABITS): [run for way in WAYS for run in drills[name, way]] for name in versions
        } | drills
    skip, early_attacks = plan.attacks // 3, len(range(plan.attacks)[EARLY])
    goals = _Measure(
        GOALS, drills, lambda run: run.rate(skip), partial(intervals.rate, trials=plan.attacks - skip)
    )
    early = _Measure(EARLY_GOALS, drills, _early_rate, partial(intervals.rate, trials=early_attacks))
    jerk = _Measure(JERK, drills, lambda run: run.motion.mean_jerk, intervals.amount)
    reversals = _Measure(REVERSALS, drills, lambda run: run.motion.reversals_a_minute, intervals.amount)
    game_goals = _Measure(GAME_GOALS, games, lambda game: game.away.goals, intervals.amount)
    wins = _Measure(WINS, games, lambda game: game.away_won, intervals.share)
    losses = _Measure(LOSSES, games, lambda game: game.home_won, intervals.share)

    closely = [pair for pair in drills if pair[1] in studied]
    unwiped = [pair for pair in closely if not pair[0].endswith(WIPED)]
    whole = [pair for pair in closely if pair[0] in defenses]
    fuzzy = [pair for pair in drills if pair[0] == "fuzzy" and (pair[1] in studied or pair[1] not in WAYS)]
    fuzzy_studied = [pair for pair in fuzzy if pair[1] in studied]
    return BenchmarkResults(
        VERSION,
        PHYSICS,
        standard,
        plan.seed,
        plan.runs,
        plan.attacks,
        skip,
        plan.minutes,
        defenses,
        studied,
        drills=goals.beside(_baseline, drills),
        memory=goals.beside(lambda name: name + WIPED, drills),
        lean=goals.beside(lambda name: name + NO_LEAN, closely),
        early=early.beside(_baseline, unwiped),
        gains=[_gain(pair, early, goals) for pair in unwiped],
        movement=jerk.beside(_baseline, whole) + reversals.beside(_baseline, whole),
        matches=[each for found in (game_goals, wins, losses) for each in found.beside(_baseline, games)],
        fuzzy_against_crisp=[
            *goals.beside(_crisp, fuzzy),
            *game_goals.beside(_crisp, [pair for pair in games if pair[0] == "fuzzy"]),
            *jerk.beside(_crisp, fuzzy_studied),
            *reversals.beside(_crisp, fuzzy_studied),
        ],
        rivals=[goals.contrast(pair, (pair[0], RIVAL), RIVAL) for pair in whole if plan.attackers],
        curves=[Curve(attacker, name, _curve(runs)) for (name, attacker), runs in drills.items()],
    )


def _baseline(defense: str) -> str:
    return BASELINE


def _crisp(defense: str) -> str:
    return "crisp"


def _early_rate(run: Run) -> float:
    return fmean(outcome == "goal" for outcome in run.outcomes[EARLY])


def _gain(pair: Pair, early: _Measure[Run], late: _Measure[Run]) -> Gain:
    name, attacker = pair
    first, last = (
        [
            base - value
            for base, value in zip(each.values((BASELINE, attacker)), each.values(pair), strict=True)
        ]
        for each in (early, late)
    )
    return Gain(attacker, name, intervals.ratio(first, last))


def _curve(runs: list[Run]) -> list[float]:
    return [
        outcomes.count("goal") / len(runs) for outcomes in zip(*(run.outcomes for run in runs), strict=True)
    ]
