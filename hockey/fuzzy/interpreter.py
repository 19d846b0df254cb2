"""Run a system that is too large to compile: its rules stay data, and numpy fires them all at once.

Every truth has a place in one array: first the memberships, then one minus each of them, then the "and", "or"
and "not" of earlier places. Those that have the same operator and height in their rules are worked out together.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hockey.fuzzy.model import Definition, Steps
from hockey.fuzzy.output import OutputPlan
from hockey.fuzzy.rules import Clause, Compound, Condition
from hockey.fuzzy.shapes import NOTHING

Array = NDArray[np.float64]
REDUCERS = {"min": np.minimum, "max": np.maximum, "prod": np.multiply, "sum": np.add}


class _Groups:
    """Groups of places in an array, end to end: a list for each would keep the garbage collector busy."""

    def __init__(self, groups: Iterable[Sequence[int]] = ()) -> None:
        self.places: list[int] = []
        self.starts: list[int] = []
        for group in groups:
            self.add(group)

    def add(self, group: Sequence[int]) -> None:
        self.starts.append(len(self.places))
        self.places += group


class _Join:
    """One operator, applied to each of the groups."""

    def __init__(self, operator: str, groups: _Groups) -> None:
        self.operator = operator
        self.places, self.starts = np.array(groups.places, np.intp), np.array(groups.starts, np.intp)

    def __call__(self, array: Array) -> Any:
        values = array[self.places]
        if self.operator == "not":
            return 1.0 - values
        if self.operator == "probor":
            # 1 - (1 - a)(1 - b), by logarithms so that tiny truths keep their digits
            with np.errstate(divide="ignore"):
                return 0.0 - np.expm1(np.add.reduceat(np.log1p(-values), self.starts))
        return REDUCERS[self.operator].reduceat(values, self.starts)


class _Layer(NamedTuple):
    targets: list[int]
    groups: _Groups


class Interpreter:
    def __init__(self, system: Definition, crisp: bool, outputs: list[OutputPlan]) -> None:
        self.system, self.crisp, self.outputs = system, crisp, outputs
        clauses = [
            Clause(variable.name, label, negated)
            for negated in (False, True)
            for variable in system.inputs
            for label in variable.sets
        ]
        places: dict[Condition, int] = {clause: i for i, clause in enumerate(clauses)}
        heights = [0] * len(clauses)  # of each place: one more than the greatest that it reads
        layers: dict[tuple[int, str], _Layer] = defaultdict(lambda: _Layer([], _Groups()))

        def place(condition: Compound) -> int:
            group = [places[part] if isinstance(part, Clause) else place(part) for part in condition.parts]
            heights.append(1 + max(map(heights.__getitem__, group)))
            layer = layers[heights[-1], condition.operator]
            layer.targets.append(len(heights) - 1)
            layer.groups.add(group)
            return len(heights) - 1

        conditions = (rule.condition for rule in system.rules)
        self.conditions = np.array([places[c] if isinstance(c, Clause) else place(c) for c in conditions])
        self.size = len(heights)
        operators = {"and": system.conjunction, "or": system.disjunction, "not": "not"}
        self.layers = [
            (np.array(layer.targets), _Join(operators[word], layer.groups))
            for (_, word), layer in sorted(layers.items())
        ]
        self.weights = np.array([rule.weight for rule in system.rules])
        self.aggregates = [_Join(system.aggregation, _Groups(output.rules)) for output in outputs]

    def steps(self, *xs: float) -> Steps:
        memberships = [
            [each(x) for each in variable.sets.values()]
            for variable, x in zip(self.system.inputs, xs, strict=True)
        ]
        if self.crisp:
            memberships = list(map(_only_strongest, memberships))
        given = np.fromiter(chain.from_iterable(memberships), float)
        truths = np.concatenate([given, 1.0 - given, np.empty(self.size - 2 * len(given))])
        for targets, join in self.layers:
            truths[targets] = join(truths)
        strengths = truths[self.conditions] * self.weights
        levels = [aggregate(strengths).tolist() for aggregate in self.aggregates]
        values = [
            output.sugeno_value(its_levels, xs) if self.system.sugeno else output.mamdani_value(*its_levels)
            for output, its_levels in zip(self.outputs, levels, strict=True)
        ]
        return Steps(memberships, strengths.tolist(), levels, values)

    def floats(self, *xs: float) -> float | tuple[float, ...]:
        values = self.steps(*xs).values
        return values[0] if len(values) == 1 else tuple(values)

    def arrays(self, *columns: Array) -> Any:
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return np.transpose([self.steps(*row).values for row in rows])


def _only_strongest(memberships: list[float]) -> list[float]:
    """Make the greatest membership 1 and the others 0. A tie goes to the earlier set."""
    top = max(memberships, default=0.0)
    winner = memberships.index(top) if top >= NOTHING else None
    return [float(i == winner) for i in range(len(memberships))]
