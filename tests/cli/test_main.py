"""What every command has in common."""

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


def test_a_closed_pipe_ends_quietly():
    process = subprocess.Popen([*HOCKEY, "predict", "SSP"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 1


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
    ],
)
def test_heavy_libraries_load_only_where_needed(code, absent):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert set(absent.split()) & set(loaded.split()) == set()
