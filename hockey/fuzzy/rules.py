"""Rules, and the sentences that they are read from and print as."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from hockey.errors import InputError, listing

MAX_CLAUSES = 64  # in the condition of one rule
MAX_DEPTH = 16  # of brackets

KEYWORDS = {"if", "then", "is", "not", "and", "or", "with", "(", ")", ","}
HEDGES = {"very", "somewhat", "extremely", "slightly", "seldom", "any"}
WORD = r"""[^\s(),"'][^\s(),"]*"""
TOKEN = re.compile(rf"""[(),]|"(?:[^"]|"")*"|'[^']*'|{WORD}|\S""")

Names = Mapping[str, Mapping[str, object]]  # the sets of each variable


@dataclass(frozen=True, slots=True)
class Clause:
    variable: str
    label: str
    negated: bool = False

    def __str__(self) -> str:
        return f"{_quote(self.variable)} is {'not ' * self.negated}{_quote(self.label)}"


@dataclass(frozen=True, slots=True)
class Compound:
    operator: str  # "and", "or", or "not", which has one part
    parts: tuple["Clause | Compound", ...]

    def __str__(self) -> str:
        if self.operator == "not":
            return f"not ({self.parts[0]})"
        return f" {self.operator} ".join(
            f"({part})" if isinstance(part, Compound) and part.operator == "or" else str(part)
            for part in self.parts
        )


Condition = Clause | Compound


@dataclass(frozen=True, slots=True)
class Rule:
    condition: Condition
    conclusions: tuple[Clause, ...]
    weight: float = 1.0

    def __str__(self) -> str:
        weight = "" if self.weight == 1 else f" with {self.weight!r}"
        return f"if {self.condition} then {' and '.join(map(str, self.conclusions))}{weight}"


def parts(condition: Condition, operator: str) -> tuple[Condition, ...]:
    """What `operator` joins at the top of a condition; the condition itself if it joins nothing."""
    joins = isinstance(condition, Compound) and condition.operator == operator
    return condition.parts if joins else (condition,)  # type: ignore[union-attr]


def join(operator: str, conditions: list[Condition]) -> Condition:
    flat = tuple(part for condition in conditions for part in parts(condition, operator))
    return flat[0] if len(flat) == 1 else Compound(operator, flat)


def negate(condition: Condition) -> Condition:
    if isinstance(condition, Clause):
        return Clause(condition.variable, condition.label, not condition.negated)
    return condition.parts[0] if condition.operator == "not" else Compound("not", (condition,))


def _quote(name: str) -> str:
    plain = re.fullmatch(WORD, name) and name.lower() not in KEYWORDS
    return name if plain else '"' + name.replace('"', '""') + '"'


def parse(sentence: str, inputs: Names, outputs: Names) -> Rule:
    """Read `if a is x and not (b is y or c is z) then d is w with 0.5`."""
    return _Parser(sentence, inputs, outputs).rule()


class _Parser:
    def __init__(self, sentence: str, inputs: Names, outputs: Names) -> None:
        self.tokens: list[str] = ["", *reversed(TOKEN.findall(sentence))]  # the next is last; "" ends
        self.inputs, self.outputs = inputs, outputs
        self.count = 0

    def take(self, keyword: str) -> bool:
        found = self.tokens[-1].lower() == keyword
        if found:
            self.tokens.pop()
        return found

    def need(self, keyword: str) -> None:
        if not self.take(keyword):
            self.fail(f'"{keyword}"')

    def fail(self, expected: str) -> NoReturn:
        found = f'"{self.tokens[-1][:40]}"' if self.tokens[-1] else "the end of the rule"
        raise InputError(f"expected {expected}, found {found}")

    def rule(self) -> Rule:
        self.need("if")
        condition = self.either(0)
        self.take(",")
        self.need("then")
        conclusions = [self.conclusion()]
        while self.take(",") | self.take("and"):
            conclusions.append(self.conclusion())
        weight = self.weight() if self.take("with") else 1.0
        if self.tokens[-1]:
            self.fail("the end of the rule")
        return Rule(condition, tuple(dict.fromkeys(conclusions)), weight)

    def either(self, depth: int) -> Condition:
        found = [self.both(depth)]
        while self.take("or"):
            found.append(self.both(depth))
        return join("or", found)

    def both(self, depth: int) -> Condition:
        found = [self.single(depth)]
        while self.take("and"):
            found.append(self.single(depth))
        return join("and", found)

    def single(self, depth: int) -> Condition:
        if self.take("not"):
            return negate(self.bracket(depth))
        return self.bracket(depth)

    def bracket(self, depth: int) -> Condition:
        if self.take("("):
            if depth == MAX_DEPTH:
                raise InputError(f"brackets go deeper than the limit of {MAX_DEPTH}")
            inside = self.either(depth + 1)
            self.need(")")
            return inside
        self.count += 1
        if self.count > MAX_CLAUSES:
            raise InputError(f"more than the limit of {MAX_CLAUSES} clauses")
        return self.clause(self.inputs, "input")

    def conclusion(self) -> Clause:
        bracketed = self.take("(")  # as MATLAB prints them
        clause = self.clause(self.outputs, "output")
        if bracketed:
            self.need(")")
        return clause

    def clause(self, variables: Names, kind: str) -> Clause:
        variable = self.name(variables, kind)
        self.need("is")
        negated = self.take("not")
        return Clause(variable, self.name(variables[variable], "set", f' of "{variable}"'), negated)

    def name(self, known: Mapping[str, object], kind: str, owner: str = "") -> str:
        words = []
        while (token := self.tokens[-1]) not in ("", '"', "'") and token.lower() not in KEYWORDS:
            quote = self.tokens.pop()[0]
            words.append(token[1:-1].replace(quote * 2, quote) if quote in "\"'" else token)
        if not words:
            self.fail(f"the name of {'a' if owner else 'an'} {kind}{owner}")
        name = " ".join(words)
        if name in known:
            return name
        alike = [other for other in known if other.casefold() == name.casefold()]
        if len(alike) == 1:
            return alike[0]
        if owner and len(words) > 1 and words[0].lower() in HEDGES:
            raise InputError(f'the hedge "{words[0]}" is not supported; define a set named "{name[:80]}"')
        shown = [*known][:20] + ["..."] * (len(known) > 20)
        raise InputError(f'no {kind} is named "{name[:80]}": the {kind}s{owner} are {listing(shown)}')

    def weight(self) -> float:
        self.take("weight")
        try:
            weight = float(self.tokens[-1])
        except ValueError:
            weight = -1.0
        if not 0 <= weight <= 1:
            self.fail("a weight from 0 to 1")
        self.tokens.pop()
        return weight
