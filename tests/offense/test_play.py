"""A play's file gives a play or a clear error."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import defense
from hockey.errors import InputError
from hockey.game.defenders import Idle
from hockey.game.drill import Drill
from hockey.game.start import Skills
from hockey.offense.scripted.play import parse
from hockey.sim import Skill
from hockey.sim.referees import OUTCOMES
from hockey.sim.rink import BLUE_LINE

RUSH = """
name = "Cross-ice pass"
time_limit = 5

[[attackers]]
name = "left"
start = [10, 20]
puck = true
steps = [{ skate = [60, 20] }, { pass = "right" }]

[[attackers]]
name = "right"
start = [5, -20]
steps = [{ skate = [70, -10] }, { wait = "puck" }, { shoot = "right" }]
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('pass = "right"', 'pass = "rigth"', 'attackers[0].steps[1]: cannot pass to "rigth": the attackers are "left" and "right"'),
        ('pass = "right"', 'pass = "left"', 'attackers[0].steps[1]: "left" cannot pass to themselves'),
        ("skate = [60", "skait = [60", 'attackers[0].steps[0]: unknown key "skait"'),
        ("[60, 20]", "[60, 50]", "attackers[0].steps[0].skate: [60, 50] is off the ice"),
        ("[10, 20]", "[98, 40]", "attackers[0].start: [98, 40] is off the ice"),
        ("[10, 20]", "[90, 0]", "attackers[0].start: [90, 0] is inside the net"),
        ("[10, 20]", "[nan, 20]", "attackers[0].start: [nan, 20] is not a position"),
        ("[10, 20]", "[5, -20]", "attackers[1].start: is on top of attackers[0].start"),
        ("puck = true", "", "attackers: nobody has the puck"),
        ('name = "right"', 'name = "right"\npuck = true', 'attackers: "left" and "right" each have the puck'),
        ('wait = "puck"', "wait = nan", "attackers[1].steps[1].wait: expected"),
        ('wait = "puck"', 'wait = 1, shoot = "left"', "attackers[1].steps[1]: needs exactly one of"),
        ('shoot = "right"', 'shoot = "high"', 'attackers[1].steps[2]: cannot shoot "high"'),
        ('wait = "puck"', 'wait = "tips"', 'attackers[1].steps[1]: cannot wait for "tips": give seconds as a number, "puck" or "tip"'),
        ('wait = "puck"', 'deke = "up"', 'attackers[1].steps[1]: cannot deke "up": go "left" or "right"'),
        ('wait = "puck"', "deke = true", "attackers[1].steps[1].deke: expected"),
        ('wait = "puck"', "check = false", "attackers[1].steps[1]: needs exactly one of"),
        ("[60, 20]", '[60, 20], deke = "left"', "attackers[0].steps[0]: needs exactly one of"),
        ("[60, 20]", "[60, 20], check = true", "attackers[0].steps[0]: needs exactly one of"),
        ('pass = "right"', 'pass = "right", high = true', 'attackers[0].steps[1]: "high" goes only with "shoot"'),
        ('shoot = "right"', 'shoot = "right", saucer = true', 'attackers[1].steps[2]: "saucer" goes only with "pass"'),
        ('wait = "puck"', "wait = 1, burst = true", 'attackers[1].steps[1]: "burst" goes only with "skate"'),
        ("time_limit = 5", "version = 2", "version: expected"),
        ("[60, 20]", "[60, 20", "not valid TOML"),
    ],
)  # fmt: skip
def test_a_wrong_play_names_file_place_and_cause(hockey, tmp_path, old, new, message):
    (tmp_path / "rush.toml").write_text(RUSH.replace(old, new))
    result = hockey("run", "rush.toml")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(f"rush.toml: {message}")


def test_letter_case_makes_no_difference(hockey, tmp_path):
    loud = RUSH.replace('pass = "right"', 'Pass = "Right"').replace('"puck"', '"PUCK"')
    (tmp_path / "a.toml").write_text(RUSH)
    (tmp_path / "b.toml").write_text(
        loud.replace("attackers", "Attackers").replace("time_limit", "Time-Limit")
    )
    a, b = (json.loads(hockey("run", name, "--attacks", 2, "--json").out) for name in ("a.toml", "b.toml"))
    assert a == b


