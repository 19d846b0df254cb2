"""The one error that bad input raises, and help with wording it."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something the user supplied is wrong. The message names the file, the place and the cause."""


def listing(names: Iterable[object], last: str = "and") -> str:
    """Quote names for a message: `"left" and "right"`."""
    *head, tail = [f'"{name}"' for name in names] or ["none"]
    return f"{', '.join(head)} {last} {tail}" if head else tail
