"""MATLAB's .fis text format, to and from the plain-data layout."""

import math
import re
from itertools import product
from typing import Any, NoReturn

from hockey.errors import InputError, listing
from hockey.fuzzy import layout
from hockey.fuzzy.model import Definition, FuzzySet, Variable
from hockey.fuzzy.rules import Clause, Condition, Rule, join, negate, parts
from hockey.fuzzy.shapes import CORNER_HEIGHTS, FORMULAS, SHAPES

METHODS = {
    "AndMethod": "and",
    "OrMethod": "or",
    "ImpMethod": "implication",
    "AggMethod": "aggregation",
    "DefuzzMethod": "defuzzifier",
}
OUR_METHODS = {"wtaver": "weighted_average", "wtsum": "weighted_sum"}
SYNONYMS = {
    "algebraic_product": "prod",
    "algebraic_sum": "probor",
    "centroid_integral": "centroid",
}  # Octave's
OUR_SHAPES = {shape.matlab: name for name, shape in SHAPES.items()} | {name: name for name in FORMULAS}
CONNECTIVES = {1: "and", 2: "or"}

MEMBER = re.compile(r"'(.*)'\s*:\s*'(\w*)'\s*,\s*(\[[^\[\]]*\]|[^\s\[\]]+)")
RULE = re.compile(r"([^():]*)\(([^()]*)\)\s*:(.*)")
MAX_LINE = 5_000  # characters; a rule on 64 inputs and 64 outputs takes a few hundred


def read(text: str, source: object) -> dict[str, Any]:
    return _Reader(text, source).system()


