"""Find inputs for which no rule fires.

Whether a rule fires depends only on whether each membership is 0, 1 or in between. That cuts each input
into a few stretches and the whole space into boxes. Every box is one bit of a long integer, so a
condition is tested everywhere at once.
"""

import math
import random
from functools import cache, reduce
from itertools import pairwise
from operator import and_, or_
from typing import NamedTuple

from hockey.fuzzy.model import Definition, Variable
from hockey.fuzzy.rules import Clause, Condition

MAX_BOXES = 2**18  # with more than this, a quarter as many are drawn at random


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
    stretches = [_stretches(variable) for variable in system.inputs]
    columns = _boxes([len(each) for each in stretches])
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

    uncovered = {output.name: 2**size - 1 for output in system.outputs}
    for rule in system.rules:
        if rule.weight > 0:
            idle = ~possible(rule.condition, False)
            for clause in rule.conclusions:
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
    edges = {variable.low, variable.high}
    for member in variable.sets.values():
        xs, ys = member.line
        for i in range(1, len(xs) - 1):
            if ys[i] in (0, 1) and not ys[i - 1] == ys[i] == ys[i + 1]:
                edges.add(xs[i])
    xs = tuple(sorted(edges))
    found: dict[tuple[float, ...], tuple[float, float]] = {}
    for low, high in sorted([*pairwise(xs), *zip(xs, xs, strict=True)], key=lambda ends: ends[0] - ends[1]):
        heights = (member((low + high) / 2) for member in variable.sets.values())
        found.setdefault(tuple(y if y in (0, 1) else 0.5 for y in heights), (low, high))
    return list(found.values())


def _boxes(counts: list[int]) -> list[str]:
    """For each input, which of its stretches each box lies in, as a character."""
    total = math.prod(counts)
    letters = [[chr(i) for i in range(count)] for count in counts]
    if total > MAX_BOXES:
        draw = random.Random(0)
        return ["".join(draw.choices(each, k=MAX_BOXES // 4)) for each in letters]
    columns, run = [], total
    for each in letters:
        run //= len(each)
        columns.append("".join(letter * run for letter in each) * (total // (run * len(each))))
    return columns
