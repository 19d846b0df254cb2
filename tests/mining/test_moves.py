import random

import pytest

from hockey.mining import Pattern, Playbook, desirable_moves


def ranked(*args, **options):
    return [("".join(found.moves), found.score) for found in desirable_moves(*args, **options)]


def test_plain_frequency_and_substring_pruning_by_hand():
    # a 3; ab 2 removes b 2; aba 1 removes ba 1
    assert ranked(["aba", "ab"]) == [("a", 3), ("ab", 2), ("aba", 1)]


def test_normalized_frequency_by_hand():
    # 2 distinct 1-grams and 2 distinct 2-grams: a scores (3 - 1) * 2, ab (2 - 1) * 4 and removes it
    assert ranked(["aba", "ab"], normalized=True) == [("ab", 4)]


def test_discount_scales_the_losses_to_as_many_moves():
    assert ranked(["aab", "b"], ["aaaaaa", "cb"], longest=1) == [("b", 1.5)]


def logs(rng, planted):
    """Noise, a habit that everybody has, and perhaps the planted run."""
    parts = ["".join(rng.choices("abcdefgh", k=4)), "HABIT", "HABIT"] + ["xyz"] * planted
    return "".join(rng.sample(parts, len(parts)))


@pytest.mark.parametrize("normalized", [False, True])
def test_discount_finds_the_planted_run_that_a_common_habit_hides(normalized):
    rng = random.Random(0)
    wins, losses = [logs(rng, True) for _ in range(100)], [logs(rng, False) for _ in range(300)]
    assert ranked(wins, normalized=normalized, longest=5)[0][0] == "HABIT"
    assert "xyz" in ranked(wins, losses, normalized=normalized, longest=5)[0][0]  # normalizing favors length


def test_keeps_only_the_best():
    assert ranked(["aba", "ab"], keep=1) == [("a", 3)]


def test_playbook_follows_the_best_pattern_that_is_legal():
    book = Playbook(Pattern(tuple(moves), 0, 0, 0) for moves in ("abc", "de"))
    assert book.best("", "abcde") == ["a"]
    assert book.best("za", "abcde") == ["b"]
    assert book.best("ab", "abcde") == ["c"]
    assert book.best("d", "bce") == ["e"]
    assert book.best("d", "ae") == ["a"]
    assert book.match("ab", "c") == (0, 3)
    assert {book.choose("", "xy", random.Random(seed)) for seed in range(20)} == {"x", "y"}
