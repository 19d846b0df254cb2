"""Standard output and error that take any text, and outlast their reader.

Names come from other people's files, and a terminal obeys the control characters in them. So all that a command
prints passes through a `PlainStream`; only our own colors and bars go round it, by way of `for_styles`.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOBase, TextIOWrapper
from typing import TextIO, cast

# ASCII's and Latin-1's control characters but the line break, and Unicode's that break or reverse a line.
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def visible(text: object) -> str:
    r"""On one line, with each control character spelled as in Python: `\x1b`."""
    return _visible_lines(str(text)).replace("\n", r"\n")


def _visible_lines(text: str) -> str:
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class PlainStream(TextIOBase):
    """Spells out control characters, and says that it is no terminal, so that libraries send it no colors.

    A write that fails, as after `| head -1`, is noted in `failure` and not raised: the command's files get finished.
    """

    def __init__(self, real: TextIO) -> None:
        self.real = real
        self.detour: TextIO | None = None  # takes the text while a progress bar is on the screen
        self.failure: OSError | None = None

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self.real.encoding

    def fileno(self) -> int:
        return self.real.fileno()

    def write(self, text: str) -> int:
        with self._noting_failure():
            (self.detour or self.real).write(_visible_lines(text))
        return len(text)

    def write_utf8(self, text: str) -> None:
        """Whatever the console's encoding."""
        with self._noting_failure():
            self.real.flush()
            self.real.buffer.write(_visible_lines(text).encode())

    def flush(self) -> None:
        if not self.real.closed:
            with self._noting_failure():
                self.real.flush()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            with open(os.devnull, "w") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.fileno())  # or Python fails again as it exits


def install() -> tuple[PlainStream, PlainStream]:
    """Put a `PlainStream` in the place of standard output, and another in that of standard error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # Closed, as by `>&-`. Left free, its number would go to the next file, and stray output into that.
            nowhere = open(os.devnull, mode)  # noqa: PTH123, SIM115
            os.set_inheritable(nowhere.fileno(), True)
            setattr(sys, name, nowhere)
    if isinstance(sys.stdout, TextIOWrapper):
        # A name that the console cannot spell is no reason to stop.
        sys.stdout.reconfigure(errors="backslashreplace")
    out, err = PlainStream(sys.stdout), PlainStream(sys.stderr)
    sys.stdout, sys.stderr = cast(TextIO, out), cast(TextIO, err)
    return out, err


def for_styles(stream: TextIO) -> TextIO:
    """The terminal behind a stream, or else the stream. Pass names through `visible` before they go there."""
    return stream.real if isinstance(stream, PlainStream) and stream.real.isatty() else stream
