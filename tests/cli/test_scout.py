import csv
import json
import math
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hockey import defense
from hockey.defense.situation import situation
from hockey.errors import InputError
from hockey.game.attacks import Move
from hockey.game.defenders import Defenders
from hockey.game.log import Event, Game
from hockey.game.log_csv import write_log
from hockey.game.playbook import legal_moves
from hockey.game.team import load_team
from hockey.lab import scouting

ODD = '=1+1 <b>"Owls"</b> $x^$ [red]'


def game(date="day 1"):
    """The Bears alternate shot and pass in the slot; the others always shoot from behind the net."""
    events = []
    for n in range(20):
        clock = 1200 - 20 * n
        bears = (
            Event("pass", "Bears", 1, clock, 65, 0, True, 35, 30)
            if n % 2
            else Event("shot", "Bears", 1, clock, 65, 0)
        )
        events += [bears, Event("shot", ODD, 1, clock - 10, 95, 20, success=True)]
    return Game("Bears", ODD, events, date)


@pytest.fixture
def log(hockey):
    write_log("log.csv", [game()])
    return "log.csv"


def test_json_counts_and_scores_before_learning(hockey, log):
    result = json.loads(hockey("scout", log, "--json", "--no-report", "--team", "bears").out)
    assert (result["team"], result["actions"], result["shots"], result["games"]) == ("Bears", 20, 10, 1)
    scores = result["predictors"]
    assert scores["always_pass"]["accuracy"] == 0.5
    assert scores["frequency"]["accuracy"] == 0.5  # a tie says shot, and so does a lead of one
    assert (scores["ngram"]["accuracy"], scores["ngram"]["coverage"]) == pytest.approx((0.8, 0.8))
    assert scores["combined"]["accuracy"] == 0.9
    # With one of each added, the chances multiply to 10! 10! / 21!
    assert scores["always_pass"]["log_loss"] == pytest.approx(math.log(21 * math.comb(20, 10)) / 20)
    slot = {"zone": 5, "name": "slot", "shots": 10, "passes": 10, "goals": 0, "completed": 10}
    assert result["zones"][4] == slot | {"usual_target": "left point"}
    assert not Path("scout.html").exists()


def test_a_game_in_two_files_counts_once(hockey, log):
    write_log("more.csv", [game(), game("day 2")])
    result = json.loads(hockey("scout", log, "more.csv", "--json", "--no-report").out)
    assert (result["games"], result["actions"]) == (2, 80)


def test_team_names_stay_text_everywhere(hockey, log):
    run = hockey("scout", log, "--csv", "zones.csv")
    assert run.status == 0
    assert ODD in run.out
    page = Path("scout.html").read_text()
    assert "<b>" not in page
    assert "&lt;b&gt;" in page
    assert (
        page.count("src=") == page.count('src="data:image/svg+xml') == 5
    )  # three maps, calibration, one tip
    assert {row["team"] for row in csv.DictReader(Path("zones.csv").read_text().splitlines())} == {
        "Bears",
        f"'{ODD}",
    }


def test_saved_team_pre_trains_a_defense_and_gives_a_style(hockey, log):
    assert hockey("scout", log, "--team", "owls", "--save", "owls.json", "--no-report").status == 0
    team = load_team("owls.json")
    assert (team.name, team.history[7]) == (ODD, "S" * 20)
    assert team.predictor().predict(situation(95, 20, "recovery")) == "S"
    assert team.choose([], legal_moves("left corner", True), random.Random(0)) == Move("shoot", "left corner")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--team", "Foxes"], 'is not in the log: choose "=1+1'),
        (["--team", "e"], "fits several teams"),
        (["--save", "team.json"], "choose one team"),
        (["--csv", "log.csv", "--force"], "already read or written"),
        (["--team", "Bears", "--save", "mine.toml"], "mine.toml exists"),
        (["--report", "mine.toml"], "should end in .html"),
        (["--variant", "X"], 'unknown "X"'),
        (["absent.csv"], "absent.csv: cannot read it"),
    ],
)
def test_bad_requests_change_nothing(hockey, log, options, message):
    Path("mine.toml").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = hockey("scout", log, *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_in_a_large_log_only_the_side_predictors_are_sampled(monkeypatch):
    monkeypatch.setattr(scouting, "SAMPLE", 40)
    scores = scouting.scout([game(f"day {n}") for n in range(3)]).predictors
    assert [scores[name].actions for name in ("always_pass", "combined", "situational", "mixture")] == [
        120
    ] * 3 + [40]


ELITE = defense.load("elite")
SAVED = scouting.observe([game()], "Bears")[0].scouted_team()
values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_team_file_is_usable_or_refused(tmp_path, data):
    path = tmp_path / "team.json"
    SAVED.save(path)
    part = whole = json.loads(path.read_text())
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        part = part[key]
    part[key] = data.draw(values)
    path.write_text(json.dumps(whole))
    try:
        team = load_team(path)
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert sum(team.predictor().probabilities(situation(65, 0, "recovery")).values()) == pytest.approx(1)
        team.choose([], legal_moves("slot", True), random.Random(0))
        team.style()
        Defenders(ELITE, team.memory(ELITE))
