"""The centroid of sets that are joined by "probor", in Python plain enough to translate.

Between the sets' corners and the places where they are clipped, the shape is a polynomial, which Gauss's rule
integrates. `Outline` does the same for the library, on arrays.
"""

from numpy.polynomial.legendre import leggauss

from hockey.fuzzy.budget import Budget
from hockey.fuzzy.outline import MAX_NODES, PROBOR_STEPS
from hockey.fuzzy.output import OutputPlan
from hockey.fuzzy.shapes import common_grid

MOST_NODES = 64  # exact for 126 overlapping rules


class Probor:
    def __init__(self, output: OutputPlan, budget: Budget) -> None:
        variable, clauses = output.variable, list(output.wide)
        self.low, self.span, self.fallback = variable.low, variable.high - variable.low, variable.default
        self.clipped = output.system.implication == "min"
        xs, heights = common_grid(list(output.wide.values()), budget)
        self.xs = [(x - self.low) / self.span for x in xs]
        self.steps = len(xs) - 1
        self.heights = [height for line in zip(*heights, strict=True) for height in line]
        self.starts = [len(xs) * clauses.index(each) for each in output.conclusions[: output.wide_slots]]
        self.node_count = min(
            output.wide_slots // 2 + 2, MAX_NODES if self.steps >= PROBOR_STEPS else MOST_NODES
        )
        nodes, weights = leggauss(self.node_count)
        self.nodes, self.weights = ((nodes + 1) / 2).tolist(), (weights / 2).tolist()

    def centroid(self, *levels: float) -> float:
        """Integrates the joined sets from each bend to the next, by Gauss's rule."""
        area = moment = 0.0
        for step in range(self.steps):
            width = self.xs[step + 1] - self.xs[step]
            start = 0.0
            while start < 1.0:
                end = 1.0
                if self.clipped:
                    for slot, level in enumerate(levels):
                        end = min(end, self._next_bend(self.starts[slot] + step, level, start))
                for node in range(self.node_count):
                    t = start + (end - start) * self.nodes[node]
                    height = 0.0
                    for slot, level in enumerate(levels):
                        height += (1.0 - height) * self._height(self.starts[slot] + step, level, t)
                    mass = height * self.weights[node] * (end - start) * width
                    area += mass
                    moment += mass * (self.xs[step] + t * width)
                start = end
        return self.low + self.span * (moment / area) if area > 0.0 else self.fallback

    def _next_bend(self, point: int, level: float, after: float) -> float:
        """The share of a step at which a set meets its level, if that is still to come."""
        rise = self.heights[point + 1] - self.heights[point]
        t = (level - self.heights[point]) / rise if rise != 0.0 else 1.0
        return t if t > after else 1.0

    def _height(self, point: int, level: float, t: float) -> float:
        height = self.heights[point] + t * (self.heights[point + 1] - self.heights[point])
        return min(height, level) if self.clipped else height * level
