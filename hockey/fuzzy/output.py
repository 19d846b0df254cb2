"""The levels that rules set on one output, and what turns them into a value."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from hockey.fuzzy.budget import Budget, OverBudgetError
from hockey.fuzzy.envelope import Envelope
from hockey.fuzzy.model import OPERATORS, Definition, Variable
from hockey.fuzzy.regions import Group, Piecewise, fill_tables, filled, thin
from hockey.fuzzy.rules import Clause
from hockey.fuzzy.shapes import NOTHING, Line

if TYPE_CHECKING:
    from hockey.fuzzy.outline import Outline


def plan_outputs(system: Definition, budget: Budget) -> list["OutputPlan"]:
    concluding: dict[str, dict[Clause, list[int]]] = {each.name: defaultdict(list) for each in system.outputs}
    for i, rule in enumerate(system.rules):
        for clause in rule.conclusions:
            concluding[clause.variable][clause].append(i)
    return [OutputPlan(system, each, concluding[each.name], budget) for each in system.outputs]


class OutputPlan:
    """Each level has a slot, and clips or scales the set in that slot's conclusion."""

    def __init__(
        self, system: Definition, variable: Variable, concluding: dict[Clause, list[int]], budget: Budget
    ) -> None:
        """`concluding` gives the numbers of the rules that come to each conclusion."""
        self.system, self.variable = system, variable
        self.shapes = {
            clause: variable.shape_of(clause) for clause in concluding if variable.moved_by(clause)
        }
        # A spike has a height like any other set, but no area.
        by_area = system.defuzzifier in ("centroid", "bisector")
        places = {clause: line.spike() for clause, line in self.shapes.items() if by_area}
        self.spikes = {clause: place for clause, place in places.items() if place is not None}
        self.wide = {clause: line for clause, line in self.shapes.items() if clause not in self.spikes}

        self.additive = (system.implication, system.aggregation) == ("prod", "sum")
        # Rules with the same conclusion share a level wherever that gives the same shape.
        shared = system.aggregation == "max" or self.additive
        self.conclusions: list[Clause] = []  # of each slot; the spikes come last
        self.rules: list[Sequence[int]] = []  # that set each slot's level
        for clause in [*self.wide, *self.spikes]:
            groups = [concluding[clause]] if shared else list(zip(concluding[clause]))
            self.conclusions += [clause] * len(groups)
            self.rules += groups
        self.wide_slots = sum(1 if shared else len(concluding[clause]) for clause in self.wide)

        self.regions: dict[Group, Piecewise] | None = None
        self.envelope: Envelope | None = None
        if system.defuzzifier == "centroid" and system.aggregation != "probor" and self.wide:
            with suppress(OverBudgetError):  # the outline then does the job, as exactly but more slowly
                self._tabulate(budget)

    def _tabulate(self, budget: Budget) -> None:
        def tables(lines: list[Line]) -> dict[Group, Piecewise]:
            exact = fill_tables(lines, budget)
            if not any(self.variable.sets[clause.label].curved for clause in self.wide):
                return exact
            least_area = min(line.integrals()[0] for line in lines)
            return {group: thin(table, least_area, budget) for group, table in exact.items()}

        lines = list(self.wide.values())
        if self.system.aggregation == "max":
            if self.system.implication == "min":
                self.regions = tables(lines)
            else:
                self.envelope = Envelope(self.variable, lines, budget)
        elif self.system.implication == "min":  # overlaps count twice, so each set is a region to itself
            budget.spend(self.wide_slots)
            alone = {clause: tables([line])[0,] for clause, line in self.wide.items()}
            self.regions = {(slot,): alone[self.conclusions[slot]] for slot in range(self.wide_slots)}

    @cached_property
    def integrals(self) -> dict[Clause, tuple[float, float]]:
        return {clause: line.integrals() for clause, line in self.wide.items()}

    @cached_property
    def outline(self) -> "Outline":
        from hockey.fuzzy.outline import Outline

        return Outline(self.system, self.variable, [self.shapes[clause] for clause in self.conclusions])

    def shape(self, levels: Sequence[float], xs: Sequence[float]) -> list[tuple[float, float]]:
        """The outline to defuzzify or, for Sugeno, a (value, level) spike for each formula that fired."""
        if not self.system.sugeno:
            return list(zip(*(axis.tolist() for axis in self.outline.points(*levels)), strict=True))
        spikes = []
        for clause, level in zip(self.conclusions, levels, strict=True):
            if level > 0:
                numbers = self.variable.sets[clause.label].numbers
                spikes.append((sum(map(mul, numbers[:-1], xs)) + numbers[-1], level))
        return sorted(spikes)

    def sugeno_value(self, levels: Sequence[float], xs: Sequence[float]) -> float:
        total, weighted = sum(levels), sum(place * level for place, level in self.shape(levels, xs))
        if total <= NOTHING:
            return self.variable.default
        return weighted if self.system.defuzzifier == "weighted_sum" else weighted / total

    def mamdani_value(self, *levels: float) -> float:
        wide = levels[: self.wide_slots]
        if not any(wide):
            return self._among_spikes(levels[self.wide_slots :])
        if self.envelope:
            return self.envelope.centroid(*wide)
        if self.regions:
            water = ((table, max([wide[slot] for slot in group])) for group, table in self.regions.items())
            pieces = [filled(table, level) for table, level in water if level > 0]
        elif self.additive and self.system.defuzzifier == "centroid":
            scaled = zip(wide, self.integrals.values(), strict=True)
            pieces = [(level * area, level * moment) for level, (area, moment) in scaled]
        else:
            return self.outline_value(*wide)
        area, moment = sum(area for area, _ in pieces), sum(moment for _, moment in pieces)
        low, high = self.variable.low, self.variable.high
        return low + (high - low) * (moment / area) if area > NOTHING else self.variable.default

    def outline_value(self, *wide: float) -> float:
        return self.outline.value(*wide, *[0.0] * (len(self.conclusions) - len(wide)))

    def _among_spikes(self, levels: Sequence[float]) -> float:
        """Their weighted mean, or median: what the centroid or bisector comes to as sets get narrower."""
        aggregate = OPERATORS[self.system.aggregation]
        heights: dict[float, float] = {}
        for clause, level in zip(self.conclusions[self.wide_slots :], levels, strict=True):
            place = self.spikes[clause]
            heights[place] = aggregate(heights.get(place, 0.0), level)
        total = sum(heights.values())
        if total <= NOTHING:
            return self.variable.default
        if self.system.defuzzifier == "centroid":
            return sum(place * (height / total) for place, height in heights.items())
        places = sorted(heights)
        running = accumulate(heights[place] for place in places)
        return next(place for place, so_far in zip(places, running, strict=True) if so_far >= total / 2)
