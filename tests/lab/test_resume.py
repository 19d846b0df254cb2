"""An interrupted study reuses only the runs that are sure to come out the same."""

import json
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from hockey import defense
from hockey.game import players
from hockey.lab import resume, runs
from hockey.lab.study_report import Report

SMALL = "lab", "--runs", 2, "--attacks", 3, "--no-ablations", "--workers", 1, "--json"
PLAY = 'time_limit = 1\n[[attackers]]\nname = "a"\nstart = [60, {y}]\npuck = true\nsteps = [{{ wait = 0.5 }}]'
COUNTED = """
from hockey.sim import Controller, Intent

class Counted(Controller):
    def start(self, *args):
        super().start(*args)
        with open("attacks", "a") as tally:
            tally.write("x")

    def act(self, view):
        return [Intent()] * len(view.us)
"""


@pytest.fixture
def interrupted(hockey, monkeypatch):
    """Play all of a command's runs, and stop before the report."""

    def interrupt(*_):
        raise KeyboardInterrupt

    def run(*command):
        with monkeypatch.context() as patch:
            patch.setattr(Report, "write", interrupt)
            result = hockey(*command)
        assert result.status == 130
        return result.err

    resume.installation.cache_clear()
    yield run
    resume.installation.cache_clear()


@pytest.mark.parametrize(
    ("options", "reused"),
    [
        (["--study", "playbook"], "Reused 20 of 20"),
        (["--defense", "elite", "--attacker", "bandit"], "Reused 2 of 2"),
    ],
)
def test_a_resumed_study_plays_nothing_twice_and_gives_the_same(
    hockey, interrupted, monkeypatch, options, reused
):
    whole = hockey(*SMALL, *options)
    assert "Reused" not in whole.err
    assert "the same command resumes" in interrupted(*SMALL, *options)
    monkeypatch.setattr("hockey.game.loop.Loop.__init__", lambda *_: pytest.fail("played again"))
    resumed = hockey(*SMALL, *options)
    assert resumed.out == whole.out and reused in resumed.err
    assert not list(Path("hockey-results").glob("unfinished*"))


@pytest.mark.parametrize(
    "options",
    [
        ["--defense", "static", "--defense", "counted:Counted", "--attacker", "wait.toml"],
        ["--defense", "static", "--attacker", "wait.toml", "--attacker", "counted:Counted"],
    ],
)
def test_a_users_class_is_always_played_again(hockey, interrupted, monkeypatch, tmp_path, options):
    monkeypatch.syspath_prepend(tmp_path)
    Path("counted.py").write_text(COUNTED)
    Path("wait.toml").write_text(PLAY.format(y=0))
    assert "Kept 2 finished runs" in interrupted(*SMALL, *options)
    Path("attacks").unlink()
    message = hockey(*SMALL, *options).err
    assert "Reused 2 of 4 runs" in message and "your own class" in message
    assert Path("attacks").read_text() == "x" * 2 * 3


@pytest.mark.parametrize("edited", ["rules.toml", "mine.toml", "wait.toml"])
def test_an_edited_file_is_played_again(hockey, interrupted, edited):
    rules = (Path(defense.__file__).parent / "data/final.toml").read_text()
    texts = {
        "rules.toml": (rules, (Path(defense.__file__).parent / "data/initial.toml").read_text()),
        "mine.toml": ('rules = "rules.toml"', 'rules = "rules.toml"\npredictor = "none"'),
        "wait.toml": (PLAY.format(y=0), PLAY.format(y=1)),
    }
    for name, (before, _) in texts.items():
        Path(name).write_text(before)
    command = *SMALL, "--defense", "mine.toml", "--attacker", "wait.toml"
    interrupted(*command)
    assert "Reused 2 of 2" in interrupted(*command)
    Path(edited).write_text(texts[edited][1])
    assert "Reused 0 of 2" in hockey(*command).err


@pytest.mark.parametrize("change", ["library", "data file"])
def test_another_installation_starts_again(hockey, interrupted, monkeypatch, tmp_path, change):
    data = tmp_path / "package/data/prior.json"
    data.parent.mkdir(parents=True)
    data.write_text("1")
    monkeypatch.setattr(resume, "resources", SimpleNamespace(files=lambda package: tmp_path / "package"))
    command = *SMALL, "--defense", "static", "--attacker", "solo-shot"
    assert "Kept 2" in interrupted(*command)
    if change == "library":
        monkeypatch.setattr(resume, "metadata", SimpleNamespace(version=lambda name: "0.1"))
    else:
        data.write_text("2")
    resume.installation.cache_clear()
    assert "Reused 0 of 2" in hockey(*command).err


def test_a_damaged_run_is_played_again(hockey, interrupted):
    command = *SMALL, "--defense", "static", "--attacker", "solo-shot"
    interrupted(*command)
    next(Path("hockey-results/unfinished-runs").iterdir()).write_text('{"outcomes": [')
    result = hockey(*command)
    assert "Reused 1 of 2" in result.err and sum(json.loads(result.out)["cells"][0]["outcomes"].values()) == 6


def test_a_run_from_a_worker_with_other_code_is_not_kept(tmp_path):
    task = partial(runs.play, runs.Job(defense.load(), players.load("repeat"), 0, 1))
    resume.RunStore(tmp_path).keep(task, task(), b"another installation")
    assert not list(tmp_path.iterdir())
