from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.predict import create


def after(text, name, symbols="SP", **options):
    predictor = create(name, symbols, **options)
    for symbol in text:
        predictor.learn(symbol)
    return predictor


@pytest.mark.parametrize(
    ("history", "answers"),
    [
        ("SSSSSSSSSS", ["S", "S", "S"]),
        ("SSSSSSSPPP", ["S", "P", "P"]),
        ("SPSPSPSPSP", ["S", "S", "S"]),
        ("SSPSSPSSPS", ["S", "S", "S"]),
        ("PSSSPSPSPS", ["S", "P", "P"]),
        ("PPSPSPSPSS", ["S", None, "S"]),
        ("PPSPSPPPSS", ["P", None, "P"]),
        ("SSSSSSSSSP", ["S", None, "S"]),
    ],
)
def test_table_3_of_the_paper(history, answers):
    assert [after(history, name).predict() for name in ("frequency", "ngram", "combined")] == answers


@given(st.text("ABC", max_size=40), st.integers(1, 4), st.none() | st.integers(5, 12))
def test_ngram_agrees_with_a_search_of_the_history(text, window, history):
    kept = text[-history:] if history else text
    followers = Counter(kept[i] for i in range(window, len(kept)) if kept[i - window : i] == kept[-window:])
    best = [symbol for symbol, count in followers.items() if count == max(followers.values())]
    why = after(text, "ngram", "ABC", window=window, history=history).explain()
    assert why.prediction == (best[0] if len(best) == 1 else None)
    assert why.counts == {symbol: followers[symbol] for symbol in "ABC"}


def test_totals_outlast_the_ten_events():
    assert after("P" * 12 + "SSSSSSSSSP", "combined").predict() == "P"


def test_equal_totals_go_to_the_first_symbol():
    assert after("SP", "frequency", "PS").predict() == "P"


def test_combined_says_which_method_answered():
    matched, fell_back = after("SSPSS", "combined").explain(), after("SSSP", "combined").explain()
    assert (matched.method, matched.fallback, matched.matched) == ("ngram", False, ("S", "S"))
    assert (fell_back.method, fell_back.fallback, fell_back.counts) == ("frequency", True, {"S": 3, "P": 1})
    assert fell_back.sentence == "Nothing has followed SP. S was chosen most: 3 of 4."


@pytest.mark.parametrize(("smoothing", "chance"), [(0, 1), (1, 3 / 4), (0.5, 2.5 / 3)])
def test_smoothing_adds_to_each_count(smoothing, chance):
    assert after("SSPSSPSS", "ngram", smoothing=smoothing).probabilities()["P"] == pytest.approx(chance)


def test_offline_training_outlasts_the_history_and_joins_no_sequences():
    predictor = create("ngram")
    predictor.train("PPS")
    predictor.train("PPS")
    for symbol in "S" * 30 + "PP":
        predictor.learn(symbol)
    assert predictor.explain().counts == {"S": 2, "P": 0}
    predictor.learn("S")
    assert predictor.predict() is None  # "PS" was followed by nothing, not by the next sequence's P


def test_hierarchical_asks_the_longest_run_seen_often_enough():
    history = "ABCABCDBDBDBDAB"  # AB was followed by C twice; B by D three times and C twice
    assert after(history, "hierarchical", "ABCD", window=2, threshold=2).predict() == "C"
    why = after(history, "hierarchical", "ABCD", window=2, threshold=3).explain()
    assert (why.prediction, why.matched, why.fallback) == ("D", ("B",), True)
    assert after("AB", "hierarchical", "ABCD").predict() is None


def test_counts_from_before_a_restart_still_leave_with_the_history():
    predictor = after("PPS", "ngram")
    predictor.restart()
    for symbol in "S" * 30 + "PP":
        predictor.learn(symbol)
    assert predictor.predict() is None
