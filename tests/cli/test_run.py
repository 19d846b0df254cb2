"""`hockey run`, and the commands that read what it writes."""

import csv
import json
from pathlib import Path

import pytest

from hockey import defense
from hockey.game import recording, scenarios
from hockey.game.drill import Drill
from hockey.sim import skating

PLAYS = "solo-shot", "pass-and-shot"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path / "home"))


def test_plays_take_turns_against_one_memory_whether_recorded_or_not(hockey):
    drill = Drill(defense.load("crisp", "initial", "frequency").build(), 4)
    for name in (PLAYS * 3)[:5]:
        drill.attack(scenarios.load(name))
    args = "run", *PLAYS, "--defense", "crisp", "--offset", "initial", "--predictor", "frequency"
    for extra in ((), ("--record", "a.rec")):
        assert json.loads(hockey(*args, "--attacks", 5, "--seed", 4, "--json", *extra).out) == drill.summary()


def test_the_default_is_twenty_attacks_in_a_table(hockey):
    out = hockey("run", "solo-shot").out
    assert "Solo shot" in out and "of 20" in out


def test_minutes_end_with_the_attack_that_uses_them_up(hockey):
    result = json.loads(hockey("run", "solo-shot", "--minutes", 0.25, "--json").out)
    assert result["ticks"] - result["attacks"][-1]["ticks"] < 900 <= result["ticks"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--attacks", 2, "--minutes", 1], "one or the other"),
        (["--minutes", "nan"], "--minutes"),
        (["--minutes", 0], "--minutes"),
        (["--attacks", 0], "--attacks"),
        (["--attacker", "nobody:Here"], "cannot load it"),
        (["--defense", "wall"], "unknown defense"),
        (["--record", "mine"], "exists"),
        (["--events", "mine"], "exists"),
        (["--record", "b", "--events", "b"], "already"),
        (["--record", "mine/b"], "is not a folder"),
        (["--record", ".", "--force"], "folder"),
        (["--profile", ""], "a name has"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_overwritten(hockey, args, cause):
    Path("mine").write_text("mine")
    result = hockey("run", "solo-shot", *args)
    assert (result.status, result.out, Path("mine").read_text()) == (2, "", "mine")
    assert cause in result.err


def test_events_agree_with_the_attacks_and_scout_reads_both_files_alike(hockey):
    args = "--attacks", 12, "--record", "a.rec", "--events", "a.csv", "--json"
    result = json.loads(hockey("run", *PLAYS, "give-and-go", *args).out)
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    kinds = [row["Event"] for row in rows]
    assert (kinds.count("Faceoff Win"), kinds.count("Zone Entry"), kinds.count("Goal")) == (
        12,
        12,
        result["goals"],
    )
    assert kinds.count("Play") + kinds.count("Incomplete Play") == sum(
        each["passes"] for each in result["attacks"]
    )
    shots = [row for row in rows if row["Detail 1"] in ("Wristshot", "Slapshot")]
    assert len(shots) == sum(each["shots"] for each in result["attacks"])
    assert all(float(row["X Coordinate"]) > 125 and row["Detail 2"] for row in shots)
    recorded, logged = (
        json.loads(hockey("scout", name, "--no-report", "--json").out) for name in ("a.rec", "a.csv")
    )
    assert recorded["actions"] == logged["actions"] > 12 and recorded["zones"] == logged["zones"]


def test_replay_verifies_and_exits_with_1_once_the_physics_differ(hockey, monkeypatch):
    ticks = json.loads(hockey("run", *PLAYS, "--attacks", 2, "--record", "a.rec", "--json").out)["ticks"]
    result = hockey("replay", "a.rec", "--verify")
    assert (result.status, result.out) == (0, f"a.rec: verified: all {ticks} ticks are the same\n")
    same = json.loads(hockey("replay", "a.rec", "--against", "fuzzy", "--json").out)["stretches"]
    assert [each["against"]["ticks"] for each in same] == [each["ticks"] for each in same]
    monkeypatch.setattr(skating, "_PUSH", 0.0)
    result = hockey("replay", "a.rec", "--verify", "--json")
    assert (result.status, json.loads(result.out)["difference"]["tick"]) == (1, 1)


@pytest.mark.parametrize(("size", "cause"), [(3000, "cut short"), (0, "not a recording")])
def test_replay_refuses_a_broken_file(hockey, size, cause):
    hockey("run", "solo-shot", "--attacks", 2, "--record", "a.rec")
    assert recording.is_recording("a.rec")
    Path("a.rec").write_bytes(Path("a.rec").read_bytes()[:size])
    result = hockey("replay", "a.rec")
    assert result.status == 2 and result.err.startswith(f"a.rec: {cause}")


def test_a_profile_adds_up_over_runs(hockey):
    assert "No profiles" in hockey("profile").out
    for _ in range(2):
        hockey("run", "solo-shot", "--attacks", 2, "--profile", "Ann")
    assert json.loads(hockey("profile", "ann", "--json").out)["attacks"] == 4
    assert "Predictable" in hockey("profile", "Ann").out and hockey("profile").out == "ann\n"
    missing = hockey("profile", "anne")
    assert missing.status == 2 and '"ann"' in missing.err
