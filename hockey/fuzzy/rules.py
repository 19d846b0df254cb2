"""Rules, and the sentences that they are read from and print as."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from hockey.errors import InputError, listing

MAX_CLAUSES = 64  # in the condition of one rule
MAX_DEPTH = 16  # of brackets
MAX_KNOWN = 100_000  # wordings that the parser remembers, at 200 bytes each

KEYWORDS = {"if", "then", "is", "not", "and", "or", "with", "(", ")", ","}
AFTER_CLAUSE = (KEYWORDS - {"is", "not"}) | {""}
HEDGES = {"very", "somewhat", "extremely", "slightly", "seldom", "any"}
WORD = r"""[^\s(),"'][^\s(),"]*"""
TOKEN = re.compile(rf"""[(),]|"(?:[^"]|"")*"|'[^']*'|{WORD}|\S""")

Names = Mapping[str, Mapping[str, object]]  # the sets of each variable


class Clause(NamedTuple):
    variable: str
    label: str
    negated: bool = False

    def __str__(self) -> str:
        return f"{_quote(self.variable)} is {'not ' * self.negated}{_quote(self.label)}"


class Compound(NamedTuple):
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


def count_clauses(condition: Condition) -> int:
    return 1 if isinstance(condition, Clause) else sum(map(count_clauses, condition.parts))


def join(operator: str, conditions: list[Condition]) -> Condition:
    if len(conditions) == 1:
        return conditions[0]
    if Compound in map(type, conditions):
        conditions = [part for condition in conditions for part in parts(condition, operator)]
    return Compound(operator, tuple(conditions))


def negate(condition: Condition) -> Condition:
    if isinstance(condition, Clause):
        return Clause(condition.variable, condition.label, not condition.negated)
    return condition.parts[0] if condition.operator == "not" else Compound("not", (condition,))


def _quote(name: str) -> str:
    plain = re.fullmatch(WORD, name) and name.lower() not in KEYWORDS
    return name if plain else '"' + name.replace('"', '""') + '"'


class Parser:
    """Reads the rules of one system, such as `if a is x and not (b is y or c is z) then d is w with 0.5`."""

    def __init__(self, inputs: Names, outputs: Names) -> None:
        self.variables = {"input": inputs, "output": outputs}
        self.words = 0  # in all the rules so far
        self.tokens: list[str] = []  # left of this rule; the next is last, and "" ends
        self.clauses = 0  # in this rule's condition
        # A large rule base says the same few things over and over, so they are looked up only once.
        self.known: dict[tuple[str, ...], Clause] = {}
        self.by_lower_case: dict[tuple[str, str], dict[str, list[str]]] = {}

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

    def rule(self, sentence: str) -> Rule:
        self.tokens, self.clauses = ["", *reversed(TOKEN.findall(sentence))], 0
        self.words += len(self.tokens) - 1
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
        negated = self.take("not")
        if self.take("("):
            if depth == MAX_DEPTH:
                raise InputError(f"brackets go deeper than the limit of {MAX_DEPTH}")
            found = self.either(depth + 1)
            self.need(")")
        else:
            self.clauses += 1
            if self.clauses > MAX_CLAUSES:
                raise InputError(f"more than the limit of {MAX_CLAUSES} clauses")
            found = self.clause("input")
        return negate(found) if negated else found

    def conclusion(self) -> Clause:
        bracketed = self.take("(")  # as MATLAB prints them
        clause = self.clause("output")
        if bracketed:
            self.need(")")
        return clause

    def clause(self, kind: str) -> Clause:
        tokens = self.tokens
        start = len(tokens)
        while tokens[start - 1].lower() not in AFTER_CLAUSE:
            start -= 1
        wording = (kind, *tokens[start:])
        if clause := self.known.get(wording):
            del tokens[start:]
            return clause
        variable = self.name(self.variables[kind], kind)
        self.need("is")
        negated = self.take("not")
        clause = Clause(variable, self.name(self.variables[kind][variable], kind, variable), negated)
        if len(tokens) == start and len(self.known) < MAX_KNOWN:
            self.known[wording] = clause
        return clause

    def name(self, known: Mapping[str, object], side: str, variable: str = "") -> str:
        """The name of an input or output, or of one of the sets of `variable`."""
        words = []
        while (token := self.tokens[-1]) not in ("", '"', "'") and token.lower() not in KEYWORDS:
            quote = self.tokens.pop()[0]
            words.append(token[1:-1].replace(quote * 2, quote) if quote in "\"'" else token)
        name = " ".join(words)
        if name in known:
            return name
        if (side, variable) not in self.by_lower_case:
            spellings = self.by_lower_case[side, variable] = {}
            for other in known:
                spellings.setdefault(other.casefold(), []).append(other)
        alike = self.by_lower_case[side, variable].get(name.casefold(), [])
        if len(alike) == 1:
            return alike[0]
        kind, owner = ("set", f' of "{variable}"') if variable else (side, "")
        if not words:
            self.fail(f"the name of {'a' if owner else 'an'} {kind}{owner}")
        if not known:
            raise InputError(f'no set is named "{name[:80]}": "{variable}" has no sets')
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
