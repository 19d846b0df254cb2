"""Verdicts, and the reads that they credit."""

from collections import Counter
from copy import deepcopy
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from hockey.defense.memory import Zone
from hockey.defense.mind import Decision, Design, Knowledge, Mind
from hockey.game import players, recording, replay, scenarios
from hockey.game.boards import Scoreboard, Tally
from hockey.game.recording import Recording, twin
from hockey.game.recording.hunches import Hunches, Voice
from hockey.game.recording.releases import releases
from hockey.game.recording.verdict import verdict
from hockey.game.session import Session
from hockey.sim import Event

DRILL, PASS = map(scenarios.load, ("drill", "pass-and-shot"))


def shot(tick=100, to=0.0, x=60.0, y=0.0, **more):
    return Event(tick, "shot", 0, 0, x, y, (89.0, to), **more)


def by(team, kind, skater=0, tick=110, detail=""):
    return Event(tick, kind, team, skater, 80.0, 0.0, detail=detail)


ACROSS = Event(60, "pass", 0, 1, 60.0, 20.0, (60.0, 0.0), 0)
MISS, GOAL = Event(110, "missed", 0, 0, 90.0, 4.0), by(0, "goal")


@pytest.mark.parametrize(
    ("call", "events", "line"),
    [
        ("missed", [shot(to=4.0), MISS], "Missed. Your low shot from the slot went wide."),
        ("missed", [shot(lifted=True), MISS], "Missed. Your high shot from the slot went over the net."),
        ("missed", [shot(x=88.0, y=20.0), MISS], "Missed. Your low shot from the left corner had no angle."),
        ("missed", [shot(to=3.5), by(0, "missed")],
         "Missed. Your low shot from the slot was off target, and hit the goalie."),
        ("missed", [replace(shot(x=85.0, y=12.0, lifted=True), to=(87.0, 2.0)), MISS],
         "Missed. Your high shot from the net front had no angle."),
        ("missed", [shot(), by(0, "post"), MISS], "Off the post. Your low shot from the slot stayed out."),
        ("missed", [shot(), by(0, "tipped", 1), by(0, "post", detail="crossbar"), MISS],
         "Off the crossbar. Your low shot from the slot was tipped, and stayed out."),
        ("intercepted", [ACROSS, by(1, "intercepted")],
         "Intercepted. A defender cut out your pass from the left circle."),
        ("intercepted", [ACROSS, by(0, "boards"), by(1, "intercepted")],
         "Turnover. Your pass from the left circle went astray, and a defender picked it up."),
        ("saved", [shot(detail="slap"), by(1, "saved", -1), by(1, "frozen", -1)],
         "Saved. The goalie held your low slap shot from the slot."),
        ("saved", [shot(), by(1, "saved", -1), by(0, "recovered"), by(1, "stripped", -1), by(1, "frozen", -1)],
         "Saved. The goalie stopped your low shot from the slot."),
        ("goal", [ACROSS, by(0, "received", tick=99), shot(), by(0, "post"), GOAL],
         "Goal! A low one-timer from the slot, in off the post."),
        ("goal", [shot(), by(1, "saved", -1), GOAL], "Goal! A low shot from the slot, in off the goalie."),
        ("goal", [ACROSS, by(0, "received"), GOAL], "Goal! A puck carried over the line."),
        ("goal", [shot(x=92.0, y=6.0), GOAL], "Goal! A low shot from behind the net."),
        ("stripped", [by(1, "stripped", detail="check")], "Stripped. A body check knocked you off the puck."),
        ("cleared", [ACROSS], "Cleared. Your pass from the left circle went out of the zone."),
        ("timeout", [], "Out of time. You took no shot."),
    ],
)  # fmt: skip
def test_the_cause_is_what_happened_to_the_puck(call, events, line):
    assert verdict(call, events, Tally(), False) == line


def test_places_in_a_match_are_as_the_scorer_sees_them():
    events = [shot(y=20.0).turned(), GOAL]
    said = verdict("goal", events, Scoreboard((1, 0), 2, 9.0), flipped=True)
    assert said == "Goal! Home's number 1 scores with a low shot from the left circle."


@pytest.mark.parametrize(
    ("score", "overtime", "endings"),
    [
        ((2, 1), True, ["Final horn. Blue 2, Orange 1."]),
        ((0, 0), False, ["Final horn. Blue 0, Orange 0."]),
        ((0, 0), True, ["End of regulation.", "End of overtime."]),
    ],
)
def test_the_last_horn_promises_no_more_periods(score, overtime, endings):
    session, said = Session(), []
    match = session.open_match(replace(scenarios.load("3v3"), minutes=0.05, periods=2, overtime=overtime))
    match.board = replace(match.board, score=score, names=("Blue", "Orange"))
    while not match.over and match.board.stage != "shootout":
        session.attack()
        said.append(session.frame().verdict)
    assert said == ["End of period 1.", *endings]


@pytest.mark.parametrize(("team", "whose"), [(0, "Your"), (1, "Wolves'")])
def test_a_team_is_spoken_of_in_good_english(team, whose):
    board = Scoreboard((0, 0), 1, 9.0, ("You", "Wolves"))
    said = verdict("frozen", [by(team, "frozen", -1)], board, flipped=False)
    assert said == f"Frozen. {whose} goalie holds on for a face-off."


