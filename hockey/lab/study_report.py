"""What every study hands back, and its files: a page, the results as JSON, and a CSV row for each run."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from hockey import files, tables

# A command that prints only tables does without matplotlib and scipy, which are slow to load.
if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from hockey.lab.intervals import Estimate


class Bold(str):
    """A cell that stands out on the page."""

    bold = True


def marked(difference: "Estimate", text: str) -> str:
    return Bold(text) if difference.beyond_chance else text


class ResultTable(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]


Page = dict[str, list["str | Figure | ResultTable"]]  # notes, figures and tables, by heading


class Report(NamedTuple):
    title: str
    size: str  # how much was played, in words
    results: Any  # a Struct with `runs` and `seed`, which is the JSON
    summary: ResultTable  # for the terminal
    page: Page
    csv: list[list[object]]  # the header, then a row for each run
    pictures: dict[str, "Figure"] = {}  # noqa: RUF012  (by file name; never changed)
    template: str = "study.html"  # or one that extends it, with its own words on the method

    def write(self, folder: Path, stem: str) -> None:
        from hockey.lab.report import image, save_picture, write_report

        files.write(folder / f"{stem}.csv", tables.encode(self.csv))
        files.write(folder / f"{stem}.json", msgspec.json.format(msgspec.json.encode(self.results)))
        for name, figure in self.pictures.items():
            save_picture(figure, folder / name)
        page = {
            heading: [part if isinstance(part, str | ResultTable) else image(part, heading) for part in parts]
            for heading, parts in self.page.items()
        }
        write_report(folder / f"{stem}.html", self.template, self.title, report=self, page=page)
