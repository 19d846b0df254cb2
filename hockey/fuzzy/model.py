"""What a fuzzy system consists of."""

from dataclasses import dataclass, field
from typing import Literal

from hockey.fuzzy.rules import Rule
from hockey.fuzzy.shapes import CORNER_HEIGHTS, SHAPES, Line, Numbers

Defuzzifier = Literal["centroid", "bisector", "mom", "som", "lom", "weighted_average", "weighted_sum"]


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


@dataclass(frozen=True, slots=True)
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
