"""The rows that simulated play gives, held against what real logs have."""

import csv
from datetime import date

import pytest

from hockey.game import log, scenarios
from hockey.game.log.sources import gather
from hockey.game.scorer import Scorer, box_score
from hockey.game.session import Outputs, Session
from hockey.sim import Event, Puck, Skater, State

START = State(0, ((Skater(0, 0, 0, 0),) * 3, (Skater(1, 0, 0, 0),)), (None, None), Puck(0, 0))
DRAW = Event(30, "recovered", 0, 1, -10, 4)


def scored(*events, entries=(), call="frozen"):
    Scorer(game := log.Game("H", "A", []), START, False, 1, 100.0).write([DRAW, *events], entries, call)
    return game.events


def test_the_center_wins_the_face_off_and_a_teammate_recovers_the_puck():
    assert [(e.kind, e.team, e.player, e.x, e.clock) for e in scored()] == [
        ("faceoff", "H", "1", 0, 100),
        ("recovery", "H", "2", -10, 99),
    ]


@pytest.mark.parametrize("flight", ["pass", "loose"])
def test_a_dump_in_is_where_and_when_it_was_released(flight):
    events = Event(120, "pass", 0, 1, 5, 30, (90, 40)), Event(400, "recovered", 0, 2, 90, 30)
    dump, entry, _ = scored(*events, entries=[(200, Puck(26, 40, flight=flight))])[2:]
    assert (dump.kind, dump.detail, entry.kind, entry.detail) == ("dump", "Retained", "entry", "Dumped")
    assert (
        (entry.x, entry.y, entry.clock, entry.player) == (dump.x, dump.y, dump.clock, "2") == (5, 30, 98, "2")
    )


def test_a_pass_enters_at_the_line_and_a_puck_knocked_over_it_is_no_entry():
    entries = [(150, Puck(26, 20))]
    entry = scored(Event(120, "pass", 0, 1, 5, 30, (40, 10), 2), entries=entries)[-1]
    assert (entry.detail, entry.x, entry.player) == ("Played", 26, "2")
    assert scored(Event(120, "stripped", 1, 0, 20, 20), entries=entries) == scored()


@pytest.mark.parametrize(
    ("taken", "ticks", "one_timer"), [("received", 2, True), ("received", 40, False), ("recovered", 2, False)]
)
@pytest.mark.parametrize("screened", [False, True])
def test_a_shot_says_traffic_and_one_timer(taken, ticks, one_timer, screened):
    shot = scored(
        Event(100, "pass", 0, 1, 80, 30, (70, 0), 2),
        Event(130, taken, 0, 2, 70, 0),
        Event(130 + ticks, "shot", 0, 2, 70, 0, screened=screened),
    )[-1]
    assert (shot.traffic, shot.one_timer) == (screened, one_timer)


@pytest.mark.parametrize(
    ("ending", "result"), [("saved", "On Net"), ("goal", "On Net"), ("missed", "Missed")]
)
def test_a_tip_is_a_deflection_of_its_own_after_a_shot_that_missed(ending, result):
    rows = scored(
        Event(100, "shot", 0, 1, 40, 10, detail="slap", screened=True),
        Event(115, "tipped", 0, 2, 78, 2),
        Event(120, ending, int(ending == "saved"), 2, 88, 0),
        call=ending,
    )
    assert [(e.player, e.x, e.detail, e.result, e.success, e.traffic) for e in rows[2:]] == [
        ("2", 40, "Slapshot", "Missed", False, True),
        ("3", 78, "Deflection", result, ending == "goal", True),
    ]
    line = box_score(log.Game("H", "A", rows))[0]
    assert (line.attempts, line.on_net + line.blocked + line.missed, line.goals) == (2, 2, ending == "goal")


@pytest.mark.parametrize("how", ["", "check"], ids=["poke", "check"])
@pytest.mark.parametrize(("team", "kind"), [(1, "takeaway"), (0, "recovery")])
def test_a_puck_that_is_knocked_loose_is_a_takeaway_only_if_it_is_won(how, team, kind):
    rows = scored(
        Event(100, "stripped", 1, 0, 20, 20, detail=how),
        Event(130, "recovered", team, 0, 15, 20),
        Event(150, "shot", team, 0, 15, 20),
        Event(300, "recovered", 1, 0, 95, 20),
    )
    assert [row.kind for row in rows[2:]] == [kind, "shot", "recovery"]


def test_kinds_that_the_layout_has_no_name_for_are_passed_over():
    sent, taken = Event(100, "pass", 0, 1, 0, 0, (9, 9), 2, "lobbed"), Event(130, "received", 0, 2, 9, 9)
    assert scored(sent, Event(110, "waved", 1, 0, 5, 5), taken) == scored(sent, taken)


def logged(path, seed=0, matches=0):
    """The dates in the log of a session of two attacks, with short matches between them."""
    session = Session(seed=seed, outputs=Outputs(path.with_suffix(".rec"), path))
    session.attack(scenarios.load("pass-and-shot"))
    for _ in range(matches):
        session.open_match(scenarios.load_match("5v4").lasting(0.1), (None, None), team=0)
        while not session.match.over:
            session.attack()
    session.attack(scenarios.load("solo-shot"))
    session.outputs.close()
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert all((row["Detail 4"] in ("t", "f")) == (row["Event"] in ("Shot", "Goal")) for row in rows)
    return {date.fromisoformat(row["game_date"]) for row in rows}


def test_each_game_of_a_session_has_a_date_and_the_same_seed_gives_the_same_log(tmp_path):
    first, again, other = (tmp_path / f"{name}.csv" for name in ("first", "again", "other"))
    days = logged(first, matches=2)
    assert len(days) == len(gather([first])[0]) == 3
    assert logged(again, matches=2) == days and again.read_bytes() == first.read_bytes()
    assert logged(other, seed=1).isdisjoint(days)
    with pytest.warns(UserWarning, match="count once"):
        assert len(gather([tmp_path])[0]) == 4  # the recordings hold the same games as the logs
