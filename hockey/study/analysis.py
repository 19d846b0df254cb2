"""What a pool of sittings shows. The participant is the unit of every interval."""

from itertools import combinations
from typing import Any, NamedTuple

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


class Scale(NamedTuple):
    span: float  # the most by which two values can differ...
    step: float  # ...and the least

    @property
    def blur(self) -> float:
        """The variance of rounding to a step: even values that all agree are known no better than this."""
        return self.step**2 / 12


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
    goals, ratings = Scale(1, 1 / protocol.attacks), Scale(protocol.points - 1, 1)
    return [
        measure(name, protocol.names, grid, places, goals if name == GOALS else ratings)
        for name, grid in values.items()
    ]


def measure(name: str, defenses: list[str], values: Grid, places: Grid, scale: Scale) -> Measure:
    contrasts = []
    for first, second in combinations(range(len(defenses)), 2):
        # Practice adds to a difference by how much later the one came. Equal orders cancel that; dropouts spoil it.
        later = places[:, [second]] - places[:, [first]]
        difference = _adjusted_mean(values[:, second] - values[:, first], later, 2 * scale.blur, scale.span)
        contrasts.append(PairedDifference(defenses[second], defenses[first], difference))
    # In turn, each participant's slope over the places is owed in part to where each defense stood.
    centered = places - places.mean()
    squares = float((centered[0] ** 2).sum())
    slopes = (values * centered).sum(axis=1) / squares
    return Measure(
        name,
        dict(zip(defenses, values.mean(axis=0).tolist(), strict=True)),
        contrasts,
        [float(values[places == place].mean()) for place in range(1, len(defenses) + 1)],
        _adjusted_mean(slopes, centered, scale.blur / squares, scale.span),
    )


def _adjusted_mean(
    values: NDArray[Any], nuisances: Grid, least_variance: float, span: float
) -> Estimate | None:
    """The intercept of a least-squares fit: the mean of `values`, were each column of `nuisances` zero."""
    both = np.column_stack([np.ones(len(values)), values])
    fit, _, rank, _ = np.linalg.lstsq(nuisances, both, rcond=_NOTHING)
    weights, rest = (both - nuisances @ fit).T  # what the nuisances cannot account for
    freedom, information = len(values) - int(rank) - 1, float(weights @ weights)
    if freedom < 1 or information < _NOTHING:
        return None
    mean = round(float(weights @ rest) / information, _DIGITS) or 0.0  # never "-0.0"
    variance = max(float(((rest - mean * weights) ** 2).sum()) / freedom, least_variance)
    possible = min(max(mean, -span), span)  # with lopsided orders, the fit can reach past the scale
    found = intervals.around(possible, (variance / information) ** 0.5, freedom)
    return Estimate(possible, max(found.low, -span), min(found.high, span))
