"""What a pool of sittings shows. The participant is the unit of every interval."""

from itertools import combinations
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hockey.lab import intervals
from hockey.lab.intervals import Estimate
from hockey.study.sitting import Sitting

GOALS = "goals"
Grid = NDArray[np.float64]  # a row for each participant, and a column for each defense
_NOTHING = 1e-9  # of a sum of squares that is zero but for rounding
_DIGITS = 12  # past these, a mean holds only rounding


class PairedDifference(Struct, frozen=True):
    defense: str
    baseline: str
    difference: Estimate | None  # None if the participants are too few, or all met the two the same way round


class Measure(Struct, frozen=True):
    """A question's ratings, or the goals per attack."""

    name: str
    means: dict[str, float]  # by defense
    contrasts: list[PairedDifference]
    by_place: list[float]  # the mean against whichever defense came first, second and so on
    per_place: Estimate | None  # the order effect: the change from one place to the next


def grids(sittings: list[Sitting]) -> tuple[dict[str, Grid], Grid]:
    """Each measure's values, and the place in which each was taken."""
    protocol = sittings[0].protocol
    places = [[1 + each.order.index(name) for name in protocol.names] for each in sittings]
    blocks = [[each.blocks[place] for place in row] for each, row in zip(sittings, places, strict=True)]
    values = {
        question.name: np.array([[block.ratings[index] for block in row] for row in blocks], float)
        for index, question in enumerate(protocol.questions)
    }
    values[GOALS] = np.array([[block.goals / protocol.attacks for block in row] for row in blocks])
    return values, np.array(places, float)


def analyze(sittings: list[Sitting]) -> list[Measure]:
    protocol, (values, places) = sittings[0].protocol, grids(sittings)
    return [
        measure(name, protocol.names, grid, places, 1 if name == GOALS else protocol.points - 1)
        for name, grid in values.items()
    ]


def measure(name: str, defenses: list[str], values: Grid, places: Grid, span: float) -> Measure:
    """No two values can differ by more than `span`."""
    contrasts = []
    for first, second in combinations(range(len(defenses)), 2):
        # Practice adds to a difference by how much later the one came. Equal orders cancel that; dropouts spoil it.
        later = places[:, [second]] - places[:, [first]]
        difference = _adjusted_mean(values[:, second] - values[:, first], later, span)
        contrasts.append(PairedDifference(defenses[second], defenses[first], difference))
    # In turn, each participant's slope over the places is owed in part to where each defense stood.
    centered = places - places.mean()
    slopes = (values * centered).sum(axis=1) / (centered[0] ** 2).sum()
    return Measure(
        name,
        dict(zip(defenses, values.mean(axis=0).tolist(), strict=True)),
        contrasts,
        [float(values[places == place].mean()) for place in range(1, len(defenses) + 1)],
        _adjusted_mean(slopes, centered, span),
    )


def _adjusted_mean(values: NDArray[Any], nuisances: Grid, span: float) -> Estimate | None:
    """The intercept of a least-squares fit: the mean of `values`, were each column of `nuisances` zero."""
    both = np.column_stack([np.ones(len(values)), values])
    fit, _, rank, _ = np.linalg.lstsq(nuisances, both, rcond=_NOTHING)
    weights, rest = (both - nuisances @ fit).T  # what the nuisances cannot account for
    freedom, information = len(values) - int(rank) - 1, float(weights @ weights)
    if freedom < 1 or information < _NOTHING:
        return None
    mean = round(float(weights @ rest) / information, _DIGITS) or 0.0  # never "-0.0"
    variance = float(((rest - mean * weights) ** 2).sum()) / freedom
    found = intervals.around(mean, (variance / information) ** 0.5, freedom)
    return Estimate(*(min(max(each, -span), span) for each in (found.mean, found.low, found.high)))
