"""Panels on the offset: crisp beside fuzzy over time, each step of the inference, and the control surface."""

from functools import lru_cache
from math import ceil

import numpy as np

from hockey import fuzzy
from hockey.defense import offsets
from hockey.fuzzy.engine import InputState, OutputState
from hockey.fuzzy.rules import Clause, parts
from hockey.sim.figures import TICK_RATE
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import theme, widgets
from hockey.view.render.moment import Moment
from hockey.view.render.theme import FAINT, MUTED, TEXT, fade, mix

WINDOW = 4 * TICK_RATE  # ticks across the plot
_SAMPLE = 4  # ticks
_CELLS = 24  # of the surface, each way
_HELD_STEPS = 20  # the other inputs of a slice are rounded to this many, so that it is seldom worked out anew
_RULES = 92  # canvas units of height, for the rules' strengths
_LEAST_PLOT = 38  # the same for a variable's heading and sets...
_LEAST_BAR = 23  # ...for its heading and a bar...
_ROW = 15  # ...and for its heading alone
_ENDS = {"distance": ("near the net", "far"), "heat": ("cold", "hot")}
_FIXED = "This defense keeps a fixed offset, so no rule is asked."
_RAMP = (0xFFE27AFF, 0x58B5A8FF, 0x24407CFF)  # tight to loose; lightness alone tells them apart
_crisp = lru_cache(maxsize=8)(fuzzy.crisp)


def _share(variable: fuzzy.Variable, value: float) -> float:
    return min(max((value - variable.low) / (variable.high - variable.low), 0.0), 1.0)


@lru_cache(maxsize=512)
def _both(rules: fuzzy.System, shares: tuple[float, ...]) -> tuple[float, float]:
    inputs, output = offsets.in_units(rules, *shares), rules.outputs[0]
    return _share(output, _crisp(rules)(*inputs)), _share(output, rules(*inputs))


