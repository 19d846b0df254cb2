import io
import json
import sys

import pytest


@pytest.fixture
def press(monkeypatch):
    return lambda keys: monkeypatch.setattr(sys, "stdin", io.StringIO(keys))


def test_a_person_with_a_habit_loses_and_is_told_why(hockey, press):
    press("qe" * 40)
    out = hockey("duel", "--seed", 1).out
    assert "Goalie (the AI) wins" in out and "mixture" not in out
    assert "Expected high left." in out
    assert "Repeated the pick of 2 rounds before" in out


def test_arrows_digits_and_capitals_count_and_escape_stops(hockey, press):
    press("\x1b[D\x1b[A\x1b[C?1D\x1baaaa")
    result = hockey("duel", "mindreader", "--json")
    game = json.loads(result.out)["games"][0]
    assert (game["rounds"], game["finished"]) == (4, False)
    assert [line.split()[2] for line in result.err.splitlines() if "  shooter " in line] == [
        "left",
        "right",
    ] * 2


def test_two_people_take_turns(hockey, press):
    press("rb" + "bg")
    game = json.loads(hockey("duel", "blocky", "--second", "human", "--json").out)["games"][0]
    assert (game["score"], game["bonus"]) == ([3, 0], [1, 0])


def test_ai_against_ai_follows_the_seed(hockey):
    def run(seed):
        return hockey("duel", "--shooter", "shannon", "--games", 3, "--seed", seed, "--json").out

    assert run(1) == run(1)
    assert json.loads(run(1))["games"] != json.loads(run(9))["games"]
    assert "100.0%" in hockey("duel", "--shooter", "pattern", "--games", 3).out


@pytest.mark.parametrize(
    ("args", "message"),
    [(["chess"], "unknown duel"), (["--goalie", "wall"], "unknown player"), (["--games", 2], "needs an AI")],
)
def test_bad_input(hockey, args, message):
    result = hockey("duel", *args)
    assert result.status == 2 and message in result.err
