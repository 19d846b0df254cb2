"""What each version of each format stored must open whole in every later release. Never regenerate these files."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from hockey import defense, fuzzy, predict
from hockey.errors import InputError
from hockey.game import players, recording, replay, scenarios
from hockey.game.log_csv import read_log
from hockey.game.recording import logbook
from hockey.game.recording.setup import setup_of
from hockey.game.session import Session, sketch
from hockey.game.team import load_team
from hockey.view.keys import Keys

STORED = Path(__file__).parent / "stored"


def test_a_play():
    left, right = scenarios.load(STORED / "play.toml").attackers
    assert (left.start, left.steps[1].pass_to, right.steps[2].shoot) == ((10, 20), "right", "right")


def test_a_match():
    match = scenarios.load(STORED / "match.toml")
    assert (match.minutes, match.home.skaters, match.away.name) == (6, 3, "Orange")


def test_a_defense_and_its_rules():
    settings = defense.load(str(STORED / "defense.toml")).settings
    assert (settings.offset, settings.heat.gain, settings.gap.least, settings.recall.lead) == (
        "crisp",
        0.4,
        4,
        2,
    )
    assert fuzzy.load(STORED / "rules.toml")(0.75, 0.25) == pytest.approx(0.6525)


def test_tuned_settings():
    settings = defense.load(str(STORED / "tuned.toml")).settings
    saved = tomllib.loads((STORED / "tuned.toml").read_text("utf-8"))
    assert (settings.gap.range, settings.recall.sure) == (saved["gap"]["range"], saved["recall"]["sure"])


def test_a_recording_of_drills():
    old = recording.load(STORED / "drills.rec")
    frames = [old.frame(index) for index in range(len(old))]
    assert [(frame.call, frame.state.tick) for frame in frames if frame.call] == [
        ("goal", 229), ("saved", 256), ("missed", 208),
    ]  # fmt: skip
    assert [frames[old.starts[1] + tick].mind.design.name for tick in (30, 31)] == ["elite", "crisp"]


def test_a_recording_of_a_match():
    old = recording.load(STORED / "match.rec")
    frames = [old.frame(index) for index in range(len(old))]
    assert (frames[-1].scoreboard.score, frames[-1].scoreboard.stage) == ((1, 0), "shootout")
    assert sum(each.ticks for each in old.stretches) == 1662


@pytest.mark.parametrize("name", ["drills.rec", "match.rec"])
def test_verifying_a_recording_names_its_older_physics(hockey, name):
    result = hockey("replay", STORED / name, "--verify")
    assert result.status == 2 and "older physics (version 1" in result.err and "differs" not in result.out


def test_a_recorded_drill_still_has_a_what_if_and_can_be_kept_and_saved_again(tmp_path):
    old = recording.load(STORED / "drills.rec")
    for number in range(3):
        assert replay.what_if(old, number, defense.load("static")).frame(0).mind.design.name == "static"
    assert sketch.trace(old, 1).scripted
    old.save(tmp_path / "again.rec")
    assert recording.load(tmp_path / "again.rec").stretches == old.stretches


def test_a_recording_of_drills_of_version_2():
    old = recording.load(STORED / "drills-2.rec")
    frames = [old.frame(index) for index in range(len(old))]
    assert [(frame.call, frame.state.tick) for frame in frames if frame.call] == [
        ("blocked", 266),
        ("goal", 217),
    ]
    assert [frames[old.starts[1] + tick].mind.design.name for tick in (30, 31)] == ["elite", "crisp"]
    assert not old.cut_short
    for number in range(2):  # a script, and a simulated person's inputs
        assert replay.what_if(old, number, defense.load("static")).frame(60).mind.design.name == "static"


def test_a_recording_of_version_2_and_the_event_log_of_a_match_that_was_cut_short():
    with pytest.warns(UserWarning, match="was cut short"):
        old = recording.load(STORED / "match-2.rec")
    with pytest.warns(UserWarning, match="was cut short"):
        (game,) = read_log(STORED / "cut-short.csv")
    frames = [old.frame(index) for index in range(len(old))]
    whistles = [(frame.call, frame.state.tick, frame.scoreboard.period) for frame in frames if frame.call]
    assert old.cut_short and whistles == [("period", 240, 1), ("period", 240, 2)]
    assert [setup_of(old, number).rosters[0].steered for number in range(2)] == [True, True]
    assert [event.kind for event in game.events] == [event.kind for event in logbook.games(old)[0].events]
    assert {event.period for event in game.events} == {1, 2}


def test_a_saved_attacker_of_moves():
    entrant = players.load(STORED / "attacker.toml")
    habit, keys, policy = entrant.source.moves
    assert (habit.way, habit.depth, policy.route[1], policy.high) == ("snipe", 0.25, (65, 10), True)
    assert [press.hold for press in keys.presses] == [("right",), ("right", "shoot"), ()]
    session, player = Session(watched=False), entrant.build()
    for _ in range(3):
        session.attack(scenarios.load("drill"), player)
    assert any(attack.shots for attack in session.drill.attacks)


def test_a_saved_attacker_of_plays():
    session, player = Session(watched=False), players.load(STORED / "rotation.toml").build()
    for _ in range(3):
        session.attack(scenarios.load("drill"), player)
    assert [attack.play for attack in session.drill.attacks] == ["Long shot", "Pass and shot", "Long shot"]


def test_a_profile_with_all_that_elite_learned(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))
    shutil.copytree(STORED, tmp_path / "profiles")
    session = Session("elite", profile="eli")
    assert (session.profile.summary().attacks, session.profile.summary().goals) == (3, 1)
    saved = json.loads((STORED / "eli.profile.json").read_text("utf-8"))["memory"]
    known = json.loads(json.dumps(session.drill.defense.export_memory()))
    assert known["zones"] == saved["zones"] and saved["buildups"]["kept"]
    for now, then in zip(known["buildups"]["kept"], saved["buildups"]["kept"], strict=True):
        assert all(now[key] == value for key, value in then.items() if key != "finish")
        assert (then["finish"] or {}).items() <= (now["finish"] or {}).items()


def test_a_predictor():
    assert predict.load(STORED / "predictor.json").predict() == "P"


def test_an_event_log_and_the_team_scouted_from_it():
    (game,) = read_log(STORED / "events.csv")
    team = load_team(STORED / "team.json")
    actions = [event for event in game.events if event.kind in ("shot", "pass")]
    assert (team.name, len("".join(team.history.values()))) == (game.home, len(actions))
    assert team.predictor().predict() in ("S", "P")


def test_the_keys():
    keys = Keys(STORED / "window.toml")
    assert (keys.muted, keys.action("J"), keys.action("F")) == (True, "shoot", "pass")


READERS = {
    "play.toml": scenarios.load,
    "match.toml": scenarios.load,
    "attacker.toml": lambda path: players.load(path).source,
    "rotation.toml": lambda path: players.load(path).source,
    "defense.toml": lambda path: defense.load(str(path)).settings,
    "rules.toml": lambda path: fuzzy.load(path).to_dict(),
    "predictor.json": lambda path: predict.load(path).state(),
    "team.json": load_team,
    "window.toml": lambda path: Keys(path).bound,
}


@pytest.mark.parametrize("name", READERS)
def test_a_newer_version_is_named_even_after_a_key_that_is_new(tmp_path, name):
    text = (STORED / name).read_text("utf-8").replace("version = 1", "novel = 0\nversion = 7")
    (tmp_path / name).write_text(text.replace('"version":1', '"novel":0,"version":7'), "utf-8")
    with pytest.raises(InputError, match=re.escape(f"{name}: version: expected 1, found 7")):
        READERS[name](tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", READERS)
def test_each_text_file_survives_notepad(tmp_path, name, encoding):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text((STORED / name).read_text("utf-8"), encoding, newline="\r\n")
    assert READERS[name](tmp_path / name) == READERS[name](STORED / name)
