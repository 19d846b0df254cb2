"""The tournament, the searches and their statistics."""

import csv
import json
import subprocess
import sys
from random import Random

import pytest
from scipy import stats

from hockey import defense
from hockey.game.drill import Drill
from hockey.lab import exploit, intervals, tuning
from hockey.lab.study_report import Bold, marked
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


def test_tuning_slides_the_sets_but_keeps_their_ends():
    settings = tuning.apply(
        defense.load().settings, ["distance", "heat"], {"sets.distance": 1.0, "gap.least": 4.0}
    )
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


def test_an_unknown_attacker_is_told_the_choices(hockey):
    result = hockey("lab", "--attacker", "bandid")
    assert result.status == 2 and '"bandit"' in result.err and "module:Class" in result.err


def test_every_phase_of_a_search_has_a_bar(monkeypatch):
    def bar(items, label, total):
        items = list(items)
        shown.append((label, len(items) == total))
        return items

    shown = []
    monkeypatch.setattr(tuning, "ATTACKS", 1)
    exploit.search(0.3, exploit.Effort(1, 1, 2, 2, 3, 1, 2, 2, 0.2), progress=bar)
    tuning.tune("static", "repeat", rounds=1, workers=1, progress=bar)
    labels = "Searching", "Picking the best", "Measuring", "Searching in matches", "Tuning", "Checking"
    assert list(dict.fromkeys(shown)) == [(label, True) for label in labels]


@pytest.mark.parametrize(
    ("differences", "beyond", "verdict"),
    [
        ([-0.2, -0.21, -0.22], True, ")."),
        ([0.2, 0.21, 0.22], True, "do worse."),
        ([-0.2, 0.1, -0.1], False, "would tell."),
        ([-0.1, 0.2 - 0.3], False, "would tell."),
    ],
)
def test_reports_and_tune_agree_on_what_is_chance(hockey, monkeypatch, differences, beyond, verdict):
    change = intervals.estimate(differences)
    assert isinstance(marked(change, "cell"), Bold) == beyond
    tuned = tuning.Tuned({}, change, change, change, 1)
    monkeypatch.setattr(tuning, "_fit", lambda recipe, *_: (recipe.settings, tuned))
    assert hockey("tune", "--workers", 1).out.strip().endswith(verdict)


def test_the_duel_finds_its_tells_without_scipy():
    code = "from hockey.game.duel import tells; import sys; assert tells.find('LR', 'L' * 20, 'R' * 20, [1] * 20)"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'scipy' not in sys.modules"], check=True)
