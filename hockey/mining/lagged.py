"""Lagged rules (Chiu 2007): "if A is a now, then B is b after t rows", weighted by the weight of evidence.

>>> rows = [{"weather": weather, "ground": ground} for weather, ground in zip("rrsrsss" * 9, "dwwdwdd" * 9)]
>>> rules = lagged_rules([rows], lags=1)
>>> predict_row(rules, [{"weather": "r", "ground": "d"}])["ground"]
'w'
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import log

import numpy as np
from numpy.typing import NDArray

from hockey.errors import InputError
from hockey.mining.significance import adjusted, check_rate, surprise

Row = Mapping[str, Hashable]  # a value that is None or absent is unknown
MAX_VALUES = 100  # of one attribute; more means measurements, which have to be put in bins first


@dataclass(frozen=True, slots=True)
class Dependence:
    """A chi-square test of one attribute against another, `lag` rows later."""

    cause: str
    effect: str
    lag: int
    cause_values: list[Hashable]
    effect_values: list[Hashable]
    table: NDArray[np.int_]  # a row for each value of the cause, a column for each of the effect
    chi_square: float
    freedom: int
    p: float


@dataclass(frozen=True, slots=True)
class Rule:
    cause: str
    value: Hashable
    lag: int
    effect: str
    outcome: Hashable
    weight: float  # log P(value | outcome) / P(value | another outcome); negative speaks against the outcome
    hits: int  # times that the outcome followed the value
    cases: int  # times that the value was seen
    overall: float  # the outcome's share after any value
    q: float  # Fisher's exact p, two-sided by doubling, adjusted for the number of rules tried


def dependences(
    logs: Iterable[Sequence[Row]], lags: int = 3, effects: Collection[str] | None = None
) -> list[Dependence]:
    """Test each pair of attributes at each lag from 1 to `lags`. No pair of rows spans two logs."""
    from scipy.special import chdtrc

    logs = list(logs)
    rows = [row for rows in logs for row in rows]
    source = np.repeat(np.arange(len(logs)), [len(rows) for rows in logs])
    columns = {name: _codes(name, rows) for name in dict.fromkeys(name for row in rows for name in row)}
    tests = []
    for lag, cause, effect in product(range(1, min(lags, len(rows)) + 1), columns, columns):
        if effects is not None and effect not in effects:
            continue
        (before, causes), (after, outcomes) = columns[cause], columns[effect]
        pairs = (before[:-lag] * len(outcomes) + after[lag:])[source[:-lag] == source[lag:]]
        table = np.bincount(pairs, minlength=len(causes) * len(outcomes)).reshape(len(causes), -1)
        table[0], table[:, 0] = 0, 0  # unknown values
        across, down = np.flatnonzero(table.sum(1)), np.flatnonzero(table.sum(0))
        if len(across) < 2 or len(down) < 2:
            continue
        table = table[np.ix_(across, down)]
        expected = np.outer(table.sum(1), table.sum(0)) / table.sum()
        statistic, freedom = (
            float(((table - expected) ** 2 / expected).sum()),
            (len(across) - 1) * (len(down) - 1),
        )
        seen = [causes[i] for i in across], [outcomes[i] for i in down]
        tests.append(
            Dependence(
                cause, effect, lag, *seen, table, statistic, freedom, float(chdtrc(freedom, statistic))
            )
        )
    return tests


def _codes(name: str, rows: list[Row]) -> tuple[NDArray[np.int_], list[Hashable]]:
    values: dict[Hashable, int] = {None: 0}
    codes = np.array([values.setdefault(row.get(name), len(values)) for row in rows])
    if len(values) > MAX_VALUES + 1:
        raise InputError(f'"{name}" has more than {MAX_VALUES} different values; put them in a few bins')
    return codes, list(values)


def lagged_rules(
    logs: Iterable[Sequence[Row]],
    *,
    lags: int = 3,
    effects: Collection[str] | None = None,
    false_discovery_rate: float = 0.05,
    corrected: bool = True,
    keep: int = 40,
) -> list[Rule]:
    """The `keep` weightiest rules, for and against, about the attributes in `effects` (default: all).

    A rule has to pass two tests, each at the false discovery rate: chi-square for its pair of attributes,
    and Fisher's for its own pair of values, which stays exact where counts are too small for chi-square.
    Without `corrected` it is the thesis's method: every pair of values of a pair with p up to that rate.
    """
    check_rate(false_discovery_rate)
    tests = dependences(logs, lags, effects)
    if not tests:
        return []
    p = np.array([test.p for test in tests])
    dependent = (adjusted(p) if corrected else p) <= false_discovery_rate
    if not dependent.any():
        return []
    margins = [
        np.broadcast_arrays(t.table, t.table.sum(1)[:, None], t.table.sum(0), t.table.sum()) for t in tests
    ]
    counts = np.hstack([np.reshape(margin, (4, -1)) for margin in margins])
    both, first, second, total = counts
    tail = np.minimum(surprise(*counts), surprise(first - both, first, total - second, total))
    cells = [
        (test, chosen, value, outcome)
        for test, chosen in zip(tests, dependent, strict=True)
        for value, outcome in product(test.cause_values, test.effect_values)
    ]
    rules = []
    for (test, chosen, value, outcome), count, q in zip(
        cells, counts.T.tolist(), adjusted(np.minimum(2 * tail, 1)), strict=True
    ):
        if chosen and (q <= false_discovery_rate or not corrected):
            hits, cases, outcomes, pairs = count
            weight = weight_of_evidence(hits, cases, outcomes, pairs)
            rules.append(
                Rule(
                    test.cause,
                    value,
                    test.lag,
                    test.effect,
                    outcome,
                    weight,
                    hits,
                    cases,
                    outcomes / pairs,
                    float(q),
                )
            )
    return sorted(rules, key=lambda rule: -abs(rule.weight))[:keep]


def weight_of_evidence(hits: int, cases: int, outcomes: int, total: int) -> float:
    """Where a zero would make it infinite, one case is added, split by the outcome's overall share."""
    extra = 0.0 if 0 < hits < cases else 1 / total
    given = (hits + extra * outcomes) / outcomes
    otherwise = (cases - hits + extra * (total - outcomes)) / (total - outcomes)
    return log(given / otherwise)


def evidence(rules: Iterable[Rule], history: Sequence[Row]) -> dict[str, dict[Hashable, float]]:
    """For the row after `history`: the summed weight of the rules that apply, by attribute and outcome."""
    totals: dict[str, dict[Hashable, float]] = defaultdict(dict)
    for rule in rules:
        if rule.lag <= len(history) and history[-rule.lag].get(rule.cause) == rule.value:
            weights = totals[rule.effect]
            weights[rule.outcome] = weights.get(rule.outcome, 0.0) + rule.weight
    return dict(totals)


def predict_row(rules: Iterable[Rule], history: Sequence[Row]) -> dict[str, Hashable]:
    """The best-supported value of each attribute that the evidence speaks for; the others are left out."""
    weighed = evidence(rules, history).items()
    return {name: max(sums, key=sums.__getitem__) for name, sums in weighed if max(sums.values()) > 0}
