"""Whatever ends a run, its files hold every finished attack, open, and say that they were cut short."""

import json
import os
import signal
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import tables
from hockey.errors import InputError
from hockey.game import recording, scenarios
from hockey.game.profile import Profile
from hockey.game.recording import file
from hockey.game.session import Outputs, Session

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

RUSH = """
import os, pathlib, signal
from hockey.sim import Controller, Intent, steering

class Rush(Controller):
    begun = 0
    def start(self, *args):
        super().start(*args)
        self.begun += 1
        if self.begun == {at}:
            {trouble}
    def act(self, view):
        return [Intent(steering.seek(me, 80, 0), shoot=0.0 if me.x > 30 else None) for me in view.us]
"""
FILES = "--record", "a.rec", "--events", "a.csv", "--json"


def run(scenario, *args, at=0, trouble="pass", **options):
    """In a process of its own, with an attacker that makes `trouble` as stretch number `at` begins."""
    Path("rush.py").write_text(RUSH.format(at=at, trouble=trouble))
    command = [
        sys.executable,
        "-B",
        "-m",
        "hockey",
        "run",
        scenario,
        "--attacker",
        "rush:Rush",
        *FILES,
        *args,
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def opens_and_says_so(hockey, whistles):
    replayed = hockey("replay", "a.rec", "--verify", "--json")
    told = json.loads(replayed.out)
    assert (told["verified"], told["cut_short"], len(told["stretches"])) == (True, True, whistles)
    scouted = [hockey("scout", name, "--json") for name in ("a.rec", "a.csv")]
    assert all("was cut short" in each.err for each in (replayed, *scouted))
    return told, [json.loads(each.out)["actions"] for each in scouted]


@posix
@pytest.mark.parametrize(
    ("scenario", "at", "stop", "status"),
    [
        ("drill", 9, "1 / 0", 2),
        ("drill", 4, "SIGKILL", -9),
        ("drill", 4, "SIGINT", 130),
        ("drill", 4, "SIGHUP", 130),
        ("3v3", 3, "SIGTERM", 130),
        ("3v3", 3, "SIGKILL", -9),
    ],
)
def test_a_stopped_run_keeps_all_up_to_the_last_whistle(hockey, scenario, at, stop, status):
    def heed_signals():  # tests that run in the background inherit an order to ignore some
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    trouble = f"signal.raise_signal(signal.{stop})" if stop.startswith("SIG") else stop
    result = run(scenario, at=at, trouble=trouble, preexec_fn=heed_signals)
    assert result.returncode == status and "Traceback" not in result.stderr
    told, (recorded, logged) = opens_and_says_so(hockey, at - 1)
    assert recorded == logged
    if stop != "SIGKILL":
        score = json.loads(result.stdout)
        assert (score["cut_short"], score["ticks"]) == (True, told["ticks"])


def test_a_signal_between_two_files_waits_until_all_have_the_attack(hockey, monkeypatch, tmp_path):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))
    encode = tables.encode
    monkeypatch.setattr(tables, "encode", lambda rows: signal.raise_signal(signal.SIGTERM) or encode(rows))
    stopped = hockey("run", "long-shot", "--profile", "ann", *FILES)
    monkeypatch.setattr(tables, "encode", encode)
    assert stopped.status == 130
    assert len(json.loads(stopped.out)["attacks"]) == Profile("ann").summary().attacks == 1
    _, (recorded, logged) = opens_and_says_so(hockey, 1)
    assert recorded == logged


