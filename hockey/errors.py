"""The one error that bad input raises, and help with wording it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hockey.streams import visible


class InputError(ValueError):
    """Something the user supplied is wrong. The message names the file, the place and the cause."""


@contextmanager
def placed(place: object) -> Iterator[None]:
    """Begin the message of any InputError from this block with where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def listing(names: Iterable[object], last: str = "and") -> str:
    """Quote names for a message: `"left" and "right"`."""
    *head, tail = [f'"{visible(name)}"' for name in names] or ["none"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def one_of(typed: str, names: Iterable[str], place: str = "", kind: str = "name") -> str:
    """The name that was meant, however its case, spaces and hyphens were typed."""
    by_letters = {_letters(name): name for name in names}
    if _letters(typed) not in by_letters:
        problem = f'unknown {kind} "{typed:.60}": choose {listing(by_letters.values(), "or")}'
        raise InputError(f"{place}: {problem}" if place else problem)
    return by_letters[_letters(typed)]


def _letters(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())
