"""Read MATLAB's .fis text format, by way of the plain-data layout."""

import math
import re
from typing import Any, NoReturn

from hockey.errors import InputError, listing
from hockey.fuzzy import layout
from hockey.fuzzy.model import Definition
from hockey.fuzzy.rules import Clause, Rule, join
from hockey.fuzzy.shapes import FORMULAS, SHAPES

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
# The toolboxes for type-2 systems have no format in common. Each shows in a key, the type or a shape.
TYPE_2_KEY = re.compile(r"typered\w*|lower(scale|lag)\w*|mf\d+[ul]")
TYPE_2_NAME = re.compile(r"type\W?2|t2", re.IGNORECASE)
TYPE_2 = "this is a type-2 fuzzy system, whose sets have an upper and a lower edge; only type-1 is supported"


def read(text: str, source: object) -> Definition:
    data, rules = _Reader(text, source).system()
    return layout.read(data, source, rules)


class _Reader:
    """It goes by the sections, sets and rules that are there: the counts are often stale after an edit."""

    def __init__(self, text: str, source: object) -> None:
        self.source = source
        self.place = ""  # where the last thing was read
        self.sections: dict[str, dict[str, tuple[int, str]]] = {}
        self.members: dict[str, list[tuple[int, str, str]]] = {}  # the line, key and value of each set
        self.rules: list[tuple[int, str]] = []
        self.known: dict[tuple[str, int, float], Clause] = {}  # by side, column and number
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
                self.sections[section], self.members[section] = {}, []
            elif line and section == "rules":
                self.rules.append((number, line))
            elif line and section:
                self.keep(section, number, line)

    def keep(self, section: str, number: int, line: str) -> None:
        typed, equals, value = (part.strip() for part in line.partition("="))
        key, value = typed.lower(), value.removesuffix(";").rstrip()
        if not equals:
            self.fail(f'expected Key=value, found "{line[:40]}"')
        if TYPE_2_KEY.fullmatch(key):
            self.fail(f"{typed[:40]}: {TYPE_2}")
        if key in self.sections[section]:
            self.fail(f'"{typed}" comes twice')
        if re.fullmatch(r"mf\d{1,9}", key) and section.startswith(("input", "output")):
            self.members[section].append((number, key, value))
        else:
            self.sections[section][key] = number, value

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

    def system(self) -> tuple[dict[str, Any], list[Rule]]:
        data: dict[str, Any] = {"name": self.text("System", "Name", ""), "rules": []}
        for key in ("Version", "NumInputs", "NumOutputs", "NumRules"):
            self.get("System", key, "")
        kind = self.text("System", "Type").lower()
        if TYPE_2_NAME.search(kind):
            self.fail(f'"{kind[:40]}": {TYPE_2}')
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
                self.fail(
                    f'{key} "{given}" is not supported; use {listing(map(matlab_method, allowed), "or")}'
                )
        for side in ("Input", "Output"):
            found = [self.variable(name, sugeno and side == "Output") for name in self.sections_of(side)]
            data[f"{side.lower()}s"] = _named_apart(found)
        self.place = "[Rules]"
        if not 1 <= len(self.rules) <= layout.MAX_RULES:
            self.fail(f"expected 1 to {layout.MAX_RULES:,} rules, found {len(self.rules):,}")
        rules = [self.rule(number, line, data) for number, line in self.rules]
        for entries in self.sections.values():
            for key, (number, _) in entries.items():
                self.place = f"line {number}"
                self.fail(f'"{key}" is not supported')
        return data, [rule for rule in rules if rule.conclusions]

    def sections_of(self, side: str) -> list[str]:
        """The names of the sections for "Input" or "Output", by their numbers."""
        named = [re.fullmatch(side.lower() + r"(\d{1,9})", name) for name in self.sections]
        numbers = sorted((found[1] for found in named if found), key=int)
        if len(numbers) > layout.MAX_VARIABLES:
            self.place = f"[{side}{numbers[-1]}]"
            self.fail(f"more than the limit of {layout.MAX_VARIABLES} {side.lower()}s")
        return [side + number for number in numbers or ["1"]]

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
        self.get(section, "NumMFs", "")
        sets, previous = [], 0
        for number, key, text in self.members[section.lower()]:
            self.place = f"line {number}"
            # MATLAB counts the lines and ignores their numbers, which can hardly be what the author meant.
            if int(key[2:]) < previous:
                self.fail(
                    f"{key.upper()} comes after MF{previous}; put the sets in the order that rules count"
                )
            previous = int(key[2:])
            sets.append(self.member(key.upper(), text, data["range"]))
        return data | {"sets": _named_apart(sets)}

    def member(self, key: str, text: str, ends: list[float]) -> dict[str, Any]:
        if (typed := re.search(r"""['"]\s*:\s*['"](\w*)""", text)) and TYPE_2_NAME.search(typed[1]):
            self.fail(f'"{typed[1][:40]}": {TYPE_2}')
        found = MEMBER.fullmatch(text.replace('"', "'") if text.startswith('"') else text)
        if not found:
            self.fail(f"expected {key}='name':'shape',[numbers]")
        shape, numbers = OUR_SHAPES.get(found[2].lower()), self.numbers(found[3])
        if shape is None:
            self.fail(f'the shape "{found[2]}" is not supported; use {listing(OUR_SHAPES, "or")}')
        # Old versions pad with zeros. MATLAB's shapes ignore any other extra number too, such as one left by a
        # change of shape; but after a comma it may be the second half of a decimal.
        size = len(SHAPES[shape].parameters.split()) if shape in SHAPES else 1
        if shape != "linear" and any(numbers[size:]) and re.search(r"\d,\d", found[3]):
            self.fail(f'"{found[3][:40]}" has too many numbers, or decimal commas; write 0.5, not 0,5')
        if shape in SHAPES or (shape == "constant" and not any(numbers[1:])):
            numbers = numbers[:size]
        if shape in ("triangle", "trapezoid"):  # an endless shoulder
            finite = [number for number in numbers + ends if math.isfinite(number)] or [0.0]
            numbers = [{-math.inf: min(finite), math.inf: max(finite)}.get(n, n) for n in numbers]
        if shape == "constant" and len(numbers) != 1:
            self.fail(f'expected one number, found "{found[3][:40]}"')
        value = numbers[0] if shape == "constant" else numbers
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
        for column, number in enumerate(numbers):
            if number:
                if (side, column, number) not in self.known:
                    self.known[side, column, number] = self.clause(number, data[side][column])
                found.append(self.known[side, column, number])
        return found

    def clause(self, number: float, variable: dict[str, Any]) -> Clause:
        if not abs(number) < len(variable["sets"]) + 1:
            self.fail(f'"{variable["name"]}" has no set {abs(number):g}')
        if not number.is_integer():
            self.fail(f"hedges such as {number:g} are not supported")
        return Clause(variable["name"], variable["sets"][int(abs(number)) - 1]["name"], number < 0)


def _named_apart(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """MATLAB goes by position and lets names repeat; sentences need them distinct."""
    taken: set[str] = set()
    for position, entry in enumerate(entries, 1):
        while entry["name"] in taken:
            entry["name"] += f"_{position}"
        taken.add(entry["name"])
    return entries


def matlab_method(ours: str) -> str:
    return next((theirs for theirs, name in OUR_METHODS.items() if name == ours), ours)
