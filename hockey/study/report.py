"""The report on a pool of sittings: what it says, its figures and its tables."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from msgspec import Struct

from hockey import files, tables
from hockey.lab.intervals import Estimate
from hockey.lab.plots import GRAY, goals_upward, interval_rows
from hockey.lab.report import COLORS, plain
from hockey.lab.study_report import Page, Report, ResultTable, marked
from hockey.sim.figures import DT
from hockey.study import analysis
from hockey.study.analysis import GOALS, Measure
from hockey.study.orders import order_for, orders
from hockey.study.pooling import LeftOut, Pool
from hockey.study.protocol import COLUMNS, Protocol
from hockey.study.sitting import Sitting

_FEW = 8  # participants, below which a t interval of ratings is not to be trusted
_PANELS_ACROSS = 4
# A share of the distance between two defenses, either way: so that equal ratings do not hide each other.
_SPREAD = 0.12
_WHOLE_NUMBERS = (
    "Ratings are in points of the scale, and goals in percentage points of the attacks. Both are counted in whole "
    "numbers, so even where everyone agrees, an interval keeps the width that such rounding alone would give it."
)


class Results(Struct, frozen=True):
    name: str
    simulated: bool
    participants: int
    physics: int
    measures: list[Measure]
    orders: list[tuple[tuple[str, ...], int]]  # each with its number of participants
    cautions: list[str]
    left_out: list[LeftOut]


def stem_of(pool: Pool) -> str:
    """Of the report's files: a dry run never replaces a report on people."""
    return "simulated-study" if pool.sittings[0].simulated else "study"


def write(pool: Pool, folder: Path) -> Report:
    report = _report(pool)
    report.write(folder, stem_of(pool))
    files.write(folder / f"{stem_of(pool)}-attacks.csv", tables.encode(_attack_rows(pool.sittings)))
    return report


def _report(pool: Pool) -> Report:
    sittings, first = pool.sittings, pool.sittings[0]
    protocol, simulated, had = first.protocol, bool(first.simulated), Counter(each.order for each in sittings)
    counts = [(order, had[order]) for order in orders(protocol.names)]
    measures, cautions = analysis.analyze(sittings), list(_cautions(pool))
    results = Results(
        protocol.name, simulated, len(sittings), first.physics, measures, counts, cautions, pool.left_out
    )
    who = f"{len(sittings):,} {'simulated ' * simulated}participant{'s' * (len(sittings) > 1)}"
    differences = _differences(measures, f"Differences between defenses: {who}")
    page: Page = {
        "Differences": [differences, _WHOLE_NUMBERS, *_difference_figures(measures, simulated)],
        "Each defense": [_means(protocol, measures), _everyone(sittings), *_wording(protocol)],
        "Order effects": [_order_effects(measures), _orders(pool, counts)],
    }
    if pool.left_out:
        page["Files left out"] = [f"{each.file}: {each.reason}" for each in pool.left_out]
    size = f"{who}, with {protocol.attacks} attacks against each defense, on {protocol.difficulty} difficulty"
    title = f"Simulated dry run: {protocol.name}" if simulated else protocol.name
    return Report(title, size, results, differences, page, list(_block_rows(sittings)), template="blind.html")


def _cautions(pool: Pool) -> Iterator[str]:
    sittings = pool.sittings
    if sittings[0].simulated:
        yield "These participants are simulated, and their ratings are drawn by lot. This says nothing about people."
    if len(sittings) < _FEW:
        yield f"With fewer than {_FEW} participants the intervals are unreliable."
    uses = Counter(each.participant for each in sittings)
    if shared := [str(number) for number, times in uses.items() if times > 1]:
        yield (
            f"Numbers used in more than one sitting: {', '.join(shared)}. Each sitting counts as another participant; "
            "if somebody played twice, remove their second file."
        )
    met_a_defense = {each.participant for each in pool.unfinished if each.blocks[1].attacks}
    if twice := [str(number) for number in uses if number in met_a_defense]:
        yield (
            f"Numbers that also have an unfinished sitting: {', '.join(twice)}. Whoever began again on another "
            "machine had already practiced against a defense."
        )
    if interrupted := sum(each.interruptions > 0 for each in sittings):
        yield f"Sittings that were interrupted and resumed: {interrupted:,}. They count as the others do."


def _value(measure: Measure, value: float) -> str:
    return f"{value:.1%}" if measure.name == GOALS else f"{value:.2f}"


def _change(measure: Measure, change: Estimate | None) -> str:
    if change is None:
        return "too few, or all in one order"
    return marked(change, change.percent("+") if measure.name == GOALS else change.number("+", 2))


def _differences(measures: list[Measure], title: str) -> ResultTable:
    rows = [
        [measure.name, f"{each.defense} − {each.baseline}", _change(measure, each.difference)]
        for measure in measures
        for each in measure.contrasts
    ]
    return ResultTable(title, ["Measure", "Defenses", "Difference (95% interval)"], rows)


