import json
from pathlib import Path

import pytest

from hockey import defense
from hockey.lab import balance, playbooks, study_reports, workers


def test_balance_steers_a_beginner_down_and_leaves_normal_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(balance, "PLAYERS", {"beginner": (0.0, 0.0)})
    with workers.workers(1):
        results = balance.run(defense.load(), 2, 31, methods=("normal", "staircase"))
    fixed, steered = results.cells
    assert set(fixed.levels) == {0} and fixed.step == 0
    assert steered.levels[0] == 0 and steered.levels[-1] < -4
    assert sum(steered.runs) == 2 * sum(steered.curve[29:])
    table = study_reports.write_balance(results, tmp_path)
    assert table.rows[0][2] == steered.goals.percent()
    assert steered.goals.percent() in (tmp_path / "balance.html").read_text()
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")


def test_playbook_study_lists_the_teacher_random_moves_and_eight_variants(hockey):
    args = "--runs", 2, "--attacks", 3, "--no-ablations", "--workers", 1, "--json"
    entries = json.loads(hockey("lab", "--study", "Playbook", *args).out)["entries"]
    assert [each["player"] for each in entries[:4]] == ["teacher", "random moves", "FD1", "FD2"]
    assert len(entries) == 10
    assert {path.name for path in Path("hockey-results").iterdir()} == {
        f"playbook.{s}" for s in ("html", "csv", "json")
    }


def test_a_study_resumes_from_its_finished_runs(tmp_path, monkeypatch):
    def run():
        with workers.workers(1):
            return playbooks.run(defense.load(), 2, 3, ablations=False, store=tmp_path)

    first = run()
    monkeypatch.setattr(playbooks, "teach", None)
    monkeypatch.setattr(playbooks, "play", lambda job: pytest.fail("played again"))
    assert run() == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--study", "other"], "choose"),
        (["--study", "balance", "--attacks", 29], "from attack 30"),
        (["--study", "balance", "--attacker", "repeat"], "its own attackers"),
        (["--study", "playbook", "--runs", 10**6], "limit"),
    ],
)
def test_bad_options_are_refused(hockey, options, message):
    result = hockey("lab", *options)
    assert result.status == 2 and message in result.err
