from collections import Counter
from functools import cache
from math import hypot
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey import defense
from hockey.errors import InputError
from hockey.game import log, replay, scenarios
from hockey.game.boards import is_settled
from hockey.game.loop import Loop
from hockey.game.match import Match, squads
from hockey.game.match.matchup import Matchup, Team
from hockey.game.match.squad import Squad
from hockey.game.recording import Recording, logbook
from hockey.game.scorer import Scorer, box_score
from hockey.game.session import Session
from hockey.game.start import Start
from hockey.offense.human import Pad
from hockey.offense.human.crew import People
from hockey.sim import Controller, Event, Intent, Puck, Side, Skater, Skill, State, faceoff, rink
from hockey.sim.perception import Standing
from hockey.sim.world import World


@cache
def watched():
    """Four minutes of five on five, with every tenth state."""
    match, states = Match(replace(scenarios.load_match("5v5").lasting(4), overtime=False), seed=2), []
    while not match.over:
        loop = match.begin()
        while loop.call is None:
            if not loop.step().tick % 10:
                states.append((match.board.period, loop.state))
        match.finish(loop)
    return match, states


def test_a_match_lasts_its_minutes_and_the_teams_change_ends():
    match, states = watched()
    assert match.ticks == 4 * 3600
    assert {(period, state.goalies[0].x > 0) for period, state in states} == {
        (1, False),
        (2, True),
        (3, False),
    }


def test_skaters_keep_their_spacing_and_the_puck_is_played():
    _, states = watched()
    near = [
        sum(hypot(me.x - s.puck.x, me.y - s.puck.y) < 10 for team in s.teams for me in team)
        for _, s in states
    ]
    gaps = [
        min(hypot(s.teams[0][0].x - me.x, s.teams[0][0].y - me.y) for me in s.teams[0][1:]) for _, s in states
    ]
    assert median(near) <= 2 and median(gaps) > 10
    assert "." * 60 not in "".join("." if s.puck.carrier is None else "c" for _, s in states)
    assert all(rink.clearance(s.puck.x, s.puck.y) >= 0 for _, s in states)


def test_each_defense_learns_the_other_team_at_both_ends():
    match, _ = watched()
    for squad, other in zip(match.teams, (match.game.away, match.game.home), strict=True):
        rows = [e for e in match.game.events if e.team == other and e.is_action and e.detail != "Deflection"]
        assert len({row.period for row in rows}) > 1
        assert sum(zone.shots + zone.passes for zone in squad.defense.memory.zones) == pytest.approx(
            len(rows), abs=1
        )


@settings(max_examples=8)
@given(
    st.integers(1, 5), st.integers(1, 5), st.booleans(), st.sampled_from(defense.NAMES), st.integers(0, 99)
)
def test_any_sides_play_to_a_result_that_adds_up(home, away, goalie, name, seed):
    matchup = Matchup(Team("A", home, name, "shoot-first"), Team("B", away, goalie=goalie), minutes=0.3)
    match = Match(matchup, seed=seed).play()
    lines = box_score(match.game)
    extra = sorted(score - line.goals for score, line in zip(match.score, lines, strict=True))
    assert extra == [0, match.board.stage == "shootout"] and match.score[0] != match.score[1]
    assert all(line.attempts == line.on_net + line.blocked + line.missed for line in lines)


class Idle(Controller):
    def act(self, view):
        return [Intent()] * len(view.us)


def test_a_tie_goes_to_overtime_and_then_to_a_shootout_that_is_worth_one_goal():
    matchup = scenarios.load_match("3v3").lasting(0.05)  # too short for a goal
    match = Match(matchup, (Idle(), squads(matchup)[1])).play()
    assert (match.board.stage, match.calls["goal"], match.score, match.calls["period"]) == (
        "shootout",
        0,
        [0, 1],
        4,
    )
    assert Match(replace(matchup, overtime=False)).play().score == [0, 0]


def test_a_shootout_attempt_into_the_shooters_own_net_is_a_miss():
    class Backward(Controller):
        def act(self, view):
            return [Intent(pass_at=(-89.0, 0.0))] * len(view.us)

    matchup = Matchup(Team("A", 1, goalie=False), Team("B", 1, goalie=False), minutes=0.05)
    match = Match(matchup, (Idle(), Idle()))
    while match.board.stage != "shootout":
        match.finish(match.begin())
    match.teams = Backward(), Backward()
    match.finish(loop := match.begin())
    assert loop.events[-2].kind == "goal" and match.board.shootout == (False,)


