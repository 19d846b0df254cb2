"""The paper's evaluation: crisp against fuzzy offsets (Figures 6-8), and its three predictors (Table 3)."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey import fuzzy, predict
from hockey.defense import Defense, Recipe, Settings, load, offsets
from hockey.defense.inputs import PAPERS, known_to
from hockey.defense.recipe import DefenseLike
from hockey.errors import InputError
from hockey.game.drill import Drill
from hockey.lab.result import Figures, Result, Row
from hockey.lab.study_report import ResultTable
from hockey.offense.scripted.play import Attacker, Play, Step
from hockey.sim import Skater, Skill
from hockey.sim.figures import DT
from hockey.sim.guard import guarded
from hockey.sim.zones import scaled_distance, zone_at

FIGURES = {6: ("no heat", 0.0), 7: ("medium heat in zone 1", 0.5), 8: ("high heat in zone 1", 1.0)}
CONTROLS = ("crisp", "fuzzy")
PREDICTORS = ("frequency", "ngram", "combined")
# The paper prints the second one S short, and describes the sixth as 6 P and 4 S, which only the seventh is.
HISTORIES = (
    "SSSSSSSSSS", "SSSSSSSPPP", "SPSPSPSPSP", "SSPSSPSSPS", "PSSSPSPSPS", "PPSPSPSPSS", "PPSPSPPPSS", "SSSSSSSSSP",
)  # fmt: skip
_APPROACH = Play(
    (Attacker("carrier", (8, 36), True, (Step(skate=(83, 2.5), speed=0.7), Step(shoot=0))),), defenders=()
)
# A defense measures nothing without a defender; this one is not on the ice.
_ONLOOKER = Skater(1, 0, 75.0, 0.0)


class OffsetCurve(Struct):
    offsets: list[float]
    range: float
    distinct_values: int  # to a thousandth, which is a fifth of an inch of gap
    largest_jump: float  # from one tick to the next...
    largest_jump_within_zone: float  # ...and leaving out the ticks at which the heat changes with the zone


class Approach(Struct):
    """A carrier skates at the net through zone 1."""

    figure: int
    title: str
    seconds: list[float]
    zones: list[int]
    distances: list[float]
    crisp: OffsetCurve
    fuzzy: OffsetCurve
    others: dict[str, list[float]]  # the rules' inputs besides distance and heat


class Comparison(Struct):
    approaches: list[Approach]
    predictions: list[dict[str, str | None]]


class Plotted(NamedTuple):
    """A defense's offset, as the figures need it."""

    name: str
    settings: Settings
    inputs: tuple[str, ...]  # the known names of its rules' inputs

    @staticmethod
    def of(recipe: Recipe) -> "Plotted":
        built = recipe.adjustable()
        inputs = offsets.fed(offsets.rules_of(built.settings), known_to(built))
        return Plotted(recipe.name, built.settings, inputs)

    @property
    def system(self) -> fuzzy.System:
        return offsets.rules_of(self.settings)

    @property
    def has_rules(self) -> bool:
        return isinstance(self.settings.offset, str)

    def control(self, engine: str) -> offsets.Offset:
        return offsets.build(replace(self.settings, offset=engine))


def compare(defense: DefenseLike = "fuzzy", original: DefenseLike | None = None) -> Result:
    """Crisp against fuzzy offsets for the rules of a defense, or for rules alone; a row for each tick of each figure.

    Its gap is plotted beside the `original`'s: by default what it was tuned from, or else the built-in one of its kind.
    """
    recipe = _load(defense)
    ours, before = Plotted.of(recipe), _original(recipe, original)
    found = Comparison(
        _approaches(recipe, ours) if ours.has_rules else [], list(map(_predictions, HISTORIES))
    )
    changes = _changes(before, ours)
    if not found.approaches and not changes.rows:
        raise InputError(f"{recipe.name}: has a fixed offset, so it holds no rules to compare")
    rows = [row for each in found.approaches for row in _rows(each)]
    summary = [table for table in (changes, *_tables(found)) if table.rows]
    return Result(rows, found, summary, partial(_pictures, found, ours, before))


def beside_original(recipe: Recipe) -> Figures:
    from hockey.lab import comparison_plots

    return comparison_plots.beside(Plotted.of(recipe), _original(recipe, None))


def _pictures(found: Comparison, ours: Plotted, before: Plotted) -> Figures:
    from hockey.lab import comparison_plots

    if _changes(before, ours).rows:
        yield from comparison_plots.beside(ours, before)
    if ours.has_rules:
        yield from comparison_plots.pictures(found, ours)


def _load(given: DefenseLike) -> Recipe:
    is_table = isinstance(given, str) and given.lower() in offsets.TABLES
    return load("fuzzy", str(given)) if is_table else load(given)


