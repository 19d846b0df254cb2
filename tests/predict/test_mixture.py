import json
import math
import random
from pathlib import Path

import pytest

from bench.predict_players import PLAIN_PLAYERS
from hockey.errors import InputError
from hockey.predict import create, load
from hockey.predict.scoring import score


def plain(text):
    return [(symbol, None) for symbol in text]


@pytest.mark.parametrize("symbols", ["AB", "ABC", "ABCDE"])
@pytest.mark.parametrize("cycle", ["B", "BA", "AABB"])
def test_catches_a_cycle_after_two_turns(symbols, cycle):
    predictor = create("mixture", symbols)
    score(predictor, plain(cycle * 2))
    assert score(predictor, plain(cycle * 5)).accuracy == 1


@pytest.mark.parametrize("symbols", ["AB", "ABC", "ABCDE"])
def test_a_cycle_that_begins_like_a_favorite_takes_three_turns(symbols):
    predictor = create("mixture", symbols)
    score(predictor, plain("BBA" * 3))
    assert score(predictor, plain("BBA" * 5)).accuracy == 1


@pytest.mark.parametrize("kind", PLAIN_PLAYERS)
@pytest.mark.parametrize("length", [25, 500])
def test_never_clearly_loses_to_frequency(kind, length):
    rng, gains = random.Random(5), []
    for symbols in ["AB", "ABC", "ABCDE", "ABCDEFGHIJ"] * (2_000 // length):
        player = plain(kind(symbols, rng, length))
        ours, theirs = (score(create(name, symbols), player).accuracy for name in ("mixture", "frequency"))
        gains.append(ours - theirs)
    assert sum(gains) / len(gains) >= -0.01


@pytest.mark.parametrize("kind", PLAIN_PLAYERS)
def test_an_opponent_whom_the_player_ignores_costs_little_in_a_short_game(kind):
    rng, gains = random.Random(5), []
    for symbols in ["AB", "ABC", "ABCDE", "ABCDEFGHIJ"] * 100:
        player = [(pick, {"opponent": rng.choice(symbols)}) for pick in kind(symbols, rng, 25)]
        ours, theirs = (score(create(name, symbols), player).accuracy for name in ("mixture", "frequency"))
        gains.append(ours - theirs)
    assert sum(gains) / len(gains) >= -0.01


def test_a_favorite_is_explained_by_its_totals():
    picks = random.Random(6).choices("ABC", [2, 5, 3], k=400)
    predictor = create("mixture", "ABC")
    predictor.train(picks)
    why = predictor.explain()
    assert why.sentence.startswith("Overall, the habit is B")
    assert why.counts == {symbol: picks.count(symbol) for symbol in "ABC"}


def test_a_state_from_before_the_simple_forecasts_goes_on_as_it_was():
    path = Path(__file__).with_name("mixture_version_1.json")  # never regenerate it
    predictor = load(path)
    said_then = {"R": 0.4063155, "P": 0.3090701, "S": 0.2846144}
    assert predictor.probabilities({"opponent": "R"}) == pytest.approx(said_then, abs=1e-6)
    saved, learned = json.loads(path.read_text())["learned"], predictor.state()["learned"]
    assert {key: learned[key] for key in saved} == saved
    assert learned["totals"] == pytest.approx([4.55, 1.86, 0], abs=0.01)  # its slowly fading counts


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
