"""Find the choices in JSON: one list, of choices or of records, however deep it lies."""

from collections.abc import Iterator
from typing import Any

import msgspec

from hockey.errors import InputError, listing
from hockey.predict.choice_columns import CHOICE_COLUMNS, Cells
from hockey.predict.choice_words import MAX_CHOICES
from hockey.tables import key

LONE_COLUMN = "choice"  # the name for a list that has none
MAX_KEYS = 100  # different ones in all records, each of which becomes a column


def json_cells(text: str, column: str | None) -> Cells:
    """The list as a table. Records may also stand one to a line, or as a list for each column."""
    try:
        lists = list(_lists(_decode(text), LONE_COLUMN))
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error
    names = [key(column)] if column else CHOICE_COLUMNS
    if any(len(items) > MAX_CHOICES for _, items in lists):
        raise InputError(f"more than the limit of {MAX_CHOICES:,} choices")
    records = [_from_records(items) for _, items in lists if all(isinstance(item, dict) for item in items)]
    plain = [(name, items) for name, items in lists if not all(isinstance(item, dict) for item in items)]
    if len(lists) == 1:
        cells = records[0] if records else {column or LONE_COLUMN: _texts(*plain[0])}
        if not cells:
            raise InputError("its records hold no choices of their own; write one record for each choice")
        return cells
    found = [cells for cells in records if any(key(name) in names for name in cells)]
    for name, items in plain:
        if key(name) in names:
            beside = {other: values for other, values in plain if len(values) == len(items)}
            found.append({other: _texts(other, values) for other, values in beside.items()})
    if not lists:
        raise InputError("holds no list of choices")
    if len(found) != 1:
        places = listing([name for name, _ in lists[:20]], "or")
        raise InputError(
            f"the choices may be in {places}; name their key, which only one list may have, with --column"
        )
    return found[0]


def _decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        if not text.startswith("{") or text.partition("\n")[0].strip()[-1] != "}":
            raise
        return msgspec.json.Decoder().decode_lines(text)


def _lists(data: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    """The outermost lists that hold anything, each with its key."""
    if isinstance(data, list) and data:
        yield name if name.isprintable() else ascii(name), data
    elif isinstance(data, dict):
        for inner_name, inner in data.items():
            yield from _lists(inner, inner_name)


def _from_records(records: list[dict[str, Any]]) -> Cells:
    names = dict.fromkeys(name for record in records for name in record)
    if len(names) > MAX_KEYS:
        raise InputError(f"its records have more than the limit of {MAX_KEYS} different keys")
    if not all(name.isprintable() for name in names):
        raise InputError("a key holds a control character")
    columns = {name: [record.get(name) for record in records] for name in names}
    return {
        name: _texts(name, values)
        for name, values in columns.items()
        if key(name) in CHOICE_COLUMNS or _is_flat(values)
    }


def _is_flat(values: list[Any]) -> bool:
    return not any(isinstance(value, list | dict) for value in values)


def _texts(name: str, values: list[Any]) -> list[str]:
    if not _is_flat(values):
        raise InputError(
            f'"{name}" holds lists or records where choices should be; write one record for each choice'
        )
    return ["" if value is None else str(value) for value in values]
