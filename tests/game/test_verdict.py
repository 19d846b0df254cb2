import re

import pytest

from bench.recording_keys import SimulatedKeys
from hockey.defense import Decision, Settings, load
from hockey.defense.memory import Zone
from hockey.defense.mind import Design, Knowledge, Mind
from hockey.game import scenarios
from hockey.game.boards import Tally
from hockey.game.recording.verdict import Action, verdict
from hockey.game.session import Session
from hockey.predict import Explanation
from hockey.sim import Event
from hockey.sim.zones import zone_at

SLOT = 5


def line(call, kind, history, expected, evidence=None, settings=None, plan=None, zone=SLOT):
    def mind(history):
        zones = tuple(Zone(history=history if number == SLOT else "") for number in range(10))
        decision = Decision(zone, 0.5, 1.0, 0.5, 9.0, expected, 0, (), plan)
        return Mind(Design("d", settings or Settings()), Knowledge(zones, (None,) * 10, evidence), decision)

    event = Event(100, kind, 0, 0, 60.0, 0.0)
    after = None, mind((history + kind[0].upper())[-10:])
    return verdict(call, [event], [Action(event, mind(history))], after, Tally())


def test_lines_say_what_was_expected_and_why():
    assert (
        line("intercepted", "pass", "SSSPPSPP", "P")
        == "Intercepted. They read your pass: 4 of your last 5 from here."
    )
    assert line("goal", "shot", "SSS", "S") == "Goal! Yet they read your shot: 3 of your last 3 from here."
    fooled = "Goal! Your shot fooled them: they expected a pass (3 of your last 4 from here)."
    assert line("goal", "shot", "PSPP", "P") == fooled
    assert line("saved", "shot", "S", None) == "Saved. They had no read on your shot from the slot."
    late = "Saved. They saw your step into the slot too late to read your shot."
    assert line("saved", "shot", "SSS", None, zone=2) == late


def test_a_pattern_is_cited_when_the_count_speaks_against_it():
    evidence = Explanation("S", "ngram", ("P", "P"), {"S": 2}, "")
    said = line("blocked", "shot", "PPSPPSPP", "S", evidence)
    assert said == "Blocked. They read your shot: it has followed pass, pass from here."
    assert line("blocked", "shot", "PPPPP", "S") == "Blocked. They read your shot."


def test_the_count_is_not_cited_if_the_defense_went_by_something_else():
    assert "habit at the left circle" in line("saved", "shot", "SSSS", "S", zone=4)
    recall, lane = Explanation("S", "recall", (), {}, ""), ((60, 0), (89, 0))
    assert line("saved", "shot", "SSSS", None, recall, plan=lane).endswith("had seen that build-up before.")


@pytest.mark.parametrize("name", ["static", "fuzzy", "elite"])
def test_only_static_is_said_not_to_predict(name):
    said = line("saved", "shot", "", None, settings=load(name).settings)
    assert ("does not predict" in said) == (name == "static")


def test_every_count_agrees_with_the_events_of_the_drill():
    session, drill, done, checked = Session(seed=11), scenarios.load("drill"), [], 0
    plays = [scenarios.load(name) for name in ("pass-and-shot", "drop-pass", "give-and-go")]
    for number in range(45):
        session.attack(*((plays[number % 3],) if number % 4 else (drill, SimulatedKeys(number))))
        stretch = session.last.stretches[0]
        events = [event for event in stretch.events if event.kind in ("shot", "pass")]
        done += [(zone_at(event.x, event.y), event.kind) for event in events]
        if claim := re.search(r"ead your (\w+): (\d+) of your last (\d+) from here", stretch.verdict):
            kind, count, out_of = claim[1], int(claim[2]), int(claim[3])
            index = max(n for n, (_, each) in enumerate(done) if each == kind)
            zone = done[index][0]
            before = [each for place, each in done[:index] if place == zone][-out_of:]
            assert (before.count(kind), len(before)) == (count, out_of)
            tick = events[index - len(done)].tick
            assert session.last.frame(tick).mind.decision.expected == kind[0].upper()
            checked += 1
    assert checked >= 5