class _Reader:
    def __init__(self, text: str, source: object) -> None:
        self.source = source
        self.place = ""  # where the last thing was read
        self.sections: dict[str, dict[str, tuple[int, str]]] = {}
        self.rules: list[tuple[int, str]] = []
        section = carried = ""
        for number, raw in enumerate(text.splitlines(), 1):
            self.place = f"line {number}"
            if len(carried + raw) > MAX_LINE:
                self.fail(f"longer than the limit of {MAX_LINE:,} characters")
            line = "".join(re.findall(r"""^(?:'[^']*'|"[^"]*"|[^%#])*""", raw)).strip()  # without a comment
            line, carried = carried + line, ""
            if line.endswith(("\\", "...")) and section:  # continued on the next line
                carried = line.removesuffix("\\").removesuffix("...") + " "
            elif header := re.fullmatch(r"\[([\w\s]*)\]", line):
                section = "".join(header[1].lower().split())
                if section in self.sections:
                    self.fail(f"{line} comes twice")
                self.sections[section] = {}
            elif line and section == "rules":
                self.rules.append((number, line))
            elif line and section:
                key, equals, value = (part.strip() for part in line.partition("="))
                if not equals or key.lower() in self.sections[section]:
                    self.fail(
                        f'"{key}" comes twice' if equals else f'expected Key=value, found "{line[:40]}"'
                    )
                self.sections[section][key.lower()] = number, value.removesuffix(";").rstrip()

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self.source}: {self.place}: {cause}")

    def get(self, section: str, key: str, default: str | None = None) -> str:
        """Take a value out, so that what is left over at the end is what we did not understand."""
        self.place = f"[{section}]"
        if section.lower() not in self.sections:
            self.fail("this section is missing")
        if key.lower() not in self.sections[section.lower()]:
            return self.fail(f'"{key}" is missing') if default is None else default
        number, value = self.sections[section.lower()].pop(key.lower())
        self.place = f"line {number}"
        return value

    def text(self, section: str, key: str, default: str | None = None) -> str:
        value = self.get(section, key, default)
        return value[1:-1] if len(value) > 1 and value[0] == value[-1] in "'\"" else value

    def numbers(self, text: str) -> list[float]:
        inside = text.strip("[] \t")
        if re.search(r"\d,\d", inside) and re.search(r"\d[\s;]+[-+\d]", inside):
            self.fail(f'"{text[:40]}" may have decimal commas; write 0.5, not 0,5')
        try:
            return [float(word) for word in inside.replace(",", " ").split()]
        except ValueError:
            self.fail(f'expected numbers, found "{text[:40]}"')

    def number(self, text: str) -> float:
        found = self.numbers(text)
        return found[0] if len(found) == 1 else self.fail(f'expected one number, found "{text[:40]}"')

    def count(self, section: str, key: str, limit: int) -> int:
        count = self.number(self.get(section, key))
        if not (1 <= count <= limit and count.is_integer()):
            self.fail(f"{key} must be a whole number from 1 to {limit:,}")
        return int(count)

    def system(self) -> dict[str, Any]:
        data: dict[str, Any] = {"name": self.text("System", "Name", "")}
        self.get("System", "Version", "")
        kind = self.text("System", "Type").lower()
        if kind not in ("mamdani", "sugeno"):
            self.fail(f'the type "{kind}" is not supported; use "mamdani" or "sugeno"')
        sugeno = kind == "sugeno"
        for key, ours in METHODS.items():
            given = self.text("System", key, "").lower() or "wtaver" * (sugeno and key == "DefuzzMethod")
            if sugeno and key in ("ImpMethod", "AggMethod"):
                continue  # MATLAB multiplies and adds, whatever the file says
            data[ours] = (OUR_METHODS | SYNONYMS).get(given, given) or layout.CHOICES[ours][0]
            allowed = layout.CHOICES[ours]
            if key == "DefuzzMethod":
                allowed = tuple(name for name in allowed if (name in OUR_METHODS.values()) == sugeno)
            if data[ours] not in allowed:
                self.fail(f'{key} "{given}" is not supported; use {listing(map(_method, allowed), "or")}')
        for side in ("Input", "Output"):
            count = self.count("System", f"Num{side}s", layout.MAX_VARIABLES)
            found = [self.variable(f"{side}{i + 1}", sugeno and side == "Output") for i in range(count)]
            data[f"{side.lower()}s"] = _named_apart(found)
        if self.count("System", "NumRules", layout.MAX_RULES) != len(self.rules):
            self.fail(f"NumRules does not match the {len(self.rules)} lines under [Rules]")
        rules = [self.rule(number, line, data) for number, line in self.rules]
        for entries in self.sections.values():
            for key, (number, _) in entries.items():
                self.place = f"line {number}"
                self.fail(f'"{key}" is not supported, or lies beyond NumInputs, NumOutputs or NumMFs')
        return data | {"rules": [str(rule) for rule in rules if rule.conclusions]}

    def variable(self, section: str, formulas: bool) -> dict[str, Any]:
        data: dict[str, Any] = {"name": self.text(section, "Name", "").strip() or section.lower()}
        data["range"] = self.numbers(self.get(section, "Range"))
        if len(data["range"]) != 2:
            self.fail("Range takes two numbers")
        # fuzzylite's additions. Locking a range changes nothing but a Sugeno output.
        for key, usual in (("Enabled", 1), ("LockPrevious", 0), ("LockRange", 0)):
            if self.number(self.get(section, key, str(usual))) != usual and (formulas or key != "LockRange"):
                self.fail(f"{key} other than {usual} is not supported")
        if not math.isnan(default := self.number(self.get(section, "Default", "nan"))):
            data["default"] = default
        count = self.count(section, "NumMFs", layout.MAX_RULES)
        sets = [self.member(section, f"MF{i + 1}", data["range"]) for i in range(count)]
        return data | {"sets": _named_apart(sets)}

    def member(self, section: str, key: str, ends: list[float]) -> dict[str, Any]:
        text = self.get(section, key)
        found = MEMBER.fullmatch(text.replace('"', "'") if text.startswith('"') else text)
        if not found:
            self.fail(f"expected {key}='name':'shape',[numbers]")
        shape, numbers = OUR_SHAPES.get(found[2].lower()), self.numbers(found[3])
        if shape is None:
            self.fail(f'the shape "{found[2]}" is not supported; use {listing(OUR_SHAPES, "or")}')
        if shape in SHAPES and not any(numbers[(size := len(SHAPES[shape].parameters.split())) :]):
            numbers = numbers[:size]  # old versions pad with zeros
        if shape in ("triangle", "trapezoid"):  # an endless shoulder
            finite = [number for number in numbers + ends if math.isfinite(number)] or [0.0]
            numbers = [{-math.inf: min(finite), math.inf: max(finite)}.get(n, n) for n in numbers]
        value = self.number(found[3]) if shape == "constant" else numbers
        return {"name": found[1].strip() or key.lower(), shape: value}

    def rule(self, number: int, line: str, data: dict[str, Any]) -> Rule:
        self.place = f"line {number}"
        found = RULE.fullmatch(line.removesuffix(";"))
        if not found:
            self.fail(f'expected a rule such as "1 2, 3 (1) : 1", found "{line[:40]}"')
        before, comma, after = found[1].rpartition(",")
        picks, count = self.numbers(found[1].replace(",", " ")), len(data["inputs"])
        when, then = (self.numbers(before), self.numbers(after)) if comma else (picks[:count], picks[count:])
        conditions, conclusions = self.clauses(when, data, "inputs"), self.clauses(then, data, "outputs")
        weight, connective = self.number(found[2]), self.number(found[3])
        if not conditions:
            self.fail("the rule has no condition")
        if not 0 <= weight <= 1:
            self.fail(f"the weight must be from 0 to 1, not {weight:g}")
        if connective not in CONNECTIVES:
            self.fail(f"a rule ends in 1 (and) or 2 (or), not {connective:g}")
        return Rule(join(CONNECTIVES[int(connective)], list(conditions)), tuple(conclusions), weight)

    def clauses(self, numbers: list[float], data: dict[str, Any], side: str) -> list[Clause]:
        if len(numbers) != len(data[side]):
            self.fail(f"the rule has {len(numbers)} numbers for {len(data[side])} {side}")
        found = []
        for number, variable in zip(numbers, data[side], strict=True):
            if not abs(number) < len(variable["sets"]) + 1:
                self.fail(f'"{variable["name"]}" has no set {abs(number):g}')
            if not number.is_integer():
                self.fail(f"hedges such as {number:g} are not supported")
            if number:
                found.append(
                    Clause(variable["name"], variable["sets"][int(abs(number)) - 1]["name"], number < 0)
                )
        return found


