"""The pictures that `hockey compare` writes."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hockey import fuzzy
from hockey.defense import offsets
from hockey.lab.comparison import CONTROLS, FIGURES, Approach, Comparison, Plotted
from hockey.lab.report import COLORS, legend, plain
from hockey.sim.zones import LONGEST_SHOT

STYLES = {"crisp": (COLORS[1], "--"), "fuzzy": (COLORS[0], "-")}
_MOST_LABELS = 9  # sets of a variable; more names than this do not fit a legend or a table
_MIDDLE = 0.5  # where an input is held that a figure does not vary
_CUTS = (0.0, 0.5, 1.0)  # where an input is sliced
_FINE = np.linspace(0, 1, 101)
_OFFSET = "Offset (0 tight, 1 loose)"


def pictures(comparison: Comparison, ours: Plotted) -> Iterator[tuple[str, Figure]]:
    system = ours.system
    for approach in comparison.approaches:
        yield f"figure-{approach.figure}", _approach(approach, system.name)
    for engine in CONTROLS:
        title = plain(f"{engine.capitalize()} control: {system.name}")
        yield f"surface-{engine}", _surface(title, ours.control(engine), ours.inputs)
        if len(ours.inputs) > 2:
            yield f"slices-{engine}", _slices(title, ours.control(engine), ours.inputs)
    yield "sets", _sets(system)
    tables = {name: offsets.load_rules(name) for name in offsets.TABLES}
    if system.to_dict() not in [table.to_dict() for table in tables.values()]:
        tables["own"] = system
    for name, table in tables.items():
        yield f"rules-{name}", _rules(table)


def beside(ours: Plotted, original: Plotted) -> Iterator[tuple[str, Figure]]:
    """The two gaps, in feet since tuning moves their scale too; and the two systems' sets, if they are of one kind."""
    yield "beside-gap", _gaps(ours, original)
    new, old = ([list(each.sets) for each in _with_sets(side.system)] for side in (ours, original))
    if ours.has_rules and (new, ours.inputs) == (old, original.inputs):
        yield "beside-sets", _sets(ours.system, original.system, f"{ours.name}; pale: {original.name}")


def _at(offset: offsets.Offset, inputs: tuple[str, ...], varied: Mapping[str, Any]) -> Any:
    """The offsets for arrays of some inputs, with the others in the middle."""
    shape = np.broadcast_shapes(*map(np.shape, varied.values()))
    return np.broadcast_to(offset(*(varied.get(name, _MIDDLE) for name in inputs)), shape)