def _means(protocol: Protocol, measures: list[Measure]) -> ResultTable:
    rows = [[each.name, *(_value(each, mean) for mean in each.means.values())] for each in measures]
    return ResultTable("Plain means", ["Measure", *protocol.names], rows)


def _wording(protocol: Protocol) -> Iterator[str]:
    for each in protocol.questions:
        yield f'{each.name}: "{each.text}" From 1, {each.low}, to {protocol.points}, {each.high}.'
    yield f"{GOALS}: the share of attacks on which the participant scored."


def _order_effects(measures: list[Measure]) -> ResultTable:
    places = [f"Place {place}" for place, _ in enumerate(measures[0].by_place, 1)]
    rows = [
        [each.name, *(_value(each, mean) for mean in each.by_place), _change(each, each.per_place)]
        for each in measures
    ]
    columns = ["Measure", *places, "Corrected change per place (95% interval)"]
    return ResultTable("Practice and fatigue: means by place in the sitting", columns, rows)


def _orders(pool: Pool, counts: list[tuple[tuple[str, ...], int]]) -> ResultTable:
    """With a number past all that were used, to hand out where an order is short of people."""
    names = pool.sittings[0].protocol.names
    unused = max(each.participant for each in (*pool.sittings, *pool.unfinished)) + 1
    rows = [
        [" → ".join(order), f"{had:,}", str(next(n for n in count(unused) if order_for(n, names) == order))]
        for order, had in counts
    ]
    return ResultTable("Balance", ["Order", "Participants", "Next number with this order"], rows)


def _difference_figures(measures: list[Measure], simulated: bool) -> Iterator[Figure]:
    *ratings, goals = measures
    for group, unit in ((ratings, "points of the scale"), ([goals], "goals per attack")):
        rows = [
            (
                f"{measure.name}: {each.defense} − {each.baseline}",
                each.difference,
                COLORS[index % len(COLORS)],
            )
            for index, measure in enumerate(group)
            for each in measure.contrasts
            if each.difference
        ]
        if rows:
            figure, axes = interval_rows(rows, f"Difference in {unit}{' (simulated)' * simulated}")
            axes.axvline(0, color=GRAY, linewidth=1, zorder=0)
            if group[0].name == GOALS:
                axes.xaxis.set_major_formatter(PercentFormatter(1))
            yield figure


def _everyone(sittings: list[Sitting]) -> Figure:
    """A panel for each measure, with a thin line for each participant and a thick one for the mean."""
    protocol, values = sittings[0].protocol, analysis.grids(sittings)[0]
    across = min(len(values), _PANELS_ACROSS)
    down = -(-len(values) // across)
    figure = Figure(figsize=(max(2.7 * across, 5), 3.2 * down), layout="constrained")
    figure.suptitle(
        f"Each {'simulated ' * bool(sittings[0].simulated)}participant, and the mean", fontsize=11
    )
    spots = np.arange(len(protocol.names))
    spread = spots[:, None] + np.linspace(-_SPREAD, _SPREAD, len(sittings))
    for panel, (name, grid) in enumerate(values.items(), 1):
        axes = figure.add_subplot(down, across, panel)
        axes.plot(spread, grid.T, color=GRAY, alpha=0.4, linewidth=0.8)
        axes.plot(spots, grid.mean(axis=0), color=COLORS[0], marker="o", linewidth=2.5)
        axes.set_xticks(spots, list(map(plain, protocol.names)), rotation=30, ha="right")
        axes.set_title(plain(name))
        if name == GOALS:
            goals_upward(axes)
        else:
            axes.set_ylim(0.7, protocol.points + 0.3)
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
            axes.spines[["top", "right"]].set_visible(False)
    return figure


def _block_rows(sittings: list[Sitting]) -> Iterator[list[object]]:
    """A row for each participant and defense."""
    yield [*COLUMNS, *(each.name for each in sittings[0].protocol.questions)]
    for sitting in sittings:
        for place, block in enumerate(sitting.blocks[1:], 1):
            yield [
                *_who(sitting),
                sitting.interruptions,
                place,
                block.defense,
                len(block.attacks),
                block.goals,
                sum(each.shots for each in block.attacks),
                sum(each.passes for each in block.attacks),
                round(sum(each.ticks for each in block.attacks) * DT, 2),
                *block.ratings,
            ]


def _attack_rows(sittings: list[Sitting]) -> Iterator[list[object]]:
    """The warm-up is place 0."""
    yield [*COLUMNS[:3], "place", "defense", "attack", "outcome", "shots", "passes", "seconds"]
    for sitting in sittings:
        for place, block in enumerate(sitting.blocks):
            for number, attack in enumerate(block.attacks, 1):
                seconds = round(attack.ticks * DT, 2)
                yield [
                    *_who(sitting),
                    place,
                    block.defense or "warm-up",
                    number,
                    attack.call,
                    attack.shots,
                    attack.passes,
                    seconds,
                ]


def _who(sitting: Sitting) -> tuple[int, str, str]:
    """A bare token such as 1234e567 would be a number to a spreadsheet."""
    return sitting.participant, Path(sitting.file_name).stem, sitting.simulated or "no"
