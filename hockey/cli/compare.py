"""`hockey compare`: crisp against fuzzy offsets, and the paper's predictors side by side."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hockey.cli.output import RESULTS, Json, Out, print_json, print_table, progress
from hockey.errors import InputError, listing

if TYPE_CHECKING:
    from hockey.lab.comparison import Comparison


def command(
    offset: Annotated[
        str, typer.Option(metavar="O", help="The rules to compare: final, initial, or a .toml or .fis file.")
    ] = "final",
    out: Out = RESULTS,
    json: Json = False,
) -> None:
    """Plot crisp against fuzzy offsets; show the predictors side by side."""
    result = write_plots(offset, out)
    if json:
        return print_json(result)
    print_table(
        "How much the offset varies as a carrier skates at the net",
        ["Figure", "Control", "Range", "Distinct values", "Largest jump", "Within a zone"],
        (
            [
                f"{each.figure}: {each.title}",
                name,
                f"{curve.range:.3f}",
                curve.distinct_values,
                f"{curve.largest_jump:.3f}",
                f"{curve.largest_jump_within_zone:.3f}",
            ]
            for each in result.approaches
            for name, curve in (("crisp", each.crisp), ("fuzzy", each.fuzzy))
        ),
    )
    print_table(
        "Table 3: the next action, shot (S) or pass (P)",
        ["History", "Frequency", "3-gram", "Combined"],
        ([cell or "none" for cell in row.values()] for row in result.predictions),
    )


def write_plots(rules: str, out: Path) -> "Comparison":
    from hockey import defense
    from hockey.defense import offsets
    from hockey.lab import comparison, comparison_plots
    from hockey.lab.report import save_picture

    if rules.lower() not in offsets.TABLES and Path(rules).suffix.lower() not in (".toml", ".fis"):
        choices = listing(offsets.TABLES, "or")
        raise InputError(
            f'--offset: "{rules}" holds no rules to compare: choose {choices}, or a .toml or .fis file'
        )
    system = offsets.rules_of(defense.load("fuzzy", rules).settings or defense.Settings())
    result = comparison.compare(system)
    for name, figure in progress(list(comparison_plots.pictures(result, system)), "Drawing"):
        save_picture(figure, out / name)
    print(f"Wrote Figures 6-8, the control surfaces, the sets and the rule tables to {out}", file=sys.stderr)
    return result
