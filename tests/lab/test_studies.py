import json
from pathlib import Path

import pytest

from hockey.lab import studies
from hockey.lab.intervals import Estimate
from hockey.lab.studies import balance


def test_balance_leaves_normal_alone_and_steers_the_rest(hockey, monkeypatch):
    monkeypatch.setattr(balance, "PLAYERS", {"beginner": (0.0, 0.0)})
    monkeypatch.setattr(balance, "COMPARED", ("normal", "staircase"))
    shown = hockey("lab", "--study", "balance", "--runs", 2, "--attacks", 31, "--workers", 1).out
    folder = Path("hockey-results")
    fixed, steered = json.loads((folder / "balance.json").read_text())["cells"]
    assert set(fixed["levels"]) == {0} and fixed["step"] == 0
    assert steered["levels"][0] == 0 < steered["step"]
    assert sum(steered["runs"]) == 2 * sum(steered["curve"][29:])
    goals = Estimate(**steered["goals"]).percent()
    assert goals in shown and goals in (folder / "balance.html").read_text()
    assert (folder / "balance.png").read_bytes().startswith(b"\x89PNG")


def test_playbook_study_lists_the_teacher_random_moves_and_eight_variants(hockey):
    args = "--runs", 2, "--attacks", 3, "--no-ablations", "--workers", 1, "--json"
    entries = json.loads(hockey("lab", "--study", "Playbook", *args).out)["entries"]
    assert [each["player"] for each in entries[:4]] == ["teacher", "random moves", "FD1", "FD2"]
    assert len(entries) == 10
    assert {path.name for path in Path("hockey-results").iterdir()} == {
        f"playbook.{s}" for s in ("html", "csv", "json")
    }


def test_every_name_is_in_the_legends_as_it_was_given():
    names = ["_mine", "_nolegend_", "$a$"]
    report = studies.run(
        "tournament", dict.fromkeys(names, 0.5), "solo-shot", runs=2, attacks=3, ablations=False, workers=1
    )
    for figure in (
        report.page["Goals per attack"][0],
        report.page["Learning curves"][1],
        *report.pictures.values(),
    ):
        assert [text.get_text() for text in figure.legends[0].texts] == ["_mine", "_nolegend_", r"\$a\$"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--study", "other"], "choose"),
        (["--study", "balance", "--attacks", 29], "from attack 30"),
        (["--study", "balance", "--attacker", "repeat"], "takes none"),
        (["--study", "balance", "--defense", "static", "--defense", "elite"], "at most one"),
        (["--study", "habit", "--attacks", 5], "--study tournament"),
        (["--study", "habit", "--minutes", 0], "not between"),
        (["--study", "habit", "--attacker", "repeat", "--attacker", "cycle"], "at most one"),
        (["--study", "playbook", "--runs", 10**6], "limit"),
    ],
)
def test_bad_options_are_refused(hockey, options, message):
    result = hockey("lab", *options)
    assert result.status == 2 and message in result.err
