import math
import random

import pytest

from hockey.errors import InputError
from hockey.predict import create
from hockey.predict.scoring import score


def plain(text):
    return [(symbol, None) for symbol in text]


@pytest.mark.parametrize("symbols", ["AB", "ABC", "ABCDE"])
@pytest.mark.parametrize("cycle", ["B", "BA", "BBA", "AABB"])
def test_catches_a_cycle_after_two_turns(symbols, cycle):
    predictor = create("mixture", symbols)
    score(predictor, plain(cycle * 2))
    assert score(predictor, plain(cycle * 5)).accuracy == 1


@pytest.mark.parametrize("before", [10, 300])
@pytest.mark.parametrize(("old", "new"), [("A", "B"), ("AB", "C"), ("A", "BC"), ("ABC", "CBA")])
def test_follows_a_switch_however_old_the_habit(before, old, new):
    predictor = create("mixture", "ABC")
    score(predictor, plain(old * before))
    assert score(predictor, plain((new * 20)[:20])).right >= 15


@pytest.mark.parametrize(
    "rule",
    [
        lambda context: "A" if context["side"] == "left" else "B",
        lambda context: "BCA"["ABC".index(context["opponent"])],
        lambda context: "A" if (context["side"] == "left") == context["late"] else "C",
    ],
    ids=["one entry", "a step from the opponent", "entries together"],
)
def test_learns_from_context(rule):
    rng, predictor = random.Random(1), create("mixture", "ABC")
    contexts = [
        {"side": rng.choice(["left", "right"]), "opponent": rng.choice("ABC"), "late": rng.random() < 0.5}
        for _ in range(160)
    ]
    choices = [(rule(context), context) for context in contexts]
    score(predictor, choices[:60])
    assert score(predictor, choices[60:]).accuracy >= 0.95


def test_explains_with_the_table_that_counted_most():
    rng, predictor = random.Random(2), create("mixture", "AB")
    for side in rng.choices(["left", "right"], k=60):
        predictor.learn("A" if side == "left" else "B", {"side": side})
    why = predictor.explain({"side": "right"})
    assert why.sentence.startswith("With side = right, the habit is B")
    assert why.counts["A"] == 0 and why.counts["B"] > 10


@pytest.mark.parametrize("share", [0.5, 0.8])
def test_log_loss_nears_the_entropy_of_a_biased_coin(share):
    flips = random.Random(4).choices("AB", [share, 1 - share], k=3_000)
    entropy = -share * math.log(share) - (1 - share) * math.log(1 - share)
    assert score(create("mixture", "AB"), plain(flips)).log_loss == pytest.approx(entropy, abs=0.05)


def test_too_many_context_names_are_refused():
    with pytest.raises(InputError, match="more than 8 names"):
        create("mixture").learn("S", dict.fromkeys("abcdefghi", 1))
