"""Take over a scikit-fuzzy control system, or have scikit-fuzzy run one of ours."""

import warnings
from collections.abc import Sequence
from functools import cached_property, reduce
from numbers import Real
from operator import and_, or_
from typing import Any, Self

from hockey.errors import InputError, listing
from hockey.fuzzy.engine import clamp, in_order, on_arrays
from hockey.fuzzy.model import OPERATORS, Definition, Variable
from hockey.fuzzy.rules import Clause, Condition, Rule, join, negate
from hockey.fuzzy.shapes import CORNER_HEIGHTS
from hockey.fuzzy.system import System, from_dict, reporting_gaps

SOURCE = "scikit-fuzzy system"
STRAIGHT = 1e-12  # a sample this close to the line through its neighbors is no corner


def from_skfuzzy(control_system: Any, inputs: Sequence[str] | None = None) -> System:
    """Convert a `ControlSystem` or its simulation. `inputs` orders the inputs; by default, as first used."""
    control = getattr(control_system, "ctrl", control_system)
    if not hasattr(control, "antecedents"):
        raise InputError(f"expected a skfuzzy.control.ControlSystem, not {type(control).__name__}")
    antecedents = {str(variable.label): variable for variable in control.antecedents}
    if inputs is not None and sorted(inputs) != sorted(antecedents):
        raise InputError(f"{SOURCE}: the inputs are {listing(antecedents)}, not {listing(inputs)}")
    outputs = list(control.consequents)
    # `control.rules` sorts the rules, which takes seconds when there are hundreds.
    rules = [node for node in control.graph.nodes if hasattr(node, "and_func")]
    sentences = [
        str(Rule(_condition(rule.antecedent), (_clause(then.term, "Consequent"),), float(then.weight)))
        for rule in rules
        for then in rule.consequent
    ]
    data = {
        "and": _operator("and_func", [rule.and_func for rule in rules], "min", "prod"),
        "or": _operator("or_func", [rule.or_func for rule in rules], "max", "probor"),
        "aggregation": _operator("accumulation_method", [v.accumulation_method for v in outputs], "max"),
        "defuzzifier": _one("defuzzify_method", {variable.defuzzify_method for variable in outputs}),
        "inputs": [_variable(antecedents[name]) for name in inputs or antecedents],
        "outputs": [_variable(variable) for variable in outputs],
        "rules": sentences,
    }
    return reporting_gaps(from_dict(data, SOURCE), SOURCE)


def _one(setting: str, found: set[str]) -> str:
    if len(found) > 1:
        raise InputError(f"{SOURCE}: a {setting} that varies ({listing(sorted(found))}) is not supported")
    return next(iter(found), "")


def _operator(setting: str, functions: list[Any], *allowed: str) -> str:
    """Recognize functions by what they compute."""
    trials = [(a, b) for a in (0.0, 0.13, 0.5, 0.82, 1.0) for b in (0.0, 0.31, 0.77, 1.0)]
    found = set()
    for function in set(functions):
        same = [n for n in allowed if all(abs(function(*t) - OPERATORS[n](*t)) < 1e-12 for t in trials)]
        if not same:
            name = getattr(function, "__name__", function)
            raise InputError(
                f'{SOURCE}: the {setting} "{name}" is not supported; use {listing(allowed, "or")}'
            )
        found.add(same[0])
    return _one(setting, found)


def _clause(term: Any, kind: str) -> Clause:
    from skfuzzy import control

    if not isinstance(term.parent, getattr(control, kind)):
        raise InputError(f'{SOURCE}: chained rules through "{term.parent.label}" are not supported')
    return Clause(str(term.parent.label), str(term.label))


def _condition(term: Any) -> Condition:
    if not hasattr(term, "kind"):
        return _clause(term, "Antecedent")
    if term.kind == "not":
        return negate(_condition(term.term1))
    return join(term.kind, [_condition(term.term1), _condition(term.term2)])


def _variable(variable: Any) -> dict[str, Any]:
    xs = [float(x) for x in variable.universe]
    if len(xs) < 2 or xs != sorted(set(xs)):
        raise InputError(f'{SOURCE}: the universe of "{variable.label}" must rise from left to right')
    sets = [{"name": str(name), **_shape(xs, term.mf.tolist())} for name, term in variable.terms.items()]
    return {"name": str(variable.label), "range": [xs[0], xs[-1]], "sets": sets}


