"""Read recorded choices: a typed history, a text file, or a CSV file with people and context."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

from hockey import files, tables
from hockey.errors import InputError, listing
from hockey.predict.base import Context, require
from hockey.predict.blend import MAX_ENTRIES, MAX_SYMBOLS
from hockey.predict.scoring import Choice

SIZE_LIMIT = 50_000_000  # bytes
MAX_CHOICES = 1_000_000
MAX_LINES = 2 * MAX_CHOICES + 100  # room for a title and for a blank line after each row
MAX_VALUES = 100  # a column with more different values, such as a time, tells a count table nothing
WORD = re.compile(r"""[^\s,;|"'`\[\]\ufeff]+""")
LONGEST_WORD = 30
CHOICE_COLUMNS = ["choice", "choices", "move", "action", "pick", "symbol", "response", "event"]
PERSON_COLUMNS = ["person", "player", "participant", "subject", "user", "name"]
HOCKEY = ["S", "P"]  # shot first, since the paper gives it the ties


@dataclass
class Choices:
    symbols: list[str]
    people: list[list[Choice]]
    before: list[str] = field(default_factory=list)  # context columns taken from the choice's own row
    after: list[str] = field(default_factory=list)  # those taken from the person's previous row
    upcoming: Context = None  # what is known before the choice after the last row


def canonical(word: str) -> str:
    """Case never tells two choices apart: letters become upper case, words lower."""
    word = " ".join(normalize("NFKC", tables.text(word)).split())
    return word.upper() if len(word.upper()) == 1 else word.lower()


def split(text: str, symbols: Sequence[str] = ()) -> list[str]:
    """The choices in `SSP`, `S, S, P` or `left right left`."""
    words = [match[0] for match in islice(WORD.finditer(text), MAX_CHOICES + 1)]  # enough to be refused
    distinct = set(map(canonical, set(words)))
    letters = set(map(canonical, set("".join(words))))
    longest = max(map(len, distinct), default=0)
    if symbols:
        spelled_out = not distinct <= set(symbols) and all(len(symbol) == 1 for symbol in symbols)
    else:
        # No real words are this long, or this long with so few different letters between them.
        unwordlike = longest > LONGEST_WORD or (len(distinct) > 1 and len(letters) < min(longest, 6))
        spelled_out = len(words) == 1 or letters <= set(HOCKEY) or unwordlike
    parts = "".join(words)[: MAX_CHOICES + 1] if spelled_out else words
    spelling = {part: canonical(part) for part in set(parts)}
    return [spelling[part] for part in parts]


def from_text(text: str, symbols: Sequence[str] = (), source: object = "history") -> Choices:
    sequence = split(text, symbols)
    alphabet = _alphabet(sequence, symbols, source)
    for number, choice in enumerate(sequence, 1):
        if choice not in alphabet:
            raise InputError(f'{source}: choice {number}: "{choice[:40]}" is not {listing(alphabet, "or")}')
    return Choices(alphabet, [[(choice, None) for choice in sequence]])


def from_file(
    path: files.PathLike,
    symbols: Sequence[str] = (),
    column: str | None = None,
    person: str | None = None,
    before: Sequence[str] = (),
) -> Choices:
    """Read a table if the file has a column of choices, else plain text.

    Other columns are context. They may hold what happened in the same round, which would give the choice
    away, so each is taken from the person's previous row unless it is in `before` or is named "context".
    """
    text = files.read_text(path, SIZE_LIMIT)
    require(text.count("\n") <= MAX_LINES, str(path), f"more than the limit of {MAX_LINES:,} lines")
    names = [column] if column else CHOICE_COLUMNS
    try:
        table = tables.Table(path, [*names, *filter(None, [person]), *before], SIZE_LIMIT)
    except InputError:
        if column or person or before:
            raise
        return _from_lines(text, symbols, path)
    column = column or next((name for name in names if name in table), names[0])
    # In a list of words, "move" may be one of the choices and no header.
    listed = len(table.header) == 1 and len(re.findall(rf"(?im)^{re.escape(column)}\b", text)) > 2
    if listed or sum(tables.key(name) == column for name in table.header) > 2:
        return _from_lines(text, symbols, path)
    person = person or next((name for name in PERSON_COLUMNS if name in table and name != column), None)
    return _from_table(table, symbols, column, person, before)


