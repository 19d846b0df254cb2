"""What each of the lab's functions returns: rows for pandas, with a summary and figures for people."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from hockey import files
from hockey.lab.study_report import ResultTable
from hockey.streams import visible

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = dict[str, Any]  # of numbers, words and None
Summary = Sequence[str | ResultTable]  # sentences and tables
Figures = Iterable[tuple[str, "Figure"]]


class Result(list[Row]):
    """A list of flat dicts, so `pandas.DataFrame(result)` is its table. It prints itself, and shows itself in Jupyter."""

    def __init__(
        self, rows: Iterable[Row], found: object, summary: Summary, draw: Callable[[], Figures]
    ) -> None:
        super().__init__(rows)
        self.summary, self._found, self._draw = summary, found, draw

    @property
    def data(self) -> dict[str, Any]:
        """All that was measured, as the command's `--json` prints it."""
        return dict(files.as_json_data(self._found))

    @cached_property
    def figures(self) -> dict[str, "Figure"]:
        """Matplotlib figures by name, drawn when they are first asked for."""
        from hockey.lab.report import png

        figures = dict(self._draw())
        for figure in figures.values():
            # Without this, Jupyter shows a figure only once pyplot has made one.
            vars(figure)["_repr_png_"] = partial(png, figure)
        return figures

    def save_figures(self, folder: files.PathLike) -> None:
        """Each as NAME.png."""
        from hockey.lab.report import save_picture

        for name, figure in self.figures.items():
            save_picture(figure, Path(folder, f"{name}.png"))

    def __repr__(self) -> str:
        return "\n".join(
            _as_text(part) if isinstance(part, ResultTable) else visible(part) for part in self.summary
        )

    def _repr_html_(self) -> str:
        from hockey.lab.report import notebook_html

        return notebook_html(self.summary, self.figures)


def one_or_many(given: Any) -> list[Any]:
    """The lab's functions take one defense, attacker or file as they take a list or a dict of them."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given.values() if isinstance(given, Mapping) else given)
    return [] if given is None else [given]


def flat(record: msgspec.Struct, *fields: str) -> Row:
    """These fields as columns. An estimate takes three: `goals`, `goals_low` and `goals_high`."""
    row = {}
    for name in fields:
        value = getattr(record, name)
        if isinstance(value, msgspec.Struct):
            for key, number in msgspec.structs.asdict(value).items():
                row[name if key == "mean" else f"{name}_{key}"] = number
        else:
            row[name] = value
    return row


def _as_text(table: ResultTable) -> str:
    cells = [list(map(visible, row)) for row in (table.columns, *table.rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells)
    return "\n".join([visible(table.title), *lines, ""])
