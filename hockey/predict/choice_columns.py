"""Find the choices, the people and the context among the columns of a table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from hockey.errors import InputError, listing
from hockey.predict.blend import MAX_ENTRIES
from hockey.predict.choice_words import MISSING
from hockey.tables import key

Cells = dict[str, list[str]]  # by column, under the name that the file gives it

PLAIN_CHOICE_COLUMNS = ["choice", "choices"]  # never a choice themselves, as "move" may be
CHOICE_COLUMNS = [*PLAIN_CHOICE_COLUMNS, "move", "action", "pick", "symbol", "response", "event"]
PERSON_COLUMNS = ["person", "player", "participant", "subject", "subj", "user", "name", "id", "pid"]
PERSON_ENDINGS = ["", "id", "name", "number", "num", "no", "nr", "code"]  # as in subject_id
ROUND_COLUMNS = ["round", "trial", "turn"]
ROUND_ENDINGS = ["", "number", "num", "no", "nr", "index"]
NOBODY = "none"  # as the value of --person: all rows are one person's
ID_ENDING = re.compile(r"(?i:[\W_]id)$|[a-z]I[Dd]$")
STAGES = re.compile(
    "period|half|quarter|inning|^set|block|phase|level|condition|date|day"
)  # of one person's play
MAX_VALUES = 100  # a column with more different values, such as a time, tells a count table nothing
MAX_COUNTERS = 10  # columns tried as a trial's number, which stands near the left edge
TELLING_ROWS = 12  # in fewer, a column may fall into blocks or turns by chance
SHORTEST_HISTORY = 3  # rows that a value needs, on average, to be taken for a person


def named(name: str, columns: Iterable[str]) -> str:
    """The column that an option names, as the file spells it."""
    columns = list(columns)
    for column in columns:
        if key(column) == key(name):
            return column
    raise InputError(f'no column "{name}": there are {listing(columns[:20])}')


def choice_column(columns: Iterable[str]) -> str:
    columns = list(columns)
    found = [column for column in columns if key(column) in PLAIN_CHOICE_COLUMNS]
    found = found or [column for column in columns if key(column) in CHOICE_COLUMNS]
    if not found:
        raise InputError(f'no column is named "choice"; give --column with {listing(columns[:20], "or")}')
    if len(found) > 1:
        raise InputError(f"the choices may be in {listing(found, 'or')}; name one with --column")
    return found[0]


def person_column(others: Cells, choices: list[str]) -> str | None:
    """Which of the columns beside the choices says who chose. One that only may is refused."""
    by_key = {key(column): column for column in others}
    for name in (name + ending for name in PERSON_COLUMNS for ending in PERSON_ENDINGS):
        if name in by_key and not _names_rows(name, others[by_key[name]]):
            return by_key[name]
    counters = [values for values in others.values() if _counts_again(values)][:MAX_COUNTERS]
    for column, values in others.items():
        if _may_be_people(column, values, counters) and not set(values) <= set(choices):
            raise InputError(
                f'column "{column}" may say who chose; give --person "{column}" if so, '
                f"or --person {NOBODY} if all rows are one person's"
            )
    return None


def _names_rows(name: str, values: list[str]) -> bool:
    """An `id` that is new in every row is the row's, and no person's."""
    return name.startswith(("id", "name")) and len(set(values)) == len(values)


def _counts_again(values: list[str]) -> bool:
    """Whether this might be a trial's number, which starts anew for each person."""
    kinds = set(values)
    return SHORTEST_HISTORY <= len(kinds) < len(values) and all(kind.isdecimal() for kind in kinds)


def _may_be_people(column: str, values: list[str], counters: list[list[str]]) -> bool:
    kinds = set(values)
    if not 1 < len(kinds) <= len(values) / SHORTEST_HISTORY or STAGES.search(key(column)):
        return False
    if ID_ENDING.search(column):
        return True
    if any(_numbers_the_rows_of(values, counter) for counter in counters):
        return True
    if len(values) < TELLING_ROWS or all(kind.isdecimal() or kind in MISSING for kind in kinds):
        return False
    in_blocks = sum(1 for _ in groupby(values)) == len(kinds)
    in_turns = values[len(kinds) :] == values[: -len(kinds)]
    return in_blocks or in_turns


def _numbers_the_rows_of(values: list[str], counter: list[str]) -> bool:
    """Whether the counter goes 1, 2, 3 (or 0, 1, 2) within each value."""
    if counter[0] not in ("0", "1"):
        return False
    first, seen = int(counter[0]), Counter[str]()
    for value, number in zip(values, counter, strict=True):
        if number != str(first + seen[value]):
            return False
        seen[value] += 1
    return True


def round_columns(columns: Iterable[str]) -> list[str]:
    """Those whose name says that they number the choices."""
    names = {name + ending for name in ROUND_COLUMNS for ending in ROUND_ENDINGS}
    return [column for column in columns if key(column) in names]


def context_columns(others: Cells, known_before: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those to read from a choice's own row, and those to read from the row before."""
    usable = [column for column, values in others.items() if 1 < len(set(values)) <= MAX_VALUES]
    usable = sorted(usable, key=lambda column: column not in known_before)[:MAX_ENTRIES]
    same_row = [column for column in usable if column in known_before]
    return same_row, [column for column in usable if column not in same_row]