def _gaps(ours: Plotted, original: Plotted) -> Figure:
    """Along the first input, with a panel for each cut through each other one."""
    across, *others = dict.fromkeys(ours.inputs + original.inputs)
    rows = [[{name: cut} for cut in _CUTS] for name in others] or [[{}]]
    figure = Figure(figsize=(9, 1.1 + 2.3 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(rows[0]), sharex=True, sharey=True, squeeze=False)
    for axes, cut in zip(grid.flat, (cut for row in rows for cut in row), strict=True):
        for side, color, style in ((original, "#8793a1", "--"), (ours, COLORS[0], "-")):
            engine, gap = side.settings.offset, side.settings.gap
            offset = side.control("fuzzy") if engine == "skfuzzy" else offsets.build(side.settings)
            feet = gap.feet(_at(offset, side.inputs, {across: _FINE, **cut}))
            axes.plot(_FINE, feet, color=color, ls=style, lw=2)
        axes.set(xlabel=plain(across), ylabel="Gap, in feet", xlim=(0, 1), title=_cut_title(cut))
        axes.label_outer()
    axes.set_ylim(bottom=0)
    names = original.name, ours.name + " " * (ours.name == original.name)
    legend(figure, dict(zip(names, axes.lines, strict=True)), loc="outside upper center", ncols=2)
    _note_held(figure, len(others) > 1)
    return figure


def _cut_title(cut: Mapping[str, float]) -> str:
    return plain(", ".join(f"{name} = {value:g}" for name, value in cut.items()))


def _note_held(figure: Figure, any_held: bool) -> None:
    if any_held:
        figure.supxlabel("Inputs that a panel does not name are at their middle", size=9, color="#56616e")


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
    for index, (name, values) in enumerate(approach.others.items()):
        axes.plot(time, values, color=COLORS[2 + index % 4], ls=(":", "-.")[index // 4 % 2], lw=1, label=name)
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
        ylabel=_OFFSET,
    )
    axes.set_title(f"Figure {approach.figure}: {approach.title}", loc="left")
    axes.set_title(plain(rules), loc="right", size=10, color="#56616e")
    lines = {str(line.get_label()): line for line in axes.lines}
    if approach.others:  # their lines can be anywhere, so no corner is free
        legend(figure, lines, loc="outside lower center", ncols=4)
    else:
        legend(axes, lines, loc="lower left")
    return figure


def _surface(title: str, offset: offsets.Offset, inputs: tuple[str, ...]) -> Figure:
    """Over the first two inputs. Over a single one, it is a line."""
    figure = Figure(figsize=(7, 5.5))
    labels = [plain(name.capitalize()) for name in inputs]
    if len(inputs) == 1:
        line = figure.add_subplot(xlabel=labels[0], ylabel=_OFFSET, xlim=(0, 1), ylim=(0, 1), title=title)
        line.plot(_FINE, offset(_FINE), color=COLORS[0], lw=2)
        return figure
    axes = figure.add_subplot(projection="3d")
    x, y = np.meshgrid(*[np.linspace(0, 1, 48)] * 2)
    axes.plot_surface(x, y, _at(offset, inputs, {inputs[0]: x, inputs[1]: y}), cmap="viridis", vmin=0, vmax=1)
    axes.set(xlabel=labels[0], ylabel=labels[1], zlabel="Offset", zlim=(0, 1), title=title)
    axes.view_init(26, 132)
    _note_held(figure, len(inputs) > 2)
    return figure


def _slices(title: str, offset: offsets.Offset, inputs: tuple[str, ...]) -> Figure:
    """The surface from above, with a row of cuts through each further input."""
    across, up, *others = inputs
    figure = Figure(figsize=(9, 0.9 + 2.5 * len(others)), layout="constrained")
    grid = figure.subplots(len(others), len(_CUTS), sharex=True, sharey=True, squeeze=False)
    x, y = np.meshgrid(_FINE, _FINE)
    for axes, cut in zip(grid.flat, ({name: cut} for name in others for cut in _CUTS), strict=True):
        shades = _shade(axes, _at(offset, inputs, {across: x, up: y, **cut}), extent=(0, 1, 0, 1))
        axes.set(xlabel=plain(across), ylabel=plain(up), title=_cut_title(cut))
        axes.label_outer()
    figure.colorbar(shades, ax=grid, label=_OFFSET, aspect=20 * len(others))
    figure.suptitle(title)
    _note_held(figure, len(others) > 1)
    return figure


def _shade(axes: Axes, offset: Any, **options: Any) -> Any:
    return axes.imshow(offset, cmap="viridis", vmin=0, vmax=1, origin="lower", aspect="auto", **options)


def _with_sets(system: fuzzy.System) -> tuple[fuzzy.Variable, ...]:
    """A Sugeno output has formulas in their place."""
    return system.inputs if system.definition.sugeno else system.inputs + system.outputs


def _sets(system: fuzzy.System, original: fuzzy.System | None = None, title: str = "") -> Figure:
    """Each variable's membership functions, over the `original`'s."""
    variables = _with_sets(system)
    figure = Figure(figsize=(8, 0.3 + 2 * len(variables)), layout="constrained")
    column = figure.subplots(len(variables), squeeze=False)[:, 0]
    for place, (axes, variable) in enumerate(zip(column, variables, strict=True)):
        for index, each in enumerate(variable.sets.values()):
            x, y = zip(*each.points, strict=True)
            axes.plot(x, y, color=COLORS[index % len(COLORS)], ls=("-", "--", "-.")[index % 3])
        axes.set(xlim=(variable.low, variable.high), xlabel=plain(variable.name), ylabel="Membership")
        if not variable.sets:
            axes.text(0.5, 0.5, "This input has no sets", ha="center", transform=axes.transAxes)
        elif len(variable.sets) <= _MOST_LABELS:
            lines = dict(zip(variable.sets, axes.lines, strict=True))
            legend(axes, lines, loc="center left", bbox_to_anchor=(1, 0.5))
        if original:
            old = _with_sets(original)[place]
            for index, each in enumerate(old.sets.values()):
                xs, y = each.line
                same_scale = np.interp(xs, (old.low, old.high), (variable.low, variable.high))
                axes.plot(same_scale, y, color=COLORS[index % len(COLORS)], lw=4, alpha=0.2, zorder=1)
    figure.suptitle(plain(title or system.name))
    return figure


def _rules(system: fuzzy.System) -> Figure:
    """Which output set each pair of input sets leads to, with a table for each set of a third input."""
    layers: list[tuple[str, list[float]]] = [("", [])]
    if len(system.inputs) > 2:
        third, *rest = system.inputs[2:]
        middles = [each.low + _MIDDLE * (each.high - each.low) for each in rest]
        headings = list(zip(*_headings(third), strict=True))[:_MOST_LABELS]
        layers = [(f"{third.name} is {name}", [value, *middles]) for name, value in headings]
    across = min(len(layers), 3)
    down = -(-len(layers) // across)
    figure = Figure(figsize=(1.7 + 3.8 * across, 0.4 + 3.6 * down), layout="constrained")
    crisp = fuzzy.crisp(system)
    for place, (title, held) in enumerate(layers, 1):
        _rule_table(figure.add_subplot(down, across, place, title=plain(title)), crisp, held)
    figure.suptitle(plain(system.name))
    _note_held(figure, len(system.inputs) > 3)
    return figure


def _rule_table(axes: Axes, crisp: fuzzy.Engine, held: list[float]) -> None:
    variables, output = crisp.inputs[:2], crisp.outputs[0]
    names, values = zip(*map(_headings, variables), strict=True)
    places = [np.atleast_2d(each) for each in np.meshgrid(*values)]
    grid = (crisp(*places, *held) - output.low) / (output.high - output.low)
    _shade(axes, grid)
    axes.set_yticks([])
    for axis, variable, headings in zip((axes.xaxis, axes.yaxis), variables, names, strict=False):
        axis.set_label_text(plain(variable.name))
        if max(grid.shape) <= _MOST_LABELS:
            axis.set_ticks(range(len(headings)), [plain(each) for each in headings])
    if max(grid.shape) <= _MOST_LABELS:
        for (row, column), value in np.ndenumerate(grid):
            label = _concluded(crisp, *(float(each[row, column]) for each in places), *held)
            color, size = "white" if value < 0.7 else "black", min(13, 45 / max(grid.shape))
            axes.text(column, row, plain(label), ha="center", va="center", size=size, color=color)


def _headings(variable: fuzzy.Variable) -> tuple[list[str], list[float]]:
    """An input's names and values in the table: its sets at their peaks or, with none, its ends and its middle."""
    if variable.sets:
        return list(variable.sets), [_peak(each, variable) for each in variable.sets.values()]
    values = [variable.low, (variable.low + variable.high) / 2, variable.high]
    return [f"{value:g}" for value in values], values


def _concluded(crisp: fuzzy.Engine, *inputs: float) -> str:
    """The output sets of the rules that fire."""
    states = zip(crisp.rules, crisp.explain(*inputs)["rules"], strict=True)
    clauses = (clause for rule, state in states if state["strength"] for clause in rule.conclusions)
    return "\n".join(dict.fromkeys("not " * each.negated + each.label for each in clauses)) or "no rule"


def _peak(fuzzy_set: fuzzy.FuzzySet, variable: fuzzy.Variable) -> float:
    """The middle of the set's top, within the range."""
    x = np.linspace(variable.low, variable.high, 1001)
    height = np.interp(x, *fuzzy_set.line)
    return float(np.median(x[height == height.max()]))
