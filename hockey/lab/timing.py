"""Time each component, as in Table 4 of King and Edwards (2015), and the whole tick against bare physics."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter_ns
from typing import Any

from msgspec import Struct

import hockey
from hockey import fuzzy, predict
from hockey.defense import Defense, Recipe, Settings, offsets
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.session.stopwatch import clocked
from hockey.sim.baseline import bare_loop

ROUNDS = 9  # the bare loop and the drills take turns, so that a busy machine slows them alike


class Timing(Struct):
    name: str
    median_us: float
    p99_us: float
    lines: int | None = None  # of code, in the modules that hold it
    paper_us: float | None = None  # the faster end, where the paper gives a range
    paper_lines: int | None = None


class Speed(Struct):
    """Mean cost of a tick, the setting up of each attack included."""

    name: str
    tick_us: float
    ticks_per_second: int
    times_bare: float


class Timings(Struct):
    components: list[Timing]
    ticks: list[Speed]


def measure(
    samples: int, recipes: Sequence[Recipe], seed: int = 0, progress: Callable[[range], Iterable[int]] = iter
) -> Timings:
    rng = Random(seed)
    points = [(rng.random(), rng.random()) for _ in range(samples)]
    actions = [(rng.choice("SP"),) for _ in range(samples)]
    system = offsets.load_rules("final")
    engine = _lines("fuzzy/inference", "fuzzy/code", "fuzzy/engine", "fuzzy/output", "fuzzy/envelope")
    counting = _lines("predict/counting")
    tree = _lines("adapt/tree", "defense/tactics", "defense/reading", "defense/adaptive")
    static = Defense(Settings(offset=0.5, predictor="none"))
    components = [
        _timing("decision tree, both defenders", _in_drill(static, "decide", samples, seed), tree, 20, 281),
        _timing("crisp offset", _each(fuzzy.crisp(system), points), engine, 10, 99),
        _timing("fuzzy offset", _each(system, points), engine, 10, 438),
        _timing("fuzzy offset by scikit-fuzzy", _each(fuzzy.skfuzzy_engine(system), points[:100])),
        _timing("frequency", _each(_round("frequency"), actions), counting, 10, 4),
        _timing("3-gram", _each(_round("ngram"), actions), counting, 30, 85),
        _timing("combined", _each(_round("combined"), actions), counting, 30, 89),
        _timing("physics", _in_drill(Defense(), "world", samples, seed)),
        _timing("whole tick", _in_drill(Defense(), "tick", samples, seed)),
    ]
    return Timings(components, _speeds(samples, recipes, seed, progress))


def _speeds(
    ticks: int, recipes: Sequence[Recipe], seed: int, progress: Callable[[range], Iterable[int]]
) -> list[Speed]:
    plays = list(scenarios.scripted().values())
    drills = {recipe.name: Drill(recipe.build(), seed) for recipe in recipes}
    costs: dict[str, list[float]] = {"bare pymunk, six bodies": [], **{name: [] for name in drills}}
    bare = costs["bare pymunk, six bodies"]
    for _ in progress(range(ROUNDS)):
        start = perf_counter_ns()
        bare_loop(6, ticks)
        bare.append((perf_counter_ns() - start) / ticks)
        for name, drill in drills.items():
            start, played = perf_counter_ns(), 0
            while played < ticks / 3:
                played += sum(drill.attack(play).ticks for play in plays)
            costs[name].append((perf_counter_ns() - start) / played)
    return [
        Speed(name, median(each) / 1000, round(1e9 / median(each)), median(each) / median(bare))
        for name, each in costs.items()
    ]


def _round(name: str) -> Callable[[str], None]:
    predictor = predict.create(name, "SP")

    def predict_and_learn(action: str) -> None:
        predictor.predict()
        predictor.learn(action)

    return predict_and_learn


def _each(function: Callable[..., Any], inputs: Iterable[tuple[Any, ...]]) -> list[int]:
    times: list[int] = []
    call = clocked(function, times)
    for args in inputs:
        call(*args)
    return times


def _in_drill(controller: Defense, part: str, samples: int, seed: int) -> list[int]:
    """The times of one part of a tick, in real attacks."""
    times: list[int] = []
    drill, plays = Drill(controller, seed), scenarios.scripted().values()
    if part == "decide":
        controller.decide = clocked(controller.decide, times)  # type: ignore[method-assign]
    while len(times) < samples:
        for play in plays:
            loop = drill.begin(play)
            if part != "decide":
                owner = loop.world if part == "world" else loop
                owner.step = clocked(owner.step, times)  # type: ignore[method-assign]
            drill.finish(loop)
    return times


def _timing(name: str, times: list[int], *to_compare: int) -> Timing:
    """`to_compare` are our lines, the paper's µs and the paper's lines."""
    return Timing(name, median(times) / 1000, quantiles(times, n=100)[-1] / 1000, *to_compare)


def _lines(*modules: str) -> int:
    """Lines that are neither blank nor a comment."""
    root = Path(hockey.__file__).parent
    text = "".join((root / f"{module}.py").read_text(encoding="utf-8") for module in modules)
    return sum(not line.strip().startswith("#") for line in text.splitlines() if line.strip())
