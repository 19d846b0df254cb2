"""The tournament, the searches and their statistics."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from random import Random

import pytest
from scipy import stats

from hockey import defense
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.lab import intervals, runs, tuning, workers
from hockey.lab.runs import Job
from hockey.offense.scripted.simulated import ATTACKERS

SMALL = ["--defense", "static", "--defense", "elite", "--attacker", "cycle", "--runs", 2, "--attacks", 3]


def test_intervals_agree_with_scipy():
    a, b = [0.1, 0.3, 0.25, 0.0, 0.4], [0.2, 0.35, 0.5, 0.1, 0.4]
    found = intervals.paired(a, b)
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_rel(a, b).confidence_interval()))


def test_runs_that_agree_are_not_reported_as_certainty():
    assert intervals.rate([0, 0, 0], 20).high == pytest.approx(1 - 0.025 ** (1 / 60))
    assert intervals.rate([0.25, 0.25], 4).low < 0.05
    assert intervals.paired([0, 0.5], [0.5, 0]) == intervals.Estimate(0, -1, 1)


@pytest.mark.parametrize("name", ATTACKERS)
def test_each_simulated_attacker_gets_shots_away_against_no_defense(name):
    player, drill = ATTACKERS[name](Random(5)), Drill(defense.load().build())
    for _ in range(8):
        play, controller = player.next()
        drill.attack(type(play)(play.attackers, defenders=()), controller)
    assert sum(attack.shots > 0 for attack in drill.attacks) >= 7


def test_the_bandit_keeps_what_scores():
    bandit = ATTACKERS["bandit"](Random(6))
    favorite, picks = bandit.choose(), []
    for _ in range(60):
        picks.append(bandit.choose() is favorite)
        bandit.learn(picks[-1])
    assert sum(picks[30:]) > 25


def test_the_report_holds_every_table_and_needs_no_other_file(hockey, tmp_path):
    (tmp_path / "<b>.toml").write_text("offset = 0.5")
    result = json.loads(hockey("lab", *SMALL, "--defense", "<b>.toml", "--workers", 1, "--json").out)
    folder = tmp_path / "hockey-results"
    assert result == json.loads((folder / "lab.json").read_text())
    assert [len(result[part]) for part in ("cells", "parts", "wiped")] == [3, 12, 3]
    assert len(list(csv.DictReader((folder / "lab.csv").open(encoding="utf-8-sig")))) == 18 * 2
    page = (folder / "lab.html").read_text()
    assert "&lt;b&gt;.toml" in page and "<b>" not in page and 'src="http' not in page


JOBS = [Job(defense.load(name), "bandit", seed, 4) for name in ("fuzzy", "elite") for seed in range(3)]


def test_results_do_not_depend_on_the_workers():
    with workers.workers(2):
        assert workers.play_all(JOBS) == [runs.play(job) for job in JOBS]


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    with (
        distributed.LocalCluster(n_workers=1, **options) as cluster,
        workers.workers(None, cluster.scheduler_address),
    ):
        assert workers.play_all(JOBS) == [runs.play(job) for job in JOBS]


MORTAL = """
import os
from hockey.sim import Controller, Intent

class Mortal(Controller):
    def act(self, view):
        if view.tick == 0:
            with open("attacks", "a") as tally:
                tally.write("x")
            if os.path.getsize("attacks") >= 30 and not os.path.exists("healed"):
                os._exit(1)
        return [Intent()] * len(view.us)
"""


def test_a_dead_worker_loses_only_its_own_run(tmp_path):
    command = [sys.executable, "-m", "hockey", "lab", "--defense", "mortal:Mortal", "--attacker", "solo-shot"]
    command += ["--runs", "12", "--attacks", "3", "--no-ablations", "--workers", "2"]
    (tmp_path / "mortal.py").write_text(MORTAL)
    died = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert died.returncode == 2 and "start again to resume" in died.stderr and "Traceback" not in died.stderr
    kept = len(list((tmp_path / "hockey-results/unfinished-runs").iterdir()))
    assert kept > 0
    (tmp_path / "healed").touch()
    (tmp_path / "attacks").unlink()
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert (tmp_path / "attacks").stat().st_size == (12 - kept) * 3


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_ends_cleanly_and_keeps_finished_runs(tmp_path):
    store = tmp_path / "hockey-results/unfinished-runs"
    command = [sys.executable, "-m", "hockey", "lab", "--attacks", "3", "--runs", "500", "--workers", "2"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and len(list(store.glob("[!.]*"))) < 20:
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    message = process.communicate(timeout=60)[1]
    assert process.returncode == 130 and "resumes" in message and "Traceback" not in message
    assert len(list(store.iterdir())) >= 20


def test_tuning_slides_the_sets_but_keeps_their_ends():
    settings = tuning.apply(defense.load().settings, {"sets.distance": 1.0, "gap.least": 4.0})
    assert [each["triangle"] for each in settings.rules["inputs"][0]["sets"]] == [
        [0, 0, 0.25],
        [0, 0.25, 1],
        [0.25, 1, 1],
    ]
    assert settings.gap.least == 4


@pytest.mark.parametrize("name", ["static", "elite"])
def test_tune_writes_a_file_that_loads(hockey, tmp_path, monkeypatch, name):
    monkeypatch.setattr(tuning, "ATTACKS", 2)
    command = ["tune", "--defense", name, "--attacker", "long-shot", "--rounds", 1, "--workers", 1, "--json"]
    values = json.loads(hockey(*command).out)["values"]
    settings = defense.load("tuned.toml").settings
    assert (settings.offset if name == "static" else settings.recall.lead) == values.get(
        "offset", values.get("recall.lead")
    )
    assert hockey(*command).status == 2  # the file is there now


def test_exploit_saves_the_play_that_it_measured(hockey, monkeypatch):
    from hockey.lab import exploit

    for name, value in {"POPULATION": 4, "FINAL_RUNS": 1, "CHECK_RUNS": 2, "TRIAL": 4}.items():
        monkeypatch.setattr(exploit, name, value)
    found = json.loads(hockey("exploit", "--defense", "static", "--rounds", 3, "--workers", 1, "--json").out)
    again = [
        Job(defense.load("static"), scenarios.load("exploit.toml"), runs.seed_for("exploit check", 0, n), 30)
        for n in range(2)
    ]
    assert found["plays_tried"] == 12
    assert found["rate"]["mean"] == pytest.approx(sum(runs.play(job).rate(10) for job in again) / 2)


def test_an_unknown_attacker_is_told_the_choices():
    with pytest.raises(InputError, match='"bandit" or "reader"'):
        runs.opponent("bandid")
