"""Write the balance and playbook studies: CSV of every run, JSON of the summary, and an HTML report."""

from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from hockey import files, tables
from hockey.game.difficulty.balancing import EASIEST, HARDEST
from hockey.lab import balance, playbooks
from hockey.lab.report import COLORS, image, write_report

TOLERANCE = 0.05  # the band drawn around the target
_BINS = 6  # of the balance graph; single attacks are too noisy to draw


class Table(NamedTuple):
    """The same in the terminal and in the report."""

    title: str
    columns: list[str]
    rows: list[list[str]]


def write_balance(results: balance.Results, folder: Path) -> Table:
    methods: dict[str, list[balance.Cell]] = {}
    for cell in results.cells:
        methods.setdefault(cell.method, []).append(cell)
    table = Table(
        f"Goals per attack over attacks {results.skip + 1}-{results.attacks}, with 95% intervals; "
        f"the target is {results.target:.0%}",
        ["Player", *methods],
        [
            [cells[0].player, *(cell.goals.percent() for cell in cells)]
            for cells in zip(*methods.values(), strict=True)
        ],
    )
    for label, measure in (
        ("Worst gap, in points", lambda cells: 100 * max(abs(c.goals.mean - results.target) for c in cells)),
        ("A run's mean gap", lambda cells: 100 * fmean(c.miss for c in cells)),
        ("Mean step, in levels", lambda cells: fmean(c.step for c in cells)),
    ):
        table.rows.append([label, *(f"{measure(cells):.1f}" for cells in methods.values())])
    tables.write(
        folder / "balance.csv",
        ["method", "player", "run", "late_attacks", "late_goals"],
        (
            [cell.method, cell.player, number, results.attacks - results.skip, goals]
            for cell in results.cells
            for number, goals in enumerate(cell.runs, 1)
        ),
    )
    graph = _balance_graph(results, methods)
    with files.replacing(folder / "balance.png") as scratch:
        graph.savefig(scratch, dpi=110)
    write_study(folder, "balance", "Steering the difficulty", results, table, graph)
    return table


def _balance_graph(results: balance.Results, methods: dict[str, list[balance.Cell]]) -> Figure:
    figure = Figure(figsize=(max(2.2 * len(methods), 7), 5.4), layout="constrained")
    grid = figure.subplots(2, len(methods), sharex=True, sharey="row", squeeze=False, height_ratios=(3, 2))
    bins = list(pairwise(np.linspace(0, results.attacks, _BINS + 1).round().astype(int).tolist()))
    for (method, cells), rates, levels in zip(methods.items(), *grid, strict=True):
        rates.axhspan(results.target - TOLERANCE, results.target + TOLERANCE, color="#e8edf2")
        rates.axhline(results.target, color="#8793a1", linewidth=1)
        for cell, color, marker in zip(cells, COLORS, "osD^v*", strict=False):
            x, y = [(a + b + 1) / 2 for a, b in bins], [fmean(cell.curve[a:b]) for a, b in bins]
            rates.plot(x, y, color=color, marker=marker, markersize=4, label=cell.player)
            levels.plot(range(1, results.attacks + 1), cell.levels, color=color)
        rates.set_title(method)
        levels.set(xlabel="Attack", ylim=(EASIEST - 0.5, HARDEST / 2))
    grid[0, 0].set(ylabel="Goals per attack", ylim=(0, None))
    grid[0, 0].yaxis.set_major_formatter(PercentFormatter(1, 0))
    grid[1, 0].set_ylabel("Mean level")
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=6, frameon=False)
    return figure


def write_playbooks(results: playbooks.Results, folder: Path) -> Table:
    table = Table(
        f"Goals per attack against {results.defense}, with 95% intervals",
        ["Player", "Goals", "Less the teacher's", "Runs won", "First on its list"],
        [
            [
                _label(e),
                e.goals.percent(),
                *([e.difference.percent("+"), f"{e.runs_won:.0%}"] if n else ["", ""]),
                e.best,
            ]
            for n, e in enumerate(results.entries)
        ],
    )
    tables.write(
        folder / "playbook.csv",
        ["player", "run", "attacks", "goals"],
        (
            [_label(entry), number, results.attacks, goals]
            for entry in results.entries
            for number, goals in enumerate(entry.runs, 1)
        ),
    )
    figure = Figure(figsize=(8, 1 + 0.24 * len(results.entries)), layout="constrained")
    axes = figure.subplots()
    for row, entry in enumerate(results.entries):
        goals, color = entry.goals, {None: COLORS[6], True: COLORS[0], False: COLORS[1]}[entry.discount]
        axes.plot([goals.low, goals.mean, goals.high], [row] * 3, color=color, marker="o", markevery=[1])
    axes.axvline(results.entries[0].goals.mean, color="#8793a1", linewidth=1, zorder=0)
    axes.set_yticks(range(len(results.entries)), map(_label, results.entries))
    axes.set(xlabel="Goals per attack", xlim=(0, None), ylim=(len(results.entries), -1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    write_study(folder, "playbook", "Playbook attackers and their teacher", results, table, figure)
    return table


def _label(entry: playbooks.Entry) -> str:
    return entry.player + (", no discount" if entry.discount is False else "")


def write_study(folder: Path, study: str, title: str, results: object, table: Table, figure: Figure) -> None:
    files.write(folder / f"{study}.json", msgspec.json.format(msgspec.json.encode(results)))
    graph = image(figure, table.title)
    write_report(folder / f"{study}.html", f"{study}.html", title, results=results, table=table, graph=graph)
