import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from hockey import files
from hockey.errors import InputError
from hockey.game import profile, scenarios
from hockey.game.profile import Profile
from hockey.game.session import Session
from hockey.sim import Event

PASS, SOLO = scenarios.load("pass-and-shot"), scenarios.load("solo-shot")
SAVER = """
import os, sys
from hockey.game.profile import Profile
from hockey.sim import Event
if sys.argv[1] == "die":  # with the lock held and the new file written, but not yet in place
    os.fsync = lambda file: os._exit(9)
player = Profile("ann")
for _ in range(30):
    player.add([Event(1, "shot", 0, 0, 60.0, 0.0), Event(2, "whistle", 0, -1, 0.0, 0.0, detail="goal")])
    player.save(None, None)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))


def counted(session):
    return sum(attack.shots + attack.passes for attack in session.drill.attacks)


@pytest.mark.parametrize("name", ["fuzzy", "elite"])
def test_the_defense_remembers_between_runs(name):
    first = Session(name, profile="Ann")
    for _ in range(3):
        first.attack(PASS)
    assert Session(name, profile=" ANN ").drill.defense.export_memory() == first.drill.defense.export_memory()
    assert Session(name, profile="bob").drill.defense.export_memory() != first.drill.defense.export_memory()
    assert profile.names() == ["ann"]


def test_wiping_empties_the_memory_and_keeps_the_habits():
    session = Session(profile="ann")
    session.attack(PASS)
    session.wipe()
    assert (Profile("ann").memory, Profile("ann").summary().attacks) == (None, 1)


def test_predictability_is_scored_before_learning():
    player = Profile("ann")
    for x, actions in ((60.0, "SSSSS"), (30.0, "SSSSP")):
        for action in actions:
            event = Event(1, "shot" if action == "S" else "pass", 0, 0, x, 0.0)
            player.add([event, Event(2, "whistle", 0, -1, 0.0, 0.0, detail="goal" if x == 60 else "saved")])
    player.save(None, None)
    summary = Profile("ann").summary()
    slot, point = summary.zones[4], summary.zones[1]
    assert (slot.name, slot.shots, slot.goals, slot.predictability) == ("slot", 5, 5, 1.0)
    assert (point.last, point.goals, point.predictability) == ("SSSSP", 0, 0.75)
    assert (summary.attacks, summary.goals, summary.predictability) == (10, 5, 7 / 8)


def test_two_sessions_both_reach_the_habits_and_the_memory():
    one, other = Session(profile="ann"), Session(profile="ann")
    for _ in range(3):
        one.attack(PASS)
        other.attack(SOLO)
    saved = Profile("ann")
    assert saved.summary().attacks == 6
    assert sum(zone.shots + zone.passes for zone in saved.summary().zones) == counted(one) + counted(other)
    assert sum(zone["shots"] + zone["passes"] for zone in saved.memory["zones"]) == counted(one) + counted(
        other
    )


def test_two_processes_lose_nothing_and_neither_does_one_that_dies_in_a_save():
    copies = [subprocess.Popen([sys.executable, "-c", SAVER, "live"]) for _ in range(2)]
    assert [each.wait() for each in copies] == [0, 0]
    assert subprocess.run([sys.executable, "-c", SAVER, "die"]).returncode == 9
    assert Profile("ann").summary().goals == 60
    session = Session(profile="ann")
    session.attack(SOLO)
    assert (session.error, Profile("ann").summary().attacks, profile.names()) == (None, 61, ["ann"])


def test_a_save_that_fails_is_reported_and_made_up_for(monkeypatch):
    monkeypatch.setattr(profile, "LOCK_WAIT", 0.01)
    session = Session(profile="ann")
    with FileLock(session.profile.path.with_suffix(".lock")):
        session.attack(SOLO)
    assert "locked" in session.error
    session.attack(SOLO)
    assert (session.error, Profile("ann").summary().attacks) == (None, 2)


def test_a_file_is_not_parsed_again_and_a_write_that_fails_counts_nothing_twice(monkeypatch):
    def refuse(*_):
        raise InputError("no room")

    session = Session(profile="ann")
    session.attack(SOLO)
    with monkeypatch.context() as patch:
        patch.setattr(files, "read_json", None)
        with monkeypatch.context() as full_disk:
            full_disk.setattr(files, "write", refuse)
            session.attack(SOLO)
        assert session.error == "no room"
        session.attack(SOLO)
    summary = Profile("ann").summary()
    assert (summary.attacks, sum(zone.shots + zone.passes for zone in summary.zones)) == (3, counted(session))


@pytest.mark.parametrize(
    "text", ["", '{"version": 1, "attacks"', "[]", '{"version": 2}', '{"version": 1, "goals": -1}']
)
def test_a_damaged_file_is_reported_and_left_in_place(text):
    session = Session(profile="ann")
    session.attack(SOLO)
    session.profile.path.write_text(text)
    session.attack(SOLO)
    assert "ann.profile.json" in session.error
    with pytest.raises(InputError, match="left as it is"):
        Profile("ann")
    assert session.profile.path.read_text() == text


@pytest.mark.parametrize("name", ["", "../ann", "a/b", "a\\b", ".ann", "a" * 41, "a:b", "a\0"])
def test_a_name_cannot_be_a_path(name):
    with pytest.raises(InputError, match="a name has"):
        Profile(name)


def test_the_stored_format_can_still_be_read():
    shutil.copytree(Path(__file__).parents[1] / "stored", profile.folder())
    session = Session(profile="ann")
    assert session.profile.summary().attacks == 4
    assert sum(zone.passes for zone in session.defenders.defense.memory.zones) == 4
