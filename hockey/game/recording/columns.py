"""Store rows of nested data as columns, which deflate to a few bits for each smoothly changing number."""

from collections.abc import Sequence
from itertools import accumulate
from math import hypot
from operator import sub
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

_SAME, _NUMBERS, _FIELDS, _OPTIONAL, _PLAIN = range(5)
_LARGEST = 1e9  # any more, and a count of steps might not fit in 64 bits


class Packer:
    """Packs rows a few at a time. They are plain data or array-like Structs. Floats are rounded to 1 / `steps`."""

    def __init__(self, steps: int) -> None:
        self._steps = steps
        self._kind, self._count = _SAME, 0
        self._first: Any = None
        self._values: list[Any] = []  # one for each row, of numbers, optional or plain data
        self._latest = [0, 0]  # the last two numbers, in steps
        self._parts: list[Packer] = []  # one for each field, or one for the optional rows that are there

    def add(self, rows: Sequence[Any]) -> None:
        if not rows:
            return
        if isinstance(rows[0], Struct):
            rows = _opened(rows)
        if not self._count:
            self._first = rows[0]
        if self._kind == _SAME and rows.count(self._first) == len(rows):
            self._count += len(rows)
            return
        if self._kind != _PLAIN and not self._fits(rows):
            rows = _opened([*unpack(self.packed(), self._count), *rows])
            self._start_over(rows)
        self._count += len(rows)
        if self._kind == _NUMBERS:
            steps = self._steps
            # The method takes half the time of `round`.
            numbers = [*self._latest, *map(float.__round__, [row * steps for row in rows])]
            changes = list(map(sub, numbers[1:], numbers))
            self._values += map(sub, changes[1:], changes)
            self._latest = numbers[-2:]
        elif self._kind == _FIELDS:
            for part, column in zip(self._parts, zip(*rows, strict=True), strict=True):
                part.add(column)
        elif self._kind == _OPTIONAL:
            self._values += [row is not None for row in rows]
            self._parts[0].add([row for row in rows if row is not None])
        else:
            self._values += rows

    def _fits(self, rows: Sequence[Any]) -> bool:
        """Whether they can be kept in the same way as the rows before them."""
        if self._kind == _NUMBERS:
            return _are_numbers(rows)
        if self._kind == _FIELDS:
            return _have_fields(rows, len(self._parts))
        return self._kind == _OPTIONAL

    def _start_over(self, rows: Sequence[Any]) -> None:
        """Empty, and of the kind that suits these rows."""
        first = rows[0]
        if _are_numbers(rows):
            self._kind, parts = _NUMBERS, 0
        elif isinstance(first, list | tuple) and _have_fields(rows, len(first)):
            self._kind, parts = _FIELDS, len(first)
        elif None in rows:
            self._kind, parts = _OPTIONAL, 1
        else:
            self._kind, parts = _PLAIN, 0
        self._count, self._values, self._latest = 0, [], [0, 0]
        self._parts = [Packer(self._steps) for _ in range(parts)]

    def packed(self) -> list[Any]:
        """For `unpack`. It holds until the next `add`."""
        if self._kind == _SAME:
            return [_SAME, self._first]
        if self._kind == _NUMBERS:
            return [_NUMBERS, self._steps, self._values]
        if self._kind == _FIELDS:
            return [_FIELDS, [part.packed() for part in self._parts]]
        if self._kind == _OPTIONAL:
            return [_OPTIONAL, self._values, self._parts[0].packed()]
        return [_PLAIN, self._values]


def _opened(rows: Sequence[Any]) -> list[Any]:
    """One level at a time: all at once would make so many tuples as to wake the garbage collector."""
    return [astuple(row) if isinstance(row, Struct) else row for row in rows]


def _are_numbers(rows: Sequence[Any]) -> bool:
    return set(map(type, rows)) == {float} and hypot(*rows) < _LARGEST


def _have_fields(rows: Sequence[Any], count: int) -> bool:
    return set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) == {count}


def unpack(packed: Any, count: int) -> Sequence[Any]:
    """The `count` rows again. Data that a `Packer` did not make raises a ValueError or a TypeError."""
    rows: Sequence[Any]
    kind, *parts = packed
    if kind == _SAME:
        rows = parts * count if len(parts) == 1 else []
    elif kind == _NUMBERS:
        steps, values = parts
        rows = [value / steps for value in accumulate(accumulate(values))] if steps else []
    elif kind == _FIELDS:
        (fields,) = parts
        rows = list(zip(*(unpack(field, count) for field in fields), strict=True))
    elif kind == _OPTIONAL:
        present, values = parts
        if len(present) != count:
            raise ValueError("a column has the wrong length")
        given = iter(unpack(values, sum(map(bool, present))))
        rows = [next(given) if here else None for here in present]
    else:
        (rows,) = parts
    if not isinstance(rows, list) or len(rows) != count:
        raise ValueError("a column has the wrong length")
    return rows


def width(packed: Any) -> int:
    """The number of columns, which a reader checks before it unpacks them."""
    kind, *parts = packed
    if kind == _FIELDS:
        return 1 + sum(map(width, *parts))
    return 1 + width(parts[1]) if kind == _OPTIONAL else 1
