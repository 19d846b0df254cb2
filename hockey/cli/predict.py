"""`hockey predict`: what each predictor says about a history, why, and how well it would have done."""

import math
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any, cast

import typer

from hockey.cli.output import Json, Seed, print_json, print_table, progress
from hockey.errors import InputError, listing

CHUNK = 2_000  # choices per step of the progress bar


class SplitOption(StrEnum):
    letters = "letters"
    words = "words"
    commas = "commas"
    lines = "lines"


def command(
    history: Annotated[
        str, typer.Argument(help="Choices such as SSPSSP or left,right,left; or a text, CSV or JSON file.")
    ],
    predictor: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Ask only this predictor; may be repeated.")
    ] = None,
    symbols: Annotated[
        str, typer.Option(help="All possible choices, such as RPS. Equal totals go to the first.")
    ] = "",
    lookback: Annotated[
        int | None, typer.Option(min=1, max=1_000, help="Choices that the n-grams look up.")
    ] = None,
    memory: Annotated[
        int | None,
        typer.Option(min=0, help="Events that ngram and combined keep; 0 for all. The paper keeps 10."),
    ] = None,
    split: Annotated[
        SplitOption | None,
        typer.Option(help="How to cut a list with no header into choices, if that is in doubt."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help='Column or JSON key of the choices, if not "choice".')
    ] = None,
    person: Annotated[
        str | None, typer.Option(help='Column of who chose, if not "person"; none for one person.')
    ] = None,
    before: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="Column known before its row's choice. Others are read from the previous row.",
        ),
    ] = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Show what each predictor expects next and why, and score it on the history."""
    from hockey.predict import NAMES, choices, create
    from hockey.predict.choice_words import Split, read_symbols
    from hockey.predict.scoring import Score, score

    if memory and memory <= (lookback or 2):
        raise InputError(f"--memory must be more than the window of {lookback or 2}, or 0 to keep everything")
    how = cast("Split | None", split)
    reading = choices.Reading(read_symbols(symbols), how, column, person, before or ())
    data = (choices.from_file if choices.is_file_name(history) else choices.from_text)(history, reading)
    options = {name: _options(name, lookback, memory) for name in predictor or NAMES}
    scores = dict.fromkeys(options, Score())
    steps = [(number, start) for number, own in enumerate(data.people) for start in range(0, len(own), CHUNK)]
    for number, start in progress(steps, "Scoring", len(steps)):
        if not start:
            live = {name: create(name, data.symbols, seed=seed + number, **options[name]) for name in options}
        for name, one in live.items():
            scores[name] += score(one, data.people[number][start : start + CHUNK])

    results: dict[str, dict[str, Any]] = {
        name: {"accuracy": total.accuracy, "coverage": total.coverage, "log_loss": total.log_loss}
        for name, total in scores.items()
    }
    if len(data.people) == 1:
        for name, one in live.items():
            results[name] |= asdict(one.explain(data.upcoming))
            results[name]["probabilities"] = one.probabilities(data.upcoming)
    summary = {
        "symbols": data.symbols,
        "people": len(data.people),
        "choices": sum(map(len, data.people)),
        "skipped": data.skipped,
        "column": data.column,
        "person": data.person,
        "context": {"same_row": data.same_row, "previous_row": data.previous_row},
        "predictors": results,
    }
    if json:
        print_json(summary)
    else:
        _show(summary)


def _options(name: str, window: int | None, memory: int | None) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if window and name in ("ngram", "combined", "hierarchical"):
        options["window"] = window
    if name in ("ngram", "combined") and (window or memory is not None):
        options["history"] = memory or None  # ten events suit only the paper's window
    return options


def _show(summary: dict[str, Any]) -> None:
    results, size = summary["predictors"], len(summary["symbols"])
    people = f" by {summary['people']:,} people" if summary["people"] > 1 else ""
    print(f"{summary['choices']:,} choices{people} among {listing(summary['symbols'])}.")
    if summary["skipped"]:
        print(f"Skipped {summary['skipped']:,} blank or missing.")
    if summary["column"]:
        who = f'people from "{summary["person"]}"' if summary["person"] else "all by one person"
        print(f'Choices from "{summary["column"]}", {who}.')
    for place, names in summary["context"].items():
        if names:
            print(f"Context from the {place.replace('_', ' ')}: {listing(names)}.")
    print()
    if not people:
        print("Next choice")
        width = max(len(result["prediction"] or "none") for result in results.values())
        for name, result in results.items():
            print(f"  {name:13} {result['prediction'] or 'none':{width}}  {result['sentence']}")
        print()
    rows = [
        [name, f"{result['accuracy']:.3f}", f"{result['coverage']:.3f}", f"{result['log_loss']:.3f}"]
        for name, result in results.items()
    ]
    rows.append(["(chance)", f"{1 / size:.3f}", "1.000", f"{math.log(size):.3f}"])
    print_table("Predicting before learning", ["Predictor", "Accuracy", "Coverage", "Log loss"], rows)
