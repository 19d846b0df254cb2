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
from hockey.lab import scout_notes, scouting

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


def test_a_folder_gives_its_logs_and_names_what_it_passed_over(hockey):
    write_log("season/one.csv", [game()])
    write_log("season/playoffs/two.CSV", [game("day 2")])
    for name in ("standings.csv", "._one.csv", "~$one.csv"):
        Path("season", name).write_text("team,wins\nBears,2\n")
    run = hockey("scout", "season", "--json", "--no-report")
    assert (json.loads(run.out)["games"], json.loads(run.out)["actions"]) == (2, 80)
    assert run.err == 'Warning: season: passed over what is no event log: "standings.csv"\n'
    assert "already read" in hockey("scout", "season", "--csv", "season/one.csv", "--force").err


def test_a_folder_with_a_faulty_log_or_with_none_is_refused(hockey, log):
    Path("empty").mkdir()
    assert "empty: no event log or recording" in hockey("scout", "empty").err
    Path("faulty.csv").write_text(Path(log).read_text().replace("Goal,", "Gaol,"))
    run = hockey("scout", ".")
    assert run.status == 2 and 'faulty.csv: row 3, column "Event"' in run.err


@pytest.fixture
def special_teams(hockey):
    """Ann shoots at even strength and passes to Bea on the power play. The Owls also have an Ann."""

    def bears(kind, clock, player, skaters, opponents, x=65, success=False):
        return Event(
            kind, "Bears", 1, clock, x, 0, success, player=player, skaters=skaters, opponents=opponents
        )

    events = [
        bears("shot", 900, "Ann", 5, 5),
        bears("shot", 890, "ANN", 4, 4, success=True),
        bears("pass", 800, "Ann", 5, 4, success=True),
        bears("shot", 799, "Bea", 5, 4),
        bears("pass", 790, "Ann", 5, 4, success=True),
        bears("shot", 789, "Bea", 5, 5, success=True),  # the penalty has just run out
        bears("shot", 700, "14", 4, 5),
        Event("shot", "Owls", 1, 600, 65, 0, player="Ann"),
        bears("pass", 50, "Bea", 6, 5),
        bears("shot", 9, "Bea", 5, 6, x=-30, success=True),
    ]
    write_log("log.csv", [Game("Bears", "Owls", events)])
    return lambda *options: hockey("scout", "log.csv", *options)


def test_strengths_are_kept_apart_and_add_up_to_the_totals(special_teams):
    result = json.loads(special_teams("--team", "bears", "--json").out)
    counts = {
        key: (part["actions"], part["shots"], part["goals"], part["attacks"])
        for key, part in [*result["strengths"].items(), ("all", result)]
    }
    assert counts == {
        "even": (3, 3, 2, 2),
        "power-play": (3, 1, 0, 0),
        "short-handed": (1, 1, 0, 1),
        "goalie-pulled": (1, 0, 0, 1),
        "all": (8, 5, 2, 4),
    }
    assert result["strengths"]["power-play"]["predictors"]["always_pass"]["accuracy"] == pytest.approx(2 / 3)
    page = Path("scout.html").read_text()
    assert ">Even strength</h2>" in page and ">Power play</h2>" in page and "All strengths" not in page
    assert "Power play" not in special_teams("--strength", "all").out + Path("scout.html").read_text()


@pytest.mark.parametrize("strength", ["even", "power-play"])
def test_a_strength_is_the_same_alone_as_beside_the_others(special_teams, strength):
    beside = json.loads(special_teams("--json", "--no-report").out)["strengths"][strength]
    alone = json.loads(special_teams("--json", "--no-report", "--strength", strength).out)
    assert {key: alone[key] for key in beside} == beside


def test_a_goal_from_outside_the_zone_is_told_of(special_teams):
    result = json.loads(special_teams("--json").out)
    assert (result["goals"], result["goals_outside_zone"]) == (2, 1)
    said = "1 goal from outside the offensive zone, which makes 3 in all"
    assert said in special_teams().out and said in Path("scout.html").read_text()


def test_one_player(special_teams):
    result = json.loads(special_teams("--player", "ann", "--team", "bears", "--json", "--save", "a.json").out)
    assert result["players"] == [{"name": "Ann", "shots": 2, "passes": 2, "goals": 1}]
    assert (result["actions"], result["predictors"]["combined"]["actions"], result["goals_outside_zone"]) == (
        4,
        4,
        0,
    )
    assert "Scouting report: " + result["player"] in Path("scout.html").read_text()
    saved = load_team("a.json")
    assert (saved.history[5], sum(habit.count for habit in saved.habits)) == ("SSPP", 4)
    assert json.loads(special_teams("--player", "be", "--json", "--no-report").out)["team"] == "Bears"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--player", "Ann"], 'choose "Bears" or "Owls" with --team'),
        (["--player", "4"], '"4" is not in the log: choose "14"'),
        (["--player", "a"], "fits several players"),
        (
            ["--player", "14", "--strength", "even"],
            '14 has no shot or pass in the offensive zone at the strength "even"',
        ),
        (["--strength", "5v5"], 'unknown name "5v5": choose "even"'),
    ],
)
def test_a_player_or_strength_that_is_not_there(special_teams, options, message):
    run = special_teams(*options)
    assert run.status == 2 and message in run.err


def test_a_players_tips_take_in_the_teammates_pass():
    events = []
    for n in range(40):  # Bea scores off every pass from the corner, and never alone; Cy always scores
        clock = 1200 - 20 * n
        events.append(Event("faceoff", "Bears", 1, clock, 0, 0))
        if n % 2:
            events.append(Event("pass", "Bears", 1, clock - 1, 95, 30, True, 65, 0, "Ann"))
        events.append(Event("shot", "Bears", 1, clock - 2, 65, 0, bool(n % 2), player="Bea"))
        events.append(Event("shot", "Bears", 1, clock - 9, 30, 0, True, player="Cy"))
    [tip] = scouting.scout([Game("Bears", "Owls", events)], player="Bea").tips
    assert (tip.moves[0].origin, tip.goals, tip.shots, tip.overall) == ("left corner", 20, 20, 0.5)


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
        (["--variant", "X"], 'unknown name "X"'),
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
    monkeypatch.setattr(scout_notes, "SAMPLE", 40)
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
