"""Real worker processes: they change no result, and none outlives the command."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from hockey import defense
from hockey.game import players
from hockey.lab import runs, workers

HOCKEY = [sys.executable, "-m", "hockey"]
JOBS = [
    runs.Job(defense.load(name), players.load("bandit"), seed, 4)
    for name in ("fuzzy", "elite")
    for seed in range(3)
]
MORTAL = """
import os
from hockey.sim import Controller, Intent

class Mortal(Controller):
    def act(self, view):
        if not os.path.exists("healed"):
            os._exit(1)
        return [Intent()] * len(view.us)
"""
STUCK = """
import os
from hockey.sim import Controller

class Stuck(Controller):
    def act(self, view):
        open(f"{os.getpid()}.busy", "w").close()
        while True:
            pass
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")


def play_all(jobs):
    return workers.Runner().play({"all": [partial(runs.play, job) for job in jobs]})["all"]


def test_results_do_not_depend_on_the_workers():
    for _ in range(2):  # the second block starts new ones
        with workers.workers(2):
            assert play_all(JOBS) == [runs.play(job) for job in JOBS]


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    with (
        distributed.LocalCluster(n_workers=1, **options) as cluster,
        workers.workers(None, cluster.scheduler_address),
    ):
        assert play_all(JOBS) == [runs.play(job) for job in JOBS]


def test_a_dead_worker_loses_no_finished_run(tmp_path):
    command = [*HOCKEY, "lab", "--defense", "static", "--defense", "mortal:Mortal", "--attacker", "solo-shot"]
    command += ["--runs", "12", "--attacks", "3", "--no-ablations", "--workers", "2"]
    (tmp_path / "mortal.py").write_text(MORTAL)
    died = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (
        died.returncode == 2 and "the same command resumes" in died.stderr and "Traceback" not in died.stderr
    )
    kept = len(list((tmp_path / "hockey-results/unfinished-runs").iterdir()))
    assert kept > 0
    (tmp_path / "healed").touch()
    resumed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert resumed.returncode == 0 and f"Reused {kept} of 24 runs" in resumed.stderr


def living(session):
    """The processes of a session, but for those that have ended and wait to be collected."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, its_session = path.read_text().rpartition(")")[2].split()[:4]
            if int(its_session) == session and state != "Z":
                found.append(int(path.parent.name))
    return found


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def start(tmp_path):
    """Start the command with two workers, in a session of its own."""
    started = []

    def heed_signals():  # which nohup, or a shell's background job, would have it ignore
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    def run(command):
        arguments = [*HOCKEY, *command.split(), "--workers", "2"]
        options = {
            "stderr": subprocess.PIPE,
            "text": True,
            "start_new_session": True,
            "preexec_fn": heed_signals,
        }
        started.append(subprocess.Popen(arguments, cwd=tmp_path, **options))
        return started[-1]

    yield run
    for process in started:
        for pid in living(process.pid):
            os.kill(pid, signal.SIGKILL)


@on_linux
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("lab --attacker stuck:Stuck", "SIGTERM"),
        ("lab --attacker stuck:Stuck", "SIGKILL"),
        ("exploit --defense stuck:Stuck", "SIGHUP"),
        ("exploit --defense stuck:Stuck", "SIGKILL"),
        ("tune --attacker stuck:Stuck", "SIGTERM"),
        ("tune --attacker stuck:Stuck", "SIGKILL"),
    ],
)
def test_no_worker_outlives_the_command(start, tmp_path, command, name):
    (tmp_path / "stuck.py").write_text(STUCK)
    process = start(command)
    eventually(lambda: len(list(tmp_path.glob("*.busy"))) == 2)
    assert {int(path.stem) for path in tmp_path.glob("*.busy")} < set(living(process.pid))
    process.send_signal(getattr(signal, name))
    eventually(lambda: not living(process.pid))
    assert "Traceback" not in process.communicate()[1]


@on_linux
def test_ctrl_c_ends_cleanly_and_keeps_finished_runs(start, tmp_path):
    store = tmp_path / "hockey-results/unfinished-runs"
    process = start("lab --attacks 3 --runs 500")
    eventually(lambda: len(list(store.glob("[!.]*"))) >= 20)
    os.killpg(process.pid, signal.SIGINT)
    (message,) = process.communicate(timeout=60)[1].strip().splitlines()
    assert process.returncode == 130 and "resumes" in message
    assert len(list(store.iterdir())) >= 20
