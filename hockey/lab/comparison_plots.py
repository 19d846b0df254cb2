"""The pictures that `hockey compare` writes."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from matplotlib.figure import Figure

from hockey import fuzzy
from hockey.defense import offsets
from hockey.lab.comparison import FIGURES, Approach, Comparison, controllers
from hockey.lab.report import COLORS, legend, plain
from hockey.sim.zones import LONGEST_SHOT

STYLES = {"crisp": (COLORS[1], "--"), "fuzzy": (COLORS[0], "-")}
_MOST_LABELS = 9  # sets of a variable; more names than this do not fit a legend or a table


def pictures(comparison: Comparison, system: fuzzy.System) -> Iterator[tuple[str, Figure]]:
    for approach in comparison.approaches:
        yield f"figure-{approach.figure}.png", _approach(approach, system.name)
    for name, offset in controllers(system).items():
        yield f"surface-{name}.png", _surface(f"{name.capitalize()} control: {system.name}", offset)
    yield "sets.png", _sets(system)
    tables = {name: offsets.load_rules(name) for name in offsets.TABLES}
    if system.to_dict() not in [table.to_dict() for table in tables.values()]:
        tables["own"] = system
    for name, table in tables.items():
        yield f"rules-{name}.png", _rules(table)


def _approach(approach: Approach, rules: str) -> Figure:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    time, heated = approach.seconds, FIGURES[approach.figure][1] > 0
    for index, (zone, ticks) in enumerate(groupby(range(len(time)), approach.zones.__getitem__)):
        first, *rest = ticks
        start, end = time[first], time[min([first, *rest][-1] + 1, len(time) - 1)]
        shade = "#fdebd9" if heated and zone == 1 else "#f1f3f5" if index % 2 else "white"
        axes.axvspan(start, end, color=shade, lw=0)
        axes.text((start + end) / 2, 1.04, f"zone {zone}" if zone else "neutral zone", ha="center", size=9)
    axes.plot(
        time,
        approach.distances,
        color="#888888",
        ls=":",
        label=f"distance to goal (1 is {LONGEST_SHOT:.0f} ft)",
    )
    for name, curve in (("crisp", approach.crisp), ("fuzzy", approach.fuzzy)):
        color, style = STYLES[name]
        dashes_on_top = 3 if name == "crisp" else 2
        axes.plot(
            time, curve.offsets, color=color, ls=style, lw=2, label=f"{name} offset", zorder=dashes_on_top
        )
    axes.set(
        xlim=(0, time[-1]),
        ylim=(0, 1.1),
        xlabel="Seconds, as the carrier skates at the net",
        ylabel="Offset (0 tight, 1 loose)",
    )
    axes.set_title(f"Figure {approach.figure}: {approach.title}", loc="left")
    axes.set_title(plain(rules), loc="right", size=10, color="#56616e")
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


def _sets(system: fuzzy.System) -> Figure:
    """Each variable's membership functions. A Sugeno output has none."""
    variables = system.inputs if system.definition.sugeno else system.inputs + system.outputs
    figure = Figure(figsize=(8, 2.1 * len(variables)), layout="constrained")
    for axes, variable in zip(figure.subplots(len(variables)), variables, strict=True):
        for index, each in enumerate(variable.sets.values()):
            x, y = zip(*each.points, strict=True)
            axes.plot(x, y, color=COLORS[index % len(COLORS)], ls=("-", "--", "-.")[index % 3])
        axes.set(xlim=(variable.low, variable.high), xlabel=plain(variable.name), ylabel="Membership")
        if not variable.sets:
            axes.text(0.5, 0.5, "This input has no sets", ha="center", transform=axes.transAxes)
        elif len(variable.sets) <= _MOST_LABELS:
            lines = dict(zip(variable.sets, axes.lines, strict=True))
            legend(axes, lines, loc="center left", bbox_to_anchor=(1, 0.5))
    figure.suptitle(plain(system.name))
    return figure


def _rules(system: fuzzy.System) -> Figure:
    """A table of which output set each pair of input sets leads to."""
    figure = Figure(figsize=(5.5, 4), layout="constrained")
    axes = figure.subplots()
    (distance, heat), output = system.inputs, system.outputs[0]
    crisp = fuzzy.crisp(system)
    (columns, across), (rows, up) = _headings(distance), _headings(heat)
    grid = (crisp(*np.meshgrid(across, up)) - output.low) / (output.high - output.low)
    axes.imshow(grid, cmap="viridis", vmin=0, vmax=1, origin="lower", aspect="auto")
    if max(grid.shape) <= _MOST_LABELS:
        for (row, column), value in np.ndenumerate(grid):
            label = _concluded(crisp, across[column], up[row])
            color, size = "white" if value < 0.7 else "black", min(13, 45 / max(grid.shape))
            axes.text(column, row, plain(label), ha="center", va="center", size=size, color=color)
        axes.set_xticks(range(len(columns)), map(plain, columns))
        axes.set_yticks(range(len(rows)), map(plain, rows))
    axes.set(xlabel=plain(distance.name), ylabel=plain(heat.name), title=plain(system.name))
    return figure


def _headings(variable: fuzzy.Variable) -> tuple[list[str], list[float]]:
    """An input's names and values in the table: its sets at their peaks or, with none, its ends and its middle."""
    if variable.sets:
        return list(variable.sets), [_peak(each, variable) for each in variable.sets.values()]
    values = [variable.low, (variable.low + variable.high) / 2, variable.high]
    return [f"{value:g}" for value in values], values


def _concluded(crisp: fuzzy.Engine, distance: float, heat: float) -> str:
    """The output sets of the rules that fire."""
    states = zip(crisp.rules, crisp.explain(distance, heat)["rules"], strict=True)
    clauses = (clause for rule, state in states if state["strength"] for clause in rule.conclusions)
    return "\n".join(dict.fromkeys("not " * each.negated + each.label for each in clauses)) or "no rule"


def _peak(fuzzy_set: fuzzy.FuzzySet, variable: fuzzy.Variable) -> float:
    """The middle of the set's top, within the range."""
    x = np.linspace(variable.low, variable.high, 1001)
    height = np.interp(x, *fuzzy_set.line)
    return float(np.median(x[height == height.max()]))
