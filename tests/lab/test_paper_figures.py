"""`hockey compare`, `hockey bench` and the tour."""

import json

import pytest
from PIL import Image

from hockey import fuzzy, lab
from hockey.cli import tour
from hockey.game import scenarios


def test_compare_gives_table_3_the_drops_and_eight_pictures(hockey, tmp_path):
    result = json.loads(hockey("compare", "--json").out)
    assert [row["combined"] for row in result["predictions"]] == list("SPSSPSPS")
    cold, warm, hot = result["approaches"]
    entry = cold["zones"].index(1)
    assert cold["crisp"]["distinct_values"] == 3 < 100 < cold["fuzzy"]["distinct_values"]
    assert cold["fuzzy"]["largest_jump"] < 0.02 and cold["crisp"]["largest_jump"] == pytest.approx(0.92 - 0.5)
    assert [each["crisp"]["offsets"][entry] for each in (cold, warm, hot)] == pytest.approx([0.92, 0.5, 0.09])
    assert [Image.open(path).format for path in (tmp_path / "hockey-results").iterdir()] == ["PNG"] * 8


@pytest.mark.filterwarnings("ignore:.*go by position")
def test_own_rules_get_a_table_of_their_own_whatever_their_units_and_kind():
    sets = [{"name": "$low", "trapezoid": [-9, -5, 10, 70]}, {"name": "high", "gaussian": [20, 80]}]
    gaps = [{"name": "tight", "constant": 3}, {"name": "loose", "constant": 19}]
    system = fuzzy.from_dict(
        {
            "inputs": [{"name": name, "range": [0, 80], "sets": sets} for name in ("feet", "danger")],
            "outputs": [{"name": "gap", "range": [0, 20], "sets": gaps}],
            "rules": [
                "if feet is $low then gap is tight",
                "if feet is high and danger is $low then gap is loose",
            ],
        }
    )
    pictures = lab.compare(system).figures
    table = pictures["rules-own"].axes[0]
    assert [text.get_text() for text in table.texts] == ["tight", "loose", "tight", "no rule"]
    assert table.images[0].get_array()[0].tolist() == pytest.approx([0.15, 0.95])
    assert [axes.get_xlabel() for axes in pictures["sets"].axes] == ["feet", "danger"]


@pytest.mark.filterwarnings("error")
def test_an_input_with_no_sets_is_tabled_at_its_ends_and_middle():
    system = fuzzy.from_dict(
        {
            "inputs": [
                {"name": "distance", "range": [0, 1], "sets": [{"name": "_any", "trapezoid": [0, 0, 1, 1]}]},
                {"name": "heat", "range": [0, 40], "sets": []},
            ],
            "outputs": [
                {"name": "gap", "range": [0, 1], "sets": [{"name": "less", "linear": [0, -0.02, 0.9]}]}
            ],
            "rules": ["if distance is _any then gap is less"],
        }
    )
    pictures = lab.compare(system).figures
    table = pictures["rules-own"].axes[0]
    assert [label.get_text() for label in table.get_yticklabels()] == ["0", "20", "40"]
    assert table.images[0].get_array()[:, 0].tolist() == pytest.approx([0.9, 0.5, 0.1])
    assert [text.get_text() for text in pictures["sets"].axes[0].get_legend().texts] == ["_any"]


def test_bench_has_a_row_for_each_of_the_papers_components(hockey, monkeypatch):
    monkeypatch.setattr("hockey.lab.timing.ROUNDS", 1)
    result = json.loads(
        hockey("bench", "--samples", 100, "--defense", "hockey.defense:Defense", "--json").out
    )
    assert [row["paper_lines"] for row in result["components"] if row["paper_us"]] == [
        281,
        99,
        438,
        4,
        85,
        89,
    ]
    assert [row["name"] for row in result["ticks"][1:]] == [
        "static",
        "crisp",
        "fuzzy",
        "elite",
        "hockey.defense:Defense",
    ]


def test_the_tour_plays_every_play_against_every_defense(hockey, monkeypatch, capsys):
    monkeypatch.setattr(tour, "ATTACKS", 1)
    tour.tour()
    rows = {words[0]: words[1:] for words in map(str.split, capsys.readouterr().out.splitlines()) if words}
    assert rows["Play"] == ["static", "crisp", "fuzzy", "elite"]
    assert all(len(rows[name]) == 4 and set(rows[name]) <= {"0", "1"} for name in scenarios.scripted())
