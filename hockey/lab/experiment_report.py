"""Write a tournament's results: CSV of every run, JSON of the summary, and an HTML report."""

from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hockey import files, tables
from hockey.lab.comparison_plots import STYLES
from hockey.lab.experiment import OFFSETS, PREDICTORS, Cell, Played, Results
from hockey.lab.report import COLORS, image, plain, write_report
from hockey.lab.rink_plot import draw_rink
from hockey.offense.scripted.simulated import ATTACKERS
from hockey.sim.referees import OUTCOMES

# A built-in defense has one color in every plot, those of `hockey compare` included.
_BUILT_IN = {"static": COLORS[6], "elite": COLORS[2]} | {name: color for name, (color, _) in STYLES.items()}
_OTHERS = [*(color for color in COLORS if color not in _BUILT_IN.values()), "#000000", "#882255"]
_MARKERS = "osD^vP*"
_LINES = ("-", "--", "-.", ":")
_MAPPED = 1500  # shots to a map; more would only hide each other


def write(results: Results, played: Played, folder: Path) -> None:
    tables.write(
        folder / "lab.csv",
        ["defense", "attacker", "run", "attacks", "late_goals", *OUTCOMES, "actions", "guessed", "right"],
        (
            [
                *cell, number, len(run.outcomes), run.outcomes[results.skip :].count("goal"),
                *map(run.outcomes.count, OUTCOMES), run.actions, run.guessed, run.right,
            ]
            for cell, runs in played.items()
            for number, run in enumerate(runs, 1)
        ),
    )  # fmt: skip
    files.write(folder / "lab.json", msgspec.json.format(msgspec.json.encode(results)))
    rows = by_attacker(results)
    first = next(iter(rows))
    with files.replacing(folder / "learning-curve.png") as scratch:
        _curves({first: rows[first]}).savefig(scratch, dpi=130)
    write_report(
        folder / "lab.html",
        "lab.html",
        "Defenses against simulated attackers",
        results=results,
        rows=rows,
        first=first,
        habits={name: kind.__doc__ for name, kind in ATTACKERS.items()},
        offsets=OFFSETS,
        predictors=PREDICTORS,
        goals=image(_goals(rows), "Goals per attack with 95% intervals"),
        curves=image(_curves(rows), "Goals per attack by place in the run"),
        maps=image(_shot_maps(rows, played), "Where the shots came from"),
    )


def by_attacker(results: Results) -> dict[str, list[Cell]]:
    rows: dict[str, list[Cell]] = {}
    for cell in results.cells:
        rows.setdefault(cell.attacker, []).append(cell)
    return rows


def _style(index: int, cell: Cell) -> dict[str, Any]:
    """Hollow marks, so that equal results do not hide each other."""
    return {
        "color": _BUILT_IN.get(cell.defense) or _OTHERS[index % len(_OTHERS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "markerfacecolor": "none",
        "clip_on": False,
        "label": plain(cell.defense),
    }


def _as_rate(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e8edf2")


def _goals(rows: dict[str, list[Cell]]) -> Figure:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    axes = figure.subplots()
    columns = list(zip(*rows.values(), strict=True))
    for index, cells in enumerate(columns):
        mean, low, high = np.array([(c.goals.mean, c.goals.low, c.goals.high) for c in cells]).T
        x = np.arange(len(cells)) + 0.6 * ((index + 0.5) / len(columns) - 0.5)
        axes.errorbar(x, mean, (mean - low, high - mean), linestyle="", capsize=3, **_style(index, cells[0]))
    axes.set_xticks(range(len(rows)), map(plain, rows))
    axes.set(ylabel="Goals per attack", ylim=(0, None), xlim=(-0.5, len(rows) - 0.5))
    _as_rate(axes)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _curves(rows: dict[str, list[Cell]]) -> Figure:
    across = min(len(rows), 3)
    down = ceil(len(rows) / across)
    figure = Figure(figsize=(10, 3 * down) if across > 1 else (7.5, 3.8), layout="constrained")
    for place, (attacker, cells) in enumerate(rows.items(), 1):
        axes = figure.add_subplot(down, across, place)
        count = len(cells[0].curve)
        # Bins widen along the run: learning happens early, and single attacks are noisy.
        edges = sorted({0, 1, *np.linspace(min(3, count), count, 6).round().astype(int).tolist()})
        for index, cell in enumerate(cells):
            bins = list(pairwise(edges))
            x, y = [(a + b + 1) / 2 for a, b in bins], [np.mean(cell.curve[a:b]) for a, b in bins]
            axes.plot(x, y, markersize=5, linestyle=_LINES[index % len(_LINES)], **_style(index, cell))
        axes.set(
            title=plain(f"Attacker: {attacker}"), xlabel="Attack", ylabel="Goals per attack", ylim=(0, None)
        )
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        _as_rate(axes)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


def _shot_maps(rows: dict[str, list[Cell]], played: Played) -> Figure:
    names = [cell.defense for cell in next(iter(rows.values()))]
    down = ceil(len(names) / 4)
    figure = Figure(figsize=(11, 3.3 * down), layout="constrained")
    for place, name in enumerate(names, 1):
        axes = figure.add_subplot(down, min(len(names), 4), place)
        draw_rink(axes)
        shots = [shot for attacker in rows for run in played[name, attacker] for shot in run.shots]
        shown = shots[:: ceil(len(shots) / _MAPPED) or 1]
        for label, results, color, marker, size in (
            ("saved or missed", ("saved", "missed"), "#9aa5b1", ".", 8),
            ("blocked", ("blocked",), COLORS[0], "x", 8),
            ("goal", ("goal",), COLORS[1], "o", 14),
        ):
            spots = np.array([(shot.x, shot.y) for shot in shown if shot.result in results]).reshape(-1, 2)
            axes.scatter(
                spots[:, 0],
                spots[:, 1],
                s=size,
                c=color,
                marker=marker,
                lw=0.6,
                label=label,
                zorder=2,
                rasterized=True,
            )
        axes.set_title(plain(f"{name}: {len(shots):,} shots"))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure
