"""The coach: tips on what scores and rules on what follows what, in plain words with their evidence."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hockey.game.attacks import LoggedAttack, Move, PlayedMove, coarse, describe
from hockey.mining import Rule, lagged_rules, winning_patterns
from hockey.sim.rink import GOAL_LINE, Point

LONGEST = 3  # moves in a tip, the shot included; more is hard to remember, and rarely seen twice
FALSE_DISCOVERY_RATE = 0.05
MOST_TIPS, MOST_RULES = 5, 8
Run = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Tip:
    text: str  # such as "left point, pass to the slot, shoot at once: 31% of 84, against 12% overall"
    moves: Run
    goals: int
    shots: int
    overall: float  # goals per shot, over all shots
    q: float  # the lowest false discovery rate at which this is still a tip
    arrows: list[tuple[str, Point, Point]]  # each move's action, start and end in a typical goal
    passes: tuple[int, int] | None  # completed and tried, of its last pass: a lost pass is never a shot


def tips(
    attacks: Iterable[LoggedAttack], counts: Callable[[PlayedMove], bool] = lambda shot: True
) -> list[Tip]:
    """The ways to a shot that score more often than the other shots do, the surest first.

    `counts` narrows that to some of the shots, such as one player's, whoever made the moves before them.
    """
    attacks = list(attacks)
    shots = [lead for attack in attacks for lead in _leads(attack.steps) if counts(lead[-1])]
    readings = [_readings(tuple(step.move for step in lead)) for lead in shots]
    cases = zip(readings, (lead[-1].success for lead in shots), strict=True)
    findings = winning_patterns(cases, false_discovery_rate=FALSE_DISCOVERY_RATE, keep=MOST_TIPS)
    passes = Counter(
        (s.move, s.success) for a in attacks if findings for s in a.steps if s.move.action == "pass"
    )
    result = []
    for found in findings:
        run = found.pattern
        goals = [
            lead[-len(run) :]
            for lead, runs in zip(shots, readings, strict=True)
            if lead[-1].success and run in runs
        ]
        text = f"{describe(run)}: {_evidence(found.wins, found.cases, found.overall)}"
        arrows, completed = _typical(goals), _completion(run, passes)
        result.append(Tip(text, run, found.wins, found.cases, found.overall, found.q, arrows, completed))
    return result


def _evidence(hits: int, cases: int, overall: float) -> str:
    return f"{_percent(hits / cases)} of {cases:,}, against {_percent(overall)} overall"


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def _leads(steps: Sequence[PlayedMove]) -> Iterator[Sequence[PlayedMove]]:
    """Each shot, with the unbroken moves before it."""
    first = 0
    for index, step in enumerate(steps):
        first = max(first, index - LONGEST + 1) if step.linked else index
        if step.move.action == "shoot":
            yield steps[first : index + 1]


@lru_cache(maxsize=1 << 14)
def _readings(lead: Run) -> tuple[Run, ...]:
    """Every way to tell a shot's story, the simplest first, so that it wins a tie."""
    fine = tuple(move._replace(at_once=False) for move in lead)
    runs = [
        moves[-length:] for length in range(1, len(lead) + 1) for moves in (fine, tuple(map(coarse, lead)))
    ]
    return (*runs, *((*run[:-1], run[-1]._replace(at_once=True)) for run in runs if lead[-1].at_once))


def _typical(goals: list[Sequence[PlayedMove]]) -> list[tuple[str, Point, Point]]:
    """The goal nearest to the middle of them all, taking left and right as alike."""
    paths = np.abs([[step.start for step in goal] for goal in goals])
    middle = goals[int(((paths - np.median(paths, axis=0)) ** 2).sum((1, 2)).argmin())]
    return [(step.move.action, step.start, step.end or (GOAL_LINE, 0.0)) for step in middle]


def _completion(run: Run, passes: Counter[tuple[Move, bool]]) -> tuple[int, int] | None:
    for wanted in reversed(run):
        if wanted.action == "pass":
            like = [
                (count * success, count)
                for (move, success), count in passes.items()
                if wanted in (move._replace(at_once=False), coarse(move))
            ]
            return sum(completed for completed, _ in like), sum(tried for _, tried in like)
    return None


def row(attack: LoggedAttack) -> dict[str, str]:
    """An attack as a row for lagged rules. Each value completes the words "an attack ..."."""
    actions = [move.action for move in attack.moves]
    first = next((move.origin for move in attack.moves if move.origin), "").partition(" ")[0]
    passes = actions.count("pass")
    many_or_few = "has one or two passes" if passes < 3 else "has three passes or more"
    failure = "shoots without scoring" if "shoot" in actions else "gets no shot"
    return {
        "start": f"starts with a {attack.start}",
        "side": f"comes down the {first if first in ('left', 'right') else 'middle'}",
        "passes": "has no pass" if not passes else many_or_few,
        "finish": "scores" if attack.scored else failure,
    }


def rules(games: Iterable[Sequence[LoggedAttack]]) -> list[Rule]:
    """What one team's attacks make likelier one to three attacks later. Give its attacks game by game."""
    logs = [[row(attack) for attack in attacks] for attacks in games]
    found = lagged_rules(logs, false_discovery_rate=FALSE_DISCOVERY_RATE, keep=1000)
    return [rule for rule in found if rule.weight > 0][:MOST_RULES]


def describe_rule(rule: Rule) -> str:
    later = {1: "the next one", 2: "the one after next", 3: "the third one on"}[rule.lag]
    evidence = _evidence(rule.hits, rule.cases, rule.overall)
    return f"When an attack {rule.value}, {later} {rule.outcome}: {evidence}"
