"""`hockey compare`, `hockey bench` and the tour."""

import json

import pytest
from PIL import Image

from hockey.cli import tour
from hockey.game import scenarios


def test_compare_gives_table_3_the_drops_and_seven_pictures(hockey, tmp_path):
    result = json.loads(hockey("compare", "--json").out)
    assert [row["combined"] for row in result["predictions"]] == list("SPSSPSPS")
    cold, warm, hot = result["approaches"]
    entry = cold["zones"].index(1)
    assert cold["crisp"]["distinct_values"] == 3 < 100 < cold["fuzzy"]["distinct_values"]
    assert cold["fuzzy"]["largest_jump"] < 0.02 and cold["crisp"]["largest_jump"] == pytest.approx(0.92 - 0.5)
    assert [each["crisp"]["offsets"][entry] for each in (cold, warm, hot)] == pytest.approx([0.92, 0.5, 0.09])
    assert [Image.open(path).format for path in (tmp_path / "hockey-results").iterdir()] == ["PNG"] * 7


def test_bench_has_a_row_for_each_of_the_papers_components(hockey, monkeypatch):
    monkeypatch.setattr("hockey.lab.timing.ROUNDS", 1)
    result = json.loads(hockey("bench", "--samples", 100, "--json").out)
    assert [row["paper_lines"] for row in result["components"] if row["paper_us"]] == [
        281,
        99,
        438,
        4,
        85,
        89,
    ]
    assert [row["name"] for row in result["ticks"][1:]] == ["static", "crisp", "fuzzy", "elite"]


def test_the_tour_plays_every_play_against_every_defense(hockey, monkeypatch, capsys):
    monkeypatch.setattr(tour, "ATTACKS", 1)
    tour.tour()
    rows = {words[0]: words[1:] for words in map(str.split, capsys.readouterr().out.splitlines()) if words}
    assert rows["Play"] == ["static", "crisp", "fuzzy", "elite"]
    assert all(len(rows[name]) == 4 and set(rows[name]) <= {"0", "1"} for name in scenarios.scripted())
