"""A tournament from Python: the study of that name, with a row for each defense against each attacker."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from hockey.defense.recipe import DefenseLike
from hockey.game.players import AttackerLike
from hockey.lab import studies
from hockey.lab.result import Result, flat
from hockey.lab.study_report import ResultTable

_COLUMNS = ("defense", "attacker", "goals", "difference", "all_attacks", "coverage", "accuracy")
_FEW_RUNS = 5  # with fewer, runs that happen to agree give an interval of no width


def tournament(
    defenses: DefenseLike | Iterable[DefenseLike] | Mapping[str, DefenseLike] | None = None,
    attackers: AttackerLike | Iterable[AttackerLike] | Mapping[str, AttackerLike] | None = None,
    *,
    ablations: bool = False,
    **options: Any,
) -> Result:
    """Play each defense against each attacker on paired seeds. The first defense is the baseline; a dict names them.

    The `options` are those of `hockey lab`: runs, attacks, seed, workers, scheduler, progress, and a folder `out`
    for the report.
    """
    report = studies.run("tournament", defenses, attackers, ablations=ablations, **options)
    results = report.results
    rows = [flat(cell, *_COLUMNS) for cell in (*results.cells, *results.parts, *results.wiped)]
    parts = [(heading, part) for heading, parts in report.page.items() for part in parts]
    figures = [
        (heading.lower().replace(" ", "-"), part) for heading, part in parts if isinstance(part, Figure)
    ]
    caution = f" With only {results.runs} runs the intervals are unreliable." * (results.runs < _FEW_RUNS)
    summary = [f"{report.size}, seed {results.seed}.{caution}"]
    return Result(
        rows,
        results,
        [*summary, *(part for _, part in parts if isinstance(part, ResultTable))],
        partial(list, figures),
    )
