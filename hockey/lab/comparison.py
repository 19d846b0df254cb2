"""The paper's evaluation: crisp against fuzzy offsets (Figures 6-8), and its three predictors (Table 3)."""

from itertools import pairwise

from msgspec import Struct

from hockey import fuzzy, predict
from hockey.defense import Defense, Settings, offsets
from hockey.game.drill import Drill
from hockey.offense.scripted.play import Attacker, Play, Step
from hockey.sim.figures import DT
from hockey.sim.zones import scaled_distance, zone_at

FIGURES = {6: ("no heat", 0.0), 7: ("medium heat in zone 1", 0.5), 8: ("high heat in zone 1", 1.0)}
PREDICTORS = ("frequency", "ngram", "combined")
# The paper prints the second one S short, and describes the sixth as 6 P and 4 S, which only the seventh is.
HISTORIES = (
    "SSSSSSSSSS", "SSSSSSSPPP", "SPSPSPSPSP", "SSPSSPSSPS", "PSSSPSPSPS", "PPSPSPSPSS", "PPSPSPPPSS", "SSSSSSSSSP",
)  # fmt: skip
_APPROACH = Play(
    (Attacker("carrier", (8, 36), True, (Step(skate=(83, 2.5), speed=0.7), Step(shoot=0))),), defenders=()
)


class Curve(Struct):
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
    crisp: Curve
    fuzzy: Curve


class Comparison(Struct):
    approaches: list[Approach]
    predictions: list[dict[str, str | None]]


def controllers(system: fuzzy.System) -> dict[str, offsets.Offset]:
    return {name: offsets.build(Settings(offset=name, rules=system.to_dict())) for name in ("crisp", "fuzzy")}


def compare(system: fuzzy.System) -> Comparison:
    loop = Drill(Defense()).begin(_APPROACH)
    path = []
    while loop.state.puck.carrier is not None:
        path.append(loop.state.teams[0][0])
        loop.step()
    zones = [zone_at(each.x, each.y) for each in path]
    distances = [scaled_distance(each.x, each.y) for each in path]
    seconds = [tick * DT for tick in range(len(path))]
    approaches = []
    for figure, (title, heat) in FIGURES.items():
        crisp, smooth = (
            _curve([offset(d, heat * (zone == 1)) for d, zone in zip(distances, zones, strict=True)], zones)
            for offset in controllers(system).values()
        )
        approaches.append(Approach(figure, title, seconds, zones, distances, crisp, smooth))
    return Comparison(approaches, [_predictions(history) for history in HISTORIES])


def _curve(values: list[float], zones: list[int]) -> Curve:
    jumps = [(abs(b - a), z == w) for (a, z), (b, w) in pairwise(zip(values, zones, strict=True))]
    within = max(jump for jump, same_zone in jumps if same_zone)
    return Curve(values, max(values) - min(values), len({round(v, 3) for v in values}), max(jumps)[0], within)


def _predictions(history: str) -> dict[str, str | None]:
    row: dict[str, str | None] = {"history": history}
    for name in PREDICTORS:
        predictor = predict.create(name, "SP")
        for action in history:
            predictor.learn(action)
        row[name] = predictor.predict()
    return row
