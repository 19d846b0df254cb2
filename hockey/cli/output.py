"""How every command prints: JSON or tables on stdout, progress on stderr."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO, TypeVar, cast

import typer

from hockey.streams import CONTROL, PlainStream, for_styles, visible

if TYPE_CHECKING:
    from hockey.lab import Result

T = TypeVar("T")
_PIPED_WIDTH = 160  # columns: room for the widest table, where there is no screen to fit

Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
RESULTS = Path("hockey-results")
Out = Annotated[Path, typer.Option("--out", metavar="FOLDER", help="Where to write the results.")]
Seed = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same result.")]


def print_json(result: object) -> None:
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(result)).decode()
    # JSON allows some control characters in a string, where a terminal would still obey them.
    text = CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    cast(PlainStream, sys.stdout).write_utf8(text + "\n")


def print_result(result: "Result", json: bool) -> None:
    if json:
        return print_json(result.data)
    for part in result.summary:
        if isinstance(part, str):
            print(visible(part))
        else:
            print_table(*part)


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is aligned left, the others right. Cells are plain text, never markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=visible(title), title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for index, column in enumerate(columns):
        table.add_column(visible(column), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(visible, row))
    stream = for_styles(sys.stdout)
    on_screen = stream.isatty()
    Console(
        file=stream,
        force_terminal=on_screen,
        width=None if on_screen else _PIPED_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    ).print(table)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Iterate with a bar on stderr, if that is a terminal."""
    return _with_bar(items, label, total) if for_styles(sys.stderr).isatty() else iter(items)


def _with_bar(items: Iterable[T], label: str, total: int | None) -> Iterator[T]:
    from rich.console import Console
    from rich.file_proxy import FileProxy
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(file=for_styles(sys.stderr))
    # What is printed meanwhile goes above the bar. Left to rich, it would get there without being made plain.
    on_screen = [
        each for each in (sys.stdout, sys.stderr) if isinstance(each, PlainStream) and each.real.isatty()
    ]
    with Progress(console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        for stream in on_screen:
            stream.detour = cast(TextIO, FileProxy(console, stream.real))
        try:
            yield from bar.track(items, total, description=escape(visible(label)))
        finally:
            for stream in on_screen:
                stream.detour = None
