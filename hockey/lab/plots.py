"""What the studies' figures have in common."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from hockey.lab.intervals import Estimate
from hockey.lab.report import plain

GRAY, PALE = "#8793a1", "#e8edf2"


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