def test_a_goal_ends_overtime():
    matchup = Matchup(Team("A", 1), Team("B", 1, goalie=False), minutes=2, periods=1)
    match = Match(matchup, (Idle(), Idle()))
    match.finish(match.begin())
    match.teams = squads(matchup)[0], Idle()
    assert (match.play().board.stage, match.score) == ("overtime", [1, 0]) and match.ticks < 150 * 60


@pytest.mark.parametrize(
    ("attempts", "over"),
    [("1010", True), ("101", False), ("0101", True), ("11110", False), ("111110", True), ("1111111", False),
     ("11111110", True), ("11111100", False), ("10001", True), ("00" * 30, True)],
)  # fmt: skip
def test_a_shootout_ends_once_one_side_cannot_catch_up(attempts, over):
    assert is_settled(tuple(each == "1" for each in attempts)) == over


def test_the_puck_never_goes_back_in_time_for_the_team_that_has_lost_it():
    match, turnovers = Match(scenarios.load_match("3v3").lasting(1), seed=3), 0
    while match.board.period < 3:
        loop = match.begin()
        states, shown = [loop.state], [0, 0]
        while not loop.call:
            states.append(loop.step())
            turnovers += states[-1].puck.team != states[-2].puck.team
            for team in (0, 1):
                view = loop.view(team)
                tick = view.tick - round(view.puck_delay * 60)
                assert tick >= shown[team] and states[tick].puck in (view.puck, view.puck.turned())
                assert states[tick].puck.team == team or view.puck_delay == pytest.approx(view.delay)
                shown[team] = tick
        match.finish(loop)
    assert turnovers > 2


def test_face_offs_are_even():
    wins = Counter()
    for seed in range(120):
        loop = Match(scenarios.load_match("3v3"), seed=seed).begin()
        while loop.step().puck.carrier is None:
            pass
        wins[loop.state.puck.team] += 1
    assert abs(wins[0] - wins[1]) < 33  # three standard deviations


@pytest.mark.parametrize("spot", [(40, 0), (95, 0), (90, 33), (0, 40), (-60, 0), (-95, 0)])
def test_a_carrier_cannot_run_out_the_clock_by_standing_still(spot):
    sides = Side((spot,)), Side(((60, 9), (60, -9), (20, 0)), goalie=Skill())
    start = Start(
        "", "drill", sides, Puck(*spot, flight="carried", carrier=0), "stall", 1800, Standing(30, 30)
    )
    loop = Loop(start, (Idle(), Squad(defense.load("fuzzy").build())))
    assert loop.run() == "stripped"


def test_play_is_the_same_toward_either_end():
    pucks = []
    for end in (1, -1):
        sides = [Side(faceoff.lineup((20 * end, 22 * end), 5, way), goalie=Skill()) for way in (end, -end)]
        start = Start(
            "", "match", sides, Puck(20 * end, 22 * end, end, 0), "ends", 420, Standing(7, 7), 0, end < 0
        )
        loop = Loop(start, squads(scenarios.load("5v5")))
        loop.run()
        pucks.append([place * end for event in loop.events for place in (event.x, event.y)])
    assert pucks[0] == pytest.approx(pucks[1], abs=1e-6) and len(pucks[0]) > 10


def test_a_shot_that_a_tip_has_slowed_can_be_picked_up():
    world = World((Side(((60, 0),)), Side(((-50, 0),))), Puck(40, 0, 20, 0, "shot"), "tip")
    assert any(world.step([Intent()] * 2).puck.carrier == 0 for _ in range(120))


