import math
import random

import pytest
from scipy import stats

from hockey.errors import InputError
from hockey.mining import dependences, evidence, lagged_rules, predict_row


def log(seed, length=300, lag=None):
    """Three random attributes; with a lag, A = 0 makes B = 1 likely that many rows later."""
    rng = random.Random(seed)
    rows = [{name: rng.randrange(3) for name in "ABC"} for _ in range(length)]
    for before, after in zip(rows, rows[lag:] if lag else [], strict=False):
        if before["A"] == 0 and rng.random() < 0.7:
            after["B"] = 1
    return rows


@pytest.mark.parametrize("lag", [1, 2, 3])
def test_planted_rule_is_recovered_and_predicts(lag):
    rules = lagged_rules([log(lag, lag=lag)])
    best = next(rule for rule in rules if rule.weight > 0)
    assert (best.cause, best.value, best.lag, best.effect, best.outcome) == ("A", 0, lag, "B", 1)
    assert {(rule.cause, rule.lag, rule.effect) for rule in rules} == {("A", lag, "B")}
    assert predict_row(rules, [{"A": 0}] + [{"A": 2}] * (lag - 1)) == {"B": 1}


def test_chi_square_agrees_with_scipy():
    rows = log(4, lag=2)
    tests = dependences([rows])
    assert len(tests) == 27
    for test in tests:
        before, after = [row[test.cause] for row in rows], [row[test.effect] for row in rows]
        table = stats.contingency.crosstab(before[: -test.lag], after[test.lag :]).count
        expected = stats.chi2_contingency(table, correction=False)
        assert (test.chi_square, test.p, test.freedom) == pytest.approx(expected[:3], rel=1e-9, abs=0)


def test_weight_and_q_by_hand():
    counts = {("a", "b"): 30, ("a", "z"): 10, ("y", "b"): 20, ("y", "z"): 60}
    logs = [[{"A": a}, {"B": b}] for (a, b), count in counts.items() for _ in range(count)]
    rules = lagged_rules(logs)
    rule = next(rule for rule in rules if (rule.value, rule.outcome) == ("a", "b"))
    assert rule.weight == pytest.approx(math.log((30 / 50) / (10 / 70)))
    one_sided = stats.fisher_exact([[30, 10], [20, 60]], alternative="greater").pvalue
    assert rule.q == pytest.approx(2 * one_sided, rel=1e-9, abs=0)  # the four cells tie, so no adjustment
    assert evidence(rules, [{"A": "a"}]) == {"B": pytest.approx({"b": rule.weight, "z": -rule.weight})}


def test_no_pair_spans_two_logs():
    assert dependences([[{"A": n % 2}] for n in range(100)]) == []


@pytest.mark.parametrize("length", [20, 300])
def test_noise_is_quiet_only_with_the_correction(length):
    logs = [log(seed, length) for seed in range(60)]
    assert sum(bool(lagged_rules([rows])) for rows in logs) <= 3
    assert sum(bool(lagged_rules([rows], corrected=False)) for rows in logs[:20]) >= 8


def test_a_rule_without_exception_has_a_finite_weight():
    rules = lagged_rules([[{"A": n % 2} for n in range(40)]], lags=1)
    assert len(rules) == 4
    assert all(2 < abs(rule.weight) < 5 for rule in rules)


def test_measurements_are_refused():
    with pytest.raises(InputError, match='"speed" has more than 100'):
        lagged_rules([[{"speed": n / 7} for n in range(200)]])
