"""The study's file, and the orders that it leads to."""

import tomllib
from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hockey import files
from hockey.errors import InputError
from hockey.study import protocol
from hockey.study.orders import order_for, orders


@pytest.mark.parametrize("names", ["ab", "abc", "abcd", "abcde", "abcdef"])
@pytest.mark.parametrize("first", [1, 8])
def test_any_whole_cycle_of_numbers_balances_places_and_who_follows_whom(names, first):
    dealt = [order_for(first + step, names) for step in range(len(orders(names)))]
    times = len(dealt) // len(names)
    assert Counter(pair for order in dealt for pair in pairwise(order)) == dict.fromkeys(
        permutations(names, 2), times
    )
    for place in zip(*dealt, strict=True):
        assert Counter(place) == dict.fromkeys(names, times)


@pytest.mark.parametrize("names", ["ab", "abc", "abcde"])
def test_a_class_of_any_size_is_within_one_of_balance_in_every_place(names):
    for size in range(1, 40):
        for place in zip(*(order_for(number, names) for number in range(1, size + 1)), strict=True):
            counts = [place.count(name) for name in names]
            assert max(counts) - min(counts) <= 1


def test_the_starter_loads_and_is_not_overwritten(hockey):
    assert hockey("study", "new", "mine.toml").status == 0
    loaded = protocol.load("mine.toml").protocol
    assert loaded.names == ["static", "fuzzy", "elite"]
    assert [each.name for each in loaded.questions] == ["learned", "fair", "fun"]
    assert "exists" in hockey("study", "new", "mine.toml").err


def test_files_are_found_beside_the_study_and_their_contents_are_part_of_it(tmp_path):
    def load(folder, offset):
        files.write(tmp_path / folder / "teams" / "mine.toml", f"offset = {offset}")
        files.write(
            tmp_path / folder / f"{folder}.toml", r"defenses = ['teams\mine.toml', 'Fuzzy', 'fuzzy', 0.5]"
        )
        return protocol.load(tmp_path / folder / f"{folder}.toml").protocol

    here = load("here", 0.2)
    assert here.names == ["mine", "fuzzy", "fuzzy (2)", "static+0.5"]
    assert here == load("there", 0.2)
    assert here.differences(load("edited", 0.3)) == ["defenses"]


def test_a_scripted_play_gives_only_its_line_up(study):
    assert not study(scenario="give-and-go").play.scripted


def test_a_study_runs_no_code_unless_the_command_allows_it(study, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("studied.py").write_text("open('ran', 'w').close()\nfrom hockey.game.defenders import Idle")
    with pytest.raises(InputError, match="add --allow studied:Idle"):
        study(defenses=["static", "studied:Idle"])
    assert not Path("ran").exists()
    assert protocol.load("s.toml", ["studied:Idle"]).protocol.names == ["static", "studied:Idle"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"defenses": ["fuzzy"]}, "defenses: expected .* length >= 2"),
        ({"defenses": ["fuzzy", "elit"]}, r'defenses\[1\]: unknown defense "elit"'),
        ({"attacks": 101}, "attacks: expected .* <= 100"),
        ({"difficulty": "auto"}, "difficulty: .* would even out"),
        ({"scenario": "3v3"}, "scenario: 3v3: is a match"),
        ({"welcome": "line\n" * 13}, "welcome: .* room for 12 lines"),
        ({"questions": [{"name": "Goals", "text": "?"}]}, r"questions\[0\].name: .* another column"),
        ({"questions": [{"name": "a", "text": "?"}] * 2}, r"questions\[1\].name: .* another column"),
        ({"questions": [{"name": "a", "text": " "}]}, r"questions\[0\]: needs a name and a text"),
        ({"version": 2, "rounds": 3}, "version: .* needs a newer release"),
    ],
)
def test_a_fault_is_named_with_its_place(study, keys, message):
    with pytest.raises(InputError, match=f"^s.toml: {message}"):
        study(**keys)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_changed_value_gives_a_study_or_an_input_error(study, mutate, data):
    values = st.integers() | st.floats() | st.text(max_size=8) | st.booleans() | st.just([]) | st.just({})
    keys = mutate(data, tomllib.loads(protocol.STARTER.read_text("utf-8")), values)
    try:
        assert len(study(**keys).recipes) == 3
    except InputError as error:
        assert str(error).startswith("s.toml: ")
