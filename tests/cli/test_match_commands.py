import csv
import json
from collections import Counter
from pathlib import Path

import pytest


def test_json_events_and_recording_agree(hockey):
    args = "run", "3v3", "--minutes", 1, "--seed", 4, "--json"
    result = json.loads(hockey(*args, "--events", "a.csv", "--record", "a.rec").out)
    assert result == json.loads(hockey(*args).out) != json.loads(hockey(*args, "--defense", "static").out)
    rows = Counter(
        (row["Team"], row["Event"])
        for row in csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    )
    for team in result["teams"]:
        name = team["name"]
        assert rows[name, "Shot"] + rows[name, "Goal"] == team["attempts"] >= team["on_net"] + team["blocked"]
        assert rows[name, "Play"] == team["completed"] == team["passes"] - rows[name, "Incomplete Play"] > 0
    assert f"all {result['ticks']:,} ticks are the same" in hockey("replay", "a.rec", "--verify").out
    for stretch in json.loads(hockey("replay", "a.rec", "--against", "fuzzy", "--json").out)["stretches"]:
        assert stretch["against"] == {key: stretch[key] for key in ("call", "ticks", "verdict")}


def test_a_users_class_defends_in_a_match_and_is_not_needed_to_verify_it(hockey):
    Path("statues.py").write_text(
        "from hockey.sim import Controller, Intent\n"
        "class Statues(Controller):\n"
        "    def act(self, view):\n"
        "        assert view.goalie is None or view.goalie.x < 0  # the other team's: ours is at +x\n"
        "        return [Intent((0.1, 0))] * len(view.us)\n"
    )
    result = hockey("run", "5v4", "--minutes", 0.4, "--defense", "statues:Statues", "--record", "a.rec")
    assert result.status == 0 and "statues:Statues" in result.out and "Face-offs won" in result.out
    Path("statues.py").unlink()
    assert hockey("replay", "a.rec", "--verify").status == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["run", "5v5", "--attacks", 3], "goes with a play"),
        (["run", "5v5", "solo-shot"], "by itself"),
        (["run", "5v5", "--minutes", 0], "--minutes"),
        (["run", "5v5", "--attacker", "repeat", "--style", "mine"], "one or the other"),
        (["run", "5v5", "--events", "mine"], "exists"),
        (["play", "drill", "--versus"], "go with a match"),
        (["play", "--versus", "--players", 0], "one or the other"),
        (["lab", "--minutes", 3], "--study habit"),
    ],
)
def test_bad_options_are_refused(hockey, args, cause):
    Path("mine").write_text("mine")
    result = hockey(*args)
    assert (result.status, Path("mine").read_text()) == (2, "mine") and cause in result.err


def test_the_habit_study_pairs_its_games(hockey):
    Path("twin.toml").write_text((Path(__file__).parents[2] / "hockey/defense/data/static.toml").read_text())
    options = "--runs", 2, "--minutes", 3, "--workers", 1, "--defense", "static", "--defense", "twin.toml"
    first, twin = json.loads(hockey("lab", "--study", "habit", *options, "--out", "out", "--json").out)[
        "entries"
    ]
    assert twin["games"] == first["games"] and twin["blocked"] == first["blocked"] and sum(first["games"])
    assert twin["difference"] == {"mean": 0, "low": 0, "high": 0}
    assert "twin.toml" in Path("out/habit.html").read_text()
