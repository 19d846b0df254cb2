"""Options that `lab`, `exploit` and `tune` share."""

from typing import Annotated

import typer

Attackers = Annotated[
    list[str] | None,
    typer.Option(
        "--attacker",
        metavar="A",
        help="A simulated person, such as regular-deke or skilled-baiter; a scripted repeat, cycle, switch, random, "
        "bandit or reader; a TOML file; or module:Class. "
        "Repeatable; default: skilled-repeater, skilled-opportunist and skilled-varied.",
    ),
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Processes to use; default: one per core.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")]
Rounds = Annotated[int, typer.Option(min=1, max=10_000, help="The effort of the search.")]