def _named_apart(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """MATLAB goes by position and lets names repeat; sentences need them distinct."""
    taken: set[str] = set()
    for position, entry in enumerate(entries, 1):
        while entry["name"] in taken:
            entry["name"] += f"_{position}"
        taken.add(entry["name"])
    return entries


def _method(ours: str) -> str:
    return next((theirs for theirs, name in OUR_METHODS.items() if name == ours), ours)


def write(system: Definition, target: object) -> str:
    data = layout.write(system)
    try:
        rules = [line for rule in system.rules for line in _rule_lines(system, rule)]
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
            *(f"{key}='{_method(data[ours])}'" for key, ours in METHODS.items()),
        ]
        for side, variables in (("Input", system.inputs), ("Output", system.outputs)):
            for i, variable in enumerate(variables, 1):
                lines += ["", f"[{side}{i}]", *_variable_lines(variable)]
    except InputError as error:
        raise InputError(f"{target}: a .fis file cannot hold {error}; save it as .toml") from error
    return "\n".join([*lines, "", "[Rules]", *rules, ""])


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
    if shape == "points":
        xs, ys = xs[::2], xs[1::2]
        shape = next((name for name, heights in CORNER_HEIGHTS.items() if heights == ys), "")
        if not shape:
            raise InputError(f'the free-form set "{member.name}" of "{owner.name}"')
    span = owner.high - owner.low
    if shape == "ramp_up":
        return "trapmf", (*xs, max(xs[1], owner.high) + span, max(xs[1], owner.high) + 2 * span)
    if shape == "ramp_down":
        return "trapmf", (min(xs[0], owner.low) - 2 * span, min(xs[0], owner.low) - span, *xs)
    return (shape if shape in FORMULAS else SHAPES[shape].matlab), xs


def _rule_lines(system: Definition, rule: Rule) -> list[str]:
    """A line joins one clause for each input by one operator. Under max, a rule can take several lines."""

    def row(found: tuple[Condition, ...], variables: tuple[Variable, ...]) -> str | None:
        chosen = {part.variable: part for part in found if isinstance(part, Clause)}
        if len(chosen) != len(found):
            return None
        picks = [(chosen.get(variable.name), list(variable.sets)) for variable in variables]
        return " ".join(f"{'-' * c.negated}{labels.index(c.label) + 1}" if c else "0" for c, labels in picks)

    def line(condition: Condition, then: str) -> str | None:
        for code, operator in CONNECTIVES.items():
            if when := row(parts(condition, operator), system.inputs):
                return f"{when}, {then} ({repr(rule.weight).removesuffix('.0')}) : {code}"
        return None

    together = row(rule.conclusions, system.outputs)
    lines: list[str] = []
    for then in [together] if together else [row((each,), system.outputs) for each in rule.conclusions]:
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