def room_for(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix
def test_a_full_disk_ends_the_run_with_its_score_and_all_that_fitted(hockey):
    result = run("drill", "--attacks", "500", preexec_fn=room_for(40_000))
    assert result.returncode == 2 and "a.rec: cannot write it" in result.stderr
    opens_and_says_so(hockey, len(json.loads(result.stdout)["attacks"]) - 1)


@posix
@pytest.mark.parametrize("before", [None, b"last week's"])
def test_no_room_for_the_first_attack_leaves_the_name_as_it_was(hockey, before):
    path = Path("a.rec")
    if before:
        path.write_bytes(before)
    result = run("drill", *["--force"] * bool(before), preexec_fn=room_for(1000))
    assert result.returncode == 2 and "a.rec: cannot write it" in result.stderr
    assert (path.read_bytes() if path.exists() else None) == before
    assert not list(Path().glob(".*"))


def test_the_size_limit_ends_the_run_as_a_full_disk_does(hockey, monkeypatch):
    monkeypatch.setattr(file, "LAYOUT", file.LAYOUT._replace(limit=40_000))
    result = hockey("run", "long-shot", "--attacks", 500, *FILES)
    assert result.status == 2 and "a.rec: has reached the limit" in result.err
    opens_and_says_so(hockey, len(json.loads(result.out)["attacks"]) - 1)


def test_a_file_that_appears_during_the_run_is_left_alone(hockey):
    appear = "[pathlib.Path(name).write_text('theirs') for name in ('a.rec', 'a.csv')]"
    result = run("drill", "--attacks", "2", at=1, trouble=appear)
    assert result.returncode == 0 and "Wrote a-2.rec" in result.stderr.replace(f"{Path.cwd()}{os.sep}", "")
    assert Path("a.rec").read_text() == Path("a.csv").read_text() == "theirs"
    assert len(recording.load("a-2.rec").stretches) == 2
    assert Path("a-2.csv").read_text().count("Faceoff Win") == 2


@cache
def three_attacks():
    """Its stretches, its bytes, and where the record of each stretch ends."""
    session = Session(outputs=Outputs())
    for _ in range(3):
        session.attack(scenarios.load("long-shot"))
    stretches, data, ends = session.recording().stretches, file.LAYOUT.header, []
    for stretch in stretches:
        data += file.record(stretch)
        ends.append(len(data))
    return stretches, data + file.LAYOUT.finished, ends


@st.composite
def places(draw):
    """Anywhere in that file, and often near the edge of a record."""
    _, data, ends = three_attacks()
    near_an_edge = draw(st.sampled_from([0, len(file.LAYOUT.header), *ends])) + draw(st.integers(-9, 9))
    return draw(st.integers(0, len(data) - 1) | st.just(min(max(near_an_edge, 0), len(data) - 1)))


def load(folder, data):
    (path := folder / "damaged.rec").write_bytes(data)
    with warnings.catch_warnings(action="ignore"):
        return recording.load(path)


@given(places(), st.sampled_from([0, 5, 100_000]))
def test_a_file_cut_anywhere_or_ending_in_zeros_gives_the_attacks_before(tmp_path_factory, place, zeros):
    stretches, data, ends = three_attacks()
    left = data[:place] + bytes(zeros)
    whole = sum(left[:end] == data[:end] for end in ends)
    if whole:
        loaded = load(tmp_path_factory.getbasetemp(), left)
        assert loaded.cut_short and loaded.stretches == stretches[:whole]
    else:
        with pytest.raises(
            InputError, match=r"damaged\.rec: (cut short|not a recording|a recording of version)"
        ):
            load(tmp_path_factory.getbasetemp(), left)


@given(places(), st.integers(1, 255), st.booleans())
def test_a_changed_byte_gives_an_error_or_the_attacks_before(tmp_path_factory, place, change, finished):
    stretches, data, ends = three_attacks()
    spoiled = bytearray(data if finished else data[: ends[-1]])
    place = min(place, len(spoiled) - 1)
    spoiled[place] ^= change
    try:
        loaded = load(tmp_path_factory.getbasetemp(), spoiled)
    except InputError as error:
        assert "damaged.rec: " in str(error)
    else:
        assert loaded.cut_short and loaded.stretches == stretches[: sum(end <= place for end in ends)]