def _from_lines(text: str, symbols: Sequence[str], path: object) -> Choices:
    lines = [line for line in text.splitlines() if line.strip(' \t,;|"') and not line.startswith("#")]
    if len(lines) > 1 and not symbols:
        first, rest = lines[0], "\n".join(lines[1:])
        body = split(rest)
        widths = {len(re.split(r"[,;\t|]", line.strip(" ,;\t|"))) for line in lines}
        heading = len(body) > 4 and len(first.strip()) > 1 and not set(split(first, body[:1000])) <= set(body)
        if heading or (len(widths) == 1 and widths != {1}):
            raise InputError(
                f"{path}: {first[:40]!r} looks like the start of a table, but no column is named "
                '"choice"; give its name with --column, or --symbols if the file holds only choices'
            )
    return from_text("\n".join(lines), symbols, path)


def _from_table(
    table: tables.Table, symbols: Sequence[str], column: str, person: str | None, before: Sequence[str]
) -> Choices:
    def filled(cell: str) -> str:
        if not WORD.search(cell):
            raise ValueError("a value")
        return canonical(cell)

    def choice(cell: str) -> str:
        if symbols and canonical(cell) not in symbols:
            raise ValueError(listing(symbols, "or"))
        return filled(cell)

    taken = {"", tables.key(column), tables.key(person or "")}
    early = {"context", *map(tables.key, before)}
    require(not taken & early - {"context"}, str(table.path), "--before must name a context column")
    others = [name.strip() for name in table.header if tables.key(name) not in taken]
    parsers: dict[str, tables.Parser] = dict.fromkeys([*before, *others], canonical)
    data = table.read({**parsers, column: choice, **({person: filled} if person else {})})
    alphabet = _alphabet(data[column], symbols, table.path)
    usable = [name for name in others if 1 < len(set(data[name])) <= MAX_VALUES]
    usable = sorted(usable, key=lambda name: tables.key(name) not in early)[:MAX_ENTRIES]
    now = [name for name in usable if tables.key(name) in early]
    late = [name for name in usable if name not in now]

    rows: dict[str, list[int]] = {}
    for row in range(len(data[column])):
        rows.setdefault(data[person][row] if person else "", []).append(row)

    def context(row: int, previous: int | None) -> dict[str, Any] | None:
        known = {name: data[name][row] or None for name in now}
        if previous is not None:
            known |= {name: data[name][previous] or None for name in late}
        return known or None

    people: list[list[Choice]] = [
        [(data[column][row], context(row, last)) for row, last in zip(own, [None, *own], strict=False)]
        for own in rows.values()
    ]
    return Choices(alphabet, people, now, late, {name: data[name][-1] or None for name in late})


def _alphabet(sequence: list[str], symbols: Sequence[str], source: object) -> list[str]:
    seen, source = set(sequence), str(source)
    require(bool(seen), source, "holds no choices; write them like SSPSSP or left,right,left")
    require(len(sequence) <= MAX_CHOICES, source, f"more than the limit of {MAX_CHOICES:,} choices")
    # Shorter first, so that numbers come in their order.
    alphabet = list(symbols or (HOCKEY if seen <= set(HOCKEY) else sorted(seen, key=lambda s: (len(s), s))))
    require(
        len(alphabet) > 1, source, f"the only choice is {alphabet[0][:40]!r}; list them all with --symbols"
    )
    require(
        len(alphabet) <= MAX_SYMBOLS, source, f"{len(alphabet):,} different choices; at most {MAX_SYMBOLS}"
    )
    return alphabet


def is_file_name(history: str) -> bool:
    """Whether an argument was meant as a file, even one that is missing."""
    return bool(re.search(r"[/\\]|\.[A-Za-z]\w*$", history)) or (
        len(history) < 64 and Path(history).is_file()
    )
