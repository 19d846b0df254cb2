import random

import pytest
from scipy import stats

from hockey.mining import ngrams, winning_patterns


def cases(seed, lift, count=600):
    rng = random.Random(seed)
    texts = ["".join(rng.choices("abcde", k=6)) for _ in range(count)]
    return [
        (set(map("".join, ngrams(text, 3))), rng.random() < 0.1 + lift * ("cd" in text)) for text in texts
    ]


def test_planted_pattern_is_found_without_its_echoes():
    assert [found.pattern for found in winning_patterns(cases(0, 0.4))] == ["cd"]


def test_a_refinement_that_adds_something_is_kept():
    plain = [(["a"], n < 150) for n in range(300)] + [(["b"], n < 20) for n in range(1000)]
    found = winning_patterns(plain + [(["a", "a, then x"], True)] * 20)
    assert [finding.pattern for finding in found] == ["a", "a, then x"]


def test_statistics_agree_with_scipy():
    data = cases(1, 0.4)
    tables = {}
    for pattern in set().union(*(patterns for patterns, _ in data)):
        table = [[sum((pattern in p, w) == (has, won) for p, w in data) for won in (1, 0)] for has in (1, 0)]
        if sum(table[0]) >= 8:
            tables[pattern] = table
    p = {
        pattern: stats.fisher_exact(table, alternative="greater").pvalue for pattern, table in tables.items()
    }
    q = dict(zip(p, stats.false_discovery_control(list(p.values())), strict=True))
    best = winning_patterns(data)[0]
    assert [best.wins, best.cases - best.wins] == tables[best.pattern][0]
    assert (best.p, best.q) == pytest.approx((p[best.pattern], q[best.pattern]), rel=1e-9, abs=0)


def test_noise_is_quiet():
    assert sum(bool(winning_patterns(cases(seed, 0, 300))) for seed in range(60)) <= 3


@pytest.mark.parametrize("data", [[], [(["a"], False)] * 9, [(["a"], True)] * 9])
def test_nothing_to_compare(data):
    assert winning_patterns(data) == []
