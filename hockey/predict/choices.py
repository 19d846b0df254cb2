"""Read recorded choices: a typed history, or a file with a list, a table or JSON.

docs/predict.md gives the rules. Where they leave two readings, the error names the option that settles it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from hockey import files, tables
from hockey.errors import InputError, listing
from hockey.predict.base import Context
from hockey.predict.blend import MAX_SYMBOLS
from hockey.predict.choice_columns import (
    CHOICE_COLUMNS,
    MAX_VALUES,
    NOBODY,
    Cells,
    choice_column,
    context_columns,
    named,
    person_column,
    round_columns,
)
from hockey.predict.choice_headers import is_header, refuse_columns, unknown_header
from hockey.predict.choice_json import json_cells
from hockey.predict.choice_words import (
    MAX_CHOICES,
    MISSING,
    Split,
    canonical,
    cut,
    differs_in_form,
    spell_alike,
    split,
    without_list_marks,
)
from hockey.predict.scoring import Choice

Place = Callable[[int], str]  # words the place of the choice with this index, for an error

SIZE_LIMIT = 50_000_000  # bytes
MAX_LINES = 2 * MAX_CHOICES + 100  # room for a title and for a blank line after each row
HOCKEY = ["S", "P"]  # shot first, since the paper gives it the ties
SUM_LABELS = ["total", "totals", "grand total", "sum"]  # begin a last row that is no round
REMARK = re.compile(r"(?im)^(#(?!n/a\b)|```|sep=).*")
TABLE_REMARK = re.compile(r"(?m)^(# [^,;|\t\n]*|```.*)$")  # "#" may also begin a cell, as in #12
RULE = re.compile(r"(?m)^[ |+]*:?--+:? *[|+][-|+: ]*$")  # under the header, in Markdown or from a database
ROUND_NUMBER = re.compile(r"\d{1,15}")
NESTED_JSON = re.compile(r"\{|\[\s*[{\[]")
CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Reading:
    """What the user has settled, by the options of these names."""

    symbols: Sequence[str] = ()
    split: Split | None = None
    column: str | None = None
    person: str | None = None
    before: Sequence[str] = ()

    @property
    def named_columns(self) -> list[str]:
        person = None if self.person == NOBODY else self.person
        return [name for name in (self.column, person, *self.before) if name]


@dataclass
class Choices:
    symbols: list[str]
    people: list[list[Choice]]
    skipped: int = 0  # blanks, and marks such as NA
    column: str | None = None  # of the choices, in a table
    person: str | None = None  # the column that says who chose
    same_row: list[str] = field(default_factory=list)  # context columns taken from the choice's own row
    previous_row: list[str] = field(default_factory=list)  # those taken from the person's previous row
    upcoming: Context = None  # what is known before the choice after the last row


UNSETTLED = Reading()


def is_file_name(history: str) -> bool:
    """Whether an argument was meant as a file, even one that is missing."""
    if len(history) < 64 and Path(history).is_file():
        return True
    if re.fullmatch(r"\w([/.]\w){2,}", history):  # S/S/P
        return False
    is_list = "," in history  # which may hold an N/A
    return bool(re.search(r"\.[A-Za-z]\w*$", history) or (re.search(r"[/\\]", history) and not is_list))


def from_text(text: str, reading: Reading = UNSETTLED) -> Choices:
    with _naming("history"):
        if NESTED_JSON.match(text):
            return _from_json(text, reading)
        if reading.named_columns:
            raise InputError("--column, --person and --before need a file with a table")
        return _from_list(text, reading)


def from_file(path: files.PathLike, reading: Reading = UNSETTLED) -> Choices:
    text = files.read_text(path, SIZE_LIMIT).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    suffix = Path(path).suffix.lower()
    with _naming(path):
        if text.count("\n") > MAX_LINES:
            raise InputError(f"more than the limit of {MAX_LINES:,} lines")
        if CONTROL_CODE.search(text) or re.match(r"\s*<[?!a-z]", text):
            raise InputError("not plain text; save the choices as text, CSV or JSON")
        text = without_list_marks(text)
        body = REMARK.sub("", text).strip()
        if suffix in (".json", ".jsonl") or NESTED_JSON.match(body):
            return _from_json(body, reading)
        table_text = RULE.sub("", TABLE_REMARK.sub("", text), count=1)
        if table := _find_table(path, table_text, reading):
            return _from_table(table, reading)
        if not reading.split:
            if not reading.symbols:
                refuse_columns(body)
            if header := unknown_header(body, reading.symbols, is_spreadsheet=suffix in (".csv", ".tsv")):
                return _from_table(tables.Table(path, [header], table_text), replace(reading, column=header))
        return _from_list(body, reading)


@contextmanager
def _naming(source: object) -> Iterator[None]:
    """Begin each error with its source, unless a table has done so."""
    try:
        yield
    except InputError as error:
        if str(error).startswith(f"{source}: "):
            raise
        raise InputError(f"{source}: {error}") from error


def _find_table(path: files.PathLike, text: str, reading: Reading) -> tables.Table | None:
    """The file as a table, if an option or a header names a column."""
    names = [reading.column] if reading.column else CHOICE_COLUMNS
    if reading.named_columns:
        return tables.Table(path, [*names, *reading.named_columns], content=text)
    if reading.split:
        return None
    try:
        table = tables.Table(path, names, content=text)
    except InputError:
        return None
    return table if is_header(table.header, text) else None


def _from_list(text: str, reading: Reading) -> Choices:
    written = split(text, reading.symbols, reading.split)
    sequence = _checked(written, reading.symbols, lambda index: f"choice {index + 1}")
    person: list[Choice] = [(choice, None) for choice in sequence if choice]
    return Choices(_alphabet(sequence, reading.symbols), [person], sequence.count(""))


def _from_json(text: str, reading: Reading) -> Choices:
    return _from_cells(json_cells(text, reading.column), reading, lambda index: f"item {index + 1}")


def _from_table(table: tables.Table, reading: Reading) -> Choices:
    cells = table.read({name.strip(): str for name in table.header if tables.key(name)})
    first_cells = next(iter(cells.values()), [])
    if first_cells and canonical(first_cells[-1]) in SUM_LABELS and first_cells.count(first_cells[-1]) == 1:
        cells = {name: values[:-1] for name, values in cells.items()}
    return _from_cells(cells, reading, lambda index: f"row {table.row_numbers[index]}")


def _from_cells(written: Cells, reading: Reading, place: Place) -> Choices:
    """Columns beside the choices and the people are context.

    They may hold what happened in the same round, which would give the choice away. So each is taken from
    the person's previous row, unless `--before` names it or it is called "context".
    """
    column = named(reading.column, written) if reading.column else choice_column(written)
    sequence = _checked(written[column], reading.symbols, lambda index: f'{place(index)}, column "{column}"')
    symbols = _alphabet(sequence, reading.symbols)
    if not reading.symbols and not reading.split:
        _refuse_histories(column, [choice for choice in sequence if choice])
    others = {name: _unified(values) for name, values in written.items() if name != column}
    before = [named(name, written) for name in reading.before]
    before += [name for name in others if tables.key(name) == "context"]
    if reading.person:
        person = None if reading.person == NOBODY else named(reading.person, others)
    else:
        person = person_column({name: others[name] for name in others if name not in before}, symbols)
    if column in before or person in before:
        raise InputError("--before must name a context column")

    rows: dict[str, list[int]] = defaultdict(list)  # of each person
    for row, who in enumerate(others.pop(person) if person else [""] * len(sequence)):
        if person and sequence[row] and not who:
            raise InputError(f'{place(row)}, column "{person}": expected who chose, found an empty cell')
        rows[who].append(row)
    for name in round_columns(others):
        for own in rows.values():
            _refuse_disorder(name, others[name], [row for row in own if sequence[row]], place)
    same_row, previous_row = context_columns(others, before)

    def context(columns: list[str], row: int | None) -> dict[str, str | None]:
        return {} if row is None else {name: others[name][row] or None for name in columns}

    people: list[list[Choice]] = []
    for own in rows.values():
        history: list[Choice] = [
            (sequence[row], context(same_row, row) | context(previous_row, previous) or None)
            for previous, row in pairwise([None, *own])
            if row is not None and sequence[row]
        ]
        if history:
            people.append(history)
    upcoming = context(previous_row, len(sequence) - 1)
    return Choices(symbols, people, sequence.count(""), column, person, same_row, previous_row, upcoming)


def _unified(values: list[str]) -> list[str]:
    """Spelled alike, unless nearly all differ, as times do: that is slow, and such a column goes unused."""
    return values if len(set(values)) > max(len(values) / 2, MAX_VALUES) else spell_alike(values)


def _refuse_disorder(column: str, rounds: list[str], rows: list[int], place: Place) -> None:
    """Sorted by the choices, anyone looks predictable. Numbers that recur start anew, as in a second game."""
    numbers = [int(rounds[row]) for row in rows if ROUND_NUMBER.fullmatch(rounds[row])]
    if len(set(numbers)) < len(rows):
        return
    for row, (earlier, number) in zip(rows[1:], pairwise(numbers), strict=True):
        if number < earlier:
            raise InputError(
                f'{place(row)}, column "{column}": {number} comes after {earlier}; sort the rows by this '
                "column, or rename it if they are in the order of play"
            )


def _refuse_histories(column: str, choices: list[str]) -> None:
    """A row for each person, with all their choices in one cell, would pass for choices that never repeat."""
    longest = max(choices, key=len)
    pieces = cut(longest, "words")
    pieces = pieces if len(pieces) > 1 else cut(longest, "letters")
    if len(set(choices)) == len(choices) and len(pieces) >= max(4, 2 * len(set(pieces))):
        raise InputError(
            f'column "{column}": {longest[:40]!r} looks like several choices; put each in a row of its own, '
            "or list them with --symbols if it is one"
        )


def _checked(written: list[str], symbols: Sequence[str], place: Place) -> list[str]:
    """The choices in one spelling, with "" for each that is missing."""
    if len(written) > MAX_CHOICES:
        raise InputError(f"more than the limit of {MAX_CHOICES:,} choices")
    spelling = {word: canonical(word) for word in dict.fromkeys(written)}
    kinds = set(spelling.values())
    # Among other signs, as in +-+, a dash is a choice.
    all_signs = not any(letter.isalnum() for kind in kinds for letter in kind)
    missing = {""} if all_signs else MISSING - {"-"} if "+" in kinds else MISSING
    if symbols:
        missing = (MISSING | {"none"}) - set(symbols)
    for word, choice in spelling.items():
        if choice in missing:
            spelling[word] = ""
        elif fault := _fault(word, choice, symbols, spelling):
            raise InputError(f"{place(written.index(word))}: {fault}")
    return [spelling[word] for word in written]


def _fault(word: str, choice: str, symbols: Sequence[str], words: Iterable[str]) -> str | None:
    if CONTROL_CODE.search(choice):
        return f"{choice[:40]!r} holds a control character"
    if symbols and choice not in symbols:
        return f'"{choice[:40]}" is not {listing(symbols, "or")}'
    if word == "None" and not symbols and differs_in_form(word, set(words) - {word}):
        return '"None" may be a choice or a gap; list the choices with --symbols'
    return None


def _alphabet(sequence: list[str], symbols: Sequence[str]) -> list[str]:
    seen = set(sequence) - {""}
    if not seen:
        raise InputError("holds no choices; write them like SSPSSP or left,right,left")
    if symbols:
        alphabet = list(symbols)
    elif seen <= set(HOCKEY):
        alphabet = list(HOCKEY)
    else:
        alphabet = sorted(seen, key=lambda choice: (len(choice), choice))  # so numbers come in their order
    if len(alphabet) == 1:
        raise InputError(f"the only choice is {alphabet[0][:40]!r}; list them all with --symbols")
    if len(alphabet) > MAX_SYMBOLS:
        raise InputError(f"{len(alphabet):,} different choices; at most {MAX_SYMBOLS}")
    return alphabet
