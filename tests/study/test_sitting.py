"""A sitting's file: what it holds, what it leaves out, and going on from it."""

import getpass
import json
import socket
import time
import zlib
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hockey import defense, files
from hockey.errors import InputError
from hockey.game import recording, replay
from hockey.offense.people import PEOPLE
from hockey.study import protocol, simulated
from hockey.study import sitting as sittings
from hockey.study.desk import Desk

FOLDER = Path("sittings")


def attack(desk, times):
    proctor = desk.proctor
    session, play = proctor.open_session(), proctor.play
    for _ in range(times):
        session.attack(play, PEOPLE["skilled-repeater"](Random(1)))
        proctor.note_attack(session)
        desk.save()
    return session


def signed_in(study, number=1, folder=FOLDER):
    desk = Desk(study, folder)
    desk.sign_in(number)
    return desk


@pytest.mark.parametrize("name", ["fuzzy", "elite"])
def test_a_resumed_block_is_tick_for_tick_the_one_that_was_never_interrupted(study, name):
    ours = study(defenses=[name, "static"], attacks=7, warm_up=0)
    straight = attack(signed_in(ours, folder=Path("straight")), 7)
    for _ in range(7):
        resumed = attack(desk := signed_in(ours), 1)
        desk.sign_out()
    assert resumed.drill.summary() == straight.drill.summary()
    assert resumed.defenders.memory == straight.defenders.memory
    assert any(zone["heat"] for zone in resumed.defenders.memory["zones"])

    (path,) = desk.saved
    assert sittings.read(path).interruptions == 6
    Path("a.rec").write_bytes(sittings.read_part(path, "team-a.rec"))
    assert len((played := recording.load("a.rec")).stretches) == 7 and replay.verify(played) is None


def test_no_defense_starts_with_what_the_one_before_has_learned(study):
    desk = signed_in(study(defenses=["fuzzy", "fuzzy"], attacks=6, warm_up=0, questions=[]))
    blank = defense.load("fuzzy").build().export_memory()
    assert attack(desk, 6).defenders.memory != blank
    assert desk.proctor.open_session().defenders.export_memory() == blank


def test_a_number_cannot_play_twice_or_in_two_windows_but_a_trial_run_does_not_use_it_up(study, filled):
    ours = study()
    filled(ours, 1, to=FOLDER)
    with pytest.raises(InputError, match="Number 1 has finished already"):
        signed_in(ours)
    playing = signed_in(study(attacks=5))
    assert playing.proctor.sitting.progress == 0
    with pytest.raises(InputError, match="Number 1 is playing in another window"):
        signed_in(study(attacks=5))


def test_a_failed_save_leaves_the_last_file_whole_and_the_next_makes_up_for_it(study, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    attack(desk := signed_in(study(warm_up=3)), 1)
    (path,) = desk.saved
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        attack(desk, 1)
    assert "No space left" in desk.error and sittings.read(path).progress == 1
    desk.save()
    assert desk.error is None and sittings.read(path).progress == 2


def test_the_file_tells_nothing_of_the_person_the_machine_or_the_time(study, tmp_path, monkeypatch, hockey):
    files.write("mine.toml", 'rules = "rules.toml"')
    files.write("rules.toml", (Path(defense.__file__).parent / "data" / "final.toml").read_bytes())
    ours = study(defenses=[str(tmp_path / "mine.toml"), "elite"], attacks=1)
    simulated.sit(ours, 1, seed=1).save(Path("now.sitting"))
    monkeypatch.setattr(time, "time", lambda: 1e9)
    simulated.sit(ours, 1, seed=1).save(Path("then.sitting"))
    assert Path("now.sitting").read_bytes() == Path("then.sitting").read_bytes()

    assert hockey("study", "recordings", "now.sitting", "--out", "out").out.count(".rec: ") == 3
    setups = [zlib.decompress(recording.load(path).stretches[0].setup) for path in Path("out").iterdir()]
    text = b"".join([sittings.read_part(Path("now.sitting"), sittings.RESULTS), *setups])
    for secret in (tmp_path.name, ".toml", socket.gethostname(), f'"{getpass.getuser()}"'):
        assert secret.encode() not in text


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_damage_gives_the_same_sitting_or_an_input_error(study, filled, data):
    sittings.write(path := Path("a.sitting"), sitting := filled(study(), 1), {})
    whole = bytearray(path.read_bytes())
    # The zip's own tables are at its two ends.
    whole[data.draw(st.integers(-100, 60))] = data.draw(st.integers(0, 255))
    path.write_bytes(whole[: data.draw(st.none() | st.integers(0, len(whole)))])
    try:
        assert sittings.read(path) == sitting
    except InputError as error:
        assert str(error).startswith("a.sitting: ")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=2, mood=1), "needs a newer release"),
        (lambda data: data["blocks"].pop(), "not in one of the study's orders"),
        (lambda data: data["blocks"][1].update(ratings=[8]), "not from 1 to 7"),
        (lambda data: data["blocks"][1].update(ratings=[1, 1]), "more attacks or ratings"),
    ],
)
def test_impossible_results_are_refused(study, filled, change, message):
    sittings.write(path := Path("a.sitting"), filled(study(), 1), {})
    change(data := sittings.read_json(path, sittings.RESULTS))
    with ZipFile(path, "w") as archive:
        archive.writestr(sittings.RESULTS, json.dumps(data))
    with pytest.raises(InputError, match=message):
        sittings.read(path)


def test_the_files_of_version_1_still_open(hockey):
    """Never regenerate these."""
    stored = Path(__file__).parent.parent / "stored"
    assert protocol.load(stored / "study.toml").protocol.names == ["static", "fuzzy"]
    sitting = sittings.read(stored / "simulated.sitting")
    assert (sitting.participant, sitting.order, sitting.finished) == (2, ("fuzzy", "static"), True)
    assert hockey("study", "recordings", stored / "simulated.sitting", "--out", "out").status == 0
    played = recording.load(*Path("out").glob("*team-b.rec"))
    assert played.frame(len(played) - 1).call == sitting.blocks[2].attacks[0].call
