"""Write a system out as a function: for floats, for arrays, to explain, or to export. All come from one description.

Names in that function: x0 is the first input, m0_1 its membership of its second set, w2 the strength of a
rule after three of its conditions, s0_1 the second level of the first output, and y0 that output's value.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from hockey.fuzzy.budget import Budget
from hockey.fuzzy.code import ArrayCode, FloatCode
from hockey.fuzzy.model import Definition, Steps, Variable
from hockey.fuzzy.output import OutputPlan
from hockey.fuzzy.regions import Group, Piecewise
from hockey.fuzzy.rules import Clause, Condition, parts
from hockey.fuzzy.shapes import NOTHING, common_grid

SETS_PER_TABLE = 8  # sets share one search, but a table's size grows with the square of their number


class Inference:
    def __init__(self, system: Definition, crisp: bool, outputs: list[OutputPlan], budget: Budget) -> None:
        self.system, self.crisp, self.outputs = system, crisp, outputs
        self.arguments = [f"x{i}" for i in range(len(system.inputs))]
        self.values = [f"y{i}" for i in range(len(system.outputs))]
        self.memberships = {
            variable.name: {label: f"m{i}_{j}" for j, label in enumerate(variable.sets)}
            for i, variable in enumerate(system.inputs)
        }
        self.tables = [_membership_tables(variable, budget) for variable in system.inputs]
        budget.spend(system.clauses)  # a system far too large is turned away before its levels get names
        self.levels = [[f"s{i}_{j}" for j in range(len(output.rules))] for i, output in enumerate(outputs)]
        self.levels_set_by: list[list[str]] = [[] for _ in system.rules]
        for output, levels in zip(outputs, self.levels, strict=True):
            for rules, level in zip(output.rules, levels, strict=True):
                for i in rules:
                    self.levels_set_by[i].append(level)

    def steps(self, *xs: float) -> Steps:
        strengths = [0.0] * len(self.system.rules)
        found = self._recorded(strengths, *xs)
        memberships = [[found[name] for name in names.values()] for names in self.memberships.values()]
        levels = [[found[name] for name in names] for names in self.levels]
        return Steps(memberships, strengths, levels, [found[y] for y in self.values])

    @cached_property
    def arrays(self) -> Callable[..., Any]:
        code = ArrayCode()
        code.add("zero = np.zeros(len(x0))")
        self.write(code)
        code.add(f"return {', '.join(self.values)},")
        return code.function(", ".join(self.arguments))

    @cached_property
    def _recorded(self) -> Callable[..., dict[str, float]]:
        code = FloatCode()
        self.write(code, record=True)
        code.add("return locals()")
        return code.function(f"fired, {', '.join(self.arguments)}, zero=0.0")

    def write(self, code: FloatCode, record: bool = False) -> None:
        """From inputs within their ranges to the outputs. `record` keeps each rule's strength in `fired`."""
        for x, tables, (name, names) in zip(
            self.arguments, self.tables, self.memberships.items(), strict=True
        ):
            code.remark("How far", name, "belongs to each of its sets")
            _fuzzify(code, x, tables, list(names.values()))
            if self.crisp:
                _keep_strongest(code, list(names.values()))
        code.remark("The rules. Those that begin alike are skipped together.")
        if every_level := [level for levels in self.levels for level in levels]:
            code.add(" = ".join([*every_level, "zero"]))
        rules = [
            (i, parts(rule.condition, "and"))
            for i, rule in enumerate(self.system.rules)
            if record or self.levels_set_by[i]  # a rule sets none if its sets lie outside their ranges
        ]
        self._fire(code, rules, 0, "", record)
        for output, levels, y in zip(self.outputs, self.levels, self.values, strict=True):
            self._defuzzify(code, output, levels, y)

    def _fire(
        self,
        code: FloatCode,
        rules: Sequence[tuple[int, Sequence[Condition]]],
        depth: int,
        so_far: str,
        record: bool,
    ) -> None:
        """Rules that begin alike share the work, so one unmet condition skips them all."""
        alike = defaultdict(list)
        for i, conditions in rules:
            if depth < len(conditions):
                alike[conditions[depth]].append((i, conditions))
            else:
                self._conclude(code, i, so_far, record)
        for condition, group in alike.items():
            strength = self._truth(code, condition, f"v{depth}")
            with code.unless_zero(strength):
                if so_far:
                    code.add(f"w{depth} = {code.combine(self.system.conjunction, so_far, strength)}")
                self._fire(code, group, depth + 1, f"w{depth}" if so_far else strength, record)

    def _truth(self, code: FloatCode, condition: Condition, scratch: str) -> str:
        """The name that holds a condition's truth: a membership, or else `scratch`."""
        if isinstance(condition, Clause):
            truth, negated = self.memberships[condition.variable][condition.label], condition.negated
        else:
            truth, negated = self._truth(code, condition.parts[0], scratch), condition.operator == "not"
            operator = self.system.conjunction if condition.operator == "and" else self.system.disjunction
            for part in condition.parts[1:]:
                other = self._truth(code, part, scratch + "_")
                code.add(f"{scratch} = {code.combine(operator, truth, other)}")
                truth = scratch
        if negated:
            code.add(f"{scratch} = 1.0 - {truth}")
        return scratch if negated else truth

    def _conclude(self, code: FloatCode, i: int, strength: str, record: bool) -> None:
        code.remark(self.system.rules[i])
        if (weight := self.system.rules[i].weight) != 1:
            code.add(f"w = {strength} * {weight!r}")
            strength = "w"
        if record:
            code.add(f"fired[{i}] = {strength}")
        for level in self.levels_set_by[i]:
            code.add(f"{level} = {code.combine(self.system.aggregation, level, strength)}")

    def _defuzzify(self, code: FloatCode, output: OutputPlan, levels: list[str], y: str) -> None:
        system, variable = self.system, output.variable
        code.remark("The", system.defuzzifier.replace("_", " "), "of", variable.name)
        wide, spikes = levels[: output.wide_slots], levels[output.wide_slots :]
        if system.sugeno or not levels:
            code.add("area = moment = zero")
            self._add_formulas(code, output, levels)
            _set(code, y, "moment" if system.defuzzifier == "weighted_sum" else "moment / area", variable)
        elif system.defuzzifier != "centroid":
            code.add(f"{y} = {code.call(output.mamdani_value, levels)}")
        elif not wide:
            _weigh_spikes(code, output, spikes, y)
        else:
            _find_centroid(code, output, wide, y)
            if spikes:
                code.remark("Spikes have no area, so they count only where no wider set fires.")
                _weigh_spikes(code, output, spikes, "mean")
                code.add("top = zero")
                for level in wide:
                    code.add(f"top = {code.combine('max', level, 'top')}")
                code.add(f"{y} = {code.choose('top > 0.0', y, 'mean')}")

    def _add_formulas(self, code: FloatCode, output: OutputPlan, levels: list[str]) -> None:
        for level, clause in zip(levels, output.conclusions, strict=True):
            *factors, constant = output.variable.sets[clause.label].numbers
            terms = [
                f"{factor!r} * {x}" for factor, x in zip(factors, self.arguments, strict=False) if factor
            ]
            with code.unless_zero(level):
                _add(code, level, f"{level} * ({' + '.join([*terms, repr(constant)])})")


