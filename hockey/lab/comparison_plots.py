"""The pictures that `hockey compare` writes."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from matplotlib.figure import Figure

from hockey import fuzzy
from hockey.defense import offsets
from hockey.lab.comparison import Approach, Comparison, controllers
from hockey.lab.report import COLORS, plain

_STYLES = {"crisp": (COLORS[1], "--"), "fuzzy": (COLORS[0], "-")}


def pictures(comparison: Comparison, system: fuzzy.System) -> Iterator[tuple[str, Figure]]:
    for approach in comparison.approaches:
        yield f"figure-{approach.figure}.png", _approach(approach)
    for name, offset in controllers(system).items():
        yield f"surface-{name}.png", _surface(f"{name.capitalize()} control: {system.name}", offset)
    for name in offsets.TABLES:
        yield f"rules-{name}.png", _rules(offsets.load_rules(name))


def _approach(approach: Approach) -> Figure:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    time = approach.seconds
    for index, (zone, ticks) in enumerate(groupby(range(len(time)), approach.zones.__getitem__)):
        first, *rest = ticks
        start, end = time[first], time[min([first, *rest][-1] + 1, len(time) - 1)]
        axes.axvspan(start, end, color="#fdebd9" if zone == 1 else "#f1f3f5" if index % 2 else "white", lw=0)
        axes.text((start + end) / 2, 1.04, f"zone {zone}" if zone else "neutral zone", ha="center", size=9)
    axes.plot(time, approach.distances, color="#888888", ls=":", label="distance to goal")
    for name, curve in (("crisp", approach.crisp), ("fuzzy", approach.fuzzy)):
        color, style = _STYLES[name]
        axes.plot(time, curve.offsets, color=color, ls=style, lw=2, label=f"{name} offset")
    axes.set(
        xlim=(0, time[-1]), ylim=(0, 1.1), xlabel="Seconds, as the carrier skates at the net", ylabel="0 to 1"
    )
    axes.set_title(f"Figure {approach.figure}: {approach.title}")
    axes.legend(loc="lower left")
    return figure


def _surface(title: str, offset: offsets.Offset) -> Figure:
    figure = Figure(figsize=(7, 5.5))
    axes = figure.add_subplot(projection="3d")
    distance, heat = np.meshgrid(*[np.linspace(0, 1, 48)] * 2)
    axes.plot_surface(distance, heat, np.vectorize(offset)(distance, heat), cmap="viridis", vmin=0, vmax=1)
    axes.set(xlabel="Distance", ylabel="Heat", zlabel="Offset", zlim=(0, 1), title=plain(title))
    axes.view_init(26, 132)
    return figure


def _rules(system: fuzzy.System) -> Figure:
    """A table of which output set each pair of input sets leads to."""
    figure = Figure(figsize=(5.5, 4), layout="constrained")
    axes = figure.subplots()
    (distance, heat), labels = system.inputs, list(system.outputs[0].sets)
    crisp = fuzzy.crisp(system)
    grid = np.array([[crisp(_peak(d), _peak(h)) for d in distance.sets.values()] for h in heat.sets.values()])
    axes.imshow(grid, cmap="viridis", vmin=0, vmax=1, origin="lower", aspect="auto")
    for (row, column), value in np.ndenumerate(grid):
        label = max(labels, key=lambda name: system.outputs[0].sets[name](value))
        axes.text(
            column, row, label, ha="center", va="center", size=13, color="white" if value < 0.7 else "black"
        )
    axes.set_xticks(range(len(distance.sets)), distance.sets)
    axes.set_yticks(range(len(heat.sets)), heat.sets)
    axes.set(xlabel="Distance", ylabel="Heat", title=system.name)
    return figure


def _peak(fuzzy_set: fuzzy.FuzzySet) -> float:
    return max(fuzzy_set.points, key=lambda point: point[1])[0]