def test_the_scorer_tells_passes_dumps_and_disallowed_goals_apart():
    start = State(0, ((Skater(0, 0, 0, 0),) * 2, (Skater(1, 0, 0, 0),)), (None, None), Puck(20, 22))
    events = [
        Event(60, "recovered", 0, 0, 21, 22),
        *(Event(70, "pass", 0, 0, 21, 22, (9, 9), 1), Event(80, "boards", 0, 0, 0, 42), Event(90, "received", 0, 1, 8, 8)),
        *(Event(100, "pass", 0, 1, 8, 8, (0, 0), 0), Event(110, "intercepted", 1, 0, 4, 4)),
        *(Event(120, "pass", 1, 0, 4, 4, (80, 30)), Event(300, "goal", 1, 0, 90, 0)),
    ]  # fmt: skip
    Scorer(game := log.Game("H", "A", []), start, True, 2, 100.0).write(events, [], "offside")
    assert [(e.team, e.kind, e.success, e.detail, e.x, e.clock) for e in game.events] == [
        ("H", "faceoff", False, "", -20, 100),
        ("H", "recovery", False, "", -21, 99),
        ("H", "pass", True, "Indirect", -21, 98),
        ("H", "pass", False, "Direct", -8, 98),
        ("A", "takeaway", False, "", 4, 98),
        ("A", "dump", False, "Lost", 4, 98),
    ]


def played(matchup, name="fuzzy", players=(None, None), each_tick=lambda tick: None):
    session = Session(name)
    session.open_match(matchup, players, team=0)
    while not session.match.over:
        session.begin()
        while session.running:
            each_tick(session.live.loop.state.tick)
            session.step()
    return session


def test_a_recorded_match_is_the_headless_one_and_keeps_its_log():
    matchup, elite = scenarios.load_match("one-trick").lasting(0.5), defense.load("elite")
    session = played(matchup, elite)
    match, recording = Match(matchup, squads(matchup, elite)).play(), session.recording()
    assert session.match.summary() == match.summary()
    assert [replace(game, date="") for game in logbook.games(recording)] == [match.game]
    last = recording.frame(len(recording))
    assert last.scoreboard == session.frame().scoreboard and list(last.scoreboard.score) == match.score
    assert {
        team for n in range(0, 1800, 30) for team in (0, 1) if recording.frame(n).minds[team].decision
    } == {0, 1}


def test_a_match_between_people_verifies_until_something_changes(monkeypatch):
    pads = Pad(), Pad()

    def fidget(tick):
        pad = pads[tick // 10 % 2]
        if not tick % 10:
            pad.clear()
            pad.press(("left", "up", "right", "pass", "down", "shoot", "switch")[tick // 10 % 7])

    matchup = replace(scenarios.load_match("3v3").lasting(0.2), overtime=False)
    stretches = played(matchup, "fuzzy", (People(pads[:1]), People(pads[1:])), fidget).recording().stretches
    assert (
        replay.verify(Recording(stretches * 2)) is None and len(logbook.games(Recording(stretches * 2))) == 2
    )
    monkeypatch.setattr("hockey.sim.skating._PUSH", 0.3)
    assert replay.verify(Recording(stretches)).stretch == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[home]", 'missing key "away"'),
        ('[Home]\nDefense = "mine:Wall"\n[away]', 'home.defense: unknown defense "mine:Wall"'),
        ("[home]\nskaters = 6\n[away]", "home.skaters"),
        ("minutes = nan\n[home]\n[away]", "minutes"),
        ('[home]\nstyle = "rough"\n[away]', 'home.style: unknown style "rough"'),
        ("[home]\n[away]\nstyle = { routine = { carry = [0, 0] } }", "away.style.routine.carry"),
        ('[home]\nname = "Owls"\n[away]\nname = "owls "', "both teams are called"),
    ],
)
def test_a_faulty_match_file_is_named(tmp_path, text, cause):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=f"bad.toml: .*{cause}"):
        scenarios.load(path)


def test_a_match_file_may_be_typed_loosely_and_finds_its_defense_beside_it(tmp_path):
    (tmp_path / "mine.toml").write_text("offset = 0.2")
    (path := tmp_path / "game.toml").write_text(
        '[Home]\ndefense = "mine.toml"\nstyle = "Shoot First"\n[away]\nstyle = { side = "Left" }'
    )
    matchup = scenarios.load_match(path)
    assert (matchup.home.style, matchup.away.habits.wing, Path(matchup.home.defense).parent) == (
        "shoot-first",
        1,
        tmp_path,
    )
    assert squads(matchup)[0].defense.settings.offset == 0.2
    assert scenarios.load("5 on 4") == scenarios.load("5V4")