def _membership_tables(variable: Variable, budget: Budget) -> list[Piecewise]:
    """Each set's height at the start of each straight stretch, and its rise over that stretch."""
    lines = [each.line for each in variable.sets.values()]
    tables = []
    for first in range(0, len(lines), SETS_PER_TABLE):
        xs, heights = common_grid(lines[first : first + SETS_PER_TABLE], budget)
        # The top of the range gets a level row of its own, so that its memberships are exact too.
        ends = [*zip(xs, heights, strict=True), (xs[-1] + (xs[-1] - xs[-2]), heights[-1])]
        rows = [
            (x0, x1 - x0 or 1.0, *(n for a, b in zip(left, right, strict=True) for n in (a, b - a)))
            for (x0, left), (x1, right) in pairwise(ends)
        ]
        tables.append(Piecewise(rows))
    return tables


def _fuzzify(code: FloatCode, x: str, tables: list[Piecewise], names: list[str]) -> None:
    remaining = iter(names)
    for table in tables:
        for membership in code.memberships(table, x):
            code.add(f"{next(remaining)} = {membership}")


def _keep_strongest(code: FloatCode, names: list[str]) -> None:
    """Make the greatest membership 1 and the others 0. A tie goes to the earlier set."""
    code.add(f"top = {NOTHING!r}")
    for name in names:
        code.add(f"top = {code.combine('max', name, 'top')}")
    for name in names:
        code.add(f"{name} = {code.choose(f'{name} == top', '1.0', '0.0')}")
        code.add(f"top = top + 2.0 * {name}")