@pytest.mark.parametrize(
    ("history", "expected", "stopped", "fooled"),
    [
        ("PPSPSSS", "S", "They read your shot: 4 of your last 5 plays from the slot were shots.", None),
        ("PPSPP", "S", "They read your shot from the slot.", None),
        ("PPP", "P", None, "They expected a pass, and the shot fooled them."),
        ("SSS", None, None, None),
    ],
)
def test_a_claim_follows_from_what_was_expected(history, expected, stopped, fooled):
    hunches, played = Hunches(0, False, Voice()), releases([shot()])
    knowledge = Knowledge((Zone(history=history),) * 10, (None,) * 10, None)
    hunches.minds[100] = Mind(Design("d"), knowledge, Decision(5, 0.5, 1.0, 0.5, 9.0, expected, 0, ()))
    claims = hunches.on_stop(by(1, "blocked"), played), hunches.on_goal(GOAL, played)
    assert [claim and claim.line for claim in claims] == [stopped, fooled]


@pytest.fixture(scope="module")
def heard():
    """Each whistle of some simulated people, with the judge as it was before it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "bench")
        sittings = import_module("verdicts").sittings(seed=1, attacks=9, whistles=2)
    found = []
    for judge, played, _ in islice(sittings, 70):
        found.append((deepcopy(judge), played, judge.faults(played)))
    return found


def test_no_verdict_contradicts_the_play_and_every_read_is_borne_out(heard):
    assert [faults for _, _, faults in heard if faults] == []
    stretches = [played.stretches[0] for _, played, _ in heard]
    assert any(each.reads for each in stretches) and any(each.scoreboards for each in stretches)


def test_the_judge_finds_a_verdict_or_a_read_that_belongs_to_another_attack(heard):
    credited = next(played.stretches[0] for _, played, _ in heard if played.stretches[0].reads)
    for (judge, played, _), (_, other, _) in zip(heard[:20], heard[20:], strict=False):
        stretch, lie = played.stretches[0], other.stretches[0].verdict
        if other.stretches[0].call != stretch.call:
            assert deepcopy(judge).faults(Recording([replace(stretch, verdict=lie)]))
        if stretch is not credited and not stretch.scoreboards:
            assert deepcopy(judge).faults(Recording([replace(stretch, reads=credited.reads)]))


def drilled(defense, step=False, attacks=12, **options):
    session, person = Session(defense, seed=2, **options), players.load("skilled-snipe").build(2)
    frames = []
    for _ in range(attacks):
        (session.begin if step else session.attack)(DRILL, person)
        while session.running:
            session.step()
            frames.append(session.frame())
    return session, frames


def test_a_read_is_the_same_in_the_window_in_a_run_and_in_the_file(tmp_path):
    (stepped, frames), (run, _) = drilled("elite", step=True), drilled("elite")
    stepped.recording().save(tmp_path / "a.rec")
    saved = recording.load(tmp_path / "a.rec")
    assert saved.stretches == run.recording().stretches and any(each.reads for each in saved.stretches)
    recorded = [saved.frame(index) for index in range(len(saved))]
    assert [frame.read for frame in frames] == [frame.read for frame in recorded if frame.state.tick]
    assert stepped.drill.checksum == drilled("elite", watched=False)[0].drill.checksum


@pytest.fixture
def rerun_ticks(monkeypatch):
    """Counts, by the real tick at which they are played."""
    ticks, inputs = Counter(), twin.Twin._inputs
    monkeypatch.setattr(twin.Twin, "_inputs", lambda me: ticks.update([len(me._played)]) or inputs(me))
    return ticks


@pytest.mark.parametrize(("defense", "watched"), [("elite", False), ("static", True)])
def test_nothing_is_rerun_in_the_lab_or_for_a_defense_that_does_not_learn(defense, watched, rerun_ticks):
    drilled(defense, step=watched, attacks=6, watched=watched)
    assert not rerun_ticks


def test_no_tick_of_a_match_waits_for_a_whole_rerun(rerun_ticks):
    session, _ = drilled("elite", attacks=4)
    session.open_match(scenarios.load("3v3").lasting(1), (players.load("skilled-snipe").build(1), None))
    for _ in range(2):
        rerun_ticks.clear()
        session.begin()
        while session.running:
            session.step()
        assert rerun_ticks.pop(session.frame().state.tick, 0) <= 100
        assert 0 < max(rerun_ticks.values()) <= 8


def test_the_first_rival_is_the_same_defense_without_its_memory():
    session = Session("elite")
    for _ in range(5):
        session.attack(PASS)
    first = replay.rivals(session.last, 0)[0]
    ghosts = session.what_if(first)
    assert first == replay.NO_MEMORY and replay.differs(session.last, 0, ghosts)
    assert not any(zone.history for zone in ghosts.frame(0).mind.knowledge.zones)
    assert not replay.differs(session.last, 0, session.what_if("elite"))
    assert replay.NO_MEMORY not in replay.rivals(session.recording(), 0)  # it knew nothing yet
