"""A user's own attackers and defenses in the lab, from the command line and from Python."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from hockey import defense, fuzzy
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.lab import studies, tuning
from hockey.sim import Controller, Intent

SMALL = {"runs": 2, "attacks": 3, "ablations": False}
WATCHER = """
from hockey.sim import Controller, Intent

starts, teams = [], set()

class Watcher(Controller):
    def act(self, view):
        teams.add(self.team)
        if view.tick == 0:
            starts.append((view.us[0].x, view.us[0].y))
        return [Intent((-1, 0))] * len(view.us)
"""
SCRIPT = """
import threading
from hockey.errors import InputError
from hockey.lab import studies
from hockey.sim import Controller, Intent

class Skates(Controller):
    def __init__(self, x=1):
        self.x = x

    def act(self, view):
        return [Intent((self.x, 0))] * len(view.us)

options = dict(defenses=[Skates, Skates(-1), 0.3], attackers=[Skates(), "repeat"], runs=2, attacks=3, ablations=False)
alone, together = (studies.run(**options, workers=count).results for count in (1, 2))
assert alone == together
print(*[cell.defense for cell in together.cells[:2]], sep=";")

lock = threading.Lock()

class Locked(Skates):
    def act(self, view):
        with lock:
            return super().act(view)

try:
    studies.run(**options | {"defenses": Locked}, workers=2)
except InputError as error:
    print(error)
"""


@pytest.fixture
def watcher(tmp_path, monkeypatch):
    (tmp_path / "lab_watcher.py").write_text(WATCHER)
    monkeypatch.syspath_prepend(tmp_path)
    yield import_module("lab_watcher")
    del sys.modules["lab_watcher"]


def test_an_own_attacker_gets_varied_starts_and_the_same_against_each_defense(hockey, watcher):
    options = "--runs", 2, "--attacks", 3, "--no-ablations", "--workers", 1
    result = hockey(
        "lab", "--attacker", "lab_watcher:Watcher", "--defense", "static", "--defense", "crisp", *options
    )
    assert "lab_watcher:Watcher" in result.out
    assert watcher.starts[:6] == watcher.starts[6:] and len(set(watcher.starts)) == 6
    usual = scenarios.load_play("drill").attackers[0].start
    assert all(start == pytest.approx(usual, abs=6) for start in watcher.starts)


def test_tune_fits_to_an_own_attacker(hockey, watcher, monkeypatch):
    monkeypatch.setattr(tuning, "ATTACKS", 1)
    command = (
        "tune",
        "--defense",
        "static",
        "--attacker",
        "lab_watcher:Watcher",
        "--rounds",
        1,
        "--workers",
        1,
    )
    assert json.loads(hockey(*command, "--json").out)["attacks_played"] == len(watcher.starts)


def test_the_habit_study_puts_the_attacker_on_the_away_team(hockey, watcher):
    options = "--runs", 2, "--minutes", 1, "--defense", "static", "--workers", 1, "--json"
    result = hockey("lab", "--study", "habit", "--attacker", "lab_watcher:Watcher", *options)
    assert json.loads(result.out)["attacker"] == "lab_watcher:Watcher" and watcher.teams == {1}


def test_python_may_give_a_defense_in_any_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wide.toml").write_text("offset = 0.9")
    system = fuzzy.load(Path(defense.__file__).parent / "data/initial.toml")
    given = ["static", 0.0, Path("wide.toml"), system, defense.Defense, defense.Defense()]
    report = studies.run("tournament", given, scenarios.load_play("solo-shot"), workers=1, **SMALL)
    names = [cell.defense for cell in report.results.cells]
    assert names[:3] == ["static", "static+0.0", "wide.toml"] and len(set(names)) == len(given)
    assert [path.name for path in tmp_path.iterdir()] == ["wide.toml"]  # nothing is written without `out`


def test_two_instances_of_one_class_are_each_played():
    seen = set()

    class Labelled(Controller):
        def __init__(self, label):
            self.label = label

        def act(self, view):
            seen.add(self.label)
            return [Intent()] * len(view.us)

    studies.run("tournament", [Labelled("a"), Labelled("b")], "solo-shot", workers=1, **SMALL)
    assert seen == {"a", "b"}


def test_a_scripts_own_classes_reach_the_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    names, refusal = done.stdout.splitlines()
    assert names == "__main__:Skates;__main__:Skates (2)" and "use one worker" in refusal


@pytest.mark.parametrize(
    "options", [{"runs": 1}, {"attacks": 0}, {"workers": 0}, {"defenses": [None]}, {"attackers": 3}]
)
def test_python_is_refused_what_the_command_is(options):
    with pytest.raises(InputError):
        studies.run(**options)
