"""What a fuzzy system consists of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import add, mul
from typing import Literal, NamedTuple

from hockey.fuzzy.rules import Clause, Rule, count_clauses
from hockey.fuzzy.shapes import CORNER_HEIGHTS, FAINTEST, SHAPES, Line, Numbers

Defuzzifier = Literal["centroid", "bisector", "mom", "som", "lom", "weighted_average", "weighted_sum"]

OPERATORS: dict[str, Callable[[float, float], float]] = {
    "min": min,
    "prod": mul,
    "max": max,
    "sum": add,
    "probor": lambda a, b: a + b - a * b,
}


@dataclass(frozen=True, slots=True)
class FuzzySet:
    """A named shape. Call it for the membership of a value; `points` draws it."""

    name: str
    shape: str
    numbers: Numbers
    line: Line = field(repr=False, compare=False)  # empty for the formula of a Sugeno output

    def __call__(self, x: float) -> float:
        return self.line.at(x) if self.line.xs else 0.0

    @property
    def curved(self) -> bool:
        return self.shape in SHAPES and self.shape not in CORNER_HEIGHTS

    @property
    def points(self) -> list[tuple[float, float]]:
        return list(zip(*self.line, strict=True))


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    low: float
    high: float
    sets: dict[str, FuzzySet]
    given_default: float | None = None

    @property
    def default(self) -> float:
        """An output's value where no rule fires."""
        return (self.low + self.high) / 2 if self.given_default is None else self.given_default

    def shape_of(self, clause: Clause) -> Line:
        line = self.sets[clause.label].line
        return line.complement() if clause.negated else line

    def moved_by(self, conclusion: Clause) -> bool:
        """Whether a conclusion can change this output. A set that lies outside the range cannot."""
        heights = self.sets[conclusion.label].line.ys
        if not heights:  # a Sugeno formula
            return True
        return min(heights) < 1 if conclusion.negated else max(heights) > FAINTEST


@dataclass(frozen=True)
class Definition:
    name: str
    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    rules: tuple[Rule, ...]
    conjunction: str
    disjunction: str
    implication: str
    aggregation: str
    defuzzifier: Defuzzifier

    @property
    def sugeno(self) -> bool:
        return self.defuzzifier.startswith("weighted")

    @cached_property
    def clauses(self) -> int:
        """How many the rules have, before and after "then"."""
        return sum(count_clauses(rule.condition) + len(rule.conclusions) for rule in self.rules)


class Steps(NamedTuple):
    """What one call worked out."""

    memberships: list[list[float]]  # of each input's sets
    strengths: list[float]  # of each rule
    levels: list[list[float]]  # of each output
    values: list[float]
