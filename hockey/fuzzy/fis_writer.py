"""Write a system in MATLAB's .fis text format."""

import math
from itertools import product

from hockey.errors import InputError
from hockey.fuzzy import layout
from hockey.fuzzy.fis_reader import CONNECTIVES, METHODS, matlab_method
from hockey.fuzzy.model import Definition, FuzzySet, Variable
from hockey.fuzzy.rules import Clause, Condition, Rule, join, negate, parts
from hockey.fuzzy.shapes import CORNER_HEIGHTS, FORMULAS, SHAPES

Numbering = dict[str, dict[str, int]]  # the number of each set of each input, or of each output


def write(system: Definition, target: object) -> str:
    data = layout.write(system)
    inputs, outputs = _numbering(system.inputs), _numbering(system.outputs)
    try:
        rules = [line for rule in system.rules for line in _rule_lines(system, rule, inputs, outputs)]
        if len(rules) > layout.MAX_RULES:
            raise InputError(f"these rules in fewer than {layout.MAX_RULES:,} lines")
        lines = [
            "[System]",
            f"Name={_quoted(system.name or 'unnamed')}",
            f"Type='{'sugeno' if system.sugeno else 'mamdani'}'",
            "Version=2.0",
            f"NumInputs={len(system.inputs)}",
            f"NumOutputs={len(system.outputs)}",
            f"NumRules={len(rules)}",
            *(f"{key}='{matlab_method(data[ours])}'" for key, ours in METHODS.items()),
        ]
        for side, variables in (("Input", system.inputs), ("Output", system.outputs)):
            for i, variable in enumerate(variables, 1):
                lines += ["", f"[{side}{i}]", *_variable_lines(variable)]
    except InputError as error:
        raise InputError(f"{target}: a .fis file cannot hold {error}; save it as .toml") from error
    return "\n".join([*lines, "", "[Rules]", *rules, ""])


def _numbering(variables: tuple[Variable, ...]) -> Numbering:
    return {each.name: {label: i for i, label in enumerate(each.sets, 1)} for each in variables}


def _quoted(name: str) -> str:
    if "'" in name:
        raise InputError(f'the apostrophe in "{name}"')
    return f"'{name}'"


def _vector(*numbers: float) -> str:
    return f"[{' '.join(repr(number).removesuffix('.0') for number in numbers)}]"


def _variable_lines(variable: Variable) -> list[str]:
    lines = [f"Name={_quoted(variable.name)}", f"Range={_vector(variable.low, variable.high)}"]
    if variable.default != (variable.low + variable.high) / 2:
        lines.append(f"Default={variable.default!r}")  # fuzzylite's key; MATLAB has none
    lines.append(f"NumMFs={len(variable.sets)}")
    for i, member in enumerate(variable.sets.values(), 1):
        shape, numbers = _portable(member, variable)
        lines.append(f"MF{i}={_quoted(member.name)}:'{shape}',{_vector(*numbers)}")
    return lines


def _portable(member: FuzzySet, owner: Variable) -> tuple[str, tuple[float, ...]]:
    """Ramps, which only recent MATLAB reads, and points go as trapezoids."""
    shape, xs = member.shape, member.numbers
    span = owner.high - owner.low
    if shape == "points" and not any(member.line.ys):  # as scikit-fuzzy samples a set outside its range
        return "trimf", (owner.high + span, owner.high + 2 * span, owner.high + 3 * span)
    if shape == "points":
        xs, ys = xs[::2], xs[1::2]
        shape = next((name for name, heights in CORNER_HEIGHTS.items() if heights == ys), "")
        if not shape:
            raise InputError(f'the free-form set "{member.name}" of "{owner.name}"')
    if shape == "ramp_up":
        return "trapmf", (*xs, max(xs[1], owner.high) + span, max(xs[1], owner.high) + 2 * span)
    if shape == "ramp_down":
        return "trapmf", (min(xs[0], owner.low) - 2 * span, min(xs[0], owner.low) - span, *xs)
    return (shape if shape in FORMULAS else SHAPES[shape].matlab), xs


def _rule_lines(system: Definition, rule: Rule, inputs: Numbering, outputs: Numbering) -> list[str]:
    """A line joins one clause for each input by one operator. Under max, a rule can take several lines."""

    def row(found: tuple[Condition, ...], numbering: Numbering) -> str | None:
        chosen = {part.variable: part for part in found if isinstance(part, Clause)}
        if len(chosen) != len(found):
            return None
        picks = [(chosen.get(name), numbers) for name, numbers in numbering.items()]
        return " ".join(f"{'-' * c.negated}{numbers[c.label]}" if c else "0" for c, numbers in picks)

    def line(condition: Condition, then: str) -> str | None:
        for code, operator in CONNECTIVES.items():
            if when := row(parts(condition, operator), inputs):
                return f"{when}, {then} ({repr(rule.weight).removesuffix('.0')}) : {code}"
        return None

    together = row(rule.conclusions, outputs)
    lines: list[str] = []
    for then in [together] if together else [row((each,), outputs) for each in rule.conclusions]:
        found = [line(rule.condition, str(then))]
        if not found[0] and system.disjunction == system.aggregation == "max":
            found = [line(each, str(then)) for each in _alternatives(rule.condition, system.conjunction)]
        if None in found:
            raise InputError(f'the rule "{rule}"')
        lines += map(str, found)
    return lines


def _alternatives(condition: Condition, conjunction: str) -> list[Condition]:
    """Conditions whose maximum is this one, each without "or" where that can be done."""
    if isinstance(condition, Clause):
        return [condition]
    if condition.operator == "not":
        inner = condition.parts[0]
        if conjunction != "min" or isinstance(inner, Clause):  # De Morgan's law pairs max with min only
            return [condition]
        opposite = "or" if inner.operator == "and" else "and"
        return _alternatives(join(opposite, [negate(part) for part in inner.parts]), conjunction)
    options = [_alternatives(part, conjunction) for part in condition.parts]
    if condition.operator == "or":
        return [each for option in options for each in option]
    if math.prod(map(len, options)) > 256:
        return [condition]
    return [join("and", list(choice)) for choice in product(*options)]