def _shape(xs: list[float], ys: list[float]) -> dict[str, Any]:
    """The corners among the samples, as a triangle, trapezoid or ramp if they make one."""
    ys = [float(round(y)) if abs(y - 1) < STRAIGHT or -STRAIGHT < y < 0 else float(y) for y in ys]
    points = [(xs[0], ys[0])]
    for x, y, x1, y1 in zip(xs[1:], ys[1:], xs[2:], ys[2:], strict=False):
        x0, y0 = points[-1]
        if abs(y0 + (y1 - y0) * (x - x0) / (x1 - x0) - y) > STRAIGHT * max(y0, y, y1):
            points.append((x, y))
    points.append((xs[-1], ys[-1]))
    for end, inner in ((0, 1), (-1, -2)):
        if len(points) > 2 and points[end][1] == points[inner][1]:
            del points[end]
    corners, heights = zip(*points, strict=True)
    named = [name for name, pattern in CORNER_HEIGHTS.items() if pattern == heights]
    return {named[0]: corners} if named else {"points": points}


class SkfuzzyEngine:
    """A system run by scikit-fuzzy. It is called like ours, but one call at a time: it keeps state."""

    def __init__(self, definition: Definition, samples: int) -> None:
        spikes = not definition.sugeno and any(
            each.line.spike() is not None for output in definition.outputs for each in output.sets.values()
        )
        for setting, value, only in (
            ("output sets that are spikes", spikes, False),
            ("Sugeno inference", definition.sugeno, False),
            (f'the implication "{definition.implication}"', definition.implication, "min"),
            (f'the aggregation "{definition.aggregation}"', definition.aggregation, "max"),
            ('"not" after "then"', any(c.negated for r in definition.rules for c in r.conclusions), False),
        ):
            if value != only:
                raise InputError(f"scikit-fuzzy cannot run {setting}")
        self.definition, self._samples = definition, samples
        self.inputs, self.outputs, self.rules = definition.inputs, definition.outputs, definition.rules

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.definition, self._samples)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return type(self)(self.definition, self._samples)  # only the simulation changes, so only it is new

    @cached_property
    def simulation(self) -> Any:
        """Built on first use, which keeps a copy cheap."""
        import numpy as np
        from skfuzzy import control

        definition = self.definition

        def build(kind: Any, variable: Variable, *options: str) -> Any:
            corners = [x for each in variable.sets.values() if not each.curved for x in each.line.xs]
            universe = np.union1d(np.linspace(variable.low, variable.high, self._samples), corners)
            built = kind(universe, variable.name, *options)
            for name, each in variable.sets.items():
                built[name] = np.interp(universe, *each.line)
            return built

        given = {each.name: build(control.Antecedent, each) for each in self.inputs}
        wanted = {each.name: build(control.Consequent, each, definition.defuzzifier) for each in self.outputs}

        def term(condition: Condition) -> Any:
            if isinstance(condition, Clause):
                found = given[condition.variable][condition.label]
                return ~found if condition.negated else found
            terms = [term(part) for part in condition.parts]
            if condition.operator == "not":
                return ~terms[0]
            return reduce(and_ if condition.operator == "and" else or_, terms)

        rules = [
            control.Rule(
                term(rule.condition),
                [wanted[each.variable][each.label] % rule.weight for each in rule.conclusions],
                and_func=OPERATORS[definition.conjunction],
                or_func=OPERATORS[definition.disjunction],
            )
            for rule in self.rules
        ]
        system = control.ControlSystem()
        for rule in rules:  # `addrule` builds the same graph, but takes minutes over 500 rules
            system.graph.update(rule.graph)
        return control.ControlSystemSimulation(system, cache=False)

    @cached_property
    def _used(self) -> set[str]:
        return {variable.label for variable in self.simulation.ctrl.antecedents}

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        values = in_order(self.inputs, inputs, named)
        if not all(isinstance(value, Real) for value in values):
            return on_arrays(self.definition, self._infer_each, values)
        results = self._infer(*map(clamp, self.inputs, values))
        return results[0] if len(results) == 1 else results

    def _infer_each(self, *columns: Any) -> list[tuple[float, ...]]:
        return list(zip(*map(self._infer, *columns), strict=True))

    def _infer(self, *values: float) -> tuple[float, ...]:
        for variable, value in zip(self.inputs, values, strict=True):
            if variable.name in self._used:
                self.simulation.input[variable.name] = value
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # its use of numpy
            self.simulation.compute()
        return tuple(float(self.simulation.output.get(each.name, each.default)) for each in self.outputs)


def skfuzzy_engine(system: System, samples: int = 101) -> SkfuzzyEngine:
    """The same system, run by scikit-fuzzy on `samples` even points of each range plus the sets' corners."""
    return SkfuzzyEngine(system.definition, samples)
