"""What every command has in common."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HOCKEY = [sys.executable, "-m", "hockey"]


def test_json_is_utf8_on_any_console(tmp_path):
    play = tmp_path / "a.toml"
    play.write_text(
        'name = "Côté 🏒"\ntime_limit = 1\n[[attackers]]\nname = "a"\nstart = [0, 0]\npuck = true', "utf-8"
    )
    command, ascii_only = (
        [*HOCKEY, "run", play, "--attacks", "1"],
        {**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (
        json.loads(subprocess.check_output([*command, "--json"], env=ascii_only))["attacks"][0]["play"]
        == "Côté 🏒"
    )
    assert b"C\\xf4t\\xe9" in subprocess.check_output(command, env=ascii_only)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*HOCKEY, "predict", "SSP", "--json"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (result.returncode, result.stderr) == (1, "output: No space left on device\n")


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import hockey.cli; hockey.cli.build()", "numpy pymunk pyglet matplotlib scipy"),
        ("import hockey; hockey.fuzzy, hockey.predict, hockey.mining", "pymunk pyglet matplotlib"),
        ("import hockey; hockey.adapt.HotZones([1], 'SP')", "numpy pymunk pyglet hockey.sim"),
        ("from hockey.adapt import *; BuildUps(BuildUp, [1])", "pymunk pyglet hockey.sim"),
    ],
)
def test_heavy_libraries_load_only_where_needed(code, absent):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert set(absent.split()) & set(loaded.split()) == set()


@pytest.mark.parametrize(
    "command",
    [
        "run solo-shot --attacks 20000 --record a.rec",
        "run solo-shot --attacks 20000 --profile ann",
        "run 5v5 --minutes 600 --events a.csv",
        "lab --runs 1000",
        "lab --study habit --runs 1000",
        "exploit --rounds 10000",
        "tune --rounds 10000",
        "scout unread.csv",
        "replay unread.rec --export a.gif",
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_the_work(hockey, monkeypatch, tmp_path, command):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def started(*_, **__):
        pytest.fail("the work was started")

    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))
    monkeypatch.setattr("tempfile.TemporaryFile", full)
    monkeypatch.setattr("hockey.game.loop.Loop.step", started)
    monkeypatch.setattr("hockey.lab.workers.workers", started)
    result = hockey(*command.split())
    assert result.status == 2 and result.err.endswith(": cannot write it: No space left on device\n")


def test_a_controller_that_exits_is_reported_and_not_taken_for_a_finished_run(hockey, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "quitter.py").write_text(
        "from hockey.sim import Controller\nclass Quits(Controller):\n    def act(self, view): raise SystemExit(0)"
    )
    result = hockey("run", "solo-shot", "--defense", "quitter:Quits")
    assert result.status == 2 and result.err.startswith("quitter:Quits: act() raised SystemExit")


def test_compare_refuses_an_offset_that_it_would_ignore(hockey):
    result = hockey("compare", "--offset", "0.3")
    assert result.status == 2 and "holds no rules to compare" in result.err
