"""What the studies' figures have in common."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hockey.lab.comparison_plots import STYLES
from hockey.lab.intervals import Estimate
from hockey.lab.report import COLORS, legend, plain

GRAY, PALE = "#8793a1", "#e8edf2"
# A built-in defense has one color in every plot, those of `hockey compare` included.
_BUILT_IN = {"static": COLORS[6], "elite": COLORS[2]} | {name: color for name, (color, _) in STYLES.items()}
_OTHERS = [*(color for color in COLORS if color not in _BUILT_IN.values()), "#000000", "#882255"]
_MARKERS = "osD^vP*"
_LINES = ("-", "--", "-.", ":")


def style(index: int, defense: str) -> dict[str, Any]:
    """Hollow marks, so that equal results do not hide each other."""
    return {
        "color": _BUILT_IN.get(defense) or _OTHERS[index % len(_OTHERS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "markerfacecolor": "none",
        "clip_on": False,
    }


def goals_upward(axes: Axes) -> None:
    """Call it last, since it fixes the scale."""
    axes.set(ylabel="Goals per attack", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=PALE)


def binned(curve: list[float], edges: Sequence[float]) -> tuple[list[float], list[float]]:
    """The middle attack of each bin, and the bin's mean: single attacks are too noisy to draw."""
    bins = list(pairwise(sorted({round(edge) for edge in edges})))
    return [(start + end + 1) / 2 for start, end in bins], [fmean(curve[start:end]) for start, end in bins]


def learning_curves(attackers: Mapping[str, Mapping[str, list[float]]]) -> Figure:
    """A panel for each attacker, with each defense's goals by the attack's place in the run."""
    across = min(len(attackers), 3)
    down = ceil(len(attackers) / across)
    figure = Figure(figsize=(10, 3 * down) if across > 1 else (7.5, 3.8), layout="constrained")
    for place, (attacker, curves) in enumerate(attackers.items(), 1):
        axes = figure.add_subplot(down, across, place)
        for index, (name, curve) in enumerate(curves.items()):
            edges = [0, 1, *np.linspace(3, len(curve), 6)]  # narrow at first, where learning happens
            x, y = binned(curve, edges)
            axes.plot(x, y, markersize=5, linestyle=_LINES[index % len(_LINES)], **style(index, name))
        axes.set(title=plain(f"Attacker: {attacker}"), xlabel="Attack")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        goals_upward(axes)
    legend(figure, dict(zip(curves, axes.lines, strict=True)), loc="outside right upper")
    return figure


def interval_rows(rows: list[tuple[str, Estimate, str]], label: str) -> tuple[Figure, Axes]:
    """A line for each name, estimate and color, from the top down."""
    figure = Figure(figsize=(8, 1.8 + 0.22 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for row, (_, found, color) in enumerate(rows):
        axes.plot([found.low, found.mean, found.high], [row] * 3, color=color, marker="o", markevery=[1])
    axes.set_yticks(range(len(rows)), [plain(name) for name, _, _ in rows])
    axes.set(xlabel=label, ylim=(len(rows) - 0.4, -0.6))
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
