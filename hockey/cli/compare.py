"""`hockey compare`: crisp against fuzzy offsets, and the paper's predictors side by side."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli import options
from hockey.cli.output import RESULTS, Json, Out, print_result
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.lab import Result


def command(
    defense: options.Defense = "fuzzy",
    offset: Annotated[
        str | None,
        typer.Option(metavar="O", help="The rules to compare: final, initial, or a .toml or .fis file."),
    ] = None,
    original: Annotated[
        str | None,
        typer.Option(
            metavar="D", help="The defense to plot it beside.", show_default="what it was tuned from"
        ),
    ] = None,
    out: Out = RESULTS,
    json: Json = False,
) -> None:
    """Plot crisp against fuzzy offsets, and a tuned defense beside the original."""
    from hockey import defense as defenses
    from hockey import lab
    from hockey.defense.offsets import TABLES

    if (
        offset is not None
        and offset.lower() not in TABLES
        and Path(offset).suffix.lower() not in (".toml", ".fis")
    ):
        choices = listing(TABLES, "or")
        raise InputError(
            f'--offset: "{offset}" holds no rules to compare: choose {choices}, or a .toml or .fis file'
        )
    # With no other defense named, the file may hold whole settings, as `tune` writes them.
    result = lab.compare(
        offset if offset and defense == "fuzzy" else defenses.load(defense, offset), original
    )
    write_plots(result, out)
    print_result(result, json)


def write_plots(result: "Result", out: Path) -> None:
    result.save_figures(out)
    print(f"Wrote to {out}: {', '.join(f'{name}.png' for name in result.figures)}", file=sys.stderr)
