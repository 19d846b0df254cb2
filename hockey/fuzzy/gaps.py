"""Find inputs for which no rule fires.

Whether a rule fires depends only on whether each membership is 0, 1 or in between. That cuts each input
into a few stretches and the whole space into boxes. Every box is one bit of a long integer, so a
condition is tested everywhere at once.
"""

import math
import random
from collections import defaultdict
from functools import cache, reduce
from itertools import pairwise
from operator import and_, or_
from typing import NamedTuple

from hockey.fuzzy.model import Definition, Variable
from hockey.fuzzy.rules import Clause, Condition

MAX_BOXES = 2**18
SAMPLE = 2**15  # boxes drawn at random when there are more than that
# A very large system gets fewer, so that each part of the search takes at most a few tenths of a second.
MAX_BOXES_BY_CLAUSES = 2**33
MAX_BOXES_BY_SETS = 2**24
MAX_STRETCHES_BY_SETS = 2**18


class GapWarning(UserWarning):
    """A system has inputs for which no rule fires."""


class Gap(NamedTuple):
    output: str
    where: dict[str, tuple[float, float]]  # one box in which no rule fires; its edges may be covered
    default: float

    def __str__(self) -> str:
        places = (
            f"{name} is {low:g}" if f"{low:g}" == f"{high:g}" else f"{name} is between {low:g} and {high:g}"
            for name, (low, high) in self.where.items()
        )
        return f'no rule sets "{self.output}" where {" and ".join(places)}; it is {self.default:g} there'


def find_gaps(system: Definition) -> tuple[Gap, ...]:
    """A box for each output that has any."""
    sets = sum(len(variable.sets) for variable in system.inputs)
    stretches = [_stretches(variable)[: MAX_STRETCHES_BY_SETS // sets] for variable in system.inputs]
    most = min(MAX_BOXES, MAX_BOXES_BY_CLAUSES // system.clauses, MAX_BOXES_BY_SETS // sets)
    columns = _boxes([len(each) for each in stretches], most)
    size = len(columns[0])
    index = {variable.name: i for i, variable in enumerate(system.inputs)}

    @cache
    def other_than(extreme: float, variable: str, label: str) -> int:
        i = index[variable]
        member = system.inputs[i].sets[label]
        digits = ["01"[member((low + high) / 2) != extreme] for low, high in stretches[i]]
        return int(columns[i].translate(digits), 2)

    def possible(condition: Condition, negated: bool) -> int:
        if isinstance(condition, Clause):
            return other_than(float(condition.negated != negated), condition.variable, condition.label)
        if condition.operator == "not":
            return possible(condition.parts[0], not negated)
        every = (condition.operator == "and") != negated
        return reduce(and_ if every else or_, (possible(part, negated) for part in condition.parts))

    outputs = {output.name: output for output in system.outputs}
    moves = cache(lambda conclusion: outputs[conclusion.variable].moved_by(conclusion))
    uncovered = {output.name: 2**size - 1 for output in system.outputs}
    for rule in system.rules:
        if rule.weight > 0:
            idle = ~possible(rule.condition, False)
            for clause in filter(moves, rule.conclusions):
                uncovered[clause.variable] &= idle
    gaps = []
    for output in system.outputs:
        if uncovered[output.name]:
            box = size - uncovered[output.name].bit_length()
            where = {name: stretches[i][ord(columns[i][box])] for name, i in index.items()}
            gaps.append(Gap(output.name, where, output.default))
    return tuple(gaps)


def _stretches(variable: Variable) -> list[tuple[float, float]]:
    """One stretch for each pattern of memberships that are 0, 1 or in between; the widest first."""
    changes: dict[float, list[int]] = defaultdict(lambda: [0, 0])  # to the pattern: at x, and just after x
    for digit, member in enumerate(variable.sets.values()):
        xs, ys = member.line
        kind, unit = 0, 3**digit
        for x, y, following in zip(xs, ys, (*ys[1:], ys[-1]), strict=True):
            if (kind == 2 and 0 < y < 1) or kind == y == following:  # most points of a curve change nothing
                continue
            here = 2 if 0 < y < 1 else int(y)
            for side, new in enumerate((here, here if y == following else 2)):
                if new != kind:
                    changes[x][side] += (new - kind) * unit
                    kind = new
    found: dict[int, tuple[float, float]] = {}
    pattern = 0
    for x, following in pairwise([*sorted({variable.low, variable.high, *changes}), variable.high]):
        for change, end in zip(changes[x], (x, following), strict=True):
            pattern += change
            if end != math.nextafter(x, math.inf):  # else no float lies in between
                found[pattern] = max(found.get(pattern, (x, end)), (x, end), key=_width)
    return sorted(found.values(), key=_width, reverse=True)


def _width(stretch: tuple[float, float]) -> float:
    return stretch[1] - stretch[0]


def _boxes(counts: list[int], most: int) -> list[str]:
    """For each input, which of its stretches each box lies in, as a character."""
    total = math.prod(counts)
    letters = [[chr(i) for i in range(count)] for count in counts]
    if total > most:
        draw = random.Random(0)
        return ["".join(draw.choices(each, k=min(SAMPLE, most))) for each in letters]
    columns, run = [], total
    for each in letters:
        run //= len(each)
        columns.append("".join(letter * run for letter in each) * (total // (run * len(each))))
    return columns
