"""Names cannot steer the terminal, and a reader that leaves costs no file."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import streams
from hockey.game import recording

HOCKEY = [sys.executable, "-m", "hockey"]
# Sets the window's title, clears the screen in the 8-bit form, and reverses the line.
NAME = "a\x1b]0;b\x07\x9b2J\u202e"
SPELLED = r"a\x1b]0;b\x07\x9b2J\u202e"
PLAY = f'name = {json.dumps(NAME)}\ntime_limit = 1\n[[attackers]]\nname = "a"\nstart = [0, 0]\npuck = true'
CHATTY = """
from hockey.sim import Controller, Intent

class Chatty(Controller):
    def act(self, view):
        print("thinking", flush=True)
        return [Intent(), Intent()]
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell, and file names with any character")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    Path(f"{NAME}.toml").write_text(PLAY)
    Path("chatty.py").write_text(CHATTY)


@given(st.text())
def test_visible_text_has_no_control_character_and_printable_text_is_left_alone(text):
    shown = streams.visible(text)
    assert not [each for each in shown if each < " " or "\x7f" <= each <= "\x9f"]
    assert shown == text or not text.isprintable()


@pytest.mark.parametrize(
    "command",
    [
        "run NAME.toml --attacks 1 --record NAME.rec --events NAME.csv",
        "run NAME",
        "run solo-shot --defense NAME",
        "run solo-shot --profile NAME",
        "play --size NAME",
        "compare --offset NAME.fis",
        "bench --defense NAME",
        "bench NAME",
        "lab --study NAME",
        "exploit --predictor NAME",
        "tune --attacker NAME",
        "replay NAME.rec",
        "profile NAME",
        "scout NAME.csv",
        "predict NAME.txt",
        "duel NAME",
    ],
)
def test_control_characters_are_spelled_out(hockey, command):
    result = hockey(*(word.replace("NAME", NAME) for word in command.split()))
    shown = result.out + result.err
    assert SPELLED.lower() in shown.lower() and shown.replace("\n", "").isprintable()


def test_a_line_break_in_a_name_stays_in_its_cell(hockey):
    Path("a.toml").write_text(PLAY.replace(json.dumps(NAME), r'"one\ntwo"'))
    assert r"one\ntwo" in hockey("run", "a.toml", "--attacks", 1).out


def test_json_keeps_the_name_without_its_control_characters_in_the_open(hockey):
    out = hockey("run", f"{NAME}.toml", "--attacks", 1, "--json").out
    assert out.replace("\n", "").isprintable() and json.loads(out)["attacks"][0]["play"] == NAME


def test_a_name_in_another_encoding_is_refused_where_json_cannot_hold_it(hockey):
    result = hockey("predict", "caf\udce9,tea,tea", "--json")
    assert result.status == 2 and r"caf\udce9" in result.err and "not UTF-8" in result.err


def test_a_terminal_gets_our_styles_and_bar_but_none_from_a_name():
    ours, theirs = os.openpty()
    command = [*HOCKEY, "run", f"{NAME}.toml", "--attacks", "1", "--record", f"{NAME}.rec"]
    Path("chatty.py").write_text(CHATTY.replace('"thinking"', ascii(NAME)))
    screen = {**os.environ, "TERM": "xterm", "COLUMNS": "200", "PYTHONUTF8": "1"}
    process = subprocess.Popen(
        [*command, "--defense", "chatty:Chatty"], stdout=theirs, stderr=theirs, env=screen
    )
    os.close(theirs)
    received = b""
    with suppress(OSError):  # how Linux says that the other side has closed
        while more := os.read(ours, 4096):
            received += more
    os.close(ours)
    shown = received.decode()
    assert process.wait() == 0 and "Attacking" in shown and "\x1b[1mAgainst" in shown
    assert f"Wrote {SPELLED}.rec" in shown and not re.search("\x1b]|[\x07\x9b\u202e]", shown)


def unread(*args, both=False):
    """Run a command into a pipe whose reader has left."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        return subprocess.run([*HOCKEY, *args], stdout=pipe, stderr=pipe if both else subprocess.PIPE)


@pytest.mark.parametrize(
    "command", ["predict SSP", "predict SSP --json", "duel --first ngram", "--version", "-h"]
)
def test_a_closed_output_ends_quietly(command):
    result = unread(*command.split())
    assert (result.returncode, result.stderr) == (1, b"")
    result = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *HOCKEY, *command.split()], stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


def test_files_are_finished_after_the_reader_has_left():
    unread("run", "solo-shot", "--defense", "chatty:Chatty", "--attacks", "3", "--record", "a.rec", both=True)
    kept = recording.load("a.rec")
    assert len(kept.stretches) == 3 and not kept.cut_short


def test_workers_play_on_after_the_reader_has_left():
    args = "--defense chatty:Chatty --attacker solo-shot --runs 2 --attacks 3 --no-ablations --workers 2"
    assert unread("lab", *args.split()).stderr.startswith(b"Wrote hockey-results/lab.html")


def test_with_no_streams_at_all_a_file_holds_nothing_that_was_printed():
    command = "run solo-shot --defense chatty:Chatty --attacks 2 --events"
    subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *HOCKEY, *command.split(), "a.csv"], check=True)
    subprocess.run([*HOCKEY, *command.split(), "b.csv"], check=True, capture_output=True)
    assert Path("a.csv").read_text() == Path("b.csv").read_text()
