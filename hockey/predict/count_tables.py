"""The count tables of `mixture`: what each one looks at, and how to say so."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter

from hockey.predict.base import spell

Value = int | str | None  # a symbol's index, any other text, or unknown
Key = tuple[Value, ...]  # a row's address: the table's number, then the values it looks at
DEPTH = 4  # choices that a table may look back
CONTEXT_DEPTH = 4  # values of one context entry: the present one and three before it
# The digit says how many rounds ago.
TERMS = ["choice1", "choice2", "choice3", "choice4", "value0", "value1", "value2", "value3"]


class CountTable:
    """Counts what followed each combination of `terms`.

    With an `anchor`, choices are counted as steps from that term around the list of symbols. So "the same
    again" or "one further than my opponent" is learned once, and not once for every symbol.
    """

    def __init__(self, terms: str = "", anchor: str = "") -> None:
        self.terms = [TERMS.index(term) for term in terms.split()]
        self.anchor = TERMS.index(anchor) if anchor else None
        choices = [term for term in [*self.terms, self.anchor] if term is not None and term < DEPTH]
        self.depth = max(choices, default=-1) + 1  # how many of the latest choices it reads

    def describe(self, matched: tuple[str, ...], entry: str, value: object, guess: str) -> str:
        """What this table has on the player."""
        only_counts_steps = self.anchor is not None and not self.terms
        if only_counts_steps and matched[:1] == (guess,):
            how_often = "again" if self.depth == 1 else f"every {self.depth} rounds"
            return f"{guess} keeps coming {how_often}"
        when = f"With {entry} = {value}" if entry else "Overall"
        if matched:
            when = f"{when} and after {spell(matched)}" if entry else f"After {spell(matched)}"
        what = "the habit is" if self.anchor is None else "the usual step leads to"
        return f"{when}, {what} {guess}"


OWN = [
    CountTable(),
    CountTable("choice1"),
    CountTable("choice1 choice2"),
    CountTable("choice1 choice2 choice3"),
    CountTable("choice1 choice2 choice3 choice4"),
    CountTable(anchor="choice1"),
    CountTable("choice2", anchor="choice1"),
    CountTable("choice2 choice3", anchor="choice1"),
    CountTable("choice2 choice3 choice4", anchor="choice1"),
    CountTable(anchor="choice2"),
    CountTable(anchor="choice3"),
    CountTable(anchor="choice4"),
]

# One set for each context entry. The anchored ones work only while its values are symbols.
PER_ENTRY = [
    CountTable("value0"),
    CountTable("value0 choice1"),
    CountTable("value0 choice1 choice2"),
    CountTable("value0 value1"),
    CountTable("value0 value1 choice1 choice2"),
    CountTable("value0 value1 value2"),
    CountTable(anchor="value0"),
    CountTable("choice1", anchor="value0"),
    CountTable("choice1 choice2", anchor="value0"),
    CountTable("value1", anchor="value0"),
    CountTable("value1 choice1", anchor="value0"),
    CountTable("value1 choice1 choice2", anchor="value0"),
    CountTable("value1 value2", anchor="value0"),
    CountTable("value1 value2 choice1", anchor="value0"),
    CountTable("value1 value2 choice1 choice2", anchor="value0"),
    CountTable("value1 value2 choice1 choice2 choice3", anchor="value0"),
    CountTable("value1 value2 value3", anchor="value0"),
    CountTable("value1 value2 value3 choice1", anchor="value0"),
    CountTable(anchor="value1"),
]

JOINT = len(OWN)  # the number of the table that looks at the whole context at once
NO_ROW: Key = ()  # for a table that lacks a value to look at


class Lookup:
    """Finds the row that each of some tables reads now. Most of a round's time is spent here."""

    def __init__(self, tables: list[CountTable], first_number: int) -> None:
        self._numbers = tuple(range(first_number, first_number + len(tables)))
        # Tables with one anchor share their steps. Each picks its key from the numbers and the terms, end to end.
        self._groups: list[tuple[int | None, bool, list[Callable[[Key], Key]]]] = []
        for anchor, neighbors in groupby(tables, attrgetter("anchor")):
            group = list(neighbors)
            pickers = [_picker(tables.index(table), table.terms, len(tables)) for table in group]
            self._groups.append((anchor, any(table.terms for table in group), pickers))

    def find(self, terms: tuple[Value, ...], size: int, keys: list[Key], origins: list[int]) -> None:
        """Append each table's key, and the symbol that its steps start from."""
        for anchor, has_terms, pickers in self._groups:
            origin = 0 if anchor is None else terms[anchor]
            if not isinstance(origin, int):
                keys += [NO_ROW] * len(pickers)
                origins += [0] * len(pickers)
                continue
            steps = terms
            if origin and has_terms:
                steps = tuple([(term - origin) % size if isinstance(term, int) else term for term in terms])
            source = self._numbers + steps
            for pick in pickers:
                keys.append(pick(source))
                origins.append(origin)


def _picker(place: int, terms: list[int], first_term: int) -> Callable[[Key], Key]:
    if not terms:
        return itemgetter(slice(place, place + 1))  # a single index would give no tuple
    return itemgetter(place, *(first_term + term for term in terms))


OWN_LOOKUP = Lookup(OWN, 0)


@cache
def entry_lookup(entry: int) -> Lookup:
    """For the tables of the context entry with this index."""
    return Lookup(PER_ENTRY, JOINT + 1 + entry * len(PER_ENTRY))
