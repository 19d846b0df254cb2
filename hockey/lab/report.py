"""Self-contained HTML reports: a template that extends `page.html`, with matplotlib figures inline."""

import base64
import io
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import matplotlib
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hockey import files
from hockey.streams import visible

# Safe for color blindness
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")


def plain(text: str) -> str:
    """Users' text for a figure's label, where dollar signs would otherwise start a formula."""
    return "\n".join(map(visible, text.split("\n"))).replace("$", r"\$")


def legend(owner: Figure | Axes, marks: Mapping[str, Any], **options: Any) -> None:
    """A legend of users' names. They are filled in afterwards, or matplotlib would drop those that start with "_"."""
    box = owner.legend(list(marks.values()), ["name"] * len(marks), frameon=False, **options)
    for text, name in zip(box.get_texts(), marks, strict=True):
        text.set_text(plain(name))


def image(figure: Figure, description: str) -> Markup:
    """An <img> that holds the figure as SVG. Give `rasterized=True` to marks that come in thousands."""
    buffer = io.BytesIO()
    # The browser draws the text, so a letter missing from matplotlib's font does not matter.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "hockey"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(buffer, format="svg", dpi=150, metadata={"Date": None, "Creator": None, "Type": None})
    data = base64.b64encode(buffer.getvalue()).decode()
    return Markup('<img alt="{}" src="data:image/svg+xml;base64,{}">').format(description, data)


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=100)
    return buffer.getvalue()


def save_picture(figure: Figure, path: files.PathLike) -> None:
    with files.replacing(path) as scratch:
        figure.savefig(scratch, dpi=130)


@cache
def _templates() -> Environment:
    loader = PackageLoader("hockey.lab")
    pages = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    pages.filters["thousands"] = "{:,}".format
    return pages


def notebook_html(summary: Sequence[object], figures: Mapping[str, Figure]) -> str:
    """Sentences, tables and figures as a part of a page. PNG, since notebook viewers often refuse SVG."""
    pictures = [
        (name, each.get_figwidth(), base64.b64encode(png(each)).decode()) for name, each in figures.items()
    ]
    return _templates().get_template("notebook.html").render(summary=summary, figures=pictures)


def write_report(path: files.PathLike, template: str, title: str, **values: object) -> None:
    """Fill a template from hockey/lab/templates. Every value is escaped, except what `image` returns."""
    page = _templates().get_template(template).render(title=title, **values)
    files.write(path, page.encode(errors="backslashreplace"))  # a file's name may be in another encoding