def played(first, second="", second_start=(30, -20), defenders=(), mirrored=False):
    """The events of a play with these steps, on an empty net and with no error."""
    attackers = [
        {
            "name": "a",
            "start": [35 if second_start[0] > BLUE_LINE else 0, 0],
            "puck": True,
            **tomllib.loads(f"steps = [{first}]"),
        },
        {"name": "b", "start": second_start, **tomllib.loads(f"steps = [{second}]")},
    ]
    play = parse(
        {
            "attackers": attackers,
            "defenders": [{"start": each} for each in defenders],
            "goalie": False,
            "time_limit": 4,
        },
        "",
    )
    drill = Drill(Idle(), skills=Skills((Skill(error=0), Skill())))
    return [
        event
        for event in drill.attack(play.mirrored() if mirrored else play).events
        if event.kind != "whistle"
    ]


def kinds(events):
    return [event.kind for event in events]


@pytest.mark.parametrize("lifted", ["true", "false"])
def test_a_saucer_and_a_high_shot(lifted):
    events = played(f'{{ pass = "b", saucer = {lifted} }}', f'{{ shoot = "left", high = {lifted} }}')
    assert kinds(events) == ["pass", "received", "shot", "goal"]
    assert events[0].lifted == events[2].lifted == events[3].lifted == (lifted == "true")


def test_a_burst_gets_there_sooner():
    plain, burst = (
        played(f"{{ skate = [60, 0], burst = {on} }}, {{ shoot = 0 }}") for on in ("false", "true")
    )
    assert kinds(burst) == ["burst", *kinds(plain)] and burst[1].tick < plain[0].tick


def test_a_skater_who_holds_the_blue_line_can_burst_and_check():
    assert kinds(played("", "{ skate = [-5, -20], burst = true }, { check = true }", (-10, -20))) == [
        "burst",
        "check",
    ]


@pytest.mark.parametrize(("mirrored", "side"), [(False, "left"), (True, "right")])
def test_a_deke_is_made_in_stride_and_mirrors_with_the_play(mirrored, side):
    deke, shot, _ = played(
        '{ skate = [50, 0] }, { deke = " Left" }, { skate = [60, 0] }, { shoot = 0 }', mirrored=mirrored
    )
    straight, _ = played("{ skate = [60, 0] }, { shoot = 0 }")
    assert (deke.kind, deke.detail, shot.tick) == ("deke", side, pytest.approx(straight.tick, abs=3))


def test_a_check_lunges_the_way_of_the_last_stride():
    assert kinds(played("", "{ skate = [57, -20] }, { check = true }", defenders=[(60, -20)])) == [
        "check",
        "hit",
    ]


def test_waiting_to_tip_ends_with_the_shot():
    shot = "{ wait = 0.5 }, { shoot = 0 }"
    assert kinds(played(shot, '{ wait = "TIP" }', (75, 2))) == ["shot", "tipped", "goal"]
    happened = played(shot, '{ wait = "tip" }, { check = true }', (75, 20), [(60, 0)])
    assert kinds(happened)[:3] == ["shot", "blocked", "check"]


values = st.recursive(
    st.floats() | st.floats(-100, 100) | st.integers() | st.booleans() | st.sampled_from(["left", "puck", "tip", "right", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["skate", "pass", "wait", "start", "deke", "check", "burst", "high"]), inner),
    max_leaves=4,
)  # fmt: skip


@given(st.data())
def test_any_edit_gives_a_clear_error_or_a_play_that_ends(mutate, data):
    table = mutate(data, tomllib.loads(RUSH), values)
    try:
        play = parse(table, "rush.toml")
    except InputError as error:
        assert str(error).startswith("rush.toml: ")
    else:
        assert Drill(defense.load().build()).attack(play).outcome in OUTCOMES