def _original(recipe: Recipe, given: DefenseLike | None) -> Plotted:
    if given is not None:
        return Plotted.of(_load(given))
    if recipe.tuned_from:
        return Plotted.of(recipe.with_settings(recipe.tuned_from))._replace(name="before tuning")
    ours = Plotted.of(recipe)
    return Plotted.of(load("elite" if ours.settings.recall else "fuzzy" if ours.has_rules else "static"))


def _changes(before: Plotted, ours: Plotted) -> ResultTable:
    old, new = _by_key(before), _by_key(ours)
    rows = [
        [key, str(old.get(key, "-")), str(new.get(key, "-"))]
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    if ours.has_rules and before.system.to_dict() != ours.system.to_dict():
        rows.append(["rules or sets", "", "differ"])
    return ResultTable("What differs from the original", ["Setting", before.name, ours.name], rows)


def _by_key(plotted: Plotted) -> dict[str, object]:
    """The settings but for the rules, under names such as `gap.least`."""
    found: dict[str, object] = {}
    for key, value in to_builtins(replace(plotted.settings, rules="")).items():
        if isinstance(value, dict):
            found |= {f"{key}.{name}": each for name, each in value.items()}
        elif value is not None:
            found[key] = value
    return found


def _approaches(recipe: Recipe, ours: Plotted) -> list[Approach]:
    """The carrier skates once. Only the heat differs from figure to figure."""
    loop, defense = Drill(Defense()).begin(_APPROACH), recipe.adjustable()
    watcher = guarded(defense)
    watcher.start(_ONLOOKER.team, Random(0), Skill())
    zones, distances, measured = [], [], []
    while (state := loop.state).puck.carrier is not None:
        carrier = state.teams[0][0]
        zones.append(zone_at(carrier.x, carrier.y))
        distances.append(scaled_distance(carrier.x, carrier.y))
        defense.holds_until = 0
        late = loop.view(_ONLOOKER.team)
        watcher.act(
            replace(late, us=(_ONLOOKER,), them=(carrier,), puck=state.puck, delay=0.0, puck_delay=0.0)
        )
        measured.append(defense.decision().inputs)
        loop.step()
    columns = dict(zip(ours.inputs, map(list, zip(*measured, strict=True)), strict=True))
    others = {name: values for name, values in columns.items() if name not in PAPERS}
    seconds = [tick * DT for tick in range(len(zones))]
    approaches = []
    for figure, (title, heat) in FIGURES.items():
        heated = columns | {"heat": [heat * (zone == 1) for zone in zones]}
        given = [heated[name] for name in ours.inputs]
        crisp, smooth = (_curve(list(map(ours.control(engine), *given)), zones) for engine in CONTROLS)
        approaches.append(Approach(figure, title, seconds, zones, distances, crisp, smooth, others))
    return approaches


def _rows(approach: Approach) -> list[Row]:
    columns: dict[str, Sequence[float]] = {
        "seconds": approach.seconds,
        "zone": approach.zones,
        "distance": approach.distances,
    }
    columns |= approach.others | {"crisp": approach.crisp.offsets, "fuzzy": approach.fuzzy.offsets}
    ticks = zip(*columns.values(), strict=True)
    return [{"figure": approach.figure, **dict(zip(columns, values, strict=True))} for values in ticks]


def _tables(found: Comparison) -> tuple[ResultTable, ResultTable]:
    variation = [
        [
            f"{each.figure}: {each.title}",
            name,
            f"{curve.range:.3f}",
            str(curve.distinct_values),
            f"{curve.largest_jump:.3f}",
            f"{curve.largest_jump_within_zone:.3f}",
        ]
        for each in found.approaches
        for name, curve in zip(CONTROLS, (each.crisp, each.fuzzy), strict=True)
    ]
    return (
        ResultTable(
            "How much the offset varies as a carrier skates at the net",
            ["Figure", "Control", "Range", "Distinct values", "Largest jump", "Within a zone"],
            variation,
        ),
        ResultTable(
            "Table 3: the next action, shot (S) or pass (P)",
            ["History", "Frequency", "3-gram", "Combined"],
            [[cell or "none" for cell in row.values()] for row in found.predictions],
        ),
    )


def _curve(values: list[float], zones: list[int]) -> OffsetCurve:
    jumps = [(abs(b - a), z == w) for (a, z), (b, w) in pairwise(zip(values, zones, strict=True))]
    within = max(jump for jump, same_zone in jumps if same_zone)
    return OffsetCurve(
        values, max(values) - min(values), len({round(v, 3) for v in values}), max(jumps)[0], within
    )


def _predictions(history: str) -> dict[str, str | None]:
    row: dict[str, str | None] = {"history": history}
    for name in PREDICTORS:
        predictor = predict.create(name, "SP")
        for action in history:
            predictor.learn(action)
        row[name] = predictor.predict()
    return row
