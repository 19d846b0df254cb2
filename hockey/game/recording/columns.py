"""Store rows of nested data as columns, which deflate to a few bits for each smoothly changing number."""

from collections.abc import Sequence
from itertools import accumulate
from operator import sub
from typing import Any

_SAME, _NUMBERS, _FIELDS, _OPTIONAL, _PLAIN = range(5)
_LARGEST = 1e9  # any more, and a count of steps might not fit in 64 bits


def pack(rows: Sequence[Any], steps: int) -> list[Any]:
    """`rows` are plain data, as `msgspec.to_builtins` gives it. Floats are rounded to 1 / `steps`."""
    first = rows[0]
    if rows.count(first) == len(rows):
        return [_SAME, first]
    kinds = set(map(type, rows))
    if kinds == {float} and sum(map(abs, rows)) < _LARGEST:
        return [_NUMBERS, steps, _differences(_differences([round(row * steps) for row in rows]))]
    if kinds <= {list, tuple} and len(set(map(len, rows))) == 1:
        return [_FIELDS, [pack(column, steps) for column in zip(*rows, strict=True)]]
    if type(None) in kinds:
        present = [row is not None for row in rows]
        return [_OPTIONAL, present, pack([row for row in rows if row is not None], steps)]
    return [_PLAIN, list(rows)]


def _differences(values: list[int]) -> list[int]:
    return list(map(sub, values, [0, *values]))


def unpack(packed: Any, count: int) -> Sequence[Any]:
    """The `count` rows again. Data that `pack` did not make raises a ValueError or a TypeError."""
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