def gap(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """What the crisp and the fuzzy controller make of the same inputs, whichever of them is on the ice."""
    if not moment.mind or not moment.mind.design.rules:
        canvas.paragraph("This defense shows no offset.", rect, 13)
        return
    plot = Rect(rect.x + 32, rect.y + 22, rect.w - 32, rect.h - 22)
    canvas.box(plot, theme.WELL, 5)
    canvas.text("loose", rect.x, plot.y + 8, 11, FAINT)
    canvas.text("tight", rect.x, plot.bottom - 8, 11, FAINT)
    plot = plot.inset(6, 6)
    canvas.line(plot.at(0, 0.5), plot.at(1, 0.5), 1, theme.EDGE)
    now, team = moment.frame.state.tick, moment.defenders
    first = max(now - WINDOW, 0)
    steps: list[Point] = []
    curve: list[Point] = []
    values = None
    for tick in (*range(first + -first % _SAMPLE, now, _SAMPLE), now):
        mind = moment.earlier(tick).minds[team]
        if mind and mind.decision and mind.design.rules:  # before a reload, they may have had other inputs
            values = _both(mind.design.rules, mind.decision.inputs)
            x, y = plot.at((tick - first) / WINDOW, values[0])
            if len(steps) > 1 and steps[-1][1] == steps[-2][1] == y:
                steps.pop()
            steps.append((x, y))
            curve.append(plot.at((tick - first) / WINDOW, values[1]))
    x = rect.x
    for index, (name, points, color, width) in enumerate(
        (("crisp", steps, theme.AMBER, 1.4), ("fuzzy", curve, theme.SKY, 2.6))
    ):
        canvas.path(points, width, color)
        if points:
            canvas.disc(*points[-1], width + 1.4, color)
        canvas.line((x + 1, rect.y + 8), (x + 11, rect.y + 8), width, color)
        canvas.text(
            f"{name} {values[index]:.2f}" if values else name, x + 16, rect.y + 8, 12, color, "Semibold"
        )
        x += 80
    if (decision := moment.decision) and (settings := moment.mind.design.settings):
        canvas.text(f"gap {decision.gap:.0f} ft", rect.right, rect.y + 8, 12, TEXT, align=1)
        if abs(decision.gap - settings.gap.feet(decision.offset)) > 0.5:  # by an answer, or a team's shape
            canvas.text("gap set by tactics", plot.x, plot.bottom - 4, 11, TEXT)


def _system(canvas: Canvas, rect: Rect, moment: Moment) -> tuple[fuzzy.Engine, tuple[float, ...]] | None:
    """The controller in force and its inputs, or a line on why there is none."""
    design = moment.mind.design if moment.mind else None
    if not design or not design.system:
        canvas.paragraph(_FIXED if design and design.settings else "This defense shows no offset.", rect, 13)
        return None
    far_and_cold = (1.0, *[0.0] * (len(design.system.inputs) - 1))
    return design.system, moment.decision.inputs if moment.decision else far_and_cold


def inference(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """Memberships, then rule strengths, then the clipped output and its centroid."""
    if not (found := _system(canvas, rect, moment)):
        return
    system, shares = found
    steps = system.explain(*offsets.in_units(system, *shares))
    part = max((rect.h - _RULES) / (len(shares) + 1), _LEAST_PLOT)
    above = Rect(rect.x, rect.y, rect.w, rect.h - _RULES - part)
    _inputs(canvas, above, system, steps["inputs"])
    strengths = [rule["strength"] for rule in steps["rules"]]
    table = Rect(rect.x, above.bottom + 2, rect.w, _RULES - 8)
    if cells := _grid(system):
        _rule_grid(canvas, table, system, cells, strengths)
    else:
        strongest = sorted(steps["rules"], key=lambda rule: -rule["strength"])[:5]
        for row, rule in enumerate(strongest):
            y, color = table.y + 9 + row * 16.5, TEXT if rule["strength"] else FAINT
            text = f"{rule['strength']:.2f}  {rule['rule']}"
            if measure(text, 11, "Regular") > table.w:
                text = f"{rule['strength']:.2f}  {_in_brief(system)[rule['rule']]}"
            canvas.text(text, table.x, y, 11, color, room=table.w)
    _output(canvas, Rect(rect.x, rect.bottom - part, rect.w, part), system, steps["outputs"][0])


def _sets(canvas: Canvas, rect: Rect, variable: fuzzy.Variable) -> Rect:
    """A variable's sets in outline, below a row for its heading. Returns the plot."""
    well = Rect(rect.x, rect.y + 16, rect.w, rect.h - 16)
    plot = well.inset(5, 4)

    def draw() -> None:
        canvas.box(well, theme.WELL, 5)
        for each in variable.sets.values():
            points = each.points[:: len(each.points) // 40 + 1] + each.points[-1:]
            canvas.path([plot.at(_share(variable, x), y) for x, y in points], 1.1, FAINT)

    canvas.keep(("sets", rect, variable.low, variable.high, *variable.sets.values()), draw)
    return plot


def _inputs(canvas: Canvas, rect: Rect, system: fuzzy.Engine, states: list[InputState]) -> None:
    """The more there are, the less of each: its sets, then a line of words, and at last its value, in columns."""
    columns = ceil(len(states) / max(int(rect.h / _ROW), 1))
    rows = ceil(len(states) / columns)
    width, height = rect.w / columns, rect.h / rows
    for index, (variable, state) in enumerate(zip(system.inputs, states, strict=True)):
        cell = Rect(rect.x + index // rows * width, rect.y + index % rows * height, width, height - 4)
        heading = f"{variable.name} {state['value']:.2f}"
        if columns > 1:
            canvas.text(heading, cell.x, cell.y + 7, 12, TEXT, "Semibold", room=cell.w - 4)
            continue
        held = [(name, degree) for name, degree in state["memberships"].items() if degree > 0.005]
        across = _share(variable, state["value"])
        if round(height) >= _LEAST_PLOT:
            plot = _sets(canvas, cell, variable)
            canvas.line(plot.at(across, 0), plot.at(across, 1), 1.5, theme.GOLD)
            for _, degree in held:
                canvas.disc(*plot.at(across, degree), 3, theme.GOLD)
        elif height >= _LEAST_BAR:
            canvas.box(Rect(cell.x, cell.y + 16, cell.w, 4), theme.WELL, 2)
            canvas.disc(cell.x + 3 + across * (cell.w - 6), cell.y + 18, 3, theme.GOLD)
        used = canvas.text(heading, cell.x, cell.y + 7, 12, TEXT, "Semibold", room=cell.w / 2)
        degrees = "  ".join(f"{name} {degree:.2f}" for name, degree in held)
        canvas.text(degrees, cell.right, cell.y + 7, 11.5, theme.GOLD, align=1, room=cell.w - round(used) - 6)


@lru_cache(maxsize=8)
def _grid(system: fuzzy.Engine) -> list[tuple[int, int, str]] | None:
    """Each rule's column, row and conclusion, if the rules make a small table like the paper's."""
    if len(system.inputs) != 2:
        return None
    across, down = system.inputs
    cells = []
    for rule in system.rules:
        clauses = [
            each for each in parts(rule.condition, "and") if isinstance(each, Clause) and not each.negated
        ]
        named = {each.variable: each.label for each in clauses}
        if len(named) != 2 or len(parts(rule.condition, "and")) != 2:
            return None
        column, row = list(across.sets).index(named[across.name]), list(down.sets).index(named[down.name])
        cells.append((column, row, rule.conclusions[0].label))
    small = len(across.sets) <= 3 and len(down.sets) <= 4
    return cells if small and len({cell[:2] for cell in cells}) == len(cells) else None


@lru_cache(maxsize=8)
def _in_brief(system: fuzzy.Engine) -> dict[str, str]:
    """Each rule with its conclusion first and few words, for where it is too long to show whole."""
    briefs = {}
    for rule in system.rules:
        condition = str(rule).removeprefix("if ").rpartition(" then ")[0]
        outcome = ", ".join("not " * each.negated + each.label for each in rule.conclusions)
        briefs[str(rule)] = f"{outcome}: {condition.replace(' is ', ' ').replace(' and ', ' & ')}"
    return briefs


def _rule_grid(
    canvas: Canvas,
    rect: Rect,
    system: fuzzy.Engine,
    cells: list[tuple[int, int, str]],
    strengths: list[float],
) -> None:
    across, down = system.inputs
    left, top = rect.x + 44, rect.y + 16
    w, h = (rect.right - left) / len(across.sets), (rect.bottom - top) / len(down.sets)
    canvas.text(down.name, rect.x, rect.y + 7, 11, FAINT, room=44)
    for column, name in enumerate(across.sets):
        canvas.text(name, left + (column + 0.5) * w, rect.y + 7, 11, MUTED, align=0.5, room=w)
    for row, name in enumerate(down.sets):
        canvas.text(name, rect.x, rect.bottom - (row + 0.5) * h, 11, MUTED, room=43)
    for (column, row, conclusion), strength in zip(cells, strengths, strict=True):
        cell = Rect(left + column * w, rect.bottom - (row + 1) * h, w, h).inset(1, 1)
        canvas.box(cell, theme.WELL, 3)
        if strength:
            canvas.box(cell, fade(theme.SKY, 0.12 + 0.5 * strength), 3)
            canvas.text(
                f"{strength:.2f}".lstrip("0")[:3], cell.right - 2, cell.center[1], 10.5, TEXT, "Semibold", 1
            )
        canvas.text(conclusion, cell.x + 2, cell.center[1], 10, TEXT if strength else FAINT, room=cell.w - 17)


def _output(canvas: Canvas, rect: Rect, system: fuzzy.Engine, state: OutputState) -> None:
    variable = system.outputs[0]
    plot = _sets(canvas, rect, variable)
    shape = state["shape"][:: len(state["shape"]) // 80 + 1]
    points = [plot.at(_share(variable, x), min(y, 1.0)) for x, y in shape]
    if system.definition.sugeno:
        for x, y in points:
            canvas.line((x, plot.bottom), (x, y), 3, theme.SKY)
    else:
        canvas.area(points, plot.bottom, fade(theme.SKY, 0.5))
        canvas.path(points, 1.3, theme.SKY)
    across = _share(variable, state["value"])
    canvas.line(plot.at(across, 0), plot.at(across, 1), 2, theme.GOLD)
    method = system.definition.defuzzifier.replace("_", " ") if state["fired"] else "no rule fired: default"
    canvas.text(variable.name, rect.x, rect.y + 7, 12, TEXT, "Semibold", room=rect.w / 3)
    canvas.text(f"{method} {state['value']:.2f}", rect.right, rect.y + 7, 11.5, theme.GOLD, align=1)


def surface(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """The offset over the first two inputs, with the present point on it. Any others are as they are now."""
    if not (found := _system(canvas, rect, moment)):
        return
    system, shares = found
    held = tuple(round(share * _HELD_STEPS) / _HELD_STEPS for share in shares[2:])
    top = _ROW if _has_caption(system) else 0
    plot = Rect(rect.x + 28, rect.y + 2 + top, rect.w - 68, rect.h - 18 - top)

    def draw() -> None:
        shades = _slice(system, held)
        w, h = plot.w / _CELLS, plot.h / len(shades)
        for row, line in enumerate(shades):
            for column, shade in enumerate(line):
                x, y = plot.x + column * w, plot.bottom - (row + 1) * h
                canvas.clip(Rect(x, y, w + 0.01, h + 0.01))  # its hard edges leave no seams between cells
                canvas.box(plot, shade, 5)
        canvas.clip()

    if held:
        draw()  # slices are too many to keep
    else:
        canvas.keep(("surface", rect, system), draw)
    canvas.keep(("surface's labels", rect, system), lambda: _label_surface(canvas, rect, plot, system))
    if moment.decision:
        across, up = (*shares, 0.5)[:2]
        x, y = plot.at(across, up)
        canvas.disc(x, y, 6, theme.INK)
        canvas.disc(x, y, 4.2, theme.WHITE)
        label = f"{moment.decision.offset:.2f}"
        y = min(max(y, plot.y + 10), plot.bottom - 10)
        widgets.pill(
            canvas, label, x + (-9 if across > 0.5 else 9), y, theme.INK, TEXT, 11, float(across > 0.5)
        )


@lru_cache(maxsize=256)
def _slice(system: fuzzy.Engine, held: tuple[float, ...]) -> list[list[int]]:
    """Each cell's color, by rows from the bottom. With one input there is one row."""
    centers = (np.arange(_CELLS) + 0.5) / _CELLS
    grid = np.meshgrid(*[centers] * (len(system.inputs) - len(held)))
    values = np.atleast_2d(system(*offsets.in_units(system, *grid, *held)))
    return [[_shade(_share(system.outputs[0], value)) for value in row] for row in values.tolist()]


def _label_surface(canvas: Canvas, rect: Rect, plot: Rect, system: fuzzy.Engine) -> None:
    for step in range(20):
        swatch = Rect(plot.right + 18, plot.y + 16 + step * (plot.h - 32) / 20, 8, plot.h / 18)
        canvas.box(swatch, _shade(1 - step / 19))
    canvas.text("loose", plot.right + 22, plot.y + 6, 11, MUTED, align=0.5)
    canvas.text("tight", plot.right + 22, plot.bottom - 4, 11, MUTED, align=0.5)
    across, *others = system.inputs
    left, right = _ENDS.get(across.name, (f"{across.low:g}", f"{across.high:g}"))
    canvas.text(left, plot.x, rect.bottom - 6, 11, MUTED)
    canvas.text(right, plot.right, rect.bottom - 6, 11, MUTED, align=1)
    if across.name not in _ENDS:
        canvas.text(across.name, plot.center[0], rect.bottom - 6, 11, MUTED, align=0.5, room=plot.w / 2)
    if not others:
        return
    up, *held = others
    low, high = _ENDS["heat"] if up.name == "heat" else (f"{up.low:g}", f"{up.high:g}")
    canvas.text(high, rect.x, plot.y + 6, 11, MUTED, room=27)
    canvas.text(low, rect.x, plot.bottom - 6, 11, MUTED, room=27)
    if _has_caption(system):
        now = held[0].name if len(held) == 1 else f"{len(held)} other inputs"
        caption = f"{up.name} upward" + f"; {now} as now" * bool(held)
        canvas.text(caption, rect.x, rect.y + 6, 11, MUTED, room=rect.w)


def _has_caption(system: fuzzy.Engine) -> bool:
    """The paper's "cold" and "hot" need no explaining."""
    return [each.name for each in system.inputs[1:]] not in ([], ["heat"])


def _shade(offset: float) -> int:
    return mix(*_RAMP[:2], 2 * offset) if offset < 0.5 else mix(*_RAMP[1:], 2 * offset - 1)