def _find_centroid(code: FloatCode, output: OutputPlan, levels: list[str], y: str) -> None:
    scaled = output.additive or (output.envelope and not output.envelope.overlapping)
    if not (output.regions or scaled):
        return code.add(f"{y} = {code.centroid(output, levels)}")
    code.add("area = moment = zero")
    if output.regions:
        code.remark(
            "The sets' outlines cut their chart into regions, each filled to the strongest set over it."
        )
        _add_clipped(code, levels, output.regions)
    else:
        _add_scaled(code, output, levels)
    variable = output.variable
    _set(code, y, f"{variable.low!r} + {variable.high - variable.low!r} * (moment / area)", variable)


def _weigh_spikes(code: FloatCode, output: OutputPlan, levels: list[str], y: str) -> None:
    """Their weighted mean: what the centroid comes to as sets get narrower."""
    by_place = defaultdict(list)
    for level, clause in zip(levels, output.conclusions[output.wide_slots :], strict=True):
        by_place[output.spikes[clause]].append(level)
    code.add("area = moment = zero")
    for place, (height, *others) in by_place.items():
        for level in others:
            code.add(f"height = {code.combine(output.system.aggregation, height, level)}")
            height = "height"
        _add(code, height, f"{height} * {place!r}")
    _set(code, y, "moment / area", output.variable)


def _set(code: FloatCode, y: str, value: str, output: Variable) -> None:
    code.add(f"{y} = {code.choose(f'area > {NOTHING!r}', value, repr(output.default))}")


def _add(code: FloatCode, area: str, moment: str) -> None:
    code.add(f"area = area + ({area})")
    code.add(f"moment = moment + ({moment})")


def _polynomial(coefficients: list[str]) -> str:
    first, *rest = coefficients
    if all(coefficient == "0.0" for coefficient in rest):
        return first
    return ("" if first == "0.0" else f"{first} + ") + f"t * ({_polynomial(rest)})"


def _add_clipped(code: FloatCode, levels: list[str], regions: dict[Group, Piecewise]) -> None:
    known: dict[Group, str] = {(slot,): level for slot, level in enumerate(levels)}
    for group, table in regions.items():
        if group not in known:
            # A group is usually a smaller one and one more set.
            smaller = next((rest for rest in (group[:-1], group[1:]) if rest in known), group[:1])
            level, name = known[smaller], f"h{len(known)}"
            for slot in sorted(set(group) - set(smaller)):
                code.add(f"{name} = {code.combine('max', level, levels[slot])}")
                level = name
            known[group] = name
        top, _, area, a1, a2, moment, *rises = table.rows[-1]
        full = [] if top >= 1 or any([a1, a2, *rises]) else [f"area += {area!r}", f"moment += {moment!r}"]
        with code.unless_zero(known[group]), code.shortcut(f"{known[group]} >= {top!r}", full):
            row = code.look_up(table, known[group])
            _add(code, _polynomial(row[:3]), _polynomial(row[3:]))


def _add_scaled(code: FloatCode, output: OutputPlan, levels: list[str]) -> None:
    for level, (area, moment) in zip(levels, output.integrals.values(), strict=True):
        _add(code, f"{level} * {area!r}", f"{level} * {moment!r}")
